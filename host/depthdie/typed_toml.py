"""Reads TOML as people really type it. Encounter files and board files both come through here."""

import json
import re
import tomllib
from typing import Any

_LONGEST_TYPED = 150_000  # Nobody types a longer file, so it is not repaired.

# Closing quotes are optional, so that text that lacks them is still searched only once.
LONG_TEXT = r""""{3}(?:[^"\\]|\\[\s\S]|"(?!""))*+"{0,5}|'{3}[\s\S]*?(?:'{3,5}|\Z)"""
_TEXT = rf"""{LONG_TEXT}|"(?:[^"\\\n]|\\.)*+"?|'[^'\n]*'?"""
ASSIGNMENT = re.compile(r"\s*([\w.-]+)\s*=\s*")
# A value that may be in curly quotes. Swedish opens with the closing kind, and so does 'Tis.
_CURLED = re.compile(r"[\u201c\u201e\u2018\[{]|(\u201d.*\u201d|\u2019[^'\u2019]*\u2019+)\s*(#|$)")

# Input that would stall tomllib. The largest real file, 1,000 serpents of 64 cubes, has a million
# characters and 90,000 punctuation marks.
_TOO_VAST = (
    r"\A(?:\s*+\S){1500001}",  # Characters, not counting spaces.
    r"\A(?:[^=,.\[]*+.){200001}",  # Punctuation marks.
    r"\.(?:[^.=,\n]*+\.){32}",  # Dots in a key.
    r"[\[{](?:[^\[\]{}]*+[\[{]){32}",  # Open brackets.
    r"\b\w{3000}",  # Python can't print a much longer number.
)


class TooLarge(ValueError):
    def __init__(self, line: int) -> None:
        self.line = line


def loads(text: str) -> dict[str, Any]:
    """Raises TOMLDecodeError with the line as typed, TooLarge or RecursionError."""
    try:
        return _strict(text)
    except tomllib.TOMLDecodeError:
        if len(text) > _LONGEST_TYPED:
            raise
    return _strict("\n".join(map(_repaired, text.split("\n"))))


def _strict(text: str) -> dict[str, Any]:
    text = "".join(filter(None, re.split(f"({_TEXT})|#.*", text)))  # With no comments.
    # Quoted text counts for its length alone.
    outline = re.sub(_TEXT, lambda found: "\n" * found[0].count("\n") + '"' * len(found[0]), text)
    for pattern in _TOO_VAST:
        if found := re.search(pattern, outline):
            raise TooLarge(outline.count("\n", 0, found.end()) + 1)
    return tomllib.loads(text)


def _repaired(line: str) -> str:
    """Adds missing quotes to one line, straightens curly ones, and replaces no-break spaces."""
    start = ASSIGNMENT.match(line)
    key, value = (start[0], line[start.end() :]) if start else ("", line)
    if '"' not in value and (not start or _CURLED.match(value)):
        value = _replace_unquoted("\u2018\u2019", "'", re.sub("[\u201c-\u201e]", '"', value))
    line = _replace_unquoted("\u00a0", " ", key + value)
    key, (bare, comment, _) = line[: len(key)], line[len(key) :].partition("#")
    if not start or not bare.strip() or re.search(r"^'|[\"={]", bare):
        return line
    if bare.startswith("["):
        is_whole = bare.rstrip().endswith("]") and "'" not in bare
        words = re.findall(r"[^\s,\[\]]+", bare)
        return key + json.dumps(words, ensure_ascii=False) if is_whole else line
    if comment and start[1].lower() in ("name", "team"):
        return line  # `Fish #2` may be a name, or a name and a comment.
    return key + json.dumps(bare.strip(), ensure_ascii=False)


def _replace_unquoted(characters: str, new: str, line: str) -> str:
    return re.sub(f"""("[^"]*"|'[^']*')|[{characters}]""", lambda found: found[1] or new, line)
