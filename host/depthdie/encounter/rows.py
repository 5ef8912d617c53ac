"""Fighters, the table, changes and facts as the JSON that the encounter file stores.

Rows in the log stay as they were written. So a key that a row lacks takes its default, and one that
is not known here is ignored. Conditions, areas and spells go by name, so that an undo treats each
alone.
"""

from typing import Any, NamedTuple

from depthdie.encounter import facts
from depthdie.encounter.books import BOOKS
from depthdie.encounter.effects import (
    Condition,
    LastingArea,
    PlacedBlast,
    Spell,
    Timer,
    is_helpless,
)
from depthdie.encounter.facts import DieCount, Fact, Late, Progress
from depthdie.encounter.fields import CREATURE_FIELDS, FIGHTER_FIELDS
from depthdie.encounter.model import Encounter, Fighter, FreedDie, Pairing, SavedFight, Table
from depthdie.encounter.path import Leg, Path
from depthdie.notation import without_overrides
from shared_rules.creature import Creature
from shared_rules.rule_sets import RuleSet

Row = dict[str, Any]
_BULKY = ("notes", "areas", "spells", "fights", "removed")


class Changes(NamedTuple):
    """What an entry of the log changed, each as it was before and after."""

    tables: list[Table]  # Empty if the table stayed as it was.
    fighters: dict[int, list[Fighter | None]]  # None where one was not in the fight.


def fighter_row(fighter: Fighter) -> Row:
    creature = fighter.creature
    return {
        **{field.key: field.of(fighter) for field in (*CREATURE_FIELDS, *FIGHTER_FIELDS)},
        "anchors": fighter.anchors,
        "chain": creature.body is not None,
        "placed": creature.placed,
        "serial": fighter.serial,
        "tag": fighter.tag,
        "look": fighter.look,
        "may_renumber": fighter.may_renumber,
        "dice": fighter.dice,
        "progress": fighter.progress,
        "conditions": {one.name: one[1:] for one in fighter.conditions},
        "carrier": fighter.carrier,
        "shared_span": fighter.shared_span,
    }


def read_fighter(id: int, row: Row, rules: RuleSet) -> Fighter:
    anchors = tuple((x, y, z) for x, y, z in row["anchors"])
    traits = {field.key: _frozen(row.get(field.key, field.default)) for field in CREATURE_FIELDS}
    traits["name"], traits["team"] = map(without_overrides, (row["name"], traits["team"]))
    conditions = tuple(
        Condition(name, secret, _read_timer(timer))
        for name, (secret, timer) in row.get("conditions", {}).items()
    )
    shared_span = _frozen(row.get("shared_span"))
    creature = Creature(
        at=anchors[0],
        span=shared_span or _frozen(row.get("span")),
        threatens=row.get("threatens", True) and not is_helpless(conditions),
        body=anchors if row.get("chain") else None,
        placed=row.get("placed", True),
        down=row.get("set_down", False) or BOOKS[rules.name].is_down_at(row.get("hp")),
        rules=rules,
        **traits,
    )
    return Fighter(
        id,
        creature,
        _read_progress(row),
        tuple(Pairing(*pairing[: len(Pairing._fields)]) for pairing in row.get("dice", ())),
        row.get("tag", ""),
        row.get("look"),
        row.get("may_renumber", False),
        row.get("serial", 0),
        conditions,
        row.get("carrier"),
        shared_span,
        **{field.key: _frozen(row[field.key]) for field in FIGHTER_FIELDS if field.key in row},
    )


def _read_timer(row: Any) -> Timer | None:
    return Timer(*_frozen(row)) if row else None


def _read_progress(row: Row) -> Progress:
    if "progress" in row:
        progress = Progress(*_frozen(row["progress"]))
        return progress._replace(path=_read_path(progress.path))
    # Up to schema 5, a row has one offset for the whole turn.
    peak, top, travel = max(row.get("peaks", [0])), row.get("top", 0), row.get("travel", ())
    path = (Leg(_frozen(travel)),) if any(map(any, travel)) else ()
    climbs = tuple(row.get("climbs", ()))
    return Progress(climbs, peak, top * (top > peak), path, row.get("moved_at", 0))


def _read_path(legs: Any) -> Path:
    return tuple(Leg(*leg) for leg in legs)


def _frozen(value: Any) -> Any:
    """With tuples in place of JSON's lists."""
    return tuple(map(_frozen, value)) if isinstance(value, list) else value


def fact_row(fact: Fact) -> Row:
    return {"fact": type(fact).__name__, **fact._asdict()}


def read_fact(row: Row) -> Fact:
    kind = getattr(facts, row["fact"])
    fact: Fact = kind(**{key: _frozen(row[key]) for key in kind._fields if key in row})
    if isinstance(fact, facts.Resumed):
        return fact._replace(progress=_read_progress(row))
    if not isinstance(fact, facts.Moved):
        return fact
    count, late = fact.die_count and DieCount(*fact.die_count), fact.late and Late(*fact.late)
    return fact._replace(legs=_read_path(fact.legs), die_count=count, late=late)


def table_row(table: Table) -> Row:
    return {
        **table._asdict(),
        "areas": {one.name: one[1:] for one in table.areas},
        "spells": {one.name: one[1:] for one in table.spells},
    }


def read_table(row: Row) -> Table:
    known = {key: value for key, value in row.items() if key in Table._fields}
    if blast := known.get("blast"):
        known["blast"] = PlacedBlast(*blast[: len(PlacedBlast._fields)])
    if rank := known.get("rank"):
        known["rank"] = tuple(rank)
    known["freed"] = tuple(FreedDie(*die[: len(FreedDie._fields)]) for die in row.get("freed", ()))
    known["areas"] = tuple(
        LastingArea(name, PlacedBlast(*blast), secret, _read_timer(timer))
        for name, (blast, secret, timer) in row.get("areas", {}).items()
    )
    known["spells"] = tuple(Spell(name, *rest) for name, rest in row.get("spells", {}).items())
    known |= {key: _frozen(row[key]) for key in ("left", "removed") if key in row}
    if "fights" in known:
        known["fights"] = tuple(SavedFight(*one) for one in known["fights"])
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


def drop_unchanged_bulk(changes: Row) -> None:
    """Shrinks a `difference` for the log, so that a move does not copy a creature's notes."""
    for was, now in (changes.get("table", (None, None)), *changes.get("fighters", {}).values()):
        for key in _BULKY if was and now else ():
            if key in was and was[key] == now[key]:
                del was[key], now[key]


def read_changes(changes: Row, rules: RuleSet, only: int | None = None) -> Changes:
    """Reads a `difference`: all of its fighters, or `only` one."""
    pairs = changes.get("fighters", {})
    fighters = {
        int(id): [row and read_fighter(int(id), row, rules) for row in pairs[id]]
        for id in (pairs if only is None else pairs.keys() & {str(only)})
    }
    return Changes(list(map(read_table, changes.get("table", ()))), fighters)
