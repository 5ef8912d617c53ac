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

_BOARD = Path(__file__).parents[3] / "boards" / "xiao-c3.toml"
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


def make_files(folder, scratch):
    answers = {
        "fight": _fight(folder, Gm(scratch / "turns.db")),
        "exports": {
            name: _export(folder / name, scratch) for name in ("export.toml", "export.csv")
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
    (folder / "turns.db.gz").write_bytes(gzip.compress(gm.path.read_bytes(), mtime=0))
    return {"verbs": {verb: gm.json(verb) for verb in _QUESTIONS}, "pages": pages}


def _export(file, scratch):
    """Returns what `show` gives once the file is loaded into a new encounter."""
    Gm(scratch / "turns.db")("export", file)
    gm = Gm(scratch / f"{file.name}.db")
    gm("load", file)
    return gm.json("show")


def _key(file, scratch):
    """A new key, which no real radio has."""
    with patch.dict(os.environ, DEPTHDIE_KEY_FILE=str(scratch / file.name)):
        key = key_file.obtain(11, lambda _: None)
    shutil.copyfile(scratch / file.name, file)
    return {"secret": key.secret.hex(), "channel": key.channel, "table": key.table}
