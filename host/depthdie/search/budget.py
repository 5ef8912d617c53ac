"""A limit on the work of a search. It counts steps and not time, so an answer is repeatable."""

from shared_rules.creature import Creature

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

_DEFAULT_STEPS = 1_500_000
_COLOSSAL_SIDES = 15  # The steps from corner to corner, along all three axes.


class Budget:
    """A step is about a microsecond's work on CPython. With `steps=None` there is no limit.

    A search that is given one stops when it is spent, and returns what it has found. All of that
    is right, but if `ran_out` is then true, there may be more.
    """

    def __init__(self, steps: int | None = _DEFAULT_STEPS) -> None:
        self.ran_out = False
        self._left = steps
        self._whole: Budget | None = None

    def spend(self, steps: int) -> bool:
        """Counts the steps, and says whether there were any left before them."""
        if self._left is None:
            return True
        had_some = self._left > 0
        self._left -= steps
        if self._whole:
            self._whole.spend(steps)
            self._whole.ran_out |= not had_some
        self.ran_out |= not had_some
        return had_some

    def finds(self, search: "Iterable[object]", steps_each: int) -> bool:
        """Whether a search, which yields None between its steps, finds something."""
        for found in search:
            if found or not self.spend(steps_each):
                return bool(found)
        return False

    def part(self, numerator: int, denominator: int) -> "Budget":
        """A fraction of what is left, so that the first stage of a search can't take it all."""
        part = Budget(self._left and self._left * numerator // denominator)
        part._whole = self
        return part


def threat_steps(attacker: Creature, victim: Creature) -> int:
    """About what it takes to test whether one threatens the other."""
    cubes = len(victim.body) if victim.body else 1
    if not attacker.polearm or attacker.rules.one_reach:
        return 2 + cubes // 2
    parts = cubes if victim.body else 1 + victim.high[0] - victim.low[0]
    return parts * (4 + 3 * len(attacker.body or ()) // 2)


def line_steps(attacker: Creature, victim: Creature) -> int:
    """About what one step of the search for a flanking line takes."""
    if attacker.rules.flanks_from_centres:
        return 5 if victim.body else 3
    if attacker.body or attacker.low == attacker.high:
        return 3 if victim.body else 2
    is_giant = sum(attacker.high) - sum(attacker.low) > _COLOSSAL_SIDES
    return (14 if is_giant else 8) + threat_steps(attacker, victim) // 2
