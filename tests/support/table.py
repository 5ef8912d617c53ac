"""A GM and simulated dice, joined by the real serial path."""

from contextlib import contextmanager

from depthdie.sim import Simulator
from tests.support.gm import Gm
from tests.support.reading import chosen, says

SETTLED_MS = 1500
MENU_ROWS = 12


class Table:
    def __init__(self, gm, dice):
        self.gm = gm
        self.dice = dice
        self._unused = iter(dice)

    @property
    def ports(self):
        """Only those with a cable, so that no test waits for a silent one."""
        return [word for die in self.dice if die.plugged for word in ("--port", die.port)]

    def sync(self):
        said = self.gm("sync --once", *self.ports)
        for die in self.dice:
            die.wait(0)
        return said

    def pair(self, name, *options):
        die = next(self._unused)
        self.gm("pair", name, "--device", die.id, *options)
        self.sync()
        return die

    def add(self, name, options=""):
        self.gm(f"add {name} {options}")
        return self.pair(name)


def swim(die, cubes):
    """One settled move."""
    die.press("up" if cubes > 0 else "down", abs(cubes))
    die.wait(SETTLED_MS)


def play(die, presses):
    for button in presses.split():
        die.press(button)


def open_page(die, name):
    """Finds it in the menu by eye. A new die first asks for its Con, and gets the one it has."""
    die.press("hold-ok")
    if not says(die, "Menu"):
        if name == "con":
            return
        die.press("ok")
        die.press("hold-ok")
    for _ in range(MENU_ROWS):
        if chosen(die, name.title()):
            die.press("ok")
            return
        die.press("down")
    raise AssertionError(f"The menu has no {name}.")


@contextmanager
def laid_table(folder, count=1, **options):
    with Simulator(count=count, frozen=True, **options) as sim:
        table = Table(Gm(folder / "fight.db"), sim.dice)
        yield table
        for die in sim.dice:
            die.plug()
            die.wait(4000)  # A die that has crashed restarts in three seconds, and then says so.
        devices = table.gm.json("devices", *table.ports)["devices"]
        assert len(devices) == count
        assert not [fault for die in devices for fault in die["faults"] if "crashed" in fault]
