"""All that waits for the GM, in order of urgency.

The encounter holds the checks, strikes and notices, so two screens agree on those. A screen adds
what it knows of the dice, and keeps any alert that a `next` cleared before the GM could read it.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from time import monotonic

from depthdie.api import Fight
from depthdie.encounter.facts import Dismissed
from depthdie.encounter.falls import fall_warnings
from depthdie.encounter.log import LOAD, NEXT, NOTICES, OPEN, PROPOSED, Alert, Entry
from depthdie.encounter.model import Encounter, Fighter
from depthdie.encounter.report import (
    off_table_warning,
    off_the_table,
    order_warnings,
    pull_warning,
)
from depthdie.encounter.store import Store
from depthdie.link import hub
from depthdie.link.live import Report

PULL, OFF_TABLE, LOST, WARNING, BACK = "pull", "off", "lost", "warning", "back"
NO_NUMBER, ASLEEP, FALL = "no number", "asleep", "fall"
SEEN_SECONDS = 3.0  # An alert counts as seen after this long on the screen.
_MOST_FROM_LINK = 50


class Alerts:
    def __init__(self) -> None:
        self._from_link: dict[tuple[str, int | str], Alert] = {}
        self._dismissed: set[tuple[str, int | str]] = set()  # Those whose cause has not ended.
        self._unread: list[Alert] = []  # Kept on this screen until a `next` after they are seen.
        self._shown_since: dict[Alert, float] = {}

    def hear(self, event: hub.Event) -> None:
        if event.kind == hub.WARNING:
            self._from_link[WARNING, event.text] = Alert(WARNING, event.text, event.text)
        elif event.kind == hub.BACK:
            self._from_link[BACK, event.die] = Alert(BACK, event.die, event.text)
        elif event.kind == hub.LOST:
            self._from_link.pop((BACK, event.die), None)
        self._from_link = dict(list(self._from_link.items())[-_MOST_FROM_LINK:])

    def remind(self, text: str) -> None:
        self._keep([Alert(WARNING, text, text)])

    def withdraw(self, warning: str) -> None:
        self._from_link.pop((WARNING, warning), None)

    def on_screen(self, alerts: Iterable[Alert]) -> None:
        now = monotonic()
        self._shown_since = {alert: self._shown_since.get(alert, now) for alert in alerts}

    def read(self, news: Sequence[Entry], store: Store, encounter: Encounter) -> None:
        """Follows the log's new entries."""
        for entry in news:
            if entry.kind == NEXT and not entry.by_player:
                since = monotonic() - SEEN_SECONDS
                seen = {one[:3] for one, time in self._shown_since.items() if time <= since}
                self._keep(_cleared_by(entry, store, encounter))
                self._unread = [one for one in self._unread if one[:3] not in seen]
            elif entry.kind in (LOAD, OPEN):
                self._unread = []
            elif entry.target:
                self._unread = [one for one in self._unread if one.cause != entry.target]
        present = (None, *encounter.by_id)
        self._unread = [one for one in self._unread if one.fighter in present]

    def dismiss(self, alert: Alert, fight: Fight) -> list[str]:
        """Returns what to say, if the encounter held it."""
        if alert in self._unread:
            self._unread.remove(alert)
        elif alert.kind == PULL:
            fighter = fight.store.read().by_id.get(alert.fighter or 0)
            return fight.dismiss(fighter.name).lines if fighter else []
        elif alert.cause:
            return fight.dismiss(notice=int(alert.subject)).lines * (alert.kind in NOTICES)
        elif not self._from_link.pop((alert.kind, alert.subject), None):
            self._dismissed.add((alert.kind, alert.subject))
        return []

    def rearm(self, encounter: Encounter, report: Report) -> None:
        """Forgets dismissed alerts whose cause has ended, so that they show when it returns."""
        self._dismissed &= {(alert.kind, alert.subject) for alert in _states(encounter, report)}

    def waiting(self, encounter: Encounter, report: Report, stored: list[Alert]) -> list[Alert]:
        """All the alerts to show, the most urgent first. `stored` are the encounter's."""
        states, (pull_checks, _, _) = _states(encounter, report), _of_creatures(encounter)
        aiming = {(one.kind, one.fighter) for one in stored if one.kind == PROPOSED}
        self._unread = [one for one in self._unread if (one.kind, one.fighter) not in aiming]
        still_stored = {one[:3] for one in stored}
        unread = [one for one in self._unread if one[:3] not in still_stored]
        recent = [*(one for one in stored if one.kind not in NOTICES), *unread]
        return [
            *pull_checks,
            *(one for one in reversed(stored) if one.kind == PROPOSED),
            *sorted(recent, key=lambda alert: alert.kind != PULL),
            *(alert for alert in states if (alert.kind, alert.subject) not in self._dismissed),
            *(one for one in reversed(stored) if one.kind in NOTICES and one.kind != PROPOSED),
            *self._from_link.values(),
        ]

    def _keep(self, alerts: list[Alert]) -> None:
        new = {alert[:2] for alert in alerts}
        self._unread = alerts + [one for one in self._unread if one[:2] not in new]


def _pull_alert(fighter: Fighter) -> Alert:
    return Alert(PULL, fighter.id, pull_warning(fighter), fighter.id)


def _cleared_by(entry: Entry, store: Store, encounter: Encounter) -> list[Alert]:
    """The checks and the alerts that the GM's `next` took out of the encounter."""
    with store.log() as log:
        dismissed = (fact.fighter for fact in log.facts(entry.id) if isinstance(fact, Dismissed))
        changes = [log.change_of(id, entry.id, encounter.rules) for id in dismissed]
        return [
            _pull_alert(was)._replace(cause=entry.id)
            for was, now in filter(None, changes)
            if was and now and was.pull_check and not now.pull_check
        ] + log.alerts(cleared_by=entry.id)


def _states(encounter: Encounter, report: Report) -> list[Alert]:
    _, off_table, no_number = _of_creatures(encounter)
    return off_table + lost_dice(encounter, report) + _asleep(encounter, report) + no_number


@lru_cache(maxsize=2)
def _of_creatures(encounter: Encounter) -> tuple[list[Alert], list[Alert], list[Alert]]:
    """The alerts for pull checks, for falls and those off the table, and for no initiative."""
    pulls = [_pull_alert(one) for one in encounter.fighters if one.top and one.pull_check]
    gone = off_the_table(encounter)
    off_table = [Alert(OFF_TABLE, one.id, off_table_warning(one), one.id) for one in gone]
    waiting = order_warnings(encounter, encounter.fighters)
    # The view shows its key in place of the command.
    no_number = [Alert(NO_NUMBER, text, text.partition(" `")[0]) for text in waiting]
    hanging = fall_warnings(encounter, encounter.fighters)
    falls = [Alert(FALL, text, text.partition(" `")[0]) for text in hanging]
    return pulls, falls + off_table, no_number


@lru_cache(maxsize=2)
def paired_fighters(encounter: Encounter) -> list[Fighter]:
    return [one for one in encounter.fighters if one.dice]


def lost_dice(encounter: Encounter, report: Report) -> list[Alert]:
    """Dice that stopped answering come first, then those that never answered."""
    heard, lost = {die.id: die for die in report.dice}, []
    for one in paired_fighters(encounter):
        for device, segment, _, _ in one.dice:
            die = heard.get(device)
            if not (die.online or die.asleep) if die else report.ready:
                text = f"{one.label(segment)}'s die ({device}) is {die.absence if die else 'lost'}."
                if report.has_bridge and not die:  # It may have been asleep from the start.
                    text += " If it is asleep, a press wakes it."
                lost.append(Alert(LOST, device, text, one.id, segment))
    return sorted(lost, key=lambda alert: alert.subject not in heard)


def _asleep(encounter: Encounter, report: Report) -> list[Alert]:
    """All the dice sleep through a break. That matters only when one should say "your turn"."""
    sleepers = {die.id for die in report.dice if die.asleep and not die.online}
    active = encounter.active
    if not (active and any(pairing.device in sleepers for pairing in active.dice)):
        return []
    return [
        Alert(ASLEEP, active.id, f"{active.name}'s die is asleep. A press wakes it.", active.id)
    ]
