"""The files that `flash` would install on a simulated die.

Shrinking and compiling them takes seconds, so the result is kept in the user's cache folder.
Tracebacks then have no line numbers or private names. CPython can't import the compiled files, so
there a die runs the source.
"""

import contextlib
import functools
import hashlib
import importlib.metadata
import os
import sys
import zipfile
from collections.abc import Mapping
from pathlib import Path

import platformdirs

from depthdie.install import compiler

_BUILDS_KEPT = 16


def compiled_once(sources: Mapping[str, bytes], mpy_format: int) -> dict[str, bytes] | None:
    """What `compiler.compiled` returns. Boards that differ only in board.json share one build."""
    code = {path: text for path, text in sources.items() if path.endswith(".py")}
    digest = hashlib.sha256(repr((_compiler_version(), mpy_format, code)).encode()).hexdigest()
    folder = platformdirs.user_cache_path("depthdie", appauthor=False) / "firmware"
    archive = folder / f"{digest[:32]}.zip"
    files = _read(archive)
    if not files:
        files = compiler.compiled(code, mpy_format)
        if not files:
            return None
        with contextlib.suppress(OSError):  # Without a cache, each start is only slower.
            _write(archive, files)
    return {path: text for path, text in sources.items() if path not in code} | files


@functools.cache
def _compiler_version() -> tuple[object, ...]:
    """All that a build depends on, other than the firmware's source."""
    modules = sorted(Path(compiler.__file__).parent.rglob("*.py"))
    return sys.version, importlib.metadata.version("mpy-cross"), [m.read_bytes() for m in modules]


def _read(archive: Path) -> dict[str, bytes] | None:
    """The files in it, or None if it is missing or damaged."""
    try:
        with zipfile.ZipFile(archive) as build:
            return {path: build.read(path) for path in build.namelist()}
    except (OSError, zipfile.BadZipFile):
        return None


def _write(archive: Path, files: Mapping[str, bytes]) -> None:
    """Stores a build, and deletes the oldest ones."""
    archive.parent.mkdir(parents=True, exist_ok=True)
    draft = archive.with_suffix(f".{os.urandom(4).hex()}")
    with zipfile.ZipFile(draft, "w") as build:
        for path, content in files.items():
            build.writestr(path, content)
    draft.replace(archive)
    for old in sorted(archive.parent.iterdir(), key=os.path.getmtime)[:-_BUILDS_KEPT]:
        old.unlink()
