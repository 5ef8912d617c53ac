"""Riders, victims and falls. The expected values are model-labelled."""

import pytest

from depthdie.api import Fight
from depthdie.api.player import NotNow, Player
from tests.support.gm import play

RIDING = (
    "rules d20; add Steed --team party --size large --at C3 --speed 50; "
    "add Nerys --team party --at C3; add Gulper --at E4; carry Steed Nerys"
)


def corner(gm, name):
    return gm.creature(name)["cubes"][0]


def test_a_rider_shares_the_whole_space_of_its_mount(gm):
    """https://paizo.com/threads/rzs2v9gi"""
    play(gm, RIDING)
    assert gm.creature("Nerys")["carried_by"] == "Steed"
    assert gm.creature("Nerys")["cubes"] == gm.creature("Steed")["cubes"]
    assert gm.json("range Nerys Gulper") == {"feet": 5, "threatens": True, "vertical": 0}
    assert "share" not in gm("show")
    assert play(gm, "move Steed C7; range Nerys Gulper")["feet"] == 15
    assert play(gm, "drop Steed; range Nerys Gulper")["feet"] == 20


@pytest.mark.parametrize("who", ["Steed", "Nerys"])
def test_the_mount_makes_the_move_of_either(gm, who):
    assert play(gm, f"{RIDING}; init Nerys 9 Gulper 5; move {who} C9")["provokes"] == ["Gulper"]
    assert [gm.creature(name)["moved"] for name in ("Steed", "Nerys")] == [30, 0]
    assert corner(gm, "Steed") == corner(gm, "Nerys") == [3, 9, 0]
    assert "more than its speed" in gm(f"move {who} C15")
    assert "no number" not in gm("next")
    assert gm.creature("Steed")["moved"] == 0


@pytest.mark.parametrize(
    "lines",
    [
        "set Steed --at H8+2",
        "set Steed --size huge",
        "shift 3",
        "float Nerys 2",
        "up Steed 2; up Nerys; undo",
        "up Steed 2; move Nerys H8; undo 6",
        "drop Nerys; move Nerys H8; undo; undo",
    ],
)
def test_they_stay_together(gm, lines):
    play(gm, f"{RIDING}; {lines}")
    assert gm.creature("Nerys")["cubes"] == gm.creature("Steed")["cubes"]


def test_a_victim_is_dragged_up_and_is_freed_by_a_move_of_its_own(gm):
    play(gm, "add Kraken --size huge --at C3-9 --con none; add Ila --team party --at B3-9")
    said = play(gm, "carry Kraken Ila; up Kraken 11")
    assert (said["provokes"], gm.creature("Ila")["pull_check"]) == ([], True)
    assert "Ila is there already" in gm("move Ila C3")
    assert "Kraken no longer carries Ila." in gm("move Ila B3")
    assert (gm.creature("Ila")["cubes"], corner(gm, "Kraken")) == ([[2, 3, 2]], [3, 3, 2])
    gm("undo")
    assert gm.creature("Ila")["carried_by"] == "Kraken"


def test_a_victims_player_cant_take_back_the_carriers_move(gm):
    play(gm, "add Roc --at C3; add Ila --team party --at C3; carry Roc Ila")
    with Player(gm.path) as player:
        player.swim(1, 3)
        with pytest.raises(NotNow):
            player.take_back(2)


def test_a_carrier_can_be_carried_and_a_victim_never_shrinks(gm):
    play(gm, f"{RIDING}; carry Gulper Steed; move Gulper H8+3")
    assert gm.creature("Nerys")["cubes"] == gm.creature("Steed")["cubes"]
    assert (len(gm.creature("Steed")["cubes"]), corner(gm, "Nerys")) == (8, [8, 8, 3])
    assert "Gulper carries Nerys" in gm.refused("carry Nerys Gulper")
    assert "That leaves Steed in the air" in gm("remove Gulper")
    assert [gm.creature(name)["carried_by"] for name in ("Steed", "Nerys")] == [None, "Steed"]


def test_a_rider_enters_areas_with_its_mount_but_never_its_mounts_own(gm):
    play(gm, f"{RIDING}; blast emanation 5 --at Steed --name Aura; blast cube 5 --at D7 --name Web")
    assert gm.json("move Nerys C12")["enters"] == ["Web"]


@pytest.mark.parametrize(
    ("lines", "feet", "depth", "damage"),
    [
        ("rules 5e", 35, 0, "3d6"),  # https://github.com/foundryvtt/dnd5e/issues/7399
        ("rules pf2e", 35, 0, "17"),
        ("rules pf2e --floor 6", 5, 6, "0"),
        ("rules d20 --floor -60", 335, -60, "20d6"),
        ("rules d20 --floor -9 --surface -1", 40, -1, "4d6"),
        ("rules d20; add Tower --terrain --span 1x1x5 --at C3", 10, 5, "1d6"),
        ("rules d20; add Cloud --terrain --at C3+9; add Wall --terrain --at D3+4", 35, 0, "3d6"),
        ("rules d20; set Skua --depth -2", 0, -2, "0"),
        ("rules d20; shift 9", 35, -9, "3d6"),
        ("rules d20; set Skua --at none", 35, 0, "3d6"),
    ],
)
def test_a_fall(gm, lines, feet, depth, damage):
    fall = play(gm, f"add Skua --at C3+7; {lines}; fall Skua")
    assert (fall["feet"], fall["depth"], fall["damage"]) == (feet, depth, damage)
    assert (gm.creature("Skua")["depth"], gm.creature("Skua")["moved"]) == (depth, 0)


def test_a_rider_falls_with_its_mount_or_off_it(gm):
    play(gm, f"{RIDING}; up Steed 4")
    assert "with Nerys: 2d6 damage each." in gm("fall Steed")
    play(gm, "undo; fall Nerys")
    assert (corner(gm, "Steed")[2], gm.creature("Nerys")["cubes"]) == (4, [[3, 3, 0]])


@pytest.mark.parametrize("line", ["hit Skua 9", "set Skua --down", "mark Skua prone"])
@pytest.mark.parametrize(
    ("rules", "is_offered"),
    [("5e", True), ("endless-blue", False), ("5e --surface 8", False), ("5e --floor 7", False)],
)
def test_the_fall_is_offered_to_one_that_goes_down_in_the_air(gm, line, rules, is_offered):
    play(gm, f"rules {rules}; add Skua --at C3+7 --hp 5")
    assert ("`depthdie fall Skua`" in gm(line)) == is_offered
    if is_offered:
        assert gm.json("fall")["feet"] == 35
    assert "Nobody is down" in gm.refused("fall")


def test_an_export_has_a_riders_own_span(gm):
    play(gm, RIDING)
    with Fight(gm.path) as fight:
        assert "span" not in fight.export().data["text"]


def test_a_mount_with_no_turn_starts_its_riders_in_an_area(gm):
    play(gm, f"{RIDING}; blast cube 5 --at C3 --name Web; init Gulper 9 Nerys 5")
    assert "Nerys and Steed start their turn in Web." in gm("next")
