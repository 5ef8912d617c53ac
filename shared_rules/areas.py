"""Spheres, cones, lines and cylinders on the grid. `volume` counts and lists their cubes.

Points are in half cubes, so that they can lie between cubes: (6, 8, -4) is the centre of the cube
(3, 4, -2), and (7, 9, -3) is one of its corners.
"""

from shared_rules import RuleError
from shared_rules.beams import ahead, in_angle, may_be_in_angle, mouth, ray_enters
from shared_rules.creature import Creature, require_square
from shared_rules.space import (
    FEET_PER_CUBE,
    MAX_FEET,
    Box,
    Cube,
    Point,
    common,
    distance,
    halves,
    longest_side,
    nearest,
    sliced,
)

SHAPES = ("sphere", "cone", "line", "cylinder")
AIMED_SHAPES = ("cone", "line")


class Area:
    """A placed area. `aim` is a direction, not a point. A cone or line never catches its `source`.

    `side` is 1 or -1 on each axis: the side that a line takes where it runs along a face.
    """

    def __init__(
        self,
        shape: str,
        feet: int,
        origin: Point,
        aim: Point = (0, 0, 0),
        height_feet: int = 0,
        side: Point = (1, 1, 1),
        source: Creature | None = None,
    ) -> None:
        check_size(shape, feet, height_feet)
        if shape in AIMED_SHAPES and not any(aim):
            raise RuleError("A %s needs a direction. Aim it toward another point." % shape)
        self.shape = shape
        self.feet = feet
        self.origin = origin
        self.aim = aim
        self.height_feet = height_feet
        self.side = side
        self.source = source
        self.radius = radius = feet // FEET_PER_CUBE
        x, y, z = origin
        # No cube of the area lies outside these bounds.
        self.bounds: Box = (
            ((x + 1) // 2 - radius, (y + 1) // 2 - radius, (z + 1) // 2 - radius),
            (x // 2 + radius, y // 2 + radius, z // 2 + radius),
        )
        if shape == "cylinder":
            self.bounds = sliced(self.bounds, 2, z // 2 - height_feet // FEET_PER_CUBE + 1, z // 2)


class DepthBlast:
    """A blast of which only the depth is known, in half cubes."""

    def __init__(self, shape: str, feet: int, half_depth: int, height_feet: int = 0) -> None:
        self.shape = shape
        self.feet = feet
        self.half_depth = half_depth
        self.height_feet = height_feet

    def reaches_layer(self, depth: int) -> bool:
        return reaches_depth(self.shape, self.feet, self.half_depth, depth, self.height_feet)

    def footprints(self) -> dict[int, int]:
        """The squares that it covers, by depth."""
        middle, span = self.half_depth // 2, max(self.feet, self.height_feet) // FEET_PER_CUBE + 1
        return {
            depth: footprint(self.shape, self.feet, self.half_depth, depth, self.height_feet)
            for depth in range(middle - span, middle + span + 1)
        }


def check_size(shape: str, feet: int, height_feet: int = 0) -> None:
    if shape not in SHAPES:
        raise RuleError("There is no shape '%s'. Use one of: %s." % (shape, ", ".join(SHAPES)))
    _check_length("size", feet)
    if shape == "cylinder":
        if not height_feet:
            raise RuleError("A cylinder needs a height. Give one in feet, such as 40.")
        _check_length("height", height_feet)


def point_of(creature: Creature) -> Point:
    """The centre of a block's box, or of a chain's head."""
    low, high = own_box(creature)
    return low[0] + high[0], low[1] + high[1], low[2] + high[2]


def own_box(creature: Creature) -> Box:
    """The box that stands for a creature as a point or a caster."""
    require_square(creature)
    return (creature.at, creature.at) if creature.body else creature.box


def place(
    shape: str,
    feet: int,
    at: "Point | Creature",
    toward: "Point | Creature | None" = None,
    height_feet: int | None = None,
) -> Area:
    """The area that a GM describes, or a refusal."""
    check_size(shape, feet, height_feet or 0)
    if height_feet and shape != "cylinder":
        raise RuleError("Only a cylinder has a height. Leave it out for a %s." % shape)
    origin = point_of(at) if isinstance(at, Creature) else at
    if shape not in AIMED_SHAPES:
        if toward is not None:
            raise RuleError("A %s has no direction. Leave that out, or use a cone." % shape)
        return Area(shape, feet, origin, height_feet=height_feet or 0)
    if toward is None:
        raise RuleError("A %s needs a direction. Aim it toward a point or a creature." % shape)
    target = point_of(toward) if isinstance(toward, Creature) else toward
    source, side = None, (1, 1, 1)
    if isinstance(at, Creature):
        source = at
        (ax, ay, az), (bx, by, bz) = own_box(at)
        top = (2 * bx + 1, 2 * by + 1, 2 * bz + 1)
        origin = nearest(((2 * ax - 1, 2 * ay - 1, 2 * az - 1), top), target)
        if origin == target:
            raise RuleError("The %s is aimed inside %s. Aim it further out." % (shape, at.name))
        x, y, z = (-1 if origin[axis] == top[axis] else 1 for axis in range(3))
        side = (x, y, z)
    aim = (target[0] - origin[0], target[1] - origin[1], target[2] - origin[2])
    return Area(shape, feet, origin, aim, 0, side, source)


def catches(area: Area | DepthBlast, creature: Creature) -> bool:
    """Whether a cube of the creature is in the area, or at a depth that a `DepthBlast` reaches.

    It may be on the table or off it.
    """
    if isinstance(area, DepthBlast):
        return any(map(area.reaches_layer, range(creature.low[2], creature.high[2] + 1)))
    if creature is area.source and area.shape in AIMED_SHAPES:
        return False
    if not (creature.placed and _meets(area, creature.box)):
        return False
    return not creature.body or any(contains(area, cube) for cube in creature.body)


def contains(area: Area, cube: Cube) -> bool:
    return _meets(area, (cube, cube))


def footprint(shape: str, feet: int, half_depth: int, depth: int, height_feet: int = 0) -> int:
    """The squares covered on one layer by an area of which only the size and the depth are known.

    Between two layers its origin is a corner of the grid. On a layer it is the centre of a cube,
    or of a face for a cone or line, as if cast by a creature. Those are aimed level along the grid.
    """
    if not reaches_depth(shape, feet, half_depth, depth, height_feet):
        return 0
    radius = feet // FEET_PER_CUBE
    if shape == "line":
        return radius
    corner = half_depth % 2
    rise = 0 if shape == "cylinder" else abs(2 * depth - half_depth)
    widths = row_widths(radius, (rise + 1) // 2)
    if shape != "cone":
        rows = [2 * width + 1 - corner for width in widths]
        return 2 * sum(rows[1:]) + (0 if corner else rows[0])
    squares = 2 if corner and rise == 1 else 0  # The mouth, which is wider than the angle.
    spread = 0
    for row in range(1, len(widths)):
        while in_angle((1, 0, 0), 2 * row - 1, 2 * spread + 2 - corner, rise):
            spread += 1
        if in_angle((1, 0, 0), 2 * row - 1, corner, rise):
            squares += 2 * min(spread, widths[row]) + 1 - corner
    return squares


def reaches_depth(shape: str, feet: int, half_depth: int, depth: int, height_feet: int = 0) -> bool:
    """Whether `footprint` is above 0, at a fraction of its cost."""
    check_size(shape, feet, height_feet)
    if shape == "cylinder":
        return 0 <= half_depth // 2 - depth < height_feet // FEET_PER_CUBE
    if shape == "line":
        return depth == (half_depth + 1) // 2
    corner = half_depth % 2
    layer = (abs(2 * depth - half_depth) + 1) // 2
    row = corner
    if shape == "cone":  # The first row in which it has spread to this layer.
        row = 1 if corner and layer == 1 else layer + 1
    return distance(row, corner, layer) <= feet // FEET_PER_CUBE


def reach_at_depth(
    shape: str, feet: int, half_depth: int, depth: int, height_feet: int = 0
) -> int | None:
    """The feet across that `footprint` reaches from its origin; None for a layer that is clear.

    They are counted along the grid: on a diagonal, a layer far from the origin can reach further.
    """
    if not reaches_depth(shape, feet, half_depth, depth, height_feet):
        return None
    layer = 0 if shape == "cylinder" else (abs(2 * depth - half_depth) + 1) // 2
    across = radius = feet // FEET_PER_CUBE
    while distance(across, half_depth % 2, layer) > radius:
        across -= 1
    return FEET_PER_CUBE * across


def row_widths(radius: int, layer: int) -> list[int]:
    """For each row out from the middle of a sphere's layer, the greatest offset that is inside."""
    widths: list[int] = []
    width = radius
    while width >= 0:
        if distance(width, len(widths), layer) <= radius:
            widths.append(width)
        else:
            width -= 1
    return widths


def _check_length(what: str, feet: int) -> None:
    if not FEET_PER_CUBE <= feet <= MAX_FEET or feet % FEET_PER_CUBE:
        raise RuleError(
            "A %s of %s ft is not possible. Use a multiple of 5, from 5 to %d."
            % (what, feet, MAX_FEET)
        )


def _meets(area: Area, box: Box) -> bool:
    """Whether a cube of the box is in the area. A box that is hard to call is halved."""
    if area.shape == "sphere":
        return _in_range(area, box)
    inside = common(box, area.bounds)
    if inside is None:
        return False
    if area.shape == "cylinder":
        return _in_range(area, inside)
    aim = area.aim
    cone = area.shape == "cone"
    if cone:
        first_cubes = mouth(aim, area.origin)
        if first_cubes and common(first_cubes, _offsets(area, inside)):
            return True
    start = (area.origin[0] // 2, area.origin[1] // 2, area.origin[2] // 2)
    parts = [inside]
    while parts:
        part = parts.pop()
        offsets = _offsets(area, part)
        hindmost, foremost = ahead(aim, offsets)
        if foremost <= 0 or not _in_range(area, part):
            continue
        length, axis = longest_side(part)
        if cone:
            if _cone_plainly_meets(area, part, start):
                return True
            if not length or not may_be_in_angle(aim, offsets):
                continue
        elif not ray_enters(aim, area.side, offsets):
            continue
        elif hindmost > 0 and _all_in_range(area, offsets):
            return True
        parts += halves(part, axis, start)
    return False


def _cone_plainly_meets(area: Area, part: Box, start: Cube) -> bool:
    """Tries the cubes that are likeliest: the nearest, and the nearest to the cone's spine."""
    a, b, c = aim = area.aim
    x, y, z = start
    closest = nearest(part, start)
    run = max(abs(closest[0] - x), abs(closest[1] - y), abs(closest[2] - z)) + 1
    scale = max(abs(a), abs(b), abs(c))
    spine = nearest(part, (x + a * run // scale, y + b * run // scale, z + c * run // scale))
    for cube in (closest,) if spine == closest else (spine, closest):
        if in_angle(aim, *_offsets(area, (cube, cube))[0]) and _in_range(area, (cube, cube)):
            return True
    return False


def _offsets(area: Area, box: Box) -> Box:
    """From the origin to the centres of a box's two corner cubes, in half cubes."""
    x, y, z = area.origin
    (ax, ay, az), (bx, by, bz) = box
    return (2 * ax - x, 2 * ay - y, 2 * az - z), (2 * bx - x, 2 * by - y, 2 * bz - z)


def _in_range(area: Area, box: Box) -> bool:
    """The sphere's test (on x and y alone for a cylinder), for the nearest cube of a box."""
    x, y, z = area.origin
    (ax, ay, az), (bx, by, bz) = box
    # An origin between cubes counts as a whole cube from the nearest, even inside the box.
    dx = max(x % 2, ax - x // 2, (x + 1) // 2 - bx)
    dy = max(y % 2, ay - y // 2, (y + 1) // 2 - by)
    dz = 0 if area.shape == "cylinder" else max(z % 2, az - z // 2, (z + 1) // 2 - bz)
    return distance(dx, dy, dz) <= area.radius


def _all_in_range(area: Area, offsets: Box) -> bool:
    x, y, z = ((max(-offsets[0][axis], offsets[1][axis]) + 1) // 2 for axis in range(3))
    return distance(x, y, z) <= area.radius
