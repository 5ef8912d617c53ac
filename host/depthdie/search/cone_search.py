"""Tries a cone in many directions.

`catches` is too slow to ask of every creature in every direction. So it is asked only of those
whose bounding ball the cone touches.
"""

from collections.abc import Iterable, Iterator
from functools import cache
from heapq import nlargest
from itertools import product
from math import dist, hypot, inf, sqrt

from depthdie.search.budget import Budget, steps_for
from depthdie.search.nearby import Nearby
from shared_rules.areas import Area, catches, own_box, place, rim
from shared_rules.creature import Creature
from shared_rules.space import FEET_PER_CUBE, Box, Cube, Point, centre_of, gaps, grown, on_grid

_FINE_SWEEP = 6  # Cubes out from the caster. Its directions are under 10 degrees apart.
_MOST_PER_SIDE = 16  # Of a longer block, only evenly spaced cubes are aimed at.

# A creature, the offset to its middle, and how far along the aim that must be to touch the cone.
Bound = tuple[Creature, int, int, int, float]


def best_cones(
    feet: int,
    caster: Creature,
    foes: list[Creature],
    allies: list[Creature],
    count: int,
    budget: Budget,
) -> list[tuple[Point, list[Creature]]]:
    """Targets at which a cone catches no ally: those with the largest different sets of foes."""
    box, furthest = own_box(caster), rim(feet // FEET_PER_CUBE)
    near = [Nearby(side).near(grown(box, furthest)) for side in (foes, allies)]

    @cache
    def bounds_from(origin: Point) -> list[list[Bound]]:
        budget.spend(sum(map(len, near)))
        return [list(_bounds(side, origin, furthest, caster.rules.true_shapes)) for side in near]

    def is_caught(cone: Area, creature: Creature) -> bool:
        return budget.spend(steps_for(creature)) and catches(cone, creature)

    best: dict[tuple[Creature, ...], Point] = {}
    for target in budget.limit(
        _targets(box, foes) if near[0] else (), 1 + sum(map(len, near)) // 32
    ):
        cone = place("cone", feet, caster, target, rules=caster.rules)
        likely_foes, likely_allies = (_touched(cone, side) for side in bounds_from(cone.origin))
        to_beat = min(map(len, best)) if len(best) == count else 0
        if len(likely_foes) <= to_beat or any(is_caught(cone, one) for one in likely_allies):
            continue
        caught = tuple(one for one in likely_foes if is_caught(cone, one))
        if caught and not budget.ran_out:
            best.setdefault(caught, target)
            best = {group: best[group] for group in nlargest(count, best, key=len)}
    return [(target, list(caught)) for caught, target in best.items()]


def _bounds(
    creatures: list[Creature], origin: Point, furthest: int, narrow: bool
) -> Iterator[Bound]:
    """For all cones from one origin, in half cubes. Those that are out of range are left out."""
    cos, sin = (sqrt(4 / 5), sqrt(1 / 5)) if narrow else (sqrt(1 / 2), sqrt(1 / 2))
    for one in creatures:
        x, y, z = (at - start for at, start in zip(centre_of(one.box), origin, strict=True))
        away, ball = hypot(x, y, z), dist(one.low, one.high) + 0.01  # A margin for rounding.
        if away - ball < 2:  # It may be in the cone's mouth, which is wider than its angle.
            yield one, x, y, z, -inf
        elif away - ball <= 2 * furthest:
            yield one, x, y, z, cos * sqrt(away**2 - ball**2) - sin * ball


def _touched(cone: Area, bounds: list[Bound]) -> list[Creature]:
    length = hypot(*cone.aim)
    a, b, c = (part / length for part in cone.aim)
    return [one for one, x, y, z, needed in bounds if a * x + b * y + c * z >= needed]


def _targets(box: Box, foes: list[Creature]) -> Iterator[Point]:
    """The points to try. Those that are easiest to describe come first, and so win a tie."""
    plainest = sorted((abs(x) + abs(y) + 2 * abs(z), (x, y, z)) for x, y, z in _directions(1))
    yield from _outside(box, [way for _, way in plainest])
    for foe in foes:
        sides = (
            range(a, b + 1, 1 + (b - a) // _MOST_PER_SIDE) for a, b in zip(*foe.box, strict=True)
        )
        for x, y, z in foe.body or product(*sides):
            if on_grid((x, y, z)) and any(gaps(box, ((x, y, z), (x, y, z)))):
                yield 2 * x, 2 * y, 2 * z
    yield from _outside(box, _directions(_FINE_SWEEP))


def _directions(out: int) -> Iterator[Cube]:
    """The offsets whose longest part is that long, the most level first."""
    steps = range(-out, out + 1)
    for _, z in sorted((abs(z), z) for z in steps):
        yield from ((x, y, z) for x in steps for y in steps if out in (abs(x), abs(y), abs(z)))


def _outside(box: Box, ways: Iterable[Cube]) -> Iterator[Point]:
    """The point at each offset from the box, if it can be typed."""
    low, high = box
    for way in ways:
        x, y, z = (
            2 * (step + (low if step < 0 else high)[axis]) if step else low[axis] + high[axis]
            for axis, step in enumerate(way)
        )
        if on_grid((x // 2, y // 2, z // 2)) and on_grid((-(-x // 2), -(-y // 2), -(-z // 2))):
            yield x, y, z
