"""Tries a cone in many directions.

`catches` is too slow to ask of every creature in every direction. So each creature first gets two
bounds on how far along the aim it must be. Only one that lies between them needs the full test.
"""

from depthdie.search.buckets import stacks
from depthdie.search.budget import Budget
from shared_rules.areas import Area, catches, own_box, place, rim
from shared_rules.beams import root
from shared_rules.creature import Creature
from shared_rules.space import (
    FEET_PER_CUBE,
    MAX_SPAN,
    Box,
    Cube,
    Point,
    centre_of,
    gaps,
    nearest,
    on_grid,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator, Sequence

    # For a stack of creatures, which comes last: the offset to their middle, and how far along the
    # aim that must be for a cone to touch them. Then the offset to one of their cubes, and how far
    # along the aim that must be to be surely inside.
    Bounds = tuple[int, int, int, int, tuple[int, int, int, int], list[Creature]]

_FINE_SWEEP = 6  # Cubes out from the caster. Its directions are under 10 degrees apart.
_MOST_TESTS = 2_500_000  # Of one creature in one direction toward a foe.
_TESTS_PER_DIRECTION = 300  # What placing the cone costs, in such tests.
_UNIT = 1024  # Of rounded lengths, sines and cosines.
# The cosine and the sine of a cone's half angle, rounded down: 45 degrees, or a slope of a half.
_WIDE, _NARROW = (724, 724), (915, 457)
_ROUNDING = 1 << 13  # More than the error of `_scaled` can add to a distance along it.
_FAR = 1 << 24  # In `_UNIT`s of half cubes: more than any offset on the map.


def best_cones(
    feet: int,
    caster: Creature,
    foes: list[Creature],
    allies: list[Creature],
    limit: int,
    budget: Budget,
) -> list[tuple[Point, list[Creature]]]:
    """Targets at which a cone catches no ally, each with the foes that it catches.

    They are those with the largest different sets of foes, largest first. A tie goes to the target
    that is the easiest to describe.
    """
    box, furthest = own_box(caster), rim(feet // FEET_PER_CUBE)
    near_foes, near_allies = (
        [one for one in group if max(gaps(box, one.box)) <= furthest] for group in (foes, allies)
    )
    if not near_foes or limit < 1:
        return []
    most = _MOST_TESTS // (_TESTS_PER_DIRECTION + len(near_foes) + len(near_allies))
    targets = list(_targets(box, foes, most))
    cones = _Cones(feet, caster, near_foes, near_allies)
    first_tests = budget.part(2, 3)
    ranking = []  # Each has minus the most foes that it may catch, then the target's index.
    for index, target in enumerate(targets):
        if not first_tests.spend(20):
            break
        most = cones.most_caught(target, first_tests)
        if most:
            ranking.append((-most, index))
    # As `ranking`, but with the exact count, and the foes caught.
    best: list[tuple[int, int, list[Creature]]] = []
    ranking.sort()
    for rank in ranking:
        if (len(best) == limit and rank > best[-1][:2]) or not budget.spend(20):
            break
        caught = cones.caught(targets[rank[1]], budget)
        if caught and all(known != caught or index > rank[1] for _, index, known in best):
            best = [one for one in best if one[2] != caught] + [(-len(caught), rank[1], caught)]
            best = sorted(best, key=lambda one: one[:2])[:limit]
    order = {foe: index for index, foe in enumerate(foes)}
    return [(targets[at], sorted(caught, key=lambda foe: order[foe])) for _, at, caught in best]


class _Cones:
    """One caster's cones of one length."""

    def __init__(
        self, feet: int, caster: Creature, foes: list[Creature], allies: list[Creature]
    ) -> None:
        self._feet, self._caster = feet, caster
        self._sides = stacks(foes), stacks(allies)
        self._by_origin: dict[Point, list[list[Bounds]]] = {}

    def most_caught(self, target: Point, budget: Budget) -> int:
        """It catches no more foes than this. With an ally surely inside, that is 0."""
        _, way, foes, allies = self._placed(target, budget)
        if any(_are_inside(way, _maybe_inside(way, allies, budget))):
            return 0
        return sum([len(one[-1]) for one in _maybe_inside(way, foes, budget)])

    def caught(self, target: Point, budget: Budget) -> list[Creature]:
        """The foes that it catches, or none if it catches an ally."""
        cone, way, foes, allies = self._placed(target, budget)
        if any(_caught(cone, way, allies, budget)):
            return []
        return list(_caught(cone, way, foes, budget))

    def _placed(
        self, target: Point, budget: Budget
    ) -> "tuple[Area, Point, list[Bounds], list[Bounds]]":
        cone = place("cone", self._feet, self._caster, target, rules=self._caster.rules)
        if cone.origin not in self._by_origin:
            self._by_origin[cone.origin] = [_bounds_of(side, cone, budget) for side in self._sides]
        foes, allies = self._by_origin[cone.origin]
        return cone, _scaled(cone.aim), foes, allies


def _bounds_of(stacked: list[list[Creature]], cone: Area, budget: Budget) -> "list[Bounds]":
    """For all cones from this one's origin. Creatures that are out of their range are left out."""
    cos, sin = _NARROW if cone.flat_end else _WIDE
    x0, y0, z0 = cone.origin
    start, found = (x0 // 2, y0 // 2, z0 // 2), []
    for stack in stacked:
        one = stack[0]
        x, y, z = centre_of(one.box)
        x, y, z = x - x0, y - y0, z - z0
        cube = one.body[len(one.body) // 2] if one.body else nearest(one.box, start)
        a, b, c = 2 * cube[0] - x0, 2 * cube[1] - y0, 2 * cube[2] - z0
        is_in_range = cone.rules.in_sphere(cone.radius, abs(a), abs(b), abs(c))
        if one.low == one.high and not (is_in_range or cone.flat_end):
            continue
        # A ball around its middle holds the centres of all its cubes.
        ball = sum((high - low) ** 2 for low, high in zip(one.low, one.high))
        apart = x * x + y * y + z * z - ball
        touching = max(gaps(one.box, (start, start))) <= 1  # It may be in the cone's first cubes.
        needed = -_FAR
        if apart > 0 and not touching:
            needed = root(cos * cos * apart) - (ball and root((sin + 1) ** 2 * ball) + 1)
        enough = root((cos + 1) ** 2 * (a * a + b * b + c * c)) + 1 if is_in_range else _FAR
        needed, enough = needed * _UNIT - _ROUNDING, enough * _UNIT + _ROUNDING
        found.append((x, y, z, needed, (a, b, c, enough), stack))
    budget.spend(10 * len(stacked))
    return found


def _scaled(aim: Point) -> Point:
    """To a length of `_UNIT` squared. Each part is right to within 2."""
    a, b, c = aim
    scale = _UNIT**4
    length = root(scale * (a * a + b * b + c * c))
    return a * scale // length, b * scale // length, c * scale // length


def _maybe_inside(way: Point, bounds: "list[Bounds]", budget: Budget) -> "list[Bounds]":
    a, b, c = way
    budget.spend(len(bounds) // 6)
    return [one for one in bounds if a * one[0] + b * one[1] + c * one[2] >= one[3]]


def _are_inside(way: Point, bounds: "list[Bounds]") -> "Iterator[bool]":
    """True for each that surely is."""
    a, b, c = way
    return (a * x + b * y + c * z >= enough for _, _, _, _, (x, y, z, enough), _ in bounds)


def _caught(cone: Area, way: Point, bounds: "list[Bounds]", budget: Budget) -> "Iterator[Creature]":
    bounds = _maybe_inside(way, bounds, budget)
    budget.spend(len(bounds) // 3)
    for is_sure, one in zip(_are_inside(way, bounds), bounds):
        creature = one[-1][0]
        if not is_sure:
            sides = sum(creature.high) - sum(creature.low)
            budget.spend(8 + (5 * len(creature.body) if creature.body else 3 * sides // 2))
        if is_sure or catches(cone, creature):
            yield from one[-1]


def _targets(box: Box, foes: list[Creature], most: int) -> "Iterator[Point]":
    """The points to try, those that are easiest to describe at the table first.

    If the foes have over `most` cubes, only evenly spaced cubes of the big ones are taken.
    """
    plainest = sorted((abs(x) + abs(y) + 2 * abs(z), (x, y, z)) for x, y, z in _directions(1))
    yield from _outside(box, [way for _, way in plainest])
    per_side = MAX_SPAN
    while per_side > 1 and sum(_count_spaced(foe, per_side) for foe in foes) > most:
        per_side = per_side * 3 // 4
    for foe in foes:
        for cube in _spaced_cubes(foe, per_side):
            if on_grid(cube) and any(gaps(box, (cube, cube))):
                yield 2 * cube[0], 2 * cube[1], 2 * cube[2]
    yield from _outside(box, _directions(_FINE_SWEEP))


def _count_spaced(creature: Creature, per_side: int) -> int:
    if creature.body:
        return min(len(creature.body), per_side**3)
    x, y, z = (min(high - low + 1, per_side) for low, high in zip(creature.low, creature.high))
    return x * y * z


def _spaced_cubes(creature: Creature, per_side: int) -> "Sequence[Cube]":
    body = creature.body
    if body:
        return [body[index] for index in _spaced(0, len(body) - 1, per_side**3)]
    xs, ys, zs = (_spaced(low, high, per_side) for low, high in zip(creature.low, creature.high))
    return [(x, y, z) for x in xs for y in ys for z in zs]


def _spaced(first: int, last: int, most: int) -> list[int]:
    """All the numbers from `first` to `last`, or `most` of them at even steps."""
    gaps_between = min(most - 1, last - first)
    if not gaps_between:
        return [(first + last) // 2]
    return [first + step * (last - first) // gaps_between for step in range(gaps_between + 1)]


def _directions(out: int) -> "Iterator[Cube]":
    """The offsets whose longest part is that long, the most level first."""
    steps = range(-out, out + 1)
    for _, z in sorted((abs(z), z) for z in steps):
        yield from ((x, y, z) for x in steps for y in steps if out in (abs(x), abs(y), abs(z)))


def _outside(box: Box, ways: "Iterable[Cube]") -> "Iterator[Point]":
    """The point at each offset from the box, if it can be typed."""
    low, high = box
    for way in ways:
        x, y, z = (
            2 * (step + (low if step < 0 else high)[axis]) if step else low[axis] + high[axis]
            for axis, step in enumerate(way)
        )
        if on_grid((x // 2, y // 2, z // 2)) and on_grid((-(-x // 2), -(-y // 2), -(-z // 2))):
            yield x, y, z
