"""The simulated die: its bus, its latency, and what twenty of them cost the live view."""

import os
import random
import statistics
import threading
import time
from contextlib import suppress

from depthdie.link.port_lock import current_owner
from depthdie.link.runner import LinkRunner
from depthdie.sim import Edge, Simulator
from tests.bench.measure import Figure, idle_percent
from tests.bench.table import viewing
from tests.bench.verbs import encounter_of
from tests.support.gm import Gm
from tests.support.table import SETTLED_MS, Table, laid_table

FULL_FRAME_BYTES = 1024


def _bus_bytes(die):
    """A walk between -12 and +12, in moves of up to five presses."""
    chance, depth, each_press = random.Random(0), 0, []
    while len(each_press) < 300:
        step = chance.choice((-1, 1)) if abs(depth) < 8 else -depth // abs(depth)
        for _ in range(chance.randint(1, 5)):
            before = die.bus_bytes
            die.press("up" if step > 0 else "down")
            each_press.append(die.bus_bytes - before)
            depth += step
        die.wait(SETTLED_MS)
    die.press("ok")
    die.wait(5000)
    before = die.bus_bytes
    die.wait(60_000)
    return statistics.median(each_press), die.bus_bytes - before


def _press_to_host_ms(table, die):
    """The die's own time from the digit's last byte to its line's, plus the wall time of it all."""
    samples = []
    with LinkRunner(table.gm.path, [die.port], "sync") as link:
        link.exchange()
        for number in range(20):
            shown, late_ms = link.dice[0].depth, 1 + number % 7
            button, edge_ms = ("down", "up")[number % 2], die.now_ms + late_ms
            started = time.perf_counter()
            die.play([Edge(late_ms, button, True), Edge(late_ms + 50, button, False)])
            while link.dice[0].depth == shown:
                link.step()
            wall_ms = 1000 * (time.perf_counter() - started)
            events = [event for event in die.events if event.at_ms > edge_ms]
            said_ms = next(e.at_ms for e in events if e.kind == "output" and e.data.endswith(b"\n"))
            drawn_ms = max(e.at_ms for e in events if e.kind == "bus" and e.at_ms <= said_ms)
            samples.append(wall_ms + said_ms - drawn_ms)
    return statistics.median(samples)


def _drain(terminal):
    with suppress(OSError):
        while os.read(terminal, 65536):
            pass


def _idle_table_percent(table):
    for number, die in enumerate(table.dice):
        table.gm(f"pair Fish{number} --device {die.id}")
    table.sync()
    with viewing(table.gm.path, *table.ports) as (view, terminal):
        threading.Thread(target=_drain, args=(terminal,), daemon=True).start()
        percent = idle_percent(view.pid)
        online = [die for die in current_owner(table.gm.path).dice if die.online]
    assert len(online) == len(table.dice)
    return percent


def figures(folder):
    with laid_table(folder) as table:
        die = table.add("Ila", "--at C4")
        one_press, idle = _bus_bytes(die)
        yield Figure(
            "Bus bytes for one press, against a full frame", one_press, FULL_FRAME_BYTES, "B", 0.4
        )
        yield Figure("Bus bytes in an idle minute", idle, FULL_FRAME_BYTES, "B", 0)
        press_ms = _press_to_host_ms(table, die)
    yield Figure("The digit's last byte to the host seeing the press", press_ms, 5, "ms", 1)
    with Simulator(count=20) as sim:
        percent = _idle_table_percent(Table(Gm(encounter_of(folder / "idle.db", 20)), sim.dice))
    yield Figure("`table` with 20 idle dice, against one core", percent, 100, "%", 0.015)
