"""The verb `range`."""

import re

from depthdie.api.base import Answer, Data, Misuse, OpenEncounter, verb, whole
from depthdie.encounter.model import Encounter
from depthdie.errors import Refusal
from depthdie.notation import cube_name, parse_cube, square_name
from depthdie.search.distance import distance, feet_in_depth
from shared_rules.creature import Creature
from shared_rules.space import FEET_PER_CUBE, MAX_FEET
from shared_rules.threat import feet_between, set_apart, threatens, why_no_threat


class Distances(OpenEncounter):
    @verb
    def range(self, a: str, b: str | None = None, *, across: int | None = None) -> Answer:
        """Give the distance, and say whether A threatens B. With no B, give that to everyone.

        B can be a cube. With no squares it gives the gap in depth.
        """
        encounter, across = self.store.read(), whole(across)
        first = encounter.named(a).creature
        if b is None:
            if across is not None:
                raise Misuse("`across` is for two creatures. Name the other too.")
            return _to_everyone(first, encounter)
        second, remarks = _creature_or_cube(encounter, b)
        if across is not None and (across % FEET_PER_CUBE or not 0 <= across <= MAX_FEET):
            raise Refusal(
                f"{across} ft is not possible. Use a multiple of 5, from 0 to {MAX_FEET}."
            )
        vertical = feet_in_depth(first, second)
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


def _to_everyone(own: Creature, encounter: Encounter) -> Answer:
    others = [one for one in encounter.creatures if one is not own and not one.terrain]
    found = sorted(((distance(own, one), one) for one in others), key=lambda pair: pair[0])
    ranges: list[Data] = []
    lines = []
    for (is_rough, feet), other in found:
        in_reach = threatens(own, other)
        ranges.append(
            {
                "name": other.name,
                "feet": None if is_rough else feet,
                "threatens": in_reach,
                "vertical": feet_in_depth(own, other),
            }
        )
        remark = " (in depth alone)" if is_rough else " (in reach)" * in_reach
        lines.append(f"{feet:>4} ft  {other.name}{', down' * other.down}{remark}")
    return Answer({"ranges": ranges}, lines or [f"{own.name} is alone."])


def _creature_or_cube(encounter: Encounter, typed: str) -> tuple[Creature, list[str]]:
    """The creature of that name, or a stand-in at that cube; and remarks on how it was read."""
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
