"""The grid of cubes: distance, boxes and the product's limits."""

from shared_rules.depth import DEPTH_LIMIT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shared_rules.rule_sets import RuleSet

    Cube = tuple[int, int, int]
    Point = tuple[int, int, int]  # In half cubes: the cube (3, 4, -2) has its centre at (6, 8, -4).
    Box = tuple[Cube, Cube]  # The lowest and the highest corner, both included.
else:
    Cube = Point = Box = tuple  # MicroPython can't subscript a type.

FEET_PER_CUBE = 5
MAX_COLUMN = 702
MAX_ROW = 999
MAX_CHAIN = 64
MAX_SPAN = 64
MAX_FEET = 1000


def distance(dx: int, dy: int, dz: int) -> int:
    """The length of an offset, in cubes. On one layer it is D20's 5-10-5 count."""
    a, b, c = abs(dx), abs(dy), abs(dz)
    if a < b:
        a, b = b, a
    if b < c:
        b, c = c, b
        if a < b:
            a, b = b, a
    return a + (2 * b + c) // 4


def feet_apart(across: int, gap: int, rules: "RuleSet") -> int:
    """The distance at a table with no squares, from the cubes across and the gap in depth."""
    return FEET_PER_CUBE * rules.distance(across, 0, gap)


def steps(a: Cube, b: Cube) -> int:
    """The moves from one cube to another when a diagonal counts as one. Touching cubes give 1."""
    return max(abs(a[0] - b[0]), abs(a[1] - b[1]), abs(a[2] - b[2]))


def on_grid(cube: Cube) -> bool:
    """Whether a cube has a name that can be typed."""
    return 1 <= cube[0] <= MAX_COLUMN and 1 <= cube[1] <= MAX_ROW and abs(cube[2]) <= DEPTH_LIMIT


def gaps(first: Box, second: Box) -> Cube:
    """The offset between the closest cubes of two boxes, without its signs."""
    (ax, ay, az), (bx, by, bz) = first
    (cx, cy, cz), (dx, dy, dz) = second
    return (
        cx - bx if cx > bx else ax - dx if ax > dx else 0,
        cy - by if cy > by else ay - dy if ay > dy else 0,
        cz - bz if cz > bz else az - dz if az > dz else 0,
    )


def nearest(box: Box, cube: Cube) -> Cube:
    """The cube of a box that is closest to `cube`."""
    (ax, ay, az), (bx, by, bz) = box
    x, y, z = cube
    return (  # On MicroPython, min() and max() would cost several times as much.
        ax if x < ax else bx if x > bx else x,
        ay if y < ay else by if y > by else y,
        az if z < az else bz if z > bz else z,
    )


def middle_of(box: Box) -> Cube:
    """The cube at a box's centre, or the lowest of those that meet there."""
    low, high = box
    return (low[0] + high[0]) // 2, (low[1] + high[1]) // 2, (low[2] + high[2]) // 2


def centre_of(box: Box) -> Point:
    low, high = box
    return low[0] + high[0], low[1] + high[1], low[2] + high[2]


def grown(box: Box, margin: int) -> Box:
    (ax, ay, az), (bx, by, bz) = box
    return (ax - margin, ay - margin, az - margin), (bx + margin, by + margin, bz + margin)


def common(first: Box, second: Box) -> Box | None:
    """The cubes that two boxes share."""
    if gaps(first, second) != (0, 0, 0):
        return None
    return nearest(first, second[0]), nearest(first, second[1])


def sliced(box: Box, axis: int, start: int, end: int) -> Box:
    """The box with another extent on one axis."""
    (ax, ay, az), (bx, by, bz) = box
    if axis == 0:
        return (start, ay, az), (end, by, bz)
    if axis == 1:
        return (ax, start, az), (bx, end, bz)
    return (ax, ay, start), (bx, by, end)


def longest_side(box: Box) -> tuple[int, int]:
    """The steps along a box's longest side, and the axis of that side."""
    low, high = box
    return max((high[0] - low[0], 0), (high[1] - low[1], 1), (high[2] - low[2], 2))


def halves(box: Box, axis: int, toward: Cube) -> tuple[Box, Box]:
    """The box cut in two across an axis. The half nearer `toward` is last, for a stack to pop."""
    start, end = box[0][axis], box[1][axis]
    middle = (start + end) // 2
    lower, upper = sliced(box, axis, start, middle), sliced(box, axis, middle + 1, end)
    return (lower, upper) if toward[axis] > middle else (upper, lower)


def cubes_in(box: Box) -> list[Cube]:
    low, high = box
    return [
        (x, y, z)
        for x in range(low[0], high[0] + 1)
        for y in range(low[1], high[1] + 1)
        for z in range(low[2], high[2] + 1)
    ]
