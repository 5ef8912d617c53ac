"""What each released version stored. Today's code must read all of it."""

import gzip
import json
from pathlib import Path

import pytest

from depthdie.encounter.areas import blast_in_force
from depthdie.encounter.blasts import blast_words
from depthdie.encounter.store import Store
from tests.support.reading import depth_shown, says

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("released/*/answers.json"))


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def release(request):
    return request.param


@pytest.fixture
def answers(release):
    return json.loads((release / "answers.json").read_text())


@pytest.fixture
def old_gm(gm, release):
    gm.path.write_bytes(gzip.decompress((release / "encounter.db.gz").read_bytes()))
    return gm


def has_all_of(new, old):
    """A later version may add keys."""
    if isinstance(old, dict):
        return all(key in new and has_all_of(new[key], value) for key, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(has_all_of, new, old))
    return new == old


def test_there_is_a_release():
    assert RELEASES


def test_its_encounter_gives_the_same_answers(old_gm, answers):
    for verb in answers.keys() - {"transcript"}:  # That is of protocol 1.
        assert has_all_of(old_gm.json(verb), answers[verb]), verb
    with Store(old_gm.path) as store:
        assert blast_words(blast_in_force(store.read())) == "30-ft cone from Bram"


def test_its_whole_log_can_be_undone_and_redone(old_gm, answers):
    assert "Serpent swam down 2" in old_gm("redo")
    undone = 0
    while old_gm.json("show")["creatures"]:
        old_gm("undo")
        undone += 1
    assert undone > 12
    for _ in range(undone - 1):
        old_gm("redo")
    assert has_all_of(old_gm.json("show"), answers["show"])


def test_its_die_boots_on_todays_firmware_and_delivers_what_it_owed(
    old_gm, release, boot, tmp_path
):
    (tmp_path / "die-1.flash").write_bytes(
        gzip.decompress((release / "pico.flash.gz").read_bytes())
    )
    terminal = boot(state=tmp_path)
    hello, die = terminal.hello(), terminal.die
    assert (hello["faults"], hello["unsent"]) == (None, 2)
    assert (depth_shown(die), says(die, "Zoe")) == (2, True)
    terminal.close()
    said = old_gm("sync --once --port", die.port)
    assert "from +7 to +5" in said and "from +5 to +2" in said
    zoe = old_gm.creature("Zoë")
    assert (zoe["depth"], zoe["con"], zoe["device"]) == (2, 11, die.id)
