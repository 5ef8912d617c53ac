"""Answers that are too big to give in full say so. `make bench` times them."""

import pytest

from depthdie.api import Fight

SERPENT = [f"J{row}" for row in range(1, 21)]


@pytest.fixture
def fight(tmp_path):
    with Fight(tmp_path / "fight.db") as fight:
        yield fight


def test_a_list_of_millions_of_flanks_is_cut_to_the_first_thousand(fight):
    for team in ("party", "foes"):
        fight.add(team, team=team, size="fine", at="C3", count=150)
    answer = fight.flanks()
    assert answer.data["cut_short"] is True
    assert len(answer.data["flanks"]) == 1000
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
