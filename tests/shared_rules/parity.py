"""Seeded scenes, and one line of answers for each, that must be the same on every interpreter.

    micropython parity.py SEED SCENES [limits]

It needs only shared_rules, and reads no file. The other tests take their random scenes from here.
"""

import sys

from shared_rules import RuleError, depth
from shared_rules.areas import AIMED_SHAPES, SHAPES, WALL, DepthBlast, catches, place
from shared_rules.buoyancy import float_up
from shared_rules.creature import Creature
from shared_rules.flanking import flanks_by, flanks_upon, judge
from shared_rules.footprints import reach_at_depth
from shared_rules.mapless import AREAS, DENSITIES, FOE_SIZES, Question
from shared_rules.rule_sets import ENDLESS_BLUE, NAMES, RuleSet, as_published
from shared_rules.space import MAX_CHAIN, MAX_COLUMN, MAX_FEET, MAX_ROW, MAX_SPAN, cubes_in, grown
from shared_rules.surround import surrounded
from shared_rules.threat import feet_between, threatens

COMMON_SIZES = ("fine", "tiny", "tiny", "small", "medium", "medium", "medium", "large", "huge")
RULE_SETS = [as_published(name) for name in NAMES] + [RuleSet("5e", 4, True)]


class Dice:
    """A linear congruential generator, since the interpreters' own differ."""

    def __init__(self, seed):
        self._state = seed

    def below(self, count):
        self._state = (self._state * 1664525 + 1013904223) & 0xFFFFFFFF
        return (self._state >> 8) * count >> 24

    def between(self, least, most):
        return least + self.below(most - least + 1)

    def one_in(self, count):
        return self.below(count) == 0

    def pick(self, choices):
        return choices[self.below(len(choices))]

    def near(self, cube, spread):
        return tuple(value + self.between(-spread, spread) for value in cube)


def random_body(dice, head, length):
    body = [head]
    while len(body) < length:
        free = [cube for cube in cubes_in(grown((body[-1], body[-1]), 1)) if cube not in body]
        if not free:
            break
        body.append(dice.pick(free))
    return body


def random_creature(dice, name, team, middle, spread=2, rules=ENDLESS_BLUE):
    size = "immense" if dice.one_in(40) else dice.pick(COMMON_SIZES)
    at = dice.near(middle, spread)
    span = body = None
    if dice.one_in(4):
        body = random_body(dice, at, dice.between(1, 7))
        if dice.one_in(8):
            body[-1] = dice.near(body[-1], 1)  # May tear it.
    elif size == "immense" or dice.one_in(6):
        span = (dice.between(1, 3), dice.between(1, 3), dice.between(1, 3))
    return Creature(
        name,
        team,
        size,
        at,
        placed=not dice.one_in(30),
        span=span,
        body=body,
        reach=5 * dice.below(6) if dice.one_in(3) else None,
        polearm=dice.one_in(6),
        both_ends=not dice.one_in(4),
        threatens=not dice.one_in(20),
        flankable=not dice.one_in(20),
        rules=rules,
    )


def random_scene(dice, middle=None, rules=ENDLESS_BLUE):
    """A close fight. The first creature is in its middle, and most of the rest are its foes."""
    middle = middle or (dice.between(8, 30), dice.between(8, 30), dice.pick((0, 0, -3, 4, 9, -10)))
    scene = [random_creature(dice, "a", 0, middle, 0)]
    for name in "bcdefg"[: dice.between(2, 6)]:
        scene.append(random_creature(dice, name, dice.pick((0, 1, 1, 1, 1, 1, 2)), middle))
    if dice.one_in(4):
        x, y, z = middle
        coil = [(x - 1, y, z), (x - 1, y - 1, z), (x, y - 2, z), (x + 1, y - 1, z), (x + 1, y, z)]
        scene.append(Creature("s", 1, "huge", body=coil, both_ends=True, rules=rules))
    return [one.under(rules) for one in scene]


def limit_scene(dice, rules=ENDLESS_BLUE):
    """Creatures and reaches of the greatest sizes, in a far corner of the grid."""
    z = dice.pick((0, -8, depth.DEPTH_LIMIT - MAX_SPAN, MAX_SPAN - depth.DEPTH_LIMIT))
    x, y = MAX_COLUMN - 2 * MAX_SPAN, MAX_ROW - 2 * MAX_SPAN
    full = (MAX_SPAN, MAX_SPAN, MAX_SPAN)
    across, up = dice.between(-1, 1), dice.between(-1, 1)
    body = [(x + step, y + step * across // 2, z + step * up // 2) for step in range(MAX_CHAIN)]
    far = MAX_FEET

    def creature(*arguments, **traits):
        return Creature(*arguments, rules=rules, **traits)

    return [
        creature("a", 0, "colossal", body=body, both_ends=True),
        creature("b", 0, "colossal", (x, y, z - 32), span=full),
        creature("c", 1, "immense", dice.near((x - 60, y - 66, -32), 6), span=full, reach=far),
        creature("d", 1, "colossal", dice.near((x + 60, y + 70, 0), 6), reach=far, polearm=True),
        creature("e", 1, "medium", (MAX_COLUMN, MAX_ROW, dice.between(-9, 9)), reach=far),
        creature("f", 1, "medium", (1, 1, -depth.DEPTH_LIMIT)),
        creature("g", 0, "medium", (MAX_COLUMN, MAX_ROW, depth.DEPTH_LIMIT - dice.below(3))),
    ]


def names(creatures):
    return "".join(creature.name for creature in creatures)


def told(verdict):
    cast = names(
        [verdict.victim, verdict.first, verdict.second] + [verdict.who] * bool(verdict.who)
    )
    return cast, verdict.reason, verdict.first_cube, verdict.second_cube


def flanks_on(victim, creatures):
    return [flank for flank in flanks_upon(victim, creatures) if flank]


def own_flanks(me, others):
    """The flanks on `me`, then those that `me` takes part in."""
    return flanks_on(me, others) + [flank for flank in flanks_by(me, others) if flank]


def melee_answers(dice, scene):
    me, other = dice.pick(scene), dice.pick(scene)
    yield [names(one for one in scene if threatens(one, victim)) for victim in scene]
    yield attempt(feet_between, me, other)
    yield told(judge(scene[0], me, other))
    yield [told(flank) for victim in scene for flank in flanks_on(victim, scene)]
    yield [told(flank) for flank in own_flanks(me, scene)]
    wall = Creature("w", 2, at=grown(me.box, 1)[0], span=(4, 4, 4), rules=me.rules)
    yield surrounded(me, scene), surrounded(me, [wall])
    risen = float_up(me, dice.below(6), scene)
    yield risen.rise, names(risen.blocked_by), names(risen.provokes), me.risen(3, 1).off_table


def area_answers(dice, scene, feet):
    shape, rules = dice.pick(SHAPES), scene[0].rules
    height = feet // dice.pick((5, 10)) * 5 if shape == "cylinder" else 0
    at, toward = (
        dice.pick(scene) if dice.one_in(2) else dice.near([2 * v for v in dice.pick(scene).at], 5)
        for _ in range(2)
    )
    toward = toward if shape in AIMED_SHAPES else None
    width = dice.pick((5, 10, 25)) if shape == "line" else None
    area = attempt(lambda: place(shape, feet, at, toward, height, width, rules=rules))
    if isinstance(area, str):
        yield area
        return
    yield shape, area.origin, area.aim, area.side, names(one for one in scene if catches(area, one))
    wall = attempt(lambda: place(WALL, feet, at, scene[0], 15, rules=rules))
    yield wall if isinstance(wall, str) else names(one for one in scene if catches(wall, one))
    blast, layer = DepthBlast(shape, feet, area.origin[2], height, rules), dice.pick(scene).depth
    yield reach_at_depth(blast, layer), blast.reaches_layer(layer)


def table_answers(dice):
    shape, feet = dice.pick(AREAS)
    options = [dice.one_in(2), dice.one_in(2), dice.one_in(2), dice.pick((None, None, 3, 20))]
    question = Question(shape, feet, dice.pick(DENSITIES), dice.pick(FOE_SIZES), *options)
    roll = question.roll(dice.below)
    yield question.key, roll, question.caught(roll), sorted(question.odds().items())
    level = dice.between(-110, 110)
    climb = depth.climb_after(dice.below(20), dice.between(-20, 20))
    yield depth.overflowed(level, 9), depth.clamp(level)
    yield climb, depth.pull_due(climb, dice.below(20))


def attempt(question, *arguments):
    try:
        return question(*arguments)
    except RuleError as refusal:
        return str(refusal)


def lines(seed, scenes, limits=False):
    dice = Dice(seed)
    for number in range(scenes):
        rules = dice.pick(RULE_SETS)
        scene = (limit_scene if limits else random_scene)(dice, rules=rules)
        feet = MAX_FEET if limits else 5 * dice.between(1, 5)
        answers = list(melee_answers(dice, scene))
        answers += area_answers(dice, scene, feet)
        answers += table_answers(dice)
        yield f"{number} {answers}"


if __name__ == "__main__":
    for line in lines(int(sys.argv[1]), int(sys.argv[2]), "limits" in sys.argv[3:]):
        print(line)
