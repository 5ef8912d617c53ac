import pytest

from depthdie.search.aim import best_aims
from depthdie.search.budget import Budget
from shared_rules import RuleError
from shared_rules.areas import catches, place
from shared_rules.rule_sets import as_published
from shared_rules.space import cubes_in, on_grid
from tests.shared_rules import oracle
from tests.shared_rules.parity import RULE_SETS, Dice, random_creature
from tests.support.endless_blue import Creature

MAGE = Creature("Mage", "pcs", at=(2, 10, 0))


def small_scene(dice, rules):
    middle = dice.pick(((4, 4, 0), (20, 20, 8), (697, 994, -3)))
    scene = [random_creature(dice, name, dice.pick((0, 1, 1, 2)), middle, 3) for name in "abcdefg"]
    caster = random_creature(dice, "z", 0, middle, 2)
    return caster.moved(caster.at).under(rules), [one.under(rules) for one in scene]


def typable(point):
    return all(on_grid([(value + up) // 2 for value in point]) for up in (0, 1))


def sphere_catches(feet, caster, scene, range_feet):
    """The creatures caught from each corner that catches any."""

    game = caster.rules.name

    def corners(creature, ways):
        return {
            (2 * (x - a) + 1, 2 * (y - b) + 1, 2 * (z - c) + 1)
            for x, y, z in creature.cubes()
            for a, b, c in ways
        }

    caught, sphere = {}, oracle.area_cubes("sphere", feet, (1, 1, 1), game=game)
    for creature in filter(oracle.in_play, scene):
        for corner in corners(creature, sphere):
            caught.setdefault(corner, []).append(creature)
    # The cubes that touch a corner are 5 ft from it.
    touching = cubes_in(((0, 0, 0), (1, 1, 1)))
    in_range = oracle.cubes_around(touching, range_feet - 5, game) if range_feet else ()
    if game != "5e":
        in_range = oracle.area_cubes("sphere", range_feet or 0, (1, 1, 1))
    allowed = set(caught) if range_feet is None else corners(caster, in_range)
    return {corner: caught[corner] for corner in allowed & set(caught) if typable(corner)}


def cone_catches(feet, caster, scene):
    low, high = (caster.at, caster.at) if caster.body else (caster.low, caster.high)
    far_ways = [way for way in cubes_in(((-6, -6, -6), (6, 6, 6))) if {6, -6} & set(way)]
    targets = [
        tuple(
            low[k] + high[k] + 2 * way[k] + (high[k] - low[k]) * max(-1, min(1, way[k]))
            for k in range(3)
        )
        for way in (*oracle.AROUND, *far_ways)
    ]
    foes = [foe for foe in scene if foe.team != caster.team and oracle.in_play(foe)]
    for cube in {cube for foe in foes for cube in foe.cubes()}:
        if not all(low[k] <= cube[k] <= high[k] for k in range(3)):
            targets.append(oracle.add(cube, cube))
    cones = {
        target: place("cone", feet, caster, target, rules=caster.rules)
        for target in filter(typable, targets)
    }
    return {
        target: [one for one in scene if oracle.in_play(one) and catches(cone, one)]
        for target, cone in cones.items()
    }


@pytest.mark.parametrize("rules", RULE_SETS)
@pytest.mark.parametrize("shape", ["sphere", "cone"])
def test_the_options_are_the_best_that_brute_force_finds(shape, rules):
    dice = Dice(14)
    offered = 0
    for _ in range(25):
        caster, others = small_scene(dice, rules)
        scene = [*others, caster]
        feet, range_feet = (
            5 * dice.between(1, 3 if shape == "sphere" else 5),
            dice.pick((None, 0, 10, 20)),
        )
        if shape == "sphere":
            placements = sphere_catches(feet, caster, scene, range_feet)
        else:
            placements = cone_catches(feet, caster, scene)
        clean = {
            tuple(caught)
            for caught in placements.values()
            if caught and all(one.team != caster.team for one in caught)
        }
        aims = best_aims(shape, feet, caster, scene, Budget(), range_feet)
        assert [len(aim.foes) for aim in aims] == sorted(map(len, clean), reverse=True)[:5]
        assert len({tuple(aim.foes) for aim in aims}) == len(aims)
        for aim in aims:
            area = place(shape, feet, aim.at, aim.toward, rules=rules)
            assert placements[aim.toward or aim.at] == aim.foes
            assert [one for one in scene if catches(area, one) and not one.off_table] == aim.foes
        offered += len(aims)
    assert offered > 15


def test_with_room_to_spare_the_blast_is_centred_on_its_foes():
    ogre = Creature("Ogre", "foes", "large", (20, 10, -4))
    assert [aim.at for aim in best_aims("sphere", 20, MAGE, [MAGE, ogre], Budget())] == [
        (41, 21, -7)
    ]


@pytest.mark.parametrize(
    ("foes", "allies"), [([(14, 10, 0)], [(14, 11, 0)]), ([(14, 6, 0), (11, 5, 0)], [])]
)
def test_a_narrow_cone_is_turned_past_an_ally_or_between_two_foes(foes, allies):
    rules = as_published("5e")
    ila = Creature("Ila", "pcs", at=(10, 10, 0)).under(rules)
    scene = [Creature(str(at), "foes", at=at).under(rules) for at in foes]
    scene += [Creature(str(at), "pcs", at=at).under(rules) for at in allies]
    assert best_aims("cone", 30, ila, [ila, *scene], Budget())[0].foes == scene[: len(foes)]


def test_nothing_is_offered_when_an_ally_would_always_be_caught():
    leech = Creature("Leech", "foes", "tiny", MAGE.at)
    assert best_aims("sphere", 20, MAGE, [MAGE, leech], Budget()) == []


@pytest.mark.parametrize(
    ("shape", "feet", "caster", "range_feet", "cause"),
    [
        ("line", 30, MAGE, None, "sphere or a cone"),
        ("sphere", 22, MAGE, None, "multiple of 5"),
        ("sphere", 20, MAGE, -5, "range of -5"),
        ("cone", 15, Creature("Ila", "pcs", placed=False), None, "Ila has no square"),
    ],
)
def test_bad_input_is_refused(shape, feet, caster, range_feet, cause):
    with pytest.raises(RuleError, match=cause):
        best_aims(shape, feet, caster, [caster], Budget(), range_feet)


@pytest.mark.parametrize("rules", RULE_SETS[::3])
def test_the_best_spheres_are_found_among_stacked_foes_on_many_layers(rules):
    dice = Dice(15)
    places = [dice.near((30, 30, 0), 9) for _ in range(14)]
    foes = [Creature("f", 1, at=dice.pick(places), rules=rules) for _ in range(30)]
    allies = [Creature("a", 0, at=dice.near((30, 30, 0), 9), rules=rules) for _ in range(5)]
    scene = foes + allies
    caught = sphere_catches(35, allies[0], scene, None).values()
    clean = {tuple(group) for group in caught if all(one.team for one in group)}
    aims = best_aims("sphere", 35, allies[0], scene, Budget())
    assert [len(aim.foes) for aim in aims] == sorted(map(len, clean), reverse=True)[:5]
    assert {tuple(aim.foes) for aim in aims} <= clean
