"""Tags, colours, numbers and aims that give no hidden creature away."""

import pytest

from depthdie.api import Fight
from depthdie.encounter.players import seen_by_players
from depthdie.views import Scene
from tests.support.gm import play


def labels(gm, for_players=False):
    with Fight(gm.path) as fight:
        encounter = fight.store.read()
    scene = Scene(seen_by_players(encounter) if for_players else encounter)
    return {piece.fighter.name: (piece.tag, piece.colour) for piece in scene.pieces}


def test_the_gm_and_the_players_have_one_tag_and_colour_whoever_hides_or_leaves(gm):
    play(gm, "add Shade --team spies --hidden; add Shark --count 2; add Squid --count 2 --team ink")
    play(gm, "add Shaman --team cult; add Imp --team imps")
    first = labels(gm)
    assert (first["Shaman"][0], first["Shark1"][0]) == ("Sh", "S1")
    assert len({colour for _, colour in first.values()}) == 5
    for line in ("set Shark1 --hidden", "remove --team ink", "set Shade --no-hidden", "undo"):
        gm(line)
        assert labels(gm, for_players=True).items() < labels(gm).items() <= first.items()


def test_the_gm_is_told_when_a_hidden_one_gives_up_its_tag(gm):
    gm("add Shade --hidden --hp 9")
    assert "Shade's tag is now Sa" in gm("add Shark --hp 9")
    assert "Shark has 4" in gm("hit Sh 5")


def hidden_by_name(gm):
    return {one["name"]: one["hidden"] for one in gm.json("show")["creatures"]}


def test_the_hidden_get_the_highest_numbers(gm):
    gm("add Eel --count 3 --hidden")
    said = gm("add Eel --count 2")
    assert said.startswith("Added Eel1 and Eel2") and "the hidden Eel1 is now Eel4" in said
    assert hidden_by_name(gm) == {f"Eel{n}": n > 2 for n in range(1, 6)}
    assert play(gm, "undo; show")["creatures"][0]["name"] == "Eel1"


@pytest.mark.parametrize("more", ["", "--pick Eel#1 --pick Eel#2"])
def test_and_so_they_do_in_a_file(gm, tmp_path, more):
    (tmp_path / "eels.csv").write_text("name,count,hidden\nEel,2,yes\nEel,3,no\n")
    gm(f"load {more}", tmp_path / "eels.csv")
    assert hidden_by_name(gm) == {f"Eel{n}": n > 3 for n in range(1, 6)}


@pytest.mark.parametrize(
    "lines",
    [
        "add Eel --count 1; set Eel1 --hidden",
        "add Eel --count 1 --hidden; set Eel1 --no-hidden; set Eel1 --hidden",
    ],
)
def test_a_number_that_the_players_have_seen_stays(gm, lines):
    play(gm, f"{lines}; add Eel --count 1")
    assert hidden_by_name(gm) == {"Eel1": True, "Eel2": False}


def test_a_fight_that_was_exported_and_loaded_still_numbers_the_hidden_last(gm, tmp_path):
    gm("add Eel --count 2 --hidden")
    gm("export", tmp_path / "eels.toml")
    gm("load", tmp_path / "eels.toml")
    assert gm("add Eel --count 2").startswith("Added Eel1 and Eel2")


@pytest.mark.parametrize(("shape", "is_named"), [("cone", False), ("sphere", True)])
def test_players_are_not_told_the_depth_that_a_blast_is_cast_from(gm, tmp_path, shape, is_named):
    play(gm, f"add Ila --team party; add Lurk --hidden --depth -7; blast {shape} 30 --depth -7")
    gm("show --svg", tmp_path / "tv.svg")
    assert ("at depth -7" in (tmp_path / "tv.svg").read_text()) == is_named


def test_players_are_not_told_who_cast_a_blast_by_depth_if_it_is_hidden(gm, tmp_path):
    play(gm, "add Ila --team party; add Lurk --hidden; blast cone 30 --depth 0 --by Lurk")
    gm("show --svg", tmp_path / "tv.svg")
    picture = (tmp_path / "tv.svg").read_text()
    assert ("30-ft cone" in picture, "Lurk" in picture) == (True, False)


def test_a_players_aim_is_as_if_no_foe_were_hidden_and_still_spares_a_hidden_ally(gm):
    play(gm, "add Mage --team party --at A1; add Shark --at K10; add Eel --at K14")
    aims = [gm.json(f"aim {shape} --by Mage") for shape in ("sphere 10", "cone 90")]
    play(gm, "add Lurker --at K7 --hidden; add Ghost --hidden")
    assert [gm.json(f"aim {shape} --by Mage") for shape in ("sphere 10", "cone 90")] == aims
    gm("add Rogue --team party --at K10 --hidden")
    assert gm.json("aim sphere 10 --by Mage")["options"][0]["foes"] == ["Eel"]
    assert gm.json("aim sphere 5 --by Lurker")["options"][0]["foes"] == ["Mage"]
