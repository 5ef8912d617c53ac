"""Takes the pictures of the guide, by playing it: python -m docs.tools.gm_pictures"""

import os
import tempfile
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.chromium import chromium
from tests.browser.hands import Hands
from tests.support.gm import Gm
from tests.support.stat_blocks import NAME, TEXTS
from tests.support.web import running_play

IMG = Path(__file__).parents[1] / "img"
PARTY = (
    "Name,HP,AC,Con,Speed\nIla,31,16,14,30\nBram,44,18,16,20\nTove,22,15,12,30\nCoral,19,12,11,30\n"
)
MONSTER = (
    TEXTS["2014"].replace(NAME, "Kelp Lurker").replace("Huge", "Medium").replace("20 ft", "5 ft")
)


def take(hands: Hands, name: str) -> None:
    hands.page.screenshot(path=IMG / f"gm-{name}.png")


def first_fight(hands: Hands, party: Path) -> None:
    hands.button("Dismiss")  # That there is no such port.
    take(hands, "start")
    add = hands.page.locator("#add")
    hands.choose_file(party)
    hands.click("[name=team][value=party]")
    hands.drag(hands.middle_of(add), hands.square("C4"))
    hands.click("#paste")
    hands.paste(MONSTER)
    hands.type(4, enter=False)
    with hands.holding(hands.middle_of(add)):
        hands.slide(hands.square("H7"))
        take(hands, "prepare")
    for name, number, depth in (("Ila", 23, -1), ("Coral", 22, 1), ("Kelp Lurker1", 21, -2)):
        hands.fill(hands.row(name).locator(".init"), number, enter=True)
        hands.lift(name, depth)
    hands.move("Kelp Lurker4", "E4")
    hands.move("Bram", "G3")
    hands.button("Roll initiative")
    hands.select("Ila")
    with hands.holding(hands.token("Ila")):
        hands.slide(hands.square("F5"))
        hands.sees("may strike")
        take(hands, "move")
    hands.button("Next turn")
    hands.button("Area…")
    hands.fill("#aim [name=name]", "Fireball")
    hands.button("Place it")
    hands.type(27, enter=False)
    hands.button("half", hands.page.locator("#damage li").first)
    take(hands, "spell")


def demo(hands: Hands) -> None:
    for name in ("Ila", "Bram", "Shark"):
        expect(hands.row(name)).to_contain_text("die 100%")
    ila = hands.page.locator("#simulated figure", has_text="Ila")
    hands.button("▼", ila)
    hands.button("▼", ila)
    hands.sees("Ila swam down 2", "#news")
    with hands.holding(hands.token("Shark")):
        hands.slide(hands.square("G4"))
        hands.sees("may strike")
        hands.page.wait_for_timeout(2000)  # The other dice hear of the flank at their next poll.
        take(hands, "page")


def main() -> None:
    with tempfile.TemporaryDirectory() as name, chromium() as browser:
        folder = Path(name)
        os.environ["DEPTHDIE_PRIVATE_FILE"] = str(folder / "private.db")
        (folder / "party.csv").write_text(PARTY)
        with running_play(Gm(folder / "fight.db")) as site:
            first_fight(Hands(browser, site.gm.url), folder / "party.csv")
        with running_play(Gm(folder / "unused.db"), "--demo") as site:
            demo(Hands(browser, site.gm.url))


if __name__ == "__main__":
    main()
