"""Every screen of the die, reached by real presses and a real host."""

from pathlib import Path
from zlib import crc32

from depthdie.sim import Setup
from shared_rules.wire.line import encode
from tests.support.table import laid_table, open_page, swim

RECORDS = Path(__file__).parent / "screens"


def record_of(screen):
    return RECORDS / f"{screen.width}x{screen.height}.txt"


def as_text(screens):
    """A colour screen is too large to keep as text: it has a checksum, and its picture in docs/."""
    return "".join(f"{name}\n{_as_lines(screen)}" for name, screen in screens.items())


def _as_lines(screen):
    if screen.colours:
        return f"{crc32(screen.colours):08x}\n"
    return "".join(f"|{row}|\n" for row in screen.half_blocks().split("\n") if row)


def tour(folder, board):
    """Each screen by its name."""
    screens = {}
    setup = Setup(seed="tour", unique_id=b"tourist!")
    with laid_table(folder, board=board, setup=setup) as table:
        gm, [die] = table.gm, table.dice

        def see(name):
            screens[name] = die.screen()

        def see_page(name, label=None):
            open_page(die, name)
            see(label or f"{name} page")
            die.press("hold-ok")

        see("new")
        see_page("con")
        see_page("float", "float page, with no map")
        die.press("hold-ok")
        see("menu, with no map")
        die.press("up")
        see("menu, its last row")
        die.press("ok")
        see("no move to take back")
        die.press("hold-ok")
        for page in ("ruler", "blast", "mapless", "brightness", "rules", "about"):
            see_page(page)

        gm("add Shark --at C4-5")
        gm("add Eel --at E4-5")
        table.add("Ila", "--team party --con 12 --at D4-4")
        see("below")
        swim(die, -1)
        see("flanked")
        die.press("hold-ok")
        see("menu")
        die.press("hold-ok")
        see_page("flanks")
        see_page("float")
        gm("blast sphere 20 --at F6-4")
        table.sync()
        see("flanked, in a blast")
        die.wait(4000)
        see("host silent")
        gm("blast sphere 20 --depth -2.5")
        table.sync()
        see("at the depth of a blast")
        gm("next")
        gm("add Bram --team party --at B4-5")
        gm("blast sphere 20 --at F6-4")
        table.sync()
        see("all three marks")
        gm("blast --clear")
        gm("blast sphere 20 --at F6-4 --name 'Cloud of Ink'")
        table.sync()
        see("in an area")
        gm("areas --remove Ink")
        gm("remove Eel")
        table.sync()
        see("flanking")
        swim(die, 8)
        table.sync()
        see("above")
        swim(die, 5)
        table.sync()
        see("pull")
        swim(die, 2)
        see("pull, off the table")
        gm("next")
        table.sync()
        gm("set Ila --depth -12")
        gm("next")
        table.sync()
        see("off the table")
        gm("down Ila 99")
        table.sync()
        see("at the limit")
        gm("set Ila --depth -5")
        gm("next")
        gm("init Shark 12 Ila 9")
        table.sync()
        see("next")
        gm("next")
        table.sync()
        see("its turn")
        die.wait(4000)
        see("its turn, host silent")
        gm("rules --floor -5 --surface 4")
        table.sync()
        swim(die, -1)
        table.sync()
        see("under the floor")
        swim(die, 11)
        table.sync()
        see("over the surface")
        gm("rules --floor none --surface none")
        swim(die, 2)
        table.sync()
        see("its turn, and a pull")
        gm("rules 5e")
        gm("set Ila --hp 0")
        table.sync()
        see("its turn, dying")
        gm("set Ila --hp none")
        gm("rules endless-blue")
        gm("init --clear")
        gm("add Serpent --body H1-2,H2-2,H3-3,H4-3")
        gm(f"pair Serpent --segment 3 --device {die.id}")
        table.sync()
        see("segment")
        gm("unpair Serpent")
        table.sync()
        see("unpaired")
        with open(die.port, "wb", buffering=0) as port:
            port.write(encode(die.id, "picture", {"on": 1}))
            die.wait(0)
        see("test picture")
        die.press("ok")
        levels = (("low battery", 15), ("flat battery", 2))
        for name, percent in levels * die.board.measures_battery:
            die.set_battery(percent)
            die.wait(2500)
            see(name)
            die.set_battery(100)
        die.hold("up")
        die.cut()
        see("stuck button")
    return screens
