"""A seat with one thumb, on a small phone and on bad Wi-Fi."""

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import PHONE
from tests.browser.reading import boxes, button, is_inside, tap_square
from tests.support.gm import moves_of
from tests.support.melee import lay_melee
from tests.support.web import running_serve


@pytest.fixture
def ila(site, visit):
    return visit(site.seats["Ila"], PHONE)


def hold(page, pattern):
    """Keeps those requests back. Returns a function that gives the next of them."""
    held = []
    page.route(pattern, lambda route: held.append(route))

    def next_held():
        while not held:
            page.evaluate("0")  # Playwright hears of a request only while it is called.
        return held.pop(0)

    return next_held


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


def lose_the_reply(route):
    route.fetch()
    route.abort()


def plan_a_way_round(page):
    tap_square(page, "B", "6")
    button(page, "Via here").tap()
    tap_square(page, "D", "6")
    return button(page, "Move to D6-1")


def test_a_move_that_fails_says_so_and_can_be_sent_again(gm, ila):
    ila.route("**/move", lambda route: route.abort(), times=1)
    plan_a_way_round(ila).tap()
    expect(ila.locator("#refusal")).to_have_text("The GM's computer does not answer.")
    expect(ila.locator("#refusal")).to_be_in_viewport(ratio=1)
    button(ila, "Move to D6-1").tap()
    expect(ila.locator("#confirm")).to_have_text("Tap a square")
    assert gm.creature("Ila")["path"] == [[3, 4, -1], [2, 6, -1], [4, 6, -1]]


def test_a_move_whose_reply_is_lost_is_seen_to_be_made(gm, ila):
    ila.route("**/move", lose_the_reply)
    plan_a_way_round(ila).tap()
    expect(ila.locator("#facts")).to_contain_text("D6")
    expect(ila.locator("#confirm")).to_have_text("Tap a square")
    expect(ila.locator("#refusal")).to_be_hidden()
    assert len(moves_of(gm)) == 1


def test_a_move_that_is_on_its_way_cant_be_changed_or_dropped(gm, ila):
    held = hold(ila, "**/move")
    plan_a_way_round(ila).tap()
    for name in ("Down", "Cancel"):
        button(ila, name).tap(force=True)
    expect(ila.locator("#confirm")).to_have_text("Sending…")
    held().continue_()
    expect(ila.locator("#facts")).to_contain_text("D6")
    tap_square(ila, "C", "6")
    expect(button(ila, "Move to C6-1")).to_be_enabled()


@pytest.mark.parametrize("fault", [lose_the_reply, lambda route: route.abort()])
def test_a_tap_or_a_take_back_that_is_lost_counts_once(gm, site, ila, fault):
    for square in ("B4", "A4"):
        site.seats["Ila"].post("move", to=square)
    ila.route("**/take-back", fault, times=1)
    ila.route("**/step", fault, times=1)
    button(ila, "Take back").tap()
    for _ in range(2):
        button(ila, "Down").tap()
    button(ila, "End turn").tap()
    expect(ila.locator("#turn")).to_contain_text("Shark's turn")
    assert gm.creature("Ila")["cubes"] == [[2, 4, -3]]


def test_a_square_that_is_tapped_during_a_slow_swim_has_its_depth(ila):
    hold(ila, "**/step")
    for _ in range(3):
        button(ila, "Down").tap()
    tap_square(ila, "B", "4")
    expect(ila.locator("#confirm")).to_have_text("Move to B4-4")


def test_all_that_is_said_of_a_move_in_a_melee_is_in_view(gm, visit):
    lay_melee(gm)
    with running_serve(gm) as site:
        page = visit(site.seats["Ila"], PHONE)
        page.locator("#picture .token", has_text="Reef Shark1").tap()
        button(page, "Down").tap()
        expect(page.locator("#lines")).to_contain_text("Reef Shark1 is")
        [outcome] = boxes(page, "#outcome")
        assert [is_inside(line, outcome) for line in boxes(page, "#lines li")] == [True] * 4


def test_a_swim_beside_a_foe_says_who_may_strike(site, visit):
    page = visit(site.seats["Bram"], PHONE)
    for _ in range(3):
        button(page, "Down").tap()
    expect(page.locator("#lines")).to_contain_text("15 ft this turn; Shark and Serpent may strike.")


def test_taps_that_slow_wi_fi_parts_are_still_one_move(gm, ila):
    gm("set Ila --con 11")
    held = hold(ila, "**/step")
    ila.evaluate("for (const id of [...Array(12).fill('up'), 'down']) window[id].click()")
    expect(ila.locator("#depth")).to_have_text("+10")
    held().continue_()
    rest = held()
    assert rest.request.post_data_json == {"cubes": 10, "continues": True}
    with ila.expect_response(lambda reply: reply.request == rest.request):
        rest.continue_()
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
    expect(ila.locator("#lines")).to_contain_text("it would catch you")
    button(ila, "Best place").tap()
    expect(ila.locator("#lines")).to_contain_text("It would catch Fish1, 2, 3 and 4.")
    expect(ila.locator("#picture .blast")).to_be_visible()
    ila.get_by_label("Shape").select_option("cone")
    ila.get_by_label("Size in feet").fill("15")
    ila.locator("#picture .token", has_text="Shark").tap()
    for _ in range(2):
        button(ila, "Down").tap()
    expect(ila.locator("#lines")).to_contain_text("It would catch Shark.")
    button(ila, "Ask the GM").tap()
    expect(ila.locator("#lines")).to_contain_text("was sent to the GM.")
    expect(ila.locator("#picture .blast")).to_have_count(0)
    assert "Shark" in gm.json("accept")["caught"]
    expect(ila.locator("#blast")).to_have_text("A 15-ft cone from Ila")
