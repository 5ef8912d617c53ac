"""A move that is yet to be applied, and what came of it."""

from typing import NamedTuple

from depthdie.encounter.facts import DieCount, Progress
from depthdie.encounter.model import Fighter
from depthdie.encounter.path import GM, OWN, SEAT, Entering
from shared_rules.buoyancy import Float

Waypoint = tuple[int, int, int | None]  # With no depth, it keeps the one that it has.


class EndedTurn(NamedTuple):
    end: int  # The entry of the log that ended it.
    progress: Progress


class Move(NamedTuple):
    """From keys, a drag, taps or presses."""

    fighter: int
    rise: int = 0  # With a `way`, it is added to the last depth.
    way: tuple[Waypoint, ...] = ()
    why: str = OWN
    by: str = GM
    segment: int | None = None  # Only this cube of a serpent rises, with any that its die carries.
    # Only a die gives the rest.
    die_count: DieCount | None = None
    ended: EndedTurn | None = None  # The turn that it belongs to, if that has ended.
    is_several: bool = False

    @property
    def by_die(self) -> bool:
        return self.by not in (GM, SEAT)

    def label(self, fighter: Fighter) -> str:
        return fighter.label(self.segment) if self.segment else fighter.name


class Outcome(NamedTuple):
    fighter: Fighter  # With the progress of the turn that the move belongs to.
    words: str
    floated: Float | None
    moved: tuple[Fighter, ...]  # First the one that made the move, which is a rider's mount.
    entered: tuple[Entering, ...]
