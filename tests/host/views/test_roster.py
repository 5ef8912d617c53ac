import re

import pytest

from depthdie.encounter.model import Pairing
from depthdie.encounter.move_record import Move
from depthdie.encounter.preview import tried
from depthdie.link.port_lock import DieStatus
from depthdie.views import Frame, Overlay, Scene, roster_view
from tests.host.views.scenes import drawn, scene_of, turn_of, with_table

FIGHT = {
    "Wreck": "terrain=yes at=H8-5",
    "Latecomer": "at=A9 hidden=yes",
    "Sahuagin": "init=9 hp=112 at=K12-3",
    "Ila": "team=party init=17 hp=24 con=2 speed=30 at=J12-6",
    "Bram": "team=party init=12 hp=31 at=L12-3",
    "Eel": "team=party init=20 hp=-2 at=K14-7",
}


def fight():
    """Ila has just risen to flank, past her Con."""
    encounter = with_table(scene_of(**FIGHT), floor=-6).encounter
    outcome, encounter = tried(encounter, Move(encounter.named("Ila").id, 3))
    encounter.put(outcome.fighter._replace(dice=(Pairing("aaaaaa", 1, ""),)))
    encounter.put(encounter.named("Bram")._replace(dice=(Pairing("bbbbbb", 1, ""),)))
    return turn_of(Scene(encounter), "Ila")


DICE = [DieStatus("aaaaaa", "COM3", -3), DieStatus("bbbbbb", "COM4", -3, online=False)]


def test_it_is_in_turn_order_only_while_an_order_runs():
    def names(scene):
        return " ".join(piece.fighter.name for piece in scene.in_turn_order)

    assert names(scene_of(**FIGHT)) == "Latecomer Sahuagin Ila Bram Eel Wreck"
    assert names(fight()) == "Eel Ila Bram Sahuagin Latecomer Wreck"
    view = roster_view(fight())
    assert [view.hit(0, y).fighter for y in range(1, 7)] == [6, 4, 5, 3, 2, 1]


def test_with_room_it_says_everything_in_words():
    assert drawn(roster_view(fight(), dice=DICE)) == [
        "      Name       Team   Init  HP   At     Climb  Die   State",
        " ●Ee  Eel        party  20    -2   K14-7  0/10         BELOW FLOOR dying",
        "►●Il  Ila        party  17    24   J12-3  3/2    ok    PULL flanking 15/30 ft",
        " ●Br  Bram       party  12    31   L12-3  0/10   LOST  flanking",
        " ×Sa  Sahuagin   foes   9     112  K12-3  0/10         flanked",
        " ×La  Latecomer  foes              A9     0/10         hidden",
        " ▒Wr  Wreck                        H8-5                terrain",
    ]


@pytest.mark.parametrize("width", range(35, 60))
def test_a_narrow_pane_keeps_the_name_number_hit_points_place_and_what_is_urgent(width):
    _, eel, ila, bram, foe, *_ = drawn(roster_view(fight(), Frame(width, 9), dice=DICE))
    assert {"►●Il", "Ila", "17", "24", "J12-3", "PULL"} <= set(ila.split())
    assert "3/2" in ila or width < 42
    assert "LOST" in bram
    assert "FLOOR" in eel
    assert {"9", "112", "K12-3"} <= set(foe.split())
    assert "Sahu" in foe
    assert foe.endswith(("flanked", "!"))


def test_it_scrolls_to_show_who_is_next_too():
    view = roster_view(fight(), Frame(42, 4, origin=(0, 0)), Overlay(selected=5))
    assert [view.hit(0, y).fighter for y in (1, 2, 3)] == [4, 5, 3]


@pytest.mark.parametrize("width", range(30, 60))
def test_a_climb_is_in_sight_however_narrow_it_is(width):
    encounter = fight().encounter
    encounter.put(encounter.named("Ila")._replace(con=12))
    ila = drawn(roster_view(Scene(encounter), Frame(width, 7), dice=DICE))[2]
    assert any(words in ila for words in ("3/12", "climb 3", "3up"))
    assert not re.search(r"\d\w?…", ila), "a number was cut short"


@pytest.mark.parametrize(
    ("status", "shown"),
    [
        ({"battery": 80}, "ok 80%"),
        ({"battery": 15, "faults": ("battery-low",)}, "LOW 15%"),
        ({"battery": 15, "faults": ("battery-low",), "depth": -4}, "→-4"),
        ({"battery": 15, "faults": ("battery-low", "no-panel")}, "FAULT"),
        ({"faults": ("battery-flat",), "online": False}, "FLAT"),
        ({"asleep": True, "online": False}, "asleep"),
    ],
)
def test_it_shows_a_dies_battery_and_why_it_is_silent(status, shown):
    assert f" {shown} " in drawn(roster_view(fight(), dice=[DICE[0]._replace(**status)]))[2]
