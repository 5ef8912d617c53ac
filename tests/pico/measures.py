"""How each of the benchmark's figures is taken. Times are emulated milliseconds."""

import contextlib
import itertools
import json
import tempfile
from pathlib import Path

from depthdie.sim.buttons import bouncing
from depthdie.sim.die import TAP_MS
from shared_rules.wire.line import encode
from shared_rules.wire.messages import EVERY_DIE
from tests.pico import crowds
from tests.pico.board import EmulatedPico
from tests.pico.die import FORMAT_MS, SETTLED_MS, installed, tap
from tests.pico.wireless import WirelessDie, wireless_files
from tests.support.gm import Gm

NUMBER = (24, 8, 72, 48)  # Parts of the screen: x, y, width and height.
PAGE = (0, 0, 128, 64)
FLANK_MARK = (96, 24, 32, 16)
KB = 1000
_SCENE_LINE_MS = 20
_TIMED_MAIN = b"""import builtins
builtins._counted = lambda steps: None
from die.boot import boot
parts = boot()
import timed_work
timed_work.run(parts)
"""
_BALLAST = "import gc\ngc.collect()\nballast = bytearray(gc.mem_free() - %d)\n"


@contextlib.contextmanager
def paired(die, creatures):
    """The die is the first of these creatures, and its host is connected."""
    with tempfile.TemporaryDirectory() as folder:
        gm = Gm(Path(folder, "fight.db"))
        for creature in creatures:
            crowds.add_to_encounter(gm, creature)
        gm("pair", creatures[0].name, "--device", die.hello().die)
        die.connect(gm.path)
        try:
            die.wait(500)
            yield gm
        finally:
            die.disconnect()


def part(screen, area):
    x, y, width, height = area
    return [row[x : x + width] for row in screen.rows[y : y + height]]


def last_change(before, frames, area):
    """When this part of the screen took its final look; None if it ends as it began."""
    shown, changed_at = part(before, area), None
    for at, screen in frames:
        if part(screen, area) != shown:
            shown, changed_at = part(screen, area), at
    return changed_at if shown != part(before, area) else None


def time_press(die, button, delay_ms, *, bounce=False, area=NUMBER, watch_ms=100):
    before = die.screen()
    edges = tap(button, delay_ms)
    pressed_at = delay_ms + die.play(bouncing(edges, round(delay_ms * 10)) if bounce else edges)
    die.wait(delay_ms + watch_ms)
    drawn_at = last_change(before, die.frames(), area)
    return drawn_at and drawn_at - pressed_at


def phases(count, span_ms):
    return [span_ms * number / count for number in range(count)]


def to_and_fro(die, delays, bounce, disturb=lambda: None):
    """Presses down and up in turn, each at its delay after a disturbance."""
    for number, delay_ms in enumerate(delays):
        disturb()
        yield time_press(die, "up" if number % 2 else "down", delay_ms, bounce=bounce)


def every_digit(die, bounce):
    """From -1 down to -21, and back to -9."""
    buttons = ["down"] * 20 + ["up"] * 12
    for button, delay_ms in zip(buttons, phases(len(buttons), 7), strict=True):
        yield time_press(die, button, delay_ms, bounce=bounce)


def ping(die):
    die.pico.send(encode(EVERY_DIE, "ping", {"n": 1}))


def resend_scene(die):
    """The die takes it as a change, and so forgets the flanks that it has worked out."""
    die.send(next(line for line in reversed(die.lines_from_host) if b" scene " in line))
    die.wait(_SCENE_LINE_MS)


def presses_during_saves(die):
    """Each begins as the move before it is written to flash. The last meets an erase."""
    die.wait(SETTLED_MS)
    die.press("down")
    for button in itertools.cycle(("up", "down")):
        erases = die.await_flash_write()
        yield time_press(die, button, 0)
        if erases:
            return


def flank_marks(die, creatures, disturb=ping):
    """The wait for each change of mark, on a way down through the crowd and up again."""
    depths = [*range(crowds.TOP, crowds.BOTTOM, -1), *range(crowds.BOTTOM, crowds.TOP + 1)]
    for number, (start, end) in enumerate(itertools.pairwise(depths)):
        button = "up" if end > start else "down"
        changes = crowds.marks_due(creatures, start) != crowds.marks_due(creatures, end)
        disturb(die)
        took = time_press(die, button, number, bounce=True, area=FLANK_MARK, watch_ms=400)
        assert bool(took) == changes, f"The mark at depth {end} is wrong, or very late."
        if took:
            yield took


def hurried_presses(die):
    """Ten bouncing presses a second, down through the crowd and up again: each digit's wait."""
    count = crowds.TOP - crowds.BOTTOM
    for button in ["down"] * count + ["up"] * count:
        took = time_press(die, button, 0.1, bounce=True)
        assert took, "a press was missed"
        yield took
    assert die.hello()["depth"] == crowds.TOP, "a press was missed or doubled"


def page_openings(die):
    """From OK's release to the whole page, for each that loads code of its own."""
    for way in ("", "down", "down down", "down down down", "up up", "up up up"):
        for button in ("hold-ok", *way.split()):
            die.press(button)
        yield time_press(die, "ok", 0, area=PAGE, watch_ms=1500) - TAP_MS
        die.press("hold-ok")


def fill_the_flash_log(die):
    """Stops one save short of an erase, when each look for a file has the most to read."""
    for button in itertools.cycle(("up", "down")):
        die.press(button)
        fullest = die.pico.snapshot()
        if die.pico.run_for(SETTLED_MS).erases:
            die.pico.restore(fullest)
            die.await_boot()
            return


def boot_ms(die):
    """From power on to the moment at which the panel shows its number again."""
    number = part(die.screen(), NUMBER)
    die.cut()
    lit_at = next(at for at, screen in die.frames() if part(screen, NUMBER) == number)
    return lit_at - die.pico.booted_at


def runs_in_heap(image, rules, heap_bytes):
    """Whether a wireless die lasts the session, once boot.py has taken all heap but this much."""
    files = wireless_files()
    files["boot.py"] += (_BALLAST % heap_bytes).encode()
    try:
        with installed(image, files, WirelessDie) as die:
            play_heavily(die, rules)
    except (AssertionError, TimeoutError):  # The die reported a crash, or kept crashing.
        return False
    return True


def largest_allocation(image, rules):
    """In bytes, from a wireless die's power on to the end of that session."""
    with installed(image, wireless_files(), WirelessDie) as die:
        play_heavily(die, rules)
        return die.pico.largest_allocation


def play_heavily(die, rules):
    """Every page among 40 neighbours, with a turn order, blasts, areas and five new scenes."""
    with paired(die, crowds.creatures(crowds.MIXED, seed=1)) as gm:
        gm("rules", rules)
        gm("init Me 20")
        gm("rules --floor -2")
        gm("blast sphere 20 --at Me")
        for depth in range(-8, 8):  # As many as a die is told of.
            gm(f"blast cube 5 --depth {depth} --name {depth + 8}Cloudkill")
        die.sync()
        die.tour_the_menu()
        die.check_no_fault()
        gm("blast cone 30 --at Medium39 --toward Me")
        for cubes in (1, -1):
            gm("shift", cubes)  # All 41 are replaced.
            die.press("down", times=2)
            die.sync()
        for way, cubes in (("up up", 1), ("down", -1), ("down down", 1)):  # The largest pages.
            for button in ("hold-ok", *way.split(), "ok"):
                die.press(button)
            gm("shift", cubes)
            die.sync()
            die.press("hold-ok")


def lines_of_a_fight(image, files):
    """What a host sends to pair a die among 40 neighbours, and to move it."""
    with installed(image, files) as die, paired(die, crowds.creatures(crowds.MIXED, seed=1)) as gm:
        gm("down Me")
        die.sync()
        return b"".join(line for line in die.lines_from_host if line.strip())


def costs_of_work(image, lines, rewrite=dict):
    """What `timed_work.py` finds, on a die that has heard these lines."""
    program = Path(__file__).with_name("timed_work.py").read_bytes()
    extra = {"main.py": _TIMED_MAIN, "lib/timed_work.py": program}
    files = wireless_files(lambda sources: rewrite(sources) | extra)
    with EmulatedPico(image, stepped=True) as pico:
        pico.run_for(FORMAT_MS)
        pico.put_files(files | {"lines": lines})
        while b">>>" not in (said := pico.usb_output(pico.booted_at)):
            pico.run_for(100)
    assert b"Traceback" not in said, said.decode()
    return json.loads(said[said.index(b"{") : said.index(b"}") + 1])
