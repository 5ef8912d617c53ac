"""Finding creatures by place."""

from collections.abc import Callable, Iterable

from shared_rules.creature import Creature
from shared_rules.space import Box, Cube


class Nearby:
    """The creatures that have a square, each with its box, or with `box_of` it."""

    def __init__(
        self, creatures: Iterable[Creature], box_of: Callable[[Creature], Box] = lambda one: one.box
    ) -> None:
        self.creatures = [one for one in creatures if one.placed]
        self._boxes = [(one, *box_of(one)) for one in self.creatures]
        # A crowd asks of the same few columns again and again.
        self._by_columns: dict[tuple[int, int], list[tuple[Creature, Cube, Cube]]] = {}

    def near(self, box: Box) -> list[Creature]:
        """The creatures whose boxes meet this one, in the order of `creatures`."""
        (ax, ay, az), (bx, by, bz) = box
        if (ax, bx) not in self._by_columns:
            self._by_columns[ax, bx] = [
                (one, low, high) for one, low, high in self._boxes if low[0] <= bx and high[0] >= ax
            ]
        return [
            one
            for one, low, high in self._by_columns[ax, bx]
            if low[1] <= by and high[1] >= ay
            if low[2] <= bz and high[2] >= az
        ]


def hull(creatures: list[Creature]) -> Box:
    return around(one.box for one in creatures)


def around(boxes: Iterable[Box]) -> Box:
    """The smallest box that holds them all."""
    xs, ys, zs = zip(*(corner for box in boxes for corner in box), strict=True)
    return (min(xs), min(ys), min(zs)), (max(xs), max(ys), max(zs))
