"""Where tokens and names go, so that none covers another in a melee."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from statistics import fmean

from depthdie.views.svg.camera import Rect
from depthdie.views.svg.shapes import Position

_STEPS_IN_A_GAP = 4
_FURTHEST = 40  # In steps. With no room that near, a token stays where it is.
_RULER_AND_TOKEN = 1.5  # In gaps, from the left of a side view.
_COST_OF_RISING = 4  # From the side, a token that is drawn higher looks shallower.


class Room:
    """The part of a frame that is still free for tokens, which keep a `gap` between centres."""

    def __init__(self, frame: Rect, gap: float, level: bool, stays_near: bool = False) -> None:
        self._frame, self._gap = frame, gap
        self._tried = _near_offsets(level) if stays_near else _offsets(_FURTHEST, level)
        self._step = gap / _STEPS_IN_A_GAP
        self._taken: set[tuple[int, int]] = set()

    def keep_clear(self, points: Iterable[Position], gaps: float = 0.65) -> None:
        for x, y in ((x / self._step, y / self._step) for x, y in points):
            column, row = round(x), round(y)
            disc = _disc(round(x - column, 1), round(y - row, 1), gaps * _STEPS_IN_A_GAP)
            self._taken.update([(column + dx, row + dy) for dx, dy in disc])

    def claim(self, place: Position) -> bool:
        """Takes that very place, if it is free."""
        is_free = (round(place[0] / self._step), round(place[1] / self._step)) not in self._taken
        self.keep_clear([place] * is_free, 1)
        return is_free

    def take(self, place: Position) -> Position:
        """That place if it is free, or else the nearest that is."""
        at = next(filter(self._is_inside, self._free_places(place)), place)
        self.keep_clear([at], 1)
        return at

    def _free_places(self, place: Position) -> Iterator[Position]:
        step, (x, y) = self._step, place
        column, row = round(x / step), round(y / step)
        for dx, dy in self._tried:
            if (column + dx, row + dy) not in self._taken:
                yield (column + dx) * step if dx else x, (row + dy) * step if dy else y

    def _is_inside(self, at: Position) -> bool:
        (x, y), (left, top, right, bottom) = at, self._frame
        return min(x - left, right - x, y - top, bottom - y) >= 0.45 * self._gap


@lru_cache(maxsize=1024)
def _disc(x: float, y: float, steps: float) -> list[tuple[int, int]]:
    return [one for one in _offsets(math.ceil(steps), False) if math.dist(one, (x, y)) < steps]


@cache
def _offsets(steps: int, level: bool) -> list[tuple[int, int]]:
    span, stretch = range(-steps, steps + 1), _COST_OF_RISING if level else 1
    pairs = ((dx, dy) for dx in span for dy in span)
    return sorted(pairs, key=lambda pair: math.hypot(pair[0], stretch * pair[1]))


@cache
def _near_offsets(level: bool) -> list[tuple[int, int]]:
    """From the side, a token may go far along its own layer, but hardly leaves that."""
    across, down = (4 * _STEPS_IN_A_GAP, 3) if level else (_STEPS_IN_A_GAP + 2,) * 2
    return [(dx, dy) for dx, dy in _offsets(across, level) if abs(dy) <= down]


def side_by_side(places: Sequence[Position], frame: Rect, gap: float) -> list[Position]:
    """Those on one level move apart as little as they can, and keep their order from the left."""
    moved, levels = list(places), defaultdict(list)
    for index in sorted(range(len(places)), key=places.__getitem__):
        levels[round(places[index][1])].append(index)
    for level in levels.values():
        first, last = frame.left + _RULER_AND_TOKEN * gap, frame.right - (len(level) - 0.5) * gap
        runs: list[list[float]] = []  # Of tokens that touch: where each would have the level start.
        for number, index in enumerate(level if first <= last else ()):
            runs.append([places[index][0] - number * gap])
            while len(runs) > 1 and fmean(runs[-2]) > fmean(runs[-1]):
                runs[-2:] = [runs[-2] + runs[-1]]
        starts = (max(first, min(last, fmean(run))) for run in runs for _ in run)
        for number, (index, start) in enumerate(zip(level, starts, strict=False)):
            moved[index] = start + number * gap, places[index][1]
    return moved


def beside(
    token: Position, radius: float, size: Position, frame: Rect, taken: Sequence[Rect]
) -> Rect | None:
    """A free place of that `size` that touches the token, so that it needs no line to it."""
    (x, y), (width, height) = token, size
    across, down = radius + width / 2 + 1, radius + height / 2 + 1
    for centre in ((x + across, y), (x - across, y), (x, y - down), (x, y + down)):
        place = rect_around(centre, width / 2, height / 2)
        is_inside = frame.left <= place.left and place.right <= frame.right
        is_inside = is_inside and frame.top <= place.top and place.bottom <= frame.bottom
        if is_inside and not any(_overlap(place, other) for other in taken):
            return place
    return None


def rect_around(position: Position, half_width: float, half_height: float) -> Rect:
    x, y = position
    return Rect(x - half_width, y - half_height, x + half_width, y + half_height)


def _overlap(a: Rect, b: Rect) -> bool:
    return a.left < b.right and b.left < a.right and a.top < b.bottom and b.top < a.bottom
