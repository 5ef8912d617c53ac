"""What a die is told of lasting areas."""

import pytest

from depthdie.api import Fight
from depthdie.link.die_scene import SceneLines
from shared_rules.wire.line import decode
from shared_rules.wire.scene import label_at
from tests.support.gm import play

DIE = "3fa91c"


def layers(gm):
    with Fight(gm.path) as fight:
        encounter, scene = fight.store.read(), SceneLines(DIE)
    scene.update(encounter, *encounter.holder_of(DIE))
    return decode(scene.closing.strip())["areas"] or ""


@pytest.mark.parametrize(
    "own", ["--at C3", "--at B2 --size huge", "--body A3,B3+1,C3+2", "--depth 1 --size large"]
)
def test_at_each_depth_it_shows_what_the_host_would_find_there(gm, own):
    play(gm, f"rules d20; add Ila {own}; pair Ila --device {DIE}; add Odo --at D4-7")
    play(gm, "blast sphere 10 --at D3+5 --name Fog; blast cube 10 --depth 11 --name Web")
    play(gm, "blast emanation 5 --at Odo --name Aura; blast emanation 30 --at Ila --name Own")
    told, seen = layers(gm), set()
    for depth in range(-14, 15):
        areas = play(gm, f"set Ila --depth {depth}; areas")["areas"]
        inside = [area["name"] for area in areas if "Ila" in area["caught"]]
        assert label_at(depth, told).rstrip("?+") == "".join(inside[:1]), depth
        seen.update(inside)
    assert "Web" in seen and "Own" not in seen


def test_a_mounts_emanation_holds_its_rider_at_every_depth(gm):
    play(gm, f"add Ila --at C3; pair Ila --device {DIE}; add Steed --at C3; carry Steed Ila")
    gm("blast emanation 5 --at Steed --name 'Aura of Life'")
    assert {label_at(depth, layers(gm)) for depth in (-9, 0, 9)} == {"Life"}


def test_the_longest_scene_fits_a_line(gm):
    body = ",".join(f"ZA{900 + row}-90" for row in range(64))
    play(gm, f"rules d20; add Wyrm --body {body}; pair Wyrm --device {DIE} --segment 64")
    for depth in range(-99, -79):
        gm(f"blast cube 5 --depth {depth} --name", f"a b c {-depth}")
    gm("blast emanation 1000 --at Wyrm")
    assert label_at(-90, layers(gm)) == "a b c 90?"
