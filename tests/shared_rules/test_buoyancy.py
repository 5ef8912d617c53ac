import pytest

from shared_rules import RuleError
from shared_rules.buoyancy import float_up
from tests.shared_rules import oracle
from tests.shared_rules.parity import RULE_SETS, Dice, random_scene
from tests.support.endless_blue import Creature

ILA = Creature("Ila", "pcs", at=(5, 5, -3))
BESIDE = Creature("Eel", "foes", at=(6, 5, -3))


def outcome(creature, cubes, others):
    risen = float_up(creature, cubes, [creature, *others])
    return risen.rise, risen.blocked_by, risen.provokes


def test_a_foe_directly_above_blocks_and_then_nobody_strikes():
    above = Creature("Orc", "foes", at=(5, 5, -2))
    assert outcome(ILA, 3, [BESIDE, above]) == (0, [above], [])


def test_a_float_passes_allies_and_stops_under_the_first_foe():
    ally = Creature("Bren", "pcs", at=(5, 5, -2))
    high, low = (Creature("Orc", "foes", at=(5, 5, z)) for z in (3, 1))
    assert outcome(ILA, 9, [ally, high, low, BESIDE]) == (3, [low], [BESIDE])
    assert outcome(ILA, 3, [ally, high, low]) == (3, [], [])


def test_a_float_stops_at_99():
    assert outcome(ILA.risen(100), 5, []) == (2, [], [])
    assert outcome(Creature("Eel", 0, body=[(1, 1, 97), (1, 1, 98)]), 5, []) == (1, [], [])


def test_one_with_no_square_floats_unhindered():
    drifter = Creature("Ila", "pcs", at=(6, 5, -4), placed=False)
    assert outcome(drifter, 4, [BESIDE]) == (4, [], [])


def test_nothing_floats_downward():
    with pytest.raises(RuleError, match="only upward"):
        float_up(ILA, -1, [])


def test_floats_agree_with_brute_force():
    dice = Dice(11)
    for _ in range(300):
        scene = random_scene(dice, rules=dice.pick(RULE_SETS))
        for creature in scene:
            cubes = dice.below(6)
            assert outcome(creature, cubes, scene) == oracle.float_up(creature, cubes, scene)
