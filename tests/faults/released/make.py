"""Makes this version's fixtures. `make release` runs it.

They are never made again or edited. They are useful only because old code wrote them.
"""

import gzip
import json
import sys
import tempfile
from pathlib import Path

from depthdie.sim import Setup, Simulator
from depthdie.sim.image import FlashImage
from shared_rules import VERSION
from tests.faults.released.make_files import make_files
from tests.support.gm import Gm
from tests.support.table import Table, swim

FLASH_BLOCKS = 352
PROGRAM_BYTES = 256
STATE_FILES = ("die-id", "saves/state-a", "saves/state-b")
MAPLESS = "mapless radius 20 --density average"
_TO_THE_CON_PAGE = (("hold-ok", 1), ("up", 3), ("ok", 1))


def play(table):
    gm, [die] = table.gm, table.dice
    gm("add Zoë --team party --con 12 --at C4-3")
    gm("add Bram --team party --size large --polearm --at G4")
    gm("add Serpent --size gargantuan --body D5,E5,F5-1,F6-1,E7 --weapons both --con 20")
    gm("add Wraith --con none --depth 4 --span 1x1x3 --reach 10 --no-flankable --no-threatens")
    gm("pair Serpent --segment 3 --device 5e49e7")
    for line in ("pair Bram --device " + die.id, "unpair Bram", "pair Zoë --device " + die.id):
        gm(line)
        table.sync()
    gm("shift -1")
    gm("next --round")
    table.sync()
    swim(die, -4)
    swim(die, 13)
    die.press("ok")
    for button, times in (*_TO_THE_CON_PAGE, ("down", 1), ("ok", 1)):
        die.press(button, times)
    table.sync()
    gm("blast cone 30 --at Bram --toward Serpent")
    gm(MAPLESS)
    gm("down Serpent 2")
    gm("undo")
    table.sync()
    die.unplug()
    swim(die, -2)
    swim(die, -3)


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
    ):
        gm = Gm(Path(scratch, "fight.db"))
        play(Table(gm, sim.dice))
        answers = {verb: gm.json(verb) for verb in ("show", "log", MAPLESS)}
        flash = state_only(sim.dice[0], Path(scratch, "flash"))
        folder.mkdir()
        make_files(folder, Path(scratch))
        (folder / "encounter.db.gz").write_bytes(gzip.compress(gm.path.read_bytes(), mtime=0))
    (folder / "pico.flash.gz").write_bytes(gzip.compress(flash, mtime=0))
    rows = (
        f"{json.dumps(key)}: {json.dumps(answer)}".replace("}, {", "},\n  {")
        for key, answer in answers.items()
    )
    (folder / "answers.json").write_text("{\n" + ",\n".join(rows) + "\n}\n", newline="\n")


if __name__ == "__main__":
    main()
