"""Who may strike at a creature for its swimming. A float's strikes are in `buoyancy`."""

from depthdie.search.buckets import hull
from depthdie.search.budget import Budget, threat_steps
from depthdie.search.chain import straight_way
from depthdie.search.movement import changed_squares, feet_moved
from shared_rules.creature import Creature
from shared_rules.space import FEET_PER_CUBE, Box, Cube, gaps
from shared_rules.threat import reach_needed, threatens

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator, Sequence

_PLACES_PER_PART = 24


def provoked(
    creature: Creature,
    travel: "Sequence[Cube]",
    creatures: "Iterable[Creature]",
    budget: Budget | None = None,
) -> list[Creature]:
    """The foes that threaten it in a place that it left, on the straightest way to where it is.

    Under some rules, only those whose reach it left.
    """
    on_leaving_reach = creature.rules.strikes_on_leaving_reach
    free_step = 0 if on_leaving_reach else FEET_PER_CUBE
    if not creature.placed or feet_moved(travel, creature.rules) <= free_step:
        return []
    places = list(_places_left(creature, travel)) + [creature] * on_leaving_reach
    parts = [
        places[start : start + _PLACES_PER_PART]
        for start in range(0, len(places), _PLACES_PER_PART)
    ]
    way = [(hull(part), part) for part in parts]
    budget = budget or Budget(None)
    found = []
    for foe in creatures:
        if foe.team != creature.team:
            threats = _threats_along(way, foe, budget)
            # `threats` is an iterator, so the second `in` continues after the first True.
            if True in threats and (not on_leaving_reach or False in threats):
                found.append(foe)
    return found


def _threats_along(
    way: list[tuple[Box, list[Creature]]], foe: Creature, budget: Budget
) -> "Iterator[bool]":
    """Whether the foe threatens each place. A whole part that is out of reach gives one False."""
    reach = foe.reach_feet // FEET_PER_CUBE
    for box, places in way:
        if reach_needed(gaps(foe.box, box), foe.rules) > reach:
            yield False
            continue
        for place in places:
            if reach_needed(gaps(foe.box, place.box), foe.rules) > reach:
                yield False
            elif budget.spend(threat_steps(foe, place)):
                yield threatens(foe, place)
            else:
                return


def _places_left(creature: Creature, travel: "Sequence[Cube]") -> "Iterator[Creature]":
    ends = creature.body or (creature.at,)
    starts = [(x - dx, y - dy, z - dz) for (x, y, z), (dx, dy, dz) in zip(ends, travel)]
    if creature.body and not changed_squares(travel):
        for step in range(feet_moved(travel, creature.rules) // FEET_PER_CUBE):
            rises = (max(-step, min(step, offset[2])) for offset in travel)
            yield creature.moved([(x, y, z + rise) for (x, y, z), rise in zip(starts, rises)])
        return
    for head in straight_way(starts[0], ends[0]):
        yield creature.moved(starts if creature.body else starts[0])
        starts = [head] + starts[:-1]
