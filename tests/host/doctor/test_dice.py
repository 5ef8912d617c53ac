"""Causes on the board, found through the serial ports of simulated ones."""

import pytest

from depthdie.boards import load_board
from depthdie.bundle import die_files
from depthdie.doctor import dice, port_check
from depthdie.link.port_lock import DieStatus
from depthdie.link.runner import LinkRunner
from shared_rules import VERSION
from shared_rules.wire import messages
from tests.support.cables import Tap, pulled_when, type_at
from tests.support.reading import depth_shown, says
from tests.support.table import swim

SOURCES = die_files(load_board("pico").die_config())


def edited(path, old, new):
    assert old.encode() in SOURCES[path]
    return {path: SOURCES[path].replace(old.encode(), new.encode())}


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(port_check, "ANSWER_SECONDS", 0.5)


def test_a_sound_die_is_found_by_its_usb_id_and_left_as_it_was(lay_table, computer, doctor):
    table = lay_table()
    die = table.add("Ila", "--depth -4")
    swim(die, -1)
    computer.plug_in(die.port)
    before = die.files()
    said = table.gm("doctor")
    assert f"Die {die.id} answers on {die.port}: pico, firmware {VERSION}, depth -5." in said
    assert "Nothing is wrong" in said
    computer.run(812, "ModemManager")
    assert not doctor()["modem-manager"]["problem"]
    die.wait(2000)
    assert (die.files(), table.gm.creature("Ila")["depth"]) == (before, -4)


@pytest.mark.parametrize(
    ("setup", "code", "words"),
    [
        ({}, "no-firmware", "has MicroPython 1.29.0, but not the depthdie firmware"),
        ({"files": {"main.py": "print('hi')"}}, "no-firmware", "somebody else's main.py"),
        ({"version": (1, 19, 1)}, "old-micropython", "1.19.1, and a die needs MicroPython 1.25"),
        ({"files": {"main.py": SOURCES["main.py"]}}, "does-not-start", "no module named 'die'"),
    ],
)
def test_boards_at_their_prompt(doctor, new_board, setup, code, words):
    die = new_board(**setup)
    before = die.files()
    (finding,) = doctor(die.port).values()
    assert (finding["code"], words in finding["cause"]) == (code, True)
    assert finding["commands"] == [f"depthdie flash --board NAME --port {die.port}"]
    assert die.files() == before


def test_a_strangers_program_is_never_broken_into(doctor, new_board, monkeypatch, impatient):
    die = new_board(files={"main.py": "import sys\nwhile True:\n    sys.stdin.read(1)\n"})
    tap = Tap(monkeypatch)
    assert list(doctor(die.port)) == ["no-answer"]
    assert not die.at_repl
    assert not {3, 4} & set(tap.written)


@pytest.mark.parametrize("keys", [b"", b"\x01"], ids=["friendly", "raw"])
def test_a_die_stopped_at_a_prompt_is_restarted(doctor, new_board, keys):
    die = new_board(firmware=True)
    swim(die, 2)
    type_at(die, b"\x03")
    type_at(die, keys)
    assert die.at_repl
    assert [(f["code"], f["problem"]) for f in doctor(die.port).values()] == [("stopped", False)]
    swim(die, 1)
    assert depth_shown(die) == 3


@pytest.mark.parametrize(
    ("files", "code"),
    [
        (edited("lib/shared_rules/__init__.py", VERSION, "0.0.9"), "old-firmware"),
        (edited("lib/shared_rules/__init__.py", VERSION, "10.0.0"), "newer-firmware"),
        (edited("lib/die/link.py", '"proto": PROTOCOL', '"proto": 0'), "old-firmware"),
        (edited("lib/die/link.py", '"proto": PROTOCOL', '"proto": 99'), "newer-firmware"),
    ],
)
def test_another_firmware(doctor, new_board, files, code):
    assert list(doctor(new_board(firmware=True, files=files).port)) == [code]


def test_the_cure_for_an_old_firmware_works(gm, doctor, new_board):
    die = new_board(firmware=True, files=edited("lib/shared_rules/__init__.py", VERSION, "0.0.9"))
    (command,) = doctor(die.port)["old-firmware"]["commands"]
    gm(command.removeprefix("depthdie "))
    assert doctor(die.port) == {}


@pytest.mark.parametrize(
    ("setup", "code", "words"),
    [
        ({"panel": "absent"}, "no-panel", "SDA (GP4) and SCL (GP5)"),
        ({"panel": "stuck"}, "no-panel", "0x3C or 0x3D"),
        ({"stuck": ("down",)}, "stuck-button", "(GP11) stays at ground"),
        ({"files": {"state-a": "junk"}}, "state-damaged", "check its depth"),
    ],
)
def test_faults_that_a_die_reports(doctor, new_board, setup, code, words):
    die = new_board(firmware=True, **setup)
    die.wait(500)
    (finding,) = doctor(die.port).values()
    assert (finding["code"], words in finding["cure"]) == (code, True)


def test_each_fault_has_its_own_cure_even_on_a_users_own_board():
    faults = [messages.NO_PANEL, messages.FLASH_FULL, messages.STATE_DAMAGED, messages.STATE_NEWER]
    faults += [messages.STUCK + "ok", messages.CRASHED + "MemoryError", "overheated"]
    die = DieStatus("abc123", "COM4", 0, board="mine")
    findings = [dice.fault_finding(die, fault) for fault in faults]
    assert len({finding.cure for finding in findings}) == len(faults)
    assert "MemoryError" in findings[-2].cause
    assert findings[-2].commands == ("depthdie flash --board YOUR-BOARD-FILE --port COM4",)


def test_twins_are_told_apart_by_the_cure(gm, doctor, new_board):
    ports = [new_board(firmware=True, seed="twins").port for _ in range(2)]
    (command,) = doctor(*ports)["same-id"]["commands"]
    gm(command.removeprefix("depthdie "))
    assert [(f["code"], f["problem"]) for f in doctor(*ports).values()] == [
        ("same-hardware-id", False)
    ]


def test_a_port_that_goes_away(doctor, new_board, monkeypatch):
    die = new_board()
    pulled_when(monkeypatch, lambda written: written > 5)
    assert list(doctor(die.port)) == ["lost"]


def test_beside_a_running_table_it_takes_its_word_and_checks_the_other_ports(
    gm, doctor, new_board, computer
):
    die, blank = new_board(firmware=True, stuck=("up",)), new_board()
    computer.plug_in(blank.port)
    with LinkRunner(gm.path, [die.port], "table") as link:
        link.exchange()
        assert set(doctor()) == {"stuck-button", "no-firmware"}
        answer = gm.json("doctor --picture --port", die.port)
    assert "can't be sent while `depthdie table`" in answer["findings"][0]["cause"]
    assert (answer["pictures"], says(die, "TOP")) == ([], False)
