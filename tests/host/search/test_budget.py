"""A search whose budget runs out says so, and all that it did find is right."""

import pytest

from depthdie.search.aim import best_aims
from depthdie.search.budget import Budget
from depthdie.search.crowding import all_surrounded, crowds, overlapping
from depthdie.search.nearby import Nearby
from depthdie.search.spots import spots_by_foe
from depthdie.search.survey import all_flanks, judge_each, victims_of
from shared_rules.areas import catches
from shared_rules.flanking import flanks_by, judge
from shared_rules.space import common, cubes_in, grown
from tests.shared_rules.parity import RULE_SETS, Dice, flanks_on, random_creature
from tests.support.endless_blue import Creature, place


def melee(seed, rules=RULE_SETS[0], count=60, spread=3):
    dice = Dice(seed)
    scene = [random_creature(dice, str(n), n % 2, (20, 20, 0), spread) for n in range(count)]
    return [one.moved(one.at).under(rules) for one in scene]


def trios(flanks):
    return [(flank.victim, flank.first, flank.second) for flank in flanks]


def surrounded_in_a_lattice(_, budget):
    cubes = cubes_in(((1, 1, 1), (7, 7, 7)))
    lattice = [Creature(str(at), not any(n % 2 for n in at), at=at) for at in cubes]
    return [one.name for one in all_surrounded(lattice, budget)]


SEARCHES = {
    "flanks": lambda scene, budget: trios(all_flanks(scene, budget)),
    "spots": lambda scene, budget: [
        (foe, cube)
        for foe, cubes in spots_by_foe(Creature("z", 0, "large"), scene, budget, 2).items()
        for cube in cubes
    ],
    "why": lambda scene, budget: trios(judge_each(scene[1::2], scene[0], scene[2], budget)),
    "crowds": lambda scene, budget: [tuple(group) for _, group in crowds(scene, budget)],
    "surrounded": surrounded_in_a_lattice,
}


@pytest.mark.parametrize("name", SEARCHES)
def test_a_search_that_is_cut_short_finds_a_part_of_the_answer(name):
    search, scene = SEARCHES[name], melee(1)
    whole, partly = search(scene, Budget(None)), 0
    for power in range(1, 24):
        budget = Budget(2**power)
        found = search(scene, budget)
        assert set(found) <= set(whole)
        if not budget.ran_out:
            break
        partly += 0 < len(found) < len(whole)
    assert found == whole
    assert partly


@pytest.mark.parametrize("shape", ["sphere", "cone"])
def test_an_aim_that_is_cut_short_still_catches_those_foes_and_no_ally(shape):
    scene, offered = melee(2, count=30, spread=8), 0
    for steps in (1, 500, 2000):
        budget = Budget(steps)
        for aim in best_aims(shape, 40, scene[0], scene, budget):
            area = place(shape, 40, aim.at, aim.toward)
            assert [one for one in scene if catches(area, one) and not one.off_table] == aim.foes
            assert {one.team for one in aim.foes} == {1}
            offered += 1
        assert budget.ran_out
    assert offered


def test_the_default_budget_finds_every_spot_for_a_colossal_creature_at_a_melee():
    giant, budget = Creature("z", 0, "colossal", (34, 20, 0)), Budget()
    found = spots_by_foe(giant, [*melee(1, spread=6), giant], budget, 12)
    assert any(found.values())
    assert not budget.ran_out


@pytest.mark.parametrize("rules", RULE_SETS)
def test_the_indexed_searches_agree_with_asking_everybody(rules):
    scene = melee(3, rules, count=90, spread=2)
    plain = [flank for victim in scene for flank in flanks_on(victim, scene)]
    assert trios(all_flanks(scene, Budget())) == trios(plain)
    assert plain
    index, every = Nearby(scene), crowds(scene, Budget())
    for one in scene[:12]:
        others = [other for other in scene if other is not one]
        victims = dict.fromkeys(flank.victim for flank in flanks_by(one, others) if flank)
        assert victims_of(one, others, Budget(None)) == list(victims)
        assert index.near(grown(one.box, 1)) == [
            o for o in scene if common(grown(one.box, 1), o.box)
        ]
        assert overlapping(one, index) == [o for o in scene if set(o.cubes()) & set(one.cubes())]
        assert crowds(scene, Budget(), one) == [crowd for crowd in every if one in crowd[1]]
    judged = judge_each(scene, scene[0], scene[2], Budget(None))
    assert repr(judged) == repr([judge(victim, scene[0], scene[2]) for victim in scene])
