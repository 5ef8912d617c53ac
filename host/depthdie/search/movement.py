"""How far a creature has come in its turn.

`travel` has the offset from where the turn began: one for a block, one for each cube of a chain.
"""

from shared_rules.rule_sets import ENDLESS_BLUE, RuleSet
from shared_rules.space import FEET_PER_CUBE, Cube

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence


def feet_moved(travel: "Sequence[Cube]", rules: RuleSet = ENDLESS_BLUE) -> int:
    """A serpent that has changed squares counts its head, and otherwise its furthest cube."""
    counted = travel[:1] if changed_squares(travel) else travel
    return FEET_PER_CUBE * max([rules.distance(*offset) for offset in counted] or [0])


def changed_squares(travel: "Sequence[Cube]") -> bool:
    return any(x or y for x, y, _ in travel)
