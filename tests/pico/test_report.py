"""`doctor --report` on MicroPython's real build for the Pico."""

from tests.host.doctor.user import User, rows_of
from tests.pico.die import SETTLED_MS
from tests.support.reading import depth_shown


def test_it_measures_the_compiled_firmware_and_leaves_the_die_as_it_was(die, gm, monkeypatch):
    die.press("down", times=3)
    die.wait(SETTLED_MS)
    files = die.pico.files()
    User(monkeypatch, die)

    die.pico.stepped = False
    rows = rows_of(gm.json("doctor --report --port", die.pico.port))
    die.pico.stepped = True

    print(*rows.values(), sep="\n")
    assert [row["why_not"] for row in rows.values() if row["why_not"]] == []
    assert [rows[name]["measured"] for name in ("up", "down", "ok")] == ["5 presses"] * 3
    digits_ms = rows["digit"]["samples"]
    assert len(digits_ms) == 10 and all(5 < ms <= 30 for ms in digits_ms)
    free, total = rows["heap"]["samples"]
    assert 100_000 < free < total - 40_000 and total < 264 * 1024
    assert (depth_shown(die), die.pico.files()) == (-3, files)
