"""An index of creatures by place, which keeps whole-encounter questions near linear.

A set of creatures is a mask: an integer with a bit for each. On each axis, the index has the mask
of those that start at or before each coordinate, and of those that end at or after it. Six of
these give all that meet a box, however big the box and the creatures are.
"""

from shared_rules.creature import Creature
from shared_rules.space import Box, Cube

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable


class Buckets:
    """Of the creatures that have a square. Each is indexed by its box, or by `box_of` it."""

    def __init__(
        self, creatures: "Iterable[Creature]", box_of: "Callable[[Creature], Box] | None" = None
    ) -> None:
        self.creatures = [creature for creature in creatures if creature.placed]
        count = len(self.creatures)
        self._bits = [1 << count - 1 - index for index in range(count)]  # In the order of `bin`.
        boxes = [box_of(one) if box_of else one.box for one in self.creatures]
        self._lows = [_Thresholds([low[axis] for low, _ in boxes], self._bits) for axis in range(3)]
        self._minus_highs = [
            _Thresholds([-high[axis] for _, high in boxes], self._bits) for axis in range(3)
        ]
        self._blocks = 0
        self._chains: dict[Cube, int] | None = None

    def near(self, box: Box) -> list[Creature]:
        """The creatures whose boxes meet this one, in the order of `creatures`."""
        return self.members(self.meeting(box))

    def meeting(self, box: Box) -> int:
        """The mask of those that are `near`."""
        (ax, ay, az), (bx, by, bz) = box
        x, y, z = self._lows
        started = x.at_most(bx) & y.at_most(by) & z.at_most(bz)
        x, y, z = self._minus_highs
        return started & x.at_most(-ax) & y.at_most(-ay) & z.at_most(-az)

    def on_opposite_sides(self, box: Box, mask: int) -> int:
        """Those of the mask that extend past a face of the box, if any do past the opposite one."""
        found = 0
        for low, high, lows, minus_highs in zip(box[0], box[1], self._lows, self._minus_highs):
            before = mask & lows.at_most(low - 1)
            after = before and mask & minus_highs.at_most(-high - 1)
            if after:
                found |= before | after
        return found

    def occupants(self, cube: Cube) -> int:
        """The mask of those that fill a cube."""
        if self._chains is None:
            self._blocks, self._chains = self.mask_of(lambda one: not one.body), {}
            for creature, bit in zip(self.creatures, self._bits):
                for own in creature.body or ():
                    self._chains[own] = self._chains.get(own, 0) | bit
        return self._chains.get(cube, 0) | (
            self._blocks and self._blocks & self.meeting((cube, cube))
        )

    def mask_of(self, test: "Callable[[Creature], object]") -> int:
        return sum(bit for one, bit in zip(self.creatures, self._bits) if test(one))

    def team_masks(self) -> dict[object, int]:
        teams: dict[object, int] = {}
        for creature, bit in zip(self.creatures, self._bits):
            teams[creature.team] = teams.get(creature.team, 0) | bit
        return teams

    def members(self, mask: int) -> list[Creature]:
        """In the order of `creatures`."""
        digits, found = bin(mask), []
        at = digits.find("1")
        while at >= 0:
            found.append(self.creatures[at - len(digits)])
            at = digits.find("1", at + 1)
        return found


def stacks(creatures: "Iterable[Creature]") -> list[list[Creature]]:
    """The creatures, with those that fill the very same cubes together."""
    by_cubes: dict[object, list[Creature]] = {}
    found = []  # MicroPython's dictionaries keep no order.
    for one in creatures:
        stack = by_cubes.setdefault((one.box, tuple(one.body or ())), [])
        if not stack:
            found.append(stack)
        stack.append(one)
    return found


def hull(creatures: list[Creature]) -> Box:
    """The smallest box that holds them all."""
    ax, ay, az = (min(one.low[axis] for one in creatures) for axis in range(3))
    bx, by, bz = (max(one.high[axis] for one in creatures) for axis in range(3))
    return (ax, ay, az), (bx, by, bz)


class _Thresholds:
    """From a number for each creature: the mask of those whose number is at most some value."""

    def __init__(self, numbers: list[int], bits: list[int]) -> None:
        by_number: dict[int, int] = {}
        for number, bit in zip(numbers, bits):
            by_number[number] = by_number.get(number, 0) | bit
        self._numbers, self._masks = sorted(by_number), [0]
        for number in self._numbers:
            self._masks.append(self._masks[-1] | by_number[number])
        self._known: dict[int, int] = {}

    def at_most(self, value: int) -> int:
        if value not in self._known:
            low, high = 0, len(self._numbers)  # MicroPython has no bisect.
            while low < high:
                middle = (low + high) // 2
                low, high = (middle + 1, high) if self._numbers[middle] <= value else (low, middle)
            self._known[value] = self._masks[low]
        return self._known[value]
