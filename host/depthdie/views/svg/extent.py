"""The cubes that a picture covers. They change in steps, so that most moves leave it still."""

from collections.abc import Iterable

from depthdie.encounter.model import Table
from shared_rules.space import MAX_COLUMN, MAX_ROW, Box

_SQUARES, _LAYERS = 2, 3  # The steps.
_FURTHEST_BOUND = 20  # A floor or a surface further from everyone than this is out of sight.


def extent_of(boxes: Iterable[Box], table: Table) -> Box:
    """It has a square to spare on each side, and takes in the table top."""
    (west, north, bottom), (east, south, top) = around(boxes)
    bottom, top = min(bottom, -1), max(top, 1)
    low, high = bottom // _LAYERS * _LAYERS, -(-top // _LAYERS) * _LAYERS
    if table.floor is not None and table.floor >= bottom - _FURTHEST_BOUND:
        low = min(bottom, table.floor)
    if table.surface is not None and table.surface <= top + _FURTHEST_BOUND:
        high = max(top, table.surface)
    west, north = (max(1, (edge - 2) // _SQUARES * _SQUARES + 1) for edge in (west, north))
    east, south = ((edge + _SQUARES) // _SQUARES * _SQUARES for edge in (east, south))
    return (west, north, low), (min(east, MAX_COLUMN), min(south, MAX_ROW), high)


def around(boxes: Iterable[Box]) -> Box:
    xs, ys, zs = zip(*(corner for box in boxes for corner in box), strict=True)
    return (min(xs), min(ys), min(zs)), (max(xs), max(ys), max(zs))
