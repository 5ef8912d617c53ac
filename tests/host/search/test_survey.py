from itertools import combinations_with_replacement

import pytest

from depthdie.search import spots as search
from depthdie.search.budget import Budget
from depthdie.search.chain import follow
from depthdie.search.survey import all_flanks
from shared_rules import RuleError
from shared_rules.flanking import judge
from shared_rules.space import cubes_in, grown, on_grid
from tests.shared_rules import oracle
from tests.shared_rules.parity import RULE_SETS, Dice, random_body, random_creature, random_scene
from tests.support.endless_blue import Creature

ORC = Creature("Orc", "foes", at=(5, 5, 0))
ILA = Creature("Ila", "pcs", at=(4, 5, 1))


def spots(mover, victim, creatures):
    return search.spots(mover, victim, creatures, Budget())


@pytest.mark.parametrize("rules", RULE_SETS)
def test_all_flanks_are_those_that_judging_every_trio_finds(rules):
    dice = Dice(7)
    scene = [one for _ in range(7) for one in random_scene(dice, dice.near((9, 9, 0), 5))]
    scene.append(Creature("wall", 1, "immense", (1, 1, -5), span=(40, 40, 1), reach=100))
    scene = [one.under(rules) for one in scene]
    expected = [
        (victim, *pair)
        for victim in scene
        for pair in combinations_with_replacement(scene, 2)
        if judge(victim, *pair).flanks
    ]
    found = [(flank.victim, flank.first, flank.second) for flank in all_flanks(scene, Budget())]
    assert len(found) == len(set(found)) > 3
    assert set(found) == set(expected)


def test_a_spot_is_opposite_an_ally_and_free():
    bren = Creature("Bren", "pcs", placed=False)
    assert spots(bren, ORC, [ORC, ILA, bren]) == [(6, 5, -1)]
    assert spots(bren, ORC, [ORC, ILA, Creature("Eel", "foes", at=(6, 5, -1))]) == []
    assert spots(ILA, ORC, [ORC, ILA]) == []


def test_a_tiny_creatures_spot_is_inside_the_victim_while_there_is_room():
    fish = [Creature("Fish", "pcs", "tiny", ORC.at) for _ in range(5)]
    assert spots(fish[0], ORC, [ORC, *fish[:4]]) == [ORC.at]
    assert spots(fish[0], ORC, [ORC, *fish]) == []


def test_spots_are_refused_with_no_square_or_no_end():
    with pytest.raises(RuleError, match="no square"):
        spots(ILA, Creature("Orc", "foes", placed=False), [ILA])
    with pytest.raises(RuleError, match="too many places"):
        spots(Creature("Kraken", "pcs", reach=1000), ORC, [ORC, ILA])


def brute_force_spots(creature, victim, others):
    reach = creature.reach_feet // 5
    for cube in cubes_in(grown(victim.box, reach + (0 if creature.body else 2))):
        try:
            moved = creature.moved(follow(creature.body, cube) if creature.body else cube)
        except RuleError:
            continue
        if on_grid(cube) and any(judge(victim, moved, ally).flanks for ally in [moved, *others]):
            crowds = oracle.overfull_cubes([moved, *others]).values()
            if not any(moved in group for groups in crowds for group in groups):
                yield cube


@pytest.mark.parametrize("rules", RULE_SETS)
def test_spots_agree_with_trying_every_place(rules):
    dice = Dice(8)
    total = 0
    for _ in range(20):
        scene = random_scene(dice, (2, 3, dice.pick((0, 8))), rules)
        creature = random_creature(dice, "z", 1, (3, 3, 0), rules=rules)
        if scene[0].placed and creature.reach_feet <= 15:
            found = spots(creature, scene[0], [creature, *scene])
            assert found == list(brute_force_spots(creature, scene[0], scene))
            total += len(found)
    assert total > 5


@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_serpents_spots_agree_with_trying_every_place(rules):
    dice, total = Dice(11), 0
    for size in ("large", "tiny", "medium", "large"):
        mover, victim, ally = (
            Creature("s", team, size, body=body, both_ends=True, rules=rules)
            for team in (1, 0, 1)
            for body in [random_body(dice, dice.near((9, 9, 0), 1), dice.between(5, 7))]
        )
        found = spots(mover, victim, [mover, victim, ally])
        assert found == list(brute_force_spots(mover, victim, [victim, ally]))
        total += len(found)
    assert total > 5
