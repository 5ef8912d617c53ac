"""Dice, while the GM opens another fight."""

import random

import pytest

from tests.faults.bare_die import BareDie
from tests.faults.test_two_hands import depths, lose_touch, notices, tap


@pytest.fixture
def ila(rig):
    """She is at +2 in Reef, which is open, and at -6 in Fight 1."""
    for line in ("add Ila --team party --depth -6", "open Reef --new", "set Ila --depth 2"):
        rig.gm(line)
    return rig.pair(BareDie("ila", random.Random(0)), "Ila")


def switch(rig, line):
    rig.gm(line)
    rig.wait(3)


def test_a_die_follows_open_and_its_undo_and_redo(rig, ila):
    for line, depth in (("open Fight", -6), ("undo", 2), ("redo", -6), ("open Reef", 2)):
        switch(rig, line)
        assert (depths(rig, ila), notices(rig)) == ((depth, depth), "")
    rig.press(ila, 1)
    assert depths(rig, ila) == (3, 3)


@pytest.mark.parametrize("is_taken", [False, True])
def test_a_foes_die_returns_with_its_fight_unless_the_party_has_it(rig, ila, is_taken):
    rig.gm("add Eel --depth -3")
    eel = rig.pair(BareDie("eel", random.Random(1)), "Eel")
    switch(rig, "open Fight")
    assert eel.token is None
    if is_taken:
        rig.gm("pair Ila --device eel")
    switch(rig, "open Reef")
    view = eel.die.view()
    assert (view.title, view.depth) == (("Ila", 2) if is_taken else ("Eel", -3))


@pytest.mark.parametrize(("before", "lost"), [(0, ""), (3, "from +2 to +5")])
def test_what_is_pressed_after_the_switch_counts_from_the_new_depth(rig, ila, before, lost):
    tap(rig, ila, "up", before)
    rig.gm("open Fight")
    rig.press(ila, 2)
    rig.wait(2)
    assert depths(rig, ila) == (-4, -4)
    assert lost in notices(rig) and bool(notices(rig)) == bool(lost)
    switch(rig, "open Reef")
    assert depths(rig, ila) == (2, 2)


@pytest.mark.parametrize("rises", [[3], [3, -1], [3, 1, -1]])
@pytest.mark.parametrize("has_settled", [False, True])
def test_presses_that_a_short_break_hid_do_not_count_in_the_next_fight(
    rig, ila, rises, has_settled
):
    """The line is back before either end calls the other lost."""
    rig.unplugged.add(ila)
    for rise in rises:
        ila.die.tick(1000)
        tap(rig, ila, "up" if rise > 0 else "down", abs(rise))
    ila.die.tick(1000 * has_settled)
    rig.hear(ila)
    rig.gm("open Fight")
    rig.unplugged.remove(ila)
    rig.now += 1
    rig.hear(ila)
    rig.hear(ila)
    rig.wait(3)
    assert depths(rig, ila) == (-6, -6)
    assert notices(rig).count("That move was not applied.") == len(rises)


@pytest.mark.parametrize(
    ("lines", "depth"), [("open Fight", -6), ("open Fight; open Reef", 2), ("open Fight; undo", 6)]
)
def test_an_unsent_move_is_reported_unless_the_switch_is_undone(rig, ila, lines, depth):
    lose_touch(rig, ila)
    rig.press(ila, 4)
    for line in lines.split("; "):
        rig.gm(line)
    rig.plug(ila)
    assert depths(rig, ila) == (depth, depth)
    assert ("from +2 to +6 before it heard of this fight" in notices(rig)) == (depth != 6)


def test_a_riders_and_its_mounts_dice_pressed_as_the_fight_opens_count_once(rig, ila):
    for line in ("add Dolphin --team party --depth 2", "carry Dolphin Ila", "open Fight"):
        rig.gm(line)
    dolphin = rig.pair(BareDie("dolphin", random.Random(1)), "Dolphin")
    rig.gm("open Reef")
    tap(rig, dolphin, "up", 3)
    rig.press(ila, 3)
    rig.wait(2)
    assert depths(rig, ila) == depths(rig, dolphin, "Dolphin") == (5, 5)


@pytest.mark.parametrize("redone", [False, True])
def test_a_turn_that_time_ends_in_one_fight_goes_on_in_the_other(rig, ila, redone):
    """Reef has no turn order, and her last move there was long ago."""
    rig.press(ila, 1)
    switch(rig, "open Fight")
    rig.gm("init Ila 10")
    rig.press(ila, 8)
    rig.wait(180)
    lines = ["open Reef", "open Fight", "undo"] if redone else ["open Reef"]
    for line in lines[:-1]:
        rig.gm(line)
    switch(rig, lines[-1])
    assert rig.climb("Ila") == (0, False)
    switch(rig, "redo" if redone else "undo")
    assert (rig.climb("Ila"), ila.die.view().climb) == ((8, False), 8)
