"""What a creature has done in its turn, and the facts that alone change that.

The log stores each entry's facts. So after an undo, a turn can be counted again from those left.
"""

from typing import NamedTuple

from depthdie.encounter import path as paths
from depthdie.encounter.path import CORRECTION, GM, Path
from shared_rules.depth import climb_after, pull_due

MOST_LEGS = 100  # Each entry of the log holds the path, so only its last legs are kept.


class Progress(NamedTuple):
    climbs: tuple[int, ...] = ()  # Each cube's height above its lowest rest. Empty if all are 0.
    peak: int = 0  # The highest climb at which a move of this turn settled.
    due: int = 0  # The climb of an ended turn, whose check the GM has yet to deal with.
    path: Path = ()
    moved_at: float = 0  # The time of its last move.
    take_backs: int = 0  # How many of the last moves its player may take back.
    turn: int = 0  # Counts its own turns, as its die does. `Table.turn` is the table's.

    @property
    def has_moved(self) -> bool:
        return bool(self.path or self.peak or self.moved_at or any(self.climbs))

    def rise_to_take_back(self, index: int) -> int:
        """That cube's last rise, if its player may take that back and it changed no square."""
        for leg in self.path[: -self.take_backs - 1 : -1]:
            if rise := leg.offsets[index][2]:
                return 0 if leg.changes_square else rise
        return 0

    def climb_of(self, index: int) -> int:
        return self.climbs[index] if self.climbs else 0


class DieCount(NamedTuple):
    """A die's own count for the cubes `first` to `last`. It replaces the host's."""

    first: int
    last: int
    climb: int
    top: int  # The highest that it settled at.
    cancelled_rise: int = 0  # What others had made it rise, and this move overrules.

    @property
    def cubes(self) -> range:
        return range(self.first, self.last + 1)


class Late(NamedTuple):
    """Marks a move that belongs to a turn that had ended when the host heard of it."""

    end: int  # The entry of the log that ended the turn.
    due: int  # That turn's climb with this move, if it calls for a check.


class Moved(NamedTuple):
    fighter: int
    cubes: int  # How many it has that can have a die.
    legs: Path
    by: str
    time: float
    die_count: DieCount | None = None
    late: Late | None = None

    def applied_to(self, was: Progress) -> Progress:
        if self.late:
            return was._replace(due=max(was.due, self.late.due), take_backs=0)
        climbs, peak, path = list(was.climbs or (0,) * self.cubes), was.peak, was.path
        for leg in (leg for leg in self.legs if leg.why != CORRECTION):
            for index, (_, _, rise) in enumerate(leg.offsets):
                climbs[index] = climb_after(climbs[index], rise)
                peak = max(peak, climbs[index] if rise > 0 else 0)  # A dive calls for no check.
        if count := self.die_count:
            own = count.cubes
            climbs = [count.climb if i in own else climb for i, climb in enumerate(climbs)]
            peak = max(was.peak, count.top)
            if count.cancelled_rise:
                rises = [count.cancelled_rise * (i in own) for i in range(self.cubes)]
                path = paths.without_rises(path, self.by, rises)
        is_players = self.by != GM and not (count and all(leg.is_free for leg in self.legs))
        take_backs = (was.take_backs + 1) * is_players
        path = (*path, *self.legs)[-MOST_LEGS:]
        return Progress(tuple(climbs), peak, was.due, path, self.time, take_backs, was.turn)


class Repeated(NamedTuple):
    """Its die has made the move that another had entered. That counts once, but is no pause."""

    fighter: int
    time: float

    def applied_to(self, was: Progress) -> Progress:
        return was._replace(moved_at=was.moved_at and self.time)


class BothCount(NamedTuple):
    """The die's move in that entry overrules nothing after all. `recount` sees to that."""

    fighter: int
    entry: int

    def applied_to(self, was: Progress) -> Progress:
        return was._replace(take_backs=0)


class Placed(NamedTuple):
    """It was put somewhere, which is no move. The path starts again, and the climb of `cubes`."""

    fighter: int
    cubes: tuple[int, ...] | None  # None for all, as when their number has changed.

    def applied_to(self, was: Progress) -> Progress:
        cubes = self.cubes
        climbs = () if cubes is None else (c * (i not in cubes) for i, c in enumerate(was.climbs))
        return was._replace(climbs=tuple(climbs), path=(), take_backs=0)


class TurnEnded(NamedTuple):
    fighter: int
    con: int | None  # At that time; None if it feels no pull.
    turn: int | None  # Its number. None if the host's clock ended it, which a die can't count.

    def applied_to(self, was: Progress) -> Progress:
        top = max(was.peak, was.due)
        return Progress(due=top * pull_due(top, self.con), turn=was.turn + (self.turn is not None))


class ReactionEnded(NamedTuple):
    """The turn in which the GM moved it, which was another's, has ended."""

    fighter: int

    def applied_to(self, was: Progress) -> Progress:
        return was._replace(path=paths.after_reaction(was.path))


class Dismissed(NamedTuple):
    fighter: int
    this_turn: bool  # Else only the check of an ended turn is dismissed.

    def applied_to(self, was: Progress) -> Progress:
        if self.this_turn:
            return was._replace(peak=0, due=0, take_backs=0)
        return was._replace(due=0)


class Resumed(NamedTuple):
    """Another fight was opened, in which its turn had got this far."""

    fighter: int
    progress: Progress

    def applied_to(self, was: Progress) -> Progress:
        return self.progress._replace(take_backs=0, turn=was.turn)


class BuiltOn(NamedTuple):
    """Something else, such as a hit, builds on where it is. So no move can be taken back."""

    fighter: int

    def applied_to(self, was: Progress) -> Progress:
        return was._replace(take_backs=0)


class Caught(BuiltOn):
    """A blast caught it."""


class Proposed(NamedTuple):
    """Its player has aimed a spell. The rest are the fields of a `PlacedBlast`."""

    fighter: int
    text: str
    source: int | None
    shift: int

    def applied_to(self, was: Progress) -> Progress:
        return was


Fact = (
    Moved
    | Repeated
    | BothCount
    | Placed
    | TurnEnded
    | ReactionEnded
    | Dismissed
    | Resumed
    | BuiltOn
    | Proposed
)
