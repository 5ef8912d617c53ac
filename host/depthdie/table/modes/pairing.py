"""Waiting for OK on a die, for one creature after another."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.text import Text

from depthdie.errors import Refusal
from depthdie.link.watch import OkWatcher
from depthdie.table import alerts
from depthdie.table.desk import Desk
from depthdie.table.modes.buttons import die_keys
from depthdie.table.modes.mode import Key, Mode
from depthdie.table.page import plain
from depthdie.views import look


class Place(NamedTuple):
    fighter: int
    segment: int


class Pairing(Mode):
    def __init__(self, desk: Desk, places: Sequence[Place], keep_depth: bool = False) -> None:
        super().__init__(desk)
        self._places = list(places)
        self._names = {id: one.name for id, one in desk.stored.by_id.items()}
        self._keep_depth = keep_depth
        self._presses = OkWatcher(desk.report.dice)
        self._asked_about = ""

    def keymap(self) -> list[Key]:
        return [
            Key({"tab": self._next}, "skip this one", "skip"),
            Key({"escape": self.leave}, "stop pairing", "stop pairing"),
            *die_keys(self.desk),
        ]

    def enter(self) -> None:
        super().enter()
        self._turn_to_first()
        if not any(die.online for die in self.desk.report.dice):
            self.desk.say("No die answers yet. Plug one in; `:doctor` finds out what is wrong.")

    def headline(self) -> Text:
        id, segment = self._places[0]
        fighter = self.desk.stored.by_id.get(id)
        who = plain(fighter.label(segment)) if fighter else "nobody"
        line = Text.assemble((f" Press OK on the die for {who} ", look.CAUTION))
        if self.desk.sim.dice:
            line.append(f" e is OK on die {self.desk.sim.index + 1}")
        return line.append(f" ({len(self._places) - 1} more after)" * (len(self._places) > 1))

    def hear_dice(self) -> None:
        self._follow_changes()
        while self._places and (device := self._presses.pressed(self.desk.report.dice)):
            self._give(device)

    def _follow_changes(self) -> None:
        """Another shell may have removed those who wait, or loaded them anew."""
        desk, was = self.desk, self._places
        self._places = [
            Place(fighter.id, segment)
            for id, segment in was
            if (fighter := desk.successor(id, self._names[id])) and segment <= len(fighter.anchors)
        ]
        self._names = {id: one.name for id, one in desk.stored.by_id.items()}
        if not self._places:
            self.leave()
            desk.say(desk.message.text, "Nobody is left to pair.")
        elif self._places[0] != was[0]:
            self._asked_about = ""
            self._turn_to_first()

    def _give(self, device: str) -> None:
        desk, (id, segment) = self.desk, self._places[0]
        held = desk.stored.holder_of(device)
        # OK also ends a turn, so a player may press it on a die that is no spare.
        if held and (held[0].id, held[1].segment) != (id, segment) and device != self._asked_about:
            self._asked_about = device
            whose = held[0].label(held[1].segment)
            raise Refusal(f"That is {whose}'s die. To take it all the same, press OK on it again.")
        try:
            name, keep = self._names[id], self._keep_depth
            desk.do(lambda fight: fight.pair(name, device=device, segment=segment, keep_depth=keep))
            desk.select(id, desk.segment)
        finally:
            self._next()

    def _next(self) -> None:
        del self._places[0]
        self._asked_about = ""
        if self._places:
            self._turn_to_first()
        else:
            self.leave()

    def _turn_to_first(self) -> None:
        desk, (id, segment) = self.desk, self._places[0]
        desk.select(id, segment if segment > 1 or desk.segment else None)
        spares = (i for i, die in enumerate(desk.sim.ids) if not desk.stored.holder_of(die))
        desk.sim.index = next(spares, desk.sim.index)


def pair_selected(desk: Desk) -> None:
    fighter = desk.fighter()
    if fighter.creature.terrain:
        raise Refusal(f"{fighter.name} is terrain, which needs no die.")
    Pairing(desk, [Place(fighter.id, desk.segment or 1)]).enter()


def pair_team(desk: Desk) -> None:
    team = desk.fighter().team
    members = [one for one in desk.stored.fighters if one.team == team and not one.creature.terrain]
    places = [Place(one.id, 1) for one in members if not one.dice]
    if not places:
        raise Refusal(f"Nobody of {team} lacks a die. To give one of them another, press p.")
    Pairing(desk, places).enter()


def pair_segments(desk: Desk) -> None:
    fighter = desk.fighter()
    if not fighter.creature.body or fighter.creature.terrain:
        raise Refusal(f"{fighter.name} is no serpent, so it has no segments.")
    free = set(range(1, len(fighter.anchors) + 1)) - {one.segment for one in fighter.dice}
    if not free:
        raise Refusal(f"Each segment of {fighter.name} has a die. To give one another, press p.")
    Pairing(desk, [Place(fighter.id, segment) for segment in sorted(free)]).enter()


def replace_die(desk: Desk) -> None:
    lost = [alert for alert in desk.waiting if alert.kind == alerts.LOST]
    lost = lost or alerts.lost_dice(desk.stored, desk.report)
    if not lost:
        raise Refusal("No die is lost. To give the selected creature another, press p.")
    Pairing(desk, [Place(lost[0].fighter or 0, lost[0].segment or 1)]).enter()
