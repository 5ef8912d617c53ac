"""Which creatures a die is told of, when there are more than it can hold."""

from depthdie.encounter import riders
from depthdie.encounter.model import Encounter, Fighter
from depthdie.search.budget import Budget, steps_for
from shared_rules.creature import Creature
from shared_rules.depth import DEPTH_LIMIT
from shared_rules.space import FEET_PER_CUBE, gaps
from shared_rules.threat import threatens
from shared_rules.wire.messages import MAX_CHAIN_CUBES, MAX_NEIGHBOURS

_MOST_STEPS = 20_000  # For each die, after each move.
_NEVER = 4 * DEPTH_LIMIT  # A longer swim than any.


def neighbours(seen: Encounter, me: Fighter) -> tuple[list[Fighter], bool]:
    """Returns the neighbours, and whether one that can matter was left out.

    First come those that matter at its depth, then those that would after the shortest swim up or
    down. Any room that is left goes to the nearest of the rest, so that a move changes few slots.
    """
    if not me.creature.placed:
        return [], False
    together = {one.id for one in riders.moving_with(seen, me)}  # A press would leave them behind.
    others = [one for one in seen.fighters if one.creature.placed and one.id not in together]
    box, distance = me.creature.box, seen.rules.distance
    swims = _swims_until_they_matter(me.creature, [one.creature for one in others])

    def urgency(other: Fighter) -> tuple[int, int, int]:
        dx, dy, dz = gaps(box, other.creature.box)
        swim = swims.get(other.creature, _NEVER)
        return swim, distance(dx, dy, dz * (swim < _NEVER)), other.id

    near: list[Fighter] = []
    cubes, cut_short = len(me.creature.body or ()), False
    for other in sorted(others, key=urgency):
        length = len(other.creature.body or ())
        if len(near) < MAX_NEIGHBOURS and cubes + length <= MAX_CHAIN_CUBES:
            near.append(other)
            cubes += length
        elif other.creature in swims:
            cut_short = True
    return near, cut_short


def _swims_until_they_matter(me: Creature, others: list[Creature]) -> dict[Creature, int]:
    """For each creature that can matter to `me`, how many cubes up or down `me` must go first."""
    swims: dict[Creature, int] = {}

    def matters(other: Creature, swim: int) -> None:
        swims[other] = min(max(0, swim), swims.get(other, _NEVER))

    own_reach = me.reach_feet // FEET_PER_CUBE
    targets: dict[Creature, int] = {}  # Each with the swim that brings it into reach.
    for foe in (one for one in others if one.team != me.team or one.terrain):
        dx, dy, dz = gaps(me.box, foe.box)
        across, reach = max(dx, dy), foe.reach_feet // FEET_PER_CUBE
        is_overhead = not across and foe.high[2] > me.low[2]
        if is_overhead or (across <= 1 and not foe.off_table):
            matters(foe, max(1, dz))  # It can stop a float, or help to surround `me`.
        if foe.fights and not foe.off_table:
            if across <= reach:
                matters(foe, dz - reach)
            if across <= own_reach:
                targets[foe] = dz - own_reach
    allies = [one for one in others if one.team == me.team and not one.terrain]
    budget, steps_for_allies = Budget(_MOST_STEPS), sum(map(steps_for, allies))
    for foe, swim in sorted(targets.items(), key=lambda target: target[1]):
        if budget.spend(steps_for_allies * steps_for(foe)):
            helpers = [one for one in allies if threatens(one, foe)]
        else:  # All who are left are taken to matter.
            helpers, allies = allies, []
        if helpers or me.both_ends or budget.ran_out:
            for one in (foe, *helpers):
                matters(one, swim)
    return swims
