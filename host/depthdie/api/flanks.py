"""flanks and range."""

import re
from itertools import groupby, islice

from depthdie.api.base import Answer, Data, Misuse, OpenEncounter, verb, whole
from depthdie.encounter import explain
from depthdie.encounter.model import Encounter
from depthdie.errors import Refusal
from depthdie.notation import counted, cube_name, parse_cube, square_name
from shared_rules.budget import Budget
from shared_rules.creature import Creature
from shared_rules.flanking import Verdict
from shared_rules.space import FEET_PER_CUBE, MAX_FEET
from shared_rules.survey import all_flanks, judge_each, nearest_to, spots, spots_by_foe
from shared_rules.threat import feet_between, set_apart, threatens, why_no_threat

_MOST_ON_EACH_WHEN_CUT, _MOST_FLANKS_WHEN_CUT = 5, 1000
_FLANKS_CUT_SHORT = (
    "The list was cut short: too many are in reach of each other, so there may be more flanks. "
    "Ask about one victim, or about one pair with --why."
)
_WHY_CUT_SHORT = "The answer was cut short: there are too many lines to try between those two."
_SPOTS_CUT_SHORT = (
    "The search was cut short, so there may be more cubes further off. "
    "Name one victim, or move there and ask with --why."
)


class Flanks(OpenEncounter):
    @verb
    def flanks(
        self,
        victim: str | None = None,
        *,
        why: tuple[str, str] | None = None,
        spots: str | None = None,
    ) -> Answer:
        """Say who flanks whom."""
        if why and spots:
            raise Misuse("Ask `why` or `spots`, not both at once.")
        encounter = self.store.read()
        creatures = encounter.creatures
        target = None if victim is None else encounter.named(victim).creature
        unknown = explain.left_out(creatures)
        if why:
            first, second = (encounter.named(name).creature for name in why)
            victims = [target] if target else _likely_victims(creatures, first, second)
            budget = Budget()
            verdicts = judge_each(victims, first, second, budget)
            lines = [explain.why(verdict) for verdict in verdicts]
            lines += [_WHY_CUT_SHORT] if budget.ran_out else []
            data = _flanks_json(verdicts) | {"why": " ".join(lines), "left_out": unknown}
            return Answer(data | explain.cut_short(budget), lines)
        if spots is None:
            budget = Budget()
            verdicts = _flanks(creatures, target, budget)
            lines = [explain.flank_words(one) + "." for one in verdicts]
            lines += [_FLANKS_CUT_SHORT] if budget.ran_out else []
            return Answer(
                lambda: _flanks_json(verdicts) | {"left_out": unknown} | explain.cut_short(budget),
                (lines or [_nobody(target, creatures)]) + explain.left_out_lines(unknown),
            )
        budget = Budget()
        found, lines = _spots(encounter.named(spots).creature, target, creatures, budget)

        def spots_json() -> Data:
            other = Budget().part(1, 8)
            flanks = _flanks_json(_flanks(creatures, target, other))
            cut_short = explain.cut_short(budget) | explain.cut_short(other)
            return flanks | found | {"left_out": unknown} | cut_short

        return Answer(spots_json, lines + explain.left_out_lines(unknown))

    @verb
    def range(self, a: str, b: str, *, across: int | None = None) -> Answer:
        """Give the distance, and say whether A threatens B.

        B can be a cube. With no squares it gives the gap in depth.
        """
        encounter, across = self.store.read(), whole(across)
        first = encounter.named(a).creature
        second, remarks = _creature_or_cube(encounter, b)
        if across is not None and (across % FEET_PER_CUBE or not 0 <= across <= MAX_FEET):
            raise Refusal(
                f"{across} ft is not possible. Use a multiple of 5, from 0 to {MAX_FEET}."
            )
        vertical = feet_between(*set_apart(first, second, 0))
        if across is not None:
            first, second = set_apart(first, second, across // FEET_PER_CUBE)
        elif not (first.placed and second.placed):
            words = f"{vertical} ft apart in depth. For the distance, give the feet across too."
            data: Data = {"feet": None, "threatens": None, "vertical": vertical}
            return Answer(data, [words], (), remarks)
        feet, objection = feet_between(first, second), why_no_threat(first, second)
        words = f"threatens {second.name}"
        if objection:
            words = f"does not threaten {second.name}: {objection[0]}"
        data = {"feet": feet, "threatens": objection is None, "vertical": vertical}
        return Answer(data, [f"{feet} ft. {first.name} {words}."], (), remarks)


def _creature_or_cube(encounter: Encounter, typed: str) -> tuple[Creature, list[str]]:
    try:
        cube = parse_cube(typed)
    except Refusal:
        if re.search(r"[0-9][+-][0-9]", typed) and not encounter.starting(typed):
            raise
        return encounter.named(typed).creature, []
    if fighter := encounter.find(typed) or encounter.tagged(typed):
        other = f"{square_name(cube)}{cube[2]:+d}"
        return fighter.creature, [
            f"{typed} is taken as {fighter.name}. For the cube, write {other}."
        ]
    return Creature(cube_name(cube), None, at=cube, rules=encounter.rules), []


def _flanks(creatures: list[Creature], victim: Creature | None, budget: Budget) -> list[Verdict]:
    """A list that can't be complete is kept short enough to read."""
    flanks = all_flanks(creatures, budget, [victim] if victim else None)
    if not budget.ran_out:
        return flanks
    most = _MOST_FLANKS_WHEN_CUT if victim else _MOST_ON_EACH_WHEN_CUT
    by_victim = groupby(flanks, lambda flank: flank.victim)
    return [flank for _, on_one in by_victim for flank in islice(on_one, most)]


def _flanks_json(verdicts: list[Verdict]) -> Data:
    flanks = [
        {"victim": one.victim.name, "pair": [one.first.name, one.second.name], "reason": one.reason}
        for one in verdicts
        if one.flanks
    ]
    return {"flanks": flanks}


def _nobody(victim: Creature | None, creatures: list[Creature]) -> str:
    if victim and not victim.placed:
        return f"There is no telling who flanks {victim.name}."
    if not explain.left_out(creatures):
        return f"Nobody flanks {victim.name}." if victim else "Nobody is flanked."
    if victim:
        return f"None of those with a square flanks {victim.name}."
    if any(one.placed and one.fights for one in creatures):
        return "There is no flank among those with a square."
    return "There is no telling who flanks whom."


def _likely_victims(creatures: list[Creature], first: Creature, second: Creature) -> list[Creature]:
    """The foes that either threatens; failing that, the nearest foe."""
    foes = [one for one in creatures if one.team != first.team and not one.terrain]
    foes = [foe for foe in foes if foe is not second] or foes
    if not foes:
        raise Refusal(f"{first.name} has no foe to flank. Add one, or name the victim.")
    threatened = [foe for foe in foes if threatens(first, foe) or threatens(second, foe)]
    measurable = [foe for foe in foes if foe.placed and first.placed]
    return threatened or nearest_to(first, measurable, 1) or foes[:1]


def _spots(
    mover: Creature, victim: Creature | None, creatures: list[Creature], budget: Budget
) -> tuple[Data, list[str]]:
    if victim:
        every = {victim: spots(mover, victim, creatures, budget)}
    else:
        every = spots_by_foe(mover, creatures, budget=budget)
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
