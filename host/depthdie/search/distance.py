"""How far apart two creatures are, whether or not they have squares."""

from typing import NamedTuple

from shared_rules.creature import Creature
from shared_rules.space import FEET_PER_CUBE, gaps
from shared_rules.threat import feet_between, set_apart


class Distance(NamedTuple):
    """They sort with the nearest first, and the rough ones last."""

    is_rough: bool  # One has no square, so only the gap in depth is known.
    feet: int


def distance(own: Creature, other: Creature) -> Distance:
    if own.placed and other.placed:
        return Distance(False, feet_between(own, other))
    return Distance(True, feet_in_depth(own, other))


def feet_in_depth(own: Creature, other: Creature) -> int:
    if own.body or other.body:  # It may be torn, and have no cube on some of its layers.
        return feet_between(*set_apart(own, other, 0))
    return FEET_PER_CUBE * gaps(own.box, other.box)[2]
