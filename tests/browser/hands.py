"""A GM at the page, with a mouse or a finger. It counts each click, drag and number typed."""

import re
from contextlib import contextmanager

from playwright.sync_api import expect

from depthdie.notation import parse_place

LAPTOP, TABLET, SMALL_TABLET, UPRIGHT_TABLET = (1366, 768), (1180, 820), (1024, 768), (820, 1180)
PIXEL_OF = """([window, x, y, z]) => {
    const svg = document.querySelector("#picture svg");
    const [left, top, square, layer] =
        svg.querySelector(`[data-window=${window}]`).dataset.camera.split(" ").map(Number);
    const point = new DOMPoint(left + x * square, top + y * square - z * layer);
    const { x: across, y: down } = point.matrixTransform(svg.getScreenCTM());
    return [across, down];
}"""
# Tells whether the page shows the fight as it is now, with no answer still to come.
IS_CURRENT = """async () => {
    const [{ page }, { layout }] = await Promise.all(
        ["page", "board"].map((name) => import(`./static/${name}.js`)));
    if (document.body.ariaBusy === "true") return false;
    const query = new URLSearchParams({ ...layout(), selected: page.selected });
    const now = await (await fetch(`view?${query}`)).json();
    return JSON.stringify(now) === JSON.stringify(page.view);
}"""


class Hands:
    def __init__(self, browser, url, size=LAPTOP):
        self.is_touch, self.actions = size is not LAPTOP, 0
        viewport = dict(zip(("width", "height"), size, strict=True))
        self.page = browser.new_page(viewport=viewport, has_touch=self.is_touch)
        self._input = self.page.context.new_cdp_session(self.page)
        self.open(url)

    def open(self, url):
        self.url = url
        self.page.goto(url)
        self.page.wait_for_selector("#picture svg")
        self.look()

    def look(self):
        """Waits, as a GM would, for the page to answer."""
        for _ in range(2000):
            if self.page.evaluate(IS_CURRENT):
                return
        raise AssertionError("The page does not show the fight as it is.")

    def sees(self, words, where="#middle"):
        expect(self.page.locator(where)).to_contain_text(words)

    def click(self, target):
        target = self.page.locator(target) if isinstance(target, str) else target
        (target.tap if self.is_touch else target.click)()
        self._done()

    def button(self, label, within="main"):
        within = self.page.locator(within) if isinstance(within, str) else within
        self.click(within.get_by_role("button", name=label, exact=True))

    def tab(self, name):
        self.button(name, "nav")

    def type(self, text, enter=True):
        """Into the field that has the focus."""
        self.page.keyboard.type(str(text))
        if enter:
            self.page.keyboard.press("Enter")
        self._done()

    def paste(self, text):
        self.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
        self.page.evaluate("text => navigator.clipboard.writeText(text)", text)
        self.page.keyboard.press("Control+V")
        expect(self.page.locator("#found")).to_be_visible()
        self._done()

    def fill(self, field, text, enter=False):
        self.click(field)
        self.page.keyboard.press("Control+A")
        self.type(text, enter)

    def choose(self, select, label):
        self.page.select_option(select, label=label)
        self._done(2)

    def choose_file(self, path):
        with self.page.expect_file_chooser() as chooser:
            self.button("Choose files")
        chooser.value.set_files(path)
        expect(self.page.locator("#found")).to_be_visible()
        self._done()

    def row(self, name):
        exactly = re.compile(f"^{re.escape(name)}$")
        return self.page.locator("#order li", has=self.page.locator(".name", has_text=exactly))

    def select(self, name):
        self.click(self.row(name).locator(".name"))

    def hit(self, name, points):
        self.click(self.row(name).locator(".hp"))
        self.type(points)

    def token(self, name, window="above"):
        tokens = self.page.locator(f"[data-window={window}] [data-id]")
        exactly = re.compile(f"^{re.escape(name)}$")
        return self.middle_of(tokens.filter(has=self.page.locator("title", has_text=exactly)))

    def middle_of(self, target):
        box = target.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def square(self, name):
        return self.page.evaluate(PIXEL_OF, ["above", *parse_place(name)[:2], 0])

    def layers(self, count, window="side"):
        """That many layers up, in pixels down the screen."""
        (_, high), (_, low) = (self.page.evaluate(PIXEL_OF, [window, 0, 0, z]) for z in (count, 0))
        return high - low

    def move(self, name, square):
        self.drag(self.token(name), self.square(square))

    def place(self, name, square):
        """From the list."""
        tag = self.row(name).locator(".tag")
        tag.click(trial=True)
        self.drag(self.middle_of(tag), self.square(square))

    def lift(self, name, cubes, window="side"):
        x, y = self.token(name, window)
        self.drag((x, y), (x, y + self.layers(cubes, window)))

    def drag(self, start, end):
        with self.holding(start):
            self.slide(end)

    @contextmanager
    def holding(self, at):
        self._at = at
        if self.is_touch:
            self._touch("touchStart", at)
        else:
            self.page.mouse.move(*at)
            self.page.mouse.down()
        yield
        self._touch("touchEnd") if self.is_touch else self.page.mouse.up()
        self._done()

    def slide(self, to):
        for share in (0.4, 0.8, 1):
            at = [a + (b - a) * share for a, b in zip(self._at, to, strict=True)]
            self._touch("touchMove", at) if self.is_touch else self.page.mouse.move(*at)
        self._at = to

    def pinch(self, at, apart, then_apart):
        x, y = at
        self._touch("touchStart", at, (x + apart, y))
        for gap in range(apart, then_apart, 10):
            self._touch("touchMove", (x - (gap - apart) / 2, y), (x + (gap + apart) / 2, y))
        self._touch("touchEnd")
        self._done()

    @contextmanager
    def within(self, actions):
        """The job that is done inside takes exactly so many."""
        before = self.actions
        yield
        assert self.actions - before == actions

    def _touch(self, kind, *points):
        touches = [{"x": x, "y": y, "id": id} for id, (x, y) in enumerate(points)]
        self._input.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})

    def _done(self, actions=1):
        self.actions += actions
        self.look()
