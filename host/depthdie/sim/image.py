"""A die's flash as a littlefs image in a file, which the host reads and writes directly."""

import contextlib
import functools
import posixpath
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from littlefs import LittleFS, LittleFSError, UserContext

from depthdie.bundle import in_our_packages
from depthdie.errors import Refusal
from depthdie.sim.guest.nor import BLOCK_BYTES

MIN_BLOCKS = 4
_READ_BYTES = 32


def mount(device: object, blocks: int, program_bytes: int, *, formats: bool = True) -> Any:
    """Mounts littlefs with MicroPython's settings. With `formats`, it formats what won't mount."""
    filesystem = LittleFS(
        device,  # type: ignore[arg-type]
        mount=formats,
        block_size=BLOCK_BYTES,
        block_count=blocks,
        read_size=_READ_BYTES,
        prog_size=program_bytes,
        cache_size=4 * max(_READ_BYTES, program_bytes),
        lookahead_size=32,
        block_cycles=100,
    )
    if not formats:
        filesystem.mount()
    return filesystem


def _mount_cells(cells: bytearray, program_bytes: int, *, formats: bool = True) -> Any:
    """Mounts an image in memory. Writes to the filesystem change `cells`."""
    device = UserContext(buffer=cells)
    return mount(device, len(cells) // BLOCK_BYTES, program_bytes, formats=formats)


class FlashImage:
    def __init__(self, path: Path, program_bytes: int) -> None:
        self.path = path
        self._program_bytes = program_bytes

    def prepare(
        self, blocks: int, firmware: Mapping[str, bytes], files: Mapping[str, bytes], fill: bool
    ) -> None:
        """Makes the flash if it is new, brings its firmware up to date, and adds `files`."""
        before = self.path.read_bytes() if self.path.exists() else b""
        if before and (len(before) % BLOCK_BYTES or len(before) < MIN_BLOCKS * BLOCK_BYTES):
            raise Refusal(f"{self.path} is not a die's flash. Delete it, or use another folder.")
        try:
            cells = bytearray(before or _new(blocks, self._program_bytes, tuple(firmware.items())))
            filesystem = _mount_cells(cells, self._program_bytes)
            if before and firmware:
                _update(filesystem, firmware)
            for name, content in files.items():
                _write(filesystem, name, content)
        except LittleFSError as error:
            raise Refusal(
                f"The files could not be put on {self.path} ({error.name}): it is full or "
                "damaged. Delete it to start that die afresh."
            ) from error
        if fill:
            _fill(filesystem)
        if cells != before:
            replacement = self.path.with_suffix(".new")
            replacement.write_bytes(cells)
            replacement.replace(self.path)

    def read(self, name: str) -> bytes | None:
        """A file's content, or None if there is no such file."""
        try:
            return _read(self._mounted(), name)
        except LittleFSError:
            return None

    def files(self) -> dict[str, bytes]:
        filesystem = self._mounted()
        return {name: _read(filesystem, name) or b"" for name in _names(filesystem)}

    def _mounted(self) -> Any:
        return _mount_cells(bytearray(self.path.read_bytes()), self._program_bytes, formats=False)


@functools.lru_cache(maxsize=4)
def _new(blocks: int, program_bytes: int, firmware: tuple[tuple[str, bytes], ...]) -> bytes:
    cells = bytearray(b"\xff" * (blocks * BLOCK_BYTES))
    filesystem = _mount_cells(cells, program_bytes)
    for name, content in firmware:
        _write(filesystem, name, content)
    return bytes(cells)


def _update(filesystem: Any, firmware: Mapping[str, bytes]) -> None:
    """Writes the files that differ, and removes any others from the firmware's packages."""
    for name in list(_names(filesystem)):
        if in_our_packages(name) and name not in firmware:
            filesystem.remove(name)
    for name, content in firmware.items():
        if _read(filesystem, name) != content:
            _write(filesystem, name, content)


def _names(filesystem: Any) -> Iterator[str]:
    for parent, _, names in filesystem.walk("/"):
        yield from (posixpath.join(parent, name).lstrip("/") for name in names)


def _read(filesystem: Any, name: str) -> bytes | None:
    try:
        with filesystem.open(name, "rb") as file:
            return bytes(file.read())
    except (FileNotFoundError, IsADirectoryError):
        return None


def _write(filesystem: Any, name: str, content: bytes) -> None:
    if folder := posixpath.dirname(name.lstrip("/")):
        filesystem.makedirs(folder, exist_ok=True)
    with filesystem.open(name, "wb") as file:
        file.write(content)


def _fill(filesystem: Any) -> None:
    """Writes a file that takes every free block."""
    # Each block but the first gives a few bytes to littlefs's links, so the size is searched for.
    free = (filesystem.block_count - filesystem.used_block_count) * BLOCK_BYTES
    for size in range(free - free // 512, 0, -BLOCK_BYTES // 2):
        with contextlib.suppress(LittleFSError):
            return _write(filesystem, "filler", bytes(size))
    return None
