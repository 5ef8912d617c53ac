"""Textual's line editor and pager. They lie over the drawn screen, and the modes give them keys."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from rich.text import Text
from textual import actions
from textual.binding import Binding
from textual.widgets import Input, OptionList

_LONGEST_LINE = 2000
_EDITS = {binding.key: binding.action for binding in Binding.make_bindings(Input.BINDINGS)}
Content = Callable[[int], Sequence[Text]]  # The lines, for a width.


class LineEditor(Input):
    DEFAULT_CSS = """LineEditor {
        layer: over; dock: bottom; width: 1fr; display: none;
        &:nocolor > .input--cursor, &:nocolor > .input--selection { text-style: reverse; }
    }"""

    def __init__(self) -> None:
        super().__init__(max_length=_LONGEST_LINE, select_on_focus=False, compact=True)
        self.cursor_blink = False

    def show(self, indent: int | None) -> None:
        self.display = indent is not None
        self.styles.margin = (0, 0, 0, indent or 0)
        self.screen.set_focus(self if self.display else None)

    def edit(self, key: str) -> None:
        """At once, where a posted key could be overtaken by the next."""
        if key in _EDITS:
            _, action, arguments = actions.parse(_EDITS[key])
            with suppress(actions.SkipAction):  # Such as a copy with nothing selected.
                getattr(self, f"action_{action}")(*arguments)

    def write(self, text: str) -> None:
        self.replace(text[:_LONGEST_LINE], *self.selection)

    def put(self, before_cursor: str, after: str = "") -> None:
        self.value = before_cursor + after
        self.cursor_position = len(before_cursor)


class Pager(OptionList, can_focus=False):
    """It draws only the lines that are in sight."""

    DEFAULT_CSS = """Pager {
        layer: over; dock: bottom; display: none; padding: 0; background: ansi_default;
        border: none; border-top: solid ansi_default; border-title-style: bold;
        scrollbar-size-vertical: 1;
        & > .option-list--option-highlighted {
            color: ansi_default; background: ansi_default; text-style: reverse;
        }
        & > .option-list--option-hover { background: ansi_default; }
    }"""

    def __init__(self) -> None:
        super().__init__()
        self._shown: tuple[Content, int] | None = None

    @property
    def page_rows(self) -> int:
        return self.scrollable_content_region.height

    def show(self, title: str, content: Content, width: int, height: int, below: int) -> None:
        """It takes up to `height` rows, and leaves `below` rows under it."""
        self.display = True
        self.styles.max_height, self.styles.margin = height, (0, 0, below, 0)
        if self._shown != (content, width):
            self._shown = (content, width)
            self.border_title = Text(title)
            self.set_options(content(width - 1))

    def hide(self) -> None:
        self.display = False

    def scroll_by(self, rows: int = 0, pages: int = 0) -> None:
        self.scroll_relative(y=rows + pages * self.page_rows, animate=False, immediate=True)
