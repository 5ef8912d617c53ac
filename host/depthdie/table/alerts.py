"""What waits to be seen: pull checks, creatures off the table, lost dice, and notices."""

from functools import lru_cache
from typing import NamedTuple

from depthdie.encounter.model import Encounter, Fighter
from depthdie.encounter.report import (
    off_table_warning,
    off_the_table,
    order_warnings,
    pull_warning,
    warnings,
)
from depthdie.encounter.store import Entry
from depthdie.link import hub
from depthdie.link.live import Report

PULL, OFF_TABLE, LOST, NOTICE, WARNING, BACK = "pull", "off", "lost", "notice", "warning", "back"
MOVED, CAUGHT, NO_NUMBER, ASLEEP = "moved", "caught", "no number", "asleep"
_MOST_FROM_LINK = 50


class Alert(NamedTuple):
    kind: str
    subject: int | str  # With `kind`, it identifies the alert.
    text: str
    fighter: int | None = None
    segment: int | None = None
    entry: int = 0  # The log entry whose undo removes the alert.


def pull_alert(fighter: Fighter) -> Alert:
    return Alert(PULL, fighter.id, pull_warning(fighter), fighter.id)


def notice_alert(entry: Entry) -> Alert:
    return Alert(NOTICE, entry.id, entry.text)


def cautions(encounter: Encounter, fighter: Fighter) -> list[str]:
    """The warnings about a creature that has moved, except those with alerts of their own."""
    own = (pull_warning(fighter), off_table_warning(fighter))
    return [text for text in warnings(encounter, fighter) if text not in own]


class Alerts:
    """The encounter remembers pull checks and notices. The rest last as long as the view does."""

    def __init__(self) -> None:
        self._from_link: dict[tuple[str, int | str], Alert] = {}
        self._dismissed: set[tuple[str, int | str]] = set()  # Those whose cause has not ended.

    def hear(self, event: hub.Event) -> None:
        if event.kind == hub.WARNING:
            self._from_link[WARNING, event.text] = Alert(WARNING, event.text, event.text)
        elif event.kind == hub.BACK:
            self._from_link[BACK, event.die] = Alert(BACK, event.die, event.text)
        elif event.kind == hub.LOST:
            self._from_link.pop((BACK, event.die), None)
        self._from_link = dict(list(self._from_link.items())[-_MOST_FROM_LINK:])

    def dismiss(self, alert: Alert) -> None:
        if not self._from_link.pop((alert.kind, alert.subject), None):
            self._dismissed.add((alert.kind, alert.subject))

    def withdraw(self, warning: str) -> None:
        self._from_link.pop((WARNING, warning), None)

    def rearm(self, encounter: Encounter, report: Report) -> None:
        """Forgets dismissed alerts whose cause has ended, so that they show when it returns."""
        self._dismissed &= {(alert.kind, alert.subject) for alert in _states(encounter, report)}

    def waiting(
        self, encounter: Encounter, report: Report, notices: list[Entry], reminders: list[Alert]
    ) -> list[Alert]:
        """All the alerts to show, the most urgent first."""
        states, (pull_checks, _, _) = _states(encounter, report), _of_creatures(encounter)
        return [
            *pull_checks,
            *sorted(reminders, key=lambda alert: alert.kind != PULL),
            *(alert for alert in states if (alert.kind, alert.subject) not in self._dismissed),
            *map(notice_alert, notices),
            *self._from_link.values(),
        ]


def _states(encounter: Encounter, report: Report) -> list[Alert]:
    _, off_table, no_number = _of_creatures(encounter)
    return off_table + lost_dice(encounter, report) + _asleep(encounter, report) + no_number


@lru_cache(maxsize=2)
def _of_creatures(encounter: Encounter) -> tuple[list[Alert], list[Alert], list[Alert]]:
    """The alerts for pull checks, for those off the table, and for those with no initiative."""
    pulls = [pull_alert(one) for one in encounter.fighters if one.top and one.pull_check]
    gone = off_the_table(encounter)
    off_table = [Alert(OFF_TABLE, one.id, off_table_warning(one), one.id) for one in gone]
    waiting = order_warnings(encounter, encounter.fighters)
    # The view shows its key in place of the command.
    no_number = [Alert(NO_NUMBER, text, text.partition(" `")[0]) for text in waiting]
    return pulls, off_table, no_number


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
