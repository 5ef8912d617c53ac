import pytest

from depthdie.search.volume import count_cubes
from shared_rules.areas import place
from shared_rules.creature import Creature
from tests.shared_rules import oracle
from tests.shared_rules.parity import RULE_SETS, Dice, random_body


@pytest.mark.parametrize("rules", RULE_SETS[::3])
def test_a_serpents_emanation_counts_each_cube_once(rules):
    dice = Dice(5)
    for feet in (5, 15, 30):
        serpent = Creature("s", 0, body=random_body(dice, (9, 9, 0), 12), rules=rules)
        area = place("emanation", feet, serpent, rules=rules)
        assert count_cubes(area) == len(oracle.cubes_around(serpent.body, feet, rules.name))
