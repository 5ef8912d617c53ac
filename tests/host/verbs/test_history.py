import random

import pytest

from depthdie.encounter import history
from depthdie.search.budget import Budget
from tests.support.gm import play


def last_id(gm):
    return gm.json("log")["log"][-1]["id"]


def test_every_change_is_undone_and_redone_exactly(gm):
    changes = [
        "add Ila --team party --at C4-3",
        "add Eel --body D4,E4,F4-1",
        "pair Ila --device 5ba4e0",
        "up Ila 11",
        "dismiss",
        "move Eel B2+2",
        "float Eel 2",
        "set Eel --body A1,A2 --con 1",
        "shift -2",
        "next --round",
        "unpair Ila",
        "remove Eel",
        "load example:reef",
    ]
    states = [gm.json("show")]
    for change in changes:
        gm(change)
        states.append(gm.json("show"))
    for state in reversed(states[:-1]):
        gm("undo")
        assert gm.json("show") == state
    assert "nothing to undo" in gm.refused("undo")
    for state in states[1:]:
        gm("redo")
        assert gm.json("show") == state
    assert "nothing to redo" in gm.refused("redo")


def test_undo_says_what_it_took_back_and_a_new_change_ends_redo(gm):
    gm("add Ila")
    gm("up Ila 3")
    gm("flanks")
    gm("up Ila 0")
    assert gm("undo") == "Undid #2: Ila swam up 3, from 0 to +3. 15 ft this turn.\n"
    assert "(undone) Ila swam up 3" in gm("log")
    gm("down Ila")
    assert "nothing to redo" in gm.refused("redo")


@pytest.mark.parametrize("seed", range(12))
def test_undoing_moves_by_id_is_as_if_they_had_never_been_made(gm, seed):
    chance = random.Random(seed)
    gm("add Ila --con 6")
    gm("add Twin --con 6")
    made = []
    for _ in range(7):
        if chance.random() < 0.15:
            gm(f"shift {chance.choice((-3, 3))}")
        rise = chance.choice((-5, -2, 3, 4, 7))
        gm(f"up Ila {rise}")
        made.append((last_id(gm), rise))
    for move in chance.sample(made, 3):
        gm(f"undo {move[0]}")
        made.remove(move)
    for _, rise in made:
        gm(f"up Twin {rise}")
    assert gm.creature("Ila") == gm.creature("Twin") | {"name": "Ila"}


def test_a_move_of_an_earlier_turn_is_undone_without_touching_this_turns_climb(gm):
    gm("add Ila --at C4")
    gm("move Ila E4-5")
    gm("next")
    gm("up Ila 2")
    assert "Ila is now at C4+2." in gm("undo #2")
    ila = gm.creature("Ila")
    assert (ila["cubes"], ila["climb"]) == ([[3, 4, 2]], 2)


def test_what_cannot_be_taken_out_of_the_middle_is_refused(gm):
    gm("add Ila --at C4")
    gm("move Ila H4")
    gm("move Ila A4")
    assert "#3 has since overridden" in gm.refused("undo 2")
    assert "--and-later" in gm.refused("undo 1")
    assert "no #9" in gm.refused("undo 9")
    gm("set Ila --depth 5")
    assert "#4 has since overridden" in gm.refused("undo 3")
    gm("undo")
    assert "undone already" in gm.refused("undo 4")


def test_a_move_is_taken_out_from_under_later_ones_without_inventing_a_square(gm):
    gm("add Ila --depth -9")
    gm("move Ila C4")
    gm("up Ila 3")
    gm("move Ila D5")
    assert "Ila is now at D5-9." in gm("undo 3")
    gm("undo")
    gm("up Ila 1")
    assert "Ila is now at depth -8." in gm("undo 2")


def test_a_hit_or_a_condition_is_taken_out_from_under_later_changes(gm):
    gm("add Eel --hp 30 --at C4")
    for line in ("hit Eel 12", "mark Eel prone", "next", "move Eel D5", "hit Eel 5", "heal Eel 2"):
        gm(line)
    gm("undo 2")
    gm("undo 3")
    eel = gm.creature("Eel")
    assert (eel["hp"], eel["conditions"], eel["cubes"]) == (27, [], [[4, 5, 0]])
    gm("redo")
    gm("redo")
    assert gm.creature("Eel")["hp"] == 15


@pytest.mark.parametrize(
    "later", ["hit Eel 25", "heal Eel 5", "set Eel --max-hp 20", "set Eel --temp-hp 4", "rules d20"]
)
def test_a_hit_stays_if_a_later_change_would_have_come_out_otherwise(gm, later):
    play(gm, f"rules 5e; add Eel --hp 30; hit Eel 12; {later}")
    assert "builds on it" in gm.refused("undo 3")
    gm("undo 3 --and-later")
    assert [one["undone"] for one in gm.json("log")["log"][:4]] == [False, False, True, True]
    assert gm.creature("Eel")["hp"] == 30


@pytest.mark.parametrize(
    "lines",
    [
        "rules 5e; hit A 30; hit A B 8",
        "hit A B 8; heal A 8; heal A B 5",
        "mark A stunned --rounds 2; unmark A stunned; next --round",
    ],
)
def test_nor_is_a_change_taken_out_that_kept_a_later_one_from_counting(gm, lines):
    play(gm, f"add A --hp 30; add B --hp 30; {lines}")
    assert "builds on it" in gm.refused("undo 4")


def test_going_back_needs_an_id_and_says_how_far_it_can_go_at_once(gm, monkeypatch):
    play(gm, "add A --hp 30; hit A 1; hit A 2; hit A 3; hit A 4")
    assert "Give the ID" in gm.refused("undo --and-later", code=2)
    monkeypatch.setattr(history, "Budget", lambda: Budget(500))
    assert "Go back to #3 first" in gm.refused("undo 2 --and-later")
    gm("undo 3 --and-later")
    assert gm.creature("A")["hp"] == 29
