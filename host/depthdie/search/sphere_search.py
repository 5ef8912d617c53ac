"""Tries a sphere at every corner of the grid, a row of corners at a time.

Corner (x, y, z) lies between the cubes (x, y, z) and (x + 1, y + 1, z + 1). Along a row, the set of
creatures that are caught changes only where one of them comes into the sphere or leaves it.
"""

from collections import defaultdict
from collections.abc import Iterator
from heapq import nlargest
from itertools import pairwise

from depthdie.search.budget import Budget
from depthdie.search.nearby import hull
from depthdie.search.volume import Row, Sphere, rows_around
from shared_rules.creature import Creature
from shared_rules.depth import DEPTH_LIMIT
from shared_rules.space import MAX_COLUMN, MAX_ROW, Box, Point, centre_of, common, grown

_NAMEABLE = ((1, 1, -DEPTH_LIMIT), (MAX_COLUMN - 1, MAX_ROW - 1, DEPTH_LIMIT - 1))
_AT_A_CORNER = (1, 1, 1)
_IN_RANGE = 1  # The lowest bit of a set. Each ally has one above it, and then each foe.


def best_spheres(
    radius: int,
    range_cubes: int | None,
    caster: Creature,
    foes: list[Creature],
    allies: list[Creature],
    count: int,
    budget: Budget,
) -> list[tuple[Point, list[Creature]]]:
    """Corners in range that catch no ally: those with the largest different sets of foes."""
    allowed = (
        _NAMEABLE if range_cubes is None else common(_NAMEABLE, _near(caster.box, range_cubes))
    )
    foes = [foe for foe in foes if allowed and common(allowed, _near(foe.box, radius))]
    region = allowed and foes and common(allowed, _near(hull(foes), radius))
    if not region:
        return []
    allies = [ally for ally in allies if common(region, _near(ally.box, radius))]
    # Earlier foes have higher bits, and so win a tie.
    bits = {one: 2 << index for index, one in enumerate([*allies, *reversed(foes)])}
    sphere = Sphere(radius, caster.rules.in_sphere, _AT_A_CORNER)
    spheres = [(bit, one, sphere) for one, bit in bits.items()]
    not_foes, wanted = (2 << len(allies)) - 1, 0
    if range_cubes is not None:
        spheres.append(
            (_IN_RANGE, caster, Sphere(range_cubes, caster.rules.in_range, _AT_A_CORNER))
        )
        wanted = _IN_RANGE
    # The foes' own layer is searched first, so it wins a tie too.
    level = sum(foe.low[2] + foe.high[2] for foe in foes) // len(foes)
    found: dict[int, tuple[int, list[Row]]] = {}
    for z in sorted(range(region[0][2], region[1][2] + 1), key=lambda z: abs(2 * z + 1 - level)):
        rows = defaultdict(list)
        for caught, row in _sets_on_layer(spheres, region, z, budget):
            if caught & not_foes == wanted and caught != wanted:
                rows[caught].append(row)
        budget.spend(len(rows))
        for caught in nlargest(count, rows, key=lambda caught: (caught.bit_count(), caught)):
            found.setdefault(caught, (z, rows[caught]))
    best = []
    for caught in nlargest(count, found, key=int.bit_count):
        group = [foe for foe in foes if caught & bits[foe]]
        best.append((_nearest_corner(*found[caught], centre_of(hull(group))), group))
    return best


def _sets_on_layer(
    spheres: list[tuple[int, Creature, Sphere]], region: Box, z: int, budget: Budget
) -> Iterator[tuple[int, Row]]:
    """Each stretch of corners with the set that it catches. None, if the budget runs out."""
    (left, top, _), (right, bottom, _) = region
    changes: dict[int, dict[int, int]] = defaultdict(lambda: defaultdict(int))  # By y, then x.
    for bit, creature, sphere in spheres:
        if not creature.low[2] - sphere.radius <= z < creature.high[2] + sphere.radius:
            continue
        corners = [_near(box, 1) for box in creature.boxes()]
        if not budget.spend(sum(1 + (b[1] - a[1] + sphere.radius) // 2 for a, b in corners)):
            return
        for y, first, last in rows_around(corners, sphere, z):
            if top <= y <= bottom and first <= right and last >= left:
                changes[y][first if first > left else left] ^= bit
                changes[y][(last if last < right else right) + 1] ^= bit
    for y, by_x in changes.items():
        caught = 0
        for x, next_x in pairwise(sorted(by_x)):
            caught ^= by_x[x]
            yield caught, (y, x, next_x - 1)


def _near(box: Box, radius: int) -> Box:
    """The bounds of the corners within a radius of a box of cubes."""
    return grown(box, radius)[0], grown(box, radius - 1)[1]


def _nearest_corner(z: int, rows: list[Row], middle: Point) -> Point:
    x0, y0, _ = middle
    corners = [
        (2 * min(max(first, (x0 - 1) // 2), last) + 1, 2 * y + 1, 2 * z + 1)
        for y, first, last in rows
    ]
    return min(corners, key=lambda at: ((at[0] - x0) ** 2 + (at[1] - y0) ** 2, at))
