"""Alerts about what has just happened. The end of a turn clears only those that were seen."""

from collections.abc import Iterable, Sequence
from time import monotonic

from depthdie.encounter import blasts, moves
from depthdie.encounter.model import Encounter
from depthdie.encounter.report import freed_dice
from depthdie.encounter.store import MOVE, NEXT, NOTICE, Entry
from depthdie.notation import some
from depthdie.table.alerts import (
    CAUGHT,
    MOVED,
    PULL,
    WARNING,
    Alert,
    cautions,
    notice_alert,
    pull_alert,
)
from shared_rules.areas import Area

SEEN_SECONDS = 3.0  # An alert counts as seen after this long on the screen.
_MOST_NAMED = 4


class Reminders:
    def __init__(self, encounter: Encounter) -> None:
        self.alerts: list[Alert] = []  # The newest first.
        self.caught: list[int] = []  # The ids of those with hit points in the last blast.
        self._shown_since: dict[Alert, float] = {}
        self._offer_caught(encounter, 0)

    def add(self, alert: Alert) -> None:
        self.drop(alert.kind, alert.subject)
        self.alerts.insert(0, alert)

    def warn(self, text: str) -> None:
        self.add(Alert(WARNING, text, text))

    def drop(self, kind: str, subject: int | str = 0) -> None:
        self.alerts = [one for one in self.alerts if (one.kind, one.subject) != (kind, subject)]

    def on_screen(self, alerts: Iterable[Alert]) -> None:
        now = monotonic()
        self._shown_since = {alert: self._shown_since.get(alert, now) for alert in alerts}

    def read(self, news: Sequence[Entry], encounter: Encounter, notices: list[Entry]) -> None:
        """Makes alerts of new log entries. `notices` are those that were unseen before them."""
        for entry in news:
            if entry.kind == MOVE:
                self._moved(entry, encounter)
            elif entry.kind == NOTICE:
                notices = [*notices, entry]
            elif entry.kind == NEXT and not entry.by_player:
                self._turn_ended(entry, notices)
                notices = []
            elif entry.kind == "blast":
                then = Encounter(encounter.id, entry.changed().tables[1], encounter.by_id)
                self._offer_caught(then, entry.id)
            elif entry.kind == "undo":
                self.alerts = [one for one in self.alerts if one.entry != entry.target]
            elif entry.kind == "load":
                self._loaded(entry, encounter)
        self.alerts = [
            one for one in self.alerts if not one.fighter or one.fighter in encounter.by_id
        ]

    def _moved(self, entry: Entry, encounter: Encounter) -> None:
        for id, (_, fighter) in entry.changed().fighters.items():
            assert fighter
            self.drop(MOVED, id)
            then = encounter.copy()  # Its turn may have ended since.
            fighter = then.put(fighter)
            words = cautions(then, fighter)
            if moves.FLOAT_STRIKE in entry.text:  # Only its words tell a float from a swim.
                words.insert(0, entry.text)
            elif moves.provokes(encounter, fighter):
                words.insert(0, f"{fighter.name}:{moves.travel_words(encounter, fighter)}")
            if words:
                self.add(Alert(MOVED, id, " ".join(words), id, entry=entry.id))

    def _turn_ended(self, entry: Entry, notices: list[Entry]) -> None:
        """The GM's `next` has cleared the checks and the notices from the encounter."""
        since = monotonic() - SEEN_SECONDS
        seen = {alert for alert, time in self._shown_since.items() if time <= since}
        changes = entry.changed()
        then = (
            was.under(changes.tables[0].rule_set) for was, _ in changes.fighters.values() if was
        )
        before = (was for was in then if was.pull_check)
        self.alerts = [one for one in self.alerts if one not in seen]
        for alert in (*map(notice_alert, notices), *map(pull_alert, before)):
            if alert not in seen:
                # An undo brings a check back into the encounter, but not a notice.
                self.add(alert._replace(entry=entry.id) if alert.kind == PULL else alert)

    def _offer_caught(self, encounter: Encounter, entry: int) -> None:
        blast = blasts.blast_in_force(encounter)
        inside = set(blasts.caught_by(blast, encounter)[0]) if blast else set()
        caught = [f for f in encounter.fighters if f.creature in inside and f.hp is not None]
        self.caught = [fighter.id for fighter in caught]
        self.drop(CAUGHT)
        if caught:
            verb = "caught" if isinstance(blast, Area) else "may have caught"
            names = some([fighter.name for fighter in caught], _MOST_NAMED)
            self.add(Alert(CAUGHT, 0, f"The blast {verb} {names}.", entry=entry))

    def _loaded(self, entry: Entry, encounter: Encounter) -> None:
        if len({table.fight for table in entry.changed().tables}) > 1:
            self.alerts, self.caught = [], []
        before = (was for was, _ in entry.changed().fighters.values() if was)
        if freed := freed_dice(encounter, before):
            self.add(Alert(WARNING, entry.id, f"The load freed {freed}.", entry=entry.id))
