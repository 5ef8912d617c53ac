"""Flanking over a whole encounter."""

from collections.abc import Iterable, Iterator, Sequence

from depthdie.search.budget import Budget, steps_for
from depthdie.search.nearby import Nearby
from shared_rules.creature import Creature
from shared_rules.flanking import Threat, Verdict, can_be_flanked, flanks_between, judge
from shared_rules.space import Box, grown
from shared_rules.threat import flanking_reach, threat_places


def all_flanks(
    creatures: Iterable[Creature], budget: Budget, victims: Iterable[Creature] | None = None
) -> list[Verdict]:
    """Every flank, by victim in the order of `creatures`; or only those on `victims`."""
    attackers = Nearby(creatures, reach_box)
    found: list[Verdict] = []
    for victim in attackers.creatures if victims is None else victims:
        threats = threats_on(victim, attackers.near(victim.box), budget)
        while threats and not budget.ran_out:
            found += flanks_with(victim, threats.pop(0), threats, budget)
        if budget.ran_out:
            break
    return found


def victims_of(creature: Creature, others: Sequence[Creature], budget: Budget) -> list[Creature]:
    """Those of the others that it flanks, alone or with any ally."""
    allies = Nearby((one for one in others if one.team == creature.team), reach_box)
    found = []
    for victim in Nearby(others).near(reach_box(creature)):
        for own in threats_on(victim, [creature], budget):
            helpers = threats_on(victim, allies.near(victim.box), budget)
            if any(flanks_with(victim, own, helpers, budget)):
                found.append(victim)
    return found


def threats_on(victim: Creature, attackers: Iterable[Creature], budget: Budget) -> list[Threat]:
    """The threats that could be part of a flank on it."""
    threats = []
    for one in attackers if can_be_flanked(victim) else ():
        if one.team != victim.team:
            if not budget.spend(steps_for(one, victim) if one.polearm else steps_for(victim)):
                break
            if places := threat_places(one, victim, True):
                threats.append(Threat(one, victim, places))
    return threats


def flanks_with(
    victim: Creature, own: Threat, others: list[Threat], budget: Budget
) -> Iterator[Verdict]:
    """The flanks of one attacker: alone, and then with each of the others."""
    if own.self_flank:
        yield own.self_flank
    if others and budget.spend(len(others)):
        yield from filter(
            None, budget.limit(flanks_between(victim, own, others), steps_for(victim))
        )


def judge_each(
    victims: Iterable[Creature], first: Creature, second: Creature, budget: Budget
) -> list[Verdict]:
    """What `judge` says of each victim in turn, for as long as the budget lasts."""
    verdicts = []
    for victim in victims:
        # `judge` has no budget, so the same search runs here first.
        all_flanks(dict.fromkeys((first, second)), budget, [victim])
        if budget.ran_out:
            break
        verdicts.append(judge(victim, first, second))
    return verdicts


def reach_box(creature: Creature) -> Box:
    """A box that holds every cube in which the creature could flank a victim."""
    return grown(creature.box, flanking_reach(creature))
