from itertools import combinations

import pytest

from depthdie.search.budget import Budget
from depthdie.search.crowding import all_surrounded, crowds
from shared_rules.surround import surrounded
from tests.shared_rules import oracle
from tests.shared_rules.parity import Dice, random_creature, random_scene
from tests.support.endless_blue import Creature


def test_it_takes_26_foes_to_surround_one_cube():
    victim = Creature("v", "pcs")
    ring = [Creature("f", "foes", at=cube) for cube in oracle.AROUND]
    assert len(ring) == 26
    assert all_surrounded([victim, *ring], Budget()) == [victim]
    assert not surrounded(victim, ring[1:])
    assert not surrounded(victim, [Creature("ally", "pcs", at=ring[0].at), *ring[1:]])


def test_surrounded_agrees_with_brute_force():
    dice = Dice(9)
    answers = []
    for _ in range(80):
        victim = random_creature(dice, "v", 0, (0, 0, 0), 0)
        shell = {oracle.add(cube, way) for cube in victim.cubes() for way in oracle.AROUND}
        ring = [Creature("f", 1, at=cube) for cube in sorted(shell) if not dice.one_in(30)]
        ring += [random_creature(dice, "g", 1, (0, 0, 0)) for _ in range(4)]
        answers.append(surrounded(victim, ring))
        assert answers[-1] == oracle.surrounded(victim, ring)
    assert 10 < sum(answers) < 70


@pytest.mark.parametrize(
    ("size", "room"), [("fine", 100), ("diminutive", 25), ("tiny", 4), ("small", 1), ("huge", 1)]
)
def test_a_cube_holds_so_many_of_a_size(size, room):
    shoal = [Creature("a", 0, size, (1, 2, 3)) for _ in range(room + 1)]
    assert crowds(shoal[1:], Budget()) == []
    assert crowds(shoal, Budget()) == [((1, 2, 3), shoal)]


def test_small_fry_add_up_and_fit_beside_the_large():
    mixed = [Creature("a", 0, size) for size in ["medium"] + ["tiny"] * 3 + ["fine"] * 25]
    assert crowds(mixed, Budget()) == []
    assert len(crowds([*mixed, Creature("b", 0, "fine")], Budget())[0][1]) == 29


def test_crowds_name_all_who_overfill_a_cube_together():
    dice = Dice(10)
    for _ in range(300):
        scene = random_scene(dice)
        scene += [random_creature(dice, "h", 1, scene[0].at, 0) for _ in range(dice.below(12))]
        expected = oracle.overfull_cubes(scene)
        found = crowds(scene, Budget())
        assert all(group in expected[cube] for cube, group in found)
        pairs = {
            pair for groups in expected.values() for g in groups for pair in combinations(g, 2)
        }
        assert {pair for _, group in found for pair in combinations(group, 2)} == pairs
