"""Where a place in the water lands in the picture. There is no perspective."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from depthdie.views.svg.shapes import Position
from shared_rules.space import Box

Place = tuple[float, float, float]  # In cubes. A cube's centre is at whole numbers.

# In degrees: how far each view looks down, and how far it is turned before the viewer turns it.
VIEWS = {"angle": (32, 18), "above": (90, 0), "side": (0, 0)}
_RULER, MARGIN = 64, 44
_LARGEST_CUBE, _WIDEST = 170, 340
_WIDENED = 1.35  # At an angle, a picture may be stretched this much to fill its width.
_STRETCH, _READABLE_LAYER = 1.3, 44  # Where there is room, a layer is taller than a square is wide.


class Viewpoint(NamedTuple):
    view: str = "angle"
    turn: int = 0  # In degrees, clockwise from above.


class Rect(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float


class Camera:
    """It fits the cubes of `extent` into `frame`. Layers are squashed if there are too many."""

    def __init__(self, extent: Box, viewpoint: Viewpoint, frame: Rect) -> None:
        self.extent, self.view = extent, viewpoint.view
        pitch, yaw = VIEWS[viewpoint.view]
        self._sin, self._cos = _sin_cos(yaw + viewpoint.turn)
        self._down, self._level = _sin_cos(pitch)
        self.low, self.high = outline(extent)
        columns, rows, layers = (high - low for low, high in zip(self.low, self.high, strict=True))
        wide = columns * abs(self._cos) + rows * abs(self._sin)
        deep = (columns * abs(self._sin) + rows * abs(self._cos)) * self._down
        width, height = frame.right - frame.left, frame.bottom - frame.top
        true_to_scale = height / (deep + layers * self._level)
        with_half_for_the_map = height / 2 / deep if deep else math.inf
        self.cube = min(_LARGEST_CUBE, width / wide, max(true_to_scale, with_half_for_the_map))
        widened = self.cube * (_WIDENED if self.view == "angle" else math.inf if not deep else 1)
        self._across = min(widened, width / wide, _WIDEST)
        room = (height - deep * self.cube) / layers
        tallest = max(_STRETCH * self.cube, _READABLE_LAYER) if deep else _WIDEST
        self.layer = min(room, tallest * self._level)
        self._origin: Position = (0, 0)
        x, y = self.at(middle(extent))
        self._origin = ((frame.left + frame.right) / 2 - x, (frame.top + frame.bottom) / 2 - y)

    def at(self, place: Place) -> Position:
        x, y, z = place
        across, toward = x * self._cos - y * self._sin, x * self._sin + y * self._cos
        left, top = self._origin
        return left + across * self._across, top + toward * self._down * self.cube - z * self.layer

    @property
    def toward(self) -> Place:
        """The direction of the viewer."""
        return self._sin * self._level, self._cos * self._level, self._down

    def nearness(self, place: Place) -> float:
        return sum(part * way for part, way in zip(place, self.toward, strict=True))

    def sides_in_sight(self) -> Iterator[tuple[int, int]]:
        """Of any box: each axis that shows a face, with 1 for its high face or -1 for its low."""
        return ((axis, 1 if way > 0 else -1) for axis, way in enumerate(self.toward) if way)

    def face(self, box: Box, axis: int, side: int) -> list[Position]:
        ends = outline(box)
        return self.slice(box, axis, ends[side > 0][axis])

    def slice(self, box: Box, axis: int, at: float) -> list[Position]:
        """The corners of the box's cross-section where that axis is `at`."""
        (ax, ay, az), (bx, by, bz) = outline(box)
        corners: tuple[Place, ...]
        if axis == 0:
            corners = (at, ay, az), (at, ay, bz), (at, by, bz), (at, by, az)
        elif axis == 1:
            corners = (ax, at, az), (bx, at, az), (bx, at, bz), (ax, at, bz)
        else:
            corners = (ax, ay, at), (ax, by, at), (bx, by, at), (bx, ay, at)
        return list(map(self.at, corners))


def inside(frame: Rect) -> Rect:
    """What is left of it beside the depths, the letters and the numbers."""
    left, top, right, bottom = frame
    return Rect(left + _RULER, top + MARGIN, right - MARGIN, bottom - MARGIN)


def outline(box: Box) -> tuple[Place, Place]:
    (ax, ay, az), (bx, by, bz) = box
    return (ax - 0.5, ay - 0.5, az - 0.5), (bx + 0.5, by + 0.5, bz + 0.5)


def middle(box: Box) -> Place:
    (ax, ay, az), (bx, by, bz) = box
    return (ax + bx) / 2, (ay + by) / 2, (az + bz) / 2


def _sin_cos(degrees: int) -> tuple[float, float]:
    """Exactly 0 at a right angle, so that a face seen edge-on is not drawn."""
    return round(math.sin(math.radians(degrees)), 9), round(math.cos(math.radians(degrees)), 9)
