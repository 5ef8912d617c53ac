"""The main screen: a name strip, the number between its two warnings, and a strip of words.

    name      turn  segment  link
    arrow,                   pull
    stripes,      NUMBER     flanks
    floor, surface           blast
    words                   climb

The name strip is inverted for the creature that is next, and the arrow's column too on its turn.
A 40-pixel panel has no strip of words. Every tile keeps its last column free for the nudge.
"""

from die.canvas import LETTER_PITCH, Canvas
from die.views import LINK_STALE, DepthView
from shared_rules.depth import DEPTH_LIMIT, FLOOR, SURFACE, overflowed
from shared_rules.wire.messages import (
    ACTIVE,
    CRASHED,
    FLASH_FULL,
    STATE_DAMAGED,
    STATE_NEWER,
    STUCK,
    UP_NEXT,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from die.tile import Area, Content, Tile

_TOP = 9  # The name strip's height: inverted, it has a lit row above and below its letters.
_WORD_COLUMNS = 18
_FAULT_WORDS = {FLASH_FULL: "FLASH FULL", STATE_DAMAGED: "BAD SAVE", STATE_NEWER: "NEWER SAVE"}


class DepthScreen:
    def __init__(self, canvas: Canvas) -> None:
        from die import font  # Not kept: it is unloaded once its art has been cut.

        self._canvas = canvas
        self._nudge = 0
        self._roomy = roomy = canvas.height >= 64
        width, height = canvas.width, canvas.height - _TOP - (8 if roomy else 0)
        self._scale = 2 if roomy else 1
        self._digit_width, self._digit_height, self._gap = (32, 44, 4) if roomy else (22, 29, 2)
        side, pull_height = (24, 15) if roomy else (12, 10)
        self._number = (side, _TOP, width - 2 * side - (8 if roomy else 0), height)
        right = side + self._number[2]
        self._arrow = (0, _TOP, side, height)
        self._pull = (right, _TOP, width - right, pull_height)
        self._marks = (right, _TOP + pull_height, width - right, height - pull_height)
        # Within that tile: flanked, flanking and the blast.
        self._mark_places = ((0, 1), (17, 1), (7, 17)) if roomy else ((2, 0), (2, 7), (1, 14))
        self._strip = (0, 0, width, _TOP)
        words_end = _WORD_COLUMNS * LETTER_PITCH + 1
        self._words = (0, 56, words_end, 8)
        self._climb = (words_end, 56, width - words_end, 8)
        # Cut now: no press should wait for it.
        self._digits = [
            font.shape_of(font.digit(value), self._digit_width, self._digit_height)
            for value in range(10)
        ]
        self._icons = {name: font.icon(art, self._scale) for name, art in font.ICONS.items()}
        self._links = {link: font.icon(art, 1) for link, art in font.LINKS.items()}

    def tiles(self, view: DepthView, nudge: int) -> "list[Tile]":
        self._nudge = nudge
        depth, roomy = view.depth, self._roomy
        direction = "up" if depth > 0 else "down" if depth else "level"
        blast = ("maybe" if view.blast_uncertain else "blast") if view.blast else ""
        marks = ("flanked" if view.flanked else "", "flanking" if view.flanking else "", blast)
        stripes = "stripes" if overflowed(depth) else ""
        over = SURFACE if view.bound == SURFACE else stripes
        under = FLOOR if view.bound == FLOOR else stripes
        alarm, turn = _alarm(view, roomy), _turn_words(view, roomy)
        strip = (alarm or view.title, bool(alarm), turn, view.segment, view.link, view.cut_short)
        tiles: "list[Tile]" = [
            (self._number, self._draw_number, (abs(depth), depth > 0)),
            (self._arrow, self._draw_arrow, (over, direction, under, view.order == ACTIVE)),
            (self._pull, self._draw_pull, (view.pull,)),
            (self._marks, self._draw_marks, marks),
            (self._strip, self._draw_strip, strip),
        ]
        if roomy:
            tiles.append((self._words, self._draw_words, (_words(view),)))
            tiles.append((self._climb, self._draw_climb, (min(view.climb, 99),)))
        return tiles

    def _draw_number(self, area: "Area", now: "Content", before: "Content | None") -> "Area | None":
        tens, units = now[0] // 10, now[0] % 10
        digit_width = self._digit_width
        width = 2 * digit_width + self._gap if tens else digit_width
        x = area[0] + (area[2] - 1 - width) // 2 + self._nudge
        y = area[1] + 1
        if tens:
            self._canvas.shape(self._digits[tens], x, y)
        x += width - digit_width
        self._canvas.shape(self._digits[units], x, y)
        if before and before[0] // 10 == tens:
            return (x, y, digit_width, self._digit_height)
        return None

    def _draw_arrow(self, area: "Area", now: "Content", _: object) -> None:
        over, direction, under, inverted = now
        x, y, width, height = area
        scale, ink = self._scale, 0 if inverted else 1
        if inverted:
            self._canvas.box(x + self._nudge, y, width - 1, height - 1)
        self._icon(over, x + scale, y + 1, ink)
        self._icon(direction, x + scale, y + height // 2 - 4 * scale, ink)
        self._icon(under, x + scale, y + height - 2 - 6 * scale, ink)

    def _draw_pull(self, area: "Area", now: "Content", _: object) -> None:
        if not now[0]:
            return
        x, y, width, height = area
        x += self._nudge
        if self._roomy:
            self._canvas.box(x + 1, y + 1, width - 2, height - 1)
            self._canvas.text("PULL", x + 4, y + 4, 0)
        else:
            self._canvas.box(x + 1, y, width - 3, height - 1)
            self._canvas.text("!", x + 3, y + 1, 0)

    def _draw_marks(self, area: "Area", now: "Content", _: object) -> None:
        for name, (x, y) in zip(now, self._mark_places):
            self._icon(name, area[0] + x, area[1] + y, 1)

    def _draw_strip(self, area: "Area", now: "Content", _: object) -> None:
        title, is_alarm, turn, segment, link, cut_short = now
        canvas, x, ink = self._canvas, self._nudge, 0 if turn else 1
        end = area[2] - 1 + x
        if turn:
            canvas.box(x, 0, area[2] - 1, _TOP)
        if link:
            end -= 9
            canvas.shape(self._links[link], end, 2, ink)
            end -= 1
        tail = ("#%d" % segment if segment else "") + ("+" if cut_short else "")
        room = (end - x - 1) // LETTER_PITCH - len(tail)
        # The bar alone tells of the turn where its words would cut an alarm short.
        if turn and len(turn) + (len(title) if is_alarm else 1) < room:
            tail = turn + tail
            room -= len(turn) + 1
        canvas.text(tail, end - LETTER_PITCH * len(tail), 1, ink)
        title = title[:room]
        if is_alarm:
            canvas.box(x, 0, LETTER_PITCH * len(title) + 1, _TOP, ink)
        canvas.text(title, x + 1, 1, 1 - ink if is_alarm else ink)

    def _draw_words(self, area: "Area", now: "Content", _: object) -> None:
        self._canvas.text(now[0], 1 + self._nudge, area[1])

    def _draw_climb(self, area: "Area", now: "Content", _: object) -> None:
        if now[0]:
            text = "^%d" % now[0]
            x = area[0] + area[2] - 1 - LETTER_PITCH * len(text) + self._nudge
            self._canvas.text(text, x, area[1])

    def _icon(self, name: str, x: int, y: int, ink: int) -> None:
        if name:
            self._canvas.shape(self._icons[name], x + self._nudge, y, ink)


def _alarm(view: DepthView, roomy: bool) -> str:
    """What takes the name's place."""
    limit = "LIMIT" if abs(view.depth) == DEPTH_LIMIT else ""
    pull = "PULL" if view.pull and not roomy else ""
    return _fault_words(view.fault) or limit or view.bound.upper() or pull


def _turn_words(view: DepthView, roomy: bool) -> str:
    if view.order == ACTIVE:
        return ("YOUR TURN" if roomy else "TURN") + _doubt(view)
    return "NEXT" + _doubt(view) if view.order == UP_NEXT else ""


def _words(view: DepthView) -> str:
    """The marks in words, as many as fit. The pull has its own tile, so it gives way to all."""
    doubt, words = _doubt(view), ""
    for shown, word in (
        (view.flanked, "FLANKED" + doubt),
        (view.flanking, "flanking" + doubt),
        (view.blast, "BLAST" + ("?" if view.blast_uncertain else doubt)),
        (overflowed(view.depth), "OFF TABLE" if view.off_table else "PAST 9"),
    ):
        if shown and len(words) + len(word) <= _WORD_COLUMNS:
            words += word + " "
    return words or ("PULL CHECK" if view.pull else "Hold OK: set Con" if view.new else "")


def _doubt(view: DepthView) -> str:
    return "?" if view.link == LINK_STALE else ""


def _fault_words(fault: str) -> str:
    if fault.startswith(STUCK):
        return "STUCK " + fault[len(STUCK) :].upper()
    return "RESTARTED" if fault.startswith(CRASHED) else _FAULT_WORDS.get(fault, "")
