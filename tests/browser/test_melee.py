"""The screen from across a room, with 20 creatures in one melee."""

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import SMALL_TV, TV
from tests.browser.reading import boxes, is_inside, overlapping, row
from tests.support.melee import MELEE, lay_melee
from tests.support.web import running_serve

BUSY = [
    "mark Ila Bram prone",
    "mark Baron stunned --rounds 2",
    "mark Baron frightened",
    "blast emanation 10 --at Odo --name Guardians",
    "set Tove --con 1",
    "up Tove 3",
    "down Octopus 9",
    "down Quippers 9",
]
# The size in pixels of the smallest letters that are shown.
SMALLEST = """() => Math.min(...[...document.querySelectorAll("main *")]
    .filter(one => one.getClientRects().length && [...one.childNodes].some(n => n.data?.trim()))
    .map(one => parseFloat(getComputedStyle(one).fontSize) * (one.getScreenCTM?.().a ?? 1)))"""


def check_all_can_be_read(page, gm, height):
    creatures = gm.json("show")["creatures"]
    page.wait_for_function(  # The picture is asked for again when the list changes its width.
        """() => { const svg = document.querySelector("#picture svg"), box = svg.viewBox.baseVal;
        return Math.abs(box.width / box.height - svg.clientWidth / svg.clientHeight) < 0.01; }"""
    )
    [picture], [panel] = boxes(page, "#picture"), boxes(page, "#rows")
    tokens = boxes(page, "#picture .token")
    assert len(tokens) == len(creatures)
    assert overlapping(tokens + boxes(page, ".label, .letters text, .numbers text")) == []
    assert all(is_inside(one, picture) for one in tokens)
    assert all(is_inside(one, panel) for one in boxes(page, "#rows li, #rows .who > *:visible"))
    assert page.evaluate(SMALLEST) >= 24 * height / 1080
    for one in creatures:
        tag = row(page, one["name"]).locator(".token text").text_content()
        token = page.locator("#picture .token").filter(has=page.get_by_text(tag, exact=True))
        depth = f"{one['depth']:+d}" if one["depth"] else "0"
        assert token.text_content() == one["name"] + tag + depth
    assert set(page.locator(".label").all_text_contents()) <= {one["name"] for one in creatures}


@pytest.mark.parametrize("size", [TV, SMALL_TV], ids=["1080p", "720p"])
def test_every_depth_and_state_can_be_read_from_each_side(gm, visit, size):
    lay_melee(gm)
    with running_serve(gm) as site:
        page = visit(site.screen, size)
        for key, ruler in (("1", 1), ("2", 0), ("3", 1)):
            with page.expect_response(f"**/view?from={('angle', 'above', 'side')[int(key) - 1]}*"):
                page.keyboard.press(key)
            expect(page.locator("#picture > svg > text", has_text="-5")).to_have_count(ruler)
            check_all_can_be_read(page, gm, size["height"])
        assert row(page, "Ila").locator(".mark").all_inner_texts() == ["►◄", "→"]
        expect(page.locator("#key")).to_have_text("►◄ flanked→ flanking")


def test_warnings_and_conditions_push_nobody_off_the_list(gm, visit):
    lay_melee(gm)
    for line in BUSY:
        gm(line)
    with running_serve(gm) as site:
        page = visit(site.screen, TV)
        expect(page.locator("#warnings li")).to_have_count(3)
        expect(row(page, "Sahuagin Baron")).to_contain_text("stunned (2 rd)frightened")
        check_all_can_be_read(page, gm, 1080)


@pytest.mark.parametrize("squares", [0, 2])
def test_those_with_no_square_are_as_easy_to_read(gm, visit, squares):
    lay_melee(gm, squares)
    with running_serve(gm) as site:
        page = visit(site.screen, TV)
        assert set(page.locator("#rows .name").all_inner_texts()) == {name for name, *_ in MELEE}
        check_all_can_be_read(page, gm, 1080)


def test_a_ladder_of_forty_does_not_wrap_onto_itself(gm, visit):
    for depth in range(-4, 1):
        gm(f"add Eel --count 8 --depth {depth}")
    with running_serve(gm) as site:
        check_all_can_be_read(visit(site.screen, TV), gm, 1080)


def test_a_list_that_is_too_long_says_so_and_turns_to_the_active_one(gm, visit):
    gm("add Eel --count 60 --spread --at E5")
    with running_serve(gm) as site:
        page = visit(site.screen, TV)
        expect(page.locator("#page")).to_have_text("60 creatures. Page 1 of 2.")
        gm("init Eel 5")
        gm("next --round")
        for _ in range(50):
            gm("next")
        expect(row(page, "Eel51")).to_have_attribute("aria-current", "true")
        expect(row(page, "Eel51")).to_be_in_viewport(ratio=0.99)
