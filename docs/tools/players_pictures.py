"""Takes the pictures of the players' pages: python -m docs.tools.players_pictures"""

import tempfile
from pathlib import Path

from depthdie.cli.demo import INITIATIVE
from tests.browser.chromium import PHONE, SMALL_TV, chromium, open_page
from tests.support.gm import Gm
from tests.support.melee import lay_melee
from tests.support.web import served

IMG = Path(__file__).parents[1] / "img"


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        gm = Gm(Path(folder) / "fight.db")
        gm("load example:reef")
        gm(f"init {INITIATIVE}")
        with served(gm) as site:
            seat = open_page(browser, site.seats["Ila"].url, PHONE)
            seat.get_by_role("button", name="C4-3 on Shark").tap()
            seat.get_by_text("You would flank").wait_for()
            seat.wait_for_function("scrollY === 0")
            seat.screenshot(path=IMG / "players-seat.png")
        lay_melee(gm := Gm(Path(folder) / "melee.db"))
        with served(gm) as site:
            screen = open_page(browser, site.screen.url, SMALL_TV)
            screen.screenshot(path=IMG / "players-screen.png")


if __name__ == "__main__":
    main()
