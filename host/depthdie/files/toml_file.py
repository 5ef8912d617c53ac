"""An encounter in TOML: a `[[creature]]` table for each creature."""

import json
import re
import tomllib
from collections.abc import Mapping, Sequence
from itertools import islice
from typing import Any, NamedTuple

from depthdie import typed_toml
from depthdie.encounter.model import MAX_CREATURES
from depthdie.files.headings import Headings, closest, field_named
from depthdie.files.lenient import LENIENT_FIELDS, LenientValue
from depthdie.files.records import (
    FORMAT,
    FORMAT_FIELD,
    BadFile,
    Record,
    check_format,
    matches_by_line,
    too_many_creatures,
)
from depthdie.notation import quoted

CREATURE = "creature"

_HEADER = re.compile(r"^([^\S\n]*+\[\[?[^\S\n]*+)creatures?(?=\s*[\].])", re.I | re.M)
# The start of a line that has a header, an inline table or a key.
_KEY = re.compile(
    r"""^[^\S\n]*+(?P<open>\[\[?|\{)?[^\S\n]*+(?P<key>[\w-]+|"[^"\n]*"|'[^'\n]*')"""
    rf"(?:[ \t]*+=[ \t]*+(?:{typed_toml.LONG_TEXT}))?",
    re.MULTILINE,
)
# A comment, a word or quoted text, and any `= +` after it. tomllib drops the sign of `init = +2`.
_WORD = re.compile(
    rf"""#.*|([\w-]++|{typed_toml.LONG_TEXT}|"(?:[^"\\\n]|\\.)*+"?|'[^'\n]*'?)(\s*+=\s*+\+)?"""
)
_MOST_KEYS = 200_000  # The reader refuses more, so they need no lines.
_START = "Start each creature with a line [[creature]]."
_TOO_VAST = (
    "This is far longer, or more deeply nested, than an encounter can be. "
    "Check that it is the right file, and that its brackets and quotes are closed."
)


class Place(NamedTuple):
    start: str  # Such as "line 4".
    keys: dict[str, int]  # The line of each.


def read(text: str) -> tuple[list[Record], list[str]]:
    top, *places = _places(text)
    try:
        document = typed_toml.loads(_HEADER.sub(rf"\1{CREATURE}", text))
        signed = {found[1].strip("\"'") for found in _WORD.finditer(text) if found[2]}
        return _records(document, top, places, signed)
    except tomllib.TOMLDecodeError as error:
        raise _invalid(text, error) from error
    except typed_toml.TooVast as error:
        raise BadFile(f"line {error.line}", _TOO_VAST) from error
    except RecursionError:
        raise BadFile("", _TOO_VAST) from None


def _records(
    document: dict[str, Any], top: Place, places: list[Place], signed: set[str]
) -> tuple[list[Record], list[str]]:
    is_empty_export = [key.lower() for key in document] == [FORMAT_FIELD]
    lists = [key for key in document if key.lower() in (CREATURE, CREATURE + "s")]
    tables = document.pop(lists[0]) if lists else []
    tables = [tables] if isinstance(tables, dict) else tables
    if not isinstance(tables, list) or not all(isinstance(table, dict) for table in tables):
        raise BadFile(_where(top, lists[0]), f"This is not a list of creatures. {_START}")
    if len(places) != len(tables):
        numbered = [Place(f"creature {number}", {}) for number in range(1, len(tables) + 1)]
        places = [top] if len(tables) == 1 else numbered
    # The version comes first, because a newer format may have fields that this one would refuse.
    for table, place in zip([document, *tables], [top, *places], strict=True):
        for key in [key for key in table if key.lower() == FORMAT_FIELD]:
            check_format(str(table.pop(key)), _where(place, key))
    notices = [_skip_setting(key, value, top) for key, value in document.items()]
    if not tables and not is_empty_export:
        raise BadFile("", f"There are no creatures in the file. {_START}")
    headings = Headings("field", "start its name with _")
    records = [
        _record(table, place, headings, signed) for table, place in zip(tables, places, strict=True)
    ]
    return records, notices + headings.notices()


def write(creatures: Sequence[Mapping[str, Any]]) -> str:
    """tomli-w alone would put a short creature on one line, and a body on many."""
    import tomli_w

    text = f"{FORMAT_FIELD} = {FORMAT}\n"
    for creature in creatures:
        text += f"\n[[{CREATURE}]]\n"
        for field, value in creature.items():
            is_list = isinstance(value, list)
            text += f"{field} = {json.dumps(value)}\n" if is_list else tomli_w.dumps({field: value})
    return text


def _places(text: str) -> list[Place]:
    """The top of the file, then each creature. tomllib tells no line numbers."""
    places = [Place("line 1", {})]
    for line, found in islice(matches_by_line(_KEY, text), _MOST_KEYS):
        if found["open"] in ("[[", "{"):
            if len(places) > MAX_CREATURES:
                raise too_many_creatures(f"line {line}")
            places.append(Place(f"line {line}", {}))
        owner = places[0 if found["open"] in ("[", "[[") else -1]
        owner.keys.setdefault(found["key"].strip("\"'"), line)
    return places


def _invalid(text: str, error: tomllib.TOMLDecodeError) -> BadFile:
    cause, _, position = str(error).rpartition(" (at ")
    found = re.match(r"line (\d+)", position)
    line = int(found[1]) if found else text.count("\n") + 1
    key = typed_toml.ASSIGNMENT.match(text.split("\n", line)[line - 1][:200])
    if cause.startswith(("Cannot overwrite", "Cannot declare", "Duplicate")):
        advice = f"It is given twice. Give each field once. {_START}"
    else:
        advice = (
            f"This is not valid TOML ({cause[:80].lower()}). "
            "Write one field = value on each line, with text in straight quotes."
        )
    return BadFile(f"line {line}" + (f", field {key[1]}" if key else ""), advice)


def _where(place: Place, key: str) -> str:
    return f"line {place.keys[key]}" if key in place.keys else place.start


def _skip_setting(key: str, value: Any, top: Place) -> str:
    """A title or the like may stand above the creatures, but nothing that could be one of them."""
    where = f"line {top.keys[key]}, " if key in top.keys else ""
    where += f"field {quoted(key)}"
    if meant := closest(key, (CREATURE, FORMAT_FIELD)):
        raise BadFile(where, f"There is no such field. Did you mean {meant}? Give it only once.")
    nested = any(isinstance(item, dict) for item in (value if isinstance(value, list) else [value]))
    if field_named(key) or (nested and not key.startswith("_")):
        raise BadFile(where, f"This is not part of any creature. {_START}")
    return f"Ignored the field {quoted(key)}."


def _record(table: dict[str, Any], place: Place, headings: Headings, signed: set[str]) -> Record:
    fields: dict[str, str] = {}
    places: dict[str, str] = {}
    record = Record(place.start, fields, [], places)
    for key, value in table.items():
        where = _where(place, key)
        field = headings.field(key, where)
        if field is None:
            continue
        text = _typed(field, value)
        if field in LENIENT_FIELDS:
            if field == "init" and key in signed and type(value) is int:
                text = f"{value:+d}"
            if text and text.strip():
                record.entries.append(LenientValue(field, f"the field {quoted(key)}", where, text))
            continue
        twice, places[field] = field in places, where
        if twice:
            raise record.fault(field, "It is given twice. Give each field once.")
        if text is None:
            raise record.fault(field, f"{quoted(str(value))} is not a {field}. Put it in quotes.")
        if text.strip() and field != FORMAT_FIELD:
            fields[field] = text
    return record


def _typed(field: str, value: Any) -> str | None:
    """The value as it would be typed on the command line; None if it is of the wrong kind."""
    if isinstance(value, list) and field in ("body", "span", "segment_depths"):
        parts = (str(part).removesuffix(".0").replace(" ", "") for part in value)
        return ("x" if field == "span" else " ").join(parts)
    if field in ("name", "team"):
        return str(value) if type(value) in (str, int) else None
    return str(value)
