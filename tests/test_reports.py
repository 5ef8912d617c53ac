"""What has gone wrong with similar gadgets, from public bug reports, tried on depthdie."""

import itertools
import random

import pytest

from depthdie.link.ports import open_serial
from depthdie.link.runner import LinkRunner
from depthdie.sim import Edge, Setup, bouncing
from shared_rules.wire.line import encode
from tests.host.install.conftest import computer
from tests.support.cables import Tap, type_at
from tests.support.reading import depth_shown, says
from tests.support.table import swim

__all__ = ["computer"]  # A fixture.


@pytest.fixture
def table(lay_table):
    return lay_table()


def depth(table, name="Ila"):
    table.sync()
    return table.gm.creature(name)["depth"]


def findings(table):
    return {found["code"]: found for found in table.gm.json("doctor", *table.ports)["findings"]}


def test_half_a_line_does_not_freeze_the_buttons(table):
    """A Pico's poll said that input was ready, and then a read of several bytes hung.

    https://github.com/micropython/micropython/issues/16550
    https://github.com/micropython/micropython/issues/8772
    """
    die = table.add("Ila")
    for step, fragment in enumerate((b"#", b"dd all pi", b"ng n=" + b"7" * 100), 1):
        type_at(die, fragment)
        die.press("down")
        assert depth_shown(die) == -step
    die.wait(1500)
    assert depth(table) == -3


def test_a_control_character_in_a_name_does_not_stop_the_die(table, monkeypatch):
    """Byte 3 in the middle of a transfer was taken for Ctrl-C, and ended the program.

    https://github.com/micropython/micropython/issues/6846
    """
    tap = Tap(monkeypatch)
    die = table.add("Ĉă", "--con 3 --at C3+3")  # U+0103: its low byte is 3.
    play = dict.fromkeys(("rev", "depth", "climb", "peak", "turn", "round", "shift"), 3)
    line = encode(die.id, "pair", play | {"token": "t", "name": "A\x03\x04\nB"})
    type_at(die, line)
    assert set(tap.written + line) <= {*range(32, 127), *b"\r\n"}
    assert (depth_shown(die), die.at_repl) == (3, False)
    assert b">>> " in type_at(die, b"\x03")  # A real Ctrl-C still lets mpremote in.


def test_no_watchdog_resets_a_die_that_is_stopped_for_an_update(table):
    """A watchdog that main.py had started went on resetting the board while files were copied.

    https://github.com/thonny/thonny/issues/2854
    https://github.com/micropython/micropython/issues/8600
    """
    die = table.add("Ila", "--depth 2")
    assert not [name for name, content in die.files().items() if b"WDT" in content]
    type_at(die, b"\x03")
    die.wait(60_000)  # Far longer than any watchdog of these chips can wait.
    assert (die.at_repl, die.boots) == (True, 1)
    table.gm("flash --board pico --port", die.port)
    assert (depth(table), die.boots) == (2, 1)


def test_no_verb_has_rts_high_with_dtr_low_and_a_reset_after_one_loses_nothing(
    lay_table, monkeypatch
):
    """Closing a port on Windows lowered DTR first, which restarted an ESP32 after every command.

    https://github.com/micropython/micropython/issues/9659
    https://github.com/micropython/micropython/pull/18001
    """
    table = lay_table(board="esp32c3-0.42")
    die = table.add("Ila")
    tap = Tap(monkeypatch)
    open_serial(die.port).close()
    assert (False, True) in tap.lines  # A careless close is seen.
    tap.lines.clear()
    for verb in ("sync --once", "devices", "doctor", "flash --board esp32c3-0.42"):
        swim(die, -1)
        table.gm(verb, "--port", die.port)
        assert (True, False) in tap.lines
        assert (False, True) not in tap.lines, verb
        tap.lines.clear()
        die.cut()
    assert depth(table) == -4
    assert len([entry for entry in table.gm.json("log")["log"] if entry["kind"] == "move"]) == 4


def test_modem_managers_probing_changes_nothing_and_is_outlasted(table, computer):
    """ModemManager held a newly attached board's port, and typed modem commands into it.

    https://github.com/micropython/micropython/issues/1096
    """
    die = table.add("Ila", "--depth -2")
    die.wait(2000)
    before = die.files()
    noise = random.Random(5).randbytes(3000).replace(b"\x03", b"").replace(b"\n", b"")
    for junk in (b"AT\r", b"AT+GCAP\r", b"\x7e\x00\x78\xf0\x7e", noise):
        type_at(die, junk)
    die.wait(2000)
    assert (depth_shown(die), die.files()) == (-2, before)

    with LinkRunner(table.gm.path, [die.port], "sync") as link:
        with open_serial(die.port):
            link.step()
            assert link.port_errors[die.port].cause == "busy"
        assert any(link.step() and link.dice for _ in range(200))

    computer.plug_in(die.port)
    computer.run(812, "ModemManager")
    assert "ID_MM_DEVICE_IGNORE" in findings(table)["modem-manager"]["commands"][0]


def test_a_display_at_the_other_address_works_a_page_at_a_time(lay_table):
    """Setting up the display ended the program: no answer from another maker's module, and a
    timeout on sending a whole frame.

    https://github.com/robert-hh/SH1106/issues/18
    https://github.com/KitronikLtd/Kitronik-Pico-Smart-Air-Quality-Board-MicroPython/issues/4
    """
    (die,) = lay_table(setup=Setup(panel_address=0x3D)).dice
    swim(die, 1)
    assert depth_shown(die) == 1
    assert max(len(event.data) for event in die.events if event.kind == "bus") <= 1 + 128


@pytest.mark.parametrize("panel", ["absent", "stuck"])
def test_with_no_display_it_counts_syncs_and_says_so(lay_table, panel):
    """The same reports."""
    table = lay_table(setup=Setup(panel=panel))
    swim(table.add("Ila"), -2)
    assert depth(table) == -2
    assert list(findings(table)) == ["no-panel"]


def test_an_sh1106_sold_as_an_ssd1306_is_readable_shown_up_and_cured(lay_table):
    """An SH1106 under an SSD1306 driver gave one good strip, with noise below it.

    https://github.com/loboris/MicroPython_ESP32_psRAM_LoBo/issues/228
    """
    table = lay_table(setup=Setup(controller="sh1106"))
    (die,) = table.dice

    def has_left_border():
        said = table.gm("doctor --picture", *table.ports)
        die.wait(300)
        return all(row[0] == "#" for row in die.screen().rows), " ".join(said.split())

    swim(die, -7)
    assert depth_shown(die) == -7
    bordered, said = has_left_border()
    assert (bordered, "--board pico-sh1106" in said) == (False, True)
    table.gm("flash --board pico-sh1106", *table.ports)
    assert has_left_border()[0]


def test_every_button_has_its_pull_up_and_none_a_pull_down(table):
    """On an RP2350, a button with a pull-down read as pressed for ever after its first press.

    https://github.com/pimoroni/pimoroni-pico-rp2350/issues/27
    https://github.com/raspberrypi/pico-sdk/issues/1914
    """
    die = table.add("Ila")
    assert not [name for name, content in die.files().items() if b"PULL_DOWN" in content]
    for button in ("up", "down", "down", "ok"):  # Simulated pins with no pull-up stay pressed.
        die.press(button)
        die.wait(30_000)
    assert (depth(table), findings(table)) == (-1, {})


@pytest.mark.parametrize("seed", [None, "twins"], ids=["hardware id", "stored id too"])
def test_two_boards_with_one_id_work_as_two_dice(lay_table, seed):
    """Two Pico Ws gave the same unique id.

    https://github.com/raspberrypi/pico-sdk/issues/1132
    """
    table = lay_table(2, setup=Setup(unique_id=b"SAMESAME", seed=seed))
    assert list(findings(table)) == ["same-id" if seed else "same-hardware-id"]
    table.sync()
    ila, bram = table.add("Ila"), table.add("Bram")
    swim(ila, 2)
    swim(bram, -3)
    assert (depth(table, "Ila"), depth(table, "Bram")) == (2, -3)
    assert (says(ila, "Ila"), says(bram, "Bram")) == (True, True)


def test_one_bouncing_press_is_one_step(table):
    """One press gave some ten interrupts, most of them on release, and filled the callback queue.

    https://github.com/micropython/micropython/issues/16605
    https://github.com/RaspberryPiFoundation/picozero/issues/119
    """
    die = table.add("Ila")
    for presses in range(1, 10):
        die.play(bouncing([Edge(0, "down", True), Edge(60, "down", False)], seed=presses))
        assert depth_shown(die) == -presses
    die.wait(1500)
    assert depth(table) == -9


def test_a_cut_at_any_step_of_a_save_gives_the_old_depth_or_the_new(table):
    """An ESP32 lost every file when its power was cut.

    https://github.com/micropython/micropython/issues/5337
    """
    die = table.add("Ila", "--depth -1")
    die.wait(2000)
    for halfway in (False, True):
        for operation in itertools.count(1):
            before, cuts = depth_shown(die), die.power_cuts
            die.cut_at(operation, halfway=halfway)
            swim(die, -1)
            die.wait(1000)
            assert depth_shown(die) in (before, before - 1)
            assert says(die, "Ila")
            if die.power_cuts == cuts:
                break
        assert operation > 1
    die.cut_at(None)
    assert depth(table) == depth_shown(die)


def test_the_host_restores_a_board_that_has_lost_every_file(table):
    """The same report."""
    die = table.add("Ila", "--depth -5")
    die.flash_path.write_bytes(b"\xff" * die.flash_path.stat().st_size)
    die.cut()
    assert list(findings(table)) == ["no-firmware"]
    (flashed,) = table.gm.json("flash --board pico", *table.ports)["devices"]
    table.gm("pair Ila --device", flashed["id"])
    table.sync()
    assert (depth_shown(die), says(die, "Ila")) == (-5, True)


def test_a_sleeping_die_answers_and_no_wait_on_a_port_is_endless(table, monkeypatch):
    """A Pico that kept going into light sleep made the host's tool hang.

    https://github.com/dhylands/rshell/issues/222
    """
    die = table.add("Ila", "--depth 4")
    assert not [name for name, content in die.files().items() if b"lightsleep" in content]
    die.wait(40 * 60_000)
    assert "#" not in die.screen().text_art()
    tap = Tap(monkeypatch)
    for verb in ("devices", "sync --once", "doctor", "flash --board pico"):
        assert table.gm.json(verb, "--port", die.port)["devices"][0]["depth"] == 4
    assert tap.timeouts
    assert None not in tap.timeouts
