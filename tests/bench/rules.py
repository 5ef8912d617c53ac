"""How the rules scale, timed in this process so that start-up can't hide it."""

import math
import random

from depthdie.search.budget import Budget
from depthdie.search.survey import all_flanks
from shared_rules.areas import catches
from shared_rules.flanking import flanks_upon
from tests.bench.measure import Figure, median_ms
from tests.support.endless_blue import Creature, place

SQUARES_EACH = 2
LAYERS = 3


def crowd(count, seed=0):
    """Two teams, one in ten of them Large, so thick that most have a foe in reach."""
    chance = random.Random(seed)
    side = round(math.sqrt(count * SQUARES_EACH))
    cubes = [(x + 1, y + 1, -z) for x in range(side) for y in range(side) for z in range(LAYERS)]
    return [
        Creature(f"Fish{n}", ("party", "foes")[n % 2], "medium" if n % 20 > 1 else "large", cube)
        for n, cube in enumerate(chance.sample(cubes, count))
    ]


def _beset(size):
    """A victim with an attacker on each of its six faces."""
    victim = Creature("Victim", "foes", size, (20, 20, -3))
    attackers = []
    for axis in range(3):
        for at in (victim.low[axis] - 1, victim.high[axis] + 1):
            cube = tuple(at if each == axis else victim.low[each] for each in range(3))
            attackers.append(Creature("Attacker", "party", at=cube))
    assert len(list(filter(None, flanks_upon(victim, attackers)))) == 3
    return lambda: [list(flanks_upon(victim, attackers)) for _ in range(100)]


def figures(_folder):
    many = crowd(200)
    [flanks] = median_ms(lambda: all_flanks(many, Budget()))
    yield Figure("All flanks among 200 creatures, against 20 ms", flanks, 20, "ms", 1)

    colossal, medium = median_ms(_beset("colossal"), _beset("medium"))
    what = "Flanks of a Colossal victim, against a Medium"
    yield Figure(what, colossal / 100, medium / 100, "ms", 3)

    def caught_by(feet):
        sphere = place("sphere", feet, (15, 15, -1))
        return lambda: [creature for creature in many if catches(sphere, creature)]

    vast, usual = median_ms(caught_by(1000), caught_by(20), rounds=201)
    yield Figure("Who of 200 a 1,000-ft sphere catches, against 20 ft", vast, usual, "ms", 3)
