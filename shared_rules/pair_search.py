"""Finds two opposite cubes in two boxes, without listing the cubes of a big one.

The boxes are halved again and again. A pair of boxes is dropped as soon as a cheap test shows that
no line between them can flank, and only `opposite` ever says yes. So the cheap tests may give false
positives, never false negatives.
"""

from shared_rules.creature import Creature
from shared_rules.opposite import AXES, axis_body, opposite
from shared_rules.space import Box, Cube, cubes_in, halves, middle_of, nearest, sliced
from shared_rules.threat import flanking_reach, strikes_from

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

# Up to these counts, trying every pair of cubes costs less than halving.
_FEW_PAIRS = 4
_FEW_PAIRS_FOR_CHAIN = 32


def search(
    victim: Creature, first: Creature, first_box: Box, second: Creature, second_box: Box
) -> "Iterator[tuple[Cube, Cube] | None]":
    """Yields None between steps, then opposite cubes that both threaten from, if there are any.

    A box of one cube is not checked for reach: it may be a serpent's coil, which strikes nothing.
    """
    body = axis_body(victim)
    first_given = first_box[0] == first_box[1]
    second_given = second_box[0] == second_box[1]

    def both_strike(ones: Box, others: Box) -> bool:
        return (first_given or strikes_from(first, ones, victim, flanking_reach(first))) and (
            second_given or strikes_from(second, others, victim, flanking_reach(second))
        )

    # A line through the centre of a block, or of a chain's end, is the likeliest to flank.
    if body:
        pivots = [(body[0], body[0]), (body[-1], body[-1])]
        pending = [(first_box, second_box, 0)]
    else:
        pivots = [victim.box]
        pending = _either_side(victim.box, first_box, second_box)
    middle = middle_of(victim.box)
    while pending:
        ones, others, along = pending.pop()
        if _volume(ones) * _volume(others) <= (_FEW_PAIRS_FOR_CHAIN if body else _FEW_PAIRS):
            theirs = cubes_in(others)
            for p in cubes_in(ones):
                for q in theirs:
                    if opposite(victim, p, q) and both_strike((p, p), (q, q)):
                        yield p, q
                        return
                    yield None
            continue
        if not (
            _may_cross(body, ones, others) if body else _may_pass(victim.box, along, ones, others)
        ):
            yield None
            continue
        for pivot in pivots:
            q = nearest(others, _mirrored(pivot, nearest(ones, middle_of(pivot))))
            p = nearest(ones, _mirrored(pivot, q))
            if opposite(victim, p, q) and both_strike((p, p), (q, q)):
                yield p, q
                return
        yield None
        if body and not _may_pierce(body, ones, others):
            continue
        if both_strike(ones, others):
            in_ones, axis = _side_to_cut(None if body else victim.box, ones, others)
            for half in halves(ones if in_ones else others, axis, middle):
                pending.append((half, others, along) if in_ones else (ones, half, along))
        yield None


def _volume(box: Box) -> int:
    (ax, ay, az), (bx, by, bz) = box
    return (bx - ax + 1) * (by - ay + 1) * (bz - az + 1)


def _mirrored(pivot: Box, cube: Cube) -> Cube:
    """The cube that is as far beyond the centre of `pivot` as this one is before it."""
    low, high = pivot
    return low[0] + high[0] - cube[0], low[1] + high[1] - cube[1], low[2] + high[2] - cube[2]


def _either_side(box: Box, ones: Box, others: Box) -> list[tuple[Box, Box, int]]:
    """The parts of the two boxes that lie beyond opposite faces, with the axis of those faces."""
    pairs = []
    for axis in range(3):
        below, above = box[0][axis] - 1, box[1][axis] + 1
        if ones[0][axis] <= below and others[1][axis] >= above:
            pairs.append((_up_to(ones, axis, below), _down_to(others, axis, above), axis))
        if others[0][axis] <= below and ones[1][axis] >= above:
            pairs.append((_down_to(ones, axis, above), _up_to(others, axis, below), axis))
    return pairs


def _up_to(box: Box, axis: int, end: int) -> Box:
    return box if box[1][axis] <= end else sliced(box, axis, box[0][axis], end)


def _down_to(box: Box, axis: int, start: int) -> Box:
    return box if box[0][axis] >= start else sliced(box, axis, start, box[1][axis])


def _side_to_cut(block: Box | None, ones: Box, others: Box) -> tuple[bool, int]:
    """Whether to cut `ones` rather than `others`, and across which axis: the longest that matters.

    An axis on which both boxes are level with a block comes last, since it is no obstacle.
    """
    best = (False, 0, False, 0)
    for axis in range(3):
        matters = block is None or any(
            box[0][axis] > block[1][axis] or box[1][axis] < block[0][axis] for box in (ones, others)
        )
        for in_ones, (low, high) in ((True, ones), (False, others)):
            if high[axis] > low[axis]:
                best = max(best, (matters, high[axis] - low[axis], in_ones, axis))
    return best[2], best[3]


def _may_pass(block: Box, along: int, ones: Box, others: Box) -> bool:
    """False when no line between the boxes passes through both faces on this axis."""
    lower, upper = (ones, others) if ones[0][along] < others[0][along] else (others, ones)
    # In half cubes: the block's width, and the least and most that each box stands back from it.
    near, far = 2 * block[0][along] - 1, 2 * block[1][along] + 1
    width = far - near
    back = (near - 2 * lower[1][along], near - 2 * lower[0][along])
    on = (2 * upper[0][along] - far, 2 * upper[1][along] - far)
    for side in AXES[along][1:]:
        least, most = 2 * block[0][side] - 1, 2 * block[1][side] + 1
        # For each rim of the faces, how far to its inner side the two ends can be.
        for start, end in (
            (2 * lower[1][side] - least, 2 * upper[1][side] - least),
            (most - 2 * lower[0][side], most - 2 * upper[0][side]),
        ):
            if start >= 0 and end >= 0:
                continue
            weighed = start * on[start > 0] + end * back[end > 0]
            if weighed + (start if start < end else end) * width < 0:
                return False
            # No line through both faces is steeper than the block's own diagonal.
            if -start * width > (most - least) * back[1] or -end * width > (most - least) * on[1]:
                return False
    return True


def _may_cross(body: "Sequence[Cube]", ones: Box, others: Box) -> bool:
    """False when no line between the boxes comes within 1/3 of a cube of the chain's axis."""
    head, tail = body[0], body[-1]
    x, y, z = tail[0] - head[0], tail[1] - head[1], tail[2] - head[2]
    limits = []
    for a, b, c in ((0, z, -y), (-z, 0, x), (y, -x, 0), (1, 0, 0), (0, 1, 0), (0, 0, 1)):
        slack = abs(a) + abs(b) + abs(c)
        if slack:
            least = most = a * head[0] + b * head[1] + c * head[2]
            run = a * x + b * y + c * z
            least, most = (least + run, most) if run < 0 else (least, most + run)
            ones_least, ones_most = _extent(ones, a, b, c)
            others_least, others_most = _extent(others, a, b, c)
            limits.append((3 * (ones_least - most) - slack, 3 * (others_least - most) - slack))
            limits.append((3 * (least - ones_most) - slack, 3 * (least - others_most) - slack))
    return _ever_within(limits)


def _may_pierce(body: "Sequence[Cube]", ones: Box, others: Box) -> bool:
    """False when no line between the boxes touches a cube of the body."""
    (a, b), (c, d) = ones, others
    west, south, bottom = min(a[0], c[0]), min(a[1], c[1]), min(a[2], c[2])
    east, north, top = max(b[0], d[0]), max(b[1], d[1]), max(b[2], d[2])
    for cube in body:
        if west <= cube[0] <= east and south <= cube[1] <= north and bottom <= cube[2] <= top:
            limits = []
            for axis in range(3):
                at = cube[axis]
                limits.append((2 * (a[axis] - at) - 1, 2 * (c[axis] - at) - 1))
                limits.append((2 * (at - b[axis]) - 1, 2 * (at - d[axis]) - 1))
            if _ever_within(limits):
                return True
    return False


def _extent(box: Box, a: int, b: int, c: int) -> tuple[int, int]:
    """The least and the most of ax + by + cz over a box."""
    return (
        a * box[a < 0][0] + b * box[b < 0][1] + c * box[c < 0][2],
        a * box[a > 0][0] + b * box[b > 0][1] + c * box[c > 0][2],
    )


def _ever_within(limits: list[tuple[int, int]]) -> bool:
    """Whether there is a point along a line at which all these linear values are 0 or less.

    Each is given as its value at the start of the line and at its end.
    """
    after, after_of, before, before_of = 0, 1, 1, 1  # The stretch that is left, as two fractions.
    for start, end in limits:
        if start > 0:
            if end > 0:
                return False
            if start * after_of > after * (start - end):
                after, after_of = start, start - end
        elif end > 0 and -start * before_of < before * (end - start):
            before, before_of = -start, end - start
    return after * before_of <= before * after_of
