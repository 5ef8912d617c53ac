"""Reading an encounter, and changing it all at once or not at all."""

import json
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple, Self

from depthdie.encounter import rows
from depthdie.encounter.model import MAX_CREATURES, Encounter, Fighter, name_key
from depthdie.encounter.named_file import NamedFile
from shared_rules.rule_sets import RuleSet

# An entry's status.
DONE = "done"  # A change that `undo` can take back.
UNDONE = "undone"
REDOABLE = "redoable"  # An undo, until it is redone or another change is made.
UNSEEN = "unseen"  # A notice, until `next` or `dismiss`.
NOTED = "noted"

# The kinds of entry that the code tells apart. Others are named for their verb.
MOVE = "move"
PLACE = "place"
NEXT = "next"
SHIFT = "shift"
TURN_END = "turn-end"
NOTICE = "notice"

_ENTRY = "SELECT id, time, kind, status, text, changes, target, by_die, by_seat FROM log"
BY_PLAYER = "(by_die OR by_seat)"  # In SQL.


class Entry(NamedTuple):
    id: int
    time: float
    kind: str
    status: str
    text: str
    changes: str  # JSON, from `rows.difference`.
    target: int | None  # The entry that an undo took back.
    by_die: bool = False
    by_seat: bool = False

    @property
    def by_player(self) -> bool:
        return self.by_die or self.by_seat

    @property
    def clock(self) -> str:
        return time.strftime("%H:%M", time.localtime(self.time))

    def changed(self) -> rows.Changes:
        with reading_rows():
            return rows.read_changes(self.changes)

    def change_of(self, fighter: int) -> list[Fighter | None]:
        with reading_rows():
            return rows.read_change_of(fighter, self.changes)


@contextmanager
def reading_rows() -> Iterator[None]:
    """SQLite has no checksums, so damage inside a row shows only when the row is read."""
    try:
        yield
    except (ValueError, KeyError, TypeError, IndexError, AttributeError) as error:
        raise sqlite3.DatabaseError("a row is damaged") from error


@lru_cache(maxsize=2 * MAX_CREATURES)
def _read_fighter(id: int, text: str, rules: RuleSet) -> Fighter:
    """A row that has not changed gives the same object, so a view need not draw it again."""
    return rows.read_fighter(id, json.loads(text), rules)


def _entry(row: tuple[Any, ...]) -> Entry:
    if tuple(map(type, row[:6])) != (int, float, str, str, str, str) or not 0 <= row[1] < 1e11:
        raise sqlite3.DatabaseError("an entry is damaged")
    return Entry._make(row)


class Edit:
    """One transaction. Change `encounter`, then call `log` to store what changed."""

    by_die = by_seat = False

    def __init__(self, db: sqlite3.Connection, encounter: Encounter) -> None:
        self.db = db
        self.encounter = encounter.copy()
        self.stored = encounter
        self.logged: list[str] = []
        self.remarks: list[str] = []  # For the answer, but not for the log.

    def log(self, kind: str, text: str, status: str = DONE, target: int | None = None) -> bool:
        """Stores the changes as one entry. With nothing to undo, it only returns False."""
        changes = rows.difference(self.stored, self.encounter)
        if not changes and status == DONE:
            return False
        if "table" in changes:
            self.db.execute("UPDATE encounter SET state = ?", (json.dumps(changes["table"][1]),))
        for id, (old, row) in changes.get("fighters", {}).items():
            if row is None:
                self.db.execute("DELETE FROM fighters WHERE id = ?", (int(id),))
            else:
                self.db.execute("REPLACE INTO fighters VALUES (?, ?)", (int(id), json.dumps(row)))
                self._keep_seat(old or row, row)
        if status == DONE:
            self.restatus(REDOABLE, NOTED)
        row = (time.time(), kind, status, text, json.dumps(changes, separators=(",", ":")), target)
        makers = (self.by_die, self.by_seat)
        self.db.execute("INSERT INTO log VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)", (*row, *makers))
        self.stored = self.encounter.copy()
        self.logged.append(text)
        return True

    def _keep_seat(self, old: rows.Row, new: rows.Row) -> None:
        """A seat stays with a creature whose name or team changes."""
        was, now = ([name_key(row["name"]), name_key(row["team"])] for row in (old, new))
        if was != now:
            update = "UPDATE OR REPLACE seats SET name = ?, team = ? WHERE name = ? AND team = ?"
            self.db.execute(update, now + was)

    def notice(self, text: str) -> None:
        """Logs something that the GM did not do and should know of."""
        self.log(NOTICE, text, UNSEEN)

    def set_status(self, id: int, status: str) -> None:
        self.db.execute("UPDATE log SET status = ? WHERE id = ?", (status, id))

    def restatus(self, old: str, new: str) -> int:
        """Changes one status to another throughout the log. Returns how many entries had it."""
        return self.db.execute("UPDATE log SET status = ? WHERE status = ?", (new, old)).rowcount

    def entries(self, where: str, *values: object) -> Iterator[Entry]:
        # All are fetched first: an unfinished query would keep writers out after the commit.
        return map(_entry, self.db.execute(f"{_ENTRY} WHERE {where}", values).fetchall())

    def new_fighter_id(self) -> int:
        """An id that was never used, so that an undo can always put a removed fighter back."""
        self.db.execute("UPDATE encounter SET last_fighter = last_fighter + 1")
        return int(self.db.execute("SELECT last_fighter FROM encounter").fetchone()[0])


class Store:
    """An open encounter file, for one thread. Any number may have the same file open."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._file = NamedFile(path)
        self._cached: tuple[object, Encounter] | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def db(self) -> sqlite3.Connection:
        return self._file.db

    @property
    def replacements(self) -> int:
        """How often another file has taken this one's place. A reader then drops what it cached."""
        return self._file.replacements

    def close(self) -> None:
        self.db.close()

    def read(self) -> Encounter:
        """The state now. It is the same object for as long as nothing has been written."""
        with self._file.transaction(write=False):
            return self._read()

    @contextmanager
    def change(self) -> Iterator[Edit]:
        with self._file.transaction(write=True):
            version = self._file.version
            edit = Edit(self.db, self._read())
            yield edit
        self._cached = (version, edit.stored)  # Our own commits leave the version as it is.

    def entries(self, count: int, after: int = 0) -> list[Entry]:
        """The newest `count` entries of the log with an id above `after`, oldest first."""
        return self._select("id > ? ORDER BY id DESC LIMIT ?", after, count)[::-1]

    def history(self, count: int) -> list[Entry]:
        """As `entries`, but with empty `changes`: those can take megabytes each."""
        with self._file.transaction(write=False):
            select = _ENTRY.replace("changes", "'{}'") + " ORDER BY id DESC LIMIT ?"
            return list(map(_entry, self.db.execute(select, (count,))))[::-1]

    def newest_id(self) -> int:
        """The id of the log's newest entry, or 0 if there is none."""
        return int(self.query("SELECT max(id) FROM log")[0][0] or 0)

    def query(self, sql: str) -> list[tuple[Any, ...]]:
        with self._file.transaction(write=False):
            return self.db.execute(sql).fetchall()

    def notices(self, count: int = 20) -> list[Entry]:
        """The newest of the notices that wait to be seen, oldest first."""
        return self._select("status = ? ORDER BY id DESC LIMIT ?", UNSEEN, count)[::-1]

    def _select(self, where: str, *values: object) -> list[Entry]:
        with self._file.transaction(write=False):
            return list(map(_entry, self.db.execute(f"{_ENTRY} WHERE {where}", values)))

    def _read(self) -> Encounter:
        version = self._file.version
        if self._cached and self._cached[0] == version:
            return self._cached[1]
        with reading_rows():
            id, state = self.db.execute("SELECT id, state FROM encounter").fetchone()
            stored = self.db.execute("SELECT id, state FROM fighters").fetchall()
            table = rows.read_table(json.loads(state))
            rules = table.rule_set
            fighters = {key: _read_fighter(key, row, rules) for key, row in stored}
            encounter = Encounter(id, table, fighters)
        self._cached = (version, encounter)
        return encounter
