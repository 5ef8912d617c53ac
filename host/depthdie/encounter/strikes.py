"""Who may strike at a creature for its path, and the words for that."""

from typing import NamedTuple

from depthdie.encounter import path, riders
from depthdie.encounter.conditions import as_shown
from depthdie.encounter.model import Encounter, Fighter
from depthdie.encounter.path import FLOAT, Leg
from depthdie.encounter.steps import places_on
from depthdie.notation import some
from depthdie.search.budget import Budget, steps_for
from depthdie.search.nearby import hull
from shared_rules.creature import Creature
from shared_rules.space import FEET_PER_CUBE, Box, gaps
from shared_rules.threat import threatens

_MOST_NAMED = 12
_CUT_SHORT = " The search for strikes and areas was cut short: too many can reach its way."


class Strikes(NamedTuple):
    foes: list[Creature]
    cut_short: bool = False


def strikes(encounter: Encounter, fighter: Fighter) -> Strikes:
    """The foes that it has provoked on any leg of its path, and that can still strike."""
    is_step = _is_step(encounter, fighter)
    legs = [leg for leg in path.straightened(fighter.progress.path) if not leg.is_free]
    ids = {id for leg in legs if leg.why == FLOAT or not is_step for id in leg.foes}
    foes = [foe.creature for foe in _foes_of(encounter, fighter) if foe.id in ids]
    able = [foe for foe in foes if foe.threatens]
    return Strikes(able, any(leg.cut_short for leg in fighter.progress.path))


def _is_step(encounter: Encounter, fighter: Fighter) -> bool:
    """Whether its whole path is one careful step, which provokes nobody."""
    is_too_slow = fighter.speed is not None and fighter.speed <= FEET_PER_CUBE
    if is_too_slow or fighter.creature.rules.strikes_on_leaving_reach:
        return False
    land = encounter.table.land
    return fighter.feet_moved <= FEET_PER_CUBE and not (
        fighter.book.steps_only_on_land
        and any(
            any(rise for _, _, rise in leg.offsets) or min(z for _, _, z in start) != land
            for leg, start in path.walked(fighter.progress.path, fighter.anchors)
            if not leg.is_free
        )
    )


def with_foes(
    encounter: Encounter, fighter: Fighter, leg: Leg, before: Leg | None, budget: Budget
) -> Leg:
    """The leg with those whom it provokes, where they are now. `fighter` is at its end."""

    def provoked(way: Leg) -> tuple[int, ...]:
        places = list(places_on(way, fighter.creature))
        if way.why == FLOAT:  # Only those who threaten its start strike.
            del places[1:-1]
        budget.spend(len(places) * len(way.offsets))
        around = hull(places)
        held = {one.id for one in riders.carried(encounter, fighter)}
        # One with a secret condition counts here, so that players are shown its strike.
        foes = (as_shown(foe) for foe in _foes_of(encounter, fighter) if foe.id not in held)
        near = (foe for foe in foes if _may_reach(foe.creature, around))
        return tuple(foe.id for foe in near if _provokes(places, foe.creature, budget))

    if leg.is_free or not fighter.creature.placed or budget.ran_out:
        return leg._replace(cut_short=budget.ran_out)
    both = provoked(path.joined(before, leg)) if before and path.are_halves(before, leg) else None
    return leg._replace(foes=provoked(leg), joined_foes=both, cut_short=budget.ran_out)


def _foes_of(encounter: Encounter, fighter: Fighter) -> list[Fighter]:
    return [one for one in encounter.fighters if one.team != fighter.team and one.creature.fights]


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


def _may_reach(foe: Creature, box: Box) -> bool:
    return max(gaps(foe.box, box)) * FEET_PER_CUBE <= foe.reach_feet


def travel_words(encounter: Encounter, fighter: Fighter, most_named: int = _MOST_NAMED) -> str:
    """How far it has moved this turn, and who may strike. The words have a leading space."""
    legs = fighter.progress.path
    when = "out of turn" if legs and legs[-1].is_reaction else "this turn"
    feet, (foes, cut_short) = f" {fighter.feet_moved} ft {when}", strikes(encounter, fighter)
    names = some([foe.name for foe in foes], most_named)
    who = f"; {names} may strike{_if_able(foes)}" if foes else ""
    return f"{feet}{who}.{_CUT_SHORT * cut_short}"


def float_words(foes: list[Creature]) -> str:
    """For those who strike at a float. The words have a leading space."""
    names, verb = [foe.name for foe in foes], "gets" if len(foes) == 1 else "each get"
    who = some(names, _MOST_NAMED)
    return f" {who} {verb} an attack of opportunity{_if_able(foes)}." if foes else ""


def _if_able(foes: list[Creature]) -> str:
    if not foes[0].rules.strikes_need_a_reaction:
        return ""
    return f", if {'it has' if len(foes) == 1 else 'they have'} the reaction"
