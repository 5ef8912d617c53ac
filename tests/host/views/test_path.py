"""A turn's path on the maps and in the players' picture."""

from xml.etree import ElementTree

import pytest


@pytest.fixture
def sky(gm):
    for line in ("rules 5e", "add Nerys --team party --at E5", "add Skua --at A5+4"):
        gm(line)
    gm("init Skua 20 Nerys 10")
    return gm


def corners(gm, tmp_path):
    gm("show --svg", tmp_path / "fight.svg")
    groups = ElementTree.parse(tmp_path / "fight.svg").iterfind(".//*[@class='path']")
    return [len(group[0].get("points").split()) for group in groups]


def test_both_maps_mark_the_start_and_each_cube_on_the_way(sky):
    assert "•" not in sky("show")
    sky("move Skua E5+1 I5+4")
    maps, key, _ = sky("show").partition("○• path")
    assert (maps.count("○"), maps.count("•"), key) == (2, 6 + 7, "○• path")


def test_a_teleport_passes_through_nothing(sky):
    sky("move Skua I5+4 --teleport")
    maps = sky("show").partition("○• path")[0]
    assert (maps.count("○"), maps.count("•")) == (2, 0)


def test_the_picture_has_it_until_the_turn_ends(sky, tmp_path):
    sky("move Skua E5+1 I5+4")
    assert corners(sky, tmp_path) == [3]
    sky("next")
    assert corners(sky, tmp_path) == []


def test_players_do_not_see_where_a_creature_hid(sky, tmp_path):
    for line in ("set Skua --hidden", "move Skua B2+4 C2+4", "set Skua --no-hidden"):
        sky(line)
    assert corners(sky, tmp_path) == []
    sky("move Skua F4+2")
    assert corners(sky, tmp_path) == [2]
