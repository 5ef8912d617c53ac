"""Several fights, and one party. The expected values are model-labelled."""

import pytest

from tests.support.gm import play


@pytest.fixture
def reef(gm):
    """It is the Shark's turn in the Reef, and Sky is open."""
    play(gm, "load example:reef; fights --rename Reef; init Ila 20 Shark 10; next")
    play(gm, "blast emanation 10 --at Shark --name Blood --rounds 3; carry Shark Bram; up Shark")
    play(gm, "rules --floor -9; mark Shark Ila dazed --rounds 2")
    gm.as_left = gm.json("show")
    gm("open Sky --new")
    return gm


def names(gm):
    return [one["name"] for one in gm.json("show")["creatures"]]


def test_a_new_fight_has_the_party_with_no_squares(reef):
    shown = reef.json("show")
    assert names(reef) == ["Ila", "Bram", "Coral", "Tove"]
    assert (shown["fight"], shown["areas"], shown["floor"], shown["order"]) == ("Sky", [], None, [])
    assert {(str(one["cubes"]), one["carried_by"]) for one in shown["creatures"]} == {("[]", None)}
    assert reef.json("fights") == {"fights": ["Reef", "Sky"], "open": "Sky"}


@pytest.mark.parametrize(
    "lines",
    [
        "open Reef",
        "undo",
        "open reef; undo; redo",
        "rules 5e; add Roc --at C4; carry Roc Ila; up Roc 9; shift 2; open Re",
        "open Deep --new; load example:trench; open Sky; open Reef",
        "remove Ila; add Ila --team party --at A1; open Reef",
        "remove --team party; open Reef",
        "set Ila --team foes --hidden; open Reef",
    ],
)
def test_a_fight_goes_on_where_it_was_left(reef, lines):
    assert play(reef, f"{lines}; show") == reef.as_left


def test_the_partys_wounds_and_conditions_follow_it(reef):
    play(reef, "rules 5e; hit Ila 5; unmark Ila dazed; mark Ila poisoned; open Reef")
    ila = reef.creature("Ila")
    assert (ila["hp"], ila["cubes"], ila["conditions"][0]["name"]) == (19, [[3, 4, -1]], "poisoned")
    assert reef.json("rules")["rules"] == "endless-blue"


def test_preparing_a_fight_under_other_rules_heals_nobody(reef):
    play(reef, "open Reef; hit Ila 31; open Sky; rules 5e; open Reef")
    assert reef.creature("Ila")["hp"] == -7


def test_a_load_keeps_the_party_and_gives_it_the_files_places(reef, tmp_path):
    (tmp_path / "sky.csv").write_text("name,team,at,hp,init,hidden\nila,party,H8+6,99,18,yes\n")
    reef("hit Ila 5")
    assert "the file has others" in reef.json("load", tmp_path / "sky.csv")["notices"][-1]
    ila = reef.creature("Ila")
    assert (ila["hp"], ila["cubes"], ila["init"], ila["hidden"]) == (19, [[8, 8, 6]], 18, True)


def test_a_files_friendly_mount_joins_the_party_and_replaces_nobody(reef, tmp_path):
    (tmp_path / "sky.csv").write_text("name,team\nGriffon,party\nKite,\n")
    reef("load", tmp_path / "sky.csv")
    assert names(reef) == ["Ila", "Bram", "Coral", "Tove", "Griffon", "Kite"]
    assert "New to it, with no square: Griffon." in reef("open Reef")


def test_one_who_is_added_again_comes_back_with_its_wounds(reef):
    play(reef, "hit Ila 5; remove Ila; add ila --team party --hp 30 --ac 17; open Reef")
    assert [reef.creature("ila")[key] for key in ("hp", "max_hp", "ac", "con")] == [19, 30, 17, 12]
    assert "ila" in [one["name"] for one in reef.json("open Sky")["creatures"]]


def test_one_who_leaves_a_fight_stays_out_of_it_and_keeps_its_wounds(reef):
    play(reef, "hit Ila 5; remove Ila; open Reef")
    assert reef.creature("Ila")["hp"] == 19
    reef("open Sky")
    assert "Ila" not in names(reef)


def test_a_newcomer_joins_every_fight_and_a_foe_of_that_name_gives_way(reef):
    reef("add Manta --team party --hidden")
    assert "the other is Manta1" in reef("open Reef")
    assert (reef.creature("Manta")["hidden"], reef.creature("Manta")["cubes"]) == (True, [])
    assert reef.creature("Manta1")["cubes"]


def test_each_fight_has_its_own_rolls(reef):
    question = "mapless radius 20 --density average"
    assert "holds for" in reef(question)
    reef("open Reef")
    assert "holds for" in reef(question)
    reef("open Sky")
    assert "rolled earlier" in reef(question)


def test_a_deleted_fight_comes_back_with_an_undo(reef):
    assert reef.json("fights --delete Reef")["fights"] == ["Sky"]
    assert play(reef, "undo; open Reef") == reef.as_left


def test_a_move_of_another_fight_cant_be_undone(reef):
    [move] = (one["id"] for one in reef.json("log")["log"] if one["kind"] == "move")
    assert "changed fights" in reef.refused("undo", move)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("open Raef", "Did you mean Reef?"),
        ("open reef --new", "already a fight named Reef"),
        ("fights --rename REEF", "already a fight named Reef"),
        ("fights --delete Sky", "Sky is open"),
        ("fights --delete Re", "only a part of a name"),
    ],
)
def test_what_is_refused(reef, line, cause):
    assert cause in reef.refused(line)
