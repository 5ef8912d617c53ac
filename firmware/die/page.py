"""The base of every menu page. It is made when it opens, and dropped when it closes.

A row fits 10 columns, or has a shorter form in `shorten`.
"""

from die.scene import LocalScene
from die.views import PageView
from shared_rules.creature import Creature


class MenuPage:
    shows_depth = True  # False for a setting, where the depth would look like its value.

    def scroll(self, step: int) -> None:
        """Up is 1 and down is -1."""

    def confirm(self) -> bool:
        """OK was pressed. Returns whether the menu is done."""
        return True

    def close(self) -> None:
        pass

    def view(self) -> PageView:
        raise NotImplementedError


class PageMemory:
    """What the pages remember while they are closed."""

    def __init__(self) -> None:
        self.choices: dict[str, list[int]] = {}  # By form: the index of each field's choice.
        self.rolls: dict[str, int] = {}  # Of the mapless table, by question.
        self.round = 0  # The round in which they were rolled.


def title_marks(scene: LocalScene, connected: bool) -> str:
    """As on the main screen: ? if the scene may be out of date, and + if it was cut short."""
    return ("?" if scene.placed and not connected else "") + ("+" if scene.cut_short else "")


def name_lines(heading: str, creatures: list[Creature]) -> list[str]:
    """The heading and then each name, indented; nothing if there are no creatures."""
    return [heading] + [" " + creature.name for creature in creatures] if creatures else []
