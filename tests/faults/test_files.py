"""Encounter files that can't be used: a clear message, and the bytes as they were."""

import json
import resource
import signal
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from depthdie.encounter.database import SCHEMA_VERSION
from depthdie.link.runner import LinkRunner
from tests.support.gm import Gm
from tests.support.table import swim

VERBS = ("show", "add Bram", "up Ila", "undo", "log", "next", "sync --once", "devices")
NOBODY = 65534


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


def sql(path, script):
    with closing(sqlite3.connect(path)) as db:
        db.executescript(script)


def encounter(path):
    gm = Gm(path)
    gm("add Ila")
    gm("add Fish --count 40")
    return path.read_bytes()


def newer(path):
    encounter(path)
    sql(path, f"PRAGMA user_version = {SCHEMA_VERSION + 1}")


NOT_OURS = "is not a depthdie encounter"
UNUSABLE = {
    "text": (lambda path: path.write_text("name,depth\nIla,-3\n" * 50), NOT_OURS),
    "one byte": (lambda path: path.write_text("\n"), NOT_OURS),
    "two bytes": (lambda path: path.write_text("\r\n"), NOT_OURS),
    "zeros": (lambda path: path.write_bytes(bytes(8192)), NOT_OURS),
    "another database": (lambda path: sql(path, "CREATE TABLE notes (text)"), NOT_OURS),
    "another, in WAL mode": (
        lambda path: sql(path, "PRAGMA journal_mode = WAL; CREATE TABLE notes (text)"),
        NOT_OURS,
    ),
    "another, still empty": (lambda path: sql(path, "PRAGMA user_version = 7"), NOT_OURS),
    "newer": (newer, "written by a newer depthdie"),
    "cut in its header": (lambda path: path.write_bytes(encounter(path)[:50]), "is damaged"),
    "cut at a page": (lambda path: path.write_bytes(encounter(path)[:8192]), "is damaged"),
    "cut in its last page": (lambda path: path.write_bytes(encounter(path)[:-300]), "is damaged"),
}


@pytest.mark.parametrize("kind", UNUSABLE)
def test_a_file_that_is_no_sound_encounter_is_refused_and_left_alone(gm, kind):
    make, words = UNUSABLE[kind]
    make(gm.path)
    before = contents(gm.path.parent)
    for verb in VERBS:
        result = gm.invoke(verb)
        assert (result.exit_code, words in result.stderr) == (1, True), (verb, result.output)
        assert contents(gm.path.parent) == before


@pytest.mark.parametrize("junk", ["'{\"na'", "'[1]'", "x'ff'"])
@pytest.mark.parametrize("column", ["encounter SET state", "fighters SET state", "log SET changes"])
def test_so_is_one_with_a_row_that_can_not_be_read(gm, column, junk):
    encounter(gm.path)
    sql(gm.path, f"UPDATE {column} = {junk}")
    before = contents(gm.path.parent)
    result = gm.invoke("undo")
    assert (result.exit_code, "is damaged" in result.stderr) == (1, True)
    assert contents(gm.path.parent) == before


@contextmanager
def no_room_past(size):
    """As a full disk: no file of this process can be written past that size."""
    handler = signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
        signal.signal(signal.SIGXFSZ, handler)


@pytest.mark.parametrize("room", [0, 4096, 40_000, 80_000])
def test_on_a_full_disk_a_change_is_refused_whole(gm, room):
    before = encounter(gm.path)
    with no_room_past(room):
        result = gm.invoke("add Shark --count 500")
    assert (result.exit_code, "the disk is full" in result.stderr) == (1, True), result.output
    if 4096 < room < len(before):  # Even the old pages can't be written back until there is room.
        gm("show")
    assert contents(gm.path.parent) == {gm.path.name: before}
    gm("add Shark --count 500")


def test_a_first_use_that_met_a_full_disk_leaves_nothing_in_the_way(gm):
    with no_room_past(5000):
        assert "the disk is full" in gm.invoke("add Ila").stderr
    gm("add Ila")


def test_on_a_full_disk_no_move_is_acknowledged_and_the_link_carries_on(lay_table):
    table = lay_table()
    die = table.add("Ila")
    swim(die, -2)
    swim(die, -3)
    with LinkRunner(table.gm.path, [die.port], "sync") as link:
        events = []
        with no_room_past(0):
            while not link.dice:
                events += link.step()
            die.press("ok")
            while not link.dice[0].oks:  # The move comes before each hello, and is refused again.
                events += link.step()
        assert [event.kind for event in events if "disk is full" in event.text] == ["warning"]
        assert (link.dice[0].depth, table.gm.creature("Ila")["depth"]) == (-5, 0)
        while link.store_error:
            link.step()
    assert [entry["kind"] for entry in table.gm.json("log")["log"]].count("move") == 2
    assert table.gm.creature("Ila")["depth"] == -5


# Root may write anywhere, so the child gives that up, once it has imported what it needs.
_AS_A_USER = f"""
import json, os, pathlib, sys
from tests.support.gm import Gm
folder, verbs = pathlib.Path(sys.argv[1]), json.loads(sys.argv[2])
for verb in verbs:
    Gm(pathlib.Path(sys.argv[3])).invoke(verb)
if os.getuid() == 0:
    for path in (folder, *folder.iterdir()):
        os.chown(path, {NOBODY}, {NOBODY})
    os.setgid({NOBODY})
    os.setuid({NOBODY})
gm, told = Gm(folder / "fight.db"), {{}}
def attempt(case, gm):
    told[case] = [(done.exit_code, done.stderr) for done in map(gm.invoke, verbs)]
folder.chmod(0o555)
attempt("folder", gm)
attempt("new file", Gm(folder / "new.db"))
attempt("new folder", Gm(folder / "new" / "new.db"))
folder.chmod(0o755)
gm.path.chmod(0o444)
attempt("file", gm)
told["bytes"] = gm.path.read_bytes().hex()
gm.path.chmod(0o644)
attempt("mended", gm)
print(json.dumps(told))
"""


def test_a_read_only_folder_or_file_is_named_and_works_again_once_mended(tmp_path):
    verbs = ["add Bram", "up Ila", "undo", "next"]
    with tempfile.TemporaryDirectory() as folder:  # pytest's own are closed to other users.
        before = encounter(Path(folder) / "fight.db")
        command = [sys.executable, "-c", _AS_A_USER, folder, json.dumps(verbs), tmp_path / "x.db"]
        child = subprocess.run(
            command, cwd=Path(__file__).parents[2], capture_output=True, text=True, timeout=60
        )
    assert child.returncode == 0, child.stderr
    told = json.loads(child.stdout)
    assert bytes.fromhex(told.pop("bytes")) == before
    assert told.pop("mended") == [[0, ""]] * len(verbs)
    for case, answers in told.items():
        for code, words in answers:
            assert code == 1 and ("read-only" in words or "that you can write to" in words), case
