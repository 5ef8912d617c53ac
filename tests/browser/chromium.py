"""The system's Chromium. Run as a program, it installs that if it is missing."""

import shutil
import sys
from contextlib import closing, contextmanager

from playwright.sync_api import sync_playwright

from tests.pico.system import SetupError, require

TV, PHONE = {"width": 1920, "height": 1080}, {"width": 360, "height": 640}
SMALL_TV = {"width": 1280, "height": 720}
NO_CALLS_HOME = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


def program():
    return next(filter(None, map(shutil.which, ("chromium", "chromium-browser"))), None)


@contextmanager
def chromium():
    assert program(), "Chromium is not installed. `make test-browser` installs it."
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program(), args=NO_CALLS_HOME)
        with closing(browser):
            yield browser


def open_page(browser, url, size):
    """Each is a browser of its own, as on a device of its own."""
    page = browser.new_page(viewport=size, has_touch=size is PHONE)
    page.goto(url)
    page.wait_for_selector("#picture svg")
    return page


if __name__ == "__main__" and not program():
    try:
        require({"chromium": "chromium", "fonts-dejavu-core": None})
    except SetupError as error:
        sys.exit(str(error))
