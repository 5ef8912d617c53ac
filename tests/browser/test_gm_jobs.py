"""The common jobs on the GM's page, each within its count of clicks, drags and numbers typed."""

import pytest
from playwright.sync_api import expect

from tests.browser.hands import LAPTOP, SMALL_TABLET, TABLET, UPRIGHT_TABLET
from tests.support.melee import MELEE, lay_melee
from tests.support.stat_blocks import NAME, TEXTS, TRAIT
from tests.support.web import running_play

everywhere = pytest.mark.parametrize(
    "size", [LAPTOP, TABLET, SMALL_TABLET, UPRIGHT_TABLET], ids=str
)
OVERFLOWING = """[...document.querySelectorAll("header, nav, aside, #tools, #order, button")]
    .filter((one) => one.checkVisibility() && one.scrollWidth > one.clientWidth + 1)
    .map((one) => one.id || one.textContent)"""


@everywhere
def test_the_jobs_of_a_turn(gm, sit_down, size):
    lay_melee(gm)
    gm("blast sphere 20 --at A1 --name Fireball --once")
    gm("init 'Reef Shark1' 40")
    gm("next --round")
    with running_play(gm) as site:
        hands = sit_down(site, size)
        with hands.within(3):
            hands.move("Reef Shark1", "I2")
            hands.lift("Reef Shark1", -2)
            hands.button("Next turn")
        assert (gm.creature("Reef Shark1")["cubes"], gm.json("show")["active"]) == (
            [[9, 2, -7]],
            "Ila",
        )

        with hands.within(2):
            hands.hit("Reef Shark2", 12)
        assert gm.creature("Reef Shark2")["hp"] == 18

        best = gm.json("aim sphere 20 --by Ila")["options"][0]["foes"]
        before = {name: gm.creature(name)["hp"] for name, *_ in MELEE}
        with hands.within(2):
            hands.button("Fireball", "#spells")
            hands.button("Place it")
        with hands.within(3):
            hands.type(9, enter=False)
            hands.button("half", hands.page.locator("#damage li", has_text=best[0]))
            hands.button("Deal damage")
        lost = {name: hp - gm.creature(name)["hp"] for name, hp in before.items()}
        assert lost == dict.fromkeys(before, 0) | dict.fromkeys(best, 9) | {best[0]: 4}
        expect(hands.page.locator("#alerts")).not_to_contain_text("Fireball caught")

        with hands.within(4):
            hands.select("Giant Octopus")
            hands.fill("#mark [name=rounds]", 3)
            hands.button("stunned")
        assert gm.creature("Giant Octopus")["conditions"] == [
            {"name": "stunned", "rounds": 3, "secret": False}
        ]

        for tab in hands.page.locator("nav button").all_inner_texts():
            hands.tab(tab)
            assert hands.page.evaluate(OVERFLOWING) == []


@everywhere
def test_from_an_empty_campaign_to_the_first_turn(gm, sit_down, tmp_path, size):
    (tmp_path / "party.csv").write_text("Name,HP\nIla,31\nBram,44\nTove,22\nBrother Odo,29\n")
    with running_play(gm) as site:
        hands = sit_down(site, size)
        hands.sees("Start a fight")
        add = hands.page.locator("#add")
        with hands.within(9):
            hands.choose_file(tmp_path / "party.csv")
            hands.click("[name=team][value=party]")
            hands.drag(hands.middle_of(add), hands.square("C4"))
            hands.click("#paste")
            hands.paste(TEXTS["2014"])
            hands.type(4, enter=False)
            hands.drag(hands.middle_of(add), hands.square("G7"))
            hands.button("Roll initiative")
        shown = gm.json("show")
        teams = [(one["name"], one["team"]) for one in shown["creatures"]]
        assert teams[3:] == [("Brother Odo", "party"), *((f"{NAME}{n}", "foes") for n in "1234")]
        cubes = [tuple(cube) for one in shown["creatures"] for cube in one["cubes"]]
        assert len(set(cubes)) == 4 + 4 * 27
        assert {(3, 4, 0), (7, 7, 0)} <= set(cubes)
        hands.sees(f"{shown['active']}'s turn", "#turn")
        hands.select(f"{NAME}2")
        hands.sees("AC 16", "#card")
        hands.sees(TRAIT, "#notes")


def test_a_pinch_zooms_and_moves_nobody(gm, sit_down):
    lay_melee(gm)
    with running_play(gm) as site:
        hands = sit_down(site, TABLET)
        before, (x, y) = gm.json("log"), hands.token("Ila")
        width = hands.square("F5")[0] - hands.square("E5")[0]
        hands.pinch((x, y), 40, 110)
        assert hands.square("F5")[0] - hands.square("E5")[0] > 1.3 * width
        assert gm.json("log") == before
