"""A blank RP2040 or RP2350 shows as a drive, and takes MicroPython as a UF2 file copied to it."""

import os
import re
import struct
import time
from pathlib import Path
from typing import NamedTuple

from depthdie.errors import Refusal
from depthdie.install.system import System

BOOTLOADER_USB_IDS = {(0x2E8A, 0x0003): "RP2040", (0x2E8A, 0x000F): "RP2350"}
PICO_BUILDS = {"RP2040": "RPI_PICO", "RP2350": "RPI_PICO2"}
VANISH_SECONDS = 5.0
_POLL_SECONDS = 0.1
_CHIP_OF_BOARD_ID = {"RPI-RP2": "RP2040", "RP2350": "RP2350"}
_CHIP_OF_FAMILY = {0xE48BFF56: "RP2040", 0xE48BFF59: "RP2350", 0xE48BFF5A: "RP2350"}
_BLOCK = struct.Struct("<8sIIIIII476s4s")
_START, _END = b"UF2\nWQ]\x9e", b"0o\xb1\n"
_HAS_FAMILY = 0x2000
_MAX_BYTES = 32 << 20  # A block is half data, and these chips address 16 MB of flash.


class Drive(NamedTuple):
    path: Path
    chip: str


class Uf2File(NamedTuple):
    path: Path
    chip: str
    content: bytes


def bootloader_drives(system: System) -> list[Drive]:
    drives = {}
    for path in system.drives():
        try:
            with open(path / "INFO_UF2.TXT", errors="replace") as file:
                board_id = re.search(r"Board-ID:\s*(RPI-RP2|RP2350)", file.read(1024))
        except OSError:
            continue
        if board_id:
            drives[path.resolve()] = Drive(path, _CHIP_OF_BOARD_ID[board_id[1]])
    return list(drives.values())


def read_image(path: Path) -> Uf2File:
    try:
        with open(path, "rb") as file:
            content = file.read(_MAX_BYTES + 1)
    except OSError as error:
        raise Refusal(f"{path} can't be read ({error.strerror}). Check its name.") from None
    if not content.startswith(_START) or len(content) > _MAX_BYTES:
        raise Refusal(f"{path} is not a UF2 file. Give the .uf2 file, not a .bin or a web page.")
    damaged = Refusal(f"{path} is cut short or damaged. Download it again.")
    if len(content) % _BLOCK.size:
        raise damaged
    chip, expected, numbers, program = None, 0, set(), bytearray()
    for start, flags, _, size, number, count, family, data, end in _BLOCK.iter_unpack(content):
        if (start, end) != (_START, _END):
            raise damaged
        # An RP2350's image starts with a block of another family, which is numbered apart.
        if flags & _HAS_FAMILY and family in _CHIP_OF_FAMILY:
            chip, expected = _CHIP_OF_FAMILY[family], count
            numbers.add(number)
            program += data[:size]
    if chip is None:
        raise Refusal(f"{path} is not for an RP2040 or an RP2350. Get the file for your board.")
    if len(numbers) != expected:
        raise damaged
    if b"MicroPython" not in program:
        raise Refusal(f"{path} is not MicroPython. Get the file from micropython.org.")
    return Uf2File(path, chip, content)


def check_fits(image: Uf2File, drive: Drive) -> None:
    """Refuses a file for another chip, which the bootloader would silently ignore."""
    if image.chip != drive.chip:
        raise Refusal(
            f"{image.path} is for the {image.chip}, but the board at {drive.path} has an "
            f"{drive.chip}. Get the file for that chip: for a Pico it is {PICO_BUILDS[drive.chip]}."
        )


def copy_image(image: Uf2File, drive: Drive) -> None:
    try:
        with open(drive.path / "micropython.uf2", "wb") as file:
            file.write(image.content)
            file.flush()
            os.fsync(file.fileno())
    except OSError as error:
        # The board restarts at the last block, and takes its drive away before the file is closed.
        if not _vanishes(drive):
            raise Refusal(
                f"{image.path.name} could not be copied to {drive.path} ({error.strerror}). "
                "Copy it there with your file manager, then run this again without --uf2."
            ) from None


def _vanishes(drive: Drive) -> bool:
    """Whether the drive goes away soon. The system takes a moment to unmount it."""
    deadline = time.monotonic() + VANISH_SECONDS
    while os.path.exists(drive.path / "INFO_UF2.TXT"):
        if time.monotonic() > deadline:
            return False
        time.sleep(_POLL_SECONDS)
    return True
