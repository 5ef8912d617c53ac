"""Which creatures a die is told of, when there are more than it can hold."""

from depthdie.encounter.model import Encounter, Fighter
from shared_rules.creature import Creature
from shared_rules.depth import DEPTH_LIMIT
from shared_rules.space import FEET_PER_CUBE, gaps
from shared_rules.threat import threatens
from shared_rules.wire.messages import MAX_CHAIN_CUBES, MAX_NEIGHBOURS

_NEVER = 4 * DEPTH_LIMIT


def neighbours(seen: Encounter, me: Fighter) -> tuple[list[Fighter], bool]:
    """Of those that its player may see. Also says whether one that can matter was left out.

    First come those that matter at its depth, then those that would after the shortest swim up or
    down. Any room that is left goes to the nearest of the rest, so that a move changes few slots.
    """
    if not me.creature.placed:
        return [], False
    others = [one for one in seen.fighters if one.creature.placed and one.id != me.id]
    swims = _swims_until_they_matter(me.creature, [one.creature for one in others])

    def urgency(other: Fighter) -> tuple[int, int, int]:
        dx, dy, dz = gaps(me.creature.box, other.creature.box)
        swim = swims.get(other.creature, _NEVER)
        return swim, seen.rules.distance(dx, dy, dz * (swim < _NEVER)), other.id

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
    """In cubes up or down. Those that matter at no depth are left out."""
    swims: dict[Creature, int] = {}

    def matters(other: Creature, swim: int) -> None:
        swims[other] = min(max(0, swim), swims.get(other, _NEVER))

    allies = [one for one in others if one.team == me.team and not one.terrain]
    for foe in (one for one in others if one.team != me.team or one.terrain):
        dx, dy, dz = gaps(me.box, foe.box)
        across, own, theirs = max(dx, dy), *(c.reach_feet // FEET_PER_CUBE for c in (me, foe))
        is_overhead = not across and foe.high[2] > me.low[2]
        if is_overhead or (across <= 1 and not foe.off_table):
            matters(foe, max(1, dz))  # It can stop a float, or hem it in.
        if not foe.fights or foe.off_table:
            continue
        if across <= theirs:
            matters(foe, dz - theirs)
        if across <= own:
            partners = [ally for ally in allies if threatens(ally, foe)]
            for one in (*partners, foe) if partners or me.both_ends else ():
                matters(one, dz - own)
    return swims
