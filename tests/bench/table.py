"""A verb that is typed in the live view, against the same verb in a shell."""

import asyncio
import statistics
import time

from textual import events

from depthdie.table.app import open_table
from tests.bench.measure import Figure, verb
from tests.bench.verbs import encounter_of

# {} is the round, so that each move goes somewhere.
LINES = ("move Fish0 B{}", "next", "range Fish0 Fish1", "flanks", "blast sphere 20 --at C4", "show")
ROUNDS = 31


async def _typed_ms(app, pilot, line):
    """From Enter until the lines of the screen have been drawn with the answer."""
    for event in (events.Key("escape", None), events.Key(":", ":"), events.Paste(line)):
        app.post_message(event)
    await pilot.pause(0.2)
    desk, prompt, started = app.desk, app.desk.mode, time.perf_counter()
    app.post_message(events.Key("enter", None))
    while (
        desk.mode is prompt or app.outdated or desk.message.text.startswith(f"{line.split()[0]}...")
    ):
        await asyncio.sleep(0.0005)
    taken = 1000 * (time.perf_counter() - started)
    assert (desk.message.text or desk.modes[1:]) and not desk.message.is_refusal, desk.message
    await pilot.pause(0.1)
    return taken


async def _in_turns(viewed, other, line):
    typed, shell = [], []
    with open_table(viewed, [str(viewed.with_name("no-port"))]) as app:
        async with app.run_test(size=(80, 24)) as pilot:
            for number in range(1, ROUNDS + 2):
                typed.append(await _typed_ms(app, pilot, line.format(number)))
                started = time.perf_counter()
                verb(other, line.format(number))()
                shell.append(1000 * (time.perf_counter() - started))
    return statistics.median(typed[1:]), statistics.median(shell[1:])


def figures(folder):
    for line in LINES:
        name = line.split()[0]
        files = (encounter_of(folder / f"{name}-{where}.db", 20) for where in ("view", "shell"))
        typed, shell = asyncio.run(_in_turns(*files, line))
        yield Figure(f"`{name}` typed in the view, against a shell", typed, shell, "ms", 0.2)
