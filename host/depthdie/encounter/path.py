"""A creature's path in one turn: its legs, how they join, and how long they are.

A leg holds offsets, and a path ends where its creature is. So a shift of the table changes no leg.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from shared_rules.rule_sets import RuleSet
from shared_rules.space import FEET_PER_CUBE, Cube

# Why a creature moved. Only the first two cost feet and provoke, and the last is no climb.
OWN, FLOAT, FORCED, TELEPORT, FALL = "own", "float", "forced", "teleport", "fall"
CORRECTION = "correction"

# Who moved it. A die goes by its id, which has no capitals.
GM, SEAT = "GM", "Seat"

# Whether a creature stopped at an end of a leg. Players are not told of a stop by a hidden foe.
NO_STOP, SECRET_STOP, STOP = range(3)

_PARTS = 4  # Any offset is a whole number of quarter cubes long.

Entering = tuple[int, str]  # A fighter's id, and the name of an area.


class Leg(NamedTuple):
    offsets: tuple[Cube, ...]  # One for a block, and one for each cube of a serpent.
    why: str = OWN
    by: str = GM
    stop_before: int = NO_STOP
    stop_after: int = NO_STOP
    is_reaction: bool = False  # The GM made it in another's turn, which is still running.
    is_unseen: bool = False  # The creature was hidden.
    # The ids of those whom it provokes unless it is a step, found as it was made.
    foes: tuple[int, ...] = ()
    joined_foes: tuple[int, ...] | None = None  # The same, if it and the leg before are one.
    cut_short: bool = False  # The search ran out of steps, so it may lack foes or areas.
    # What it entered, and whom its emanations moved onto. Then the same, as for `joined_foes`.
    enters: tuple[Entering, ...] = ()
    joined_enters: tuple[Entering, ...] = ()

    @property
    def is_free(self) -> bool:
        return self.why not in (OWN, FLOAT)

    @property
    def changes_square(self) -> bool:
        return any(x or y for x, y, _ in self.offsets)

    def start_from(self, end: Sequence[Cube]) -> tuple[Cube, ...]:
        pairs = zip(end, self.offsets, strict=True)
        return tuple((x - a, y - b, z - c) for (x, y, z), (a, b, c) in pairs)

    def end_from(self, start: Cube) -> Cube:
        """Where the head or the lowest corner ends."""
        (x, y, z), (dx, dy, dz) = start, self.offsets[0]
        return x + dx, y + dy, z + dz

    @property
    def may_join(self) -> bool:
        """Whether the creature itself changed only its square, or only its depth."""
        x, y, z = self.offsets[0]
        return self.why == OWN and (not z if x or y else len(set(self.offsets)) == 1)


Path = tuple[Leg, ...]


def straightened(path: Path) -> list[Leg]:
    """The legs as the rules count them: the mat's and the die's half of a move are one."""
    legs: list[Leg] = []
    is_joined = False  # The last of `legs`, which then joins no third.
    for leg in _current(path):
        went_on = bool(legs) and not (is_joined or legs[-1].stop_after or leg.stop_before)
        is_joined = went_on and are_halves(legs[-1], leg)
        legs.append(joined(legs.pop(), leg) if is_joined else leg)
    return legs


def _current(path: Path) -> list[Leg]:
    """A reaction stands alone: until its turn ends, only its own legs cost feet."""
    in_reaction = bool(path) and path[-1].is_reaction
    first = next((i for i, leg in enumerate(path) if leg.is_reaction == in_reaction), 0)
    return [leg if leg.is_reaction == in_reaction else _freed(leg) for leg in path[first:]]


def after_reaction(path: Path) -> Path:
    """The reaction's legs now cost nothing. They are kept only to join up the others."""
    first = next((i for i, leg in enumerate(path) if not leg.is_reaction), len(path))
    return tuple(_freed(leg) if leg.is_reaction else leg for leg in path[first:])


def without_feet(path: Path) -> Path:
    return tuple(map(_freed, straightened(path)))


def _freed(leg: Leg) -> Leg:
    return leg._replace(why=leg.why if leg.is_free else FORCED, is_reaction=False)


def are_halves(first: Leg, second: Leg) -> bool:
    return first.may_join and second.may_join and first.changes_square != second.changes_square


def joined(first: Leg, second: Leg) -> Leg:
    pairs = zip(first.offsets, second.offsets, strict=True)
    offsets = tuple((a + x, b + y, c + z) for (a, b, c), (x, y, z) in pairs)
    foes = first.foes + second.foes if second.joined_foes is None else second.joined_foes
    return second._replace(offsets=offsets, foes=foes, enters=second.joined_enters)


def feet(path: Path, rules: RuleSet) -> int:
    """It is rounded down once. For a serpent, it is that of the cube that has gone furthest."""
    by_leg = [_lengths(leg, rules) for leg in straightened(path) if not leg.is_free]
    return max(map(sum, zip(*by_leg, strict=True)), default=0) // _PARTS * FEET_PER_CUBE


def _lengths(leg: Leg, rules: RuleSet) -> list[int]:
    """For each cube, in quarters. A serpent's body goes as far as its head leads it."""
    offsets = leg.offsets[:1] * len(leg.offsets) if leg.changes_square else leg.offsets
    return [rules.distance(_PARTS * x, _PARTS * y, _PARTS * z) for x, y, z in offsets]


def walked(path: Path, end: Sequence[Cube]) -> list[tuple[Leg, Sequence[Cube]]]:
    """Each straightened leg, with the cubes from which it starts."""
    legs: list[tuple[Leg, Sequence[Cube]]] = []
    for leg in reversed(straightened(path)):
        end = leg.start_from(end)
        legs.insert(0, (leg, end))
    return legs


def without_rises(path: Path, die: str, rises: Sequence[int]) -> Path:
    """The path without those rises of its cubes, which others made and that die never heard of."""
    legs, left = list(path), list(rises)
    for index, leg in reversed(list(enumerate(path))):
        if leg.by == die:
            continue
        taken = [z if rise else 0 for (_, _, z), rise in zip(leg.offsets, rises, strict=True)]
        left = [rise - z for rise, z in zip(left, taken, strict=True)]
        offsets = tuple((x, y, z - t) for (x, y, z), t in zip(leg.offsets, taken, strict=True))
        legs[index] = leg._replace(offsets=offsets)
        if not any(left):
            return tuple(leg for leg in legs if any(map(any, leg.offsets)))
    # They were made in an earlier turn, or were no moves. The path then has a jump.
    return path and (*path, Leg(tuple((0, 0, -rise) for rise in rises), CORRECTION, die))


def entered(path: Path) -> list[Entering]:
    return [one for leg in straightened(path) for one in leg.enters]


def seen_by_players(path: Path, is_own: bool, is_known: Callable[[Entering], bool]) -> Path:
    """Without what would give away a hidden foe, a secret area, or where the creature hid."""
    unseen = [i for i, leg in enumerate(path) if leg.is_unseen and not is_own]
    return tuple(
        leg._replace(
            stop_before=STOP * (leg.stop_before == STOP),
            stop_after=STOP * (leg.stop_after == STOP),
            enters=tuple(filter(is_known, leg.enters)),
            joined_enters=tuple(filter(is_known, leg.joined_enters)),
        )
        for leg in path[max(unseen, default=-1) + 1 :]
    )
