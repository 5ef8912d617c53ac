"""Makes this version's fixtures. `make release` runs it.

They are never made again or edited. They are useful only because old code wrote them.
"""

import gzip
import json
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from depthdie.encounter.store import Store
from depthdie.link.hub import Hub
from depthdie.sim import Setup, Simulator
from depthdie.sim.image import FlashImage
from shared_rules import VERSION
from shared_rules.wire.line import decode
from tests.faults.released.make_files import make_files
from tests.faults.terminal import Terminal
from tests.support.gm import Gm

FLASH_BLOCKS = 352
PROGRAM_BYTES = 256
STATE_FILES = ("die-id", "saves/state-a", "saves/state-b")
MAPLESS = "mapless radius 20 --density average"
_TO_THE_CON_PAGE = (("hold-ok", 1), ("up", 2), ("ok", 1))


class Recorder:
    """A hub on one simulated die. It writes down each line, `>` to the die and `<` from it."""

    def __init__(self, store, terminal):
        self.lines = []
        self._terminal, self._now = terminal, 0.0
        self._hub = Hub(store, self.send)
        self._hub.attach("port")

    def send(self, _, data):
        self._note(">", data)
        self._terminal.write(data)

    def exchange(self):
        self._now += 1
        for _ in range(40):
            self._hub.tick(self._now)
            self._terminal.die.wait(20)
            self._note("<", said := self._terminal.read())
            self._hub.receive("port", said, self._now)
        assert self._hub.in_step

    def _note(self, way, data):
        self.lines += [f"{way} {line}" for line in data.decode().splitlines() if line]


def swim(die, button, cubes):
    die.press(button, cubes)
    die.wait(2000)


def play(gm, terminal, host):
    die = terminal.die
    gm("add Zoë --team party --con 12 --at C4-3")
    gm("add Bram --team party --size large --polearm --at G4")
    gm("add Serpent --size gargantuan --body D5,E5,F5-1,F6-1,E7 --weapons both --con 20")
    gm("add Wraith --con none --depth 4 --span 1x1x3 --reach 10 --no-flankable --no-threatens")
    gm("pair Serpent --segment 3 --device 5e49e7")
    for line in ("pair Bram --device " + die.id, "unpair Bram", "pair Zoë --device " + die.id):
        gm(line)
        host.exchange()
    gm("shift -1")
    gm("next --round")
    host.exchange()
    swim(die, "down", 4)
    swim(die, "up", 13)
    die.press("ok")
    for button, times in (*_TO_THE_CON_PAGE, ("down", 1), ("ok", 1)):
        die.press(button, times)
    host.exchange()
    gm("blast cone 30 --at Bram --toward Serpent")
    gm(MAPLESS)
    gm("down Serpent 2")
    gm("undo")
    host.exchange()
    die.unplug()
    swim(die, "down", 2)
    swim(die, "down", 3)


def state_only(die, path):
    """A flash with the die's own files, and none of the firmware's."""
    files = die.files()
    FlashImage(path, PROGRAM_BYTES).prepare(
        FLASH_BLOCKS, {}, {n: files[n] for n in STATE_FILES}, False
    )
    return path.read_bytes()


def main():
    folder = Path(__file__).parent / VERSION
    if folder.exists():
        sys.exit(f"{folder} exists. A released version's fixtures stay as they are.")
    with (
        tempfile.TemporaryDirectory() as scratch,
        Simulator(frozen=True, setup=Setup(seed=VERSION)) as sim,
        closing(Terminal(sim.dice[0])) as terminal,
    ):
        gm = Gm(Path(scratch, "fight.db"))
        with Store(gm.path) as store:
            host = Recorder(store, terminal)
            play(gm, terminal, host)
        answers = {verb: gm.json(verb) for verb in ("show", "log", MAPLESS)}
        messages = [decode(line[2:].encode()) for line in host.lines]
        answers["transcript"] = [[m.die, m.kind, m.fields] for m in messages]
        flash = state_only(terminal.die, Path(scratch, "flash"))
        folder.mkdir()
        make_files(folder, Path(scratch))
        (folder / "encounter.db.gz").write_bytes(gzip.compress(gm.path.read_bytes(), mtime=0))
    (folder / "pico.flash.gz").write_bytes(gzip.compress(flash, mtime=0))
    (folder / "transcript.txt").write_text("\n".join(host.lines) + "\n", newline="\n")
    rows = (
        f"{json.dumps(key)}: {json.dumps(answer)}".replace("}, {", "},\n  {").replace(
            '], ["', '],\n  ["'
        )
        for key, answer in answers.items()
    )
    (folder / "answers.json").write_text("{\n" + ",\n".join(rows) + "\n}\n", newline="\n")


if __name__ == "__main__":
    main()
