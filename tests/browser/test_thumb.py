"""A seat with one thumb, on a small phone and on bad Wi-Fi."""

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import PHONE
from tests.browser.reading import boxes, button, is_inside, tap_square


@pytest.fixture
def ila(site, visit):
    return visit(site.seats["Ila"], PHONE)


def moves_of(gm):
    return [one["text"] for one in gm.json("log")["log"] if one["kind"] == "move"]


def test_the_one_pair_of_buttons_changes_the_depth_of_a_plan(gm, ila):
    tap_square(ila, "C", "6")
    for _ in range(3):
        button(ila, "Down").tap()
    expect(ila.locator("#depth")).to_have_text("-4")
    assert moves_of(gm) == []
    button(ila, "Move to C6-4").tap()
    expect(ila.locator("#facts")).to_contain_text("C6")
    assert (gm.creature("Ila")["cubes"], len(moves_of(gm))) == ([[3, 6, -4]], 1)


def test_two_taps_on_the_lowest_square_are_only_a_preview(gm, ila):
    [picture], before = boxes(ila, "#picture"), boxes(ila, "#board button")
    for _ in range(2):
        ila.touchscreen.tap(picture["left"] + 200, picture["bottom"] - 6)
        expect(ila.locator("#confirm")).to_contain_text("Move to")
    assert (boxes(ila, "#board button"), moves_of(gm)) == (before, [])


@pytest.mark.parametrize("arrives", [False, True], ids=["request lost", "reply lost"])
def test_a_move_that_fails_says_so_and_counts_once_when_sent_again(gm, ila, arrives):
    ila.route("**/move", lambda route: (arrives and route.fetch(), route.abort()), times=1)
    tap_square(ila, "B", "6")
    button(ila, "Via here").tap()
    tap_square(ila, "D", "6")
    button(ila, "Move to D6-1").tap()
    expect(ila.locator("#refusal")).to_have_text("The GM's computer does not answer.")
    expect(ila.locator("#refusal")).to_be_in_viewport(ratio=1)
    button(ila, "Move to D6-1").tap()
    expect(ila.locator("#confirm")).to_have_text("Tap a square")
    assert gm.creature("Ila")["path"] == [[3, 4, -1], [2, 6, -1], [4, 6, -1]]
    assert len(moves_of(gm)) == 1


def test_a_swim_beside_a_foe_says_who_may_strike(site, visit):
    page = visit(site.seats["Bram"], PHONE)
    for _ in range(3):
        button(page, "Down").tap()
    expect(page.locator("#lines")).to_contain_text("15 ft this turn; Shark and Serpent may strike.")


def test_taps_that_slow_wi_fi_parts_are_still_one_move(gm, ila):
    gm("set Ila --con 11")
    held = []
    ila.route("**/step", lambda route: held.append(route))
    ila.evaluate("for (const id of [...Array(12).fill('up'), 'down']) window[id].click()")
    expect(ila.locator("#depth")).to_have_text("+10")
    with ila.expect_request("**/step") as second:
        while not held:
            ila.evaluate("0")
        held[0].continue_()
    assert second.value.post_data_json == {"cubes": 10, "continues": True}
    while len(held) < 2:
        ila.evaluate("0")
    with ila.expect_response("**/step"):
        held[1].continue_()
    assert (len(moves_of(gm)), gm.creature("Ila")["pull_check"]) == (1, False)


def test_end_turn_asks_before_it_drops_a_move(gm, ila):
    asked = []
    tap_square(ila, "C", "6")
    ila.once("dialog", lambda dialog: (asked.append(dialog.message), dialog.dismiss()))
    button(ila, "End turn").tap()
    expect(button(ila, "Move to C6-1")).to_be_enabled()
    assert (asked, gm.json("show")["active"]) == (["End your turn without moving to C6-1?"], "Ila")
    ila.once("dialog", lambda dialog: dialog.accept())
    button(ila, "End turn").tap()
    expect(ila.locator("#turn")).to_contain_text("Shark's turn")
    expect(ila.locator("#confirm")).to_have_text("Tap a square")


@pytest.mark.parametrize(
    ("line", "words"),
    [("load example:reef", "The fight has changed"), ("next", "Your turn has ended")],
)
def test_a_plan_that_the_gm_has_outdated_is_cleared_with_a_word(gm, ila, line, words):
    tap_square(ila, "C", "6")
    expect(ila.locator("#confirm")).to_have_text("Move to C6-1")
    gm(line)
    expect(ila.locator("#refusal")).to_have_text(f"{words}, without moving to C6-1.")
    expect(ila.locator("#confirm")).to_be_disabled()


def test_a_seat_shows_its_hit_points_and_that_it_is_dying(gm, ila):
    gm("set Ila --hp 9/20 --temp-hp 3")
    expect(ila.locator("#hp")).to_have_text("9/20 +3 hp")
    gm("hit Ila 14")
    expect(ila.locator("#alarm")).to_have_text("DYING")
    expect(ila.locator("header")).to_have_css("background-color", "rgb(176, 0, 32)")


def test_on_its_side_a_phone_has_the_own_token_and_every_button_in_view(gm, ila):
    gm("move Ila P14")
    expect(ila.locator("#facts")).to_contain_text("P14")
    ila.set_viewport_size({"width": 640, "height": 360})
    expect(ila.locator("#picture .token", has_text="Ila")).to_be_in_viewport(ratio=1)
    screen = {"left": 0, "top": 0, "right": 640, "bottom": 360}
    assert all(is_inside(one, screen) for one in boxes(ila, "#board button"))


def test_a_player_aims_a_spell_and_the_gm_accepts_it(gm, ila):
    button(ila, "Spell").tap()
    ila.get_by_label("Size in feet").fill("10")
    expect(ila.locator("#lines")).to_contain_text("It would catch you")
    button(ila, "Best place").tap()
    expect(ila.locator("#lines")).to_contain_text("Foes: Fish1, 2, 3 and 4.")
    expect(ila.locator("#picture .blast")).to_be_visible()
    ila.get_by_label("Shape").select_option("cone")
    ila.get_by_label("Size in feet").fill("15")
    ila.locator("#picture .token", has_text="Shark").tap()
    for _ in range(2):
        button(ila, "Down").tap()
    expect(ila.locator("#lines")).to_contain_text("Foes: Shark.")
    button(ila, "Ask the GM").tap()
    expect(ila.locator("#lines")).to_contain_text("The GM has been asked.")
    expect(ila.locator("#picture .blast")).to_have_count(0)
    assert "Shark" in gm.json("accept")["caught"]
    expect(ila.locator("#blast")).to_have_text("A 15-ft cone from Ila")
