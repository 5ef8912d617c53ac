"""Writes an export: TOML, or a CSV in which a spreadsheet leaves the GM's text as text."""

import json
import re
from collections.abc import Mapping, Sequence
from typing import Any

from depthdie.encounter.fields import TIE_FIELDS
from depthdie.encounter.game import BOUNDS, Choices
from depthdie.encounter.sheet import list_text, typed_value
from depthdie.files.records import FORMAT, FORMAT_FIELD, LENIENT_FIELDS, STRICT_FIELDS

SEPARATORS = ",;\t|"
TEXT_FIELDS = ("name", "team", "notes", *TIE_FIELDS)
# What a spreadsheet would run as a formula, or turn into a number, a date or a truth value.
_NOT_TEXT = re.compile(
    r"'*(?:[-=+@\uff0d\uff1d\uff0b\uff20\u2212]|[.$]?[0-9][-+0-9.,/:%e ]*$|true$|false$)", re.I
)


def toml(creatures: Sequence[Mapping[str, Any]], rules: Choices) -> str:
    """Writes field by field: tomli-w would put a short creature on one line, and a body on many."""
    import tomli_w

    top = {key: "none" if value is None else value for key, value in rules.items()}
    text = tomli_w.dumps({FORMAT_FIELD: FORMAT, **top})
    for creature in creatures:
        text += "\n[[creature]]\n"
        for field, value in creature.items():
            is_list = isinstance(value, list)
            text += f"{field} = {json.dumps(value)}\n" if is_list else tomli_w.dumps({field: value})
    return text


def csv(creatures: Sequence[Mapping[str, Any]], rules: Choices, separator: str) -> str:
    in_use = (field for field in LENIENT_FIELDS if any(field in one for one in creatures))
    unbounded = [key for key in BOUNDS if rules.get(key) is None]
    shared: dict[str, object] = {FORMAT_FIELD: FORMAT}
    shared |= {key: typed_value(key, rules[key]) for key in rules if key not in unbounded}
    fields = [*STRICT_FIELDS, *in_use, *shared]
    rows = ([_cell(field, {**one, **shared}.get(field)) for field in fields] for one in creatures)
    text = "".join(separator.join(row) + "\r\n" for row in (fields, *rows))
    return text if text.isascii() else "\ufeff" + text  # Or Excel would not read it as UTF-8.


def without_apostrophe(cell: str) -> str:
    """Removes the apostrophe that `csv` adds. A name such as 'Tis keeps its own."""
    cell = cell.strip()
    return cell[1:] if cell.startswith("'") and _NOT_TEXT.match(cell[:200], 1) else cell


def _cell(field: str, value: Any) -> str:
    if isinstance(value, list):
        value = list_text(field, value, " ")
    if value is None:
        return ""
    # Segment depths count as text, since a spreadsheet would take `-2 -3` for a formula.
    if field not in (*TEXT_FIELDS, "segment_depths"):
        return str(value).lower() if isinstance(value, bool) else str(value)
    text = f"'{value}" if _NOT_TEXT.match(value) else str(value)
    # Any separator is quoted: a spreadsheet may split on another one than ours.
    needs_quotes = any(character in text for character in SEPARATORS + '"\n')
    return '"' + text.replace('"', '""') + '"' if needs_quotes else text
