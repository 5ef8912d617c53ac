"""The fights in turn order, saved files and links of each release that has them."""

import gzip
import json
from pathlib import Path

import pytest

from depthdie.boards import load_board
from depthdie.install import key_file
from tests.faults.test_released import has_all_of
from tests.support.gm import Gm
from tests.support.web import Page, served

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("released/*/files.json"))


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def release(request):
    return request.param


@pytest.fixture
def answers(release):
    return json.loads((release / "files.json").read_text())


@pytest.fixture
def old_gm(gm, release, private_path):
    if (links := release / "private.db.gz").exists():
        private_path.parent.mkdir(parents=True)
        private_path.write_bytes(gzip.decompress(links.read_bytes()))
    gm.path.write_bytes(gzip.decompress((release / "turns.db.gz").read_bytes()))
    return gm


def test_there_is_a_release():
    assert RELEASES


def test_its_fight_gives_the_same_answers_and_can_be_undone_whole(old_gm, answers):
    verbs = answers["fight"]["verbs"]
    for verb, answer in verbs.items():
        if not verb.startswith("aim"):
            assert has_all_of(old_gm.json(verb), answer), verb
    for _ in verbs["log"]["log"]:
        old_gm("undo")
    assert old_gm.json("show")["creatures"] == []
    for _ in verbs["log"]["log"]:
        old_gm("redo")
    assert has_all_of(old_gm.json("show"), verbs["show"])


def test_its_aims_are_the_same_once_the_caster_knows_of_the_hidden(old_gm, release, answers):
    if release.name == "0.2.0":  # Its `aim` knew of them anyway.
        old_gm("set Lurker --no-hidden")
    verb = "aim sphere 10 --by Zoë"
    assert has_all_of(old_gm.json(verb), answers["fight"]["verbs"][verb])


def test_the_maximum_is_the_highest_in_its_log_even_for_one_that_an_undo_brings_back(old_gm):
    for _ in range(len(old_gm.json("log")["log"])):
        old_gm("undo")
    while old_gm.invoke("redo").exit_code == 0:
        pass
    healed = old_gm.json("heal Shark Fish1 99")["creatures"]
    assert [one["hp"] for one in healed if one["name"] in ("Shark", "Fish1")] == [30, 4]


def test_its_secrets_leave_the_folder_and_its_backup_revives_no_link(old_gm, answers):
    backup, paths = old_gm.path.read_bytes(), answers["fight"]["pages"]
    old_gm("seat Bram --revoke")
    stored = b"".join(file.read_bytes() for file in old_gm.path.parent.iterdir())
    assert not [path for path in paths if path.strip("/").encode() in stored]
    old_gm.path.write_bytes(backup)
    with served(old_gm) as site:
        pages = [Page(f"http://{site.screen.host}{path}") for path in paths]
        assert [page.get("state").status for page in pages] == [200, 200, 404]


def test_its_players_links_still_work(old_gm, answers):
    with served(old_gm) as site:
        for path, state in answers["fight"]["pages"].items():
            assert has_all_of(Page(f"http://{site.screen.host}{path}").read("state"), state)


@pytest.mark.parametrize(
    "release", [one for one in RELEASES if (one / "campaign.db.gz").exists()], ids=lambda f: f.name
)
def test_its_campaign_goes_on_with_its_riders_areas_and_conditions(gm, release, answers):
    gm.path.write_bytes(gzip.decompress((release / "campaign.db.gz").read_bytes()))
    for verb, answer in answers["campaign"].items():
        assert has_all_of(gm.json(verb), answer), verb


def test_its_exports_load_the_same(tmp_path, release, answers):
    for name, shown in answers["exports"].items():
        assert has_all_of(Gm(tmp_path / f"{name}.db").json("load", release / name), shown), name


def test_its_board_file_gives_the_same_wiring(release, answers):
    config = load_board(str(release / "board.toml")).die_config()
    assert has_all_of(json.loads(json.dumps(config)), answers["board"])


def test_its_key_file_gives_the_same_key(release, answers, monkeypatch):
    monkeypatch.setenv("DEPTHDIE_KEY_FILE", str(release / "radio-key.toml"))
    key = key_file.read()
    assert {"secret": key.secret.hex(), "channel": key.channel, "table": key.table} == answers[
        "key"
    ]
