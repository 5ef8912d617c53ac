"""Finds the creatures in another tool's tree, and reads each by its layout."""

import re
from collections.abc import Iterator
from functools import partial
from typing import Any

from depthdie.errors import Refusal
from depthdie.files.records import (
    BadFile,
    Cell,
    Record,
    RecordTable,
    block_cells,
    most_records,
    too_many_creatures,
)
from depthdie.files.trees.copies import Originals
from depthdie.files.trees.layouts import COPY, LAYOUTS
from depthdie.files.trees.parsers import TOO_COMPLEX, fields_of
from depthdie.files.trees.paths import (
    FOUNDRY_SYSTEM,
    Layout,
    Place,
    items_at,
    text_at,
    text_of,
    value_at,
)
from depthdie.files.trees.prose import parsed, prose
from depthdie.notation import quoted, some

_DEEPEST = 4  # Lists and objects around a creature.
_MOST_SEARCHED = 200_000
# What is under these only looks like creatures. A backup's encounters hold copies of its own.
_SKIPPED_KEYS = re.compile("Encounters|Fluff|Template")
_SHARED: dict[str, Place] = {"notes": prose, "hidden": "hidden|Hidden"}
_SUPPORTED = (
    "It reads those of 5etools, pf2etools, Pathbuilder, Fight Club 5, Fantasy Statblocks, "
    "Improved Initiative, Foundry's dnd5e and pf2e, and the 5e SRD data sets."
)


def read(document: Any, kind: str, picking: bool, originals: Originals) -> RecordTable:
    """`kind` is JSON, XML or YAML. The file's creatures are added to `originals`."""
    records: list[Record] = []
    search = _Search()
    for name, node in search.creatures(document, 0):
        where = f"creature {len(records) + 1}"
        if len(records) == most_records(picking):
            raise too_many_creatures(where, picking)
        records.append(Record(where, name, partial(_cells, node, originals, where)))
        if type(node) is dict:
            originals.creatures.append((name, node))
    templates = items_at(document, "monsterTemplate")
    originals.templates += [one for one in templates if type(one) is dict]
    if not templates and not any(record.name for record in records):
        system = text_at(document, FOUNDRY_SYSTEM)
        kind += f" from Foundry's {quoted(system)} system" if system else " of another kind"
        raise BadFile("", f"This is {kind}, with no creature that depthdie reads. {_SUPPORTED}")
    others = [] if picking else search.others
    ignored = [f"Ignored {some(others, 3)}: no stat block."] if others else []
    return RecordTable(records, lambda _: ignored, has_blocks=True)


class _Search:
    def __init__(self) -> None:
        self.others: list[str] = []  # The names of the top entries that hold no creature.
        self._searched = 0
        self._layout = COPY  # That of the last creature, which the next will most likely have.

    def creatures(self, node: Any, depth: int) -> Iterator[tuple[str, Any]]:
        """Each creature under the node, after its name."""
        self._searched += 1
        if self._searched > _MOST_SEARCHED:
            raise BadFile("", TOO_COMPLEX)
        node = parsed(node)
        if type(node) is dict:
            if layout := self._layout if self._layout.fits(node) else _layout_of(node):
                self._layout = self._layout if layout is COPY else layout
                yield text_at(node, layout.name), node
                return
            keys = node.keys() & {"monster", "creature"} or node.keys()  # Not spells or traps.
            inner = [node[key] for key in node if key in keys and not _SKIPPED_KEYS.search(key)]
        elif hasattr(node, "findtext"):  # An element of XML.
            yield text_of(node.findtext("name")), node
            return
        else:
            inner = node if type(node) is list else []
        found = False
        for one in inner if depth < _DEEPEST else ():
            for creature in self.creatures(one, depth + 1):
                found = True
                yield creature
        if depth in (1, 2) and not found and (name := text_at(node, "name|Name")):
            self.others.append(quoted(name))


def _layout_of(node: Any) -> Layout | None:
    return next((one for one in LAYOUTS if one.fits(node)), None)


def _cells(node: Any, originals: Originals, where: str) -> list[Cell]:
    try:
        node = originals.whole(node if type(node) is dict else fields_of(node))
    except Refusal as refusal:
        raise BadFile(f"{where} ({quoted(text_at(node, 'name'))})", str(refusal)) from refusal
    layout = _layout_of(node) or COPY
    values = {
        role: text_of(value_at(node, place) if isinstance(place, str) else place(node))
        for role, place in ({"name": layout.name} | _SHARED | dict(layout.fields)).items()
    }
    return block_cells(values, where)
