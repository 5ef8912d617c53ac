from playwright.sync_api import expect

from tests.browser.chromium import PHONE, TV
from tests.browser.reading import boxes, row, tap_square
from tests.support.web import running_serve


def test_taps_swim_with_both_warnings_and_end_turn_passes_it_on(gm, site, visit):
    ila, bram = (visit(site.seats[name], PHONE) for name in ("Ila", "Bram"))
    screen = visit(site.screen, TV)
    assert min(box["height"] for box in boxes(ila, "#up, #down, #end-turn")) >= 44
    bram.get_by_role("button", name="End turn").tap(force=True)
    expect(bram.locator("#refusal")).to_have_text("It is not your turn.")
    for _ in range(13):
        ila.get_by_role("button", name="Up").tap()
    expect(ila.locator("#depth")).to_have_text("+12")
    expect(ila.locator("#alarm")).to_have_text("PULL CHECK, OFF TABLE")
    ila.get_by_role("button", name="End turn").tap()
    expect(screen.locator("#turn")).to_have_text("Shark's turn. Next: Bram.")
    expect(bram.locator("#refusal")).to_be_hidden()
    assert gm.creature("Ila")["depth"] == 12


def test_a_tapped_square_gives_the_feet_and_strikes_before_it_is_confirmed(gm, site, visit):
    page = visit(site.seats["Bram"], PHONE)
    page.locator("#picture .token", has_text="Shark").tap()
    expect(page.locator("#outcome")).to_contain_text("Shark is 5 ft away, at D4-3.")
    tap_square(page, "G", "3")
    expect(page.locator("#outcome")).to_contain_text("10 ft this turn; Shark")
    page.get_by_role("button", name="Up").tap()
    confirm = page.get_by_role("button", name="Move to G3-2")
    expect(confirm).to_be_visible()
    assert gm.creature("Bram")["cubes"] == [[5, 4, -3]]
    confirm.tap()
    expect(page.locator("#facts")).to_contain_text("G3")
    assert gm.creature("Bram")["cubes"] == [[7, 3, -2]]


def test_a_flank_spot_is_marked_and_one_tap_away(site, visit):
    page = visit(site.seats["Ila"], PHONE)
    expect(page.locator(".marks .spot")).to_have_count(1)
    page.get_by_role("button", name="C4-3 on Shark").tap()
    expect(page.locator("#outcome")).to_contain_text("You would flank Shark.")
    page.get_by_role("button", name="Move to C4-3").tap()
    expect(row(page, "Shark")).to_contain_text("5 ft away · D4flanked")


def test_a_whole_turn_by_keyboard(gm, site, visit):
    page = visit(site.seats["Ila"], PHONE)
    page.keyboard.press("-")
    expect(page.locator("#depth")).to_have_text("-2")
    for key in (*["Tab"] * 6, "ArrowLeft", "ArrowUp", "+"):
        page.keyboard.press(key)
    expect(page.locator("#confirm")).to_have_text("Move to B3-1")
    page.keyboard.press("Enter")
    expect(page.locator("#facts")).to_contain_text("B3")
    for typed, outcome in (("nowhere", "'nowhere'"), ("a1 \N{MINUS SIGN}4", "ft this turn")):
        page.get_by_label("Or type a square").fill(typed)
        page.keyboard.press("Enter")
        expect(page.locator("#outcome")).to_contain_text(outcome)
    page.keyboard.press("Escape")
    page.locator("#picture").press("Shift+Tab")
    page.keyboard.press("Enter")
    expect(page.locator("#turn")).to_contain_text("Shark's turn")
    assert gm.creature("Ila")["cubes"] == [[2, 3, -1]]


def test_an_open_seat_follows_its_creature_out_and_back_and_says_when_revoked(gm, site, visit):
    page = visit(site.seats["Ila"], PHONE)
    gm("remove Ila")
    expect(page.locator("#absent")).to_be_visible()
    gm("add Ila --team party --depth 4")
    expect(page.locator("#depth")).to_have_text("+4")
    gm("seat Ila --revoke")
    expect(page.locator("#trouble")).to_contain_text("This link does not work.")
    expect(page.locator("main")).to_be_hidden()
    page.reload()
    expect(page.locator("h1")).to_have_text("This link does not work. Ask the GM for a new one.")
    expect(page.locator("body")).to_have_css("background-color", "rgb(11, 22, 34)")


def test_in_a_melee_and_on_a_ladder_a_tapped_token_gives_its_own_distance(gm, visit):
    gm("add Ila --team party --at C3")
    for depth in range(1, 7):
        gm(f"add Eel{depth} --at D3-{depth}")
    with running_serve(gm) as site:
        page = visit(site.seats["Ila"], PHONE)
        for depth in range(1, 7):
            page.locator("#picture .token", has_text=f"Eel{depth}").tap()
            feet = gm.json(f"range Ila Eel{depth}")["feet"]
            expect(page.locator("#outcome")).to_contain_text(f"Eel{depth} is {feet} ft away")
        gm("load example:trench")
        gm("set Ila --depth 9")
        gm("add Cod --depth 5")
        expect(page.locator("#confirm")).to_have_text("No squares")
        page.locator("#picture .token", has_text="Cod").tap()
        expect(page.locator("#lines")).to_have_text("Cod is 4 cubes below you, at depth +5.")


def test_far_from_a1_the_letters_and_the_chosen_square_stay_in_view(gm, site, visit):
    gm("move Ila P14")
    page = visit(site.seats["Ila"], PHONE)
    page.locator("#picture").focus()
    for _ in range(5):
        page.keyboard.press("ArrowDown")
    expect(page.locator("#confirm")).to_have_text("Move to P19-1")
    [target], [panel] = boxes(page, ".target"), boxes(page, "#plan")
    assert 0 < target["top"] < target["bottom"] < panel["top"]
    for name in ("P", "19"):
        expect(page.locator("#picture").get_by_text(name, exact=True)).to_be_in_viewport()


def test_taps_behind_one_that_was_lost_are_not_sent_later(gm, site, visit):
    page = visit(site.seats["Ila"], PHONE)
    page.route("**/step", lambda route: route.abort(), times=3)
    page.evaluate("for (const _ of 'abc') up.click()")
    expect(page.locator("#refusal")).to_contain_text("does not answer")
    page.get_by_role("button", name="Down").tap()
    page.get_by_role("button", name="End turn").tap()
    expect(page.locator("#turn")).to_contain_text("Shark's turn")
    assert gm.creature("Ila")["depth"] == -2


def test_one_tap_takes_a_move_back_and_both_pages_draw_the_path_until_then(gm, site, visit):
    before, ila, screen = (
        gm.creature("Ila"),
        visit(site.seats["Ila"], PHONE),
        visit(site.screen, TV),
    )
    button = ila.get_by_role("button", name="Take back")
    expect(button).to_be_disabled()
    site.seats["Ila"].post("move", to="B6+2")
    for page in (ila, screen):
        expect(page.locator("#picture .path")).to_be_visible()
    button.tap()
    for page in (ila, screen):
        expect(page.locator("#picture .path")).to_have_count(0)
    assert gm.creature("Ila") == before
