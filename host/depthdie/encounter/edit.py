"""One transaction on an encounter, which logs what it changes."""

import json
import sqlite3
import time
from collections import defaultdict
from collections.abc import Collection

from depthdie.encounter import riders, rows
from depthdie.encounter.facts import BuiltOn, Fact
from depthdie.encounter.log import (
    DONE,
    NOTED,
    NOTICE,
    REDOABLE,
    REMINDER,
    REPLACED,
    SHIFT,
    UNDONE,
    Log,
)
from depthdie.encounter.model import Encounter, Fighter
from depthdie.encounter.path import GM, SEAT

# An alert's `cleared` is 0, or the entry that cleared it. While that is undone, it is negated.
_DISMISSED = 1 << 62


class Edit:
    """Change `encounter`, then call `log` to store what changed."""

    def __init__(self, db: sqlite3.Connection, encounter: Encounter) -> None:
        self.db = db
        self.past = Log(db)
        self._begin(encounter)

    def _begin(self, encounter: Encounter) -> None:
        self.encounter = encounter.copy()
        self.stored = encounter
        self.by = GM  # Or SEAT, or a die's id.
        self.logged: list[str] = []
        self.remarks: list[str] = []  # For the answer, but not for the log.
        self.reminders: list[str] = []  # The next entry ends with them, and they wait for the GM.
        self._facts: defaultdict[int, list[Fact]] = defaultdict(list)

    def record(self, fact: Fact) -> Fighter:
        """Applies a fact to its fighter. It is stored with the next entry."""
        fighter = self.encounter.by_id[fact.fighter]
        self._facts[fighter.id].append(fact)
        return self.encounter.put(fighter._replace(progress=fact.applied_to(fighter.progress)))

    def log(self, kind: str, text: str, status: str = DONE, target: int | None = None) -> int:
        """Stores the changes as one entry, and returns its id. With nothing to undo, it gives 0."""
        for one in self.encounter.by_id.values() if status == DONE and kind != SHIFT else ():
            is_changed = one.progress.take_backs and one != self.stored.by_id.get(one.id)
            if is_changed and one.id not in self._facts:
                self.record(BuiltOn(one.id))
        facts, self._facts = self._facts, defaultdict(list)
        reminder, self.reminders = " ".join(self.reminders), []
        text += reminder and f" {reminder}"
        changes = self.save()
        rows.drop_unchanged_bulk(changes)
        if not changes and status == DONE:
            return 0
        if status == DONE:
            self.make_final(REDOABLE)
        by_seat = self.by == SEAT
        row = (time.time(), kind, status, text, _compact(changes), target)
        makers = (not by_seat and self.by != GM, by_seat)
        insert = "INSERT INTO log VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)"
        id = self.db.execute(insert, (*row, *makers)).lastrowid or 0
        concerned = {*map(int, changes.get("fighters", ())), *facts, *self.past.concerned(target)}
        self.db.executemany(
            "INSERT INTO concerns VALUES (?, ?, ?)",
            ((each, id, _compact(list(map(rows.fact_row, facts[each])))) for each in concerned),
        )
        if reminder:
            self.alert(REMINDER, id, reminder)
        self.logged.append(text)
        return id

    def save(self) -> rows.Row:
        """Stores the changes with no entry, and returns them."""
        riders.keep_together(self.encounter)
        changes = rows.difference(self.stored, self.encounter)
        if "table" in changes:
            self.db.execute("UPDATE encounter SET state = ?", (_compact(changes["table"][1]),))
        for id, (old, row) in changes.get("fighters", {}).items():
            if row is None:
                self.db.execute("DELETE FROM fighters WHERE id = ?", (int(id),))
            else:
                self.db.execute("REPLACE INTO fighters VALUES (?, ?)", (int(id), _compact(row)))
                if old and (old["name"], old["team"]) != (row["name"], row["team"]):
                    self._keep_seat(int(id))
        self.stored = self.encounter.copy()
        return changes

    def _keep_seat(self, id: int) -> None:
        from depthdie.encounter import seats  # Most verbs start sooner without it.

        seats.follow(self.encounter, self.stored.by_id[id], self.encounter.by_id[id])

    def set_status(self, id: int, status: str) -> None:
        """The alerts that the entry cleared wait again, for as long as it is not in force."""
        self.db.execute("UPDATE log SET status = ? WHERE id = ?", (status, id))
        now = -id if status in (UNDONE, REPLACED) else id
        self.db.execute("UPDATE alerts SET cleared = ? WHERE cleared = ?", (now, -now))

    def make_final(self, status: str) -> None:
        """The entries with that status can no longer be undone or redone."""
        self.db.execute("UPDATE log SET status = ? WHERE status = ?", (NOTED, status))

    def alert(
        self, kind: str, entry: int, text: str, fighter: int | None = None, cause: int = 0
    ) -> None:
        """Makes an entry wait for the GM, until it is cleared or its `cause` is undone."""
        row = (entry, cause or entry, kind, fighter, text)
        self.db.execute("INSERT INTO alerts VALUES (?, ?, ?, ?, ?, 0)", row)

    def notice(
        self, text: str, kind: str = NOTICE, fighter: int | None = None, cause: int = 0
    ) -> None:
        """Logs something that the GM did not do and should know of."""
        self.alert(kind, self.log(NOTICE, text, NOTED), text, fighter, cause)

    def clear_alerts(
        self,
        by: int = _DISMISSED,
        kinds: Collection[str] = (),
        entry: int | None = None,
        fighter: int | None = None,
    ) -> int:
        """Clears those that wait and fit the arguments, `by` a later entry. Returns how many."""
        of_kinds = f"kind IN ({', '.join('?' * len(kinds))})" if kinds else "TRUE"
        return self.db.execute(
            f"UPDATE alerts SET cleared = ? WHERE cleared <= 0 AND entry != ? AND {of_kinds} "
            "AND entry = coalesce(?, entry) AND fighter IS coalesce(?, fighter)",
            (by, by, *kinds, entry, fighter),
        ).rowcount

    def new_turn_number(self) -> int:
        """One that was never used, even by a turn that has been undone."""
        return max(self.encounter.table.turn, self.past.newest_id()) + 1

    def new_fighter_id(self) -> int:
        """An id that was never used, so that an undo can always put a removed fighter back."""
        self.db.execute("UPDATE encounter SET last_fighter = last_fighter + 1")
        return int(self.db.execute("SELECT last_fighter FROM encounter").fetchone()[0])


def _compact(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))
