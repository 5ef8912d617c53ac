import pytest

from depthdie.search.chain import carried, check_body, follow, is_torn
from shared_rules import RuleError
from shared_rules.space import on_grid, steps
from tests.shared_rules.parity import Dice, random_body

STRAIGHT = [(x, 1, 0) for x in range(1, 7)]


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ([(1, 1, 0), (2, 2, 1), (2, 2, 3)], "gap between segments 2 and 3"),
        ([(1, 1, 0), (2, 1, 0), (1, 1, 0)], "Segments 1 and 3"),
        ([(x, 1, 0) for x in range(65)], "1 to 64"),
        ([], "1 to 64"),
    ],
)
def test_a_bad_body_is_refused(body, cause):
    with pytest.raises(RuleError, match=cause):
        check_body(body)


def test_a_body_may_double_back_but_not_part():
    assert not is_torn([(1, 1, 0), (2, 1, 0), (2, 1, 1), (1, 1, 1)])
    assert is_torn([(1, 1, 0), (2, 1, 2)])


def test_the_body_follows_the_head():
    body = [(5, 5, 0), (4, 5, 0), (3, 5, 0), (2, 5, 0)]
    assert follow(body, (7, 5, 2)) == ((7, 5, 2), (6, 5, 1), (5, 5, 0), (4, 5, 0))
    assert follow(body, (5, 5, 0)) == tuple(body)


def test_a_serpent_that_turns_back_swerves_round_itself_and_stays_on_the_grid():
    turned = ((5, 1, 0), (4, 1, 0), (3, 2, 0), (2, 2, 0), (1, 1, 0), (2, 1, 0))
    assert follow(STRAIGHT, (5, 1, 0)) == turned


def test_a_serpent_never_rests_on_itself():
    with pytest.raises(RuleError, match="across its own body"):
        follow(STRAIGHT, (2, 1, 0))


def test_a_long_swim_mends_a_torn_body_and_a_short_one_is_not_refused():
    torn = [(5, 5, 0), (4, 5, 3), (3, 5, 3)]
    assert follow(torn, (7, 5, 0)) == ((7, 5, 0), (6, 5, 0), (5, 5, 0))
    assert follow(torn, (6, 5, 0)) == ((6, 5, 0), (5, 5, 0), (4, 5, 3))


def test_every_swim_ends_in_a_whole_body_and_few_are_refused():
    dice = Dice(1)
    refused = 0
    for _ in range(1500):
        body = random_body(dice, (12, 12, 0), dice.between(1, 10))
        target = dice.near(body[0], 4)
        try:
            moved = follow(body, target)
        except RuleError:
            refused += target not in body
            continue
        check_body(moved)
        assert (moved[0], len(moved)) == (target, len(body))
        assert all(map(on_grid, moved))
        swum = steps(body[0], target)
        assert list(moved[swum:]) == body[: max(0, len(body) - swum)]
    assert refused < 15


def test_a_cube_with_no_die_goes_with_the_nearest_on_its_heads_side():
    assert carried(6, [4], 4) == (0, 5)
    assert [carried(6, [5, 2, 3], segment) for segment in (2, 3, 5)] == [(0, 1), (2, 3), (4, 5)]
    with pytest.raises(RuleError, match="no segment 7"):
        carried(6, [1], 7)
