"""The best places for a sphere or a cone: most foes, and never an ally. No die loads this."""

from depthdie.search.budget import Budget
from depthdie.search.cone_search import best_cones
from depthdie.search.corners import best_corners
from shared_rules import RuleError
from shared_rules.areas import check_size
from shared_rules.creature import Creature, require_square
from shared_rules.space import FEET_PER_CUBE, MAX_FEET, Point

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence


class Aim:
    """One placement. Give `at` and `toward` to `areas.place`, and it catches these creatures."""

    def __init__(
        self,
        at: "Point | Creature",
        toward: Point | None,
        foes: list[Creature],
        allies: list[Creature],
    ) -> None:
        self.at = at
        self.toward = toward
        self.foes = foes
        self.allies = allies


def best_aims(
    shape: str,
    feet: int,
    caster: Creature,
    creatures: "Sequence[Creature]",
    range_feet: int | None = None,
    limit: int = 5,
    budget: Budget | None = None,
) -> list[Aim]:
    """Placements that catch different sets of foes and no ally, the caster included, best first.

    The list is empty when no foe can be caught without an ally. A sphere is tried at each corner
    of the grid within `range_feet` of the caster. A cone starts at the caster, and has no range.
    """
    if shape not in ("sphere", "cone"):
        raise RuleError("Only a sphere or a cone can be aimed for you.")
    check_size(shape, feet)
    require_square(caster)
    if range_feet is not None and not 0 <= range_feet <= MAX_FEET:
        raise RuleError(
            "A range of %d ft is not possible. Use 0 to %d, or leave it out for any range."
            % (range_feet, MAX_FEET)
        )
    present = [one for one in creatures if one.placed and not one.off_table and one is not caster]
    foes = [one for one in present if one.team != caster.team and one.fights]
    allies = [one for one in present if one.team == caster.team and not one.terrain]
    if shape == "cone":
        cones = best_cones(feet, caster, foes, allies, limit, budget or Budget(None))
        return [Aim(caster, target, caught, []) for target, caught in cones]
    if not caster.off_table:
        allies.append(caster)
    range_cubes = None if range_feet is None else range_feet // FEET_PER_CUBE
    corners = best_corners(feet // FEET_PER_CUBE, foes, allies, caster, range_cubes, limit, budget)
    return [Aim(corner, None, caught, []) for corner, caught in corners]
