"""Whether two cubes are opposite across a victim. The line in question joins their centres.

With a `unit` of 2, its ends are points in half cubes, such as the centres of big creatures.
"""

from shared_rules.creature import Creature
from shared_rules.space import Box, Cube, Point, centre_of, common

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

# Each axis, followed by the two that lie across it.
AXES = ((0, 1, 2), (1, 0, 2), (2, 0, 1))


def axis_body(victim: Creature) -> "Sequence[Cube] | None":
    """The body to use the chain's test on. None for a block, and for a chain of one cube."""
    body = victim.body
    return body if body is not None and len(body) > 1 else None


def opposite(victim: Creature, p: Cube, q: Cube, unit: int = 1) -> bool:
    body = victim.body
    if body is None or len(body) == 1:
        return through_faces(victim.box, p, q, unit)
    return (
        crosses_axis(body[0], body[-1], p, q, unit)
        and not is_inside(victim, p, unit)
        and not is_inside(victim, q, unit)
        and through_body(body, p, q, unit)
    )


def centre_line(victim: Creature, ones: Box, theirs: Box) -> "tuple[Point, Point, bool]":
    """The ends of the line between two spaces' centres, and whether they are opposite.

    If all three have a layer in common, the line lies on it, as on a flat map.
    """
    p, q = centre_of(ones), centre_of(theirs)
    lowest = max(ones[0][2], theirs[0][2], victim.box[0][2])
    highest = min(ones[1][2], theirs[1][2], victim.box[1][2])
    for z in range(lowest, highest + 1):
        p, q = (p[0], p[1], 2 * z), (q[0], q[1], 2 * z)
        if z == highest or not victim.body or opposite(victim, p, q, 2):
            break  # A block is the same on each of its layers.
    return p, q, opposite(victim, p, q, 2)


def is_inside(victim: Creature, point: Cube, unit: int = 1) -> bool:
    """Its surface counts as inside."""
    if victim.body and unit == 1:
        return point in victim.body
    x, y, z = point
    around = (x // unit, y // unit, z // unit), (-(-x // unit), -(-y // unit), -(-z // unit))
    if body := victim.body:
        xs, ys, zs = map(set, zip(*around))
        return any((a, b, c) in body for a in xs for b in ys for c in zs)
    return any(common(box, around) for box in victim.boxes())


def through_faces(box: Box, p: Cube, q: Cube, unit: int = 1) -> bool:
    """Whether the line passes through two opposite faces of a box, their edges included."""
    low, high = box
    for along, across, other in AXES:
        before, after = unit * (low[along] - 1), unit * (high[along] + 1)
        if p[along] <= before and q[along] >= after:
            start, end = p, q
        elif q[along] <= before and p[along] >= after:
            start, end = q, p
        else:
            continue
        # In half units, the faces lie `near` and `far` along a line that runs for 2 * `run`.
        run = end[along] - start[along]
        near = 2 * (before - start[along]) + unit
        far = 2 * (after - start[along]) - unit
        for side in (across, other):
            origin = start[side]
            rise = end[side] - origin
            least = (2 * (unit * low[side] - origin) - unit) * run
            most = (2 * (unit * high[side] - origin) + unit) * run
            if not (least <= rise * near <= most and least <= rise * far <= most):
                break
        else:
            return True
    return False


def through_body(body: "Sequence[Cube]", p: Cube, q: Cube, unit: int = 1) -> bool:
    """Whether the line passes through the inside of one of these cubes."""
    px, py, pz = p
    dx, dy, dz = q[0] - px, q[1] - py, q[2] - pz
    ax, ay, az = unit * abs(dx), unit * abs(dy), unit * abs(dz)
    for x, y, z in body:
        x = unit * x - px
        y = unit * y - py
        z = unit * z - pz
        # The cube lies between the ends, and seen along each axis its outline straddles the line.
        if (
            x * (dx - x) >= 0
            and y * (dy - y) >= 0
            and z * (dz - z) >= 0
            and 2 * abs(x * dy - y * dx) < (ax + ay or 1)
            and 2 * abs(y * dz - z * dy) < (ay + az or 1)
            and 2 * abs(z * dx - x * dz) < (az + ax or 1)
        ):
            return True
    return False


def crosses_axis(head: Cube, tail: Cube, p: Cube, q: Cube, unit: int = 1) -> bool:
    """Whether the two lines' closest points are on both segments, at most 1/3 of a cube apart.

    The segments' ends count. Parallel lines cross only where they overlap.
    """
    px, py, pz = p
    hx, hy, hz = unit * head[0], unit * head[1], unit * head[2]
    dx, dy, dz = q[0] - px, q[1] - py, q[2] - pz
    ax, ay, az = unit * tail[0] - hx, unit * tail[1] - hy, unit * tail[2] - hz
    wx, wy, wz = hx - px, hy - py, hz - pz
    nx, ny, nz = dy * az - dz * ay, dz * ax - dx * az, dx * ay - dy * ax
    normal = nx * nx + ny * ny + nz * nz
    apart = wx * nx + wy * ny + wz * nz
    if 9 * apart * apart > unit * unit * normal:
        return False
    mx, my, mz = wy * dz - wz * dy, wz * dx - wx * dz, wx * dy - wy * dx
    if normal:
        # How far along the axis, and then the line, the closest points are, in 1/normal parts.
        return (
            0 <= mx * nx + my * ny + mz * nz <= normal
            and 0
            <= (wy * az - wz * ay) * nx + (wz * ax - wx * az) * ny + (wx * ay - wy * ax) * nz
            <= normal
        )
    length = dx * dx + dy * dy + dz * dz
    head_along = wx * dx + wy * dy + wz * dz
    off_line = mx * mx + my * my + mz * mz
    if head == tail:  # A torn chain can have its head on its tail. Its axis is then a point.
        return length > 0 and 0 <= head_along <= length and 9 * off_line <= unit * unit * length
    tail_along = head_along + ax * dx + ay * dy + az * dz
    return (
        length > 0
        and off_line == 0
        and min(head_along, tail_along) <= length
        and max(head_along, tail_along) >= 0
    )
