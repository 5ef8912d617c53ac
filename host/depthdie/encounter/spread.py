"""Finding free cubes for a group that arrives together."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import product

from depthdie.errors import Refusal
from depthdie.search.crowding import WHOLE_CUBE, share_of
from shared_rules.creature import Creature
from shared_rules.space import MAX_COLUMN, MAX_ROW, Box, Cube


def free_places(creature: Creature, others: Iterable[Creature]) -> Iterator[Cube]:
    """Yields a place for each copy of `creature` in turn: the nearest free one on its layer.

    Tiny ones fill a cube before they take the next.
    """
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

    filled: Counter[Cube] = Counter()  # By those who can share it with this creature.
    for other in others:
        if _fits_in_a_cube(creature) and _fits_in_a_cube(other) and other.placed:
            filled[other.at] += share_of(other)
        else:
            for box in other.boxes():
                take(box)
    share = share_of(creature) if _fits_in_a_cube(creature) else WHOLE_CUBE
    across, down = range(1 - left, MAX_COLUMN - right + 1), range(1 - top, MAX_ROW - low_row + 1)
    for cubes in range(MAX_ROW + MAX_COLUMN // 2):
        ring = [one for one in _ring(cubes, across, down) if not taken[y + one[3]][x + one[2]]]
        for _, _, dx, dy in sorted(ring):
            if not taken[y + dy][x + dx]:
                cube = (x + dx, y + dy, z)
                yield from [cube] * ((WHOLE_CUBE - filled[cube]) // share)
                take(((left + dx, top + dy, bottom), (right + dx, low_row + dy, highest)))
    raise Refusal("There is no room on that layer for so many. Add fewer, or use another depth.")


def _fits_in_a_cube(creature: Creature) -> bool:
    return creature.shares_cubes and creature.low == creature.high and not creature.terrain


def _ring(cubes: int, across: range, down: range) -> Iterator[tuple[int, int, int, int]]:
    """The offsets at a distance, by D20's count: the longer side, and half of the shorter.

    Only those within the two ranges are given. Each comes after two numbers to sort it by.
    """
    for rank, (a, b, is_turned) in enumerate(product((1, -1), (1, -1), (False, True))):
        longs, shorts = (down, across) if is_turned else (across, down)
        longest, widest = (longs[-1] if a > 0 else -longs[0]), (shorts[-1] if b > 0 else -shorts[0])
        for short in range(max(0, 2 * (cubes - longest)), min(widest, (2 * cubes + 1) // 3) + 1):
            long = a * (cubes - short // 2)
            yield (short, rank, b * short, long) if is_turned else (short, rank, long, b * short)
