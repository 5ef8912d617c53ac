"""The firmware's figures on the emulated Pico: `python -m tests.pico.bench`.

It exits with 1 if one misses its target. Those with no target are harder cases, for the record.

- Presses are spread over the loop's phases, with and without 5 ms of bounce, and the debounce is
  included. Most are between 9 and 10, the widest change. About one save in six erases.
- For flanks, the die moves through 8 depths of each seeded crowd in `crowds.py`, with a ping before
  each press. Each change of mark is checked against the rules on CPython.
- A digit among neighbours can wait for a garbage collection. That takes about 10 ms more if it
  overflows MicroPython's mark stack of 64, of which the modules fill up to 57, and the scene 61. So
  run this after adding a module to the firmware, or a field to the scene.
- Power on is timed one save short of an erase, when littlefs is slowest to search. The name and the
  buttons are ready a little after the depth.
- The smallest heap is found to 2 KB, by taking the rest away at boot and then running
  `measures.play_heavily` under each rule set. A KB is 1,000 bytes.
- For the cycles, `timed_work.py` runs each kind of work twice: compiled as usual for its cycles,
  and with the simulator's counter for its steps. Kinds of work differ widely from their mean.
"""

import sys
from concurrent.futures import ProcessPoolExecutor
from typing import NamedTuple

from depthdie.sim.counting import counting
from depthdie.sim.platforms import PLATFORMS
from shared_rules.rule_sets import NAMES
from tests.pico import crowds, measures
from tests.pico.die import compiled_files, installed, source_files
from tests.pico.measures import KB, paired, phases, ping, to_and_fro
from tests.pico.prepare import prepare
from tests.pico.system import SetupError

DIGIT_MS, INVERTING_MS, ERASING_MS, FLANK_MS, BOOT_MS = 30, 45, 65, 100, 1000
HEAP_KB, AWAKE_PERCENT = 120, 10
ALLOCATION_BYTES = 5000
HEAP_STEP_KB, MOST_HEAP_KB = 2, 140
A_SECOND = {"idle pass": 100, "ping": 1, "hello": 1, "frame": 3}  # Of a die with a host.


class Figure(NamedTuple):
    what: str
    samples: list[float]
    unit: str
    target: float | None = None

    @property
    def missed(self):
        return self.target is not None and max(self.samples) > self.target

    def __str__(self):
        worst = f"{max(self.samples):.1f}".removesuffix(".0") + self.unit
        target = "" if self.target is None else f"{self.target}{self.unit}"
        verdict = "MISSED" if self.missed else ""
        return f"{self.what:<62}{worst:>10}{len(self.samples):>6}{target:>9}  {verdict}".rstrip()


def in_ms(what, samples, target=None):
    return Figure(what, list(samples), " ms", target)


def digits_alone(image, files):
    with installed(image, files) as die:
        inverting = []
        die.press("up")
        for bounce in (False, True):
            inverting += to_and_fro(die, phases(14, 7), bounce)
        die.press("down", times=2)
        clean = list(measures.every_digit(die, bounce=False))
        clean += to_and_fro(die, phases(14, 7), bounce=False)
        bouncing = list(to_and_fro(die, phases(40, 7), bounce=True))
        saving = list(measures.presses_during_saves(die))
    return [
        in_ms("Press to digit", clean, DIGIT_MS),
        in_ms("  -9 to -10 and back, with bounce", bouncing, DIGIT_MS),
        in_ms("  the same, begun during a save that may erase", saving, ERASING_MS),
        in_ms("Press to digit when the screen inverts", inverting, INVERTING_MS),
    ]


def digits_with_a_host(image, files):
    with installed(image, files) as die:
        creatures = crowds.creatures(crowds.MIXED, seed=1)
        with paired(die, creatures) as gm:
            gm("set Me --depth 1")
            die.sync()
            inverting = list(to_and_fro(die, phases(20, 30), True, lambda: ping(die)))
            die.press("down", times=10)
            pinged = list(to_and_fro(die, phases(60, 30), True, lambda: ping(die)))
            rises = iter(["up", "down"] * 20)
            moved = list(
                to_and_fro(die, phases(40, 60), True, lambda: gm(next(rises), creatures[-1].name))
            )
            saving = list(measures.presses_during_saves(die))
    return [
        in_ms("Press to digit among 40 neighbours, as the host pings", pinged, DIGIT_MS),
        in_ms("  as the host moves a neighbour", moved, DIGIT_MS),
        in_ms("  begun during a save that may erase", saving, ERASING_MS),
        in_ms("  when the screen inverts", inverting, INVERTING_MS),
    ]


def flanks(image, files, what, crowd, seeds):
    marks, unprepared, digits = [], [], []
    with installed(image, files) as die:
        for seed in seeds:
            creatures = crowds.creatures(crowd, seed)
            with paired(die, creatures):
                marks += measures.flank_marks(die, creatures)
                if seed in seeds[:3]:
                    unprepared += measures.flank_marks(die, creatures, measures.resend_scene)
                if seed == seeds[0]:
                    digits += measures.hurried_presses(die)
                die.sync()
    return [
        in_ms(what, marks, FLANK_MS),
        in_ms("  just after the host has changed the scene", unprepared),
        in_ms("  digits meanwhile, at 10 presses a second, none missed", digits, DIGIT_MS),
    ]


def pages(image, files):
    figures = []
    for what, each in (("OK to a page, 40 neighbours", files), ("  as source", source_files())):
        with installed(image, each) as die, paired(die, crowds.creatures(crowds.MIXED, seed=1)):
            die.press("down", times=3)
            figures.append(in_ms(what, measures.page_openings(die)))
    return figures


def boot_and_idle(image, files):
    with installed(image, files) as die:
        with paired(die, crowds.creatures(crowds.MIXED, seed=1)):
            die.press("down", times=2)
            die.sync()
            die.wait(1000)  # It searches the depths above and below, once.
            pinged = die.pico.counts
            die.wait(5000)
            pinged = die.pico.counts - pinged
        die.wait(5000)  # It finds that the host has gone.
        idle = die.pico.run_for(20_000)
        measures.fill_the_flash_log(die)
        boot = measures.boot_ms(die)
    figures = [
        in_ms("Power on to the depth, with littlefs at its slowest", [boot], BOOT_MS),
        Figure("Idle CPU awake, with no host", [100 * idle.awake_share], "%", AWAKE_PERCENT),
        Figure("  with a host that pings", [100 * pinged.awake_share], "%", AWAKE_PERCENT),
    ]
    if idle.allocations is not None:  # A .uf2 has no symbols to count them by.
        figures.append(Figure("Allocations in 20 s of idling", [idle.allocations], "", 0))
    return figures


def boot_from_source(image, _files):
    with installed(image, source_files()) as die:
        return [in_ms("Power on to the depth, installed as source", [measures.boot_ms(die)])]


def smallest_heap(image, _files):
    """Steps down from the target under the first rule set, and then up until each one runs."""
    size = HEAP_KB
    while measures.runs_in_heap(image, NAMES[0], (size - HEAP_STEP_KB) * KB):
        size -= HEAP_STEP_KB
    for rules in NAMES if size == HEAP_KB else NAMES[1:]:
        while not measures.runs_in_heap(image, rules, size * KB):
            size += HEAP_STEP_KB
            assert size <= MOST_HEAP_KB, f"The die fails under {rules}, even with a large heap."
    return [Figure("Smallest heap for a wireless die, under each rule set", [size], " KB", HEAP_KB)]


def largest_allocation(image, _files):
    """An ESP32-C3's heap is in areas. What fits in none of them takes Wi-Fi's memory."""
    if not image.allocator_addresses:
        return []
    size = measures.largest_allocation(image, NAMES[0])
    return [Figure("Largest allocation of a wireless die", [size], " B", ALLOCATION_BYTES)]


def computing(image, files):
    """The simulator's costs are the targets. A step's is a mean over kinds of work."""
    lines, pico = measures.lines_of_a_fight(image, files), PLATFORMS["rp2040"]
    cycles, steps = (measures.costs_of_work(image, lines, each) for each in (dict, counting))
    each = [cycles[work] / steps[work] for work in (*A_SECOND, "state", "view", "thinking")]
    spent, counted = (sum(n * of[work] for work, n in A_SECOND.items()) for of in (cycles, steps))
    pixel, edge = cycles["RGB565"], cycles["edge"]
    return [
        Figure("Cycles a step, as a wireless die waits", [spent / counted], "", pico.step_cycles),
        Figure(f"  by kind of work, from {min(each):.0f} to", each, ""),
        Figure("Cycles a collection", [cycles["collection"]], "", pico.collection_cycles),
        Figure(f"Cycles a colour pixel: {pixel:.1f}; a polygon's edge on a row", [edge], ""),
    ]


PARTS = [
    (smallest_heap,),  # First, since it takes longest.
    (largest_allocation,),
    (digits_alone,),
    (digits_with_a_host,),
    (flanks, "Press to flank mark, 40 mixed neighbours", crowds.MIXED, range(1, 9)),
    (flanks, "Press to flank mark, the die a serpent", crowds.AS_SERPENT, range(1, 4)),
    (flanks, "Press to flank mark, 28 of them Large or Huge", crowds.GIANTS, range(1, 4)),
    (pages,),
    (boot_and_idle,),
    (boot_from_source,),
    (computing,),
]


def main():
    image, files = prepare(), compiled_files()
    print("Measuring on the emulated Pico. It takes about half an hour on two cores.\n")
    print(f"{'In emulated time':<62}{'Worst':>10}{'Of':>6}{'Target':>9}", flush=True)
    missed = 0
    pool = ProcessPoolExecutor()
    try:
        for part in [pool.submit(measure, image, files, *rest) for measure, *rest in PARTS]:
            for figure in part.result():
                print(figure, flush=True)
                missed += figure.missed
    finally:
        pool.shutdown(cancel_futures=True)
    return f"Targets missed: {missed}." if missed else 0


if __name__ == "__main__":
    try:
        sys.exit(main())
    except SetupError as error:
        sys.exit(f"Error: {error}")
