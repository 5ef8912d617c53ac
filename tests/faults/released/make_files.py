"""The fixtures that need no simulated die: a fight in turn order, and saved files."""

import gzip
import json
import os
import shutil
from pathlib import Path
from unittest.mock import patch

from depthdie.boards import load_board
from depthdie.install import key_file
from tests.support.gm import Gm
from tests.support.web import served

_BOARD = Path(__file__).parents[3] / "boards" / "m5sticks3.toml"
_QUESTIONS = ("show", "log", "rules", "flanks", "aim sphere 10 --by Zoë", "range Zoë Shark")
_FIGHT = (
    "rules 5e --limit 20 --pull --floor -12 --surface 15",
    "add Zoë --team party --con 12 --hp 24 --speed 40 --init-bonus 3 --at C4-3",
    "add Bram --team party --hp 38 --at E4-1",
    "add Shark --hp 30 --at D4-3",
    "add Lurker --hidden --size large --at H8-6",
    "add Wreck --terrain --span 2x3x1 --at A8-9",
    "add Eel --size huge --segments 3 --depth -2",
    "add Fish --size tiny --hp 4 --at J4-2 --count 2",
    "init Zoë 19 Bram 17 Shark 16 Lurker 9 Eel 5",
    "hit Fish1 Shark 9",
    "next",
    "down Eel 1 --segment 2",
    "blast cube 10 --at D4-3",
)
_CAMPAIGN = (
    "rules 5e",
    "add Zoë --team party --hp 20/24 --temp-hp 3 --ac 16 --notes 'Wards: «two»' --at C4+4",
    "add Griffon --team party --size large --at C4+4",
    "add Kobold --count 2 --hp 7 --at F4+4 --spread",
    "carry Griffon Zoë",
    "init Zoë 19.5 Griffon 19 Kobold 5",
    "blast emanation 10 --at Zoë --name Aura --rounds 10",
    "blast wall 20 --at H2 --toward H9 --height 30 --name Ice --secret",
    "mark Kobold1 frightened --rounds 3 --of Kobold2 --end",
    "move Zoë E4+4 C6+5",
    "open Cave --new",
    "add Eel --depth -3",
    "mark Eel charmed --secret",
)
# They are run in this order, and open the closed fight.
_OF_THE_CAMPAIGN = ("show", "fights", "areas", "open 'Fight 1'", "next", "show --across rows")


def make_files(folder, scratch):
    with patch.dict(os.environ, DEPTHDIE_PRIVATE_FILE=str(scratch / "private.db")):
        fight = _fight(folder, Gm(scratch / "turns.db"))
        _keep(scratch / "private.db", folder)  # Before an export puts its path there.
        answers = {
            "fight": fight,
            "campaign": _campaign(folder, Gm(scratch / "campaign.db")),
            "exports": {
                name: _export(folder / name, scratch / database)
                for stem, database in (("export", "turns.db"), ("campaign", "campaign.db"))
                for name in (f"{stem}.toml", f"{stem}.csv")
            },
            "board": load_board(str(shutil.copy(_BOARD, folder / "board.toml"))).die_config(),
            "key": _key(folder / "radio-key.toml", scratch),
        }
    (folder / "files.json").write_text(json.dumps(answers) + "\n", newline="\n")


def _fight(folder, gm):
    for line in _FIGHT:
        gm(line)
    with served(gm) as site:
        assert site.seats["Bram"].post("move", to="E4-3").status == 200
        pages = {page.path: page.read("state") for page in (site.screen, *site.seats.values())}
    _keep(gm.path, folder)
    return {"verbs": {verb: gm.json(verb) for verb in _QUESTIONS}, "pages": pages}


def _campaign(folder, gm):
    for line in _CAMPAIGN:
        gm(line)
    _keep(gm.path, folder)
    return {verb: gm.json(verb) for verb in _OF_THE_CAMPAIGN}


def _keep(file, folder):
    (folder / f"{file.name}.gz").write_bytes(gzip.compress(file.read_bytes(), mtime=0))


def _export(file, database):
    """Returns what `show` gives once the file is loaded into a new encounter."""
    Gm(database)("export", file)
    gm = Gm(database.with_name(f"{file.name}.db"))
    gm("load", file)
    return gm.json("show")


def _key(file, scratch):
    """A new key, which no real radio has."""
    with patch.dict(os.environ, DEPTHDIE_KEY_FILE=str(scratch / file.name)):
        key = key_file.obtain(11, lambda _: None)
    shutil.copyfile(scratch / file.name, file)
    return {"secret": key.secret.hex(), "channel": key.channel, "table": key.table}
