"""Finds the creatures in another tool's JSON, and reads each by its layout."""

import json
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import Any

from depthdie.files.layouts import FOUNDRY_SYSTEM, LAYOUTS, Layout, text_of, value_at
from depthdie.files.records import (
    BadFile,
    Cell,
    Record,
    RecordTable,
    most_records,
    too_many_creatures,
)
from depthdie.notation import quoted, some

_DEEPEST = 4  # Lists and objects around a creature.
_MOST_NODES = 200_000
_LABELS = {
    "con_mod": "Con modifier",
    "dex": "Dex",
    "init_extra": "addition to Dex",
    "usual_reach": "default for attacks that state none",
}
_SUPPORTED = (
    "It reads Foundry's dnd5e and pf2e actors, Improved Initiative and the 5e SRD data sets."
)
_NOTHING_LIKE = f"This JSON is nothing like a stat block. {_SUPPORTED}"


def read(text: str, picking: bool) -> RecordTable:
    try:
        document = json.loads(text, strict=False)
    except json.JSONDecodeError as error:
        raise BadFile(
            f"line {error.lineno}",
            f"This is not valid JSON ({error.msg.lower()}). Export it again from its tool.",
        ) from error
    except (RecursionError, ValueError):  # The second is for a number of thousands of digits.
        raise BadFile("", _NOTHING_LIKE) from None
    most, top_entry = most_records(picking), 0
    records: list[Record] = []
    others: dict[int, str] = {}  # The names of the top entries that hold no creature.
    for seen, (node, layout, depth) in enumerate(_search(document)):
        if seen > _MOST_NODES:
            raise BadFile("", _NOTHING_LIKE)
        top_entry += depth == 1
        if layout:
            where = f"creature {len(records) + 1}"
            name = text_of(value_at(node, layout.name))
            records.append(Record(where, name, partial(_cells, node, layout, where)))
            others.pop(top_entry, None)
        elif depth == 1 and (name := text_of(value_at(node, "name Name"))):
            others[top_entry] = quoted(name)
        if len(records) > most:
            raise too_many_creatures(records[most].where, picking)
    if not any(record.name for record in records):
        system = text_of(value_at(document, FOUNDRY_SYSTEM))
        kind = f"from Foundry's {quoted(system)} system" if system else "of another kind"
        raise BadFile(
            "", f"This is JSON {kind}, with no creature that depthdie reads. {_SUPPORTED}"
        )
    names = [] if picking else list(others.values())
    ignored = [f"Ignored {some(names, 3)}: no stat block."] if names else []
    return RecordTable(records, lambda _: ignored, is_bestiary=True)


def _search(node: Any, depth: int = 0) -> Iterator[tuple[Any, Layout | None, int]]:
    """Yields each node with its layout (None unless it is a creature) and its nesting depth."""
    if isinstance(node, str) and node.startswith("{"):  # Improved Initiative's older backups.
        with suppress(ValueError, RecursionError):
            node = json.loads(node)
    layout, inner = None, node if isinstance(node, list) else []
    if isinstance(node, dict):
        layout = next((one for one in LAYOUTS if one.fits(node)), None)
        # A backup's saved encounters hold copies of its creatures.
        inner = [value for key, value in node.items() if "Encounters" not in key]
    yield node, layout, depth
    if layout is None and depth < _DEEPEST:
        for one in inner:
            yield from _search(one, depth + 1)


def _cells(node: Any, layout: Layout, where: str) -> list[Cell]:
    cells = []
    for role, place in {"name": layout.name, **layout.fields}.items():
        if text := text_of(value_at(node, place) if isinstance(place, str) else place(node)):
            label = f"the {_LABELS.get(role, role)}"
            cells.append(Cell(role, label, where, text, strict=role == "name"))
    return cells
