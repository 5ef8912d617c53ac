"""The best places for a sphere or a cone: most foes, and never an ally."""

from collections.abc import Sequence
from typing import NamedTuple

from depthdie.search.budget import Budget
from depthdie.search.cone_search import best_cones
from depthdie.search.sphere_search import best_spheres
from shared_rules import RuleError
from shared_rules.areas import check_size
from shared_rules.creature import Creature, require_square
from shared_rules.space import FEET_PER_CUBE, MAX_FEET, Point

_MOST_AIMS = 5


class Aim(NamedTuple):
    """One placement. Give `at` and `toward` to `areas.place`, and it catches these foes."""

    at: Point | Creature
    toward: Point | None
    foes: list[Creature]


def best_aims(
    shape: str,
    feet: int,
    caster: Creature,
    creatures: Sequence[Creature],
    budget: Budget,
    range_feet: int | None = None,
) -> list[Aim]:
    """Placements that catch different sets of foes and no ally, the caster included, best first.

    A sphere is tried at each corner of the grid within `range_feet` of the caster. A cone starts
    at the caster, and has no range.
    """
    if shape not in ("sphere", "cone"):
        raise RuleError("Only a sphere or a cone can be aimed for you.")
    check_size(shape, feet)
    require_square(caster)
    if range_feet is not None and not 0 <= range_feet <= MAX_FEET:
        raise RuleError(
            f"A range of {range_feet} ft is not possible. "
            f"Use 0 to {MAX_FEET}, or leave it out for any range."
        )
    present = [one for one in creatures if one.placed and not one.off_table and one is not caster]
    foes = [one for one in present if one.team != caster.team and one.fights]
    allies = [one for one in present if one.team == caster.team and not one.terrain]
    if shape == "cone":
        cones = best_cones(feet, caster, foes, allies, _MOST_AIMS, budget)
        return [Aim(caster, target, caught) for target, caught in cones]
    if not caster.off_table:
        allies.append(caster)
    radius = feet // FEET_PER_CUBE
    range_cubes = None if range_feet is None else range_feet // FEET_PER_CUBE
    spheres = best_spheres(radius, range_cubes, caster, foes, allies, _MOST_AIMS, budget)
    return [Aim(corner, None, caught) for corner, caught in spheres]
