"""The main screen: a name strip, and the number between its two columns of marks.

    name        turn  segment
    arrow,               pull
    stripes,    NUMBER flanks
    floor, surface      blast
    link              battery

That is the 64x48 panel. The others have the link and the battery in the strip, and 128x64 has words
and the climb at its foot. The strip is inverted when the creature is next. On its turn, the arrow's
column is too. Every tile keeps its last column free for the shift against burn-in.
"""

from die.canvas import LETTER_PITCH, Canvas
from die.modules import unload
from die.views import DepthView
from die.wording import alarm_words, foot_words, turn_words
from shared_rules.depth import FLOOR, SURFACE
from shared_rules.wire.messages import ACTIVE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from die.tile import Content, Region, Tile

_TOP = 9  # The name strip's height: inverted, it has a lit row above and below its letters.
_MARK_WIDTH = 10  # Of the link or the battery, with a gap.
_FULL_BARS = 6  # The columns inside the battery's outline.


class DepthScreen:
    def __init__(self, canvas: Canvas) -> None:
        from die import font, layouts  # Imported here, so that they can be unloaded.

        self._canvas = canvas
        self._shift = 0
        self._layout = layout = layouts.LAYOUTS[canvas.height]
        unload("die.layouts")
        self._has_foot = "words" in layout
        self._strip = (0, 0, canvas.width, _TOP)
        width, height, _ = layout["digit"]
        # They are scaled now, so that no press waits for it.
        self._digits = [font.shape_of(font.digit(value), width, height) for value in range(10)]
        self._icons = {name: font.icon(art, layout["scale"]) for name, art in font.ICONS.items()}
        self._links = {link: font.icon(art, 1) for link, art in font.LINKS.items()}
        self._battery = font.icon(font.BATTERY, 1)

    def tiles(self, view: DepthView, shift: int) -> "Iterator[Tile]":
        """The number comes first, before any time is spent on the others."""
        self._shift = shift
        depth, layout, has_foot = view.depth, self._layout, self._has_foot
        yield layout["number"], self._draw_number, (abs(depth), depth > 0)
        direction = "up" if depth > 0 else "down" if depth else "level"
        blast = "maybe" if view.blast_uncertain else "blast"
        blast = blast if view.blast else view.area and "area"
        marks = ("flanked" if view.flanked else "", "flanking" if view.flanking else "", blast)
        stripes = "stripes" if view.past_limit else ""
        over = SURFACE if view.bound == SURFACE else stripes
        under = FLOOR if view.bound == FLOOR else stripes
        yield layout["arrow"], self._draw_arrow, (over, direction, under, view.order >= ACTIVE)
        yield layout["pull"], self._draw_pull, (view.pull,)
        yield layout["marks"], self._draw_marks, marks
        title = view.title if has_foot else "Hold OK" if view.new else view.area or view.title
        link, bars = view.link, _bars(view)
        tail = "#%d" % view.segment if view.segment else ""
        climb = "^%d" % min(view.climb, 99) if view.climb else ""
        if has_foot:
            yield layout["words"], self._draw_words, (foot_words(view),)
            yield layout["climb"], self._draw_climb, (climb,)
        elif "link" in layout:
            yield layout["link"], self._draw_link, (link,)
            yield layout["battery"], self._draw_battery, (bars,)
            # That leaves room in the strip for what a larger panel has at its foot.
            tail, link, bars = climb or tail, 0, None
        alarm, tail = alarm_words(view, has_foot), tail + ("+" if view.cut_short else "")
        strip = (alarm or title, bool(alarm), turn_words(view, has_foot), tail, link, bars)
        yield self._strip, self._draw_strip, strip

    def _draw_number(
        self, area: "Region", now: "Content", before: "Content | None"
    ) -> "Region | None":
        tens, units = now[0] // 10, now[0] % 10
        digit_width, digit_height, gap = self._layout["digit"]
        width = 2 * digit_width + gap if tens else digit_width
        x = area[0] + (area[2] - 1 - width) // 2 + self._shift
        y = area[1] + 1
        if tens:
            self._canvas.shape(self._digits[tens], x, y)
        x += width - digit_width
        self._canvas.shape(self._digits[units], x, y)
        if not before:
            return None
        if before[0] // 10 == tens:
            return (x, y, digit_width, digit_height)
        width = 2 * digit_width + gap
        return (area[0] + (area[2] - 1 - width) // 2 + self._shift, y, width, digit_height)

    def _draw_arrow(self, area: "Region", now: "Content", _: object) -> None:
        over, direction, under, inverted = now
        x, y, width, height = area
        scale, ink = self._layout["scale"], 0 if inverted else 1
        if inverted:
            self._canvas.box(x + self._shift, y, width - 1, height - 1)
        self._icon(over, x + scale, y + 1, ink)
        self._icon(direction, x + scale, y + height // 2 - 4 * scale, ink)
        self._icon(under, x + scale, y + height - 2 - 6 * scale, ink)

    def _draw_pull(self, area: "Region", now: "Content", _: object) -> None:
        if not now[0]:
            return
        x, y, width, height = area
        x += self._shift
        if self._has_foot:
            self._canvas.box(x + 1, y + 1, width - 2, height - 1)
            self._canvas.text("PULL", x + 4, y + 4, 0)
        else:
            x += width // 2 - 5
            self._canvas.box(x, y, 9, height - 1)
            self._canvas.text("!", x + 2, y + 1, 0)

    def _draw_marks(self, area: "Region", now: "Content", _: object) -> None:
        for name, (x, y) in zip(now, self._layout["places"]):
            self._icon(name, area[0] + x, area[1] + y, 1)

    def _draw_strip(self, area: "Region", now: "Content", _: object) -> None:
        """Fills the strip from the right. A mark is left out if an alarm needs its room."""
        title, is_alarm, turn, tail, link, bars = now
        canvas, x, ink = self._canvas, self._shift, 0 if turn else 1
        needed = len(title) if is_alarm else self._layout["name"]
        start, end = x + 1 + LETTER_PITCH * needed, area[2] - 1 + x
        if turn:
            canvas.box(x, 0, area[2] - 1, _TOP)
        if bars is not None and end - _MARK_WIDTH >= start:
            end -= _MARK_WIDTH
            self._battery_mark(bars, end + 1, 2, ink)
        if link and end - _MARK_WIDTH >= start:
            end -= _MARK_WIDTH
            canvas.shape(self._links[link], end + 1, 2, ink)
        room = (end - x - 1) // LETTER_PITCH
        if len(tail) + needed > room:
            tail = ""
        room -= len(tail)
        if turn and len(turn) + needed < room:  # Otherwise the bar alone tells of the turn.
            tail = turn + tail
            room -= len(turn) + 1
        canvas.text(tail, end - LETTER_PITCH * len(tail), 1, ink)
        if is_alarm:
            canvas.box(x, 0, start - x, _TOP, ink)
        canvas.text(canvas.fitted(title, room), x + 1, 1, 1 - ink if is_alarm else ink)

    def _draw_link(self, area: "Region", now: "Content", _: object) -> None:
        if now[0]:
            self._canvas.shape(self._links[now[0]], area[0] + 1 + self._shift, area[1] + 2)

    def _draw_battery(self, area: "Region", now: "Content", _: object) -> None:
        if now[0] is not None:
            self._battery_mark(now[0], area[0] + self._shift, area[1] + 2, 1)

    def _draw_words(self, area: "Region", now: "Content", _: object) -> None:
        self._canvas.text(now[0], 1 + self._shift, area[1])

    def _draw_climb(self, area: "Region", now: "Content", _: object) -> None:
        x = area[0] + area[2] - 1 - LETTER_PITCH * len(now[0]) + self._shift
        self._canvas.text(now[0], x, area[1])

    def _battery_mark(self, bars: int, x: int, y: int, ink: int) -> None:
        self._canvas.shape(self._battery, x, y, ink)
        self._canvas.box(x + 1, y + 1, bars, 3, ink)

    def _icon(self, name: str, x: int, y: int, ink: int) -> None:
        if name:
            self._canvas.shape(self._icons[name], x + self._shift, y, ink)


def _bars(view: DepthView) -> int | None:
    """A low battery is drawn empty, so that no other level looks like it."""
    if view.battery is None:
        return None
    return 0 if view.battery_low else (view.battery * _FULL_BARS + 50) // 100
