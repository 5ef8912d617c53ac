"""Textual's line editor and pager. They lie over the drawn screen, and the modes give them keys."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress

from rich.console import Console
from rich.segment import Segment
from rich.style import Style
from rich.text import Span, Text
from textual import actions, events
from textual.binding import Binding
from textual.geometry import Region, Size
from textual.scroll_view import ScrollView
from textual.strip import Strip
from textual.widgets import Input

from depthdie.table.screen_buffer import CellRect, wrapped

_CONSOLE = Console()
_LONGEST_LINE = 2000
_EDITS = {binding.key: binding.action for binding in Binding.make_bindings(Input.BINDINGS)}
Content = Callable[[int], Sequence[Text]]  # The lines, for a width.


def strip_of(line: Text, base: Style, width: int) -> Strip:
    """The line as Textual draws it."""
    return Strip(_segments(line, base)).adjust_cell_length(width, base)


def _segments(line: Text, base: Style) -> Iterable[Segment]:
    """`Text.render` is slow, and a row of a map needs none of its care for overlapping styles."""
    plain, done, segments = line.plain, 0, []
    whole = [Span(0, len(plain), line.style)] if line.style else []
    for start, end, style in whole + line.spans:
        if start < done or not isinstance(style, Style):
            return Segment.apply_style(line.render(_CONSOLE), base)
        if start > done:
            segments.append(Segment(plain[done:start], base))
        segments.append(Segment(plain[start:end], base + style))
        done = end
    return [*segments, Segment(plain[done:], base)]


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
        """Does what that editing key does. A key posted to Textual could come after the next."""
        if key in _EDITS:
            _, action, arguments = actions.parse(_EDITS[key])
            with suppress(actions.SkipAction):  # Such as a copy with nothing selected.
                getattr(self, f"action_{action}")(*arguments)

    def write(self, text: str) -> None:
        self.replace(text[:_LONGEST_LINE], *self.selection)

    def put(self, before_cursor: str, after: str = "") -> None:
        self.value = before_cursor + after
        self.cursor_position = len(before_cursor)


class Pager(ScrollView, can_focus=False):
    """It draws only the lines in sight. A `Static` or an `OptionList` would lay out them all."""

    DEFAULT_CSS = """Pager {
        layer: over; dock: bottom; display: none; background: ansi_default; overflow-x: hidden;
        border-top: solid ansi_default; border-title-style: bold; scrollbar-size-vertical: 1;
    }"""

    def __init__(self, clicked: Callable[[int], object]) -> None:
        super().__init__()
        self._clicked = clicked
        self._shown: tuple[Content, int] | None = None
        self._rows: list[tuple[int, Text]] = []  # Each with the number of its line.
        self._chosen: int | None = None
        self.page_rows = 1

    def show(
        self, title: str, content: Content, room: CellRect, below: int, chosen: int | None
    ) -> None:
        """It takes up to the size of `room`, and leaves `below` rows under it."""
        was = (self._shown, self._chosen, self.page_rows)
        if self._shown != (content, room.width):
            width = room.width - 1
            lines = enumerate(content(width))
            self._rows = [(number, row) for number, line in lines for row in wrapped([line], width)]
            self.virtual_size = Size(width, len(self._rows))
            self.border_title = Text(title)
            self.scroll_home(animate=False, immediate=True)
        self._shown, self._chosen = (content, room.width), chosen
        self.page_rows = min(room.height - 1, len(self._rows))
        self.display = True
        self.styles.height, self.styles.margin = self.page_rows + 1, (0, 0, below, 0)
        if was != (self._shown, self._chosen, self.page_rows):
            self.refresh()
            self.call_after_refresh(self._scroll_to_chosen)

    def hide(self) -> None:
        self.display = False

    def scroll_by(self, rows: int = 0, pages: int = 0) -> None:
        self.scroll_relative(y=rows + pages * self.page_rows, animate=False, immediate=True)

    def render_line(self, y: int) -> Strip:
        y += self.scroll_offset.y
        number, row = self._rows[y] if y < len(self._rows) else (-1, Text())
        style = self.rich_style + Style(reverse=number == self._chosen or None)
        return strip_of(row, style, self.size.width)

    def on_click(self, event: events.Click) -> None:
        at = event.get_content_offset(self)
        if at is not None and (y := at.y + self.scroll_offset.y) < len(self._rows):
            self._clicked(self._rows[y][0])

    def _scroll_to_chosen(self) -> None:
        if ys := [y for y, (number, _) in enumerate(self._rows) if number == self._chosen]:
            self.scroll_to_region(Region(0, ys[0], 1, len(ys)), animate=False, immediate=True)
