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
    def __init__(self) -> None:
        self.width = 0
        self.hits: list[tuple[int, int, Hit]] = []
        self._parts: list[tuple[str, Style]] = []

    def add(self, text: str, style: Style, hit: Hit | None = None) -> None:
        left = self.width
        self.width += cached_cell_len(text)
        if hit:
            self.hits.append((left, self.width, hit))
        if self._parts and self._parts[-1][1] is style:
            text = self._parts.pop()[0] + text
        self._parts.append((text, style))

    def text(self, width: int) -> Text:
        plain, spans = "", []
        for part, style in self._parts:
            if part and style:
                spans.append(Span(len(plain), len(plain) + len(part), style))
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
        self._hits = [line.hits for line in lines]

    @property
    def text(self) -> Text:
        return Text("\n", no_wrap=True, overflow="crop").join(self.lines)

    def hit(self, x: int, y: int) -> Hit | None:
        """Cells count from 0 at the view's top left."""
        if not (0 <= y < self.height and 0 <= x < self.width):
            return None
        return next((hit for left, right, hit in self._hits[y] if left <= x < right), None)
