"""Typed verbs run on a thread, in the order of the keys around them."""

import os
import pty
import subprocess
import sys
import termios
import threading

import pytest
from textual import events

from depthdie.api import areas, files
from depthdie.encounter import moves
from depthdie.table.modes import blasting, steering
from tests.host.table.seat import PATIENCE_SECONDS, live, seated


@pytest.fixture
def held_up(monkeypatch):
    """Makes a function wait until the event that it returns is set."""
    go = threading.Event()

    def hold_up(module, name):
        real = getattr(module, name)
        monkeypatch.setattr(
            module, name, lambda *args, **more: go.wait(PATIENCE_SECONDS) and real(*args, **more)
        )
        return go

    yield hold_up
    go.set()


def type_ahead(seat, *keys):
    for key in keys:
        seat.app.post_message(events.Key(key, key if len(key) == 1 else None))


def logged(gm):
    return [entry["text"] for entry in gm.json("log")["log"][1:]]


@live
async def test_a_key_does_not_overtake_a_typed_verb(reef, held_up):
    reef("down Ila 2")
    async with seated(reef) as seat:
        go = held_up(moves, "apply")
        type_ahead(seat, *":up Bram 1", "enter", "u", *":add Eel", "enter", "+", "enter")
        await seat.sees("up... Keys wait for it")
        go.set()
        await seat.sees("Eel swam up 1")
    assert [reef.creature(name)["depth"] for name in ("Ila", "Bram", "Eel")] == [-3, -3, 1]


@pytest.mark.parametrize(
    ("keys", "module", "search", "change"),
    [
        (["g"], steering, "find_spots", "Ila moved"),
        (["b", "a", "enter"], blasting, "best_aims", "Placed"),
    ],
)
@live
async def test_nor_a_key_that_searches_first(reef, held_up, keys, module, search, change):
    async with seated(reef) as seat:
        go = held_up(module, search)
        type_ahead(seat, *keys, "n")
        await seat.sees("Keys wait for it")
        go.set()
        await seat.sees("The turn ended.")
    first, second = logged(reef)
    assert (first.startswith(change), second) == (True, "The turn ended.")


@live
async def test_an_undo_that_was_meant_for_a_refused_change_undoes_no_other(reef):
    reef("down Ila 2")
    async with seated(reef) as seat:
        await seat.press(*":up Brm 1", "enter", "u")
        assert "Did you mean Bram? Press u again" in seat.words
        assert reef.creature("Ila")["depth"] == -3
        await seat.press("u")
    assert reef.creature("Ila")["depth"] == -1


@live
async def test_ctrl_c_drops_the_keys_that_wait_for_a_verb_that_is_stuck(reef, held_up):
    async with seated(reef) as seat:
        go = held_up(files.files, "creatures_and_rules")
        type_ahead(seat, *":load example:trench", "enter", "N", "ctrl+c", "tab")
        await seat.sees("Bram E4-3")
        go.set()
        await seat.sees("Loaded 8 creatures")
    assert reef.json("show")["round"] == 1
    assert len(logged(reef)) == 1


@live
async def test_play_goes_on_beside_a_slow_question_which_is_answered_as_it_was_asked(reef, held_up):
    best = reef.json("aim sphere 20 --by Coral")["options"][0]["at"]
    async with seated(reef) as seat:
        go = held_up(areas, "best_aims")
        await seat.type(":aim sphere 20 --by Coral")
        await seat.type(":shift 4")
        await seat.press("tab")
        assert "Bram E4-7" in seat.lines[0]
        go.set()
        await seat.sees(f"blast sphere 20 --at {best}")


@pytest.mark.parametrize("error", [KeyError("con"), MemoryError(), SystemExit(0)], ids=repr)
@live
async def test_a_verb_that_crashes_or_is_ended_says_so(reef, monkeypatch, error):
    def crash(*arguments, apply=moves.apply):
        apply(*arguments)
        raise error

    monkeypatch.setattr(moves, "apply", crash)
    async with seated(reef) as seat:
        await seat.type(":up Bram")
        assert f"`up` crashed, which is a fault in depthdie: {error!r}" in seat.words
        await seat.press("N")
    assert logged(reef) == ["Round 2 began."]


@live
async def test_help_json_and_bad_usage_are_answered_in_the_view(reef):
    async with seated(reef, size=(100, 50)) as seat:
        for line, words in {
            "help": "Swim or fly up N cubes",
            "up -h": "depthdie up Serpent --segment 4",
            "range Ila Shark --json": '{"feet": 10, "threatens": false',
            "up": "Missing argument 'NAME'.",
            "upp Ila": "Did you mean up?",
            "add Eel --at C4 --depth 1": "Give only one of --at, --depth and --body.",
            "load /dev/tty": "The view has the terminal to itself.",
            "export": "[[creature]]",
            "show": "FROM ABOVE",
        }.items():
            await seat.type(f":{line}")
            await seat.sees(words)


@live
async def test_the_line_is_edited_and_a_long_answer_scrolled(reef):
    async with seated(reef) as seat:
        await seat.press(*":xportt", "backspace", "super+c", "home", "e")
        assert seat.lines[-1] == ":export"
        await seat.press("enter")
        assert "format = 1" in seat.text
        await seat.press("down")
        assert "format = 1" not in seat.text
        await seat.press(*["pagedown"] * 9)
        assert 'name = "Ila"' not in seat.text
        assert reef.json("show")["creatures"][-1]["name"] in seat.text
        assert "Esc close" in seat.lines[-1]


@live
async def test_the_view_says_when_its_file_goes_and_follows_the_one_that_comes(reef, tmp_path):
    backup = reef.path.read_bytes()
    reef("remove Ila")
    async with seated(reef, size=(160, 50)) as seat:
        reef.path.unlink()
        await seat.sees("has been moved or deleted")
        await seat.type(":add Eel")
        assert not reef.path.exists()
        (tmp_path / "backup").write_bytes(backup)
        (tmp_path / "backup").rename(reef.path)
        await seat.sees("was replaced, or put back")
        await seat.sees("●Il")
        await seat.press("l")
        assert "Removed Ila" not in seat.text
        assert "moved or deleted" not in seat.words


@pytest.mark.parametrize(("verb", "words"), [("table", b"Round 1"), ("sim", b"Die 1")])
def test_a_view_is_drawn_though_stderr_goes_to_a_file(reef, tmp_path, micropython, verb, words):
    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, (30, 100))
    command = [sys.executable, "-m", "depthdie", "--encounter", reef.path, verb]
    command += ["--port", tmp_path / "none"] * (verb == "table")
    with (
        (tmp_path / "errors").open("wb") as errors,
        subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=errors) as view,
    ):
        os.close(theirs)
        killer = threading.Timer(PATIENCE_SECONDS, view.kill)
        killer.start()
        try:
            drawn = b""
            while words not in drawn:
                drawn += os.read(ours, 65536)  # It fails once the view is killed.
            os.write(ours, b"q")
            while view.poll() is None and b"\x1b[?1049l" not in drawn:
                drawn += os.read(ours, 65536)
            assert view.wait() == 0
        finally:
            killer.cancel()
    os.close(ours)
    assert (tmp_path / "errors").read_bytes() == b""
