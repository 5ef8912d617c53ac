"""The two questions of `flanks` that are about given creatures: `why` and `spots`."""

from depthdie.api.base import Data
from depthdie.encounter import explain
from depthdie.errors import Refusal
from depthdie.notation import counted, cube_name
from depthdie.search.budget import Budget
from depthdie.search.spots import spots, spots_by_foe
from depthdie.search.survey import judge_each
from shared_rules.creature import Creature
from shared_rules.flanking import Verdict
from shared_rules.threat import feet_between, threatens

_WHY_CUT_SHORT = "The answer was cut short: there are too many lines to try between those two."
_SPOTS_CUT_SHORT = (
    "The search was cut short, so there may be more cubes further off. "
    "Name one victim, or move there and ask with --why."
)


def ask_why(
    first: Creature,
    second: Creature,
    victim: Creature | None,
    creatures: list[Creature],
    budget: Budget,
) -> tuple[list[Verdict], list[str]]:
    """The verdicts on a pair, and the same in words."""
    victims = [victim] if victim else _likely_victims(creatures, first, second)
    verdicts = judge_each(victims, first, second, budget)
    return verdicts, [*map(explain.why, verdicts)] + [_WHY_CUT_SHORT] * budget.ran_out


def _likely_victims(creatures: list[Creature], first: Creature, second: Creature) -> list[Creature]:
    """The foes that either threatens, or else the nearest foe."""
    foes = [one for one in creatures if one.team != first.team and not one.terrain]
    foes = [foe for foe in foes if foe is not second] or foes
    if not foes:
        raise Refusal(f"{first.name} has no foe to flank. Add one, or name the victim.")
    if threatened := [foe for foe in foes if threatens(first, foe) or threatens(second, foe)]:
        return threatened
    measurable = [foe for foe in foes if foe.placed and first.placed]
    return [min(measurable, key=lambda foe: feet_between(first, foe), default=foes[0])]


def ask_spots(
    mover: Creature, victim: Creature | None, creatures: list[Creature], budget: Budget
) -> tuple[Data, list[str]]:
    """The cubes from which the mover would flank, as JSON and in words."""
    if victim:
        every = {victim: spots(mover, victim, creatures, budget)}
    else:
        every = spots_by_foe(mover, creatures, budget)
    found = {foe.name: cubes for foe, cubes in every.items() if cubes}
    lines = [
        f"{mover.name} would flank {name} from {counted(len(cubes), 'cube')}: "
        + " ".join(map(cube_name, cubes))
        for name, cubes in found.items()
    ]
    data = {
        "spots": list(map(list, sorted({cube for cubes in found.values() for cube in cubes}))),
        "spots_by_victim": {name: list(map(list, cubes)) for name, cubes in found.items()},
    }
    if budget.ran_out:
        return data, [*lines, _SPOTS_CUT_SHORT]
    flank = f"{mover.name} would flank {victim.name if victim else 'anyone'}"
    involved = [one for one in creatures if victim in (None, one) or one.team == mover.team]
    if explain.left_out([one for one in involved if one is not mover]):
        return data, lines or [f"There is no telling from where {flank}."]
    return data, lines or [f"There is no free cube from which {flank}."]
