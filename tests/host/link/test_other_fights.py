"""A die that was last in step with another fight, or with a copy of this one."""

import shutil
from unittest.mock import Mock

import pytest

from depthdie.link.runner import LinkRunner
from tests.support.gm import Gm
from tests.support.reading import depth_shown, says
from tests.support.table import Table, open_page, swim

UNEXPLAINED = "which the log can't explain"


@pytest.fixture
def table(lay_table):
    table = lay_table()
    table.gm("load example:trench")
    return table


@pytest.fixture
def die(table):
    return table.pair("Ila")


@pytest.fixture
def copy(table, die, tmp_path):
    return Table(Gm(shutil.copy(table.gm.path, tmp_path / "copy.db")), [die])


def ila(table):
    return tuple(table.gm.creature("Ila")[key] for key in ("depth", "pull_check", "con"))


def test_what_a_die_did_before_it_heard_of_a_load_is_reported_and_never_applied(table, die):
    swim(die, 14)
    open_page(die, "con")
    die.press("down", 5)
    die.press("ok")
    table.gm("load example:reef")
    said = table.sync()
    assert "Ila's die went from +2 to +16 before it heard of this fight" in said
    assert UNEXPLAINED not in said
    assert (ila(table), depth_shown(die), says(die, "PULL")) == ((-1, False, 12), -1, False)
    swim(die, -1)
    table.sync()
    assert ila(table)[0] == -2


def test_so_is_a_press_that_had_not_settled_under_a_live_host(table, die):
    with LinkRunner(table.gm.path, [die.port], "sync") as link:
        link.exchange()
        die.press("up")
        while link.dice[0].depth != 3:
            link.step()
        table.gm("load example:reef")
        link.step()
        die.wait(1500)
        said = [event.text for event in link.exchange()]
    assert "from +2 to +3 before it heard of this fight" in said[0]
    assert ila(table)[0] == -1


@pytest.mark.parametrize("then", [["undo"], ["undo", "load example:reef"]])
def test_and_what_it_did_in_a_fight_that_was_undone(table, die, then):
    table.gm("load example:reef")
    table.sync()
    swim(die, -5)
    for line in then:
        table.gm(line)
    stored = ila(table)
    assert "That move was not applied" in table.sync()
    assert (ila(table), depth_shown(die)) == (stored, stored[0])


def test_a_load_does_not_take_back_a_die_that_was_paired_elsewhere(table, die, tmp_path):
    Table(Gm(tmp_path / "friday.db"), [die]).add("Bob")
    table.gm("load example:reef")
    assert "has since been paired in another encounter" in table.sync()


@pytest.mark.parametrize("how", ["pressed", "rebooted", "typed", "loaded"])
def test_a_die_that_a_copy_has_moved_is_set_back_with_one_notice(table, die, copy, how):
    if how in ("typed", "loaded"):
        copy.gm("down Ila 3" if how == "typed" else "load example:reef")
    else:
        swim(die, -3)
    assert UNEXPLAINED not in copy.sync()
    if how == "rebooted":
        copy.gm(
            "set Ila --con 9"
        )  # The die saves, and so knows at its next boot that the move was heard.
        copy.sync()
        die.wait(1500)
        die.cut()
    said = table.sync()
    assert f"Ila's die was found at -1, {UNEXPLAINED}" in said
    assert "It is set back to +2." in said
    assert (depth_shown(die), UNEXPLAINED in table.sync()) == (2, False)
    assert table.gm("show").count(UNEXPLAINED) == 1


def test_a_depth_that_it_was_seen_to_leave_explains_nothing(table, die, tmp_path):
    table.gm("down Ila 3")
    table.sync()
    swim(die, 3)
    Gm(shutil.copy(table.gm.path, tmp_path / "copy.db"))("sync --once", *table.ports)
    assert f"found at +2, {UNEXPLAINED}" in table.sync()


def test_a_move_that_starts_where_a_copy_left_it_is_applied_with_a_notice(table, die, copy):
    swim(die, -3)
    copy.sync()
    swim(die, -1)
    said = table.sync()
    assert (f"found at -1, {UNEXPLAINED}" in said, "overruled" in said) == (True, False)
    assert ila(table)[0] == -2


def test_a_die_that_only_lags_the_gm_gets_no_notice(table, die):
    for lines in (["down Ila 3", "shift 2"], ["undo", "undo"], ["set Ila --depth 7", "next"]):
        for line in lines:
            table.gm(line)
        assert UNEXPLAINED not in table.sync()
        assert depth_shown(die) == ila(table)[0]


def test_two_fights_in_a_row_that_draw_the_same_token_are_told_apart(table, die, monkeypatch):
    draws = iter([b"ab", b"ab", b"cd"])
    monkeypatch.setattr("depthdie.encounter.pairing.os", Mock(urandom=lambda _: next(draws)))
    table.gm("load example:trench")
    table.sync()
    swim(die, 14)
    table.gm("load example:reef")
    table.sync()
    assert ila(table)[:2] == (-1, False)
