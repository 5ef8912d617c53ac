"""The firmware in play on the real Pico build, with the clock stepped."""

import itertools

from depthdie.sim import Setup, bouncing
from depthdie.sim.buttons import Edge
from tests.pico import crowds
from tests.pico.die import MENU_TOUR, SETTLED_MS, compiled_files, installed, source_files
from tests.pico.measures import page_openings, paired
from tests.pico.wireless import WirelessDie, wireless_files
from tests.support.gm import Gm
from tests.support.reading import depth_shown, says

ERASE_MS = 45
# The About page shows the id, and the Mapless page a roll: both dice must have the same.
NO_CHANCE = {
    "die-id": b"3fa91c",
    "random.py": b"def seed(_): pass\ndef randrange(count): return count // 2\n",
}


def screens_of_a_game(die, gm, sync):
    """The screen after each step, on either kind of die."""

    def after(presses):
        for button in presses.split():
            die.press(button)
            die.wait(150)
            yield die.screen()

    def after_host(*commands):
        for command in commands:
            gm(command)
        sync()
        die.wait(300)
        return die.screen()

    die.wait(4000)  # Whoever asked whether it had booted has gone.
    yield die.screen()
    yield from after("up ok")
    foes = ("add Shark --at C4-9", "add Eel --at E4-9", "add Bram --team party --at B4-9")
    yield after_host(*foes, "add Ila --team party --con 2 --at D4-8", "pair Ila --device 3fa91c")
    yield from after("down down up up up up")  # Flanked, off the table, and a pull check.
    yield after_host("blast sphere 20 --at F6-6")
    yield from after("down down down ok")
    yield after_host("init Shark 12 Ila 9", "rules --floor -8")
    yield after_host("next")
    yield from after("down down")  # Its turn, and under the floor.
    die.wait(4000)
    yield die.screen()  # The host has gone quiet.
    yield from after(" ".join(MENU_TOUR))


def test_every_screen_has_the_simulators_pixels(pico_image, lay_table, tmp_path):
    table = lay_table(setup=Setup(files=NO_CHANCE))
    simulated = list(screens_of_a_game(table.dice[0], table.gm, table.sync))
    assert len(set(simulated)) > 40

    with installed(pico_image, compiled_files() | NO_CHANCE) as die:
        gm = Gm(tmp_path / "pico.db")

        def sync():
            die.connect(gm.path)
            die.disconnect()

        emulated = screens_of_a_game(die, gm, sync)
        for step, (ours, theirs) in enumerate(zip(emulated, simulated, strict=True)):
            assert (ours, ours.contrast) == (theirs, theirs.contrast), f"step {step}"


def test_a_press_that_begins_and_ends_inside_a_flash_erase_counts_once(die):
    for button in itertools.cycle(("down", "up")):
        die.press(button)
        if die.await_flash_write():
            break
    depth = depth_shown(die)

    began = die.play(bouncing([Edge(2, "down", True), Edge(30, "down", False)]))
    spent = die.pico.run_for(ERASE_MS - 2)
    assert (spent.awake_share, spent.programs, die.pico.i2c_transfers(began)) == (1, 0, [])
    die.wait(SETTLED_MS)

    assert depth_shown(die) == depth - 1
    die.cut()
    assert depth_shown(die) == depth - 1


def test_ctrl_c_gets_in_and_the_host_restarts_the_die_with_its_move(die):
    with paired(die, crowds.creatures(crowds.MIXED, seed=1)[:1]) as gm:
        die.press("down")  # It has not settled yet.
        die.check_no_fault()
        began = die.pico.now

        die.pico.send(b"\x03")
        die.wait(300)
        assert b"KeyboardInterrupt" in die.pico.usb_output(since=began)
        die.await_boot()
        die.sync()

        assert die.host.prompt(die.pico.port).restarts == 1
        assert gm.creature("Me")["depth"] == depth_shown(die) == crowds.TOP - 1


def test_installed_as_source_it_has_heap_for_40_neighbours(pico_image):
    creatures = crowds.creatures(crowds.MIXED, seed=1)
    with installed(pico_image, source_files()) as die, paired(die, creatures):
        for depth in range(crowds.TOP - 1, crowds.TOP - 4, -1):
            die.press("down")
            die.wait(100)
            assert depth_shown(die) == depth
            assert says(die, "FLANKED") == ("flanked" in crowds.marks_due(creatures, depth))
        assert all(page_openings(die))  # Each is compiled in what heap is left.


def test_a_wireless_die_hears_and_tells_its_moves_only_in_frames(pico_image):
    creatures = crowds.creatures(crowds.MIXED, seed=1)[:1]
    with installed(pico_image, wireless_files(), WirelessDie) as die, paired(die, creatures) as gm:
        die.press("down")
        die.wait(SETTLED_MS)
        die.sync()

        assert gm.creature("Me")["depth"] == crowds.TOP - 1
        assert b"#dd" not in die.printed


def test_an_idle_die_allocates_nothing_and_mostly_sleeps(pico_image):
    with installed(pico_image, compiled_files()) as die:
        die.wait(5000)  # It was pinged at its boot, and redraws once that host has gone quiet.
        idle = die.pico.run_for(2000)
    assert idle.allocations in (0, None)  # A .uf2 has no symbols to count them by.
    assert idle.awake_share < 0.1
