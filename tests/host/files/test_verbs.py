import csv
import json
import os
import subprocess
import sys
import tomllib

import pytest

from depthdie import files
from depthdie.encounter.fields import FIELDS
from tests.support.gm import Gm

NAMES = [
    *("=SUM(A1)", "+1", "-3", "@home", "'=1", "'quoted", "007", "1/2", "TRUE", "none", "Total"),
    *("[red]Bob", "[[creature]]", 'Bram "the, Bold"', "a;=1", "# x", "name", "a\\b", "人魚 🐟"),
]


def names(gm):
    return [one["name"] for one in gm.json("show")["creatures"]]


@pytest.mark.parametrize("kind", ["toml", "csv", "tsv", "txt"])
def test_every_field_and_every_name_survives_export_and_load(gm, tmp_path, kind):
    for name in NAMES:
        gm("add New --depth -3")
        gm("set New", f"--team={name}", f"--name={name}")
    gm("add Giant --size huge --span 1x2x3 --at C4-3 --con none --reach 0 --polearm")
    gm("add Ghost --no-threatens --no-flankable")
    gm("add Eel --body D5,E5,F5-1 --weapons both")
    gm("down Eel 4 --segment 3")
    gm("add Wyrm --segments 3 --depth -2 --init 0 --init-bonus -1 --hp 0 --speed 0 --hidden")
    gm("down Wyrm 3 --segment 2")
    gm("add Wreck --terrain --down --init 17 --init-bonus 2")
    gm("add Priest --hp 12/30 --temp-hp 5 --init 15.14")
    gm("add Troll --hp 9 --max-hp none --ac 15 --notes", '=1+1; "Regenerates",\nbut not from fire')
    gm("carry Giant Troll")
    for text in ("prone", 'held, "fast"; (Str)', "+1 (2 rounds)"):
        gm("mark Troll", text)
    gm("mark Troll stunned --rounds 2 --of Priest --end --secret")
    gm("blast emanation 10 --at Giant --name Stench")
    gm("blast emanation 15 --at Priest --name 'Guardians (big)' --rounds 10")
    gm("blast wall 30 --at A4-3 --toward G5 --height 10 --name Fire --secret")
    gm("blast cone 30 --at Eel --toward C4-3 --name Ink")
    gm("blast line 60 --at A4-3/B5-2 --toward C4-3 --width 10 --name Gust")
    gm("blast cylinder 10 --depth -2.5 --height 20 --name Beam")
    gm("next")  # A file holds no feet moved.
    path = tmp_path / f"out.{kind}"
    assert f"Wrote {len(NAMES) + 7} creatures to {path}" in gm("export", path)

    other = Gm(tmp_path / "other.db")
    other("load", path)

    assert names(other)[: len(NAMES)] == NAMES
    shown = [each.json("show") for each in (other, gm)]
    for each in shown:
        each["areas"].sort(key=lambda area: area["name"])
    assert shown[0] == shown[1]
    written = tomllib.loads(other("export"))
    assert written == tomllib.loads(gm("export"))
    assert set().union(*written["creature"]) == set(FIELDS)


@pytest.mark.parametrize("kind", ["toml", "csv", "tsv", "txt"])
def test_an_empty_encounter_survives_export_and_load(gm, tmp_path, kind):
    path = tmp_path / f"out.{kind}"
    gm("export", path)
    gm("add Ila")
    assert "Loaded 0 creatures" in gm("load", path)
    assert names(gm) == []


def test_an_exported_csv_is_plain_and_runs_no_formula(gm, saved, tmp_path):
    gm("load", saved("name,team,depth\n=SUM(A1),@x,-3\n-3\n007\nIla\n"))
    gm("export", tmp_path / "out.csv")
    with open(tmp_path / "out.csv", encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    assert [row["name"] for row in rows] == ["'=SUM(A1)", "'-3", "'007", "Ila"]
    assert (rows[0]["team"], rows[0]["depth"], rows[0]["format"]) == ("'@x", "-3", "1")


def test_exported_toml_is_utf_8_whatever_the_console(gm):
    gm("add 人魚")
    command = [sys.executable, "-m", "depthdie", "--encounter", gm.path, "export"]
    printed = subprocess.check_output(command, env={**os.environ, "PYTHONIOENCODING": "cp1252"})
    assert tomllib.loads(printed.decode())["creature"][0]["name"] == "人魚"


def test_a_second_fight_keeps_the_partys_dice_and_can_be_undone(gm, saved):
    gm("load example:reef")
    gm("pair Ila --device a1b2c3")
    gm("next --round")
    before = gm.json("show")
    after = gm.json("load", saved("name\nila\nCrab\n"))
    assert after["round"] == 1
    assert [one["device"] for one in after["creatures"]] == ["a1b2c3", None]
    gm("undo")
    assert gm.json("show") == before


def test_adding_is_all_or_nothing(gm, saved):
    gm("add Ila")
    message = gm.refused("load --add", saved("name\nCrab\nILA\n"))
    assert "row 3, field name: 'ILA' is already in the encounter" in message
    gm("load --add", saved("name\nCrab\n"))
    assert names(gm) == ["Ila", "Crab"]


def test_json_stays_one_object_beside_the_notices(gm, saved, tmp_path):
    result = gm.invoke("load --json", saved("name,xp,depth\nIla,3,10\n"))
    assert json.loads(result.stdout)["notices"] == ["Ignored the column 'xp'."]
    assert "OFF THE TABLE" in result.stderr
    assert gm.json("export") == {"file": None, "format": "toml", "count": 1, "text": gm("export")}
    path = tmp_path / "out.csv"
    assert gm.json("export", path) == {"file": str(path), "format": "csv", "count": 1}


@pytest.mark.parametrize("verb", ["export", "show --svg"])
def test_nothing_is_written_over_an_encounter_or_a_folder(gm, tmp_path, verb):
    gm("add Ila")
    Gm(tmp_path / "other.db")("add Bram")
    (tmp_path / "link.toml").symlink_to(gm.path)
    for name in ("e.db", "e.db-wal", "other.db", "link.toml"):
        assert "holds an encounter" in gm.refused(verb, tmp_path / name)
    assert "is a folder" in gm.refused(verb, tmp_path)
    assert "There is no folder" in gm.refused(verb, tmp_path / "gone" / "out.toml")


@pytest.mark.parametrize("verb", ["export", "show --svg"])
def test_only_an_unchanged_file_of_its_own_is_replaced_without_force(gm, saved, tmp_path, verb):
    gm("add Ila")
    path = tmp_path / "out.csv"
    gm(verb, path)
    first = path.read_bytes()
    gm("add Bram")
    gm(verb, path)
    assert path.read_bytes() != first
    for own_work in (path.read_bytes() + b"Eel\r\n", b"PK\3\4 a workbook"):
        path.write_bytes(own_work)
        assert "--force" in gm.refused(verb, path)
        assert path.read_bytes() == own_work
    gm(verb, path, "--force")
    assert b"Bram" in path.read_bytes()
    assert "holds an encounter" in gm.refused(verb, gm.path, "--force")


def test_a_bestiary_survives_a_pick_and_an_export_even_if_export_wrote_it(gm, tmp_path):
    gm("load example:reef")
    gm("export", bestiary := tmp_path / "bestiary.csv")
    whole = bestiary.read_bytes()
    assert "--force" in gm.refused("show --svg", bestiary)
    gm("load --pick Ila", bestiary)
    assert "--force" in gm.refused("export", bestiary)
    assert bestiary.read_bytes() == whole


def test_with_no_private_file_it_still_exports_and_then_asks(gm, tmp_path, private_path):
    private_path.mkdir(parents=True)
    gm("export", tmp_path / "out.toml")
    gm("add Ila")
    assert "--force" in gm.refused("export", tmp_path / "out.toml")


def test_a_csv_with_accents_tells_excel_that_it_is_utf_8(gm, tmp_path):
    gm("add Zoë")
    gm("export", tmp_path / "out.csv")
    assert (tmp_path / "out.csv").read_bytes().startswith(b"\xef\xbb\xbfname,")


def test_a_failed_export_leaves_the_old_file_whole(gm, saved, monkeypatch):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    gm("add Ila")
    path = saved("name\nBram\n")
    monkeypatch.setattr(os, "fsync", full_disk)
    assert "No space left" in gm.refused("export --force", path)
    assert path.read_text() == "name\nBram\n"
    assert not list(path.parent.glob("*.tmp"))


def test_a_broken_workbook_and_an_export_to_one_are_refused_with_the_way_out(gm, saved):
    path = saved(b"PK\3\4", "fight.xlsx")
    assert "Use a .csv file" in gm.refused("load", path)
    assert "Use a .csv file" in gm.refused("export", path)


def test_the_examples_are_listed_and_load_without_a_remark(gm):
    assert files.example_names() == ["ceph", "reef", "sky", "trench"]
    for name in files.example_names():
        assert f"example:{name}" in gm("load --help")
        assert f"example:{name}" in gm.refused("load example:nowhere")
        assert gm.invoke(f"load example:{name}").stderr == ""


def test_the_reef_has_a_flank_to_gain_and_a_fireball_to_place(gm):
    gm("load example:reef")
    assert gm.json("flanks")["flanks"] == []
    gm("down Ila 2")
    assert [(f["victim"], f["pair"]) for f in gm.json("flanks")["flanks"]] == [
        ("Shark", ["Ila", "Bram"])
    ]
    assert len(gm.json("aim sphere 20 --by Coral")["options"][0]["foes"]) == 5


def test_the_sky_is_a_fight_under_5e_far_above_the_table(gm):
    gm("load example:sky")
    assert gm.json("rules")["rules"] == "5e"
    assert gm.json("range Wren Drake")["feet"] == 60
    assert "PULL" not in (climb := gm("up Drake 20")) and "OFF THE TABLE" not in climb
    gm("undo")
    gm("up Ash 2")
    assert [flank["pair"] for flank in gm.json("flanks")["flanks"]] == [["Ash", "Isolde"]]


def test_the_ceph_example_gives_the_articles_verdicts(gm):
    gm("load example:ceph")
    pairs = [flank["pair"] for flank in gm.json("flanks")["flanks"]]
    assert pairs == [["Ceph1", "Ceph3"], ["Ceph1", "Ceph4"], ["Ceph2", "Ceph3"]]


@pytest.mark.parametrize("how", ["--add", "--keep=foes"])
def test_a_load_can_put_everybody_on_one_team_round_one_cube(gm, tmp_path, how):
    (tmp_path / "party.csv").write_text(
        "name,size,depth\nIla,,-2\nBram,,-2\nHorse,large,-2\nGull,,5\n"
    )
    gm("add Rock --at C4-2")
    gm("load", tmp_path / "party.csv", how, "--team", "party", "--at", "C4")
    _, *party = everybody = gm.json("show")["creatures"]
    cubes = [tuple(cube) for one in everybody for cube in one["cubes"]]
    assert len(set(cubes)) == len(cubes) == 12
    assert [(one["team"], one["depth"]) for one in party] == [("party", -2)] * 3 + [("party", 5)]
    assert max(abs(x - 3) + abs(y - 4) for x, y, _ in cubes) <= 4
