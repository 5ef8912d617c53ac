"""A page to read, over the lower part of the screen: a verb's answer, the log, or the keys."""

from collections.abc import Mapping, Sequence
from functools import partial

from rich.text import Text

from depthdie.table.modes.mode import Key, Mode
from depthdie.table.screen_buffer import rule
from depthdie.table.state import ViewState
from depthdie.views import Overlay, legend, theme

_HELP_COLUMN = 39
_KEY_COLUMN = 11
_MOUSE = (
    "Click a creature to select it. Drag it over the plan to move it, or over the side view to "
    f"change its depth. Click a {theme.SPOT} to move there. The wheel scrolls."
)


class Reading(Mode):
    chosen: int | None = None  # The line that is picked out.

    def __init__(self, state: ViewState, title: str, lines: Sequence[Text]) -> None:
        super().__init__(state)
        self.title = title
        self._lines = lines

    @property
    def is_busy(self) -> bool:
        return False

    def keymap(self) -> list[Key]:
        scroll = self.scroll
        pages = {"+": partial(scroll, pages=-1), "-": partial(scroll, pages=1)}
        return [
            Key({"up": partial(scroll, -1), "down": partial(scroll, 1)}, "scroll", "scroll"),
            Key({**pages, " ": pages["-"]}, "page", "page", "PgUp PgDn"),
            Key(dict.fromkeys(("escape", "enter", "q", "?"), self.leave), "close", "close", "Esc"),
        ]

    def scroll(self, rows: int = 0, pages: int = 0) -> None:
        self.state.loop.pager.scroll_by(rows, pages)

    def choose(self, row: int) -> None:
        """A line has been clicked."""

    def other_key(self, key: str) -> None:
        """Any other key closes the page, and then does what it usually does."""
        self.leave()
        self.state.press(key)

    def overlay(self) -> Overlay:
        return self.state.modes[0].overlay()

    def lines(self, width: int) -> Sequence[Text]:
        return self._lines


class Help(Reading):
    def __init__(self, state: ViewState, sections: Mapping[str, list[Key]]) -> None:
        super().__init__(state, next(iter(sections)), [])
        self._sections = {title: keys for title, keys in sections.items() if keys}

    def lines(self, width: int) -> Sequence[Text]:
        lines: list[Text] = []
        for title, keys in self._sections.items():
            cells = [
                Text.assemble(
                    (key.name.ljust(_KEY_COLUMN), theme.STRONG),
                    key.words.ljust(_HELP_COLUMN - _KEY_COLUMN),
                )
                for key in keys
            ]
            height = -(-len(cells) // max(1, width // _HELP_COLUMN))
            lines += [rule(title, width)] if lines else []
            lines += [Text().join(cells[row::height]) for row in range(height)]
        marks = Text("  ").join(legend(self.state.scene, self.overlay()))
        return [*lines, rule("The mouse", width), Text(_MOUSE), rule("Marks", width), marks]
