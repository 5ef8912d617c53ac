"""The feet and the strikes of one leg."""

import pytest

from depthdie.encounter.facts import Progress
from depthdie.encounter.model import Encounter, Fighter, Table
from depthdie.encounter.path import Leg, feet
from depthdie.encounter.strikes import strikes, with_foes
from depthdie.search.budget import Budget
from shared_rules.rule_sets import ENDLESS_BLUE
from shared_rules.space import feet_apart
from shared_rules.threat import feet_between, set_apart
from tests.support.endless_blue import Creature

SHARK = Creature("Shark", "foes", at=(5, 5, 0))


def provoked(mover, offsets, foes):
    encounter = Encounter("", Table(), {id: Fighter(id, foe) for id, foe in enumerate(foes, 1)})
    leg = with_foes(encounter, Fighter(0, mover), Leg(tuple(offsets)), None, Budget())
    return strikes(encounter, Fighter(0, mover, Progress(path=(leg,)))).foes


def strikers(start, end, foes=(SHARK,), **traits):
    travel = [tuple(b - a for a, b in zip(start, end, strict=True))]
    return [foe.name for foe in provoked(Creature("Ila", "party", at=end, **traits), travel, foes)]


@pytest.mark.parametrize(
    ("travel", "moved"),
    [
        ([(4, 0, -4)], 30),
        ([(1, 1, 1)], 5),
        ([(0, 0, 0), (0, 0, -3), (0, 0, 1)], 15),  # A serpent's middle has dived.
        ([(2, 0, 0), (2, 2, 0), (2, 2, 0)], 10),  # Its body has followed round a bend.
    ],
)
def test_feet(travel, moved):
    assert feet((Leg(tuple(travel)),), ENDLESS_BLUE) == moved


@pytest.mark.parametrize(
    ("start", "end", "provokes"),
    [
        ((4, 5, 0), (2, 5, 0), True),  # It leaves the foe's reach.
        ((4, 5, 0), (4, 5, -2), True),
        ((4, 5, 0), (3, 4, 1), False),  # A step.
        ((1, 5, 0), (4, 5, 0), False),  # It only arrives.
        ((1, 4, 0), (5, 4, 0), True),  # It goes on within the reach.
        ((1, 4, 1), (9, 4, 1), True),  # It passes by.
        ((1, 4, 2), (9, 4, 2), False),
        ((4, 5, 0), (4, 5, 0), False),
    ],
)
def test_a_foe_strikes_at_a_place_that_is_left(start, end, provokes):
    assert strikers(start, end) == ["Shark"] * provokes


def test_any_cube_of_a_big_creature_provokes():
    assert strikers((1, 3, 0), (8, 3, 0)) == []
    assert strikers((1, 3, 0), (8, 3, 0), size="large") == ["Shark"]


@pytest.mark.parametrize("state", [{"down": True}, {"terrain": True}, {"threatens": False}])
def test_one_that_threatens_nobody_does_not_strike(state):
    assert strikers((4, 5, 0), (2, 5, 0), [Creature("Shark", "foes", at=(5, 5, 0), **state)]) == []


def test_a_serpent_provokes_with_its_tail_whether_it_swims_on_or_dives():
    on = Creature("Eel", "party", body=[(10, 5, 0), (9, 5, 0), (8, 5, 0)])
    assert provoked(on, [(2, 0, 0)] * 3, [SHARK]) == [SHARK]
    assert provoked(on.moved((11, 5, 0)), [(2, 0, 0)] * 3, [SHARK]) == []
    dived = Creature("Eel", "party", body=[(8, 5, -2), (7, 5, -2), (6, 5, -2)])
    assert provoked(dived, [(0, 0, -2)] * 3, [SHARK]) == [SHARK]
    assert provoked(dived.risen(-2), [(0, 0, -2)] * 3, [SHARK]) == []


@pytest.mark.parametrize("across", range(7))
def test_with_no_squares_the_distance_is_between_the_closest_layers(across):
    whale = Creature("Whale", "foes", "huge", (0, 0, -7), placed=False)  # Its top is at -5.
    wyrm = Creature("Wyrm", "party", body=[(0, 0, 1), (0, 0, 0), (0, 0, -1)], placed=False)
    for pair in ((whale, wyrm), (wyrm, whale)):
        assert feet_between(*set_apart(*pair, across)) == feet_apart(across, 4, ENDLESS_BLUE)
