"""Source to .mpy. A board imports compiled modules many times faster, and with far less heap."""

import functools
import subprocess
import tempfile
from collections.abc import Mapping
from pathlib import Path

from depthdie.bundle import LIBRARY
from depthdie.install.shrink import shrunk


def compiled(sources: Mapping[str, bytes], mpy_format: int) -> dict[str, bytes] | None:
    """The program with its modules shrunk and compiled; None if mpy-cross lacks that format."""
    files = {}
    for path, source in shrunk(sources).items():
        if path.startswith(LIBRARY) and path.endswith(".py"):
            module = _compile(Path(path).stem, source) if mpy_format else None
            if module is None or module[:2] != b"M" + bytes([mpy_format]):
                return None
            files[path.removesuffix(".py") + ".mpy"] = module
        else:
            files[path] = source
    return files


@functools.cache
def _compile(name: str, source: bytes) -> bytes | None:
    try:
        import mpy_cross
    except (ImportError, SystemExit):  # It exits where its package has no program for the system.
        return None
    with tempfile.TemporaryDirectory() as folder:
        given, made = Path(folder, "module.py"), Path(folder, "module.mpy")
        given.write_bytes(source)
        try:
            # -O3 leaves out line numbers and asserts. -s is a name that the board already holds.
            arguments = ("-O3", "-s", name, "-o", str(made), str(given))
            failed = mpy_cross.run(*arguments, stderr=subprocess.DEVNULL).wait()
            return None if failed else made.read_bytes()
        except OSError:
            return None
