"""`flash` for wireless dice and their bridge."""

import json

import pytest

from depthdie.boards import load_board
from depthdie.bundle import die_files
from depthdie.install import key_file
from depthdie.sim import Setup, Simulator
from tests.support.table import swim

FLASH = "flash --board xiao-c3"


def settings(board):
    return json.loads(board.files()["board.json"])


@pytest.fixture
def die(new_board):
    return new_board("xiao-c3", firmware=True)


def test_a_die_polls_by_default_keeps_its_depth_and_the_key_is_never_shown(gm, die):
    swim(die, -2)
    results = [gm.invoke(FLASH, "--port", die.port, *more) for more in ([], ["--json"])]
    key = key_file.read()
    assert settings(die)["radio"] == {"mode": "poll", "key": key.secret.hex(), "channel": 6}
    assert "Made your radio key" in results[0].stderr
    assert "Its radio polls the bridge on channel 6." in results[0].stdout
    (report,) = json.loads(results[1].stdout)["devices"]
    assert (report["radio"], report["channel"], report["depth"]) == ("poll", 6, -2)
    assert key.secret.hex() not in "".join(each.output for each in results).replace("-", "")


def test_two_blank_boards_become_a_bridge_and_a_die_that_is_found_by_radio(
    gm, computer, micropython
):
    with Simulator(2, frozen=True, radio=True, setup=Setup(firmware=False)) as sim:
        bridge, die = sim.dice  # The simulator's own bridge is another table's.
        computer.plug_in(bridge.usb_port, usb_id=sim.board.usb[0])
        assert gm.json(FLASH, "--bridge")["bridge"]["radio"] == "bridge"
        assert "Only the bridge is attached" in gm.refused(FLASH)
        assert "is still one" in gm.refused(FLASH, "--port", bridge.usb_port)
        computer.plug_in(die.usb_port, usb_id=sim.board.usb[0])
        (flashed,) = gm.json(FLASH)["devices"]
        assert (flashed["port"], flashed["compiled"]) == (die.usb_port, True)
        swim(die, -2)
        die.wait(4000)
        (found,) = gm.json("devices --port", bridge.usb_port)["devices"]
        assert (found["id"], found["link"], found["battery"]) == (die.id, "radio", 100)
        assert (found["depth"], found["faults"]) == (-2, [])


def test_a_board_gets_the_radio_and_power_modules_only_if_it_uses_them():
    def modules(settings):
        return [path for path in die_files(settings) if "radio" in path or "power" in path]

    assert modules(load_board("pico").die_config()) == []
    assert "lib/die/power.py" in modules(load_board("xiao-c3").die_config())


def test_each_mode_and_a_channel_that_is_remembered(gm, die, key_path):
    gm(FLASH, "--radio", "off", "--port", die.port)
    assert ("radio" in settings(die), key_path.exists()) == (False, False)
    gm(FLASH, "--radio", "always", "--channel", 11, "--port", die.port)
    assert settings(die)["radio"]["mode"] == "always"
    assert "--radio always before, and now polls" in gm(FLASH, "--port", die.port)
    assert settings(die)["radio"]["channel"] == 11


def test_a_laptop_without_the_key_says_that_the_die_had_another(gm, die, key_path):
    gm(FLASH, "--port", die.port)
    key_path.unlink()
    assert "It had another radio key" in gm(FLASH, "--port", die.port)


def test_before_micropython_1_27_a_die_is_wired_and_the_radio_is_refused(gm, new_board, key_path):
    die = new_board("xiao-c3", firmware=True, version=(1, 26, 1))
    before = die.files()
    for asked in ("--radio poll", "--radio always", "--bridge", "--channel 1"):
        message = gm.refused(f"{FLASH} {asked} --port", die.port)
        assert ("need 1.27 or later" in message, "--bin FILE" in message) == (True, True)
    assert die.files() == before
    result = gm.invoke(FLASH, "--port", die.port)
    assert (result.exit_code, "It will be a wired die" in result.stderr) == (0, True)
    assert (set(settings(die)), key_path.exists()) == ({"name", "panel", "buttons"}, False)


@pytest.mark.parametrize("asked", ["--bridge", "--radio poll", "--channel 1"])
def test_a_pico_has_no_radio(gm, asked):
    assert "pico has no radio" in gm.refused(f"flash --board pico {asked}")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("--bridge --all", "one bridge"),
        ("--bridge --radio off", "not both"),
        ("--radio off --channel 1", "no --channel"),
        ("--channel 12", "1<=x<=11"),
        ("--erase", "needs --bin"),
        ("--bin a --uf2 b", "not both"),
    ],
)
def test_bad_usage(gm, words, cause):
    assert cause in gm.refused(f"{FLASH} {words}", code=2)


def test_a_wired_die_that_an_update_makes_wireless_says_so(gm, die):
    assert "was a wired die" not in gm(FLASH, "--radio", "off", "--port", die.port)
    assert "flash it with --radio off" in gm(FLASH, "--port", die.port)
