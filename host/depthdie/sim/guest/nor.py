"""The flash chip, on a file: an erase sets a block's bits, and a program can only clear them."""

import struct

from . import ipc
from .core import Core

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

BLOCK_BYTES = 4096
PAGE_BYTES = 256
PAGE_US = 400
_BLOCK_COUNT, _BLOCK_SIZE, _ERASE = 4, 5, 6


class Flash:
    """A block device, in the form that `vfs.VfsLfs2` takes."""

    def __init__(self, core: Core, image: "Any") -> None:
        self._core = core
        self._image = image
        self._blank = memoryview(b"\xff" * BLOCK_BYTES)
        self.blocks: int = image.seek(0, 2) // BLOCK_BYTES

    def readblocks(self, block: int, buffer: "Any", offset: int = 0) -> None:
        self._image.seek(block * BLOCK_BYTES + offset)
        self._image.readinto(buffer)

    def writeblocks(self, block: int, data: "Any", offset: int = 0) -> None:
        cells = bytearray(len(data))
        self.readblocks(block, cells, offset)
        if cells == self._blank[: len(cells)]:
            cells[:] = data
        else:
            for index in range(len(cells)):
                cells[index] &= data[index]
        pages = (len(cells) + PAGE_BYTES - 1) // PAGE_BYTES
        self._change(ipc.PROGRAM, block, offset, cells, pages * PAGE_US)

    def erase(self, block: int) -> None:
        self._change(ipc.ERASE, block, 0, self._blank, self._core.config["erase_us"])

    def ioctl(self, operation: int, argument: int) -> int:
        if operation == _ERASE:
            self.erase(argument)
        return {_BLOCK_COUNT: self.blocks, _BLOCK_SIZE: BLOCK_BYTES}.get(operation, 0)

    def _change(self, kind: int, block: int, offset: int, cells: "Any", us: int) -> None:
        core = self._core
        self._image.seek(block * BLOCK_BYTES + offset)
        if core.cut_in == 1:
            if core.cut_halfway:
                self._image.write(cells[: len(cells) // 2])
            core.end(ipc.POWER_CUT)
        core.cut_in = max(0, core.cut_in - 1)
        self._image.write(cells)
        core.report(kind, struct.pack("<I", block))
        core.stall(us)
