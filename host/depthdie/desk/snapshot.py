"""A screen's copy of the encounter, its alerts and the end of its log, read at one moment."""

from depthdie.encounter.facts import Caught
from depthdie.encounter.log import BLAST, MOVE, NEXT, NOTICE, TURN_END, Entry
from depthdie.encounter.store import Store

_LOG_KEPT = 200
_AT_ONCE_SECONDS = 3.0


class Snapshot:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._replacements = -1
        self.log: list[Entry] = []
        self.read()

    def read(self) -> list[Entry]:
        """Returns the new entries. It reads again if anything was written meanwhile."""
        store, stored = self._store, None
        self.was_replaced = False  # By another file. Its log is not reported as new.
        while stored is not (stored := store.read()):
            if self._replacements != store.replacements:
                self._replacements, self.was_replaced = store.replacements, True
                self.log = store.entries(_LOG_KEPT)
            alerts = store.alerts()
            news = store.entries(_LOG_KEPT, after=self.log[-1].id if self.log else 0)
            log = store.entries(_LOG_KEPT) if news else self.log  # News can undo an older entry.
        self.stored, self.alerts, self.log = stored, alerts, log
        return news

    def caught(self) -> list[int]:
        """The ids of those with hit points that the last blast caught."""
        last = next((entry.id for entry in reversed(self.log) if entry.kind == BLAST), 0)
        with self._store.log() as log:
            ids = {fact.fighter for fact in log.facts(last) if isinstance(fact, Caught)}
        return [one.id for one in self.stored.fighters if one.id in ids and one.hp is not None]

    def latest_words(self) -> list[str]:
        """The newest entry's text. For the end of a turn, also that of a move just before it."""
        *earlier, last = filter(worth_telling, self.log)
        moves = [one for one in earlier[-1:] if one.kind == MOVE and last.kind == NEXT]
        return [one.text for one in (*moves, last) if last.time - one.time < _AT_ONCE_SECONDS]


def worth_telling(entry: Entry) -> bool:
    return entry.kind not in (NOTICE, TURN_END)  # A notice is an alert.
