"""Faults of the link that take the real firmware, a real port, or the hub's own clock."""

import random
from contextlib import closing

import pytest

from depthdie.encounter.store import Store
from depthdie.link.hub import Hub
from depthdie.link.runner import LinkRunner
from depthdie.sim import Setup
from die.outbox import CAPACITY
from shared_rules.wire.line import encode
from tests.faults.bare_die import BareDie
from tests.faults.images import flash_of
from tests.faults.soak import SEED
from tests.faults.terminal import Terminal
from tests.support.gm import Gm
from tests.support.reading import depth_shown, says
from tests.support.table import swim

TICKS_WRAP = 1 << 30


def moves(gm):
    log = gm.json("log")["log"]
    return [entry["text"].split(", ")[1] for entry in log if entry["kind"] == "move"]


@pytest.mark.parametrize(("board", "stalls"), [("pico", 0), ("esp32c3-0.42", 1)])
def test_a_host_that_stops_reading_costs_no_press_and_no_move(lay_table, board, stalls):
    """An ESP32-C3 can't tell that its port is full, and so waits 200 ms, once."""
    table = lay_table(board=board)
    die = table.add("Ila")
    with closing(Terminal(die)) as deaf:
        for _ in range(30):  # More answers than the port holds.
            deaf.send("ping")
            die.wait(20)
        for _ in range(3):
            deaf.send("ping")
            swim(die, -4)
        assert len(deaf.read()) >= 4000
    assert [event.kind for event in die.events].count("stall") == stalls
    table.sync()
    assert moves(table.gm) == ["from 0 to -4", "from -4 to -8", "from -8 to -12"]


def test_a_die_carried_to_another_encounter_moves_nobody_there_and_loses_nothing(
    lay_table, tmp_path
):
    table, other = lay_table(), Gm(tmp_path / "other.db")
    die = table.add("Ila", "--depth -6 --con 3")
    other("add Ila")
    swim(die, 4)
    assert "from another encounter" in other("sync --once", *table.ports)
    swim(die, -5)
    die.cut()
    other("sync --once", *table.ports)
    assert (says(die, "unpaired"), other.creature("Ila")["depth"], moves(other)) == (True, 0, [])
    table.sync()
    assert moves(table.gm) == ["from -6 to -2", "from -2 to -7"]
    assert (says(die, "Ila"), table.gm.creature("Ila")["pull_check"]) == (True, True)


def test_a_die_that_was_paired_there_takes_its_old_creatures_depth_when_paired_again(
    lay_table, tmp_path
):
    table, other = lay_table(), Gm(tmp_path / "other.db")
    swim(table.dice[0], -6)
    table.gm("add Ila")
    die = table.pair("Ila", "--keep-depth")
    other("add Shark --depth 5")
    other("pair Shark --device", die.id)
    other("sync --once", *table.ports)
    table.sync()
    table.gm("pair Ila --device", die.id)
    table.sync()
    assert (depth_shown(die), table.gm.creature("Ila")["depth"]) == (-6, -6)


def test_keep_depth_does_not_act_again_when_undo_brings_a_pairing_back(lay_table):
    table = lay_table()
    table.gm("add Ila")
    table.gm("add Shark --depth 5")
    die = table.pair("Ila", "--keep-depth")
    table.gm("pair Shark --device", die.id)
    table.sync()
    table.gm("undo")
    table.sync()
    assert (depth_shown(die), table.gm.creature("Ila")["depth"]) == (0, 0)


def test_a_check_that_the_die_called_for_is_told_though_the_gm_corrected_the_creature(lay_table):
    table = lay_table()
    die = table.add("Ila", "--depth -6 --con 8")
    swim(die, 6)
    table.sync()
    table.gm("set Ila --depth 4")
    table.gm("set Ila --depth 0")
    swim(die, 3)
    assert "PULL CHECK: Ila rose 9 cubes" in table.sync()


@pytest.mark.parametrize("wraps_after_ms", [450, 1300, 20_000], ids=["press", "settling", "turn"])
def test_the_clock_may_wrap_in_the_middle_of_a(lay_table, wraps_after_ms):
    table = lay_table(setup=Setup(ticks_start_ms=TICKS_WRAP - wraps_after_ms))
    die = table.add("Ila", "--con 3")
    die.cut()  # The clock starts anew.
    booted = die.now_ms
    die.press("up", 5)
    die.wait(700)
    die.press("up")
    die.wait(175_000)
    assert die.now_ms - booted > wraps_after_ms
    assert (depth_shown(die), says(die, "PULL")) == (6, True)
    die.wait(10_000)
    assert not says(die, "PULL")
    table.sync()
    assert moves(table.gm) == ["from 0 to +6"]


@pytest.mark.parametrize("board", ["pico", "esp32c3-0.42"])
def test_a_bit_that_flips_into_ctrl_c_stops_a_die_only_until_the_host_restarts_it(lay_table, board):
    table = lay_table(board=board)
    die = table.add("Ila")
    die.press("down", 3)  # It has not settled.
    with closing(Terminal(die)) as terminal:
        line = encode(die.id, "ping", {"n": 1})
        terminal.write(bytes([line[0] ^ 0x20]) + line[1:])
        assert die.at_repl
    table.sync()
    assert (die.at_repl, moves(table.gm)) == (False, ["from 0 to -3"])


def test_the_same_under_a_running_host(lay_table):
    table = lay_table()
    die = table.add("Ila")
    with LinkRunner(table.gm.path, [die.port], "sync") as link:
        link.exchange()
        die.press("down", 3)
        with open(die.port, "wb") as same_port:
            same_port.write(b"\x03dd all ping")
        for _ in range(300):
            link.step()
            die.wait(20)
            if moves(table.gm):
                break
    assert (die.at_repl, moves(table.gm)) == (False, ["from 0 to -3"])


@pytest.mark.parametrize(("played", "depth"), [(0, -5), (2, 2)])
def test_a_die_that_lost_its_state_is_restored_unless_it_was_played_with(lay_table, played, depth):
    table = lay_table()
    die = table.add("Ila")
    for rise in (-2, -3):
        swim(die, rise)
    table.sync()
    with flash_of(die) as flash:
        flash.remove("saves/state-a")
        flash.remove("saves/state-b")
    swim(die, played)
    table.sync()
    ila = table.gm.creature("Ila")
    assert (depth_shown(die), ila["depth"], ila["climb"]) == (depth, depth, 0)
    swim(die, -1)  # It counts its moves from the start again, and is no duplicate.
    table.sync()
    assert table.gm.creature("Ila")["depth"] == depth - 1


class Bench:
    """A hub, and dice that are on whichever port the test says."""

    def __init__(self, store, listen_only=False):
        self.on, self.now, self._sent = {}, 0.0, []
        self.hub = Hub(store, lambda port, data: self._sent.append((port, data)), listen_only)
        for port in ("left", "right"):
            self.hub.attach(port)

    def run(self, seconds):
        self.now += seconds
        self.hub.tick(self.now)
        sent, self._sent = self._sent, []
        for port, data in sent:
            if port in self.on:
                self.on[port].die.receive(data)
        for port, bare in self.on.items():
            self.hub.receive(port, bare.work(), self.now)


@pytest.fixture
def bench(gm):
    with Store(gm.path) as store:
        yield Bench(store)


def test_a_die_that_is_moved_to_and_fro_between_ports_is_not_taken_for_twins(bench):
    bare = BareDie("a1", random.Random(SEED))
    for port, seconds in (("left", 0), ("right", 1), ("left", 0.25), ("right", 0), ("right", 0)):
        bench.on = {port: bare}
        bare.die.press("ok")  # It repeats its last answer.
        bench.run(seconds)
    for _ in range(20):
        bench.run(0.25)
    assert [(die.id, die.port) for die in bench.hub.dice] == [("a1", "right")]


def test_real_twins_still_are(bench):
    bench.on = {port: BareDie("a1", random.Random(SEED)) for port in ("left", "right")}
    for _ in range(8):
        bench.run(0.25)
    assert len({die.id for die in bench.hub.dice if die.online}) == 2


def test_a_host_that_was_held_up_does_not_call_its_dice_lost(bench):
    bench.on = {"left": BareDie("a1", random.Random(SEED))}
    for seconds in (0, 1, 60, 0.1):
        bench.run(seconds)
    assert [event.kind for event in bench.hub.events] == ["found"]
    bench.on = {}
    for _ in range(4):
        bench.run(1.05)
    assert bench.hub.events[-1].kind == "lost"


def test_a_hub_that_only_listens_lists_twins_and_changes_no_die(gm):
    with Store(gm.path) as store:
        bench = Bench(store, listen_only=True)
        bench.hub.ask_to_settle = True
        bench.on = {port: BareDie("a1", random.Random(port)) for port in ("left", "right")}
        bench.on["left"].die.press("up")
        for _ in range(8):
            bench.run(0.25)
        assert [(die.id, die.port) for die in bench.hub.dice] == [("a1", "left"), ("a1", "right")]
        assert (bench.hub.in_step, bench.on["left"].die.gauge.moving) == (True, True)


@pytest.mark.parametrize(("presses", "shown"), [([], 0), (["ok"], -5)], ids=["idle", "with news"])
def test_a_load_that_was_undone_at_once_is_no_sign_of_a_copy(rig, tmp_path, presses, shown):
    rig.gm("add Ila")
    die = rig.pair(BareDie("ila", random.Random(SEED)), "Ila")
    rig.gm("export", tmp_path / "fight.toml")
    rig.press(die, -5)
    for button in presses:
        die.die.press(button)
    on_its_way = die.work()
    rig.gm("load", tmp_path / "fight.toml")
    rig.hear()
    assert die.die.gauge.depth == shown
    rig.gm("undo")
    rig.hub.receive("port", on_its_way, rig.now)
    rig.wait(2)
    assert (die.die.gauge.depth, rig.store.notices()) == (-5, [])


def test_nor_is_a_folded_move_that_begins_with_one_already_applied(rig):
    rig.gm("add Ila")
    die = rig.pair(BareDie("ila", random.Random(SEED)), "Ila")
    rig.unplugged.add(die)
    for _ in range(CAPACITY):
        rig.press(die, -1)
    rig.unplugged.clear()
    rig.hub.attach("port")
    rig.hear(die)
    rig.hear(die)
    assert rig.gm.creature("Ila")["depth"] == -2
    rig.unplugged.add(die)
    die.reboot()  # Acknowledgements are not saved, so its outbox is full again.
    rig.press(die, -1)
    rig.plug(die)
    rig.wait(10)
    assert (rig.gm.creature("Ila")["depth"], rig.store.notices()) == (-CAPACITY - 1, [])
