"""Fighters, the table and changes as the JSON that the encounter file stores.

Rows in the log are never rewritten. So a key that a row lacks takes its default, and one that is
not known here is ignored.
"""

import json
from functools import lru_cache
from typing import Any, NamedTuple

from depthdie.encounter.ascent import Ascent
from depthdie.encounter.model import Encounter, Fighter, FreedDie, Pairing, PlacedBlast, Table
from shared_rules.creature import Creature
from shared_rules.depth import DEFAULT_CON
from shared_rules.rule_sets import ENDLESS_BLUE, RuleSet

Row = dict[str, Any]
_TRAITS: Row = {  # Arguments of `Creature`, with their defaults.
    "team": "foes",
    "size": "medium",
    "placed": True,
    "reach": None,
    "polearm": False,
    "both_ends": False,
    "threatens": True,
    "flankable": True,
    "down": False,
    "terrain": False,
}
# Fields of `Fighter` that are stored as they are, and have their defaults there.
_PLAIN = ("top", "tag", "init", "init_bonus", "hp", "speed", "hidden", "set_down", "moved_at")


class Changes(NamedTuple):
    """What an entry of the log changed, each as it was before and after."""

    tables: list[Table]  # Empty if the table stayed as it was.
    fighters: dict[int, list[Fighter | None]]  # None where one was not in the fight.


def fighter_row(fighter: Fighter) -> Row:
    creature = fighter.creature
    return {
        **{trait: getattr(creature, trait) for trait in ("name", *_TRAITS)},
        "anchors": [list(cube) for cube in fighter.anchors],
        "chain": creature.body is not None,
        "span": creature.span and list(creature.span),
        "con": fighter.con,
        "climbs": list(fighter.climbs),
        "peaks": list(fighter.peaks),
        **{field: getattr(fighter, field) for field in _PLAIN},
        "travel": [list(offset) for offset in fighter.travel],
        "dice": [list(pairing) for pairing in fighter.dice],
    }


def read_fighter(id: int, row: Row, rules: RuleSet = ENDLESS_BLUE) -> Fighter:
    anchors = tuple((x, y, z) for x, y, z in row["anchors"])
    traits: Row = {trait: row.get(trait, default) for trait, default in _TRAITS.items()}
    creature = Creature(
        row["name"],
        at=anchors[0],
        body=anchors if row.get("chain") else None,
        span=tuple(row["span"]) if row.get("span") else None,
        rules=rules,
        **traits,
    )
    none = Ascent.none(len(anchors))
    return Fighter(
        id,
        creature,
        row.get("con", DEFAULT_CON),
        tuple(row.get("climbs", none.climbs)),
        tuple(row.get("peaks", none.peaks)),
        dice=tuple(Pairing(*pairing[: len(Pairing._fields)]) for pairing in row.get("dice", ())),
        travel=tuple((x, y, z) for x, y, z in row.get("travel", ())),
        **{field: row[field] for field in _PLAIN if field in row},
    )


def table_row(table: Table) -> Row:
    return {**table._asdict(), "blast": table.blast and list(table.blast)}


def read_table(row: Row) -> Table:
    known = {key: value for key, value in row.items() if key in Table._fields}
    if blast := known.get("blast"):
        known["blast"] = PlacedBlast(*blast[: len(PlacedBlast._fields)])
    if rank := known.get("rank"):
        known["rank"] = tuple(rank)
    known["freed"] = tuple(FreedDie(*die[: len(FreedDie._fields)]) for die in row.get("freed", ()))
    return Table(**known)


def difference(before: Encounter, after: Encounter) -> Row:
    """`[before, after]` for the table and for each fighter that changed; empty if none did."""
    changes: Row = {}
    if before.table != after.table:
        changes["table"] = [table_row(before.table), table_row(after.table)]
    for id in sorted(before.by_id.keys() | after.by_id.keys()):
        was, now = before.by_id.get(id), after.by_id.get(id)
        if was is not now:
            rows = [was and fighter_row(was), now and fighter_row(now)]
            if rows[0] != rows[1]:
                changes.setdefault("fighters", {})[str(id)] = rows
    return changes


def read_change_of(id: int, text: str) -> list[Fighter | None]:
    """One fighter's part of `read_changes`, without reading the others'. Empty if it has none."""
    _, key, rest = text.partition(change_key(id))
    rows = json.JSONDecoder().raw_decode("[" + rest)[0] if key else []
    return [row and read_fighter(id, row) for row in rows]


def change_key(id: int) -> str:
    """What starts a fighter's part in the JSON of a `difference`."""
    return f'"{id}":['


@lru_cache(maxsize=1)  # An undo asks several times.
def read_changes(text: str) -> Changes:
    """Reads the JSON of a `difference`."""
    changes = json.loads(text)
    fighters = {
        int(id): [row and read_fighter(int(id), row) for row in (before, after)]
        for id, (before, after) in changes.get("fighters", {}).items()
    }
    return Changes(list(map(read_table, changes.get("table", ()))), fighters)
