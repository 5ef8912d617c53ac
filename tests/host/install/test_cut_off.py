"""An install that is cut off leaves the old firmware or the new, and can be run again."""

import itertools

import pytest

from depthdie.install import installer
from depthdie.sim import Setup
from shared_rules.wire.messages import PROTOCOL
from tests.support.cables import pulled_when
from tests.support.reading import depth_shown
from tests.support.table import swim

# A firmware small enough to cut at every flash operation. It notes which parts it started with.
MAIN = """# depthdie {0}
from die import first, second
from shared_rules import third
first.PADDING  # An install drops what nothing uses.
with open("ran", "w") as file:
    file.write(first.AGE + second.AGE + third.AGE + "{0}")
"""


def firmware(age):
    module = f"AGE = '{age}'\nPADDING = '{age * 200}'\n".encode()
    names = ("lib/die/first.py", "lib/die/second.py", "lib/shared_rules/third.py")
    return dict.fromkeys(names, module) | {"main.py": MAIN.format(age).encode()}


class Hello(dict):
    die = "abc123"


@pytest.fixture
def small_firmware(monkeypatch):
    monkeypatch.setattr(installer, "die_files", lambda _: firmware("new"))
    hello = Hello(proto=PROTOCOL, depth=0, firmware="", faults="")
    monkeypatch.setattr(installer, "_await_hello", lambda _: hello)


def cut_off(gm, die, is_out):
    """Whether the install was cut off before its end."""
    with pytest.MonkeyPatch.context() as patch:
        pulled_when(patch, is_out)
        result = gm.invoke("flash --board pico --port", die.port)
    assert result.exit_code == 0 or "run this again" in result.stderr, result.output
    return bool(result.exit_code)


def finishes(gm, die, kept):
    gm("flash --board pico --port", die.port)
    files = die.files()
    assert files.pop("ran") == b"new" * 4
    assert files.items() >= kept.items()
    assert sorted(files.keys() - kept.keys()) == [
        "lib/die/first.mpy",
        "lib/die/second.mpy",
        "lib/shared_rules/third.mpy",
        "main.py",
    ]


def test_the_power_is_cut_at_every_flash_operation(gm, new_board, small_firmware):
    kept, ages = {"die-id": b"abc123", "state-a": b"saved"}, []
    for operation in itertools.count(1):
        die = new_board(flash_blocks=48, files=firmware("old") | kept)
        die.cut_at(operation, halfway=operation % 2 == 0)
        cut_off(gm, die, lambda _, die=die: die.power_cuts)
        ran = die.files()["ran"]
        if not die.power_cuts:
            break
        assert ran in (b"old" * 4, b"new" * 4), operation
        assert die.tracebacks == []
        ages.append(ran)
        finishes(gm, die, kept)
    assert ages == sorted(ages, reverse=True)  # Once a cut gives the new, every later one does.
    assert min(ages.count(b"old" * 4), ages.count(b"new" * 4)) >= 5


def test_the_cable_is_pulled_at_many_points(gm, new_board, small_firmware):
    for point in itertools.count(1, 457):
        die = new_board(flash_blocks=48, files=firmware("old"))
        if not cut_off(gm, die, lambda written, point=point: written >= point):
            break
        finishes(gm, die, {})  # From wherever its prompt was left, with no reset between.
    assert point > 4000


def test_a_switch_that_was_stopped_is_finished_before_other_files_are_staged(
    gm, new_board, small_firmware, monkeypatch
):
    die = new_board(flash_blocks=48, files=firmware("old"))
    with monkeypatch.context() as patch:
        patch.setattr(installer, "die_files", lambda _: firmware("mid"))
        patch.setattr(installer.BoardFiles, "_switch", lambda _: 1 / 0)
        patch.setattr(installer.RawRepl, "restart", lambda _: None)
        with pytest.raises(ZeroDivisionError):
            gm("flash --board pico --port", die.port)
    with monkeypatch.context() as patch:
        copy = installer.BoardFiles._copy
        patch.setattr(
            installer.BoardFiles,
            "_copy",
            lambda s, c, p: copy(s, dict([*c.items()][:1]), p) or 1 / 0,
        )
        with pytest.raises(ZeroDivisionError):
            gm("flash --board pico --port", die.port)
    assert die.files()["ran"] == b"mid" * 4
    finishes(gm, die, {})


def test_a_real_die_plays_on_between_attempts_and_each_goes_on_from_the_last(lay_table):
    table = lay_table(setup=Setup(source=True))  # So that every module is to be replaced.
    die = table.add("Ila", "--depth -3")
    for attempt in itertools.count(1):
        die.cut_at(110, halfway=True)
        if not cut_off(table.gm, die, lambda _, cuts=attempt: die.power_cuts >= cuts):
            break
        swim(die, -1)
        assert depth_shown(die) == -3 - attempt
        assert attempt < 9
    die.cut_at(None)
    table.sync()
    assert attempt > 2
    assert table.gm.creature("Ila")["depth"] == -2 - attempt
    assert not [name for name in die.files() if name.endswith(".py") and name != "main.py"]
