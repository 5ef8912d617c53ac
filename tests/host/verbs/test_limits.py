"""Answers that are too big to give in full say so. `make bench` times them."""

import pytest

from depthdie.api import Fight
from depthdie.search.volume import count_cubes, count_layer
from shared_rules.areas import catches, place
from shared_rules.creature import Creature
from tests.shared_rules.parity import RULE_SETS, Dice, random_body

SERPENT = [f"J{row}" for row in range(1, 21)]


@pytest.fixture
def fight(tmp_path):
    with Fight(tmp_path / "fight.db") as fight:
        yield fight


def test_a_list_of_millions_of_flanks_is_cut_to_a_few_on_each_victim(fight):
    for team in ("party", "foes"):
        fight.add(team, team=team, size="fine", at="C3", count=150)
    answer = fight.flanks()
    assert answer.data["cut_short"] is True
    assert len({flank["victim"] for flank in answer.data["flanks"]}) == 300
    assert len(answer.data["flanks"]) == 1500
    assert "cut short" in answer.lines[-1]
    on_one = fight.flanks("foes1").data
    assert len(on_one["flanks"]) == 150 * 149 // 2
    assert "cut_short" not in on_one


def test_too_many_cubes_are_given_by_their_corners(fight):
    fight.add("Kraken", size="colossal", at="A1")
    fight.add("Reef", span="64x64x64", at="B2", count=5)
    kraken, reef, *_ = fight.show().data["creatures"]
    assert (len(kraken["cubes"]), "cut_short" in kraken) == (216, False)
    assert (reef["cubes"], reef["cut_short"]) == ([[2, 2, 0], [65, 65, 63]], True)


def test_a_serpents_emanation_catches_along_all_of_its_body(fight):
    fight.add("Serpent", body=SERPENT)
    for row in range(1, 25):
        fight.add(f"Near {row}", at=f"L{row}")
        fight.add(f"Far {row}", at=f"M{row}")
    caught = fight.blast("emanation", 10, at="Serpent").data["caught"]
    assert caught == [f"Near {row}" for row in range(1, 22)]


@pytest.mark.parametrize("rules", RULE_SETS[::3])
def test_a_serpents_emanation_counts_each_cube_once(rules):
    dice = Dice(5)
    for feet in (5, 15, 30):
        serpent = Creature("s", 0, body=random_body(dice, (9, 9, 0), 12), rules=rules)
        area = place("emanation", feet, serpent, rules=rules)
        assert count_cubes(area) == sum(count_layer(area, z) for z in range(-30, 30))
        assert not catches(area, serpent)
