"""Flanking over a whole encounter: every flank, and where a creature could go to gain one.

No die loads this module.
"""

from depthdie.search.buckets import Buckets
from depthdie.search.budget import Budget, line_steps, threat_steps
from shared_rules import RuleError
from shared_rules.creature import Creature, require_square
from shared_rules.flanking import (
    Threat,
    Verdict,
    can_be_flanked,
    flanks_between,
    flanks_by,
    judge,
)
from shared_rules.space import FEET_PER_CUBE, Box, Cube, gaps, grown
from shared_rules.threat import feet_between, flanking_reach, threat_places

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator, Sequence

MAX_SPOTS_TRIED = 150_000
_FEW_ATTACKERS = 16
_STEPS_PER_SLICE = 300


def all_flanks(
    creatures: "Iterable[Creature]",
    budget: Budget | None = None,
    victims: "Iterable[Creature] | None" = None,
) -> list[Verdict]:
    """Every flank, by victim in the order of `creatures`; or only those on `victims`.

    The victims' searches take turns, so that a budget that runs out was shared among them.
    """
    budget = budget or Budget(None)
    search = _FlankSearch(creatures)
    found: dict[Creature, list[Verdict]] = {}
    targets = search.bodies.creatures if victims is None else list(victims)
    waiting: Iterable[Iterator[int]] = (
        search.flanks_on(victim, found.setdefault(victim, []))
        for victim in targets
        if victim.placed and can_be_flanked(victim)
    )
    while waiting and not budget.ran_out:
        waiting = [one for one in waiting if not _run_slice(one, budget)]
    flanks = []
    for victim in targets:
        if found.get(victim):
            flanks += search.in_order(found[victim])
    return flanks


def victims_of(creature: Creature, others: "Sequence[Creature]", budget: Budget) -> list[Creature]:
    """Those of the others that it flanks, alone or with any ally."""
    allies = Buckets((one for one in others if one.team == creature.team), reach_box)
    found = []
    for victim in Buckets(others).near(reach_box(creature)):
        if victim.team != creature.team and budget.spend(threat_steps(creature, victim)):
            near = allies.near(victim.box)
            steps = max(
                threat_steps(one, victim) + line_steps(one, victim) for one in near + [creature]
            )
            budget.spend(2 * len(near))
            if budget.finds(flanks_by(creature, [victim] + near), steps):
                found.append(victim)
    return found


def judge_each(
    victims: "Iterable[Creature]", first: Creature, second: Creature, budget: Budget
) -> list[Verdict]:
    """What `judge` says of each victim in turn, for as long as the budget lasts."""
    search = _FlankSearch([first] if first is second else [first, second])
    verdicts = []
    for victim in victims:
        # `judge` has no budget. So the same search runs here first, and is charged twice.
        if not all(budget.spend(2 * steps) for steps in search.flanks_on(victim, [])):
            break
        verdicts.append(judge(victim, first, second))
    return verdicts


def _run_slice(search: "Iterator[int]", budget: Budget) -> bool:
    """Runs a search for a while. Returns whether it has ended, or must end."""
    if not budget.spend(0):
        return True
    spent = 0
    for steps in search:
        spent += steps
        if spent > _STEPS_PER_SLICE:
            break
    budget.spend(spent)
    return spent <= _STEPS_PER_SLICE


class _FlankSearch:
    def __init__(self, creatures: "Iterable[Creature]") -> None:
        self.bodies = Buckets(creatures)
        self._reaches = Buckets(self.bodies.creatures, reach_box)
        self._teams = self.bodies.team_masks()
        self._tiny = self.bodies.mask_of(lambda one: one.shares_cubes and one.rules.tiny_flanks)
        self._order = {one: index for index, one in enumerate(self.bodies.creatures)}

    def flanks_on(self, victim: Creature, found: list[Verdict]) -> "Iterator[int]":
        """Adds them to `found`, and yields the steps that it takes.

        Attackers are taken in batches, so that the first flanks come early among hundreds.
        """
        attackers = self._attackers(victim)
        threats: list[Threat] = []
        start, per_line = 0, 0
        while start < len(attackers):
            known, end = len(threats), start + max(_FEW_ATTACKERS, start // 2)
            for attacker in attackers[start:end]:
                places = threat_places(attacker, victim, True)
                if places:
                    threats.append(Threat(attacker, victim, places))
                    per_line = max(per_line, line_steps(attacker, victim))
                yield threat_steps(attacker, victim) + 4
            for index, one in enumerate(threats):
                if index >= known and one.self_flank:
                    found.append(one.self_flank)
                others = threats[index + 1 if index >= known else known :]
                for verdict in flanks_between(victim, one, others):
                    if verdict:
                        found.append(verdict)
                    yield _steps_to_report(verdict) if verdict else per_line
                yield 1 + len(others) // 8
            start = end

    def in_order(self, flanks: list[Verdict]) -> list[Verdict]:
        order = self._order
        return sorted(flanks, key=lambda flank: (order[flank.first], order[flank.second]))

    def _attackers(self, victim: Creature) -> list[Creature]:
        """The foes that may be in a flank on it."""
        mask = self._reaches.meeting(victim.box)
        mask ^= mask & self._teams.get(victim.team, 0)
        if mask and not (victim.body or mask & self._tiny):
            mask = self.bodies.on_opposite_sides(victim.box, mask)
        return self.bodies.members(mask)


def _steps_to_report(flank: Verdict) -> int:
    return 8 + (len(flank.victim.name) + len(flank.first.name) + len(flank.second.name)) // 6


def reach_box(creature: Creature) -> Box:
    """A box that holds every cube in which the creature could flank a victim."""
    return grown(creature.box, flanking_reach(creature))


def spots(
    creature: Creature,
    victim: Creature,
    creatures: "Sequence[Creature]",
    budget: Budget | None = None,
) -> list[Cube]:
    """The free places on the grid from which `creature` would flank `victim`, in order of x, y, z.

    A place is a block's lowest corner, or a cube within reach to which a chain's head would swim.
    """
    from depthdie.search.spot_search import SpotSearch  # Plain `flanks` starts sooner without it.

    require_square(victim)
    return SpotSearch(creature, creatures, budget or Budget(None)).against(victim)


def spots_by_foe(
    creature: Creature,
    creatures: "Sequence[Creature]",
    nearest: int | None = None,
    budget: Budget | None = None,
) -> dict[Creature, list[Cube]]:
    """The `spots` against each foe that has a square. A budget goes to the nearest foes first.

    With `nearest`, against only that many foes, and one with too many places to list is left out.
    """
    from depthdie.search.spot_search import SpotSearch

    foes = [one for one in creatures if one.team != creature.team and one.placed and one.fights]
    if nearest:
        foes = nearest_to(creature, foes, nearest)
    search = SpotSearch(creature, creatures, budget or Budget(None))
    found = {}
    for foe in sorted(foes, key=lambda foe: max(gaps(creature.box, foe.box))):
        try:
            found[foe] = search.against(foe)
        except RuleError:
            if not nearest:
                raise
    return {foe: found[foe] for foe in foes if foe in found}


def nearest_to(creature: Creature, others: "Sequence[Creature]", count: int) -> list[Creature]:
    """That many of the others, the nearest first. A tie goes to the earlier one."""
    distance = creature.rules.distance
    # Two serpents are slow to measure. They are never nearer to each other than their boxes are.
    bounds = [FEET_PER_CUBE * distance(*gaps(creature.box, other.box)) for other in others]
    best: list[tuple[int, int]] = []
    for bound in sorted(zip(bounds, range(len(others)))):
        if len(best) == count and bound > best[-1]:
            break
        best = sorted(best + [(feet_between(creature, others[bound[1]]), bound[1])])[:count]
    return [others[index] for _, index in best]
