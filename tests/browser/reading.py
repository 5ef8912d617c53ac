"""What a person would read off a page."""

from itertools import combinations


def row(page, name):
    return page.locator("#rows li").filter(has=page.get_by_text(name, exact=True))


def boxes(page, selector):
    edges = "all => all.map(one => one.getBoundingClientRect().toJSON())"
    return page.eval_on_selector_all(selector, edges)


def overlapping(found):
    return [
        (a, b)
        for a, b in combinations(found, 2)
        if min(a["right"], b["right"]) > max(a["left"], b["left"])
        and min(a["bottom"], b["bottom"]) > max(a["top"], b["top"])
    ]


def is_inside(inner, outer):
    return all(inner[edge] >= outer[edge] - 1 for edge in ("left", "top")) and all(
        inner[edge] <= outer[edge] + 1 for edge in ("right", "bottom")
    )


def scrolls_sideways(page):
    return page.evaluate("document.documentElement.scrollWidth > innerWidth")


def button(page, name):
    return page.get_by_role("button", name=name)


def tap_square(page, column, line):
    """It finds the square as a player does, by the letters and numbers on the map."""
    picture = page.locator("#picture")
    letter, number = (
        picture.get_by_text(name, exact=True).bounding_box() for name in (column, line)
    )
    page.touchscreen.tap(letter["x"] + letter["width"] / 2, number["y"] + number["height"] / 2)
