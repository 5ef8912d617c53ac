"""Sets of corners of the grid, each one big integer, so that one `&` makes thousands of tests.

Corner (x, y, z) lies between the cubes (x, y, z) and (x + 1, y + 1, z + 1). A set has a bit for
each x and y of a region, row after row. Its z is for the caller to keep.
"""

from depthdie.search.budget import Budget
from depthdie.search.volume import row_widths
from shared_rules.creature import Creature
from shared_rules.rule_sets import RuleSet
from shared_rules.space import Box, Point, grown

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

_MOST_STAMPS = 400
_BYTES_PER_STEP = 8000  # Of one operation on a set.


def corners_around(box: Box, radius: int) -> Box:
    """The bounds of the corners within a radius of a box of cubes."""
    return grown(box, radius)[0], grown(box, radius - 1)[1]


class CornerGrid:
    """The layout of the sets. `extents` are the bounds of all that `catching` will be asked for."""

    def __init__(
        self, region: Box, extents: "Iterable[Box]", rules: RuleSet, budget: Budget
    ) -> None:
        (self._left, self._top, _), (self._right, self._bottom, _) = region
        self._rules, self._budget = rules, budget
        columns = width = self._right - self._left + 1
        # Rows have spare bits, so that what runs over one side can't come in at the other.
        for low, high in extents:
            width = max(width, max(high[0], self._right) - min(low[0], self._left) + 1)
        self._rows, self._row_bytes = self._bottom - self._top + 1, (width + 7) // 8
        row = ((1 << columns) - 1).to_bytes(self._row_bytes, "little")
        self.everywhere = int.from_bytes(row * self._rows, "little")
        self.steps_per_operation = 1 + self._rows * self._row_bytes // _BYTES_PER_STEP
        self._stamps: dict[tuple[int, ...], int] = {}
        self._widths: dict[tuple[int, ...], list[int]] = {}

    def catching(
        self, creature: Creature, radius: int, layers: range, on_all: bool, as_range: bool = False
    ) -> int:
        """The corners from which a sphere catches the creature: on any of the layers, or `on_all`.

        Some may be outside the region. `as_range` measures as between creatures, which differs
        where spheres are round. A serpent counts `on_all` only where one of its cubes does.
        """
        first, last = (layers[-1], layers[0]) if on_all else (layers[0], layers[-1])
        left, top, _ = creature.low
        row_bits, corners = 8 * self._row_bytes, 0
        if max(creature.low[2] - last, first + 1 - creature.high[2]) > radius:
            self._budget.spend(2)
            return 0
        boxes = creature.boxes()
        for (ax, ay, az), (bx, by, bz) in boxes:
            rise = max(1, az - last, first + 1 - bz)
            if rise <= radius:
                stamp = self._stamp(radius, rise, bx - ax, by - ay, as_range)
                shift = (ay - top) * row_bits + ax - left
                corners = corners | stamp << shift if corners or shift else stamp
        stamp_steps = 1 + 8 * radius * self._row_bytes // _BYTES_PER_STEP
        self._budget.spend(3 + (len(boxes) - 1) * stamp_steps + 2 * self.steps_per_operation)
        shift = (top - radius - self._top) * row_bits + left - radius - self._left
        return corners << shift if shift >= 0 else corners >> -shift

    def nearest_to_middle(self, corners: int, z: int, box: Box) -> Point:
        """Of some corners, the one that is nearest to the middle of a box, as a point."""
        x0, y0 = box[0][0] + box[1][0], box[0][1] + box[1][1]
        split = max(0, x0 // 2 - self._left)
        data = corners.to_bytes(self._row_bytes * self._rows, "little")
        choices = []
        for row in range(self._rows):
            start = row * self._row_bytes
            bits = int.from_bytes(data[start : start + self._row_bytes], "little")
            before, after = bits & ((1 << split) - 1), bits >> split << split
            for edge in (before, after & -after):
                if edge:
                    # MicroPython has no bit_length.
                    x = 2 * (self._left + len(bin(edge)) - len("0b1")) + 1
                    y = 2 * (self._top + row) + 1
                    choices.append(((x - x0) ** 2 + (y - y0) ** 2, x, y))
        self._budget.spend(self._rows + 3 * len(choices))
        _, x, y = min(choices)
        return x, y, 2 * z + 1

    def _stamp(self, radius: int, rise: int, wide: int, long: int, as_range: bool) -> int:
        """The corners around a box, from `radius` before it. It is drawn once for each size."""
        key = (radius, rise, as_range, wide, long)
        if key not in self._stamps:
            if len(self._stamps) >= _MOST_STAMPS:
                self._stamps.clear()
            if key[:3] not in self._widths:
                inside = self._rules.in_range if as_range else self._rules.in_sphere
                self._widths[key[:3]] = row_widths(radius, rise, inside, (1, 1, 1))
                self._budget.spend(3 * radius)
            rows = [
                (((1 << wide + 2 * width) - 1 << radius - width) if width else 0).to_bytes(
                    self._row_bytes, "little"
                )
                for width in self._widths[key[:3]][1:]
            ]
            blank = bytes(self._row_bytes * (radius - len(rows)))
            data = blank + b"".join(list(reversed(rows)) + rows[:1] * long + rows)
            self._stamps[key] = int.from_bytes(data, "little")
            self._budget.spend(5 + radius // 2 + len(data) // 400)
        return self._stamps[key]


class Counts:
    """For each corner, the sum of the weights of the sets that have it. It is added in binary."""

    def __init__(self, weighted: list[tuple[int, int]]) -> None:
        self._digits = []  # The lowest first, each as the set of corners that have a 1 there.
        carries: list[int] = []
        while weighted or carries:
            sets = carries + [corners for corners, weight in weighted if weight % 2]
            weighted = [(corners, weight // 2) for corners, weight in weighted if weight > 1]
            total, carries = sets[0] if sets else 0, []
            for index in range(1, len(sets), 2):
                one, other = sets[index], sets[index + 1] if index + 1 < len(sets) else 0
                half = total ^ one
                carry = total & one | half & other
                total = half ^ other
                if carry:
                    carries.append(carry)
            self._digits.append(total)

    def highest(self, corners: int) -> tuple[int, int]:
        """The highest count among some corners, and those that have it."""
        count = 0
        for digit in reversed(self._digits):
            count *= 2
            if corners & digit:
                corners &= digit
                count += 1
        return count, corners

    def above(self, count: int, corners: int) -> int:
        """Of some corners, those whose count is higher than this."""
        if count < 0 or count >> len(self._digits):
            return corners if count < 0 else 0
        higher = 0
        for place in range(len(self._digits) - 1, -1, -1):
            ones = corners & self._digits[place]
            if count >> place & 1:
                corners = ones
            else:
                higher, corners = higher | ones, corners ^ ones
        return higher
