"""The GM's page in Chromium: the steps of a drag and of an aim, and its first picture."""

import random
import statistics
import time

from tests.bench.measure import Figure, verb
from tests.bench.skirmish import skirmish
from tests.browser.chromium import chromium
from tests.browser.hands import Hands
from tests.support.gm import Gm
from tests.support.web import running_play

STEPS, STARTS = 40, 11
MOST_TIMES = {20: 2, 200: 5}
# The ms from the start of a frame, through `work`, until the next frame has been painted.
TIMED = """async (work) => {
    const painted = () => new Promise((go) => requestAnimationFrame(() => setTimeout(go)));
    await painted();
    const started = performance.now();
    await work();
    await painted();
    return performance.now() - started;
}"""
EMPTY = f"""() => ({TIMED})(async () => (await fetch("dice")).json())"""
STEP = f"""([clientX, clientY]) => ({TIMED})(() => new Promise((drawn) => {{
    new MutationObserver(drawn).observe(document.getElementById("overlay"), {{ childList: true }});
    dispatchEvent(new PointerEvent("pointermove", {{ pointerId: 1, clientX, clientY }}));
}}))"""
FIRST_PAINTED = """async () => {
    while (!document.querySelector("#picture svg")) await new Promise(requestAnimationFrame);
    await new Promise((go) => setTimeout(go));
    return Date.now();
}"""


def _steps(hands, start):
    """The pointer goes to squares where it has not been, so that no answer is a cached one."""
    squares = [f"{column}{row}" for column in "CDEFGHIJKL" for row in range(3, 13)]
    places = (hands.square(one) for one in random.Random(1).sample(squares, 2 * STEPS))
    places = [(x + 4, y + 4) for x, y in places if abs(x - start[0]) + abs(y - start[1]) > 40]
    with hands.holding(start):
        samples = [
            (hands.page.evaluate(STEP, place), hands.page.evaluate(EMPTY))
            for place in places[:STEPS]
        ]
        hands.page.keyboard.press("Escape")
    return map(statistics.median, zip(*samples, strict=True))


def _first_picture_ms(browser, gm):
    page = browser.new_page(viewport={"width": 1366, "height": 768})
    started = time.time()
    with running_play(gm) as site:
        page.goto(site.gm.url, wait_until="commit")
        taken = page.evaluate(FIRST_PAINTED) - 1000 * started
    page.close()
    return taken


def _show_ms(gm):
    started = time.perf_counter()
    verb(gm.path, "show")()
    return 1000 * (time.perf_counter() - started)


def figures(folder):
    with chromium() as browser:
        for count, most in MOST_TIMES.items():
            gm = Gm(skirmish(folder / f"page{count}.db", count))
            among = f"among {count}, against an empty request and a frame"
            with running_play(gm) as site:
                hands = Hands(browser, site.gm.url)
                times = _steps(hands, hands.token("Sahuagin Champion1"))
                yield Figure(f"A step of a drag {among}", *times, "ms", most)
                for shape, feet in (("sphere", 20), ("cone", 30), ("line", 60)):
                    hands.button("Area…")
                    hands.choose("#aim [name=shape]", shape)
                    hands.fill("#aim [name=feet]", feet)
                    times = _steps(hands, hands.square("B2"))
                    yield Figure(f"A step of a {feet}-ft {shape} {among}", *times, "ms", most)
                hands.page.close()
            starts = [(_first_picture_ms(browser, gm), _show_ms(gm)) for _ in range(STARTS)]
            times = map(statistics.median, zip(*starts, strict=True))
            yield Figure(f"`play` to its first picture of {count}, against `show`", *times, "ms", 5)
