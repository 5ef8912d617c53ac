"""Names, teams and groups, within a fight and from one to the next."""

import pytest

from depthdie.api import Fight
from depthdie.views import Scene


def names(gm):
    return [one["name"] for one in gm.json("show")["creatures"]]


def dice(gm):
    return {one["name"]: one["device"] for one in gm.json("show")["creatures"] if one["device"]}


def tags(gm):
    with Fight(gm.path) as fight:
        return {piece.tag: piece.fighter.name for piece in Scene(fight.store.read()).pieces}


@pytest.fixture
def reef(gm):
    gm("load example:reef")
    gm("pair Ila --device aaa")
    gm("pair Shark --device bbb")
    return gm


@pytest.fixture
def crabs(tmp_path):
    (tmp_path / "crabs.csv").write_text("name,team\nCrab,foes\nIla,party\n")
    return tmp_path / "crabs.csv"


def test_a_tag_or_a_start_is_a_name(reef):
    for typed, name in (("f3", "Fish3"), ("SE", "Serpent"), ("man", "Manta")):
        assert reef.json("up", typed)["name"] == name
    assert "could be Shark or Serpent" in reef.refused("up s")
    assert "no creature named" in reef.refused("up", " ")


def test_a_tag_outlasts_a_removal_and_gives_way_only_to_a_whole_name(gm):
    gm("add Shark")
    gm("add Shade")
    gm("remove Shark")
    assert tags(gm) == {"Sa": "Shade"}
    gm("add Sa")
    assert [gm.json("up", tag)["name"] for tag in tags(gm)] == ["Shade", "Sa"]


def test_remove_takes_no_start_of_a_name(reef):
    for start in ("Ser", "Se"):
        assert "only a part of a name" in reef.refused("remove", start)
    assert reef("remove F2") == "Removed Fish2.\n"


def test_a_point_that_is_a_cube_and_a_tag_stays_the_cube(reef):
    answer = reef.invoke("blast sphere 5 --at F3")
    assert "sphere at F3 " in answer.stdout and "write Fish3" in answer.stderr
    assert "Manta" in reef.json("blast sphere 5 --at man")["caught"]
    assert "Fish3" in reef("range Ila F3")


def test_the_party_outlasts_a_fight(reef, crabs):
    for line in ("set Ila --hp 7", "init --roll", "next --round", "up Ila 13"):
        reef(line)
    assert "That freed the die of Shark." in reef("load", crabs, "--keep", "PARTY")
    assert names(reef) == ["Ila", "Bram", "Coral", "Tove", "Crab"]
    wanted = {
        "device": "aaa",
        "depth": 12,
        "hp": 7,
        "init": None,
        "moved": 0,
        "climb": 0,
        "pull_check": False,
    }
    assert {key: reef.creature("Ila")[key] for key in wanted} == wanted
    assert (reef.json("show")["round"], reef.json("show")["active"]) == (1, None)
    reef("undo")
    assert dice(reef) == {"Ila": "aaa", "Shark": "bbb"}
    assert "Did you mean party?" in reef.refused("load", crabs, "--keep", "prty")


def test_a_name_that_returns_gets_its_die_back_if_that_is_still_free(reef, crabs):
    reef("load", crabs)
    assert "Shark has its die back." in reef("add Shark")
    reef("remove Ila Shark")
    reef("pair Crab --device bbb")
    reef("load example:reef")
    assert dice(reef) == {"Ila": "aaa"}
    reef("unpair Ila")
    reef("load", crabs)
    assert dice(reef) == {"Crab": "bbb"}


def test_a_whole_team_is_exported_or_removed(reef):
    assert reef.json("export --team Party")["count"] == 4
    reef("remove Tove --team foes")
    assert names(reef) == ["Ila", "Bram", "Coral"]
    assert "Name those to remove" in reef.refused("remove", code=2)


def test_a_third_team_and_a_slip_in_a_team_get_one_notice_each(reef):
    [slip, third] = reef.json("add Mer --team prty")["notices"]
    assert "'party' and 'prty' are two teams" in slip
    assert "a foe to both 'party' and 'foes'" in third
    assert reef.json("add Mer2 --team prty")["notices"] == []
    assert reef.json("add Wreck --team rocks --terrain")["notices"] == []
    assert "'crabs' is a team of its own" in reef.invoke("set Mer --team crabs").stderr


def test_a_group_spreads_over_the_nearest_free_cubes_of_its_layer(gm):
    gm("add Wreck --terrain --span 2x1x3 --at A1-1")
    gm("add Above --at A2+1")
    fish = gm.json("add Fish --size small --at A1 --count 4 --spread")["creatures"]
    assert sorted(one["cubes"][0] for one in fish) == [[1, 2, 0], [1, 3, 0], [2, 2, 0], [3, 1, 0]]
    gm("add Manta --size large --at B2 --count 9 --spread")
    gm("add Eel --body B2,C2,C3-1 --count 3 --spread")
    cubes = [tuple(cube) for one in gm.json("show")["creatures"] for cube in one["cubes"]]
    assert len(cubes) == len(set(cubes)) and min(min(cube[:2]) for cube in cubes) == 1
    assert "no square to spread from" in gm.refused("add Cod --count 2 --spread")


def test_a_new_fight_has_no_floor_and_says_so_but_reinforcements_leave_it(reef, crabs):
    reef("rules --floor -20")
    assert reef.json("load --add --pick Crab", crabs)["floor"] == -20
    assert "There is no floor." in reef("load", crabs)
    assert "floor" not in reef("load", crabs)


def test_several_teams_can_be_kept(reef, crabs):
    reef("add Wreck --terrain --team scenery")
    assert "kept 5 of party and scenery" in reef("load --keep party --keep scenery", crabs)
    assert names(reef) == ["Ila", "Bram", "Coral", "Tove", "Wreck", "Crab"]


def test_a_kept_name_that_the_file_gives_to_another_team_is_refused(reef, crabs):
    crabs.write_text("name\nila\n")
    refusal = reef.refused("load --keep party", crabs)
    assert "Ila of party is kept, and crabs.csv has that name in foes" in refusal


@pytest.mark.parametrize("change", ["--at none", "--body none", "--segments 2"])
def test_a_serpent_that_loses_segments_says_whose_dice_are_freed(gm, change):
    gm("add Eel --body C4,D4,E4")
    gm("pair Eel --segment 3 --device aaa")
    assert "That freed the die of Eel #3." in gm(f"set Eel {change}")


def test_a_count_of_tiny_creatures_fills_a_cube_before_the_next(gm, tmp_path):
    (tmp_path / "fish.csv").write_text("name,size,at,count\nFish,tiny,C3,5\n")
    gm("load", tmp_path / "fish.csv")
    gm("add Gnat --size diminutive --at C3 --count 19 --spread")
    cubes = [tuple(one["cubes"][0]) for one in gm.json("show")["creatures"]]
    assert [cubes.count(cube) for cube in dict.fromkeys(cubes)] == [4, 19, 1]
    assert "too many" not in gm("show")
