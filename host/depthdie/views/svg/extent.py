"""The cubes that a picture covers. They change in steps, so that most moves leave it still."""

from collections.abc import Iterable, Sequence
from statistics import median_low

from depthdie.encounter.model import Table
from depthdie.search.nearby import around
from depthdie.views.scene import Piece
from shared_rules.depth import DEPTH_LIMIT
from shared_rules.space import MAX_COLUMN, MAX_ROW, Box

GRID: Box = ((1, 1, -DEPTH_LIMIT), (MAX_COLUMN, MAX_ROW, DEPTH_LIMIT))
_STEP = 2
_FEWEST_IN_A_MELEE, _FAR = 8, 8
_FEWEST_SQUARES, _MANY_SQUARES = 4, 8  # Of a few, one that is empty is too much to spare.
_FURTHEST_BOUND = 4  # A floor or a surface further from everyone than this is out of sight.


def far_off(pieces: Sequence[Piece]) -> list[Piece]:
    """The few that are so far from a melee that it would shrink to a dot to make room for them."""
    if len(pieces) < _FEWEST_IN_A_MELEE:
        return []
    x, y = (median_low(one.creature.at[axis] for one in pieces) for axis in (0, 1))
    distances = [max(abs(a - x), abs(b - y)) for a, b, _ in (one.creature.at for one in pieces)]
    limit = 2 * sorted(distances)[len(pieces) * 3 // 4] + _FAR
    return [one for one, distance in zip(pieces, distances, strict=True) if distance > limit]


def extent_of(boxes: Iterable[Box], table: Table) -> Box:
    """A box round those boxes."""
    (west, north, bottom), (east, south, top) = around(boxes)
    low, high = bottom - bottom % _STEP, top + top % _STEP
    if table.floor is not None and table.floor >= bottom - _FURTHEST_BOUND:
        low = min(bottom, table.floor)
    if table.surface is not None and table.surface <= top + _FURTHEST_BOUND:
        high = max(top, table.surface)
    (west, east), (north, south) = _span(west, east, MAX_COLUMN), _span(north, south, MAX_ROW)
    return (west, north, low), (east, south, high)


def _span(first: int, last: int, limit: int) -> tuple[int, int]:
    if last - first >= _MANY_SQUARES:
        first, last = first - (first - 1) % _STEP, last + last % _STEP
    first = max(1, first - max(0, _FEWEST_SQUARES - (last - first + 1)) // 2)
    return first, min(limit, max(last, first + _FEWEST_SQUARES - 1))
