"""Finds the MicroPython interpreter that simulated dice run on, and fetches it if need be."""

import functools
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from depthdie.errors import Refusal

VERSION = "1.29"
_FETCH_TIMEOUT_S = 300
_PROBE = """
import sys, framebuf, hashlib, select
from binascii import crc32
from vfs import VfsLfs2
print(sys.implementation.name, sys.implementation.version[:2] >= (1, 25))
"""
# Runs in a process of its own, and skips the interpreter's shutdown: py-rattler's threads can
# crash it.
_FETCH = """
import asyncio, os, sys
async def fetch(spec, prefix):
    import rattler
    virtual = rattler.VirtualPackage.detect()
    records = await rattler.solve(["conda-forge"], [spec], virtual_packages=virtual)
    await rattler.install(records, prefix, show_progress=False)
try:
    asyncio.run(fetch(*sys.argv[1:]))
except Exception as error:
    print(" ".join(str(error).split()) or type(error).__name__, flush=True)
os._exit(0)
"""


def find_micropython() -> Path | None:
    """The interpreter: DEPTHDIE_MICROPYTHON, one on PATH, or conda-forge's, kept in the cache.

    Where none can be had, says why on stderr and returns None.
    """
    if named := os.environ.get("DEPTHDIE_MICROPYTHON"):
        program = Path(shutil.which(os.path.expanduser(named)) or named).absolute()
        if not _runs(program):
            raise Refusal(
                f"DEPTHDIE_MICROPYTHON names {named}, which is not the unix port of MicroPython "
                "1.25 or later with framebuf and littlefs. Correct it, or unset it to fetch one."
            )
        return program
    if sys.platform == "win32":
        _tell_user("MicroPython has no Windows build that can run a die.")
        return None
    if (on_path := shutil.which("micropython")) and _runs(Path(on_path)):
        return Path(on_path).absolute()
    import platformdirs

    cache = platformdirs.user_cache_path("depthdie", appauthor=False)
    return _cached(cache / f"micropython-{VERSION}")


def _runs(program: Path) -> bool:
    try:
        probe = subprocess.run(
            [program, "-c", _PROBE], stdin=subprocess.DEVNULL, capture_output=True, timeout=30
        )
    except (OSError, subprocess.TimeoutExpired):
        return False
    return probe.stdout.split() == [b"micropython", b"True"]


@functools.cache
def _cached(prefix: Path) -> Path | None:
    import fcntl

    program = prefix / "bin" / "micropython"
    if _runs(program):
        return program
    try:
        prefix.parent.mkdir(parents=True, exist_ok=True)
        with (prefix.parent / "micropython.lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            if not _runs(program):  # Another process may have fetched it while we waited.
                _fetch(prefix)
    except (OSError, subprocess.TimeoutExpired) as error:
        reason = "it took too long" if isinstance(error, subprocess.TimeoutExpired) else error
        _tell_user(
            f"MicroPython could not be fetched: {reason}\n"
            "Try again online, or name your own with DEPTHDIE_MICROPYTHON."
        )
        return None
    return program


def _fetch(prefix: Path) -> None:
    """Installs beside `prefix`, then renames, so that a partial installation is never used."""
    _tell_user(f"Fetching MicroPython {VERSION} from conda-forge into {prefix} (once)...")
    with tempfile.TemporaryDirectory(dir=prefix.parent, prefix="fetching-") as scratch:
        fetched = Path(scratch, "prefix")
        result = subprocess.run(
            [sys.executable, "-c", _FETCH, f"micropython {VERSION}.*", fetched],
            env={**os.environ, "RATTLER_CACHE_DIR": str(Path(scratch, "downloads"))},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            timeout=_FETCH_TIMEOUT_S,
        )
        if not _runs(fetched / "bin" / "micropython"):
            raise OSError(result.stdout.strip() or "conda-forge's build does not run here")
        shutil.rmtree(prefix, ignore_errors=True)
        fetched.rename(prefix)


def _tell_user(text: str) -> None:
    print(text, file=sys.stderr, flush=True)
