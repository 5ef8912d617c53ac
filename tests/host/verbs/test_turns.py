import time

import pytest

from depthdie.api import Fight


@pytest.fixture
def trio(gm):
    for name, number in (("Ila", 18), ("Shark", 12), ("Bram", 5)):
        gm(f"add {name} --init {number} --hp 10 --con 14 --depth -9")
    gm("init")
    return gm


@pytest.fixture
def wait(monkeypatch):
    now = [time.time()]
    monkeypatch.setattr("time.time", lambda: now[0])
    return lambda seconds: now.append(now.pop() + seconds)


def turns(gm, count):
    return [(a["round"], a["active"]) for a in (gm.json("next") for _ in range(count))]


def test_numbers_alone_start_no_order(gm):
    gm("add Ila")
    assert "Nobody has a number" in gm.refused("init")
    gm("set Ila --init 3")
    assert gm.json("next") == {"round": 1, "active": None, "order": [], "in_areas": []}


def test_a_number_that_is_taken_away_is_logged_as_it_was_typed(trio):
    assert "Initiative: Bram none, Shark 0." in trio("init Bram none Shark 0")


def test_a_tie_goes_to_the_higher_bonus_and_then_to_the_one_added_first(gm):
    for name, bonus in (("A", 0), ("B", 2), ("C", 0), ("D", 9), ("E", 0)):
        gm(f"add {name} --init-bonus {bonus}")
    answer = gm.invoke("init C 10 B 10 A 10 D -1")
    assert "! E has no number, and so no turn" in answer.output
    assert gm.json("init") == {"round": 1, "active": "B", "order": ["B", "A", "C", "D"]}


def test_a_roll_is_a_d20_plus_the_bonus_for_those_with_no_number(gm):
    gm("add Fish --count 400 --init-bonus 30")
    gm("add Ila --init 7")
    gm("add Wreck --terrain")
    gm("init Fish1 2 --roll --each")
    fish1, *fish, ila, wreck = (one["init"] for one in gm.json("show")["creatures"])
    assert (fish1, set(fish), ila, wreck) == (2, set(range(31, 51)), 7, None)
    assert "terrain, which has no turn" in gm.refused("init Wreck 3")


def test_the_turn_goes_round(trio):
    assert turns(trio, 4) == [(1, "Shark"), (1, "Bram"), (2, "Ila"), (2, "Shark")]
    assert trio("next --round") == "Round 3 began. It is Ila's turn.\n"
    trio("undo")
    assert (trio.json("show")["round"], trio.json("show")["active"]) == (2, "Shark")


def test_one_that_is_down_is_skipped_until_it_is_healed(trio):
    trio("hit Ila Shark 11")
    trio("set Ila --down")
    assert turns(trio, 2) == [(1, "Bram"), (2, "Bram")]
    trio("set Bram --down")
    assert turns(trio, 2) == [(2, None), (2, None)]
    assert trio("heal Shark 1").endswith("Round 3 began. It is Shark's turn.\n")


def test_reinforcements_join_at_their_place(trio):
    trio("next")
    assert "Eel has no number" in trio("add Eel")
    trio("add Squid --init 15")
    assert trio.json("init Eel 9")["active"] == "Shark"
    assert turns(trio, 4) == [(1, "Eel"), (1, "Bram"), (2, "Ila"), (2, "Squid")]


def test_a_delay_skips_nobody(trio):
    trio("init Ila 6")
    assert turns(trio, 4) == [(1, "Shark"), (1, "Ila"), (1, "Bram"), (2, "Shark")]


@pytest.mark.parametrize("line", ["remove Ila", "set Ila --init none", "set Ila --terrain"])
def test_the_turn_of_one_that_leaves_the_order_passes_on_and_no_check_is_lost(trio, line):
    trio("up Bram 15")
    assert "It is Shark's turn." in trio(line)
    assert trio.creature("Bram")["pull_check"]
    trio("undo")
    assert trio.json("show")["active"] == "Ila"


def test_clearing_stops_the_order_and_forgets_the_numbers(trio):
    assert trio.json("init --clear") == {"round": 1, "active": None, "order": []}
    assert trio.creature("Ila")["init"] is None
    assert trio.json("init --clear Bram 3")["order"] == ["Bram"]


@pytest.mark.parametrize(
    ("line", "words", "code"),
    [
        ("init Ila", "each name with its number", 2),
        ("init Ila high", "not a whole number", 1),
        ("init Ila 3 Brm 4", "Did you mean Bram?", 1),
        ("hit Ila", "then the hit points", 2),
        ("hit Ila -3", "below 0", 1),
        ("heal Ila Bram", "not a whole number", 1),
        ("set Ila --hp 100000", "not possible as hit points", 1),
    ],
)
def test_bad_input_changes_nothing(trio, line, words, code):
    assert words in trio.refused(line, code=code)


def test_time_ends_no_turn_while_an_order_runs(trio, wait):
    trio("up Ila 8")
    wait(3600)
    assert trio.json("up Ila 8")["pull_check"]


def test_with_no_order_three_minutes_without_any_move_end_a_turn(gm, wait):
    gm("add Ila --con 14 --at C4-9")
    for line in ("up Ila 8", "move Ila D4", "up Ila 7"):
        wait(179)
        ila = gm.json(line)
    assert (ila["climb"], ila["pull_check"]) == (15, True)
    wait(180)
    ila = gm.json("up Ila")
    assert (ila["climb"], ila["moved"], ila["pull_check"]) == (1, 5, True)


def test_the_gm_is_told_who_has_joined_too_late_for_this_round(trio):
    trio("add Eel --count 2")
    answer = trio.invoke("init Eel1 20 Eel2 1 Bram 19").output
    assert "This round has gone past Eel1. `depthdie next --round` starts round 2" in answer
    assert trio.json("next --round")["active"] == "Eel1"


def test_the_start_of_the_order_clears_the_strikes_of_setting_up(gm):
    for line in ("add Ila --team party --at C4", "add Eel --at D4", "move Ila A1"):
        gm(line)
    with Fight(gm.path) as fight:
        assert "Eel may strike" in fight.store.alerts()[0].text
        fight.init(roll=True)
        assert fight.store.alerts() == []
