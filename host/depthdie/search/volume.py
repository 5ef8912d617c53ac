"""The cubes of an area, counted by rows."""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from shared_rules.areas import WALL, Area, DepthBlast, meets
from shared_rules.beams import in_angle, mouth
from shared_rules.space import FEET_PER_CUBE, Box, Cube, Point, cubes_in, sliced

Row = tuple[int, int, int]  # Its y, and its first and last x.


class Sphere(NamedTuple):
    """`inside` is a rule set's test. `between` is 1 on each axis where it is between cubes."""

    radius: int
    inside: Callable[[int, int, int, int], bool]
    between: Point = (0, 0, 0)


def count_cubes(area: Area) -> int:
    """The number of its cubes, even those beyond the grid or off the table."""
    if area.shape == "line":
        return _count_wide_line(area) if area.across_feet else len(_line_cubes(area))
    if area.shape == WALL:
        main, (low, high) = int(abs(area.aim[1]) > abs(area.aim[0])), area.bounds
        crossed = (sliced(area.bounds, main, at, at) for at in range(low[main], high[main] + 1))
        return sum(meets(area, one) for one in crossed) * area.across_feet // FEET_PER_CUBE
    if area.around and area.around.body:
        return _count_around_chain(area, area.around.body)
    return sum(_count_layer(area, z) for z in range(area.bounds[0][2], area.bounds[1][2] + 1))


def footprints(blast: DepthBlast) -> dict[int, int]:
    """The squares that it covers, by depth.

    Between two layers its origin is a corner of the grid. On a layer it is the centre of a cube,
    or of a face for a cone or line. Those are aimed level along the grid.
    """
    shape, feet, half_depth = blast.shape, blast.feet, blast.half_depth
    middle, span = half_depth // 2, max(feet, blast.across_feet) // FEET_PER_CUBE + 1
    depths = filter(blast.reaches_layer, range(middle - span, middle + span + 1))
    if shape == "line":
        return {z: feet // FEET_PER_CUBE * _squares_across(blast, z) for z in depths}
    across = 0 if shape == "emanation" else half_depth % 2
    origin = (1 if shape == "cone" else across, across, half_depth)
    area = Area(shape, feet, origin, (1, 0, 0), blast.across_feet, rules=blast.rules)
    return {depth: _count_layer(area, depth) for depth in depths}


def _squares_across(line: DepthBlast, depth: int) -> int:
    gap, rise = line.across_feet // FEET_PER_CUBE, 2 * depth - line.half_depth
    offsets = (y for y in range(-gap, gap + 1) if (y - rise) % 2 == 0)  # In half cubes.
    return sum(y * y + rise * rise <= gap * gap for y in offsets) or 1


def rows_around(boxes: list[Box], sphere: Sphere, z: int) -> list[Row]:
    """The rows of one layer that a sphere covers from anywhere in the boxes. None overlap."""
    rows = []
    for (ax, ay, az), (bx, by, bz) in boxes:
        if widths := _half_widths(sphere, max(0, az - z, z - bz)):
            across = widths[:0:-1] + widths[:1] * (by - ay) + widths
            rows += [(y, ax - w, bx + w) for y, w in enumerate(across, ay + 1 - len(widths))]
    if len(boxes) == 1:
        return rows
    joined: list[Row] = []
    for y, first, last in sorted(rows):
        if not joined or joined[-1][0] != y or joined[-1][2] < first:
            joined.append((y, first, last))
        elif joined[-1][2] < last:
            joined[-1] = y, joined[-1][1], last
    return joined


def _line_cubes(area: Area) -> list[Cube]:
    """In each slice across the ray's main axis, tries the few cubes around the ray."""
    origin, aim, found = area.origin, area.aim, []
    main = max(range(3), key=lambda axis: abs(aim[axis]))
    for at in range(area.bounds[0][main], area.bounds[1][main] + 1):
        run = 2 * at - origin[main]
        x, y, z = ((origin[axis] + aim[axis] * run // aim[main]) // 2 for axis in range(3))
        around = sliced(((x, y, z), (x + 1, y + 1, z + 1)), main, at, at)
        found += [cube for cube in cubes_in(around) if meets(area, (cube, cube))]
    return found


def _count_wide_line(area: Area) -> int:
    """As `_line_cubes`, with the test written out: the largest has 60,000 cubes."""
    main = max(range(3), key=lambda axis: abs(area.aim[axis]))
    (a, b, c), (x0, y0, z0) = (each[main:] + each[:main] for each in (area.aim, area.origin))
    square, gap, count = a * a + b * b + c * c, area.across_feet // FEET_PER_CUBE, 0
    for x in range(2 * area.bounds[0][main] - x0, 2 * area.bounds[1][main] - x0 + 1, 2):
        ys, zs = (
            range((x * way // a + at) // 2 * 2 - at - 2 * gap, x * way // a + 2 * gap + 1, 2)
            for way, at in ((b, y0), (c, z0))
        )
        for y, z in product(ys, zs):
            along = a * x + b * y + c * z
            is_near = square * (x * x + y * y + z * z - gap * gap) <= along * along
            count += is_near and 0 < along <= area.flat_end
    return count


@lru_cache(maxsize=512)
def _half_widths(sphere: Sphere, layer: int) -> list[int]:
    """For each row out from the middle of a sphere's layer, how far out it is inside."""
    x, y, z = sphere.between
    widths: list[int] = []
    width = sphere.radius
    while width >= 0:
        if sphere.inside(sphere.radius, 2 * width + x, 2 * len(widths) + y, 2 * layer + z):
            widths.append(width)
        else:
            width -= 1
    return widths


def _count_layer(area: Area, z: int) -> int:
    rows = _rows(area, z)
    if area.shape != "cone":
        return sum(last - first + 1 for _, first, last in rows)
    return sum(_count_in_cone(area, row, z) for row in rows) + sum(
        cube[2] == z for cube in _mouth_cubes(area)
    )


def _rows(area: Area, z: int) -> list[Row]:
    """For a cone, these still have to be cut to its angle."""
    low, high = area.bounds
    if area.around:
        return rows_around(area.around.boxes(), Sphere(area.radius, area.rules.in_range), z)
    if area.shape == "cube" or area.flat_end:
        return [(y, low[0], high[0]) for y in range(low[1], high[1] + 1)]
    x0, y0, z0 = (*area.origin[:2], 2 * z) if area.shape == "cylinder" else area.origin
    touching = (x0 // 2, y0 // 2, z0 // 2), ((x0 + 1) // 2, (y0 + 1) // 2, (z0 + 1) // 2)
    sphere = Sphere(area.radius, area.rules.in_sphere, (x0 % 2, y0 % 2, z0 % 2))
    return rows_around([touching], sphere, z)


def _count_around_chain(area: Area, body: Sequence[Cube]) -> int:
    """A layer's squares are the bits of one integer, to which each cube of the body adds a disc."""
    (left, top, lowest), (right, _, highest) = area.bounds
    radius, stride, count = area.radius, right - left + 1, 0
    sphere, centre = Sphere(radius, area.rules.in_range), (radius, radius, 0)
    discs = [
        sum((2 << last - first) - 1 << y * stride + first for y, first, last in rows)
        for rows in (rows_around([(centre, centre)], sphere, gap) for gap in range(radius + 1))
    ]
    for layer in range(lowest, highest + 1):
        squares = 0
        for x, y, z in body:
            if abs(z - layer) <= radius:
                squares |= discs[abs(z - layer)] << (y - radius - top) * stride + x - radius - left
        count += squares.bit_count()
    return count


def _count_in_cone(area: Area, row: Row, z: int) -> int:
    """A cone is convex: find one cube of the row that is inside, then bisect to each end."""
    (a, b, c), (x0, y0, z0), (y, first, last) = area.aim, area.origin, row
    dy, dz = 2 * y - y0, 2 * z - z0
    across = b * dy + c * dz
    if area.flat_end:
        room = area.flat_end - across + a * x0  # For 2 * a * x.
        if a > 0:
            last = min(last, room // (2 * a))
        elif a < 0:
            first = max(first, -(room // (-2 * a)))
        if first > last or (a == 0 and room < 0):
            return 0

    def is_outside(x: int) -> bool:
        return not in_angle(area.aim, 2 * x - x0, dy, dz, area.flat_end > 0)

    # The angle is least at this x, or else at an end of the row.
    best = (a * (dy * dy + dz * dz) // across + x0) // 2 if across > 0 else last if a > 0 else first
    for x in (best, best + 1):
        x = min(max(x, first), last)
        if not is_outside(x):
            sides = range(x, last + 1), range(x - 1, first - 1, -1)
            return sum(bisect_left(side, True, key=is_outside) for side in sides)
    return 0


def _mouth_cubes(area: Area) -> Iterator[Cube]:
    """The cone's mouth: the cubes at its origin that are inside in spite of their angle."""
    if not area.flat_end and (offsets := mouth(area.aim, area.origin)):
        x0, y0, z0 = area.origin
        low, high = (((x + x0) // 2, (y + y0) // 2, (z + z0) // 2) for x, y, z in offsets)
        for x, y, z in cubes_in((low, high)):
            if not in_angle(area.aim, 2 * x - x0, 2 * y - y0, 2 * z - z0):
                yield x, y, z
