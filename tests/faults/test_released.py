"""What each released version stored and said. Today's code must read all of it."""

import gzip
import json
import random
from pathlib import Path

import pytest

from depthdie.encounter.blasts import blast_in_force, blast_words
from depthdie.encounter.store import Store
from depthdie.link.hub import Hub
from shared_rules.wire.line import check_of, decode, encode
from tests.faults.bare_die import BareDie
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


def transcript(release, ways="<>"):
    lines = (release / "transcript.txt").read_bytes().splitlines()
    return [line[2:] + b"\r\n" for line in lines if chr(line[0]) in ways]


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
    for verb in answers.keys() - {"transcript"}:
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


def test_each_line_of_its_transcript_reads_the_same(release, answers):
    messages = map(decode, transcript(release))
    assert has_all_of([[m.die, m.kind, m.fields] for m in messages], answers["transcript"])


def test_todays_die_obeys_its_host(release):
    lines = transcript(release, ">")
    bare = BareDie(decode(transcript(release, "<")[0]).die, random.Random(0))
    for line in lines:
        bare.die.receive(line)
        assert all(map(decode, bare.work().splitlines()))
    view, scene = bare.die.view(), bare.die.scene
    assert (view.title, bare.die.gauge.con, bare.die.link.fight.round > 0) == ("Zoe", 12, True)
    assert scene.check == check_of([line for line in lines if b" scene " in line][-1])
    assert sorted(other.name for other in scene.others) == ["Bram", "Serpent"]
    assert scene.blast.shape == "cone"


def test_todays_host_hears_its_die_and_knows_the_moves_for_repeats(old_gm, release, answers):
    sent = []
    with Store(old_gm.path) as store:
        hub = Hub(store, lambda _, data: sent.extend(filter(None, map(decode, data.splitlines()))))
        hub.attach("port")
        said = list(map(decode, transcript(release, "<")))
        for line, message in zip(transcript(release, "<"), said, strict=True):
            if message.kind == "hello":  # Only an answer to this host's own ping counts.
                line = encode(message.die, "hello", message.fields | {"n": sent[0]["n"]})
            hub.receive("port", line, 0)
        assert [(die.depth, die.board, die.firmware) for die in hub.dice] == [
            (7, "pico", release.name)
        ]
    moves = [message["seq"] for message in said if message.kind == "move"]
    assert [message["seq"] for message in sent if message.kind == "ack"] == moves != []
    assert has_all_of(old_gm.json("log"), answers["log"])
