import pytest
from playwright.sync_api import expect

from tests.browser.chromium import chromium, open_page
from tests.browser.hands import LAPTOP, Hands
from tests.support.web import PATIENCE_SECONDS, running_serve

expect.set_options(timeout=1000 * PATIENCE_SECONDS)


@pytest.fixture(scope="session")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def visit(browser):
    """Opens a link. The test fails if a script does, or if a page asks anyone else for anything."""
    pages = []

    def visit(link, size):
        pages.append((open_page(browser, link.url, size), link.url))
        return pages[-1][0]

    yield visit
    for page, url in pages:
        assert page.page_errors() == []
        assert {request.url.startswith(url) for request in page.requests()} == {True}
        page.close()


@pytest.fixture
def site(gm):
    gm("load example:reef")
    gm("init Ila 20 Shark 15 Bram 10")
    with running_serve(gm) as site:
        yield site


@pytest.fixture
def sit_down(browser):
    """Opens the GM's page. The test fails if a script does, or if it asks anyone else."""
    seated = []

    def sit_down(site, size=LAPTOP):
        seated.append(Hands(browser, site.gm.url, size))
        return seated[-1]

    yield sit_down
    for hands in seated:
        assert hands.page.page_errors() == []
        assert {one.url.startswith("http://127.0.0.1:") for one in hands.page.requests()} == {True}
        hands.page.close()
