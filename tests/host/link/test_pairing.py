import subprocess
import sys

import pytest

from depthdie.link import runner
from depthdie.link.die_state import die_name
from depthdie.sim import Simulator
from tests.support.gm import Gm
from tests.support.reading import depth_shown, says
from tests.support.table import Table, swim


def test_pairing_sends_the_name_the_depth_and_con(lay_table):
    table = lay_table()
    die = table.add("Zoë", "--depth -4 --con 3")
    die.cut()
    die.press("up", 4)
    assert (says(die, "Zoe"), depth_shown(die), says(die, "PULL")) == (True, 0, True)


def test_keep_depth_gives_the_creature_the_dies_depth_without_an_ascent(lay_table):
    table = lay_table()
    swim(table.dice[0], 7)
    table.gm("add Ila --depth -9")
    die = table.pair("Ila", "--keep-depth")
    ila = table.gm.creature("Ila")
    assert (ila["depth"], ila["climb"], depth_shown(die), says(die, "PULL")) == (7, 0, 7, False)


@pytest.mark.parametrize("revoking", ["unpair Ila", "remove Ila", "pair Ila --device 5ba4e0"])
def test_a_revoked_dies_moves_are_reported_and_never_applied(lay_table, revoking):
    table = lay_table()
    die = table.add("Ila", "--depth -4")
    table.gm(revoking)
    swim(die, -3)
    assert "from -4 to -7 after it lost its creature" in table.sync()
    assert says(die, "unpaired")

    table.gm("undo")
    table.sync()
    assert (table.gm.creature("Ila")["depth"], depth_shown(die), says(die, "Ila")) == (-4, -4, True)


def test_a_second_fight_keeps_the_partys_dice(lay_table, tmp_path):
    table = lay_table(2)
    ila, shark = table.add("Ila", "--depth -4"), table.add("Shark")
    (tmp_path / "next.csv").write_text("name,depth\nILA,5\nKraken,-9\n")
    table.gm("load", tmp_path / "next.csv")
    table.sync()
    assert (depth_shown(ila), says(shark, "unpaired")) == (5, True)
    table.gm("undo")
    table.sync()
    assert (depth_shown(ila), says(shark, "Shark")) == (-4, True)


def test_a_die_paired_elsewhere_since_is_not_taken_back_unasked(lay_table, tmp_path):
    tuesday = lay_table()
    die = tuesday.add("Ila", "--depth -2")
    friday = Table(Gm(tmp_path / "friday.db"), [die])
    friday.add("Bob", "--depth 4")
    swim(die, 3)

    assert "has since been paired in another encounter" in tuesday.sync()
    assert (says(die, "unpaired"), tuesday.gm.creature("Ila")["device"]) == (True, None)
    friday.sync()
    assert (says(die, "Bob"), friday.gm.creature("Bob")["depth"]) == (True, 7)
    tuesday.gm(f"pair Ila --device {die.id}")
    tuesday.sync()
    assert depth_shown(die) == -2


def test_a_pseudo_terminal_that_has_gone_is_never_opened_again(gm, micropython, monkeypatch):
    monkeypatch.setattr(runner, "_SCAN_SECONDS", 0)
    with Simulator(frozen=True) as sim:
        link = runner.LinkRunner(gm.path, [sim.dice[0].port], "sync")
        link.exchange()
    with link:
        monkeypatch.setattr(runner, "Port", lambda *_: pytest.fail("It may be anyone's by now."))
        while link.dice[0].online:
            link.step()
        assert link.step() == []


def test_devices_lists_what_each_die_shows_and_changes_nothing(lay_table):
    table = lay_table(2)
    die = table.add("Ila", "--depth -4")
    swim(die, -1)
    found = {d["id"]: d for d in table.gm.json("devices", *table.ports)["devices"]}
    assert [found[die.id][key] for key in ("port", "creature", "depth")] == [die.port, "Ila", -5]
    assert found[table.dice[1].id]["creature"] is None
    assert table.gm.creature("Ila")["depth"] == -4


def start(table, *words):
    command = [sys.executable, "-u", "-m", "depthdie", "--encounter", table.gm.path, *words]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)


def read_until(process, words):
    assert any(words in line for line in process.stdout), f"it never said {words!r}"


def pair_by_ok(table, *ports):
    with start(table, "pair", "Ila", "Bram", *ports) as pairing:
        for name, die in zip(("Ila", "Bram"), reversed(table.dice), strict=True):
            read_until(pairing, f"Press OK on the die for {name}")
            die.press("ok")
            read_until(pairing, f"Paired die {die.id} with {name}")
    assert pairing.returncode == 0


def test_pair_waits_for_ok_name_after_name(lay_table):
    table = lay_table(2)
    table.gm("add Ila --depth 2")
    table.gm("add Bram --depth -3")
    pair_by_ok(table, *table.ports)
    assert [depth_shown(die) for die in table.dice] == [-3, 2]


def test_pair_and_devices_go_through_a_running_sync(lay_table):
    table = lay_table(2)
    table.gm("add Ila --depth 2")
    table.gm("add Bram --depth -3")
    with start(table, "sync", *table.ports) as sync:
        try:
            read_until(sync, "Keeping the dice in step")
            pair_by_ok(table)
            table.gm("down Ila 7")
            found = table.gm.json("devices")["devices"]
            assert {die["creature"]: die["depth"] for die in found} == {"Ila": -5, "Bram": -3}
            swim(table.dice[0], -1)
            read_until(sync, "Bram swam down 1")
        finally:
            sync.terminate()
    assert sync.returncode == 0


def test_a_port_that_is_not_there_is_named(gm, tmp_path):
    assert "There is no port" in gm.refused("sync --once --port", tmp_path / "tty")


def test_a_mistyped_id_is_pointed_out(gm):
    gm("add Ila")
    assert gm.invoke("pair Ila --device edc64c").stderr == ""
    assert "Did you mean edc64c?" in gm.invoke("pair Ila --device edc64").stderr


def test_bad_pairings_are_refused(gm):
    gm("add Ila")
    gm("add Eel --body A1,A2")
    assert "not a die's id" in gm.refused("pair Ila --device /dev/ttyACM0")
    assert "no serpent" in gm.refused("pair Ila --device 5ba4e0 --segment 2")
    assert "1 (the head) to 2" in gm.refused("pair Eel --device 5ba4e0 --segment 3")
    assert "one creature" in gm.refused("pair Ila Eel --device 5ba4e0", code=2)


@pytest.mark.parametrize(
    ("name", "shown"),
    [("Zoë Weiß", "Zoe Weiss"), ("Sahuagin Priestess12", "Sahuagin12"), ("鮫 1", "? 1")],
)
def test_names_are_spelt_as_near_as_the_die_can(name, shown):
    assert die_name(name, 10) == shown
