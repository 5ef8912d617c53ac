"""The players' pages: a screen and eleven seats.

At a table each has a device of its own. So only the screen and one seat are drawn, in Chromium,
and the other seats just ask for their views: twelve browsers would measure this computer's cores.
"""

import statistics
import threading
import time
from contextlib import suppress
from functools import partial
from http.client import HTTPException

from depthdie.api import Fight
from depthdie.sim import Edge
from tests.bench.measure import Figure, idle_percent
from tests.browser.chromium import PHONE, TV, chromium, open_page
from tests.support.table import SETTLED_MS, laid_table
from tests.support.web import Page, running_serve

ROUNDS = 20
TARGET_MS = 200
REST_SECONDS = 1.013  # No multiple of the link's tick, so the changes fall all over that.
NOTE_CHANGES = """new MutationObserver(
    () => requestAnimationFrame(() => (window.drawnAt = Date.now()))
).observe(document.getElementById("picture"), {childList: true})"""


class _Asker(threading.Thread):
    """A seat that asks as its page does, until the server stops."""

    def __init__(self, seat):
        super().__init__(daemon=True)
        self._seat, self.answered_at = seat, 0
        self.start()

    def run(self):
        with suppress(OSError, HTTPException):
            view = self._seat.get("view")
            while view.status == 200:
                if (reply := self._seat.view_after(view)).status != 204:
                    view, self.answered_at = reply, 1000 * time.time()


def _ms_until_shown(pages, askers, change):
    """Until each page draws its next frame, and each asker has its new view."""
    for page in pages:
        page.evaluate("window.drawnAt = 0")
    started = 1000 * time.time()
    more_ms = change() or 0
    time.sleep(REST_SECONDS)
    drawn = [page.wait_for_function("window.drawnAt").json_value() for page in pages]
    answered = [asker.answered_at for asker in askers]
    assert min(answered) > started
    return [more_ms + at - started for at in drawn + answered]


def _press(die, number):
    """Gives the die's own time, from the first edge to its last byte."""
    button, edge_ms = ("down", "up")[number % 2], die.now_ms + 1
    die.play([Edge(1, button, True), Edge(51, button, False)])
    ends = [e.at_ms for e in die.events if e.kind == "output" and e.data.endswith(b"\n")]
    return min(end for end in ends if end > edge_ms) - edge_ms


def figures(folder):
    (folder / "pages").mkdir()
    with laid_table(folder / "pages") as table, chromium() as browser:
        gm = table.gm
        gm("load example:reef")
        die = table.pair("Ila")
        with running_serve(gm, *table.ports) as site, Fight(gm.path) as fight:
            seats = [
                Page(gm.json("seat", one["name"])["url"]) for one in gm.json("show")["creatures"]
            ]
            askers = [_Asker(seat) for seat in seats[1:]]
            pages = open_page(browser, site.screen.url, TV), open_page(browser, seats[0].url, PHONE)
            for page in pages:
                page.evaluate(NOTE_CHANGES)
            presses = [
                _ms_until_shown(pages, askers, partial(_press, die, n)) for n in range(ROUNDS)
            ]
            die.wait(SETTLED_MS)
            percent = idle_percent(site.process.pid)

            def swim(number):
                (fight.down, fight.up)[number % 2]("Shark")

            typed = [_ms_until_shown(pages, askers, partial(swim, n)) for n in range(ROUNDS)]
    for what, samples, at_most in (
        ("A press on a die to the screen, with 12 pages open", [each[0] for each in presses], 1),
        ("The same to the last of the 12", map(max, presses), 1),
        ("A verb in a shell to the last of the 12", map(max, typed), 1.5),
    ):
        yield Figure(what, statistics.median(samples), TARGET_MS, "ms", at_most)
    yield Figure("`serve` with 12 idle pages, against one core", percent, 100, "%", 0.03)
