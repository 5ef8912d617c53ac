"""`doctor --report` on MicroPython's real build for the Pico."""

from depthdie.doctor import measuring, port_check
from depthdie.install import repl
from tests.host.doctor.user import User, rows_of
from tests.host.install.conftest import computer
from tests.pico.die import SETTLED_MS
from tests.support.reading import depth_shown

__all__ = ["computer"]  # A fixture. It hides that this process holds the port open.


def test_it_measures_the_compiled_firmware_and_leaves_the_die_as_it_was(die, gm, monkeypatch):
    die.press("down", times=3)
    die.wait(SETTLED_MS)
    files = die.pico.files()
    User(monkeypatch, die)
    # On a busy machine the emulator is many times slower than a board.
    monkeypatch.setattr(port_check, "ANSWER_SECONDS", 30)
    monkeypatch.setattr(repl, "ENTER_SECONDS", 60)
    monkeypatch.setattr(measuring, "SILENCE_SECONDS", 120)

    die.pico.stepped = False
    answer = gm.json("doctor --report --port", die.pico.port)
    die.pico.stepped = True

    rows = rows_of(answer)
    assert answer["problems"] == []
    assert [row["why_not"] for row in rows.values() if row["why_not"]] == []
    assert [rows[name]["measured"] for name in ("up", "down", "ok")] == ["5 presses"] * 3
    digits_ms = rows["digit"]["samples"]
    assert len(digits_ms) == 10 and all(5 < ms <= 30 for ms in digits_ms)
    free, total = rows["heap"]["samples"]
    assert 100_000 < free < total - 40_000 and total < 264 * 1024
    assert (depth_shown(die), die.pico.files()) == (-3, files)
