"""A verb that is typed in the live view, against the same verb in a shell."""

import asyncio
import statistics
import time
from functools import partial
from itertools import count

from textual import events

from depthdie.table.app import open_table
from tests.bench.measure import Figure, median_ms, verb
from tests.bench.verbs import encounter_of

LINES = ("move Fish0 B{}", "next", "range Fish0 Fish1", "flanks", "blast sphere 20 --at C4", "show")
ROUNDS = 31
_NUMBERS = count(1)  # So that each `move` changes something.


async def _typed_ms(encounter, line):
    """From Enter until the lines of the screen have been drawn with the answer."""
    samples = []
    with open_table(encounter, [str(encounter.with_name("no-port"))]) as app:
        async with app.run_test(size=(80, 24)) as pilot:
            desk = app.desk
            for _ in range(ROUNDS + 1):
                for key in ("escape", ":"):
                    app.post_message(events.Key(key, key if len(key) == 1 else None))
                app.post_message(events.Paste(line.format(next(_NUMBERS))))
                await pilot.pause(0.3)
                prompt, started = desk.mode, time.perf_counter()
                app.post_message(events.Key("enter", None))
                while (
                    desk.mode is prompt or app.outdated or not (desk.message.text or desk.modes[1:])
                ):
                    await asyncio.sleep(0.0005)
                samples.append(1000 * (time.perf_counter() - started))
                assert not desk.message.is_refusal, desk.message.text
    return statistics.median(samples[1:])


def _in_a_shell(encounter, line):
    verb(encounter, line.format(next(_NUMBERS)))()


def figures(folder):
    for number, line in enumerate(LINES):
        encounter = encounter_of(folder / f"typed{number}.db", 20)
        [shell] = median_ms(partial(_in_a_shell, encounter, line))
        typed = asyncio.run(_typed_ms(encounter, line))
        what = f"`{line.split()[0]}` typed in the view, against the same in a shell"
        yield Figure(what, typed, shell, "ms", 0.2)
