"""The simulated dice of the demo, and which of them the keys press."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from depthdie.encounter.model import Fighter

if TYPE_CHECKING:
    from depthdie.sim.die import SimDie


class SimDice:
    def __init__(self, dice: "Sequence[SimDie]") -> None:
        self.dice = list(dice)
        self.ids = [die.id or "" for die in dice]
        self.index = 0
        self.enlarged = False
        self.shrunk = False  # As last drawn: too small for its small print.
        self._seen: object = None

    @property
    def welcome(self) -> str:
        words = "That die is simulated. Press s or w to swim, then e, its OK, to pass the turn."
        return words if self.dice else ""

    @property
    def chosen(self) -> "SimDie":
        return self.dice[self.index]

    def follow(self, fighter: Fighter, segment: int | None) -> None:
        """Chooses the creature's own die, if it has one here."""
        for pairing in sorted(fighter.dice, key=lambda pairing: pairing.segment != segment):
            if pairing.device in self.ids:
                self.index = self.ids.index(pairing.device)
                return

    def changed(self) -> bool:
        was, self._seen = self._seen, [(die.screen(), die.plugged) for die in self.dice]
        return was != self._seen
