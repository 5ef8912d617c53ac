from depthdie import files


def read_file(source, pick=()):
    return files.creatures_and_rules([files.read(str(source))], (), pick)[0]
