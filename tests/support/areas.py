"""An area's cubes, found by asking about each one."""

from shared_rules.areas import meets
from shared_rules.space import cubes_in, grown, sliced


def layer_squares(area, z):
    layer = sliced(grown(area.bounds, 1), 2, z, z)
    return {cube[:2] for cube in cubes_in(layer) if meets(area, (cube, cube))}
