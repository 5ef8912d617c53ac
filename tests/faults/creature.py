"""What the ledger expects of one creature, by docs/rules.md: a list of deeds, and their result."""

from collections.abc import Callable
from dataclasses import dataclass, replace

LIMIT = 99
IDLE_SECONDS = 180


@dataclass(frozen=True)
class Leg:
    """Creatures move only along their row, and too far apart to threaten each other."""

    across: int
    rises: tuple  # By cube.
    by: str
    is_free: bool = False
    is_reaction: bool = False
    ends_at_a_waypoint: bool = False


@dataclass(frozen=True)
class State:
    column: int
    depths: tuple
    lowest: tuple  # Where each cube rested lowest in this turn.
    peak: int = 0
    due: int = 0
    legs: tuple = ()
    moved_at: float = 0
    turn: int = 0

    @property
    def climbs(self):
        return [depth - low for depth, low in zip(self.depths, self.lowest, strict=True)]

    @property
    def top(self):
        return max(self.peak, self.due)

    @property
    def has_moved(self):
        return bool(self.moved_at or self.legs or self.peak or any(self.climbs))

    def carried(self, rises):
        """Somewhere else, with the same climb."""
        return replace(self, depths=_plus(self.depths, rises), lowest=_plus(self.lowest, rises))

    def put(self, rises, cubes=(0,)):
        return replace(self.carried(rises).counted(cubes, 0, self.peak), legs=())

    def went(self, leg, now):
        depths = _plus(self.depths, leg.rises)
        state = replace(self, depths=depths, lowest=tuple(map(min, self.lowest, depths)))
        risen = [climb for climb, rise in zip(state.climbs, leg.rises, strict=True) if rise > 0]
        legs = self.legs + (leg,) * bool(leg.across or any(leg.rises))
        column, peak = self.column + leg.across, max([self.peak, *risen])
        return replace(state, column=column, peak=peak, legs=legs[-100:], moved_at=now)

    def counted(self, cubes, climb, peak):
        lowest = [self.depths[i] - climb if i in cubes else z for i, z in enumerate(self.lowest)]
        return replace(self, lowest=tuple(lowest), peak=peak)

    def overruled(self, die, cubes, rise):
        """Without the last moves of others that add up to that rise, or else with a jump."""
        back = tuple(-rise * (i in cubes) for i in range(len(self.depths)))
        others = [i for i, leg in enumerate(self.legs) if leg.by != die]
        legs = self.legs and (*self.legs, Leg(0, back, die, is_free=True))
        for first in reversed(range(len(others))):
            void = others[first:]
            if all(sum(self.legs[i].rises[cube] for i in void) == rise for cube in cubes):
                level = [
                    _level(leg, cubes) if i in void else leg for i, leg in enumerate(self.legs)
                ]
                legs = tuple(leg for leg in level if leg.across or any(leg.rises))
                break
        return replace(self, legs=legs)

    def ended(self, con, is_counted=True):
        due = self.top if self.top > con else 0
        return State(self.column, self.depths, self.depths, due=due, turn=self.turn + is_counted)

    def after_reaction(self):
        own = [i for i, leg in enumerate(self.legs) if not leg.is_reaction]
        return replace(
            self,
            legs=tuple(
                replace(leg, is_free=leg.is_free or leg.is_reaction, is_reaction=False)
                for leg in (self.legs[own[0] :] if own else ())
            ),
        )

    def straight_legs(self):
        in_reaction = bool(self.legs) and self.legs[-1].is_reaction
        legs = [
            replace(one, is_free=one.is_free or one.is_reaction != in_reaction) for one in self.legs
        ]
        while legs and legs[0].is_reaction != in_reaction:
            legs.pop(0)
        straight = []
        while legs:
            leg = legs.pop(0)
            if legs and not (leg.is_free or legs[0].is_free or leg.ends_at_a_waypoint):
                kinds = {(bool(one.across), any(one.rises)) for one in (leg, legs[0])}
                if kinds == {(True, False), (False, True)}:
                    other = legs.pop(0)
                    leg = Leg(leg.across + other.across, _plus(leg.rises, other.rises), leg.by)
            straight.append(leg)
        return straight

    @property
    def feet(self):
        paid = [leg for leg in self.straight_legs() if not leg.is_free]
        sides = [
            [(abs(leg.across), abs(leg.rises[i])) for leg in paid] for i in range(len(self.depths))
        ]
        return 5 * int(max(sum(max(two) + min(two) / 2 for two in cube) for cube in sides))

    @property
    def path(self):
        """The columns and depths of its first cube."""
        places = [(self.column, self.depths[0])]
        for leg in reversed(self.straight_legs()):
            if leg.across or leg.rises[0]:
                places.insert(0, (places[0][0] - leg.across, places[0][1] - leg.rises[0]))
        return places


@dataclass(eq=False)
class Deed:
    entry: int  # In the log, so that an undo can name it.
    kind: str
    do: Callable[[State], State]
    by: str = ""
    detail: object = None
    after: State | None = None


class Creature:
    """Without a deed, it is as if that had never been done."""

    def __init__(self, column, depths):
        self.deeds = [Deed(0, "start", None, after=State(column, depths, depths))]
        self.counted_after_all = {}  # By a die's move: the entry that made both count.

    @property
    def now(self):
        return self.deeds[-1].after

    def add(self, deed):
        deed.after = deed.do(self.now)
        self.deeds.append(deed)

    def undo(self, entry):
        revoked = [move for move, both in self.counted_after_all.items() if both == entry]
        for move in revoked:
            del self.counted_after_all[move]
        self.do_again(min([entry, *revoked]), without=entry)

    def do_again(self, entry, without=None):
        first = next((i for i, deed in enumerate(self.deeds) if deed.entry == entry), None)
        if first:
            later, self.deeds = self.deeds[first:], self.deeds[:first]
            for deed in later:
                if deed.entry != without:
                    self.add(deed)

    def last(self, kind, by=None):
        fitting = (d for d in reversed(self.deeds) if d.kind == kind and by in (None, d.by))
        return next(fitting, None)

    def since(self, deed):
        return self.deeds[self.deeds.index(deed) + 1 :]


def clamped(depth):
    return max(-LIMIT, min(LIMIT, depth))


def _plus(values, more):
    return tuple(a + b for a, b in zip(values, more, strict=True))


def _level(leg, cubes):
    return replace(leg, rises=tuple(rise * (i not in cubes) for i, rise in enumerate(leg.rises)))
