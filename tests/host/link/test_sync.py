"""Who wins, and what counts, when a die and the GM both move a creature."""

import time

import pytest

from depthdie.link.runner import LinkRunner
from tests.support.reading import depth_shown, says
from tests.support.table import open_page, swim


@pytest.fixture
def table(lay_table):
    return lay_table()


@pytest.fixture
def die(table):
    return table.add("Ila", "--con 12 --depth -6")


def state(table):
    ila = table.gm.creature("Ila")
    return ila["depth"], ila["climb"], ila["pull_check"]


def moves(table):
    return [entry["text"] for entry in table.gm.json("log")["log"] if entry["kind"] == "move"]


def test_moves_made_with_the_cable_out_arrive_once_and_in_order(table, die):
    die.unplug()
    swim(die, -2)
    swim(die, 3)
    die.cut()
    die.plug()
    table.sync()
    die.cut()  # It has not saved the acknowledgements, and so sends both moves again.
    table.sync()
    assert moves(table) == [
        "Ila swam down 2, from -6 to -8, on the die. 10 ft this turn.",
        "Ila swam up 3, from -8 to -5, on the die. 25 ft this turn.",
    ]
    assert state(table) == (-5, 3, False)


def test_a_move_that_is_corrected_at_once_is_no_move(table, die):
    die.press("up", 14)
    swim(die, -14)
    table.sync()
    assert (moves(table), state(table)) == ([], (-6, 0, False))


def test_one_climb_is_shared_by_the_die_and_the_keyboard(table, die):
    swim(die, 5)
    table.sync()
    table.gm("up Ila 7")
    table.sync()
    assert (depth_shown(die), says(die, "PULL")) == (6, False)
    swim(die, 1)
    table.sync()
    assert says(die, "PULL")
    assert state(table) == (7, 13, True)


def test_the_die_overrules_the_gm_who_is_told(table, die):
    table.gm("down Ila 20")
    swim(die, 2)
    assert "overruled the GM: it shows -4, where the encounter had -26" in table.sync()
    assert (state(table), depth_shown(die)) == ((-4, 2, False), -4)
    assert "overruled" in table.gm("show")


def test_a_missed_shift_is_applied_on_top_of_the_dies_move(table, die):
    table.gm("shift -5")
    swim(die, 2)
    assert "overruled" not in table.sync()
    assert (state(table), depth_shown(die)) == ((1, 2, False), 1)


def test_a_late_next_clears_only_the_moves_before_it(table, die):
    swim(die, 8)
    table.sync()
    table.gm("next")
    swim(die, 7)
    assert "called for a pull check, with a climb of 15, before it heard" in table.sync()
    assert (state(table), says(die, "PULL")) == ((9, 7, False), False)


def test_a_check_reaches_the_gm_however_late_and_waits_there(table, die):
    swim(die, 13)
    swim(die, -13)
    die.press("ok")
    table.gm("next")
    table.sync()
    assert (state(table), says(die, "PULL")) == ((-6, 0, True), False)
    table.gm("dismiss Ila")
    assert state(table) == (-6, 0, False)


@pytest.mark.parametrize("clearing", ["next", "dismiss", "undo"])
def test_the_gm_can_take_the_warning_off_the_die(table, die, clearing):
    swim(die, 13)
    table.sync()
    table.gm(clearing)
    table.sync()
    assert not says(die, "PULL")
    assert not state(table)[2]


def test_the_die_follows_undo_and_redo_even_after_its_turn_has_ended(table, die):
    swim(die, 13)
    die.wait(181_000)
    table.sync()
    assert "swam up 13" in table.gm("undo")
    table.sync()
    assert (state(table), depth_shown(die)) == ((-6, 0, False), -6)
    table.gm("redo")
    table.sync()
    assert (state(table), depth_shown(die)) == ((7, 0, True), 7)


def test_a_move_on_the_host_times_out_on_the_die(table, die, monkeypatch):
    table.gm("up Ila 8")
    table.sync()
    die.wait(181_000)
    monkeypatch.setattr("time.time", lambda now=time.time: now() + 181)
    table.sync()
    assert state(table) == (2, 0, False)


def test_con_and_a_reset_made_on_the_die_sync_back(table, die):
    open_page(die, "con")
    die.press("down", 9)
    die.press("ok")
    open_page(die, "reset")
    table.sync()
    assert table.gm.creature("Ila")["con"] == 3
    assert state(table) == (0, 0, False)


def test_a_serpents_cubes_go_with_the_nearest_die_on_their_heads_side(lay_table):
    table = lay_table(2)
    table.gm("add Serpent --body A1,B1,C1,D1,E1 --con 2")
    second = table.pair("Serpent", "--segment", "2")
    swim(second, -1)
    table.sync()
    fourth = table.pair("Serpent", "--segment", "4")
    swim(fourth, 3)
    table.sync()
    serpent = table.gm.creature("Serpent")
    assert [z for _, _, z in serpent["cubes"]] == [-1, -1, -1, 2, 2]
    assert (serpent["climb"], serpent["pull_check"], serpent["device"]) == (3, True, None)
    assert "torn" in table.gm("show")
    assert (says(second, "PULL"), says(fourth, "PULL")) == (True, True)
    second.press("ok")
    table.sync()
    assert not says(fourth, "PULL")


def test_a_dive_does_not_bring_a_dismissed_check_back(table, die):
    swim(die, 15)
    table.sync()
    table.gm("dismiss")
    table.sync()
    die.press("down")
    assert not says(die, "PULL")
    die.wait(1500)
    assert "check" not in table.sync().lower()
    assert (state(table), says(die, "PULL")) == ((8, 14, False), False)


def test_a_reset_that_overrules_the_gm_is_reported(table, die):
    table.gm("down Ila 5")
    open_page(die, "reset")
    assert "Ila's die was reset to 0, overruling the GM" in table.sync()


@pytest.mark.parametrize(("before", "after", "climb"), [(7, 0, 0), (0, 7, 7)])
def test_a_live_host_knows_which_side_of_next_an_unsettled_move_was(
    table, die, before, after, climb
):
    with LinkRunner(table.gm.path, [die.port], "sync") as link:
        link.exchange()

        def press(times):
            for _ in range(times):
                shown = link.dice[0].depth
                die.press("up")
                while link.dice[0].depth == shown:
                    link.step()

        press(before)
        table.gm("next")
        press(after)
        die.wait(1500)
        while table.gm.creature("Ila")["depth"] != 1:
            link.step()
        link.exchange()
    assert state(table) == (1, climb, False)


def test_an_idle_link_reads_the_file_only_to_ping_and_still_notices_a_verb(table, die, monkeypatch):
    with LinkRunner(table.gm.path, [die.port], "sync") as link:
        link.exchange()
        monkeypatch.setattr("depthdie.link.hub.PING_SECONDS", 600)
        monkeypatch.setattr("depthdie.link.runner._TICK_SECONDS", 0)
        link.step()
        statements = []
        link.store.db.set_trace_callback(statements.append)
        for _ in range(20):
            link.step()
        assert len(statements) < 20
        table.gm("move Ila D4-2")
        link.step()
        assert link.encounter.named("Ila").creature.depth == -2
