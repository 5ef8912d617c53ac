"""A connection to whichever file has a given name, even after a move, deletion or replacement."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from depthdie.encounter import database

_Stamp = tuple[tuple[int, int], tuple[int, int, int]]  # Device and inode; size and times.
_MARK = """SELECT encounter.id, log.id, log.time FROM encounter
    LEFT JOIN log ON log.id = coalesce(?, (SELECT max(id) FROM log))"""


class NamedFile:
    def __init__(self, path: Path) -> None:
        self.db = database.connect(path)
        self.replacements = 0  # How often another file has taken the name, or this one come back.
        self._path = path.absolute()
        self._outside_writes = 0
        with database.explained(path):
            self._stamp: _Stamp | None = self._stat()  # None while the file can't be used.
            self._mark = self._entry_mark(None)

    @property
    def version(self) -> object:
        """Changes when anyone else writes, through SQLite or over the file."""
        return self._outside_writes, self.db.execute("PRAGMA data_version").fetchone()

    @contextmanager
    def transaction(self, write: bool) -> Iterator[None]:
        """A transaction. If it raises nothing, what it wrote is in the file that has the name."""
        if not write and self._stamp and self.db.in_transaction:
            yield
            return
        with database.explained(self._path):
            before = self._follow_name()
            with database.transaction(self.db, self._path, write):
                yield
                mark = self._entry_mark(None) if write else self._mark
            if write:
                after = self._stat()
                if after[0] != before[0]:
                    raise database.gone(self._path)
                self._stamp, self._mark = after, mark

    def _follow_name(self) -> _Stamp:
        """Connects anew if another file has taken the name. Returns the file's stamp."""
        was, self._stamp = self._stamp, None
        now = self._stat()
        if now != was:
            self._outside_writes += 1
            if not (was and was[0] == now[0] and self._has_only_grown()):
                self.db.close()
                self.db = database.connect(self._path, create=False)
                self.replacements += 1
            self._mark = self._entry_mark(None)
        self._stamp = now
        return now

    def _has_only_grown(self) -> bool:
        """False if another encounter, or an earlier state of this one, was copied over it."""
        # SQLite would keep its cached pages if the two files have had equally many commits.
        self.db.execute("PRAGMA shrink_memory")
        return database.is_current(self.db) and self._entry_mark(self._mark[1] or 0) == self._mark

    def _entry_mark(self, id: int | None) -> Any:
        """What identifies that entry of the log, or the newest."""
        return self.db.execute(_MARK, (id,)).fetchone() or (None, None, None)

    def _stat(self) -> _Stamp:
        try:
            stat = os.stat(self._path)
        except (FileNotFoundError, NotADirectoryError):
            raise database.gone(self._path) from None
        return (stat.st_dev, stat.st_ino), (stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns)
