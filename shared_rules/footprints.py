"""What an area covers on one layer, when only its size and its depth are known."""

from shared_rules.areas import DepthBlast
from shared_rules.space import FEET_PER_CUBE


def reach_at_depth(blast: DepthBlast, depth: int) -> int | None:
    """The feet across that it reaches from its origin; None for a layer that is clear.

    They are counted along the grid: on a diagonal, a layer far from the origin can reach further.
    """
    if not blast.reaches_layer(depth):
        return None
    shape, feet, half_depth, rules = blast.shape, blast.feet, blast.half_depth, blast.rules
    if shape in ("line", "cube") or (shape == "cone" and rules.true_shapes):
        return feet
    corner, rise, inside = half_depth % 2, abs(2 * depth - half_depth), rules.in_sphere
    if shape == "emanation":
        corner, rise, inside = 0, rise - corner, rules.in_range
    across = radius = feet // FEET_PER_CUBE
    while not inside(radius, 2 * across - corner, corner, 0 if shape == "cylinder" else rise):
        across -= 1
    return FEET_PER_CUBE * across
