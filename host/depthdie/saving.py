"""Writes a file for the user: whole or not at all, and never over an encounter."""

import errno
import os
import shutil
from pathlib import Path

from depthdie.errors import Refusal

_DATABASE_START = b"SQLite format 3\0"
_BESIDE_AN_ENCOUNTER = ("", "-wal", "-shm", "-journal", ".lock", ".dice")


def save_text(typed: str, text: str, encounter: Path) -> None:
    path = Path(typed)
    try:
        if path.is_dir() or typed.endswith(("/", os.sep)):
            raise Refusal(f"{typed or path} is a folder. Name a file inside it.")
        if path.exists() and not path.is_file():  # A pipe or a device can't be replaced.
            path.write_bytes(text.encode())
            return
        real = Path(os.path.realpath(path))
        if is_part_of(real, encounter) or _is_a_database(real):
            raise Refusal(f"{typed} holds an encounter, which would be lost. Use another name.")
        _replace(real, text.encode())
    except (FileNotFoundError, NotADirectoryError):
        raise Refusal(f"There is no folder {path.parent}. Make it, or use another.") from None
    except OSError as error:
        raise Refusal(
            f"{typed} can't be written: {error.strerror}. Check that you may write there, that "
            "the disk has room, and that no other program has the file open."
        ) from None


def shown(file_name: str) -> str:
    """The name, with any undecodable bytes replaced so that it can be stored and printed."""
    return os.fsencode(file_name).decode(errors="replace")


def is_part_of(path: Path, encounter: Path) -> bool:
    """Whether it is one of the encounter's files. Opening and closing one would drop our locks."""
    real, main = os.path.realpath(path), os.path.realpath(encounter)
    if any(real == main + ending for ending in _BESIDE_AN_ENCOUNTER):
        return True
    return os.path.exists(real) and os.path.exists(main) and os.path.samefile(real, main)


def _is_a_database(path: Path) -> bool:
    if not path.exists():
        return False
    with path.open("rb") as file:
        return file.read(len(_DATABASE_START)) == _DATABASE_START


def _replace(path: Path, data: bytes) -> None:
    if path.exists() and not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, "It is read-only")
    draft = path.with_name(f".depthdie-{os.urandom(4).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        if draft.exists():
            draft.unlink()
