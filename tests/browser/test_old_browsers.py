import pytest
from playwright.sync_api import expect

from tests.browser.chromium import PHONE, TV
from tests.browser.eslint import lint


@pytest.mark.parametrize(
    ("file", "text", "is_barred"),
    [
        ("screen.js", "document.body?.click();", True),
        ("panel.js", "document.body.replaceChildren();", True),
        ("seat.js", "document.body?.replaceChildren();", False),
        ("seat.js", "AbortSignal.timeout(1);", True),
        ("seat.js", "[1].at(-1);", True),
        ("screen.css", "p { width: clamp(1em, 2vw, 3em); }", True),
        ("common.css", "p { display: flex; gap: 1em; }", True),
        ("common.css", ":is(p, li) { margin: 0; }", True),
        ("seat.css", ":is(p, li) { gap: 0; }", False),
        ("seat.css", "p { height: 100dvh; }", True),
    ],
)
def test_the_linter_bars_what_an_old_tv_or_phone_lacks(file, text, is_barred):
    done = lint("--stdin", "--stdin-filename", f"host/depthdie/web/static/{file}", text=text)
    assert (done.returncode, done.stderr) == (is_barred, "")


def test_a_browser_that_is_too_old_is_told_so(browser, site):
    page = browser.new_page(viewport=TV)
    page.add_init_script("delete window.ResizeObserver; delete window.AbortController")
    page.goto(site.screen.url)
    expect(page.locator("#trouble")).to_contain_text("This browser is too old")
    page.close()


def test_a_fault_in_drawing_is_not_blamed_on_the_gms_computer(gm, site, visit):
    page = visit(site.screen, TV)
    page.evaluate(
        "() => { window.DOMParser = class { constructor() { throw Error('no SVG'); } }; }"
    )
    gm("up Shark")
    expect(page.locator("#trouble")).to_have_text("This browser could not draw the page: no SVG")


def test_a_page_keeps_the_screen_on_and_catches_up_as_it_wakes(gm, site, visit):
    page = visit(site.seats["Ila"], PHONE)
    turn_to = """state => {
        Object.defineProperty(document, "hidden", { value: state === "off", configurable: true });
        document.dispatchEvent(new Event("visibilitychange"));
    }"""
    page.evaluate("() => { navigator.wakeLock.request = async kind => { window.lock = kind; }; }")
    page.evaluate(turn_to, "off")
    gm("down Ila 4")
    assert page.evaluate("window.lock") is None
    page.evaluate(turn_to, "on")
    expect(page.locator("#depth")).to_have_text("-5")
    assert page.evaluate("window.lock") == "screen"
