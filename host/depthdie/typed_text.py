"""Reads a text file as people really save one, whatever the editor or the system."""

from pathlib import Path
from typing import Any

from depthdie.errors import Refusal

# chunk_size=0 turns off charset-normalizer's scoring, so it takes the first encoding that decodes.
# With scoring, unusual names make it misread valid UTF-8. Only UTF-16's byte order needs it.
_NARROW: dict[str, Any] = {"cp_isolation": ["utf_8", "cp1252"], "steps": 1, "chunk_size": 0}
_WIDE: dict[str, Any] = {
    "cp_isolation": ["utf_16", "utf_32", "utf_16_le", "utf_16_be"],
    "threshold": 99,
}
_BINARY = [chr(code) for code in (*range(0x09), *range(0x0E, 0x1A))]


def read_typed_text(path: str | Path, limit_bytes: int) -> str:
    """The file's text, with no byte order mark and with "\\n" ending its lines.

    Takes UTF-8, UTF-16, UTF-32 and Windows-1252. Refuses a file that is missing, unreadable,
    longer than `limit_bytes` or not text.
    """
    return decoded(read_bytes(Path(path), limit_bytes), path)


def decoded(data: bytes, path: str | Path, may_have_junk: bool = False) -> str:
    """With `may_have_junk`, only the first line must be free of control characters."""
    from charset_normalizer import from_bytes

    encodings = _WIDE if b"\0" in data else _NARROW
    match = from_bytes(data, preemptive_behaviour=False, **encodings).best()
    if match is None:
        raise Refusal(
            f"{path} is damaged, or is not text in UTF-8, UTF-16 or Windows-1252. "
            "Save it again as plain text in UTF-8."
        )
    text = str(match)
    checked = text[:1000].partition("\n")[0] if may_have_junk else text
    if any(character in checked for character in _BINARY):
        raise Refusal(f"{path} is not a text file. Save it as plain text in UTF-8.")
    if text.startswith("{\\rtf"):  # What TextEdit and WordPad save unless told otherwise.
        raise Refusal(f"{path} is rich text (RTF). Save it as plain text in UTF-8.")
    # DOS tools end a file with Ctrl-Z; CR CR LF is a CRLF file that Windows converted again.
    text = text.lstrip("\ufeff").rstrip("\x1a")
    if "\r" not in text:
        return text
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def read_bytes(path: Path, limit_bytes: int) -> bytes:
    try:
        if path.is_dir():
            raise Refusal(f"{path} is a folder. Name a file inside it.")
        with path.open("rb") as file:
            data = file.read(limit_bytes + 1)  # A pipe has no size to ask for.
    except (FileNotFoundError, NotADirectoryError):
        raise Refusal(f"There is no file {path}. Check its name and its folder.") from None
    except OSError as error:
        raise Refusal(
            f"{path} can't be read: {error.strerror}. "
            "Check that you may read it, and that no other program has it locked."
        ) from None
    check_size(data, path, limit_bytes)
    return data


def check_size(data: bytes, path: str | Path, limit_bytes: int) -> None:
    if len(data) > limit_bytes:
        raise Refusal(
            f"{path} is larger than the limit of {_size(limit_bytes)}. "
            "Check that it is the right file, or shorten it."
        )


def _size(count: int) -> str:
    for unit, name in ((10**6, "MB"), (2**20, "MB"), (10**3, "KB"), (2**10, "KB")):
        if count % unit == 0:
            return f"{count // unit} {name}"
    return f"{count:,} bytes"
