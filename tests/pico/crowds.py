"""Seeded fights in which 40 creatures press round one die, whose own column is kept free."""

import random
from typing import NamedTuple

from depthdie.notation import cube_name
from shared_rules.space import cubes_in, grown
from shared_rules.wire.messages import MAX_NEIGHBOURS
from tests.shared_rules.parity import own_flanks
from tests.support.endless_blue import Creature

TOP, BOTTOM = -1, -8  # The depths between which the die is moved.
_MIDDLE = 10
_SERPENT_CUBES = 8


class Crowd(NamedTuple):
    me: str  # A size, or "serpent".
    sizes: dict[str, int]  # Besides one serpent, and as many Mediums as make 40.
    squares: int  # The side of the area that they fill.


MIXED = Crowd("medium", {"huge": 2, "large": 5, "small": 6, "tiny": 4}, 7)
AS_SERPENT = MIXED._replace(me="serpent", squares=9)
GIANTS = Crowd("large", {"huge": 8, "large": 20}, 11)


def creatures(crowd, seed):
    """The die's creature, at TOP, and then its neighbours: half of them on each team."""
    chance = random.Random(seed)
    near, far = _MIDDLE - crowd.squares // 2, _MIDDLE + crowd.squares // 2
    free = set(cubes_in(((near, near, BOTTOM - 1), (far, far, TOP + 1))))
    if crowd.me == "serpent":
        body = [(_MIDDLE - 3 + n, _MIDDLE + n // 2 % 2, TOP) for n in range(_SERPENT_CUBES)]
        me = Creature("Me", "party", "huge", body=body, both_ends=True)
    else:
        me = Creature("Me", "party", crowd.me, (_MIDDLE, _MIDDLE, TOP))
    squares = {cube[:2] for cube in me.cubes()}
    free = {cube for cube in free if cube[:2] not in squares}

    sizes = [size for size, count in crowd.sizes.items() for _ in range(count)] + ["serpent"]
    sizes += ["medium"] * (MAX_NEIGHBOURS - len(sizes))
    placed = [me]
    for number, size in enumerate(sizes, 1):
        team = "foes" if number % 2 or size == "serpent" else "party"
        placed.append(_fitted(chance, free, f"{size.title()}{number}", team, size))
        free -= set(placed[-1].cubes())
    return placed


def marks_due(creatures, depth):
    """The marks that the rules call for, on CPython."""
    me = creatures[0].risen(depth - creatures[0].depth)
    flanks = own_flanks(me, creatures[1:])
    return {"flanked" if flank.victim is me else "flanking" for flank in flanks}


def add_to_encounter(gm, creature):
    where = f"--at {cube_name(creature.at)}"
    if creature.body:
        where = f"--weapons both --body {','.join(map(cube_name, creature.body))}"
    gm(f"add {creature.name} --team {creature.team} --size {creature.size} {where}")


def _fitted(chance, free, name, team, size):
    for cube in chance.sample(sorted(free), len(free)):
        if size == "serpent":
            body = _winding(chance, free, cube)
            creature = body and Creature(name, team, "huge", body=body, both_ends=True)
        else:
            creature = Creature(name, team, size, cube)
        if creature and free.issuperset(creature.cubes()):
            return creature
    raise ValueError(f"There is no room for {name}: give the crowd more squares.")


def _winding(chance, free, head):
    body = [head]
    while len(body) < _SERPENT_CUBES:
        ways = sorted(free.intersection(cubes_in(grown((body[-1], body[-1]), 1))) - set(body))
        if not ways:
            return None
        body.append(chance.choice(ways))
    return body
