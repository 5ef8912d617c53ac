"""What the encounter remembers of each die that it has heard from. Undo never touches it."""

import json
from typing import NamedTuple

from depthdie.encounter.edit import Edit
from depthdie.encounter.log import reading_rows
from depthdie.encounter.store import Store

_RUNS_KEPT = 40  # More than a die's outbox can span.
_TOKENS_KEPT = 20


class DieRecord(NamedTuple):
    token: str = ""  # The last one that the die was seen to hold.
    freed: bool = False  # It was told to give that token up.
    heard: tuple[tuple[int, int], ...] = ()  # The last move heard of each run, oldest run first.
    earlier: tuple[str, ...] = ()  # Tokens that it held before, which an undo may bring back.

    def has_heard(self, run: int, seq: int) -> bool:
        return seq <= dict(self.heard).get(run, 0)

    def hearing(self, run: int, seq: int) -> "DieRecord":
        others = [mark for mark in self.heard if mark[0] != run]
        return self._replace(heard=(*others[-_RUNS_KEPT:], (run, seq)))

    def holding(self, token: str, freed: bool) -> "DieRecord":
        earlier = [each for each in (*self.earlier, self.token) if each not in ("", token)]
        return self._replace(token=token, freed=freed, earlier=tuple(earlier[-_TOKENS_KEPT:]))


def read_record(source: Store | Edit, die: str) -> DieRecord:
    row = source.db.execute("SELECT state FROM dice WHERE id = ?", (die,)).fetchone()
    if row is None:
        return DieRecord()
    with reading_rows():
        state = json.loads(row[0])
        heard = tuple((run, seq) for run, seq in state["heard"])
        return DieRecord(state["token"], state["freed"], heard, tuple(state.get("earlier", ())))


def write_record(edit: Edit, die: str, record: DieRecord) -> None:
    edit.db.execute("REPLACE INTO dice VALUES (?, ?)", (die, json.dumps(record._asdict())))
