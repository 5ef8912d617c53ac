"""The live view: a typed verb against the same verb in a shell, and keys in a fight of 200."""

import asyncio
import os
import pty
import select
import statistics
import subprocess
import termios
import time
from contextlib import contextmanager
from pathlib import Path

from textual import events

from depthdie.api import Fight
from depthdie.table.app import open_table
from tests.bench import limit_scenes
from tests.bench.limits import MOST_MB, MOST_SECONDS
from tests.bench.measure import DEPTHDIE, Figure, verb
from tests.bench.verbs import encounter_of

# {} is the round, so that each move goes somewhere.
LINES = ("move Fish0 B{}", "next", "range Fish0 Fish1", "flanks", "blast sphere 20 --at C4", "show")
ROUNDS = 31
# Each key with the keys that go before it. A fight's creatures take these in this order.
KEYS = {
    "`Tab`": ("", "\t"),
    "An arrow": ("", "\x1b[C"),
    "`+` or `-`": ("", "-"),
    "`Enter`, which stores that move,": ("", "\r"),
    "`Enter` after `h` `1`": ("h1", "\r"),
    "`n`": ("", "n"),
}
KEY_MS, KEY_CREATURES = 50, 200
QUIET_SECONDS = 0.25


async def typed_ms(app, pilot, line):
    """From Enter until the lines of the screen have been drawn with the answer."""
    for event in (events.Key("escape", None), events.Key(":", ":"), events.Paste(line)):
        app.post_message(event)
    await pilot.pause(0.2)
    state, prompt, started = app.state, app.state.mode, time.perf_counter()
    app.post_message(events.Key("enter", None))
    while (
        state.mode is prompt
        or app.outdated
        or state.message.text.startswith(f"{line.split()[0]}...")
    ):
        await asyncio.sleep(0.0005)
    taken = 1000 * (time.perf_counter() - started)
    assert (state.message.text or state.modes[1:]) and not state.message.is_refusal, state.message
    await pilot.pause(0.1)
    return taken


async def _in_turns(viewed, other, line):
    typed, shell = [], []
    with open_table(viewed, [str(viewed.with_name("no-port"))]) as app:
        async with app.run_test(size=(80, 24)) as pilot:
            for number in range(1, ROUNDS + 2):
                typed.append(await typed_ms(app, pilot, line.format(number)))
                started = time.perf_counter()
                verb(other, line.format(number))()
                shell.append(1000 * (time.perf_counter() - started))
    return statistics.median(typed[1:]), statistics.median(shell[1:])


@contextmanager
def viewing(encounter, *options):
    """Gives the process of a real `depthdie table` at 160 by 50, and its terminal."""
    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, (50, 160))
    words = [DEPTHDIE, "--encounter", encounter, "table", *options]
    with subprocess.Popen(words, stdin=theirs, stdout=theirs, stderr=theirs) as view:
        try:
            yield view, ours
        finally:
            view.kill()
            os.close(ours)
            os.close(theirs)


def _read_until_quiet(terminal, seconds):
    written = b""
    while select.select([terminal], [], [], seconds)[0]:
        written += os.read(terminal, 65536)
    return written


def _wait_for(terminal, words):
    written = b""
    while words not in written:
        assert select.select([terminal], [], [], 60)[0], written
        written += os.read(terminal, 65536)


def _key_ms(terminal, before, key):
    """From the key until the view starts to write the new screen, which it has then drawn."""
    os.write(terminal, before.encode())
    _read_until_quiet(terminal, QUIET_SECONDS)
    started = time.perf_counter()
    os.write(terminal, key.encode())
    assert select.select([terminal], [], [], 10)[0]
    taken = 1000 * (time.perf_counter() - started)
    _read_until_quiet(terminal, 0.02)
    return taken


def key_figures(folder):
    path = encounter_of(folder / "keys.db", KEY_CREATURES)
    with Fight(path) as fight:
        fight.init(*(word for n in range(KEY_CREATURES) for word in (f"Fish{n}", n * 7 % 20)))
        with fight.store.change() as edit:
            for fighter in edit.encounter.fighters:
                edit.encounter.put(fighter._replace(hp=100))
            edit.log("set", "Gave everybody hit points.")
        with viewing(path, "--port", folder / "no-port") as (_, terminal):
            _wait_for(terminal, b"Round")
            rounds = [[_key_ms(terminal, *keys) for keys in KEYS.values()] for _ in range(ROUNDS)]
        kinds = [entry.kind for entry in fight.store.entries(1000)]
    assert [kinds.count(kind) for kind in ("move", "hit", "next")] == [ROUNDS] * 3
    for name, times in zip(KEYS, zip(*rounds, strict=True), strict=True):
        what = f"{name} among {KEY_CREATURES} creatures, against {KEY_MS} ms"
        yield Figure(what, statistics.median(times), KEY_MS, "ms", 1)


def _opening(path):
    """The CPU time in seconds and the memory in MB that it takes to draw an encounter."""
    with viewing(path, "--port", path.with_name("no-port")) as (view, terminal):
        _wait_for(terminal, b"Round")
        peak = Path(f"/proc/{view.pid}/status").read_text().partition("VmHWM:")[2]
        view.kill()
        usage = os.wait4(view.pid, 0)[2]
        return usage.ru_utime + usage.ru_stime, int(peak.split()[0]) / 1024


def limit_figures(folder):
    costs = {}
    for name in limit_scenes.SCENES:
        path = limit_scenes.make(name, folder / f"view of {name}.db")
        with Fight(path) as fight:
            fight.blast("sphere", 1000, at="F1")
        costs[name] = _opening(path)
    slowest, largest = (max(costs, key=lambda name: costs[name][part]) for part in (0, 1))
    what = f"The slowest first screen of the view ({slowest})"
    yield Figure(what, costs[slowest][0], MOST_SECONDS, "s of CPU", 1)
    yield Figure(f"The most memory for it ({largest})", costs[largest][1], MOST_MB, "MB", 1)


def figures(folder):
    yield from key_figures(folder)
    yield from limit_figures(folder)
    for line in LINES:
        name = line.split()[0]
        files = (encounter_of(folder / f"{name}-{where}.db", 20) for where in ("view", "shell"))
        typed, shell = asyncio.run(_in_turns(*files, line))
        yield Figure(f"`{name}` typed in the view, against a shell", typed, shell, "ms", 0.3)
