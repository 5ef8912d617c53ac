"""Finding free cubes for a group that arrives together."""

from collections.abc import Iterable, Iterator

from depthdie.errors import Refusal
from shared_rules.creature import Creature
from shared_rules.space import MAX_COLUMN, MAX_ROW, Box, Cube


def free_places(creature: Creature, others: Iterable[Creature]) -> Iterator[Cube]:
    """For one like `creature` after another: the nearest place on its layer that is clear."""
    x, y, z = creature.at
    (left, top, bottom), (right, low_row, highest) = creature.box
    # By row and column: where its box would overlap another. Row and column 0 are off the map.
    taken = [bytearray(MAX_COLUMN + 1) for _ in range(MAX_ROW + 1)]

    def take(box: Box) -> None:
        (ax, ay, az), (bx, by, bz) = box
        if az <= highest and bz >= bottom:
            first, end = max(0, ax - right + x), min(MAX_COLUMN, bx - left + x) + 1
            for row in taken[max(0, ay - low_row + y) : by - top + y + 1]:
                row[first:end] = b"\1" * (end - first)

    for other in others:
        for box in other.boxes():
            take(box)
    for dx, dy in _nearest_first():
        on_map = 1 - left <= dx <= MAX_COLUMN - right and 1 - top <= dy <= MAX_ROW - low_row
        if on_map and not taken[y + dy][x + dx]:
            yield x + dx, y + dy, z
            take(((left + dx, top + dy, bottom), (right + dx, low_row + dy, highest)))
    raise Refusal("There is no room on that layer for so many. Add fewer, or use another depth.")


def _nearest_first() -> Iterator[tuple[int, int]]:
    """Every offset on a layer, by D20's count: the longer side, and half of the shorter."""
    for cubes in range(MAX_ROW + MAX_COLUMN // 2):
        for short in range(min(MAX_COLUMN, cubes) + 1):
            long = cubes - short // 2
            if short <= long:
                ways = ((1, 1), (1, -1), (-1, 1), (-1, -1))
                both = [((a * long, b * short), (b * short, a * long)) for a, b in ways]
                yield from dict.fromkeys(offset for pair in both for offset in pair)
