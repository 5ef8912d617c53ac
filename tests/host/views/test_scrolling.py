"""What a view shows when its frame is too small for everything."""

import pytest

from depthdie.views import Frame, Overlay, plan_view, side_view
from tests.host.views.scenes import drawn, scene_of

MELEE = "J12-4 L12-4 K10-3 I14-6 M13-8 K12-5 K13-6 J11-3 L14-7 M11-6 N12-8 H12-5 K11-7 L13-5"
MELEE += " J14-8 I10-4"


def melee(**more):
    places = [*MELEE.split(), "B2+6"]
    return scene_of(**{f"Fish{chr(97 + i)}": f"at={at}" for i, at in enumerate(places)}, **more)


@pytest.mark.parametrize("draw", [plan_view, side_view])
@pytest.mark.parametrize("selected", [None, 1, 3, 11, 12])
def test_it_opens_on_the_fight_wherever_in_it_the_selected_is(draw, selected):
    height = 6 if draw is plan_view else 7
    assert draw(melee(), Frame(25, height), Overlay(selected)).hidden == {17}


def test_an_origin_left_from_an_emptier_map_does_not_keep_it_on_empty_water():
    scene = melee(Reef="at=A1-9 span=14x14x1 terrain=yes")  # It leaves no empty squares to fold.
    assert plan_view(scene, Frame(25, 6, (1, 1)), Overlay(3)).hidden == {17}


def test_empty_layers_go_before_any_creature_does_the_furthest_first():
    def layers(height):
        view = side_view(melee(), Frame(39, height), Overlay(1))
        assert not view.hidden
        return [view.hit(0, y).depth for y in range(1, view.height)]

    assert layers(8) == [6, -3, -4, -5, -6, -7, -8]
    assert layers(9) == [6, -3, -4, -5, -6, -7, -8, -9]


def column(count):
    return scene_of(**{f"Fish{row}": f"at=A{row}" for row in range(1, count + 1)})


def test_following_scrolls_just_enough_to_show_the_neighbours_too():
    def top(selected, start):
        return plan_view(column(30), Frame(20, 9, (1, start)), Overlay(selected)).origin[1]

    assert [top(selected, 11) for selected in (13, 16, 17, 18, 12, 25)] == [11, 11, 12, 13, 10, 20]


def test_drawing_again_from_its_own_origin_changes_nothing():
    for draw in (plan_view, side_view):
        origin = None
        for selected in range(1, 18):
            view = draw(melee(), Frame(20, 5, origin), Overlay(selected))
            origin = view.origin
            assert selected not in view.hidden
            assert drawn(draw(melee(), Frame(20, 5, origin), Overlay(selected))) == drawn(view)
