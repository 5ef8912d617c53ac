"""The main screen, in six rows.

name, or an alarm
link   arrow   battery
        NUMBER
pull check, limit or climb
flanks, blast and area
turn
"""

from array import array

from die import font
from die.colour import digits
from die.colour.canvas import (
    AMBER,
    BLACK,
    COLUMNS,
    GREEN,
    INK,
    PAPER,
    PITCH,
    RED,
    WHITE,
    WIDTH,
    ColourCanvas,
)
from die.shorten import shortened
from die.views import LINK_STALE, DepthView
from die.wording import alarm_words, turn_words
from shared_rules.wire.messages import ACTIVE, DYING

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from die.tile import Content, Region, Tile

_NAME, _ARROW = (0, 0, WIDTH, 18), (0, 18, WIDTH, 24)
NUMBER = (0, 42, WIDTH, 144)
_STATUS, _MARKS, _TURN = ((0, y, WIDTH, 18) for y in (186, 204, 222))
# Pixels to a step of a digit's grid. At 0.104 mm a pixel, a digit is 14.6 mm tall.
WIDE, NARROW, TALL, GAP = 8, 5, 7, 7
_ARROWS = {1: (0, 17, 17, 0, 34, 17), -1: (0, 0, 34, 0, 17, 17)}
_PLAIN, _WARNING, _DANGER, _INVERTED = (PAPER, INK), (AMBER, BLACK), (RED, WHITE), (INK, PAPER)


class UprightDepthScreen:
    def __init__(self, canvas: ColourCanvas) -> None:
        self._canvas = canvas
        self._digits = {
            across: [digits.polygons(digit, across, TALL) for digit in range(10)]
            for across in (WIDE, NARROW)
        }
        self._arrows = {sign: array("h", corners) for sign, corners in _ARROWS.items()}
        arts = list(font.ICONS.items()) + list(font.LINKS.items()) + [("battery", font.BATTERY)]
        self._icons = {name: font.icon(art, 1) for name, art in arts}

    def tiles(self, view: DepthView, shift: int) -> "Iterator[Tile]":
        """The number comes first, before any time is spent on the others."""
        yield NUMBER, self._draw_number, (abs(view.depth),)
        sign = (view.depth > 0) - (view.depth < 0)
        charge = "USB" if view.on_usb and not view.battery_low else view.battery
        yield _ARROW, self._draw_arrow, (sign, view.link, charge, view.battery_low)
        yield _STATUS, self._draw_words, _status(view)
        yield _MARKS, self._draw_marks, _marks(view)
        yield _TURN, self._draw_words, _turn(view)
        yield _NAME, self._draw_words, _name(view)

    def _draw_number(self, area: "Region", now: "Content", _: object) -> None:
        number = str(now[0])
        across = WIDE if len(number) == 1 else NARROW
        pitch = across * digits.ACROSS + GAP
        x = (WIDTH + GAP - pitch * len(number)) // 2
        for digit in number:
            for place, corners in enumerate(self._digits[across][int(digit)]):
                self._canvas.polygon(corners, x, area[1] + 1, PAPER if place else INK)
            x += pitch

    def _draw_arrow(self, area: "Region", now: "Content", _: object) -> None:
        sign, link, charge, is_low = now
        canvas, y = self._canvas, area[1]
        if sign:
            canvas.polygon(self._arrows[sign], WIDTH // 2 - 17, y + 1)
        else:
            canvas.box(WIDTH // 2 - 17, y + 3, 35, 5)
            canvas.box(WIDTH // 2 - 17, y + 13, 35, 5)
        if link:
            canvas.shape(self._icons[link], 4, y + 3, INK, 3)
        if charge == "USB":
            canvas.text(charge, WIDTH - 3 * PITCH - 1, y + 3)
        elif charge is not None:
            canvas.shape(self._icons["battery"], WIDTH - 31, y + 3, INK, 3)
            canvas.box(
                WIDTH - 28, y + 6, max(2, (18 * charge + 50) // 100), 9, RED if is_low else INK
            )

    def _draw_words(self, area: "Region", now: "Content", _: object) -> None:
        words, (paper, ink) = now
        if paper != PAPER:
            self._canvas.box(0, area[1], WIDTH, area[3], paper)
        self._canvas.centred(words, area[1] + 2, ink)

    def _draw_marks(self, area: "Region", now: "Content", _: object) -> None:
        """Each has a share of the row, and its word too if it is alone."""
        canvas, y = self._canvas, area[1]
        for place, (icon, word, (paper, ink)) in enumerate(now):
            width, word = WIDTH // len(now), "" if len(now) > 1 else word
            x = place * width + (width - 18 - PITCH * len(word)) // 2
            canvas.box(place * width, y + 1, width - (place + 1 < len(now)), area[3] - 2, paper)
            canvas.shape(self._icons[icon], x, y + 2, ink)
            canvas.text(word, x + 20, y + 2, ink)


def _name(view: DepthView) -> "Content":
    if alarm := alarm_words(view, True):
        return alarm, _DANGER
    if view.pull and view.past_limit:  # The pull check has taken its row.
        return _limit(view)
    tail = ("#%d" % view.segment if view.segment else "") + "+" * view.cut_short
    return shortened(view.title, COLUMNS - len(tail)) + tail, _PLAIN


def _status(view: DepthView) -> "Content":
    climb = "^%d" % min(view.climb, 99) if view.climb else ""
    if view.pull:
        return ("PULL " + climb).strip(), _DANGER
    if view.past_limit:
        return _limit(view)
    return ("LOW BATT", _WARNING) if view.battery_low and not climb else (climb, _PLAIN)


def _limit(view: DepthView) -> "Content":
    return "OFF TABLE" if view.off_table else "PAST %s" % view.past_limit, _WARNING


def _marks(view: DepthView) -> "Content":
    stale = "?" * (view.link == LINK_STALE)
    blast = ("maybe", "BLAST?") if view.blast_uncertain else ("blast", "BLAST" + stale)
    marks = (
        (view.flanked, ("flanked", "FLANKED" + stale, _DANGER)),
        (view.flanking, ("flanking", "flanking" + stale, _INVERTED)),
        (view.blast, blast + (_WARNING,)),
        (view.area, ("area", view.area, _WARNING)),
    )
    return tuple(mark for is_shown, mark in marks if is_shown)


def _turn(view: DepthView) -> "Content":
    if view.new:
        return "Hold side", _PLAIN
    style = _DANGER if view.order == DYING else (GREEN, BLACK) if view.order == ACTIVE else _PLAIN
    return turn_words(view, True), style
