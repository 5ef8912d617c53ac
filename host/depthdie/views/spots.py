"""The cubes from which a creature could flank, for marking on a map."""

from operator import sub

from depthdie.search.budget import Budget
from depthdie.search.spots import spots_by_foe
from shared_rules.creature import Creature
from shared_rules.space import Cube
from shared_rules.threat import feet_between

_NEAREST_FOES = 12
_USUAL_MOVE_FEET = 30

Found = dict[Cube, list[str]]  # The nearest cube first, each with those who would be flanked.


def has_a_foe_near(mover: Creature, creatures: list[Creature]) -> bool:
    """Whether one is within a usual move and its reach. Else a hint on flanks is noise."""
    foes = (one for one in creatures if one.team != mover.team and one.fights and one.placed)
    near = _USUAL_MOVE_FEET + mover.reach_feet
    return mover.placed and mover.fights and any(feet_between(mover, foe) <= near for foe in foes)


def find_spots(mover: Creature, creatures: list[Creature]) -> Found:
    if not has_a_foe_near(mover, creatures):
        return {}
    found: Found = {}
    for foe, cubes in spots_by_foe(mover, creatures, Budget(), _NEAREST_FOES).items():
        for cube in cubes:
            found.setdefault(cube, []).append(foe.name)
    found.pop(mover.at, None)
    return dict(
        sorted(found.items(), key=lambda spot: mover.rules.distance(*map(sub, spot[0], mover.at)))
    )
