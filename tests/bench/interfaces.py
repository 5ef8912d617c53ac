"""The verbs of a fight in a shell, typed in `table` and sent from the GM's page, until drawn."""

import asyncio
import shlex
import statistics
import time
from collections import defaultdict

from depthdie.table.app import open_table
from tests.bench.gm_page import TIMED
from tests.bench.measure import DEPTHDIE, Figure, command
from tests.bench.skirmish import skirmish
from tests.bench.table import typed_ms
from tests.browser.chromium import chromium
from tests.browser.hands import Hands
from tests.support.gm import Gm
from tests.support.web import running_play

ROUNDS = 5
MOST_MS = {20: 200, 200: 500}
# A round of these leaves the fight as it found it. Each has its verb, arguments and options.
SCRIPT = (
    ("move", ["Tove", "M12-1"], {}),
    ("undo", [], {}),
    ("hit", ["Coral", "Bram", "12"], {"half": "Tove"}),
    ("mark", ["Coral", "prone"], {"rounds": "3"}),
    ("unmark", ["Coral", "prone"], {}),
    ("carry", ["Bram", "Coral"], {}),
    ("drop", ["Coral"], {}),
    ("set", ["Coral"], {"at": "G7+6"}),
    ("fall", ["Coral"], {}),
    ("blast", ["cone", "30"], {"at": "Ila", "toward": "M12", "name": "Fog"}),
    ("areas", [], {"remove": "Fog"}),
    ("next", [], {}),
    ("open", ["Other"], {}),
    ("open", ["Fight 1"], {}),
)
SENT = f"""async (command) => {{
    const [{{ act }}, {{ on, page }}] = await Promise.all(
        ["send", "page"].map((name) => import(`./static/${{name}}.js`)));
    const last = page.view.log[0].key;
    return ({TIMED})(async () => {{
        const shown = new Promise((go) => on("view", () => page.view.log[0].key > last && go()));
        const {{ error }} = await act(command);
        if (error) throw new Error(error);
        await shown;
    }});
}}"""


def _words(name, args, options):
    return [name, *args, *(word for key, value in options.items() for word in (f"--{key}", value))]


def _in_a_shell(path):
    for step in SCRIPT * ROUNDS:
        started = time.perf_counter()
        command(DEPTHDIE, "--encounter", path, *_words(*step))()
        yield 1000 * (time.perf_counter() - started)


def _in_table(path):
    async def typed():
        with open_table(path, [str(path.with_name("no-port"))]) as app:
            async with app.run_test(size=(160, 50)) as pilot:
                lines = (shlex.join(_words(*step)) for step in SCRIPT * ROUNDS)
                return [await typed_ms(app, pilot, line) for line in lines]

    return asyncio.run(typed())


def _on_the_page(path):
    with chromium() as browser, running_play(Gm(path)) as site:
        hands, times = Hands(browser, site.gm.url), []
        drag = "drag", [], {"fighter": site.gm.id_of("Tove"), "x": 13, "y": 12, "rise": 1}
        for name, args, options in (drag, *SCRIPT[1:]) * ROUNDS:
            times.append(
                hands.page.evaluate(SENT, {"verb": name, "args": args, "options": options})
            )
            hands.look()
        return times


def figures(folder, seed=1):
    ways = {"in a shell": _in_a_shell, "in `table`": _in_table, "on the page": _on_the_page}
    for count, most in MOST_MS.items():
        for number, (way, run) in enumerate(ways.items()):
            gm = Gm(skirmish(folder / f"verbs{count}-{number}.db", count, seed))
            gm("open Other --new")
            gm("open 'Fight 1'")
            samples = defaultdict(list)
            for step, ms in zip(SCRIPT * ROUNDS, run(gm.path), strict=True):
                samples[shlex.join([step[0], *step[1]])].append(ms)
            medians = {line: statistics.median(times) for line, times in samples.items()}
            slowest, typical = max(medians, key=medians.get), statistics.median(medians.values())
            yield Figure(f"A usual verb {way}, among {count}", typical, most, "ms", 1)
            yield Figure(f"The slowest (`{slowest}`)", medians[slowest], most, "ms", 1)
