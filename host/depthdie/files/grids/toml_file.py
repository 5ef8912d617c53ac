"""An encounter in TOML: a `[[creature]]` table for each creature."""

import re
import tomllib
from functools import partial
from itertools import islice
from typing import Any, NamedTuple

from depthdie import typed_toml
from depthdie.encounter import game
from depthdie.encounter.sheet import list_text
from depthdie.errors import Refusal
from depthdie.files.grids.headings import Headings, closest
from depthdie.files.grids.roles import field_named, fields_named, role_named
from depthdie.files.records import (
    FORMAT_FIELD,
    BadFile,
    Cell,
    Record,
    RecordTable,
    check_format,
    matches_by_line,
    most_records,
    too_many_creatures,
    with_choice,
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
# A comment, a word or quoted text, and any `= +2` after it. tomllib drops the sign of `init = +2`.
_WORD = re.compile(
    rf"""#.*|([\w-]++|{typed_toml.LONG_TEXT}|"(?:[^"\\\n]|\\.)*+"?|'[^'\n]*'?)(\s*+=\s*+\+\d++)?"""
)
_MOST_KEYS = 200_000  # `typed_toml` refuses a file with more.
_START = "Start each creature with a line [[creature]]."
_TOO_COMPLEX = (
    "This is far longer, or more deeply nested, than an encounter can be. "
    "Check that it is the right file, and that its brackets and quotes are closed."
)


class _Place(NamedTuple):
    start: str  # Such as "line 4".
    keys: dict[str, int]  # The line of each.


Signed = set[tuple[str, str]]  # Each key and number that was written with a plus sign.


def read(text: str, picking: bool) -> RecordTable:
    top, *places = _places(text, picking)
    try:
        document = typed_toml.loads(_HEADER.sub(rf"\1{CREATURE}", text))
        words = (found for found in _WORD.finditer(text) if found[2])
        signed = {(found[1].strip("\"'"), found[2].partition("+")[2]) for found in words}
        return _table(document, top, places, signed, picking)
    except tomllib.TOMLDecodeError as error:
        raise _invalid(text, error) from error
    except typed_toml.TooLarge as error:
        raise BadFile(f"line {error.line}", _TOO_COMPLEX) from error
    except RecursionError:
        raise BadFile("", _TOO_COMPLEX) from None


def _table(
    document: dict[str, Any], top: _Place, places: list[_Place], signed: Signed, picking: bool
) -> RecordTable:
    rules, notices = _take_rules(document, top)
    keys = [key.lower() for key in document]
    lists = [key for key in document if key.lower() in (CREATURE, CREATURE + "s")]
    tables = document.pop(lists[0]) if lists else []
    tables = [tables] if isinstance(tables, dict) else tables
    if not isinstance(tables, list) or not all(isinstance(table, dict) for table in tables):
        raise BadFile(_where(top, lists[0]), f"This is not a list of creatures. {_START}")
    if len(places) != len(tables):
        numbered = [_Place(f"creature {number}", {}) for number in range(1, len(tables) + 1)]
        places = [top] if len(tables) == 1 else numbered
    # The version comes first, because a newer format may have fields that this one would refuse.
    for table, place in zip([document, *tables], [top, *places], strict=True):
        for key in [key for key in table if key.lower() == FORMAT_FIELD]:
            check_format(str(table.pop(key)), _where(place, key))
    notices += [_skip_setting(key, value, top) for key, value in document.items()]
    notices += [
        f"To name the fight's {key}, put that line above the first creature."
        for key in ("rules", *game.BOUNDS)
        if any(key in table for table in tables)
    ]
    if not tables and keys != [FORMAT_FIELD]:
        raise BadFile("", f"There are no creatures in the file. {_START}")
    if len(tables) > most_records(picking):
        raise too_many_creatures(places[most_records(picking)].start, picking)
    headings = Headings("field", "start its name with _", tables)
    records = [
        Record(place.start, _name(table), partial(_cells, table, place, headings, signed))
        for table, place in zip(tables, places, strict=True)
    ]
    return RecordTable(
        records,
        lambda used: notices + headings.notices(used),
        partial(_column, tables, signed),
        is_export=FORMAT_FIELD in keys,
        rules=rules,
    )


def _take_rules(document: dict[str, Any], top: _Place) -> tuple[game.Choices, list[str]]:
    """Removes and reads the rules' keys. A bad value is only a notice, so old files still load."""
    rules: game.Choices = {}
    notices = []
    for key in [key for key in document if key.lower() in game.READERS]:
        if isinstance(document[key], dict):  # It may be a creature with a wrong header.
            continue
        try:
            rules = with_choice(rules, key.lower(), str(document.pop(key)))
        except Refusal as refusal:
            notices.append(f"Ignored the field {quoted(key)} at {_where(top, key)}: {refusal}")
    return rules, notices


def _places(text: str, picking: bool) -> list[_Place]:
    """Line numbers, which tomllib does not give: for the top of the file, then each creature."""
    places = [_Place("line 1", {})]
    for line, found in islice(matches_by_line(_KEY, text), _MOST_KEYS):
        if found["open"] in ("[[", "{"):
            if len(places) > most_records(picking):
                raise too_many_creatures(f"line {line}", picking)
            places.append(_Place(f"line {line}", {}))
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


def _where(place: _Place, key: str) -> str:
    return f"line {place.keys[key]}" if key in place.keys else place.start


def _skip_setting(key: str, value: Any, top: _Place) -> str:
    """The notice for an unknown top-level key. One that may be a creature's is refused."""
    where = f"line {top.keys[key]}, " if key in top.keys else ""
    where += f"field {quoted(key)}"
    if meant := closest(key, (CREATURE, FORMAT_FIELD)):
        raise BadFile(where, f"There is no such field. Did you mean {meant}? Give it only once.")
    nested = any(isinstance(item, dict) for item in (value if isinstance(value, list) else [value]))
    if field_named(key) or (nested and not key.startswith("_")):
        raise BadFile(where, f"This is not part of any creature. {_START}")
    meant = closest(key, tuple(game.READERS))
    return f"Ignored the field {quoted(key)}." + f" Did you mean {meant}?" * bool(meant)


def _name(table: dict[str, Any]) -> str:
    keys = dict(zip(fields_named(list(table)), table, strict=True))
    return _typed("name", keys["name"], table, set()) or "" if "name" in keys else ""


def _column(tables: list[dict[str, Any]], signed: Signed, role: str) -> list[tuple[str, str]]:
    return [
        (_label(key), _typed(role, key, table, signed) or "")
        for table in tables
        for key in table
        if (field_named(key) or role_named(key)) == role
    ]


def _label(key: str) -> str:
    return f"the field {quoted(key)}"


def _cells(table: dict[str, Any], place: _Place, headings: Headings, signed: Signed) -> list[Cell]:
    cells, given = [], set()
    wheres = [_where(place, key) for key in table]
    columns = headings.columns(list(table), list(map(_label, table)), wheres)
    for key, column, where in zip(table, columns, wheres, strict=True):
        text = _typed(column.role, key, table, signed) if column.role else ""
        if column.strict and (column.role in given or text is None):
            wrong_kind = f"{quoted(str(table[key]))} is not a {column.role}. Put it in quotes."
            twice = "It is given twice. Give each field once."
            raise BadFile(f"{where}, field {column.role}", wrong_kind if text is None else twice)
        given.add(column.role)
        cells += column.cells(text or "", where)
    return cells


def _typed(role: str, key: str, table: dict[str, Any], signed: Signed) -> str | None:
    """The value as it would be typed on the command line; None if it is of the wrong kind."""
    value = table[key]
    if isinstance(value, list) and role in ("body", "span", "segment_depths"):
        parts = (str(part).removesuffix(".0").replace(" ", "") for part in value)
        return list_text(role, parts, " ")
    if isinstance(value, list) and role in ("conditions", "areas", "notes"):
        return "\n".join(map(str, value))
    if role in ("name", "team"):
        return str(value) if type(value) in (str, int) else None
    try:
        return "+" * (type(value) is int and (key, str(value)) in signed) + str(value)
    except RecursionError:
        raise BadFile("", _TOO_COMPLEX) from None
