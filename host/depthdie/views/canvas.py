"""A finished view, and the lines of styled text from which it is built."""

from typing import NamedTuple

from rich.cells import cached_cell_len
from rich.style import Style
from rich.text import Span, Text


class Hit(NamedTuple):
    """What a terminal cell shows. A part that does not apply is None."""

    x: int | None = None
    y: int | None = None
    depth: int | None = None
    fighter: int | None = None  # An id.
    segment: int | None = None  # Of a serpent, from 1.


class Line:
    def __init__(self, hit: Hit | None = None) -> None:
        """`hit` is for the whole line, wherever a part has none of its own."""
        self.width = 0
        self._hit = hit
        self._parts: list[tuple[str, Style, Hit | None]] = []

    def add(self, text: str, style: Style, hit: Hit | None = None) -> None:
        self.width += cached_cell_len(text)
        self._parts.append((text, style, hit))

    def hit(self, x: int) -> Hit | None:
        for text, _, hit in self._parts:
            x -= cached_cell_len(text)
            if x < 0:
                return hit or self._hit
        return self._hit

    def text(self, width: int) -> Text:
        """Neighbouring parts of one style share a span: each span slows the drawing."""
        plain, spans, start, last = "", [], 0, None
        for part, style, _ in (*self._parts, ("", None, None)):  # The extra one ends the last span.
            if style is not last:
                if last and start < len(plain):
                    spans.append(Span(start, len(plain), last))
                start, last = len(plain), style
            plain += part
        text = Text(plain, spans=spans, no_wrap=True, overflow="crop")
        if self.width > width:
            text.truncate(width)
        return text


class View:
    def __init__(
        self,
        lines: list[Line],
        most_width: int,
        origin: tuple[int, int] = (0, 0),
        hidden: frozenset[int] = frozenset(),
    ) -> None:
        self.lines = [line.text(most_width) for line in lines]
        self.width = min(most_width, max((line.width for line in lines), default=0))
        self.height = len(lines)
        self.origin = origin  # Give it to the next frame, and the view scrolls only when it must.
        self.hidden = hidden  # The ids of those for whom there was no room.
        self._source_lines = lines  # These know what each cell shows.

    def hit(self, x: int, y: int) -> Hit | None:
        """Cells count from 0 at the view's top left."""
        if not (0 <= y < self.height and 0 <= x < self.width):
            return None
        return self._source_lines[y].hit(x)
