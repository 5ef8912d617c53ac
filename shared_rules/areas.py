"""Areas on the grid, and who is in them.

Points are in half cubes, so that they can lie between cubes: (6, 8, -4) is the centre of the cube
(3, 4, -2), and (7, 9, -3) is one of its corners.

A cube is inside, unless the rule set has `true_shapes`, if:

- Sphere: its distance is at most the radius, with each axis's offset rounded up to whole cubes.
  From a corner, that gives D20's templates.
- Cone: it is in the sphere of that length, and its centre is ahead and at most 45 degrees off the
  aim. The foremost cubes that touch the origin are inside at any angle.
- Line: it is in that sphere, its centre is ahead, and the ray goes through its inside. Along a face
  or an edge the ray takes its caster's side, or else the later column, later row or higher layer.
- Wide line: its centre is ahead by at most the length, and at most half the width from the ray.
- Cylinder: it is within the radius from above. The layers count down from the highest one whose
  centre is not above the origin.
- Wall: see `_wall_meets`. The layers count up from the origin's.
"""

from shared_rules import RuleError
from shared_rules.beams import (
    ahead,
    in_angle,
    may_be_in_angle,
    may_be_near,
    mouth,
    ray_enters,
    root,
)
from shared_rules.creature import Creature, require_square
from shared_rules.rule_sets import RuleSet
from shared_rules.space import (
    FEET_PER_CUBE,
    MAX_FEET,
    Box,
    Cube,
    Point,
    centre_of,
    common,
    gaps,
    grown,
    halves,
    longest_side,
    nearest,
    sliced,
)

SHAPES = ("sphere", "cone", "line", "cylinder", "emanation", "cube")
WALL = "wall"  # Unlike those, it can't be given by a depth alone.
AIMED_SHAPES = ("cone", "line")
FROM_THE_CASTER = ("cone", "line", "emanation")
MAX_WIDTH_FEET = 100
_CORNER_CONE_FEET = 20  # From this length on, D20's cones start at a corner of the grid.


class Area:
    """A placed area. `aim` is a direction, not a point.

    `side` is 1 or -1 on each axis: the side that a line takes where it runs along a face. An
    emanation spreads from the cubes of `around`. It, a cone and a line never catch their `source`.
    `across_feet` is the height of a cylinder or a wall, or a wide line's width.
    """

    def __init__(
        self,
        shape: str,
        feet: int,
        origin: Point,
        aim: Point = (0, 0, 0),
        across_feet: int = 0,
        side: Point = (1, 1, 1),
        source: Creature | None = None,
        around: Creature | None = None,
        *,
        rules: RuleSet,
    ) -> None:
        check_size(shape, feet, across_feet)
        if shape in AIMED_SHAPES and not any(aim):
            raise RuleError("A %s needs a direction. Aim it toward another point." % shape)
        self.shape = shape
        self.feet = feet
        self.origin = origin
        self.aim = aim
        self.across_feet = across_feet
        self.side = side
        self.source = source
        self.rules = rules
        self.radius = radius = feet // FEET_PER_CUBE
        # Of a cone or a line with a flat end: how far ahead that is, as `beams.ahead` counts.
        self.flat_end = 0
        if (shape == "cone" and rules.true_shapes) or (shape == "line" and across_feet):
            self.flat_end = root(4 * radius * radius * sum(part * part for part in aim))
            radius = rim(radius) + across_feet // (2 * FEET_PER_CUBE)
        x, y, z = origin
        above, below = ((x + 1) // 2, (y + 1) // 2, (z + 1) // 2), (x // 2, y // 2, z // 2)
        self.around = around
        if shape == "emanation" and not around:
            span = (1 + x % 2, 1 + y % 2, 1 + z % 2)
            self.around = Creature("", "", at=below, span=span, rules=rules)
        # No cube of the area lies outside these bounds.
        self.bounds = grown(self.around.box if self.around else (above, below), radius)
        if shape == "cube":
            self.bounds = above, grown((above, above), radius - 1)[1]
        if shape in ("cylinder", WALL):
            layers = across_feet // FEET_PER_CUBE
            top = z // 2 + (layers - 1) * (shape == WALL)
            self.bounds = sliced(self.bounds, 2, top - layers + 1, top)


class DepthBlast:
    """A blast of which only the depth is known, in half cubes.

    An emanation spreads from one cube, and a cube's depth is that of its lowest layer.
    Its `source` is as an `Area`'s.
    """

    def __init__(
        self,
        shape: str,
        feet: int,
        half_depth: int,
        across_feet: int,
        rules: RuleSet,
        source: Creature | None = None,
    ) -> None:
        self.shape = shape
        self.feet = feet
        self.half_depth = half_depth
        self.across_feet = across_feet
        self.rules = rules
        self.source = source

    def reaches_layer(self, depth: int) -> bool:
        shape, half_depth, rules = self.shape, self.half_depth, self.rules
        radius, corner, rise = (
            self.feet // FEET_PER_CUBE,
            half_depth % 2,
            abs(2 * depth - half_depth),
        )
        if shape == "cylinder":
            return 0 <= half_depth // 2 - depth < self.across_feet // FEET_PER_CUBE
        if shape == "line" and self.across_feet:
            return rise * rise + corner <= (self.across_feet // FEET_PER_CUBE) ** 2
        if shape in ("line", "cube"):
            return 0 <= depth - (half_depth + 1) // 2 < (radius if shape == "cube" else 1)
        if shape == "emanation":
            return rise // 2 <= radius
        if shape == "sphere":
            return rules.in_sphere(radius, corner, corner, rise)
        if rules.true_shapes:
            return in_angle((1, 0, 0), 2 * radius - 1, corner, rise, True)
        # The first row in which it has spread to this layer. Its mouth is wider than its angle.
        return rules.in_sphere(radius, 1 if rise == 1 else rise + 1 + corner, corner, rise)


def rim(length: int) -> int:
    """An upper limit, in cubes, on the distance from a cone's origin to the rim of a flat end."""
    return length + length // 8 + 1


def check_size(shape: str, feet: int, across_feet: int = 0) -> None:
    if shape not in SHAPES and shape != WALL:
        known = ", ".join(SHAPES)
        raise RuleError("There is no shape '%s'. Use one of: %s, wall." % (shape, known))
    _check_length("size", feet)
    if shape in ("cylinder", WALL):
        if not across_feet:
            raise RuleError("A %s needs a height. Give one in feet, such as 20." % shape)
        _check_length("height", across_feet)


def point_of(creature: Creature) -> Point:
    """The centre of a block's box, or of a chain's head."""
    return centre_of(own_box(creature))


def own_box(creature: Creature) -> Box:
    """The box that stands for a creature as a point or a caster."""
    require_square(creature)
    return (creature.at, creature.at) if creature.body else creature.box


def place(
    shape: str,
    feet: int,
    at: "Point | Creature",
    toward: "Point | Creature | None" = None,
    across_feet: int | None = None,
    width_feet: int | None = None,
    *,
    rules: RuleSet,
) -> Area:
    """The area that a GM describes, or a refusal."""
    check_size(shape, feet, across_feet or 0)
    if across_feet and shape not in ("cylinder", WALL):
        raise RuleError("Only a cylinder or a wall has a height. Leave it out for this %s." % shape)
    if width_feet is not None:
        if shape != "line":
            raise RuleError("Only a line has a width. Leave it out for this %s." % shape)
        _check_length("width", width_feet, MAX_WIDTH_FEET)
        across_feet = width_feet if width_feet > FEET_PER_CUBE else 0  # 5 ft is the usual line.
    origin = point_of(at) if isinstance(at, Creature) else at
    if shape not in AIMED_SHAPES and shape != WALL:
        if toward is not None:
            raise RuleError("This %s has no direction. Leave that out, or use a cone." % shape)
        if isinstance(at, Creature) and shape == "emanation":
            return Area(shape, feet, origin, source=at, rules=rules, around=at)
        if isinstance(at, Creature) and shape == "cube":
            origin = centre_of((at.at, at.at))
        return Area(shape, feet, origin, across_feet=across_feet or 0, rules=rules)
    if toward is None:
        raise RuleError("A %s needs a direction. Aim it toward a point or a creature." % shape)
    target = point_of(toward) if isinstance(toward, Creature) else toward
    if shape == WALL:
        x, y, z = at.at if isinstance(at, Creature) else (part // 2 for part in origin)
        aim = (target[0] - 2 * x, target[1] - 2 * y, 0)
        if not any(aim):
            raise RuleError("A wall runs level. Aim it toward another square.")
        return Area(shape, feet, (2 * x, 2 * y, 2 * z), aim, across_feet or 0, rules=rules)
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
    if source and shape == "cone" and feet >= _CORNER_CONE_FEET and not rules.true_shapes:
        # The nearest corner of the grid, at that height. A tie goes to the later column or row.
        origin = (origin[0] | 1, origin[1] | 1, origin[2])
    return Area(shape, feet, origin, aim, across_feet or 0, side, source, rules=rules)


def catches(area: Area | DepthBlast, creature: Creature) -> bool:
    """Whether a cube of the creature is in the area, or at a depth that a `DepthBlast` reaches.

    It may be on the table or off it.
    """
    if creature is area.source and area.shape in FROM_THE_CASTER:
        return False
    if isinstance(area, DepthBlast):
        return any(map(area.reaches_layer, range(creature.low[2], creature.high[2] + 1)))
    if not (creature.placed and meets(area, creature.box)):
        return False
    return not creature.body or any(meets(area, (cube, cube)) for cube in creature.body)


def _check_length(what: str, feet: int, most: int = MAX_FEET) -> None:
    if not FEET_PER_CUBE <= feet <= most or feet % FEET_PER_CUBE:
        raise RuleError(
            "A %s of %s ft is not possible. Use a multiple of 5, from 5 to %d." % (what, feet, most)
        )


def meets(area: Area, box: Box) -> bool:
    """Whether a cube of the box is in the area. A box that is partly inside is halved."""
    if area.shape == "sphere":
        return _in_range(area, box)
    inside = common(box, area.bounds)
    if inside is None or area.shape == "cube":
        return inside is not None
    if area.around:
        distance, radius = area.rules.distance, area.radius
        return any(distance(*gaps(own, inside)) <= radius for own in area.around.boxes())
    if area.shape == "cylinder":
        return _in_range(area, inside)
    if area.shape == WALL:
        return _wall_meets(area, inside)
    aim = area.aim
    cone = area.shape == "cone"
    if cone and not area.flat_end:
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
            if _cone_meets_a_likely_cube(area, part, start):
                return True
            if not length or not may_be_in_angle(aim, offsets, area.flat_end > 0):
                continue
        elif area.flat_end:
            if not may_be_near(aim, offsets, area.across_feet // FEET_PER_CUBE):
                continue
            if not length:
                return True
        elif not ray_enters(aim, area.side, offsets):
            continue
        elif hindmost > 0 and _all_in_range(area, offsets):
            return True
        parts += halves(part, axis, start)
    return False


def _wall_meets(area: Area, box: Box) -> bool:
    """It has one square in each column or row that it crosses: the nearest to its aim."""
    aim, (low, high) = area.aim, _offsets(area, box)
    main = 1 if abs(aim[1]) > abs(aim[0]) else 0
    for along in range(low[main] // 2, high[main] // 2 + 1):
        aside = (2 * along * aim[1 - main] + aim[main]) // (2 * aim[main])
        is_on_it = along * aim[main] >= 0 and area.rules.distance(along, aside, 0) < area.radius
        if is_on_it and low[1 - main] <= 2 * aside <= high[1 - main]:
            return True
    return False


def _cone_meets_a_likely_cube(area: Area, part: Box, start: Cube) -> bool:
    """Tries two cubes of the part: the nearest to the origin, and the nearest to the aim."""
    a, b, c = aim = area.aim
    x, y, z = start
    closest = nearest(part, start)
    run = max(abs(closest[0] - x), abs(closest[1] - y), abs(closest[2] - z)) + 1
    scale = max(abs(a), abs(b), abs(c))
    on_aim = nearest(part, (x + a * run // scale, y + b * run // scale, z + c * run // scale))
    for cube in (closest,) if on_aim == closest else (on_aim, closest):
        dx, dy, dz = _offsets(area, (cube, cube))[0]
        if in_angle(aim, dx, dy, dz, area.flat_end > 0) and _in_range(area, (cube, cube)):
            return True
    return False


def _offsets(area: Area, box: Box) -> Box:
    """From the origin to the centres of a box's two corner cubes, in half cubes."""
    x, y, z = area.origin
    (ax, ay, az), (bx, by, bz) = box
    return (2 * ax - x, 2 * ay - y, 2 * az - z), (2 * bx - x, 2 * by - y, 2 * bz - z)


def _in_range(area: Area, box: Box) -> bool:
    """The sphere's test (on x and y alone for a cylinder), for the nearest cube of a box."""
    if area.flat_end:
        return ahead(area.aim, _offsets(area, box))[0] <= area.flat_end
    x, y, z = area.origin
    (ax, ay, az), (bx, by, bz) = box
    # An origin between cubes is half a cube from the nearest centre, even inside the box.
    dx = max(x % 2, 2 * ax - x, x - 2 * bx)
    dy = max(y % 2, 2 * ay - y, y - 2 * by)
    dz = 0 if area.shape == "cylinder" else max(z % 2, 2 * az - z, z - 2 * bz)
    return area.rules.in_sphere(area.radius, dx, dy, dz)


def _all_in_range(area: Area, offsets: Box) -> bool:
    x, y, z = (max(-offsets[0][axis], offsets[1][axis]) for axis in range(3))
    return area.rules.in_sphere(area.radius, x, y, z)
