"""Dice on a rider, on its mount and on a victim."""

import random

import pytest

from tests.faults.bare_die import BareDie
from tests.faults.test_two_hands import lose_touch, notices, take_back


@pytest.fixture
def ila(rig):
    rig.gm("add Ila --team party --con 12")
    rig.gm("add Dolphin --team party --con 12 --size large")
    rig.gm("carry Dolphin Ila")
    return rig.pair(BareDie("ila", random.Random(0)), "Ila")


@pytest.fixture
def dolphin(rig, ila):
    return rig.pair(BareDie("dolphin", random.Random(1)), "Dolphin")


@pytest.fixture
def victim(rig, ila):
    rig.gm("add Kraken")
    rig.gm("carry Kraken Ila")
    rig.wait(2)
    return ila


def of_both(rig, key):
    return [rig.gm.creature(name)[key] for name in ("Ila", "Dolphin")]


def shown(*dice):
    return [die.die.gauge.depth for die in dice]


def is_held(rig):
    return rig.store.read().named("Ila").carrier is not None


@pytest.mark.parametrize("pressed", [[0], [1], [0, 1]], ids=["rider", "mount", "both"])
def test_a_press_on_either_die_or_on_both_moves_both_once(rig, ila, dolphin, pressed):
    for index in pressed * 3:
        (ila, dolphin)[index].die.press("up")
    rig.wait(3)
    assert of_both(rig, "depth") == of_both(rig, "climb") == shown(ila, dolphin) == [3, 3]
    assert (of_both(rig, "moved"), notices(rig)) == ([0, 15], "")


@pytest.mark.parametrize("by_mount", [False, True])
def test_either_die_takes_the_move_back_for_both(rig, ila, dolphin, by_mount):
    rig.press(ila, 2)
    rig.press(ila, 3)
    take_back(rig, dolphin if by_mount else ila)
    assert of_both(rig, "depth") == of_both(rig, "climb") == shown(ila, dolphin) == [2, 2]
    assert of_both(rig, "moved") == [0, 10]


@pytest.mark.parametrize("whose", ["Ila", "Dolphin"])
def test_a_die_that_is_out_of_touch_overrules_the_gm_for_both(rig, ila, whose):
    rig.gm(f"pair {whose} --device ila")
    rig.wait(2)
    lose_touch(rig, ila)
    rig.gm("down Dolphin 13")
    rig.press(ila, 1)
    rig.plug(ila)
    assert of_both(rig, "depth") == of_both(rig, "climb") == [1, 1]
    assert (of_both(rig, "pull_check"), of_both(rig, "moved")) == ([False, False], [0, 5])
    assert "overruled the GM: it shows +1, where the encounter had -13" in notices(rig)
    rig.gm("both")
    rig.wait(2)
    assert (of_both(rig, "depth"), shown(ila)) == ([-12, -12], [-12])
    assert (of_both(rig, "climb"), of_both(rig, "moved")) == ([1, 1], [0, 70])
    rig.gm("undo")
    assert (of_both(rig, "depth"), of_both(rig, "moved")) == ([1, 1], [0, 5])


def test_the_gm_is_told_when_it_is_the_other_die_that_was_overruled(rig, ila, dolphin):
    lose_touch(rig, ila)
    rig.press(dolphin, -4)
    rig.press(ila, 1)
    rig.plug(ila)
    assert "Ila's die was out of touch, and overruled another die: it shows +1" in notices(rig)


def test_a_take_back_that_only_puts_the_rider_back_leaves_the_mount_its_climb(rig, ila):
    rig.press(ila, 8)
    rig.press(ila, 2)
    lose_touch(rig, ila)
    rig.gm("drop Ila")
    rig.gm("carry Dolphin Ila")
    take_back(rig, ila)
    rig.plug(ila)
    assert of_both(rig, "depth") == of_both(rig, "climb") == [8, 8]


def test_a_climb_in_merged_moves_calls_for_the_mounts_check_too(rig, ila):
    lose_touch(rig, ila)
    for rise in (1, 13, -13, *(1, -1) * 18):
        rig.press(ila, rise)
    rig.plug(ila)
    rig.wait(10)
    assert (of_both(rig, "depth"), of_both(rig, "pull_check")) == ([1, 1], [True, True])


def test_a_victims_die_frees_it_and_a_take_back_has_it_held_again(rig, victim):
    rig.gm("down Kraken 4")
    rig.wait(2)
    rig.press(victim, 1)
    assert (shown(victim), rig.gm.creature("Kraken")["depth"], is_held(rig)) == ([-3], -4, False)
    take_back(rig, victim)
    assert (shown(victim), is_held(rig)) == ([-4], True)


def test_a_take_back_does_not_send_a_victim_after_a_carrier_that_has_left(rig, victim):
    rig.press(victim, 2)
    rig.gm("down Kraken 9")
    take_back(rig, victim)
    assert (shown(victim), rig.gm.creature("Ila")["depth"], is_held(rig)) == ([0], 0, False)


def test_a_victim_whose_player_dials_in_the_carriers_move_is_still_held(rig, victim):
    rig.gm("up Kraken 2")
    rig.wait(2)
    lose_touch(rig, victim)
    rig.gm("set Kraken --depth 5")  # That is no climb, so the die's count is the higher.
    rig.press(victim, 3)
    rig.plug(victim)
    assert (shown(victim), is_held(rig), notices(rig)) == ([5], True, "")


def test_both_frees_one_that_has_been_seized_since(rig, ila):
    rig.gm("add Kraken --depth 1")
    lose_touch(rig, ila)
    rig.gm("down Ila 5")
    rig.press(ila, 1)
    rig.plug(ila)
    rig.gm("carry Kraken Ila")
    rig.gm("both")
    assert (rig.gm.creature("Ila")["depth"], is_held(rig)) == (-4, False)


def test_both_adds_up_what_the_riders_die_and_the_mounts_overruled(rig, ila, dolphin):
    for die, gms in ((ila, -5), (dolphin, -2)):
        lose_touch(rig, die)
        rig.gm("up Ila", gms)
        rig.press(die, 1)
        rig.plug(die)
    rig.gm("both")
    assert of_both(rig, "depth") == [-5, -5]
