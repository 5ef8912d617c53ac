"""A player aims, and the GM accepts."""

import pytest

from depthdie.web import live_fight
from tests.support.gm import moves_of


def aim(page, shape, feet, *cube):
    point = "".join(f"&{axis}={2 * part}" for axis, part in zip("xyz", cube, strict=False))
    return page.read(f"aim?shape={shape}&feet={feet}&height=10{point or '&best'}")


@pytest.mark.parametrize("rules", ["endless-blue", "5e"])
@pytest.mark.parametrize("shape", ["sphere", "cone", "line", "cube", "cylinder", "emanation"])
def test_what_is_accepted_catches_those_that_the_player_was_shown(gm, ila, rules, shape):
    gm(f"rules {rules}")
    before, plan = gm.json("show"), aim(ila, shape, 15, 4, 4, -3)
    assert ila.post("propose", **plan["order"]).status == 200
    assert gm.json("show") == before
    caught, said = gm.json("accept")["caught"], " ".join(words for words, _ in plan["lines"])
    assert "Shark" in caught
    for name in ("Shark", "Bram", "Coral", "Tove", "Manta"):
        assert (name in said) == (name in caught)


@pytest.mark.parametrize("shape", ["sphere", "cone"])
def test_the_best_place_is_the_gms_best(gm, ila, shape):
    ila.post("propose", **aim(ila, shape, 20)["order"])
    assert gm.json("accept")["caught"] == gm.json(f"aim {shape} 20 --by Ila")["options"][0]["foes"]


def test_it_waits_for_the_gm_who_alone_is_told_of_the_hidden(gm, ila):
    gm("set Shark --hidden")
    plan = aim(ila, "cube", 5, 4, 4, -3)
    ila.post("propose", **plan["order"])
    assert plan["lines"] == [["It catches no foe.", ""]]
    assert "It would catch Shark. `depthdie accept` places it." in " ".join(gm("show").split())


def test_a_new_one_takes_the_place_of_the_last_and_an_undo_brings_it_back(gm, site, ila):
    ila.post("propose", shape="cube", feet=5, at="A1")
    site.seats["Bram"].post("propose", shape="cube", feet=5, at="G2+3")
    ila.post("propose", shape="cube", feet=5, at="D4-3")
    gm("shift 2")
    assert gm.json("accept Ila")["caught"] == ["Shark"]
    gm("undo")
    assert [gm.json("accept")["caught"] for _ in "ab"] == [["Manta"], ["Shark"]]
    assert "no such spell" in gm.refused("accept")


@pytest.mark.parametrize("line", ["dismiss", "next", "load example:reef", "open Other --new"])
def test_one_that_the_gm_has_passed_over_lapses(gm, ila, line):
    ila.post("propose", shape="cube", feet=5, at="D4-3")
    gm(line)
    assert "no such spell" in gm.refused("accept")


def test_it_does_not_stop_a_move_from_being_taken_back(gm, ila):
    ila.post("move", to="A1")
    ila.post("propose", shape="cube", feet=5, at="D4-3")
    assert ila.post("take-back").json["cubes"] == [[3, 4, -1]]


def test_with_no_squares_it_is_aimed_by_depth(gm, ila):
    gm("load example:trench")
    plan = aim(ila, "sphere", 5, 1, 1, -8)
    ila.post("propose", **plan["order"])
    assert plan["lines"][0][0] == "It may catch Angler."
    assert gm.json("accept")["caught"] == ["Angler"]


@pytest.mark.parametrize("shape", ["cone", "line", "emanation"])
def test_with_no_squares_a_player_is_not_caught_in_their_own_spell(gm, ila, shape):
    gm("load example:trench")
    plan = aim(ila, shape, 15, 1, 1, gm.creature("Ila")["depth"])
    ila.post("propose", **plan["order"])
    assert "you" not in " ".join(words for words, _ in plan["lines"])
    assert "Ila" not in gm.json("accept")["caught"]


@pytest.mark.parametrize(
    "fields",
    [
        {"shape": "emanation", "feet": -5, "at": "A1"},
        {"shape": "cylinder", "feet": 20, "at": "A1"},
        {"shape": "wall", "feet": 20, "at": "A1"},
        {"shape": "sphere", "feet": 7, "at": "A1"},
        {"shape": "sphere", "feet": 5000, "at": "A1"},
        {"shape": "sphere", "feet": 20, "at": "Shark"},
        {"shape": "cone", "feet": 20, "at": "C4-1"},
    ],
)
def test_a_spell_that_is_not_possible_is_refused(gm, ila, fields):
    assert ila.post("propose", **fields).status == 400
    assert "aims" not in gm("log")


def test_the_screen_can_aim_nothing(site):
    assert site.screen.get("aim?shape=sphere&feet=20").status == 403
    assert site.screen.post("propose", shape="cube", feet=5, at="A1").status == 403


def test_a_phones_own_timing_decides_which_taps_are_one_move(gm, ila, monkeypatch):
    monkeypatch.setattr(live_fight, "SETTLE_SECONDS", 0)
    for cubes, continues in ((13, False), (-1, True), (-1, False)):
        ila.post("step", cubes=cubes, continues=continues)
    assert (len(moves_of(gm)), gm.creature("Ila")["pull_check"]) == (2, False)
