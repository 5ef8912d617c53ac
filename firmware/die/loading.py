"""Reads the files that `storage` writes. It is in the heap only while they are read."""

import os

from die.storage import SAVE_NAMES, checksum
from die.unpack import NewerSave, read_save
from shared_rules.wire.line import is_id
from shared_rules.wire.messages import EVERY_DIE, STATE_DAMAGED, STATE_NEWER

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_MAX_FILE_BYTES = 4096
_MAX_KEPT_ASIDE = 4


def prepare_folder(root: str) -> str:
    """Returns the folder for the saves, after moving into it any that are in the root.

    The root has those of firmware 0.1.0, and those of a die whose flash was too full for a folder.
    """
    try:
        if "saves" not in os.listdir(root):
            os.mkdir(root + "saves")
        os.listdir(root + "saves")  # It fails if that is the name of somebody's file.
        for name in SAVE_NAMES:
            _move_if_there(root + name, root + "saves/" + name)
    except OSError:
        return root
    return root + "saves/"


def _move_if_there(path: str, to: str) -> None:
    """Tries without looking: after a power cut in a rename, littlefs hides a file until a write."""
    try:
        os.rename(path, to)
    except OSError as error:
        if error.errno != 2:  # ENOENT
            raise


def read_id(path: str) -> str | None:
    text = "".join(chr(byte) for byte in _read(path)[:32]).strip()
    return text if is_id(text) and text != EVERY_DIE else None


def read_newest(folder: str, faults: list[str]) -> "dict[str, Any] | None":
    """The newest save that can be used. Any other is renamed, and its fault added to `faults`."""
    saves = [save for name in SAVE_NAMES if (save := _read_save(folder + name, faults))]
    return max(saves, key=lambda save: save["serial"]) if saves else None


def _read_save(path: str, faults: list[str]) -> "dict[str, Any] | None":
    data = _read(path)
    if not data:
        return None  # A cut during a file's first write leaves it empty.
    fault = STATE_DAMAGED
    try:
        if data[:9] == checksum(data[9:]):
            return read_save(data[9:])
    except NewerSave:
        fault = STATE_NEWER
    except (ValueError, KeyError, TypeError, IndexError):
        pass
    if fault not in faults:
        faults.append(fault)
    _keep_aside(path)
    return None


def _keep_aside(path: str) -> None:
    for number in range(1, _MAX_KEPT_ASIDE + 1):
        kept = "%s.kept%d" % (path, number)
        if not _read(kept):
            break
    try:
        os.rename(path, kept)
    except OSError:
        pass  # It stays where it is, and its fault is still reported.


def _read(path: str) -> bytes:
    """The start of a file; empty if it can't be read."""
    try:
        with open(path, "rb") as file:
            size = file.seek(0, 2)  # `read` takes all the heap that it is asked for, in one piece.
            file.seek(0)
            data: bytes = file.read(min(size, _MAX_FILE_BYTES))
            return data
    except OSError:
        return b""
