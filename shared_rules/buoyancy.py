"""Floating upward: how far, who is in the way, and who gets an attack of opportunity."""

from shared_rules import RuleError
from shared_rules.creature import Creature
from shared_rules.depth import DEPTH_LIMIT
from shared_rules.space import Box
from shared_rules.threat import threatens

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence


class Float:
    """`blocked_by` are the foes and terrain that cut the rise short, at its start or on the way."""

    def __init__(self, rise: int, blocked_by: list[Creature], provokes: list[Creature]) -> None:
        self.rise = rise
        self.blocked_by = blocked_by
        self.provokes = provokes


def float_up(creature: Creature, cubes: int, creatures: "Sequence[Creature]") -> Float:
    """What happens when a creature lets itself rise. If it can't rise, it provokes nobody."""
    if cubes < 0:
        raise RuleError("A creature floats only upward. Give a number of cubes above 0.")
    highest_die = creature.high[2] if creature.body else creature.depth
    rise = wanted = max(0, min(cubes, DEPTH_LIMIT - highest_die))
    blocked_by: list[Creature] = []
    own = creature.boxes()
    for foe in creatures:
        is_ally = foe.team == creature.team and not foe.terrain
        if is_ally or foe is creature or not _is_over(foe.box, creature.box):
            continue
        room = wanted
        for above in foe.boxes():
            for below in own:
                if _is_over(above, below):
                    room = min(room, max(0, above[0][2] - below[1][2] - 1))
        if room < rise:
            rise, blocked_by = room, [foe]
        elif room == rise < wanted:
            blocked_by.append(foe)
    provokes = [foe for foe in creatures if threatens(foe, creature)] if rise else []
    if creature.rules.strikes_on_leaving_reach:
        risen = creature.risen(rise)
        provokes = [foe for foe in provokes if not threatens(foe, risen)]
    return Float(rise, blocked_by, provokes)


def _is_over(above: Box, below: Box) -> bool:
    """Whether a cube of one box is in the same square as a cube of the other, and higher."""
    return (
        above[1][2] > below[0][2]
        and above[0][0] <= below[1][0]
        and below[0][0] <= above[1][0]
        and above[0][1] <= below[1][1]
        and below[0][1] <= above[1][1]
    )
