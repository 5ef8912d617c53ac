"""The view as a whole: sizes, colours, refusals to open, idling, and keys pressed at random."""

import random
from pathlib import Path

import pytest
from textual import events

from depthdie.link.port_lock import PortLock, PortsTaken
from depthdie.table import app as app_module
from depthdie.table.app import open_table
from depthdie.table.modes.blasting import Blasting
from depthdie.table.modes.command_line import CommandLine
from depthdie.table.modes.mode import key_label
from depthdie.table.screen import draw_screen
from tests.host.table.seat import live, seated

MANUAL = Path(__file__).parents[3] / "docs" / "table.md"


def test_without_a_terminal_it_is_refused(gm):
    assert "needs a terminal" in gm.refused("table")


def test_ports_that_are_taken_are_refused_before_the_screen_opens(reef):
    with (
        PortLock(reef.path, "sync"),
        pytest.raises(PortsTaken, match="depthdie sync"),
        open_table(reef.path, []),
    ):
        pass


@live
async def test_both_views_and_the_bounds_fit_a_small_screen_and_a_large_one_adds_the_log(reef):
    async with seated(reef) as seat:
        assert all(mark in seat.text for mark in ("Plan", "Side", "+9 ╌", "0 ═", "-9 ╌", "? keys"))
        assert seat.text.count("●To") == 3
        await seat.pilot.resize_terminal(160, 50)
        await seat.sees("Loaded 11 creatures")
        assert "●To-5" in seat.text
        await seat.pilot.resize_terminal(30, 5)
        await seat.sees("Make the window larger")


@pytest.mark.parametrize("no_color", [False, True])
@live
async def test_no_color_is_respected(reef, monkeypatch, no_color):
    monkeypatch.setenv("NO_COLOR", "1") if no_color else monkeypatch.delenv("NO_COLOR", False)
    async with seated(reef) as seat:
        styles = [segment.style for strip in seat.strips for segment in strip if segment.style]
        colours = [colour for style in styles for colour in (style.color, style.bgcolor) if colour]
        assert all(colour.is_default for colour in colours) == no_color
        await seat.press(":")
        cursor = seat.style_at(1, 23)
        assert cursor.reverse if no_color else not cursor.bgcolor.is_default


@live
async def test_idle_dice_cause_no_drawing(reef, lay_table, monkeypatch):
    die = lay_table().pair("Ila")
    async with seated(reef, [die]) as seat:
        await seat.sees("could flank")
        await seat.until(lambda: "ok" in seat.row("Ila"))

        async def a_ping_is_answered():
            newest = die.events[-1:]
            await seat.until(lambda: die.events[-1:] != newest)

        await a_ping_is_answered()
        drawings = []
        monkeypatch.setattr(
            app_module, "draw_screen", lambda *args: drawings.append(1) or draw_screen(*args)
        )
        await a_ping_is_answered()
        await a_ping_is_answered()
        assert not drawings
        await seat.press("tab")
        assert drawings


@live
async def test_the_help_and_the_manual_have_every_key(reef, lay_table):
    dice = lay_table().dice
    async with seated(reef, dice, size=(160, 50), shown=True) as seat:
        state = seat.app.state
        keys = state.mode.keymap() + Blasting(state).keymap()
        await seat.press("?")
        assert [key.words for key in keys if key.words not in seat.text] == []
    labels = {key_label(name) for key in keys for name in key.actions if "shift" not in name}
    assert {label for label in labels if f"`{label}`" not in MANUAL.read_text("utf-8")} == set()


@pytest.mark.parametrize("seed", range(3))
@live
async def test_no_run_of_keys_clicks_and_other_shells_verbs_crashes_it(
    reef, lay_table, clock, seed
):
    chance = random.Random(seed)
    keys = [
        *"+-,.fgibnNuUdDpPSrvtolm/?asxc[]{}z1 éIhHV*",
        "enter",
        "enter",
        "escape",
        "escape",
        "tab",
    ]
    keys += ["left", "right", "up", "down", "shift+left", "shift+down", "backspace", "shift+tab"]
    others = ["remove Serpent", "remove Ila", "undo", "load example:reef", "set Bram --at none"]
    others += ["set Serpent --body A1,A2", "add 海蛇 --size huge --at B2", "shift 20"]
    others += [
        "init --roll",
        "next",
        "hit Shark 99",
        "add Worm --segments 3",
        "set Manta --terrain",
    ]
    dice = lay_table().dice if seed == 0 else ()
    async with seated(reef, dice, shown=True) as seat:
        app, state = seat.app, seat.app.state
        for _ in range(250):
            width, height = chance.choice([(80, 24), (80, 24), (41, 11), (60, 18), (130, 42)])
            page = draw_screen(state, width, height)
            assert all(line.cell_len <= width for line in page.lines())
            x, y, key = chance.randrange(width), chance.randrange(height), chance.choice(keys)
            clock.wait(chance.random())
            with state.refusals_shown():
                if chance.random() < 0.04:
                    reef.invoke(chance.choice(others))
                    state.reread()
                elif chance.random() < 0.15 and y < height - 1:
                    page.press(x, y)
                    if state.mode.dragging and (hit := page.hit(width - x, y)):
                        state.mode.drag(hit)
                    state.mode.drop()
                    page.wheel(x, y, 0, 1)
                else:
                    state.press("escape" if isinstance(state.mode, CommandLine) else key)
            state.act(lambda: None)
        app.post_message(events.Paste("quit\n"))
        await seat.drawn()
        assert app.is_running
