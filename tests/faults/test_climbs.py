"""Ways to lose part of a climb, and so a pull check, that the long game found."""

import random

import pytest

from tests.faults.bare_die import BareDie


def new_die(name):
    return BareDie(name, random.Random(0))


@pytest.fixture
def die(bench):
    bench.gm("add Ila --con 14")
    return bench.pair(new_die("ila"), "Ila")


@pytest.fixture
def serpent(bench):
    bench.gm("add Eel --con 14 --body C1,C2")
    return bench.pair(new_die("head"), "Eel"), bench.pair(new_die("tail"), "Eel", 2)


@pytest.mark.parametrize("stale", ["ok", "timeout"])
def test_a_late_end_of_turn_spares_a_serpents_other_cubes(bench, serpent, stale):
    head, tail = serpent
    bench.unplugged.add(head)
    head.reboot()  # It forgets where the other cube is.
    if stale == "ok":
        bench.press(head, ok=True)
        bench.gm("next")
    else:
        bench.wait(181)
    bench.press(tail, 8)
    bench.plug(head)
    bench.press(tail, 8)
    assert bench.climb("Eel") == (16, True)


def test_time_still_ends_the_turn_of_those_cubes(bench, serpent):
    head, tail = serpent
    bench.press(head, 3)
    bench.unplugged.add(head)
    head.reboot()
    bench.wait(181)
    bench.press(tail, 8)
    bench.unplugged.add(tail)
    bench.plug(head)
    bench.wait(181)
    assert bench.climb("Eel") == (0, False)


@pytest.mark.parametrize("stale", ["ok", "timeout"])
def test_and_a_climb_that_the_gm_has_made_since(bench, die, stale):
    bench.press(die, -1)
    bench.unplugged.add(die)
    if stale == "ok":
        bench.press(die, ok=True)
        bench.gm("next")
    else:
        bench.wait(181)
    bench.gm("down Ila 8")
    bench.gm("up Ila 8")
    bench.plug(die)
    bench.press(die, 8)
    assert bench.climb("Ila") == (16, True)


def test_the_three_minutes_run_from_a_move_that_the_gm_had_made_too(bench, die):
    bench.unplugged.add(die)
    bench.gm("up Ila 8")
    bench.wait(100)
    bench.press(die, 8)
    bench.plug(die)
    bench.wait(100)
    bench.press(die, 8)
    assert bench.climb("Ila") == (16, True)


@pytest.mark.parametrize(
    ("lines", "climb"), [([], 0), (["undo --own"], 8), (["undo --own", "redo"], 0)]
)
def test_a_move_that_a_next_cut_off_counts_again_once_that_is_undone(bench, die, lines, climb):
    for _ in range(8):
        die.die.press("up")
    bench.hear(die)
    bench.gm("next")
    bench.wait(2)
    for line in lines:
        bench.gm(line)
    assert bench.climb("Ila") == (climb, False)
    bench.gm("up Ila 2")
    bench.wait(2)
    bench.press(die, 7)
    bench.gm("undo --own")  # The climb is counted anew, from the log.
    assert bench.climb("Ila") == (climb + 7, climb > 0)


def test_a_die_that_was_at_rest_at_a_next_had_no_move_under_way(bench, die):
    bench.gm("down Ila 8")
    bench.hear(die)  # It takes the new depth, but its answer is lost.
    bench.unplugged.add(die)
    bench.gm("next")
    bench.press(die, 8)  # To the depth at which the host last saw it.
    bench.plug(die)
    assert bench.climb("Ila") == (8, False)


def overrule(bench, die, line, rise):
    bench.unplugged.add(die)
    bench.gm(line)
    bench.press(die, rise)
    bench.plug(die)


@pytest.mark.parametrize("gms_rise", [15, 20])
def test_the_check_of_a_die_that_overruled_the_gm_outlasts_an_undo(bench, die, gms_rise):
    overrule(bench, die, f"set Ila --depth {gms_rise}", 15)
    bench.gm("next")
    bench.wait(2)
    bench.press(die, -1)
    bench.gm("undo --own")
    assert bench.climb("Ila") == (14, True)


@pytest.mark.parametrize("gms_rise", [15, 20])
def test_the_move_that_it_overruled_is_not_taken_back_twice(bench, die, gms_rise):
    overrule(bench, die, f"up Ila {gms_rise}", 15)
    assert "has since overridden that move" in bench.gm.refused("undo --own")
    assert (die.die.gauge.depth, bench.climb("Ila")) == (15, (15, True))
