"""An encounter in TOML: a `[[creature]]` table for each creature."""

import json
import re
import tomllib
from collections.abc import Mapping, Sequence
from functools import partial
from itertools import islice
from typing import Any, NamedTuple

from depthdie import typed_toml
from depthdie.encounter import game
from depthdie.errors import Refusal
from depthdie.files.headings import Headings, closest
from depthdie.files.records import (
    FORMAT,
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
from depthdie.files.roles import field_named, fields_named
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
    is_empty_export = [key.lower() for key in document] == [FORMAT_FIELD]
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
    if not tables and not is_empty_export:
        raise BadFile("", f"There are no creatures in the file. {_START}")
    if len(tables) > most_records(picking):
        raise too_many_creatures(places[most_records(picking)].start, picking)
    headings = Headings("field", "start its name with _", tables)
    records, cons = [], set()
    for table, place in zip(tables, places, strict=True):
        keys = dict(zip(fields_named(list(table)), table, strict=True))
        name, con = (_typed(field, keys.get(field), table, signed) for field in ("name", "con"))
        records.append(
            Record(place.start, name or "", partial(_cells, table, place, headings, signed))
        )
        cons.add(con or "")
    return RecordTable(records, lambda used: notices + headings.notices(used), cons, rules=rules)


def _take_rules(document: dict[str, Any], top: _Place) -> tuple[game.Choices, list[str]]:
    """Removes and reads the rules' keys. A bad value is only a notice, since 0.1.0 ignored it."""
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


def write(creatures: Sequence[Mapping[str, Any]], rules: game.Choices) -> str:
    """Writes field by field: tomli-w would put a short creature on one line, and a body on many."""
    import tomli_w

    top = {key: "none" if value is None else value for key, value in rules.items()}
    text = tomli_w.dumps({FORMAT_FIELD: FORMAT, **top})
    for creature in creatures:
        text += f"\n[[{CREATURE}]]\n"
        for field, value in creature.items():
            is_list = isinstance(value, list)
            text += f"{field} = {json.dumps(value)}\n" if is_list else tomli_w.dumps({field: value})
    return text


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
    meant = closest(key, game.READERS)
    return f"Ignored the field {quoted(key)}." + f" Did you mean {meant}?" * bool(meant)


def _cells(table: dict[str, Any], place: _Place, headings: Headings, signed: Signed) -> list[Cell]:
    cells, given = [], set()
    for key, field in zip(table, fields_named(list(table)), strict=True):
        where, label = _where(place, key), f"the field {quoted(key)}"
        role = field or headings.role(key, label, where)
        text = _typed(role, key, table, signed) if role else ""
        if field and field in given:
            raise BadFile(f"{where}, field {field}", "It is given twice. Give each field once.")
        if field and text is None:
            raise BadFile(
                f"{where}, field {field}",
                f"{quoted(str(table[key]))} is not a {field}. Put it in quotes.",
            )
        given.add(field)
        if role and role != FORMAT_FIELD and text and text.strip():
            cells.append(Cell(role, label, where, text, strict=bool(field)))
    return cells


def _typed(role: str, key: str | None, table: dict[str, Any], signed: Signed) -> str | None:
    """The value as it would be typed on the command line; None if it is of the wrong kind."""
    value = "" if key is None else table[key]
    if isinstance(value, list) and role in ("body", "span", "segment_depths"):
        parts = (str(part).removesuffix(".0").replace(" ", "") for part in value)
        return ("x" if role == "span" else " ").join(parts)
    if isinstance(value, list) and role in ("conditions", "areas", "notes"):
        return "\n".join(map(str, value))
    if role in ("name", "team"):
        return str(value) if type(value) in (str, int) else None
    return "+" * (type(value) is int and (key, str(value)) in signed) + str(value)
