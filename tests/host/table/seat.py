"""A GM in front of the live view, through Textual's pilot."""

import asyncio
import functools
import time
from contextlib import asynccontextmanager

from rich.cells import cell_len
from textual import events

from depthdie.table.app import open_table

PATIENCE_SECONDS = 30


def live(test):
    """Runs an async test."""

    @functools.wraps(test)
    def run(*args, **kwargs):
        asyncio.run(test(*args, **kwargs))

    return run


@asynccontextmanager
async def seated(gm, dice=(), size=(80, 24), shown=False):
    """With `shown`, the dice are on the screen too, as in the demo."""
    with open_table(gm.path, [die.port for die in dice], dice if shown else ()) as app:
        async with app.run_test(size=size) as pilot:
            seat = Seat(app, pilot)
            await seat.until(lambda: sum(one.online for one in app.state.report.dice) == len(dice))
            await seat.drawn()
            yield seat


class Seat:
    def __init__(self, app, pilot):
        self.app = app
        self.pilot = pilot

    @property
    def strips(self):
        """What Textual would send to the terminal, its cache of lines included."""
        return self.app.screen._compositor.render_strips()

    @property
    def lines(self):
        return [strip.text.rstrip() for strip in self.strips]

    @property
    def text(self):
        return "\n".join(self.lines)

    @property
    def words(self):
        return " ".join(self.text.split())

    @property
    def selected(self):
        return self.lines[0].split()[1]

    @property
    def alerts(self):
        """Their first lines."""
        return "\n".join(line for line in self.lines if line.startswith("! "))

    async def drawn(self):
        await self._refreshed()
        app, state = self.app, self.app.state
        await self.until(lambda: not (app.outdated or state.spots.pending or state.input.awaited))
        await self._refreshed()

    async def _refreshed(self):
        done = asyncio.Event()
        self.app.call_later(self.app.call_after_refresh, done.set)
        await asyncio.wait_for(done.wait(), PATIENCE_SECONDS)

    async def press(self, *keys):
        """All at once, as keys that were typed ahead come."""
        for key in keys:
            self.app.post_message(events.Key(key, key if len(key) == 1 else None))
        await self.drawn()

    async def type(self, line):
        await self.press(*line, "enter")

    async def until(self, condition):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not condition():
            assert time.monotonic() < deadline, f"It never came:\n{self.text}"
            await self.pilot.pause(0.02)

    async def sees(self, words):
        await self.until(lambda: words in self.words)

    def find(self, text, after=(0, 0)):
        """The first cell of the first `text` that is at or past that column and row."""
        for y, line in enumerate(self.lines[after[1] :], after[1]):
            if (index := line.find(text, after[0])) >= 0:
                return cell_len(line[:index]), y
        raise AssertionError(f"No {text!r} in:\n{self.text}")

    def row(self, name):
        """The words of a creature's line in the roster, from its name on."""
        rows = (line.split() for line in self.lines[1:] if name in line.split()[1:2])
        return next(rows)[1:]

    def style_at(self, x, y):
        return next(iter(self.strips[y].crop(x, x + 1))).style

    async def click(self, place):
        await self.pilot.click(offset=self.find(place) if isinstance(place, str) else place)
        await self.drawn()

    async def drag(self, start, end):
        await self.pilot.mouse_down(offset=start)
        await self.pilot.hover(offset=end)
        await self.pilot.mouse_up(offset=end)
        await self.drawn()
