from depthdie import files


def read_file(source, pick=()):
    return files.read_with_rules([str(source)], (), pick)[0]
