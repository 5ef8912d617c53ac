from playwright.sync_api import expect

from tests.browser.chromium import PHONE, TV
from tests.browser.reading import row, scrolls_sideways
from tests.support.table import SETTLED_MS
from tests.support.web import running_serve


def test_a_press_on_a_die_shows_before_it_settles_and_ok_passes_the_turn(lay_table, visit):
    table = lay_table()
    die = table.add("Ila", "--team party --con 2 --at C4")
    table.gm("add Shark --at D4-3")
    table.gm("init Ila 9 Shark 5")
    table.sync()
    with running_serve(table.gm, *table.ports) as site:
        screen, seat = visit(site.screen, TV), visit(site.seats["Ila"], PHONE)
        die.wait(100)
        die.press("up", 3)
        expect(row(screen, "Ila").locator(".depth")).to_have_text("+3")
        expect(screen.locator("#picture .token", has_text="Ila")).to_contain_text("Il+3")
        expect(seat.locator("#depth")).to_have_text("+3")
        assert table.gm.creature("Ila")["depth"] == 0
        die.wait(SETTLED_MS)
        expect(screen.locator("#warnings")).to_contain_text("PULL CHECK: Ila rose 3 cubes")
        die.press("ok")
        die.wait(100)
        expect(row(screen, "Shark")).to_have_attribute("aria-current", "true")


def test_the_keys_and_a_drag_turn_it_and_a_reload_keeps_the_view(site, visit):
    page = visit(site.screen, TV)
    ruler = page.locator("#picture > svg > text", has_text="-4")
    page.keyboard.press("2")
    expect(ruler).to_have_count(0)
    page.keyboard.press("3")
    page.keyboard.press("ArrowRight")
    expect(page.locator("#picture").get_by_text("A", exact=True)).to_have_count(0)
    expect(ruler).to_have_count(1)
    page.reload()
    expect(page.get_by_role("button", name="Side")).to_have_attribute("aria-pressed", "true")
    page.get_by_role("button", name="Angle").press("Enter")
    page.mouse.move(600, 500)
    page.mouse.down()
    page.mouse.move(700, 500, steps=10)
    assert page.url.endswith("#from=angle&turn=60")


def test_it_says_when_it_is_stale_and_finds_the_host_again(gm, visit):
    gm("load example:reef")
    with running_serve(gm) as site:
        pages = visit(site.screen, TV), visit(site.seats["Ila"], PHONE)
        expect(pages[0].locator("#trouble")).to_be_hidden()
    for page in pages:
        expect(page.locator("#trouble")).to_contain_text(
            "Stale. The GM's computer does not answer."
        )
    gm("up Shark 5")
    with running_serve(gm, port=site.screen.host.split(":")[1]):
        for page in pages:
            expect(row(page, "Shark").locator(".depth")).to_have_text("+2")
            expect(page.locator("#trouble")).to_be_hidden()


def test_a_host_that_goes_silent_makes_it_stale_too(site, visit):
    page = visit(site.screen, TV)
    page.route("**/view?*", lambda _: None)  # As when Wi-Fi drops: no answer, and no error.
    page.keyboard.press("2")
    expect(page.locator("#trouble")).to_contain_text("Last heard at")


def test_names_stay_text_and_both_pages_fit_360_pixels(gm, site, visit):
    name = "<img src=x onerror=alert(1)>&amp;" + "W" * 30
    gm("set Ila --name", name)
    gm("up --", name, 13)
    for link in (site.screen, site.seats["Ila"]):
        page = visit(link, PHONE)
        expect(page.locator("#rows .name").first).to_have_text(name)
        expect(page.locator("#warnings, #lines")).to_contain_text(name)
        assert page.locator("img").count() == 0
        assert not scrolls_sideways(page)


def test_the_caption_follows_the_blast(gm, site, visit):
    page = visit(site.screen, TV)
    for blast, words in (
        ("sphere 10 --at C4-3", "A 10-ft sphere"),
        ("cube 15 --at A1", "A 15-ft cube"),
        ("--clear", ""),
    ):
        gm(f"blast {blast}")
        expect(page.locator("#blast")).to_have_text(words)
        expect(page.locator("#picture .blast")).to_have_count(1 if words else 0)
