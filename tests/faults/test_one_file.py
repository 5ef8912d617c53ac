"""The named file is the whole encounter, whatever is done to it meanwhile."""

import shutil
import signal
from pathlib import Path

import pytest

from depthdie.api import Fight
from depthdie.encounter import moves
from depthdie.encounter.move_record import Move
from depthdie.errors import Refusal
from depthdie.link.runner import LinkRunner
from tests.faults.processes import read_until, running_sync
from tests.support.gm import Gm
from tests.support.reading import depth_shown
from tests.support.table import swim


def copy_of(path):
    return Gm(Path(shutil.copy(path, path.with_name("copy.db"))))


def test_a_copy_is_the_fight_while_sync_runs_and_after_its_window_is_closed(lay_table):
    table = lay_table()
    gm, die = table.gm, table.add("Ila")
    with running_sync(gm.path, *table.ports) as sync:
        read_until(sync, "Ila's die")
        gm("add Shark")
        swim(die, -2)
        read_until(sync, "Ila swam down 2")
        gm("devices")  # It waits until the die is in step, and so until no write is under way.
        assert copy_of(gm.path).json("show") == gm.json("show")
        sync.send_signal(signal.SIGHUP)
        sync.wait()
    assert [one["depth"] for one in copy_of(gm.path).json("show")["creatures"]] == [-2, 0]


def steps_until(link, words):
    said = []
    for _ in range(300):
        said += [event.text for event in link.step()]
        if any(words in text for text in said):
            return
    raise AssertionError(f"it never said {words!r}: {said}")


def test_while_the_file_is_away_no_move_is_acknowledged_and_none_is_lost(lay_table):
    table = lay_table()
    gm, die = table.gm, table.add("Ila")
    with LinkRunner(gm.path, [die.port], "sync") as link:
        link.exchange()
        away = gm.path.rename(gm.path.with_name("away.db"))
        swim(die, -2)
        steps_until(link, "has been moved or deleted")
        link.step()
        assert (gm.path.exists(), Gm(away).creature("Ila")["depth"]) == (False, 0)
        away.rename(gm.path)
        steps_until(link, "Ila swam down 2")
    assert gm.creature("Ila")["depth"] == -2


def test_once_it_is_deleted_verbs_start_a_new_one_and_the_dice_keep_their_moves(lay_table):
    table = lay_table()
    gm, die = table.gm, table.add("Ila")
    backup = copy_of(gm.path)
    with LinkRunner(gm.path, [die.port], "sync") as link:
        link.exchange()
        gm.path.unlink()
        swim(die, -2)
        gm("add Ila")
        steps_until(link, "was replaced")
        link.exchange()
    assert gm.creature("Ila")["depth"] == 0
    assert "Ila swam down 2" in backup("sync --once", *table.ports)


@pytest.mark.parametrize("restore", [shutil.copy, shutil.move])
def test_a_backup_that_is_put_in_its_place_is_followed_and_never_mixed_in(lay_table, restore):
    table = lay_table()
    gm, die = table.gm, table.add("Ila")
    backup = copy_of(gm.path)
    with LinkRunner(gm.path, [die.port], "sync") as link:
        gm("add Shark")
        gm("down Ila 3")
        link.exchange()
        restore(backup.path, gm.path)
        steps_until(link, "was replaced")
        link.exchange()
        die.wait(0)
        assert depth_shown(die) == 0
        swim(die, 1)
        steps_until(link, "Ila swam up 1")
    assert [(one["name"], one["depth"]) for one in gm.json("show")["creatures"]] == [("Ila", 1)]
    assert "found at -3, which the log can't explain" in gm("show")


def test_another_file_with_as_many_commits_is_not_read_from_the_cache(gm, tmp_path):
    other = Gm(tmp_path / "other.db")
    gm("add Ila")
    other("add Eel")
    assert gm.path.read_bytes()[24:40] == other.path.read_bytes()[24:40]  # All that SQLite checks.
    with Fight(gm.path) as fight:
        fight.show()
        shutil.copy(other.path, gm.path)
        fight.add("Cod")
    assert [one["name"] for one in gm.json("show")["creatures"]] == ["Eel", "Cod"]


def test_a_file_that_is_half_copied_is_not_made_a_new_encounter(gm):
    gm("add Ila")
    whole = gm.path.read_bytes()
    with Fight(gm.path) as fight:
        for size in (0, 8192):
            gm.path.write_bytes(whole[:size])
            with pytest.raises(Refusal):
                fight.up("Ila")
            assert gm.path.read_bytes() == whole[:size]
        gm.path.write_bytes(whole)
        assert fight.up("Ila").data["depth"] == 1


@pytest.mark.parametrize("written", [False, True])
def test_a_change_during_which_the_file_goes_is_refused(gm, written):
    gm("add Ila")
    with (
        Fight(gm.path) as fight,
        pytest.raises(Refusal, match="moved or deleted"),
        fight.store.change() as edit,
    ):
        ila = edit.encounter.named("Ila").id
        moves.apply(edit, Move(ila, 1 if written else 0))
        gm.path.unlink()
        moves.apply(edit, Move(ila, 1))
