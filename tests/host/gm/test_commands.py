"""What the page is sent, and what its buttons do."""

import ast
import base64
import io
import re
from pathlib import Path
from urllib.parse import urlencode
from xml.etree import ElementTree

import pytest
from PIL import Image

import depthdie
from depthdie.api import Fight
from depthdie.gm import sim_dice
from depthdie.gm.words import on_the_page
from depthdie.sim import Simulator
from tests.support.gm import play
from tests.support.web import played
from tests.support.workbooks import xlsx


def labelled(buttons, label):
    return next(one["do"] for one in buttons if one["label"] == label)


def said(reply):
    return " ".join(words for words, _ in reply["lines"])


def test_a_command_never_reaches_another_creature_or_another_fight(gm, page):
    gm("add Eel --hp 9")
    gm("add Eelgrass --hp 9")
    eel, ila, fight = page.id_of("Eel"), page.id_of("Ila"), page.view()["fight"]
    gm("remove Eel")
    assert "has just left" in page.do("hit", {"id": eel}, 5).json["error"]
    gm("open Cave --new")
    late = page.post("do", verb="hit", args=[{"id": ila}, 5], options={}, fight=fight)
    assert "Another fight" in late.json["error"]
    assert gm.creature("Ila")["hp"] == 30


def test_a_row_has_hit_points_conditions_and_the_distance_from_the_selected(gm, page):
    gm("hit Baron 12")
    gm("mark Baron prone --rounds 2")
    view = page.view(selected=page.id_of("Ila"))
    rows = {row["name"]: row for row in view["rows"]}
    assert list(rows) == gm.json("show")["order"]
    assert (rows["Sahuagin Baron"]["hp"], rows["Sahuagin Baron"]["states"][0]["words"]) == (
        "18/30",
        "prone (2 rd)",
    )
    assert {name: row["distance"] for name, row in rows.items() if name != "Ila"} == {
        one["name"]: f"{one['feet']} ft" for one in gm.json("range Ila")["ranges"]
    }


@pytest.mark.parametrize("rules", ["endless-blue", "5e"])
@pytest.mark.parametrize(
    "shape", ["sphere", "cone", "line", "cube", "cylinder", "emanation", "wall"]
)
def test_what_is_placed_catches_those_that_were_shown(gm, page, shape, rules):
    gm(f"rules {rules}")
    names = {row["key"]: row["name"] for row in page.view()["rows"]}
    aim = {"shape": shape, "feet": 15, "tall": 15, "by": page.id_of("Ila")}
    dragged = {"x": 14, "y": 10, "z": -8, "from_x": 10, "from_y": 10, "from_z": -8}
    for point in [dragged] + [{}] * (shape != "wall"):
        shown = page.read("aim?" + urlencode(aim | point))
        caught = [one["name"] for one in page.press(shown["place"]).json["caught"]]
        assert caught == [names[id] for id in shown["marked"]] != []


@pytest.mark.parametrize("lasts", ["", "on"])
@pytest.mark.parametrize("shape", ["cone", "line", "emanation"])
def test_with_no_squares_the_caster_is_offered_no_damage(gm, shape, lasts):
    gm("add Ila --team party --hp 9")
    gm("add Eel --hp 9")
    with played(gm) as site:
        page = site.gm
        shown = page.read(f"aim?shape={shape}&feet=15&by={page.id_of('Ila')}&lasts={lasts}")
        assert shown["marked"] == [page.id_of("Eel")]
        eel = [{"key": page.id_of("Eel"), "name": "Eel"}]
        assert page.press(shown["place"]).json["caught"] == eel
        assert [one["targets"] for one in page.view()["alerts"] if one["targets"]] == [eel]


def test_the_best_place_of_a_line_spares_allies_and_a_player_knows_no_hidden_foe(gm):
    gm("add Ila --team party --at E5")
    for name, at, more in (
        ("Bram", "F5", "--team party"),
        ("A", "G5", ""),
        ("B", "H5", ""),
        ("C", "E7", ""),
        ("D", "C5", "--hidden"),
        ("E", "B5", "--hidden"),
    ):
        gm(f"add {name}x --at {at} {more}")
    with played(gm) as site:
        shown = site.gm.read(f"aim?shape=line&feet=30&by={site.gm.id_of('Ila')}")
        assert shown["marked"] == [site.gm.id_of("Cx")]


@pytest.mark.parametrize(
    "shape",
    [
        "sphere 10 --at E4-4/F5-3",
        "cube 15 --at D4-5",
        "cone 30 --at Baron --toward D6-4",
        "line 30 --at Odo --toward Ila",
        "wall 20 --at C5-4 --toward H5 --height 10",
    ],
)
def test_an_area_that_is_moved_starts_where_it_is_and_keeps_its_rounds_and_secret(gm, page, shape):
    gm(f"blast {shape} --name Fog --rounds 3 --secret")
    [before] = play(gm, "next --round; areas")["areas"]
    form, lies = labelled(page.view()["areas"][0]["buttons"], "Move")["args"]
    query = {key: value for key, value in form.items() if value} | {"moves": "yes"}
    query |= dict(zip("xyz", lies["point"], strict=True))
    query |= dict(zip(("from_x", "from_y", "from_z"), lies["start"] or (), strict=False))
    shown = page.read("aim?" + urlencode(query))
    assert page.press(shown["place"]).status == 200
    [after] = gm.json("areas")["areas"]
    assert (after["rounds"], after["secret"]) == (2, True)
    assert {*after["caught"]} - {"Sahuagin Baron", "Brother Odo"} == {*before["caught"]} - {
        "Sahuagin Baron",
        "Brother Odo",
    }


@pytest.mark.parametrize(("typed", "name"), [("", "Sphere"), ("Fog", "Fog")])
def test_a_second_casting_leaves_the_first_in_force_and_adds_no_button(gm, page, typed, name):
    for _ in range(2):
        page.press(page.read(f"aim?shape=sphere&feet=10&lasts=on&name={typed}")["place"])
    assert [one["name"] for one in gm.json("areas")["areas"]] == [name, f"{name} 2"]
    assert [one["label"] for one in page.view()["spells"]] == [name]


def test_a_serpent_with_no_squares_is_laid_out_where_it_is_dropped(gm, page):
    gm("add Eel --segments 3 --depth -2")
    drag = {"fighter": page.id_of("Eel"), "x": 10, "y": 9}
    assert said(page.read("drag?" + urlencode(drag))) == "Eel to J9-2."
    page.do("drag", **drag)
    assert gm.creature("Eel")["cubes"] == [[10, 9, -2], [11, 9, -2], [12, 9, -2]]
    gm("undo")
    assert gm.creature("Eel")["cubes"] == []


def test_a_mapless_roll_catches_no_more_than_there_are(page):
    assert said(page.do("mapless", "radius", 20, density="crowded").json).startswith("15 foes")
    assert said(page.do("mapless", "radius", 20, density="crowded", present=3).json).startswith(
        "3 "
    )


def test_an_ambush_is_added_hidden_and_everybody_can_be_removed(gm, site):
    site.gm.upload("load", {"": b"name\nLurker\n"}, add=True, pick=["Lurker:2"], hidden=True)
    assert gm.creature("Lurker2")["hidden"]
    assert b"Lurker" not in site.screen.get("state").body
    site.gm.press(site.gm.view()["remove_all"])
    assert gm.json("show")["creatures"] == []


def test_the_log_shows_what_has_been_undone_since(gm, page):
    gm("hit Baron 3")
    assert page.view()["log"][0]["undo"]
    gm("undo")
    hit = page.view()["log"][1]
    assert (hit["looks"], hit["undo"]) == ("undone", False)


def test_a_drag_says_what_the_move_then_does(gm, page):
    drag = {"fighter": page.id_of("Ila"), "x": 3, "y": 8, "rise": -1}
    shown = page.read("drag?" + urlencode(drag))
    names = {row["key"]: row["name"] for row in page.view()["rows"]}
    moved = gm.json("move Ila C8-5")
    assert [names[id] for id in shown["marked"]] == moved["provokes"] != []
    assert said(shown).startswith(f"Ila to C8-5. {moved['moved']} ft this turn")


def test_each_alert_has_the_button_that_deals_with_it(gm, site):
    page = site.gm
    gm("rules 5e")
    site.seats["Ila"].post("propose", shape="sphere", feet=5, at="G4-5")
    gm("add Bat --at A1+4 --hp 1")
    gm("hit Bat 1")
    gm("add Late")
    for label in ("Place it", "Fall", "Roll"):
        buttons = [one for alert in page.view()["alerts"] for one in alert["buttons"]]
        assert page.press(labelled(buttons, label)).status == 200
    assert (gm.creature("Bat")["depth"], "Late" in gm.json("show")["order"]) == (0, True)
    for alert in page.view()["alerts"]:
        page.press(alert["dismiss"])
    assert page.view()["alerts"] == []


def test_a_downloaded_fight_is_uploaded_whole_and_the_party_stays(gm, page):
    gm("rules 5e --floor -7")
    gm("mark Baron prone")
    file = page.get("download").body
    page.do("open", "Again", new=True)
    page.do("rules", "pf2e")
    gm("hit Ila 5")
    assert page.upload("load", {"Fight 1.toml": file}).status == 200
    shown = gm.json("show")
    assert (shown["rules"], shown["floor"], len(shown["creatures"])) == ("5e", -7, 20)
    assert (gm.creature("Ila")["hp"], gm.creature("Sahuagin Baron")["conditions"][0]["name"]) == (
        25,
        "prone",
    )


def test_namesakes_and_sheets_can_each_be_chosen(gm, page):
    book = {"all.xlsx": xlsx(Reef=[["Name", "HP"], ["Eel", 3]], Deep=[["Name", "HP"], ["Eel", 30]])}
    assert page.upload("contents", book).json == {
        "picks": ["Eel#1", "Eel#2"],
        "sheets": ["Reef", "Deep"],
    }
    page.upload("load", book, add=True, pick=["Eel#2:2"])
    page.upload("load", book, add=True, sheet="Reef")
    assert [gm.creature(name)["hp"] for name in ("Eel1", "Eel2", "Eel")] == [30, 30, 3]


def test_no_sentence_sends_the_gm_to_a_terminal_for_what_the_page_does():
    """Those of the files that are left out are for a shell alone."""
    host = Path(depthdie.__file__).parent
    texts = (
        ast.unparse(node)
        for folder in ("encounter", "files")
        for file in (host / folder).rglob("*.py")
        if file.name not in ("database.py", "fields.py", "log.py", "campaign.py")
        for parent in ast.walk(ast.parse(file.read_text("utf-8")))
        for node in ast.iter_child_nodes(parent)
        if isinstance(node, ast.JoinedStr | ast.Constant)
        and not isinstance(parent, ast.Expr | ast.JoinedStr)
    )
    naming = [text for text in texts if re.search(r"`depthdie | --[a-z]", text)]
    assert len(naming) > 20
    assert [text for text in naming if re.search(r"`depthdie | --[a-z]", on_the_page(text))] == []


@pytest.mark.parametrize("board", ["m5sticks3", "xiao-c3"])
def test_a_simulated_die_is_shown_pixel_for_pixel(gm, micropython, board):
    with Simulator(1, board, frozen=True) as sim, Fight(gm.path) as fight:
        sim.dice[0].press("down", 3)
        [shown], screen = (
            sim_dice.shown(sim.dice, fight.store.read())["simulated"],
            sim.dice[0].screen(),
        )
    image = Image.open(io.BytesIO(base64.b64decode(shown["image"].partition(",")[2])))
    lit = bytes(255 * (pixel == "#") for pixel in "".join(screen.rows))
    assert (image.size, image.tobytes()) == ((screen.width, screen.height), screen.colours or lit)


def test_a_creature_that_is_named_like_a_group_is_marked_alone(gm, page):
    play(gm, "add Eel; add Eel --count 2")
    page.do("mark", {"id": page.id_of("Eel")}, "prone")
    assert [len(gm.creature(name)["conditions"]) for name in ("Eel", "Eel1")] == [1, 0]


def test_from_the_side_a_flanked_creature_is_drawn_between_its_flankers(gm):
    play(gm, "load example:reef; down Ila 2")
    with played(gm) as site:
        side = ElementTree.fromstring(site.gm.view()["picture"]).find("*[@data-window='side']")
    tokens = {one[0].text: float(one[2].get("x")) for one in side.findall("*[@data-id]")}
    assert tokens["Ila"] + 40 < tokens["Shark"] < tokens["Bram"] - 40
