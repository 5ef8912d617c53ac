"""Reading an encounter, and changing it all at once or not at all."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import Any, Self

from depthdie.encounter import rows
from depthdie.encounter.edit import Edit
from depthdie.encounter.log import NOTICES, REPLACED, Alert, Entry, Log, reading_rows
from depthdie.encounter.model import MAX_CREATURES, Encounter, Fighter
from depthdie.encounter.named_file import NamedFile
from shared_rules.rule_sets import RuleSet


@lru_cache(maxsize=2 * MAX_CREATURES)
def _read_fighter(id: int, text: str, rules: RuleSet) -> Fighter:
    """A row that has not changed gives the same object, so a view need not draw it again."""
    return rows.read_fighter(id, json.loads(text), rules)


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

    @contextmanager
    def log(self) -> Iterator[Log]:
        with self._file.transaction(write=False):
            yield Log(self.db)

    def entries(self, count: int, after: int = 0) -> list[Entry]:
        """The newest `count` entries of the log with an id above `after`, oldest first."""
        with self.log() as log:
            where = "id > ? AND status != ? ORDER BY id DESC LIMIT ?"
            return log.entries(where, after, REPLACED, count)[::-1]

    def newest_id(self) -> int:
        """The id of the log's newest entry, or 0 if there is none."""
        with self.log() as log:
            return log.newest_id()

    def alerts(self) -> list[Alert]:
        """The stored alerts that wait for the GM, newest first."""
        with self.log() as log:
            return log.alerts()

    def notices(self, count: int = 20) -> list[Alert]:
        """The newest of those that are notices, oldest first."""
        return [alert for alert in self.alerts() if alert.kind in NOTICES][:count][::-1]

    def query(self, sql: str) -> list[tuple[Any, ...]]:
        with self._file.transaction(write=False):
            return self.db.execute(sql).fetchall()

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
