"""Reading the log: its entries, their facts, and the alerts that they have raised."""

import json
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from depthdie.encounter import rows
from depthdie.encounter.facts import Fact
from depthdie.encounter.model import Fighter
from depthdie.notation import without_overrides
from shared_rules.rule_sets import RuleSet

# An entry's status.
DONE = "done"  # A change that `undo` can take back.
UNDONE = "undone"
REPLACED = "replaced"  # A seat's move, which a further tap has continued. It is never listed.
REDOABLE = "redoable"  # An undo, until it is redone or another change is made.
NOTED = "noted"

# The kinds of entry that the code tells apart. Others are named for their verb.
MOVE = "move"
PLACE = "place"
NEXT = "next"
SHIFT = "shift"
TURN_END = "turn-end"
LOAD = "load"
OPEN = "open"
BLAST = "blast"
HIT, HEAL = "hit", "heal"
MARK, UNMARK = "mark", "unmark"
RULES = "rules"
NOTICE = "notice"

# The kinds of alert, beside NOTICE.
OVERRULED = "overruled"  # A notice that a die's number stands, with the offer that both count.
MOVED = "moved"  # A move's strikes and warnings.
CAUGHT = "caught"
REMINDER = "reminder"  # Of a condition or an area.
FREED = "freed"  # A load has left dice with no creature.
PROPOSED = "proposed"  # A notice of a spell that a player has aimed.
NOTICES = (NOTICE, OVERRULED, PROPOSED)

BY_PLAYER = "(by_die OR by_seat)"  # In SQL.
IN_FORCE = f"status NOT IN ('{UNDONE}', '{REPLACED}')"
_ENTRY = "SELECT id, time, kind, status, text, target, by_die, by_seat"
_MOST_ALERTS = 200
_OF_ENTRY = "FROM concerns WHERE entry = ?"


class Entry(NamedTuple):
    id: int
    time: float
    kind: str
    status: str
    text: str  # For people. No code reads it.
    target: int | None  # The entry that an undo took back.
    by_die: bool = False
    by_seat: bool = False

    @property
    def by_player(self) -> bool:
        return self.by_die or self.by_seat

    @property
    def in_force(self) -> bool:
        return self.status not in (UNDONE, REPLACED)

    @property
    def clock(self) -> str:
        return time.strftime("%H:%M", time.localtime(self.time))


class Alert(NamedTuple):
    """Something that waits for the GM."""

    kind: str
    subject: int | str  # With `kind`, it identifies the alert. For a stored one, its entry.
    text: str
    fighter: int | None = None
    segment: int | None = None
    cause: int = 0  # The entry whose undo removes the alert.

    @property
    def in_a_shell(self) -> str:
        """The live view shows a key in place of the command."""
        return self.text + " `depthdie accept` places it." * (self.kind == PROPOSED)


@contextmanager
def reading_rows() -> Iterator[None]:
    """SQLite has no checksums, so damage inside a row shows only when the row is read."""
    try:
        yield
    except (ValueError, KeyError, TypeError, IndexError, AttributeError) as error:
        raise sqlite3.DatabaseError("a row is damaged") from error


class Log:
    """Use it inside a transaction. Each query is read to its end, or it would keep writers out."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        self._last_read: dict[int, rows.Row] = {}  # An undo reads an entry for each fighter.
        self._changed: dict[int, set[str]] = {}  # By entry that has been read: its fighters' ids.

    def entries(self, where: str, *values: object) -> list[Entry]:
        return list(map(_entry, self._db.execute(f"{_ENTRY} FROM log WHERE {where}", values)))

    def entry(self, id: int | None) -> Entry | None:
        return next(iter(self.entries("id = ?", id)), None)

    def newest_id(self) -> int:
        return int(self._db.execute("SELECT max(id) FROM log").fetchall()[0][0] or 0)

    def about(self, fighter: int, after: int = 0, most: int = -1) -> list[tuple[Entry, list[Fact]]]:
        """The entries that concern a fighter, newest first, each with its facts about that one."""
        found = self._db.execute(
            f"{_ENTRY}, facts FROM concerns JOIN log ON id = entry "
            "WHERE fighter = ? AND entry > ? ORDER BY entry DESC LIMIT ?",
            (fighter, after, most),
        ).fetchall()
        return [(_entry(row[:-1]), _facts(row[-1])) for row in found]

    def concerned(self, entry: int | None) -> list[int]:
        return [id for (id,) in self._db.execute(f"SELECT fighter {_OF_ENTRY}", (entry,))]

    def facts(self, entry: int) -> list[Fact]:
        found = self._db.execute(f"SELECT facts {_OF_ENTRY}", (entry,)).fetchall()
        return [fact for (text,) in found for fact in _facts(text)]

    def changes(self, entry: int, rules: RuleSet, only: int | None = None) -> rows.Changes:
        with reading_rows():
            if entry not in self._last_read:
                [(text,)] = self._db.execute("SELECT changes FROM log WHERE id = ?", (entry,))
                self._last_read = {entry: json.loads(text)}
                self._changed[entry] = set(self._last_read[entry].get("fighters", ()))
            return rows.read_changes(self._last_read[entry], rules, only)

    def change_of(self, fighter: int, entry: int, rules: RuleSet) -> list[Fighter | None]:
        """The fighter before and after that entry. Empty if it stayed as it was."""
        if entry in self._changed and str(fighter) not in self._changed[entry]:
            return []
        return self.changes(entry, rules, fighter).fighters.get(fighter, [])

    def alerts(self, cleared_by: int | None = None) -> list[Alert]:
        """Those that wait, or those that one entry cleared. The newest come first."""
        found = self._db.execute(
            "SELECT alerts.kind, entry, alerts.text, fighter, NULL, cause FROM alerts "
            f"INDEXED BY alerts_by_cleared JOIN log ON id = cause WHERE {IN_FORCE} AND "
            f"cleared {'=' if cleared_by else '<='} ? ORDER BY alerts.rowid DESC LIMIT ?",
            (cleared_by or 0, _MOST_ALERTS),
        )
        return [Alert._make((*row[:2], without_overrides(row[2]), *row[3:])) for row in found]


def _entry(row: tuple[Any, ...]) -> Entry:
    if tuple(map(type, row[:5])) != (int, float, str, str, str) or not 0 <= row[1] < 1e11:
        raise sqlite3.DatabaseError("an entry is damaged")
    return Entry._make((*row[:4], without_overrides(row[4]), *row[5:]))


def _facts(text: str) -> list[Fact]:
    with reading_rows():
        return list(map(rows.read_fact, json.loads(text)))
