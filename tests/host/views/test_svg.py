import math
import random
from itertools import combinations
from xml.etree import ElementTree

import pytest

from depthdie.api import Fight
from depthdie.encounter.areas import blast_in_force
from depthdie.views.svg.blast import volume_of
from depthdie.views.svg.subject import cubes_in_reach
from shared_rules.areas import meets
from shared_rules.space import cubes_in
from tests.support.melee import MELEE, lay_melee

SVG = "{http://www.w3.org/2000/svg}"


@pytest.fixture
def picture(gm, tmp_path):
    def draw(options=""):
        gm(f"show {options} --svg", tmp_path / "fight.svg")
        return (tmp_path / "fight.svg").read_text(encoding="utf-8")

    return draw


def texts_of(picture):
    return {text.text: text for text in ElementTree.fromstring(picture).iter(f"{SVG}text")}


def drawing_of(picture):
    """Without the title and the key."""
    return ElementTree.fromstring(picture).find(f"{SVG}svg")


def groups_of(picture, name):
    """Its body, if it has more than one cube, and then its token."""
    return [g for g in drawing_of(picture).iter(f"{SVG}g") if len(g) and g[0].text == name]


def numbers(element, names):
    return tuple(float(element.get(name)) for name in names.split())


def centre_of(picture, name):
    return numbers(groups_of(picture, name)[-1][1], "cx cy")


def points_of(element):
    return [tuple(map(float, pair.split(","))) for pair in element.get("points").split()]


def words_on(picture, name):
    return [text.text for text in groups_of(picture, name)[-1].iter(f"{SVG}text")]


def middle_of(picture, name):
    texts = list(groups_of(picture, name)[-1].iter(f"{SVG}text"))
    return float(texts[0].get("x")), sum(float(one.get("y")) for one in texts) / 2 - 8


def arrows_of(picture):
    return [points_of(arrow[0]) for arrow in drawing_of(picture).find(f"{SVG}g[@class='flanks']")]


def test_the_title_names_any_rules_but_the_default(gm, picture):
    gm("add Ila")
    assert "Round 1" in texts_of(picture())
    gm("rules 5e --limit 12")
    assert "Round 1 (5e, \N{PLUS-MINUS SIGN}12)" in texts_of(picture())


def test_the_svg_has_shapes_depths_and_any_name_as_text(gm, picture, tmp_path):
    name = "<script>&\"']]>人魚"
    gm("load example:reef")
    gm("add --depth 40", name)
    gm("blast sphere 5 --at K4-3")
    assert gm.json("show --svg", tmp_path / "fight.svg") == gm.json("show")
    drawn = picture()
    assert [groups_of(drawn, one)[0][1].tag for one in ("Ila", "Shark")] == [
        f"{SVG}circle",
        f"{SVG}polygon",
    ]
    assert (words_on(drawn, "Ila"), words_on(drawn, name)[1]) == (["Il", "-1"], "+40")
    assert len(groups_of(drawn, "Manta")[0].findall(f"{SVG}path")) == 3
    assert len(points_of(groups_of(drawn, "Serpent")[0][1])) == 6
    assert {name, "A", "8", "No square", "foes, K4-3, caught"} <= texts_of(drawn).keys()


def test_each_creature_is_at_its_height_with_a_line_to_its_square(gm, picture):
    for name, depth in (("Up", "+2"), ("Level", ""), ("Down", "-4")):
        gm(f"add {name} --team party --at C3{depth}")
    drawn = picture()
    (x, up), (_, level), (_, down) = (centre_of(drawn, name) for name in ("Up", "Level", "Down"))
    assert down - level == pytest.approx(2 * (level - up), abs=0.1)
    lines = [numbers(line, "x1 y1 x2 y2") for line in drawing_of(drawn).iter(f"{SVG}line")]
    [square] = {line[2:] for line in lines if line[:2] in ((x, up), (x, level), (x, down))}
    assert up < down < square[1]


@pytest.mark.parametrize(
    ("options", "signs"),
    [
        ("--view above", {"East": (1, 0), "South": (0, 1)}),
        ("--view above --turn 90", {"East": (0, 1), "South": (-1, 0)}),
        ("--view side", {"East": (1, 0), "High": (0, -1)}),
        ("--view side --across rows", {"South": (1, 0), "High": (0, -1)}),
        ("", {"East": (1, 1), "South": (-1, 1), "High": (0, -1)}),
        ("--turn -180", {"East": (-1, -1), "South": (1, -1), "High": (0, -1)}),
    ],
)
def test_it_can_be_turned_and_seen_from_above_or_the_side(gm, picture, options, signs):
    gm("add Origin --team party --at B2")
    for name in signs:
        gm(f"add {name} --team party --at", {"East": "F2", "South": "B6", "High": "B2+3"}[name])
    drawn = picture(options)
    for name, expected in signs.items():
        pairs = zip(centre_of(drawn, name), centre_of(drawn, "Origin"), strict=True)
        assert tuple((a > b) - (a < b) for a, b in pairs) == expected


@pytest.mark.parametrize("view", ["angle", "above", "side"])
def test_a_flank_from_above_and_below_is_two_arrows_at_its_victim(gm, picture, view):
    for line in ("A --team x --at C4-2", "B --team x --at C4-4", "Victim --team party --at C4-3"):
        gm(f"add {line}")
    drawn = picture(f"--view {view}")
    for name, arrow in zip("AB", arrows_of(drawn), strict=True):
        assert math.dist(arrow[0], middle_of(drawn, name)) < 50
        assert math.dist(arrow[-1], middle_of(drawn, "Victim")) < 65
        assert math.dist(arrow[0], arrow[-1]) > 20


@pytest.mark.parametrize("view", ["angle", "above", "side"])
def test_in_a_melee_only_the_active_ones_flanks_are_arrows_and_they_cross_nobody(gm, picture, view):
    lay_melee(gm)
    for _ in range(4):
        drawn, active = picture(f"--view {view}"), gm.json("show")["active"]
        flanks = gm.json("flanks")["flanks"]
        own = [one for one in flanks if active in (one["victim"], *one["pair"])]
        arrows, marks = arrows_of(drawn), drawing_of(drawn).findall(f"{SVG}path[@class='flanked']")
        assert len(arrows) == len({(by, one["victim"]) for one in own for by in one["pair"]})
        assert len(marks) == len({f["victim"] for f in flanks})
        tokens = [middle_of(drawn, name) for name, *_ in MELEE]
        assert all(math.dist(at, one) > 30 for arrow in arrows for at in arrow for one in tokens)
        gm("next")


@pytest.mark.parametrize("view", ["angle", "above", "side"])
@pytest.mark.parametrize("seed", range(3))
def test_in_a_heap_of_twenty_no_token_covers_another(gm, picture, seed, view):
    cubes = [f"{x}{y}{z:+d}" for x in "CDE" for y in (3, 4, 5) for z in (-2, -1, 0, 1)]
    with Fight(gm.path) as fight:
        for number, cube in enumerate(random.Random(seed).sample(cubes, 20)):
            fight.add(f"Sahuagin Raider {number}", team="party", at=cube)
    drawn = picture(f"--view {view}")
    centres = [centre_of(drawn, f"Sahuagin Raider {number}") for number in range(20)]
    assert min(math.dist(a, b) for a, b in combinations(centres, 2)) > 60


def test_one_who_is_far_off_does_not_shrink_the_melee(gm, picture):
    lay_melee(gm)
    gm("add Lookout --at AN40-1")
    drawn = picture()
    assert math.dist(middle_of(drawn, "Giant Sea Horse"), middle_of(drawn, "Sahuagin Baron")) > 450
    assert ("Elsewhere" in texts_of(drawn), words_on(drawn, "Lookout")) == (True, ["Lo", "-1"])


def test_the_names_of_areas_in_one_place_are_on_lines_of_their_own(gm, picture):
    gm("add Ila --at E5")
    for name in ("Fog", "Ink", "Web"):
        gm(f"blast sphere 5 --at E5 --name {name}")
    heights = sorted(float(texts_of(picture())[name].get("y")) for name in ("Fog", "Ink", "Web"))
    assert heights[0] + 24 < heights[1] < heights[2] - 24


@pytest.mark.parametrize(("traits", "cubes"), [("", 27), ("--reach 0", 1), ("--no-threatens", 0)])
def test_the_reach_that_is_drawn_is_the_cubes_that_it_threatens(gm, traits, cubes):
    gm(f"add Ila --at E5 {traits}")
    with Fight(gm.path) as fight:
        assert len(cubes_in_reach(fight.store.read().creatures[0])) == cubes


@pytest.mark.parametrize("rules", ["endless-blue", "5e"])
@pytest.mark.parametrize(
    "blast",
    [
        "sphere 20 --at H8/I9-1",
        "cone 30 --at Ila --toward M12-4",
        "line 40 --at Ila --toward M12+2",
        "cylinder 10 --at H8 --height 20",
        "emanation 10 --at Ila",
        "cube 15 --at H8",
    ],
)
def test_the_blasts_volume_is_the_cubes_that_it_catches(gm, picture, rules, blast):
    for line in (f"rules {rules}", "add Ila --size large --at H8", f"blast {blast}", "shift 1"):
        gm(line)
    with Fight(gm.path) as fight:
        area = blast_in_force(fight.store.read())
    cubes = {cube for cube in cubes_in(area.bounds) if meets(area, (cube, cube))}
    assert volume_of(area, area.bounds)[:2] == (cubes, 1)
    assert all(face.get("d") for face in drawing_of(picture()).find(f"{SVG}g[@class='blast']"))


@pytest.mark.parametrize(
    "adding",
    [
        [],
        ["add A --depth 3"],
        ["add A --at A1", "add B --at ZZ999"],
        ["add A --at A1-99", "add B --at ZZ999+99", "blast sphere 1000 --at KK500"],
        ["add A --at A1", "blast sphere 5 --at KK500"],
    ],
)
@pytest.mark.parametrize("view", ["angle", "above", "side --turn 45"])
def test_the_svg_of_any_encounter_is_of_a_modest_size(gm, picture, adding, view):
    for line in adding:
        gm(line)
    drawn = picture(f"--view {view}")
    assert max(map(int, ElementTree.fromstring(drawn).get("viewBox").split())) < 2000
    assert len(drawn) < 200_000


def test_hidden_creatures_hit_points_and_numbers_change_nothing_in_it(gm, picture):
    gm("add Ila --team party --at B2")
    gm("add Shark --at C2")
    gm("add Eel --at G2 --team eels")
    gm("init Ila 18")
    before = picture()
    gm("add Rogue --team party --at D2 --hidden")
    gm("add Lurker --at A2 --hidden")
    gm("add Spy --team spies --size huge --at Z30-20 --hidden")
    gm("add Wyrm --segments 3 --hidden")
    gm("add Reef --terrain --at H9 --hidden")
    gm("set Ila --hp 77 --speed 35")
    gm("init Spy 19 Ila 17 --clear")
    assert "Rogue" in gm("flanks Shark")
    assert picture() == before


def test_a_cone_names_its_caster_only_if_the_players_see_it(gm, picture):
    gm("add Ila --team party --at E2")
    gm("add Hag --at B2")
    gm("blast cone 30 --at Hag --toward Ila")
    assert "from Hag" in picture()
    gm("set Hag --hidden")
    assert "Hag" not in picture()
    assert "party, E2, caught" in texts_of(picture())


def test_it_shows_the_turn_and_who_is_down_and_puts_terrain_underneath(gm, picture):
    gm("add Ila --team party --at B2-1")
    gm("add Eel --at C2-1 --down")
    gm("add Wreck --terrain --size large --at A1-2")
    gm("init Ila 4")
    drawn = picture()
    words = {"Round 1. It is Ila's turn.", "party, B2-1, its turn", "foes, C2-1, down"}
    assert words | {"A1-2, terrain"} <= texts_of(drawn).keys()
    assert groups_of(drawn, "Eel")[0][-1].tag == f"{SVG}line"
    assert drawn.index("<title>Wreck") < drawn.index("<title>Ila")


def test_the_floor_and_the_surface_bound_their_layers(gm, picture):
    gm("add Ila --depth -1")
    gm("rules --floor -4 --surface 2")
    y = {words: float(text.get("y")) for words, text in texts_of(picture()).items()}
    assert y["surface"] < y["+2"] < y["-4"] < y["floor"]
    assert not y.keys() & {"+3", "-5"}


def test_a_serpent_with_no_squares_has_a_lane_for_each_segment(gm, picture):
    gm("add Wyrm --segments 3 --depth -2")
    gm("up Wyrm --segment 2")
    gm("blast sphere 10 --depth -2")
    drawn = picture()
    xs, ys = zip(*points_of(groups_of(drawn, "Wyrm")[0][1]), strict=True)
    assert xs[0] < xs[1] < xs[2]
    assert ys[1] < min(ys[0], ys[2]) - 20
    assert "foes, depth -2, blast may catch, depths -2 -1 -2" in texts_of(drawn)
    assert "caught" not in drawn
