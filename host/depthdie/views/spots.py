"""The cubes from which a creature could flank, for marking on a map."""

from operator import sub

from depthdie.search.budget import Budget
from depthdie.search.spots import spots_by_foe
from shared_rules.creature import Creature
from shared_rules.space import Cube

_NEAREST_FOES = 12

Found = dict[Cube, list[str]]  # The nearest cube first, each with those who would be flanked.


def find_spots(mover: Creature, creatures: list[Creature]) -> Found:
    if not mover.placed:
        return {}
    found: Found = {}
    for foe, cubes in spots_by_foe(mover, creatures, Budget(), _NEAREST_FOES).items():
        for cube in cubes:
            found.setdefault(cube, []).append(foe.name)
    found.pop(mover.at, None)
    return dict(
        sorted(found.items(), key=lambda spot: mover.rules.distance(*map(sub, spot[0], mover.at)))
    )
