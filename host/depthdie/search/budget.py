"""A limit on the work of a search. It counts steps and not time, so an answer is repeatable."""

from collections.abc import Iterable, Iterator
from math import inf
from typing import TypeVar

from shared_rules.creature import Creature
from shared_rules.space import longest_side

_Item = TypeVar("_Item")


class Budget:
    """A step is one test of a cube or of two small creatures. The default lasts a second or two.

    A search stops when its budget is spent, and returns what it has found. All of that is right,
    but if `ran_out` is then true, there may be more. With `steps=None` there is no limit.
    """

    def __init__(self, steps: int | None = 400_000) -> None:
        self.ran_out = False
        self._left = inf if steps is None else steps

    def spend(self, steps: int = 1) -> bool:
        """Counts the steps, and says whether there were enough."""
        self._left -= steps
        self.ran_out = self._left < 0
        return not self.ran_out

    def limit(self, items: Iterable[_Item], steps_each: int = 1) -> Iterator[_Item]:
        """The items, for as long as the budget lasts."""
        for item in items:
            if not self.spend(steps_each):
                return
            yield item


def steps_for(*creatures: Creature) -> int:
    """The steps that one test of these creatures counts as. Long ones are tested part by part."""
    steps = 1
    for one in creatures:
        if one.box[0] != one.box[1]:
            steps *= 1 + (len(one.body) if one.body else longest_side(one.box)[0]) // 4
    return steps
