"""A board's file functions on CPython: the same littlefs, over the same flash chip."""

import contextlib
import errno
import posixpath
from collections.abc import Iterator
from typing import Any

from littlefs import LFSStat, LittleFSError, lfs

from depthdie.sim.guest.nor import BLOCK_BYTES, Flash
from depthdie.sim.image import mount

_FOLDER, _FILE = 0x4000, 0x8000
_CODES = {FileNotFoundError: 2, FileExistsError: 17, IsADirectoryError: 21}
_NAMES = {2: "ENOENT", 5: "EIO", 17: "EEXIST", 19: "ENODEV", 21: "EISDIR", 110: "ETIMEDOUT"}


def os_error(code: int) -> OSError:
    """An OSError as MicroPython raises it, with Linux's error numbers on every system."""
    error = OSError(code)
    error.errno, error.strerror = code, _NAMES.get(code) or errno.errorcode.get(code, "")
    return error


@contextlib.contextmanager
def _as_os_errors() -> Iterator[None]:
    try:
        yield
    except LittleFSError as error:
        raise os_error(-error.code) from None
    except (FileNotFoundError, FileExistsError, IsADirectoryError) as error:
        raise os_error(_CODES[type(error)]) from None


class _Device:
    def __init__(self, flash: Flash) -> None:
        self._flash = flash

    def read(self, config: object, block: int, offset: int, size: int) -> bytearray:
        data = bytearray(size)
        self._flash.readblocks(block, data, offset)
        return data

    def prog(self, config: object, block: int, offset: int, data: bytes) -> int:
        self._flash.writeblocks(block, data, offset)
        return 0

    def erase(self, config: object, block: int) -> int:
        self._flash.erase(block)
        return 0

    def sync(self, config: object) -> int:
        return 0


class File:
    """Unbuffered, and lenient about text and bytes, as MicroPython's files are."""

    def __init__(self, handle: Any, is_text: bool) -> None:
        self._handle = handle
        self._is_text = is_text

    def __getattr__(self, name: str) -> Any:
        return _as_os_errors()(getattr(self._handle, name))

    def __enter__(self) -> "File":
        return self

    def __exit__(self, *details: object) -> None:
        self.close()

    def __iter__(self) -> Iterator[Any]:
        while line := self.readline():
            yield line

    @_as_os_errors()
    def read(self, size: int = -1) -> Any:
        return self._result(self._handle.read(size))

    @_as_os_errors()
    def readline(self) -> Any:
        return self._result(self._handle.readline())

    @_as_os_errors()
    def write(self, data: Any) -> int:
        return int(self._handle.write(data.encode() if isinstance(data, str) else bytes(data)))

    def _result(self, data: bytes) -> Any:
        return data.decode() if self._is_text else bytes(data)


class FileFunctions:
    def __init__(self, flash: Flash, program_bytes: int) -> None:
        self._lfs = mount(_Device(flash), flash.blocks, program_bytes)
        self._folder = "/"

    @_as_os_errors()
    def open(self, path: str, mode: str = "r", encoding: str | None = None) -> File:
        binary = mode.replace("t", "").replace("b", "") + "b"
        return File(self._lfs.open(self._absolute(path), binary, buffering=0), "b" not in mode)

    def getcwd(self) -> str:
        return self._folder

    def chdir(self, path: str) -> None:
        if self.stat(path)[0] != _FOLDER:
            raise os_error(2)
        self._folder = self._absolute(path)

    @_as_os_errors()
    def ilistdir(self, path: str = "") -> Iterator[tuple[str, int, int, int]]:
        entries = self._lfs.scandir(self._absolute(path))
        return iter([(entry.name, _mode(entry), 0, entry.size) for entry in entries])

    def listdir(self, path: str = "") -> list[str]:
        return [entry[0] for entry in self.ilistdir(path)]

    @_as_os_errors()
    def stat(self, path: str) -> tuple[int, ...]:
        entry = self._lfs.stat(self._absolute(path))
        return (_mode(entry), 0, 0, 0, 0, 0, entry.size, 0, 0, 0)

    def statvfs(self, path: str) -> tuple[int, ...]:
        blocks = self._lfs.block_count
        free = blocks - self._lfs.used_block_count
        return (BLOCK_BYTES, BLOCK_BYTES, blocks, free, free, 0, 0, 0, 0, 255)

    @_as_os_errors()
    def mkdir(self, path: str) -> None:
        self._lfs.mkdir(self._absolute(path))

    @_as_os_errors()
    def rename(self, old: str, new: str) -> None:
        self._lfs.rename(self._absolute(old), self._absolute(new))

    def remove(self, path: str) -> None:
        with _as_os_errors():
            lfs.remove(self._lfs.fs, self._absolute(path))

    rmdir = unlink = remove

    def _absolute(self, path: str) -> str:
        return posixpath.normpath(posixpath.join(self._folder, path))


def _mode(entry: LFSStat) -> int:
    return _FOLDER if entry.type == LFSStat.TYPE_DIR else _FILE
