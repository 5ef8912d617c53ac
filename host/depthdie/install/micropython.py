"""Which MicroPython a die needs, and how to get it onto each chip."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from depthdie.boards import Board
from depthdie.errors import Refusal

OLDEST = (1, 25)
OLDEST_NAME = "1.25"
OLDEST_WIRELESS = (1, 27)  # In older versions, no pin can wake an ESP32-C3.
OLDEST_WIRELESS_NAME = "1.27"
EMULATED_NAME = "1.28"  # The newest that has run on the emulated Pico: see docs/emulator.md.
GET_ESPTOOL = "Install it with `pipx install esptool`, or as depthdie's `esp32` extra."
DOWNLOADS = "https://micropython.org/download/"

# An expression with no side effects, which every MicroPython since 1.12 can evaluate.
QUESTION = (
    "(tuple(__import__('sys').implementation.version[:3]),__import__('sys').implementation.name,"
    "__import__('os').uname().machine,getattr(__import__('sys').implementation,'_mpy',0))"
)
_CHIP_WORDS = {"rp2040": "RP2040|RP2350", "esp32c3": "ESP32-?C3"}


class Interpreter(NamedTuple):
    """The Python that a board runs, from its answer to `QUESTION`."""

    version: tuple[int, ...]
    name: str
    machine: str
    mpy: int

    @property
    def release(self) -> str:
        return ".".join(map(str, self.version))

    @property
    def too_old(self) -> bool:
        return self.version < OLDEST

    @property
    def mpy_format(self) -> int:
        """0 if it loads no compiled files. The higher bits matter only to native code."""
        return self.mpy & 0xFF

    def suits(self, board: Board) -> bool:
        """Whether it runs on the chip that this board has."""
        return bool(re.search(_CHIP_WORDS[board.chip], self.machine, re.IGNORECASE))


def check(found: Interpreter, board: Board, port: str) -> None:
    """Refuses another Python, another chip, or a MicroPython that is too old."""
    if found.name != "micropython":
        raise Refusal(f"{port} runs {found.name}, and a die needs MicroPython. {how_to_get(board)}")
    if not found.suits(board):
        raise Refusal(
            f"{port} is a {found.machine}, but the board {board.name} is built on the "
            f"{board.chip}. Give the --board that matches it, or another --port."
        )
    if found.too_old:
        raise Refusal(
            f"{port} runs MicroPython {found.release}, and depthdie needs {OLDEST_NAME} or later. "
            f"{how_to_get(board)}"
        )


def which_file(board: Board, builds: Sequence[str] = ()) -> str:
    """Names the file to download, and says whether the firmware has been run on it."""
    first, *others = builds or board.builds
    file = (
        "the latest .bin file (no ESP32 build has been tested yet)"
        if board.chip == "esp32c3"
        else f"the .uf2 file of MicroPython {EMULATED_NAME} (the newest run on an emulated Pico)"
    )
    variants = f" (or {', '.join(others)}, whichever your board is)" if others else ""
    return f"{file} from {DOWNLOADS}{first}/{variants}"


def how_to_get(board: Board) -> str:
    """Instructions for putting MicroPython on this board."""
    if board.chip == "esp32c3":
        return (
            f"Get {which_file(board)}, and run this again with --bin FILE. That needs esptool. "
            f"{GET_ESPTOOL}"
        )
    return (
        f"Get {which_file(board)}. Hold the board's BOOTSEL button while you plug it in, and run "
        "this again with --uf2 FILE."
    )
