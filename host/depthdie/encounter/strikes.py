"""Who may strike at a creature for its path, and the words for that."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from depthdie.encounter import path
from depthdie.encounter.model import Encounter, Fighter
from depthdie.encounter.path import FLOAT, Leg
from depthdie.notation import some
from depthdie.search.budget import Budget, steps_for
from depthdie.search.chain import straight_way
from depthdie.search.nearby import hull
from shared_rules.creature import Creature
from shared_rules.space import FEET_PER_CUBE, Box, Cube, gaps
from shared_rules.threat import threatens

_MOST_NAMED = 12
_CUT_SHORT = " The search for strikes was cut short: too many foes can reach its way."


class Strikes(NamedTuple):
    foes: list[Creature]
    cut_short: bool = False


def strikes(encounter: Encounter, fighter: Fighter) -> Strikes:
    """The foes that it has provoked, on any leg of its path."""
    return _strikes(fighter, tuple(foes_of(encounter, fighter)))


def foes_of(encounter: Encounter, fighter: Fighter) -> list[Creature]:
    return [one for one in encounter.creatures if one.team != fighter.team and one.fights]


@lru_cache(maxsize=8)  # The log, the answer and the view each ask about the same move.
def _strikes(fighter: Fighter, foes: tuple[Creature, ...]) -> Strikes:
    creature, budget, found = fighter.creature, Budget(), set()
    is_step = fighter.feet_moved <= FEET_PER_CUBE and not creature.rules.strikes_on_leaving_reach
    for leg, start in path.walked(fighter.progress.path, fighter.anchors):
        if leg.is_free or not creature.placed or (is_step and leg.why != FLOAT):
            continue
        places = list(_places(creature, leg, start))
        budget.spend(len(places) * len(start))
        around = hull(places)
        for foe in foes:
            if foe not in found and _may_reach(foe, around) and _provokes(places, foe, budget):
                found.add(foe)
        if budget.ran_out:
            break
    return Strikes([foe for foe in foes if foe in found], budget.ran_out)


def _provokes(places: list[Creature], foe: Creature, budget: Budget) -> bool:
    """By leaving a place that it threatens; or under some rules, by leaving its reach."""
    was_threatened = False
    for place in places:
        if was_threatened and not foe.rules.strikes_on_leaving_reach:
            return True
        is_near = _may_reach(foe, place.box)
        if not budget.spend(steps_for(foe, place) if is_near else 1):
            return False
        is_threatened = is_near and threatens(foe, place)
        if was_threatened and not is_threatened:
            return True
        was_threatened = is_threatened
    return False


def _places(creature: Creature, leg: Leg, start: Sequence[Cube]) -> Iterator[Creature]:
    """The creature at each step of a leg, both ends included. A float has only its ends."""

    def at(cubes: Sequence[Cube]) -> Creature:
        return creature.moved(cubes if creature.body else cubes[0])

    yield at(start)
    if leg.changes_square:
        for head in straight_way(start[0], leg.end_from(start[0])):
            start = (head, *start[:-1])
            yield at(start)
        return
    furthest = max(abs(rise) for _, _, rise in leg.offsets)
    for step in range(furthest if leg.why == FLOAT else 1, furthest + 1):
        pairs = zip(start, leg.offsets, strict=True)
        yield at([(x, y, z + max(-step, min(step, rise))) for (x, y, z), (_, _, rise) in pairs])


def _may_reach(foe: Creature, box: Box) -> bool:
    return max(gaps(foe.box, box)) * FEET_PER_CUBE <= foe.reach_feet


def travel_words(encounter: Encounter, fighter: Fighter) -> str:
    """How far it has moved this turn, and who may strike. The words have a leading space."""
    legs = fighter.progress.path
    when = "out of turn" if legs and legs[-1].is_reaction else "this turn"
    feet, (foes, cut_short) = f" {fighter.feet_moved} ft {when}", strikes(encounter, fighter)
    if foes or cut_short:
        names = some([foe.name for foe in foes], _MOST_NAMED)
        who = f"; {names} may strike{_if_able(foes)}" if foes else ""
        return f"{feet}{who}.{_CUT_SHORT * cut_short}"
    is_known = all(one.placed for one in (fighter.creature, *foes_of(encounter, fighter)))
    return f"{feet}; no strikes." if is_known else f"{feet}."


def float_words(foes: list[Creature]) -> str:
    """For those who strike at a float. The words have a leading space."""
    names, verb = [foe.name for foe in foes], "gets" if len(foes) == 1 else "each get"
    who = some(names, _MOST_NAMED)
    return f" {who} {verb} an attack of opportunity{_if_able(foes)}." if foes else ""


def _if_able(foes: list[Creature]) -> str:
    if not foes[0].rules.strikes_need_a_reaction:
        return ""
    return f", if {'it has' if len(foes) == 1 else 'they have'} the reaction"
