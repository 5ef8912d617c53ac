"""Who is flanked or surrounded in a scene. After a move, only its neighbourhood is searched."""

from collections.abc import Iterable
from typing import NamedTuple

from depthdie.search.buckets import hull
from depthdie.search.budget import Budget
from depthdie.search.crowding import all_surrounded
from depthdie.search.survey import all_flanks
from shared_rules.creature import Creature
from shared_rules.flanking import Verdict
from shared_rules.space import FEET_PER_CUBE, Box, gaps, grown

_MOST_STEPS = 300_000  # For each of the two searches. 1,000 packed creatures take about 60,000.
_FEW_CHANGES = 8  # A creature that moves counts twice: it leaves one place and comes to another.


class FlankResults(NamedTuple):
    creatures: frozenset[Creature]
    by_victim: dict[Creature, list[Verdict]]
    surrounded: frozenset[Creature]
    too_crowded: bool = False  # A search was cut short, so there may be more.


def find_flanks(creatures: list[Creature], earlier: FlankResults | None = None) -> FlankResults:
    """`earlier` is the answer for another state of the encounter. It only saves time."""
    everyone = frozenset(creatures)
    if earlier and earlier.creatures == everyone:
        return earlier
    changed = everyone ^ earlier.creatures if earlier else everyone
    if earlier is None or earlier.too_crowded or len(changed) > _FEW_CHANGES:
        return _search(creatures)
    in_reach = (overlapping(grown(one.box, _reach([one])), creatures) for one in changed)
    affected = changed.union(*in_reach)
    near = _search(overlapping(grown(hull(list(affected)), _reach(creatures)), creatures))
    by_victim = {one: found for one, found in earlier.by_victim.items() if one not in affected}
    by_victim |= {one: found for one, found in near.by_victim.items() if one in affected}
    surrounded = earlier.surrounded - affected | near.surrounded & affected
    return FlankResults(everyone, by_victim, surrounded, near.too_crowded)


def overlapping(box: Box, creatures: Iterable[Creature]) -> list[Creature]:
    """Those whose own box shares a cube with it."""
    (west, _, _), (east, _, _) = box
    in_line = (one for one in creatures if one.box[0][0] <= east and one.box[1][0] >= west)
    return [one for one in in_line if gaps(box, one.box) == (0, 0, 0)]


def _search(creatures: list[Creature]) -> FlankResults:
    budgets = Budget(_MOST_STEPS), Budget(_MOST_STEPS)
    by_victim: dict[Creature, list[Verdict]] = {}
    for flank in all_flanks(creatures, budgets[0]):
        by_victim.setdefault(flank.victim, []).append(flank)
    surrounded = frozenset(all_surrounded(creatures, budgets[1]))
    return FlankResults(
        frozenset(creatures), by_victim, surrounded, any(one.ran_out for one in budgets)
    )


def _reach(creatures: list[Creature]) -> int:
    """In cubes: the furthest at which any of them can help to flank or to surround another."""
    return max(1, max((one.reach_feet for one in creatures), default=0) // FEET_PER_CUBE)
