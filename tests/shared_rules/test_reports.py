"""Situations from real tables' bug reports and rules questions, rebuilt as small scenes.

Each test credits its source. The expected answers are model-labelled from what the report says.
"""

import pytest

from shared_rules.areas import catches
from shared_rules.flanking import judge
from shared_rules.rule_sets import as_published
from shared_rules.threat import feet_between, threatens
from tests.support.areas import layer_squares
from tests.support.endless_blue import Creature, place

FIFTH = as_published("5e")


def hero(x, y, z=0, size="medium", **options):
    return Creature("hero", "pcs", size, (x, y, z), **options)


def target(x, y, z=0, size="medium", **options):
    return Creature("target", "foes", size, (x, y, z), **options)


def test_a_hovering_target_is_not_flanked_from_the_floor():
    """https://github.com/foundryvtt/pf2e/issues/4875"""
    assert not judge(target(5, 5, 1), hero(4, 5), hero(6, 5)).flanks
    assert judge(target(5, 5, 1), hero(4, 5), hero(6, 5, 2)).flanks


@pytest.mark.parametrize(
    ("size", "y", "west", "east", "flanks"),
    [("large", 8, 5, 10, False), ("huge", 7, 4, 10, False), ("large", 8, 6, 9, True)],
)
def test_big_animals_with_short_reach_must_be_adjacent(size, y, west, east, flanks):
    """https://github.com/foundryvtt/pf2e/issues/4537"""
    animals = [hero(x, y, size=size, reach=5) for x in (west, east)]
    assert judge(target(8, 8), *animals).flanks == flanks


def test_one_cube_up_adds_nothing_along_a_row():
    """https://github.com/foundryvtt/pf2e/issues/4824"""
    assert [feet_between(hero(2, 5), target(x, 5, 1)) for x in (3, 8)] == [5, 30]


@pytest.mark.parametrize(
    ("size", "first", "second"),
    [
        ("large", (4, 5), (7, 5)),
        ("large", (4, 5), (7, 6)),
        ("large", (6, 4), (5, 7)),
        ("large", (4, 4), (7, 7)),
        ("huge", (4, 5), (8, 7)),
    ],
)
def test_any_squares_on_opposite_sides_of_a_big_target_flank(size, first, second):
    """https://github.com/SolastaMods/SolastaUnfinishedBusiness/issues/3476"""
    assert judge(target(5, 5, size=size), hero(*first), hero(*second)).flanks


def test_only_east_pairs_with_west():
    """https://paizo.com/threads/rzs2ph6i"""
    assert [y for y in (4, 5, 6) if judge(target(5, 5), hero(4, 5), hero(6, y)).flanks] == [5]


def test_a_tiny_target_in_an_attackers_square_is_not_flanked():
    """https://paizo.com/threads/rzs2kue7, by the asker's by-the-book reading."""
    assert not judge(target(5, 5, size="tiny"), hero(5, 5), hero(6, 5)).flanks


def test_a_polearm_strikes_at_10_ft_and_not_next_door():
    """https://paizo.com/threads/rzs2l4gz"""
    pike = hero(5, 5, reach=10, polearm=True)
    squares = [(7, 5), (7, 6), (6, 5), (6, 6)]
    assert [threatens(pike, target(*square)) for square in squares] == [True, True, False, False]
    assert feet_between(pike, target(7, 7)) == 15


@pytest.mark.parametrize(("reach", "x", "y"), [(10, 7, 7), (15, 7, 7), (20, 8, 8), (15, 8, 5)])
def test_10_ft_of_reach_takes_the_corner_and_more_is_counted(reach, x, y):
    """https://paizo.com/threads/rzs42r4j"""
    assert threatens(hero(5, 5, reach=reach), target(x, y))


def test_a_fireball_reaches_as_far_up_as_out():
    """https://paizo.com/threads/rzs2kmbb"""
    on_the_floor = place("sphere", 20, (21, 21, -1))
    assert [z for z in (0, 3, 4, 6) if catches(on_the_floor, hero(10, 10, z))] == [0, 3]
    assert [x for x in (14, 15) if catches(on_the_floor, hero(x, 10))] == [14]
    assert catches(place("sphere", 20, (21, 21, 7)), hero(10, 10))


@pytest.mark.parametrize(("toward", "squares"), [((37, 21, 0), 28), ((37, 37, 0), 24)])
def test_a_30_ft_cone_from_a_corner_is_the_printed_template(toward, squares):
    """https://minmaxforum.com/index.php?prev_next=next&topic=3670.0"""
    assert len(layer_squares(place("cone", 30, (21, 21, 0), toward), 0)) == squares


@pytest.mark.parametrize(("feet", "squares"), [(15, 7), (20, 14), (30, 28), (60, 104)])
def test_and_so_is_one_from_its_caster(feet, squares):
    """http://paizo.com/threads/rzs2ksf4"""
    covered = layer_squares(place("cone", feet, hero(10, 10), (36, 20, 0)), 0)
    assert len(covered) == squares
    assert {y for x, y in covered if x == 11} == ({10, 11} if feet > 15 else {10})


@pytest.mark.parametrize(("size", "last"), [("medium", 11), ("large", 12)])
def test_an_emanation_is_measured_from_its_sources_edges(size, last):
    """https://github.com/foundryvtt/pf2e/issues/11943"""
    aura = place("emanation", 5, hero(10, 10, size=size))
    places = [(9, 11), (last, 10), (last, last), (last + 1, 10)]
    assert [catches(aura, target(*at)) for at in places] == [True, True, True, False]


def test_under_5e_a_flier_is_as_far_from_all_the_ground_below_it():
    """https://github.com/caewok/fvtt-elevation-ruler/issues/255"""
    archer = hero(10, 10, rules=FIFTH)
    assert [feet_between(archer, target(x, 10, 8)) for x in (10, 16, 19)] == [40, 40, 45]


def test_a_5e_cone_is_as_wide_as_it_is_long_and_has_a_flat_end():
    """https://github.com/foundryvtt/dnd5e/issues/6832"""
    covered = layer_squares(place("cone", 30, hero(10, 10), (36, 20, 0), rules=FIFTH), 0)
    assert [sum(x == column for x, _ in covered) for column in range(11, 18)] == [
        1,
        1,
        3,
        3,
        5,
        5,
        0,
    ]


@pytest.mark.parametrize(("x", "reason"), [(9, "opposite faces"), (8, "not touching")])
def test_under_5e_a_reach_weapon_gives_no_flank_from_10_ft(x, reason):
    """https://restenford.com/dnd5e-flanking/"""
    scene = target(10, 10), hero(x, 10, reach=10), hero(11, 10)
    assert judge(*(one.under(FIFTH) for one in scene)).reason == reason
