import pytest

from shared_rules import RuleError
from shared_rules.space import cubes_in
from shared_rules.threat import feet_between, threatens
from tests.shared_rules import oracle
from tests.shared_rules.parity import RULE_SETS, Dice, random_scene
from tests.support.endless_blue import Creature


def threatened_cubes(attacker):
    around = cubes_in(((-5, -5, -5), (5, 5, 5)))
    return {cube for cube in around if threatens(attacker, Creature("v", "foes", at=cube))}


@pytest.mark.parametrize(("reach", "cubes"), [(0, 1), (5, 27), (10, 125), (15, 179), (20, 365)])
def test_short_reach_takes_the_corners_and_long_reach_counts_distance(reach, cubes):
    assert len(threatened_cubes(Creature("a", "pcs", reach=reach))) == cubes


def test_a_polearm_strikes_only_past_its_haft():
    assert len(threatened_cubes(Creature("a", "pcs", polearm=True))) == 125 - 27
    assert len(threatened_cubes(Creature("a", "pcs", polearm=True, reach=15))) == 179 - 27


def test_a_chain_strikes_with_its_armed_ends_alone():
    body = [(x, 0, 0) for x in range(-3, 4)]
    bites = threatened_cubes(Creature("a", "pcs", "large", body=body))
    both = threatened_cubes(Creature("a", "pcs", "large", body=body, both_ends=True))
    assert {x for x, _, _ in bites} == {-4, -3, -2}
    assert {x for x, _, _ in both} == {-4, -3, -2, 2, 3, 4}


def test_no_distance_is_guessed_for_one_with_no_square():
    with pytest.raises(RuleError, match="Ila has no square"):
        feet_between(Creature("Orc", 0), Creature("Ila", 1, placed=False))


def test_threat_and_distance_agree_with_brute_force():
    dice = Dice(2)
    for _ in range(400):
        scene = random_scene(dice, rules=dice.pick(RULE_SETS))
        for a in scene:
            for b in scene:
                assert threatens(a, b) == bool(oracle.threatening_cubes(a, b))
            if a.placed and scene[0].placed:
                assert feet_between(a, scene[0]) == oracle.feet_between(a, scene[0])
