"""The cubes of an area, counted or listed by rows. No die uses this."""

from shared_rules.areas import Area, DepthBlast, contains, reaches_depth
from shared_rules.beams import in_angle, mouth
from shared_rules.rule_sets import ENDLESS_BLUE, RuleSet
from shared_rules.space import FEET_PER_CUBE, Box, Cube, Point, cubes_in

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator, Sequence


def count_cubes(area: Area) -> int:
    """The number of its cubes, even those beyond the grid or off the table."""
    if area.shape == "line":
        return sum(1 for _ in _line_cubes(area))
    if area.around and area.around.body:
        return _count_around_chain(area, area.around.body)
    return sum(count_layer(area, z) for z in range(area.bounds[0][2], area.bounds[1][2] + 1))


def count_layer(area: Area, z: int) -> int:
    if area.shape == "line":
        return len(layer_squares(area, z))
    count = sum(last - first + 1 for _, first, last in _rows(area, z))
    return count + sum(cube[2] == z for cube in _mouth_cubes(area))


def layer_squares(area: Area, z: int) -> set[tuple[int, int]]:
    """The squares (x, y) that it covers on one layer."""
    if area.shape == "line":
        return {(cube[0], cube[1]) for cube in _line_cubes(area) if cube[2] == z}
    squares = {(x, y) for y, first, last in _rows(area, z) for x in range(first, last + 1)}
    return squares | {(cube[0], cube[1]) for cube in _mouth_cubes(area) if cube[2] == z}


def row_widths(
    radius: int,
    layer: int,
    inside: "Callable[[int, int, int, int], bool] | None" = None,
    between: Point = (0, 0, 0),
) -> list[int]:
    """For each row out from the middle of a sphere's layer, the greatest offset that is inside.

    Offsets are rounded up to whole cubes. `between` is 1 on each axis where they are half less.
    """
    inside = inside or ENDLESS_BLUE.in_sphere
    x, y, z = between
    widths: list[int] = []
    width = radius
    while width >= 0:
        if inside(radius, abs(2 * width - x), abs(2 * len(widths) - y), abs(2 * layer - z)):
            widths.append(width)
        else:
            width -= 1
    return widths


def _rows(area: Area, z: int) -> "Iterator[tuple[int, int, int]]":
    """Each row's y, with its first and last x. A cone's mouth is left to `_mouth_cubes`."""
    low, high = area.bounds
    if not low[2] <= z <= high[2]:
        return
    if area.around:
        yield from _rows_around(area, area.around.boxes(), z)
        return
    x0, y0, z0 = area.origin
    if area.shape == "cube" or area.flat_end:
        rows = [(y, low[0], high[0]) for y in range(low[1], high[1] + 1)]
    else:
        rise = 0 if area.shape == "cylinder" else abs(2 * z - z0)
        between = (x0 % 2, y0 % 2, rise % 2)
        widths = row_widths(area.radius, (rise + 1) // 2, area.rules.in_sphere, between)
        rows = []
        for y in range((y0 + 1) // 2 - len(widths) + 1, y0 // 2 + len(widths)):
            width = widths[(abs(2 * y - y0) + 1) // 2]
            rows.append((y, (x0 + 1) // 2 - width, x0 // 2 + width))
    for y, first, last in rows:
        if area.flat_end:
            first, last = _before_the_end(area, first, last, 2 * y - y0, 2 * z - z0)
        if area.shape == "cone" and first <= last:
            first, last = _within_angle(area, first, last, 2 * y - y0, 2 * z - z0)
        if first <= last:
            yield y, first, last


def _rows_around(area: Area, boxes: list[Box], z: int) -> "Iterator[tuple[int, int, int]]":
    """The rows of an emanation. A serpent's can have several stretches in one row."""
    stretches = _stretches_around(area, boxes, z)
    row, end = None, 0
    # A block's stretches are already sorted. Listing them could fill MicroPython's heap.
    for y, first, last in stretches if len(boxes) == 1 else sorted(stretches):
        if y != row or last > end:
            yield y, max(first, end + 1) if y == row else first, last
            row, end = y, last


def _stretches_around(area: Area, boxes: list[Box], z: int) -> "Iterator[tuple[int, int, int]]":
    widths_by_gap = {}
    for low, high in boxes:
        gap = max(0, low[2] - z, z - high[2])
        if gap not in widths_by_gap:
            widths_by_gap[gap] = row_widths(area.radius, gap, area.rules.in_range)
        widths = widths_by_gap[gap]
        for y in range(low[1] - len(widths) + 1, high[1] + len(widths)) if widths else ():
            width = widths[max(0, low[1] - y, y - high[1])]
            yield y, low[0] - width, high[0] + width


def _count_around_chain(area: Area, body: "Sequence[Cube]") -> int:
    """A layer's squares are the bits of one integer, to which each cube of the body adds a disc."""
    (left, top, lowest), (right, _, highest) = area.bounds
    radius, row_bytes, discs = area.radius, (right - left) // 8 + 1, []
    for gap in range(radius + 1):
        widths = row_widths(radius, gap, area.rules.in_range)
        rows = [
            ((2 << 2 * width) - 1 << radius - width).to_bytes(row_bytes, "little")
            for width in widths
        ]
        blank = bytes(row_bytes * (radius + 1 - len(rows)))
        discs.append(int.from_bytes(blank + b"".join(list(reversed(rows)) + rows[1:]), "little"))
    count = 0
    for layer in range(lowest, highest + 1):
        squares = 0
        for x, y, z in body:
            if abs(z - layer) <= radius:
                squares |= (
                    discs[abs(z - layer)] << (y - radius - top) * 8 * row_bytes + x - radius - left
                )
        count += bin(squares).count("1")
    return count


def _before_the_end(area: Area, first: int, last: int, dy: int, dz: int) -> tuple[int, int]:
    """Trims a row to a cone's flat end."""
    a, b, c = area.aim
    room = area.flat_end - b * dy - c * dz + a * area.origin[0]  # For 2 * a * x.
    if a:
        return (
            (first, min(last, room // (2 * a)))
            if a > 0
            else (max(first, -(room // (-2 * a))), last)
        )
    return (first, last) if room >= 0 else (0, -1)


def _within_angle(area: Area, first: int, last: int, dy: int, dz: int) -> tuple[int, int]:
    """Trims a row to the cone, which is convex: find one cube inside, then bisect to each end."""
    aim, x0, narrow = area.aim, area.origin[0], area.flat_end > 0
    across = aim[1] * dy + aim[2] * dz
    if across > 0:  # The angle is least at this x. Otherwise it is least at an end of the row.
        best = (aim[0] * (dy * dy + dz * dz) // across + x0) // 2
    else:
        best = last if aim[0] > 0 else first
    for x in (best, best + 1):
        inside = min(max(x, first), last)
        if in_angle(aim, 2 * inside - x0, dy, dz, narrow):
            break
    else:
        return 0, -1
    ends = []
    for end in (first, last):
        good, bad = inside, end
        if in_angle(aim, 2 * end - x0, dy, dz, narrow):
            good = end
        while abs(good - bad) > 1:
            middle = (good + bad) // 2
            if in_angle(aim, 2 * middle - x0, dy, dz, narrow):
                good = middle
            else:
                bad = middle
        ends.append(good)
    return ends[0], ends[1]


def _mouth_cubes(area: Area) -> list[Cube]:
    """The cone's mouth: the cubes at its origin that are inside in spite of their angle."""
    offsets = mouth(area.aim, area.origin) if area.shape == "cone" and not area.flat_end else None
    if offsets is None:
        return []
    x0, y0, z0 = area.origin
    low, high = (((x + x0) // 2, (y + y0) // 2, (z + z0) // 2) for x, y, z in offsets)
    return [
        (x, y, z)
        for x, y, z in cubes_in((low, high))
        if not in_angle(area.aim, 2 * x - x0, 2 * y - y0, 2 * z - z0)
    ]


def _line_cubes(area: Area) -> "Iterator[Cube]":
    """In each slice across the ray's main axis, tries the few cubes around the ray."""
    origin, aim = area.origin, area.aim
    main = max(range(3), key=lambda axis: abs(aim[axis]))
    for at in range(area.bounds[0][main], area.bounds[1][main] + 1):
        run = 2 * at - origin[main]
        if run * aim[main] < 0:
            continue
        low = [(origin[axis] + aim[axis] * run // aim[main]) // 2 for axis in range(3)]
        x, y, z = (start + (axis != main) for axis, start in enumerate(low))
        for cube in cubes_in(((low[0], low[1], low[2]), (x, y, z))):
            if contains(area, cube):
                yield cube


def footprint(
    shape: str,
    feet: int,
    half_depth: int,
    depth: int,
    height_feet: int = 0,
    rules: RuleSet = ENDLESS_BLUE,
) -> int:
    """The squares covered on one layer by an area of which only the size and the depth are known.

    Between two layers its origin is a corner of the grid. On a layer it is the centre of a cube,
    or of a face for a cone or line. Those are aimed level along the grid.
    """
    corner = half_depth % 2
    if not reaches_depth(shape, feet, half_depth, depth, height_feet, rules):
        return 0
    if shape == "line":
        return feet // FEET_PER_CUBE
    across = corner if shape != "emanation" else 0
    origin = (1 if shape == "cone" else across, across, half_depth)
    return count_layer(Area(shape, feet, origin, (1, 0, 0), height_feet, rules=rules), depth)


def footprints(blast: DepthBlast) -> dict[int, int]:
    """The squares that it covers, by depth."""
    middle, span = blast.half_depth // 2, max(blast.feet, blast.height_feet) // FEET_PER_CUBE + 1
    return {
        depth: footprint(
            blast.shape, blast.feet, blast.half_depth, depth, blast.height_feet, blast.rules
        )
        for depth in range(middle - span, middle + span + 1)
    }
