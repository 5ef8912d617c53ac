"""An ESP32-C3 takes MicroPython as a .bin file, through esptool.

esptool is under the GPL, so it is optional, and is run as a program and never imported.
"""

import hashlib
import os
import shutil
import struct
import subprocess
import sysconfig
from pathlib import Path

from depthdie.boards import Board
from depthdie.errors import Refusal
from depthdie.install import micropython
from depthdie.link.ports import close_serial, open_serial

# Magic number, segments, chip, and whether a SHA-256 follows.
_HEADER = struct.Struct("<BB10xH9x?")
_SEGMENT = struct.Struct("<4xI")
_MAGIC = 0xE9
_C3 = 5
_OTHER_CHIPS = {0: "ESP32", 2: "ESP32-S2", 9: "ESP32-S3", 12: "ESP32-C2", 13: "ESP32-C6"}
# MicroPython's layout: the bootloader at 0, then these.
_PARTITIONS_AT, _PROGRAM_AT, _FILES_AT = 0x8000, 0x10000, 0x200000
_PARTITION_MAGIC = b"\xaa\x50"
_LINES_SHOWN = 6


def check_image(path: Path, board: Board) -> None:
    """Refuses a wrong or damaged file. esptool would write it, and the board would not start."""
    if board.chip != "esp32c3":
        raise Refusal(f"A {board.name} takes no .bin file. {micropython.how_to_get(board)}")
    try:
        with open(path, "rb") as file:
            content = file.read(_FILES_AT + 1)
    except OSError as error:
        raise Refusal(f"{path} can't be read ({error.strerror}). Check its name.") from None
    if fault := _fault_of(content):
        raise Refusal(f"{path} {fault}. Get {micropython.which_file(board)}.")


def _fault_of(content: bytes) -> str | None:
    if len(content) < _HEADER.size or content[0] != _MAGIC:
        return "is not firmware for an ESP32"
    chip = _HEADER.unpack_from(content)[2]
    if chip != _C3:
        return f"is for {_OTHER_CHIPS.get(chip, 'other')} boards, not for the ESP32-C3"
    if not content.startswith(_PARTITION_MAGIC, _PARTITIONS_AT):
        return "is only a part of the firmware, as an .app-bin file is"
    if len(content) > _FILES_AT:
        return "is so long that it would overwrite the board's files"
    if not (_is_whole(content) and _is_whole(content[_PROGRAM_AT:])):
        return "is cut short or damaged"
    return None if b"MicroPython" in content else "is not MicroPython"


def _is_whole(image: bytes) -> bool:
    try:
        magic, segments, _, has_digest = _HEADER.unpack_from(image)
        end = _HEADER.size
        for _ in range(segments):
            end += _SEGMENT.size + _SEGMENT.unpack_from(image, end)[0]
    except struct.error:
        return False
    end += 16 - end % 16  # Padding, whose last byte is a checksum.
    digest = hashlib.sha256(image[:end]).digest() if has_digest else b""
    return magic == _MAGIC and image.startswith(digest, end)


def find_esptool() -> str:
    # pipx and uv keep the programs of an extra off the PATH.
    folders = os.pathsep.join([sysconfig.get_path("scripts"), *os.get_exec_path()])
    if program := shutil.which("esptool", path=folders):
        return program
    raise Refusal(f"--bin needs esptool, which was not found. {micropython.GET_ESPTOOL}")


def write_image(path: Path, port: str, erase: bool) -> None:
    """The board's files lie beyond the image, so they stay unless `erase` is given."""
    command = [find_esptool(), "--chip", "esp32c3", "--port", port, "write-flash"]
    command += [*["--erase-all"] * erase, "0", str(path.absolute())]
    close_serial(open_serial(port))  # Explains a busy or forbidden port better than esptool.
    try:
        done = subprocess.run(
            command,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            errors="replace",
        )
    except OSError as error:
        raise Refusal(
            f"{command[0]} does not start ({error.strerror}). {micropython.GET_ESPTOOL}"
        ) from None
    if done.returncode:
        said = [f"  {line}\n" for line in done.stdout.splitlines() if line.strip()]
        raise Refusal(
            f"esptool could not write MicroPython to {port}. It said:\n"
            f"{''.join(said[-_LINES_SHOWN:])}"
            "Hold the board's BOOT button while you plug it in, and run this again. It takes "
            "esptool 5 or later."
        )
