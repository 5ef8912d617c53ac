"""Which creatures a die is told of, when there are more than it can hold."""

from collections.abc import Iterator

from depthdie.encounter.model import Encounter, Fighter
from depthdie.search.budget import Budget, threat_steps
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
    others = [one for one in seen.fighters if one.creature.placed and one.id != me.id]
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
        if len(near) == MAX_NEIGHBOURS and (cut_short or other.creature not in swims):
            break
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
    for one, swim in _flank_parties(me, targets, allies):
        matters(one, swim)
    return swims


def _flank_parties(
    me: Creature, targets: dict[Creature, int], allies: list[Creature]
) -> Iterator[tuple[Creature, int]]:
    """The targets that `me` might flank, and the allies it would flank with, each with its swim."""
    budget = Budget(_MOST_STEPS)

    def helps(ally: Creature, foe: Creature) -> bool:
        is_near = max(gaps(ally.box, foe.box)) * FEET_PER_CUBE <= ally.reach_feet
        can_tell = budget.spend(threat_steps(ally, foe) if is_near else 1)
        return is_near and (not can_tell or threatens(ally, foe))

    partners: dict[Creature, int] = {}
    for foe in sorted(targets, key=targets.__getitem__):
        # Once the budget is spent, all who are left are taken to matter.
        new = [one for one in allies if budget.ran_out or helps(one, foe)]
        if new or me.both_ends or budget.ran_out or any(helps(one, foe) for one in partners):
            yield foe, targets[foe]
        partners |= dict.fromkeys(new, targets[foe])
        allies = [one for one in allies if one not in partners] if new else allies
    yield from partners.items()
