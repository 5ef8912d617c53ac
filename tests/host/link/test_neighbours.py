import random

import pytest

from depthdie.api import Fight
from depthdie.encounter.players import seen_by_players
from depthdie.link.neighbours import neighbours
from shared_rules.buoyancy import float_up
from tests.shared_rules.parity import own_flanks


@pytest.fixture
def fight(tmp_path):
    with Fight(tmp_path / "fight.db") as fight:
        fight.add("Shark", at="K10-3")
        yield fight


def told(fight):
    encounter = fight.store.read()
    shark = encounter.named("Shark")
    near, cut_short = neighbours(seen_by_players(encounter, own=shark.id), shark)
    return {one.name for one in near}, cut_short


@pytest.mark.parametrize(("depth", "team"), [(-30, "party"), (-9, "party"), (-4, "foes")])
def test_a_shoal_does_not_crowd_out_those_who_flank(fight, depth, team):
    fight.add("Fish", count=45, size="tiny", team=team, at=f"K10{depth}")
    fight.add("Giant", team="party", reach=30, at="E10-3")
    fight.add("Ila", team="party", at="L10-3")
    assert told(fight)[0] >= {"Giant", "Ila"}


def test_a_die_is_told_of_a_cut_only_if_one_that_matters_is_left_out(fight):
    fight.add("Far", count=45, team="party", at="A1")
    fight.add("Deep", count=45, size="tiny", team="party", at="K10-30")
    assert not told(fight)[1]
    fight.add("Near", count=41, team="party", at="K11+5")
    assert told(fight)[1]


def test_a_hidden_creature_is_no_neighbour_though_it_has_its_own(fight):
    fight.add("Ila", team="party", at="L10-3")
    fight.add("Lurker", team="party", at="J10-3", hidden=True)
    fight.set("Shark", hidden=True)
    assert told(fight) == ({"Ila"}, False)


def answers(me, others):
    flanks = {(v.victim, frozenset((v.first, v.second))) for v in own_flanks(me, others) if v}
    floated = float_up(me, 30, others)
    return flanks, floated.rise, set(floated.provokes)


@pytest.mark.parametrize("seed", range(4))
def test_a_scene_that_is_not_cut_short_answers_as_the_whole_fight_does(fight, seed):
    rng = random.Random(seed)
    for n in range(90):
        at = f"{rng.choice('GHIJKLMNO')}{rng.randint(6, 14)}{rng.randint(-5, 0):+d}"
        size, team = rng.choice(["medium"] * 5 + ["large"]), rng.choice(["party", "foes"])
        fight.add(f"C{n}", at=at, team=team, size=size, terrain=n % 9 == 0, down=n % 11 == 0)
    (names, cut_short), (me, *others) = told(fight), fight.store.read().creatures
    near = [one for one in others if one.name in names]
    assert not cut_short
    depths = [me.risen(rise) for rise in range(-4, 5)]
    assert [answers(me, near) for me in depths] == [answers(me, others) for me in depths]
    assert any(answers(me, near)[2] for me in depths)


@pytest.mark.parametrize("steps", [20_000, 0])
def test_no_flank_is_lost_in_silence_when_the_search_is_cut_short(fight, monkeypatch, steps):
    monkeypatch.setattr("depthdie.link.neighbours._MOST_STEPS", steps)
    fight.set("Shark", reach=100)
    fight.add("Krill", count=45, size="tiny", team="party", at="R10-3")
    fight.add("Ila", team="party", at="X10-9")
    fight.add("Eel", at="Y10-9")
    names, cut_short = told(fight)
    assert cut_short == (not steps) and (cut_short or names >= {"Ila", "Eel"})
