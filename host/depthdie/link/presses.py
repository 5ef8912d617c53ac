"""Follows one die's presses, to tell whether each came before or after a change on the host.

The die and the host share no clock. But a die shows each press at once, so the order in which the
host saw things is the order in which they happened. A press that it missed may be of any age, and
so is taken to be older than the last load.
"""

from typing import NamedTuple

from depthdie.encounter.model import Encounter
from depthdie.link.moves import Seen
from shared_rules.wire.line import Message


class Unsettled(NamedTuple):
    """A move that is being pressed."""

    token: str
    depth: int
    rise: int


class _Mark(NamedTuple):
    """How far the die had got at some moment."""

    run: int
    begun: int  # The `seq` of its last move, settled or not.
    depth: int

    def follows(self, move: Message) -> bool:
        return bool(move["run"] == self.run and move["seq"] <= self.begun)


class Presses:
    def __init__(self, hello: Message) -> None:
        self._die = hello.die
        self._now = _Mark(hello["run"], 0, 0)
        self.see(hello)
        self._at_meeting = self._now
        self._at_turn_end = self._at_load = _Mark(-1, 0, 0)
        self._token: str | None = None
        self._turn: int | None = None

    @property
    def depth(self) -> int:
        """The number on its screen."""
        return self._now.depth

    def see(self, message: Message) -> None:
        """Takes a `hello` or an `at`."""
        start, run = message["start"], message.fields.get("run", self._now.run)
        now = _Mark(run, message["seq"] + (start is not None), message["depth"])
        if message.kind == "hello" and now != self._now:  # An `at` went missing.
            self._at_load = now
        self._now = now
        self.unsettled_rise: int = 0 if start is None else message["depth"] - start

    def notice_changes(self, encounter: Encounter) -> None:
        """Call it before each line from the die."""
        if held := encounter.holder_of(self._die):
            token, turn = held[1].token, held[0].progress.turn
            if self._token not in (None, token):
                self._at_load = self._now
            if self._turn not in (None, turn):
                self._at_turn_end = self._now
            self._token, self._turn = token, turn

    def seen(self, move: Message) -> Seen:
        was_watched = self._now.follows(move)
        at_load = self._at_load if was_watched else _Mark(move["run"], move["seq"], move["depth"])
        shown = at_load.depth if move["seq"] == at_load.begun else move["depth"]
        return Seen(
            not (move["alone"] or self._at_meeting.follows(move)),
            self._at_turn_end.follows(move),
            shown if at_load.follows(move) else None,
        )

    def settled(self, move: Message) -> None:
        if move["run"] == self._now.run and move["seq"] >= self._now.begun:
            self._now, self.unsettled_rise = _Mark(move["run"], move["seq"], move["depth"]), 0
