"""Reads a die's screen from its pixels, as a player would."""

from die import font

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
    art = _side_by_side([font.letter(character) for character in text], 1, scale)
    return any(_has(each.split(), art) for each in (picture, picture.translate(_SWAP)))


def chosen(die, text):
    """Whether the text is in a page's highlighted row."""
    art = _side_by_side([font.letter(character) for character in text], 1, 1)
    return _has(die.screen().text_art().translate(_SWAP).split(), art)


def answers(die, text):
    return says(die, text, scale=2)


def depth_shown(die):
    """The big number of a 128x64 panel, with the sign that its colours give. None for no number."""
    picture = die.screen().text_art()
    above = picture.split()[9][24] == "#"  # A corner of the number's tile, which no digit reaches.
    rows = (picture.translate(_SWAP) if above else picture).split()
    for number in (*range(10, 100), *range(10)):
        art = _side_by_side([font.digit(int(digit)) for digit in str(number)], 2, 2)
        if _has(rows[8:56], art):
            return number if above else -number
    return None
