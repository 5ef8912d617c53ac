"""The step to schema 6: works out the facts of each older entry from its rows and its sentence.

It reads and writes plain JSON, so that it stays the same whatever becomes of the model.
"""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

Row = dict[str, Any]
_BEFORE_THE_END = "'s move was made before the turn ended."


def fill_concerns(db: sqlite3.Connection) -> None:
    last_moves: dict[str, Row] = {}  # By fighter.
    concerns: list[tuple[int, int, list[Row]]] = []
    last_end = 0
    log = db.execute("SELECT id, time, kind, text, changes, by_die, by_seat FROM log ORDER BY id")
    for id, time, kind, text, changes, by_die, by_seat in log:
        # A damaged entry is reported when it is read. It must not keep the whole file shut.
        with suppress(ValueError, LookupError, TypeError, AttributeError):
            changes = json.loads(changes)
            if len({table.get("turn") for table in changes.get("table", ())}) > 1:
                last_end = id
            for fighter, (was, now) in changes.get("fighters", {}).items():
                facts: list[Row] = []
                if not (was and now) or kind in ("undo", "redo", "shift"):
                    pass
                elif kind == "move":
                    by = _die_of(was, text) if by_die else "Seat" if by_seat else "GM"
                    facts = [_moved(was, now, text, by) | {"time": time}]
                    last_moves[fighter] = facts[0]
                elif kind == "turn-end" and text.endswith(_BEFORE_THE_END):
                    last_moves[fighter]["late"] = [last_end, now.get("top", 0)]
                    concerns.append((int(fighter), last_end, []))  # So that its undo recounts.
                else:
                    # A serpent's die could end the turn of its own cubes alone.
                    ends = kind in ("turn-end", "next") or id == last_end
                    facts = list(_others(was, now, ends and not any(now["climbs"])))
                for fact in facts:
                    fact["fighter"] = int(fighter)
                concerns.append((int(fighter), id, facts))
    rows = ((fighter, id, json.dumps(facts)) for fighter, id, facts in concerns)
    db.executemany("INSERT OR IGNORE INTO concerns VALUES (?, ?, ?)", rows)


def _die_of(row: Row, text: str) -> str:
    labelled = (die for die, n, *_ in row["dice"] if text.startswith(f"{row['name']} #{n} "))
    return str(next(labelled, row["dice"][0][0]))


def _moved(was: Row, now: Row, text: str, by: str) -> Row:
    across = was.get("placed", True)
    pairs = zip(was["anchors"], now["anchors"], strict=True)
    offsets = [[(x - a) * across, (y - b) * across, z - c] for (a, b, c), (x, y, z) in pairs]
    why = "float" if " floated" in text.removeprefix(was["name"])[:16] else "own"
    legs = [[offsets, why, by]] if any(map(any, offsets)) else []
    fact = {"fact": "Moved", "cubes": len(offsets), "legs": legs, "by": by}
    rises = [offset[2] for offset in offsets]
    counted = [max(0, climb + rise) for climb, rise in zip(was["climbs"], rises, strict=True)]
    changed = [i for i, rise in enumerate(rises) if rise or counted[i] != now["climbs"][i]]
    if by in ("GM", "Seat") or not changed:
        return fact
    # The die says where it started from. If the creature was elsewhere, it overruled the GM.
    start, first = int(text.rpartition(", from ")[2].split()[0]), changed[0]
    depths = [cube[2] for cube in was["anchors"]]
    overruled = 0 if start in depths else depths[first] - start
    if overruled or counted != now["climbs"]:
        for index in changed:
            offsets[index][2] += overruled
        fact["die_count"] = [first, changed[-1], now["climbs"][first], now.get("top", 0), overruled]
    return fact


def _others(was: Row, now: Row, ends_turn: bool) -> Iterator[Row]:
    if was["anchors"] != now["anchors"] or (not ends_turn and was["climbs"] != now["climbs"]):
        old, new = (
            [(cube[2], climb) for cube, climb in zip(row["anchors"], row["climbs"], strict=True)]
            for row in (was, now)
        )
        cubes = [i for i in range(len(new)) if old[i] != new[i]] if len(old) == len(new) else None
        yield {"fact": "Placed", "cubes": cubes}
    if now.get("top", 0) < was.get("top", 0):
        yield {"fact": "Dismissed", "this_turn": True}
    if ends_turn:
        yield {"fact": "TurnEnded", "con": was.get("con"), "turn": None}
