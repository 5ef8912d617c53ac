"""Reads a die's screen from its pixels, as a player would."""

from functools import cache

from die import font
from die.layouts import LAYOUTS

_SWAP = str.maketrans("#.", ".#")


def _side_by_side(glyphs, gap, scale):
    rows = [("." * gap).join(row.decode() for row in band) for band in zip(*glyphs, strict=True)]
    return ["".join(pixel * scale for pixel in row) for row in rows for _ in range(scale)]


def _has(rows, art):
    for y in range(len(rows) - len(art) + 1):
        x = rows[y].find(art[0])
        while x >= 0:
            if all(rows[y + down].startswith(line, x) for down, line in enumerate(art)):
                return True
            x = rows[y].find(art[0], x + 1)
    return False


def says(die, text, scale=1):
    """Whether the text is on the screen, light on dark or dark on light."""
    picture = die.screen().text_art()
    art = _side_by_side([font.letter_by_code(ord(character)) for character in text], 1, scale)
    return any(_has(each.split(), art) for each in (picture, picture.translate(_SWAP)))


def chosen(die, text):
    """Whether the text is in a page's highlighted row."""
    art = _side_by_side([font.letter_by_code(ord(character)) for character in text], 1, 1)
    return _has(die.screen().text_art().translate(_SWAP).split(), art)


def answers(die, text):
    return says(die, text, scale=2)


@cache
def _number_art(number, width, height, gap):
    digits = str(number)
    rows = [["."] * (len(digits) * (width + gap) - gap) for _ in range(height)]
    for place, digit in enumerate(digits):
        shape = font.shape_of(font.digit(int(digit)), width, height)
        for at in range(0, len(shape), 4):
            x, y, across, down = shape[at : at + 4]
            x += place * (width + gap)
            for row in rows[y : y + down]:
                row[x : x + across] = "#" * across
    return ["".join(row) for row in rows]


def depth_shown(die):
    """The big number, with the sign that its colours give. None for no number."""
    screen = die.screen()
    picture, layout = screen.text_art(), LAYOUTS[screen.height]
    above = screen.lit(*layout["number"][:2])  # A corner of its tile, which no digit reaches.
    rows = (picture.translate(_SWAP) if above else picture).split()
    for number in (*range(10, 100), *range(10)):
        if _has(rows, _number_art(number, *layout["digit"])):
            return number if above else -number
    return None
