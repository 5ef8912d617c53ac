"""Waiting for OK on a die, for one creature after another."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.text import Text

from depthdie.desk import alerts
from depthdie.errors import Refusal
from depthdie.link.watch import OkWatcher
from depthdie.table.modes.buttons import die_keys
from depthdie.table.modes.mode import Key, Mode
from depthdie.table.screen_buffer import plain
from depthdie.table.state import ViewState
from depthdie.views import theme


class PairingTarget(NamedTuple):
    fighter: int
    segment: int


class PairingMode(Mode):
    def __init__(
        self, state: ViewState, targets: Sequence[PairingTarget], keep_depth: bool = False
    ) -> None:
        super().__init__(state)
        self._targets = list(targets)
        self._names = {id: one.name for id, one in state.stored.by_id.items()}
        self._keep_depth = keep_depth
        self._presses = OkWatcher(state.report.dice)
        self._asked_about = ""

    def keymap(self) -> list[Key]:
        return [
            Key({"tab": self._next}, "skip this one", "skip"),
            Key({"escape": self.leave}, "stop pairing", "stop pairing"),
            *die_keys(self.state),
        ]

    def enter(self) -> None:
        super().enter()
        self._select_first()
        if not any(die.online for die in self.state.report.dice):
            self.state.say("No die answers yet. Plug one in; `:doctor` finds out what is wrong.")

    def headline(self) -> Text:
        id, segment = self._targets[0]
        fighter = self.state.stored.by_id.get(id)
        who = plain(fighter.label(segment)) if fighter else "nobody"
        line = Text.assemble((f" Press OK on the die for {who} ", theme.CAUTION))
        if self.state.sim.dice:
            line.append(f" e is OK on die {self.state.sim.index + 1}")
        return line.append(f" ({len(self._targets) - 1} more after)" * (len(self._targets) > 1))

    def hear_dice(self) -> None:
        self._follow_changes()
        while self._targets and (device := self._presses.pressed(self.state.report.dice)):
            self._give(device)

    def _follow_changes(self) -> None:
        """Another shell may have removed those who wait, or loaded them anew."""
        state, was = self.state, self._targets
        self._targets = [
            PairingTarget(fighter.id, segment)
            for id, segment in was
            if (fighter := state.find_again(id, self._names[id]))
            and segment <= len(fighter.anchors)
        ]
        self._names = {id: one.name for id, one in state.stored.by_id.items()}
        if not self._targets:
            self.leave()
            state.say(state.message.text, "Nobody is left to pair.")
        elif self._targets[0] != was[0]:
            self._asked_about = ""
            self._select_first()

    def _give(self, device: str) -> None:
        state, (id, segment) = self.state, self._targets[0]
        held = state.stored.holder_of(device)
        # OK also ends a turn, so a player may press it on a die that is no spare.
        if held and (held[0].id, held[1].segment) != (id, segment) and device != self._asked_about:
            self._asked_about = device
            whose = held[0].label(held[1].segment)
            raise Refusal(f"That is {whose}'s die. To take it all the same, press OK on it again.")
        try:
            name, keep = self._names[id], self._keep_depth
            state.do(
                lambda fight: fight.pair(name, device=device, segment=segment, keep_depth=keep)
            )
            state.select(id, state.segment)
        finally:
            self._next()

    def _next(self) -> None:
        del self._targets[0]
        self._asked_about = ""
        if self._targets:
            self._select_first()
        else:
            self.leave()

    def _select_first(self) -> None:
        state, (id, segment) = self.state, self._targets[0]
        state.select(id, segment if segment > 1 or state.segment else None)
        spares = (i for i, die in enumerate(state.sim.ids) if not state.stored.holder_of(die))
        state.sim.index = next(spares, state.sim.index)


def pair_selected(state: ViewState) -> None:
    fighter = state.fighter()
    if fighter.creature.terrain:
        raise Refusal(f"{fighter.name} is terrain, which needs no die.")
    PairingMode(state, [PairingTarget(fighter.id, state.segment or 1)]).enter()


def pair_team(state: ViewState) -> None:
    team = state.fighter().team
    members = [
        one for one in state.stored.fighters if one.team == team and not one.creature.terrain
    ]
    targets = [PairingTarget(one.id, 1) for one in members if not one.dice]
    if not targets:
        raise Refusal(f"Nobody of {team} lacks a die. To give one of them another, press p.")
    PairingMode(state, targets).enter()


def pair_segments(state: ViewState) -> None:
    fighter = state.fighter()
    if not fighter.creature.body or fighter.creature.terrain:
        raise Refusal(f"{fighter.name} is no serpent, so it has no segments.")
    free = set(range(1, len(fighter.anchors) + 1)) - {one.segment for one in fighter.dice}
    if not free:
        raise Refusal(f"Each segment of {fighter.name} has a die. To give one another, press p.")
    PairingMode(state, [PairingTarget(fighter.id, segment) for segment in sorted(free)]).enter()


def replace_die(state: ViewState) -> None:
    lost = [alert for alert in state.waiting if alert.kind == alerts.LOST]
    lost = lost or alerts.lost_dice(state.stored, state.report)
    if not lost:
        raise Refusal("No die is lost. To give the selected creature another, press p.")
    PairingMode(state, [PairingTarget(lost[0].fighter or 0, lost[0].segment or 1)]).enter()
