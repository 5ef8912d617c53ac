import pytest

from shared_rules import RuleError
from shared_rules.depth import clamp, climb_after, overflowed, pull_due
from shared_rules.space import distance
from tests.support.endless_blue import Creature

BODY = ((1, 1, 0), (2, 1, 0), (3, 1, 1), (4, 1, 1))


def test_distance_on_one_layer_is_the_5_10_5_count():
    assert [distance(n, -n, 0) for n in range(7)] == [0, 1, 3, 4, 6, 7, 9]
    assert [distance(n, n, n) for n in range(5)] == [0, 1, 3, 5, 7]
    assert distance(1, -6, 3) == distance(6, 3, 1) == distance(3, 1, 6) == 7


def test_a_die_overflows_past_9_and_stops_at_99():
    assert [overflowed(depth, 9) for depth in (-10, -9, 9, 10)] == [True, False, False, True]
    assert [clamp(depth) for depth in (-100, 50, 100)] == [-99, 50, 99]


@pytest.mark.parametrize(("moves", "climb"), [((6, -2, 6), 10), ((-3, 12), 12)])
def test_the_climb_counts_from_the_lowest_rest(moves, climb):
    total = 0
    for rise in moves:
        total = climb_after(total, rise)
    assert total == climb
    assert [pull_due(total, con) for con in (climb - 1, climb, None)] == [True, False, False]


@pytest.mark.parametrize(
    ("size", "cubes", "tall", "long"),
    [
        ("fine", 1, 0, 0),
        ("diminutive", 1, 0, 0),
        ("tiny", 1, 0, 0),
        ("small", 1, 5, 5),
        ("medium", 1, 5, 5),
        ("large", 8, 10, 5),
        ("huge", 27, 15, 10),
        ("gargantuan", 64, 20, 15),
        ("colossal", 216, 30, 20),
    ],
)
def test_each_size_has_its_space_and_reach(size, cubes, tall, long):
    block = Creature("a", 0, size)
    assert (len(block.cubes()), block.reach_feet) == (cubes, tall)
    assert (block.span, block.reach) == (None, None)
    assert Creature("a", 0, size, body=BODY).reach_feet == long


@pytest.mark.parametrize("size", ["immense", "tremendous"])
def test_the_vast_need_a_span_or_a_body(size):
    with pytest.raises(RuleError, match="Give a span"):
        Creature("a", 0, size)
    assert Creature("a", 0, size, span=(64, 1, 64)).reach_feet == 30
    assert Creature("a", 0, size, body=BODY).reach_feet == 30


def test_a_polearm_doubles_the_reach_unless_one_is_given():
    assert Creature("a", 0, "large", polearm=True).reach_feet == 20
    assert Creature("a", 0, "large", polearm=True, reach=15).reach_feet == 15


@pytest.mark.parametrize(
    ("options", "way_out"),
    [
        ({"size": "big"}, "medium, large"),
        ({"span": (1, 0, 1)}, "1 to 64"),
        ({"span": (65, 1, 1)}, "1 to 64"),
        ({"span": (2, 2)}, "three lengths"),
        ({"reach": 7}, "multiple of 5"),
        ({"reach": -5}, "from 0"),
        ({"reach": 1005}, "to 1000"),
        ({"body": []}, "at least one cube"),
    ],
)
def test_bad_input_is_refused(options, way_out):
    with pytest.raises(RuleError, match=way_out):
        Creature("a", 0, **options)


@pytest.mark.parametrize("placed", [True, False])
def test_a_block_is_off_the_table_only_when_all_of_it_is(placed):
    huge = [Creature("a", 0, "huge", (1, 1, z), placed=placed) for z in (-12, -11, 9, 10)]
    assert [one.off_table for one in huge] == [True, False, False, True]


def test_a_chain_is_off_the_table_only_when_all_of_it_is():
    assert not Creature("a", 0, body=[(1, 1, 10), (1, 1, 9)]).off_table
    assert Creature("a", 0, body=[(1, 1, 10), (1, 2, -10)]).off_table


def test_copies_move_and_keep_everything_else():
    eel = Creature("Eel", "foes", "huge", body=BODY, both_ends=True, reach=5, flankable=False)
    assert [z for _, _, z in eel.risen(-2, 1, 2).body] == [0, -2, -1, 1]
    assert (eel.risen(3).depth, eel.risen(3).high) == (3, (4, 1, 4))
    assert eel.moved((5, 5, -1)).cubes() == [(5, 5, -1), (6, 5, -1), (7, 5, 0), (8, 5, 0)]
    assert eel.moved(BODY[::-1]).at == (4, 1, 1)
    assert vars(eel.risen(1).risen(-1)) == vars(eel)


def test_one_with_no_square_gets_one_by_moving_and_not_by_rising():
    drifter = Creature("a", 0, at=(0, 0, -3), placed=False)
    assert (drifter.risen(2).depth, drifter.risen(2).cubes()) == (-1, [])
    assert drifter.moved((2, 2, 0)).cubes() == [(2, 2, 0)]
