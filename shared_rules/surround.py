"""Whether a creature has foes or terrain on every side."""

from shared_rules.creature import Creature
from shared_rules.space import Box, common, gaps, grown, sliced

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable


def surrounded(creature: Creature, creatures: "Iterable[Creature]") -> bool:
    """Whether foes and terrain fill every cube that touches the creature."""
    if not creature.placed or creature.off_table or creature.terrain:
        return False
    around = grown(creature.box, 1)
    filled = creature.boxes()
    for other in creatures:
        if (other.team != creature.team or other.terrain) and gaps(around, other.box) == (0, 0, 0):
            filled += other.boxes()
    return all(_covered(grown(box, 1), filled) for box in creature.boxes())


def _covered(box: Box, filled: list[Box]) -> bool:
    """Whether the filled boxes leave nothing of `box`: each is carved out of what remains."""
    remains = [(box, 0)]
    while remains:
        part, start = remains.pop()
        for index in range(start, len(filled)):
            shared = common(part, filled[index])
            if shared:
                break
        else:
            return False
        for axis in range(3):
            first, last = shared[0][axis], shared[1][axis]
            if part[0][axis] < first:
                remains.append((sliced(part, axis, part[0][axis], first - 1), index + 1))
            if part[1][axis] > last:
                remains.append((sliced(part, axis, last + 1, part[1][axis]), index + 1))
            part = sliced(part, axis, first, last)
    return True
