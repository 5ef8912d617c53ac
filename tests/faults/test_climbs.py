"""Ways to lose part of a climb, and so a pull check, that the long game found."""

import random

import pytest

from shared_rules.wire.line import encode
from shared_rules.wire.messages import PROTOCOL
from tests.faults.bare_die import BareDie


def new_die(name):
    return BareDie(name, random.Random(0))


@pytest.fixture
def die(rig):
    rig.gm("add Ila --con 14")
    return rig.pair(new_die("ila"), "Ila")


@pytest.fixture
def serpent(rig):
    rig.gm("add Eel --con 14 --body C1,C2")
    return rig.pair(new_die("head"), "Eel"), rig.pair(new_die("tail"), "Eel", 2)


@pytest.mark.parametrize("stale", ["ok", "timeout"])
def test_a_late_end_of_turn_spares_a_serpents_other_cubes(rig, serpent, stale):
    head, tail = serpent
    rig.unplugged.add(head)
    head.reboot()  # It forgets where the other cube is.
    if stale == "ok":
        rig.press(head, ok=True)
        rig.gm("next")
    else:
        rig.wait(181)
    rig.press(tail, 8)
    rig.plug(head)
    rig.press(tail, 8)
    assert rig.climb("Eel") == (16, True)


def test_time_still_ends_the_turn_of_those_cubes(rig, serpent):
    head, tail = serpent
    rig.press(head, 3)
    rig.unplugged.add(head)
    head.reboot()
    rig.wait(181)
    rig.press(tail, 8)
    rig.unplugged.add(tail)
    rig.plug(head)
    rig.wait(181)
    assert rig.climb("Eel") == (0, False)


@pytest.mark.parametrize("stale", ["ok", "timeout"])
def test_and_a_climb_that_the_gm_has_made_since(rig, die, stale):
    rig.press(die, -1)
    rig.unplugged.add(die)
    if stale == "ok":
        rig.press(die, ok=True)
        rig.gm("next")
    else:
        rig.wait(181)
    rig.gm("down Ila 8")
    rig.gm("up Ila 8")
    rig.plug(die)
    rig.press(die, 8)
    assert rig.climb("Ila") == (16, True)


def test_the_three_minutes_run_from_a_move_that_the_gm_had_made_too(rig, die):
    rig.unplugged.add(die)
    rig.gm("up Ila 8")
    rig.wait(100)
    rig.press(die, 8)
    rig.plug(die)
    rig.wait(100)
    rig.press(die, 8)
    assert rig.climb("Ila") == (16, True)


@pytest.mark.parametrize(
    ("lines", "climb"), [([], 0), (["undo --own"], 8), (["undo --own", "redo"], 0)]
)
def test_a_move_that_a_next_cut_off_counts_again_once_that_is_undone(rig, die, lines, climb):
    for _ in range(8):
        die.die.press("up")
    rig.hear(die)
    rig.gm("next")
    rig.wait(2)
    for line in lines:
        rig.gm(line)
    assert rig.climb("Ila") == (climb, False)
    rig.gm("up Ila 2")
    rig.wait(2)
    rig.press(die, 7)
    rig.gm("undo --own")  # The climb is counted anew, from the log.
    assert rig.climb("Ila") == (climb + 7, climb > 0)


def test_a_die_that_was_at_rest_at_a_next_had_no_move_under_way(rig, die):
    rig.gm("down Ila 8")
    rig.hear(die)  # It takes the new depth, but its answer is lost.
    rig.unplugged.add(die)
    rig.gm("next")
    rig.press(die, 8)  # To the depth at which the host last saw it.
    rig.plug(die)
    assert rig.climb("Ila") == (8, False)


def test_nor_had_one_that_comes_back_to_where_it_was_last_seen(rig, die):
    for _ in range(8):
        die.die.press("down")
    die.die.tick(1000)
    _at, move, _hello = die.work().splitlines(keepends=True)
    rig.hub.receive("port", move, rig.now)
    rig.unplugged.add(die)
    rig.gm("next")
    rig.press(die, 8)
    rig.plug(die)
    assert rig.climb("Ila") == (8, False)


def overrule(rig, die, line, rise):
    rig.unplugged.add(die)
    rig.wait(4)
    rig.gm(line)
    rig.press(die, rise)
    rig.plug(die)


@pytest.mark.parametrize("gms_rise", [15, 20])
def test_the_check_of_a_die_that_overruled_the_gm_outlasts_an_undo(rig, die, gms_rise):
    overrule(rig, die, f"set Ila --depth {gms_rise}", 15)
    rig.gm("next")
    rig.wait(2)
    rig.press(die, -1)
    rig.gm("undo --own")
    assert rig.climb("Ila") == (14, True)


def test_the_move_that_it_overruled_is_not_taken_back_twice(rig, die):
    overrule(rig, die, "up Ila 20", 15)
    assert "has since overridden that move" in rig.gm.refused("undo --own")
    assert (die.die.gauge.depth, rig.climb("Ila")) == (15, (15, True))


@pytest.fixture
def ila_is_next(rig, die):
    rig.gm("add Shark")
    rig.gm("init Shark 9 Ila 5")
    rig.wait(2)
    rig.unplugged.add(die)
    rig.gm("next")


def test_an_ok_out_of_turn_ends_no_climb_while_the_die_is_in_touch(rig, die):
    rig.gm("add Shark")
    rig.gm("init Shark 9 Ila 5")
    rig.wait(2)
    rig.press(die, 8, ok=True)
    rig.gm("next")
    rig.press(die, 8)
    assert rig.climb("Ila") == (16, True)


@pytest.mark.usefixtures("ila_is_next")
def test_out_of_touch_it_parts_the_climbs_of_two_turns_that_the_die_missed(rig, die):
    rig.press(die, 8, ok=True)
    rig.gm("next")
    rig.gm("next")
    rig.press(die, 8)
    rig.plug(die)
    assert rig.climb("Ila") == (8, False)


def test_the_hosts_clock_loses_no_climb_of_a_die_that_was_busy_out_of_touch(rig, die):
    rig.gm("set Ila --at C4")
    rig.wait(2)
    rig.press(die, 5)
    rig.unplugged.add(die)
    rig.wait(120)
    rig.press(die, 5)
    rig.wait(120)
    assert "after 3 minutes with no move" in rig.gm("move Ila D4")
    rig.plug(die)
    rig.press(die, 5)
    assert rig.climb("Ila") == (15, True)


def test_an_undo_judges_a_passed_turn_by_the_con_of_that_time(rig, die):
    rig.gm("add Bram")
    rig.gm("init Ila 2 Bram 1")
    rig.wait(2)
    rig.press(die, 9)
    rig.press(die, ok=True)
    rig.gm("set Ila --con 5")
    rig.wait(2)
    rig.press(die, -1)
    dive = rig.store.newest_id()
    rig.press(die, -1)
    rig.gm("undo", dive)
    assert rig.climb("Ila") == (0, False)


def test_the_gm_hears_of_a_revoked_dies_folded_moves_even_if_they_end_where_they_began(rig, die):
    move = {"token": die.token, "run": 1, "seq": 9, "kind": "merged", "start": 3, "depth": 3}
    rig.gm("unpair Ila")
    line = encode(
        die.id,
        "move",
        move | {"climb": 0, "top": 0, "turn": 0, "now": 0, "shift": 0, "proto": PROTOCOL},
    )
    rig.hub.receive("port", line, rig.now)
    assert "from +3 to +3, in several moves, after it lost" in rig.store.notices(1)[0].text
