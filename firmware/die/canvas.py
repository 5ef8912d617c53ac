"""A picture in the panel's own memory layout, drawn on in the coordinates that players see."""

import framebuf

from die.font import FIRST_CODE, LETTER_HEIGHT, LETTER_WIDTH, STAND_IN_CODE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

LETTER_PITCH = LETTER_WIDTH + 1
NARROW = 64  # The smallest panel's width.
_SPACE = 32


class Canvas:
    """Pages of 8 pixels, one byte to a column. On a sideways panel, x runs along the pages."""

    def __init__(self, width: int, height: int, sideways: bool) -> None:
        from die import font  # Imported here, so that the boot can unload it.

        self.width = width
        self.height = height
        self.sideways = sideways
        self.columns, rows = (height, width) if sideways else (width, height)
        self.buffer = bytearray(width * height // 8)
        self._frame = framebuf.FrameBuffer(self.buffer, self.columns, rows, framebuf.MONO_VLSB)
        self._letters = font.letter_columns()
        # Each letter is copied into this one glyph. A sideways panel reads its columns as rows.
        self._glyph_columns = columns = bytearray(LETTER_WIDTH)
        if sideways:
            glyph = framebuf.FrameBuffer(columns, LETTER_HEIGHT, LETTER_WIDTH, framebuf.MONO_HMSB)
        else:
            glyph = framebuf.FrameBuffer(columns, LETTER_WIDTH, LETTER_HEIGHT, framebuf.MONO_VLSB)
        self._glyph = glyph
        self.fitted: "Callable[[str, int], str]" = _cut  # Fits a text into so many letters.
        if width == NARROW:
            from die.shorten import shortened

            self.fitted = shortened

    def box(self, x: int, y: int, width: int, height: int, ink: int = 1) -> None:
        if self.sideways:
            self._frame.fill_rect(y, x, height, width, ink)
        else:
            self._frame.fill_rect(x, y, width, height, ink)

    def shape(self, shape: bytes, x: int, y: int, ink: int = 1) -> None:
        fill = self._frame.fill_rect
        if self.sideways:
            for at in range(0, len(shape), 4):
                fill(y + shape[at + 1], x + shape[at], shape[at + 3], shape[at + 2], ink)
        else:
            for at in range(0, len(shape), 4):
                fill(x + shape[at], y + shape[at + 1], shape[at + 2], shape[at + 3], ink)

    def text(self, text: str, x: int, y: int, ink: int = 1) -> None:
        columns = self._glyph_columns
        for code in _codes(text):
            if code != _SPACE:
                columns[:] = self._columns_of(code)
                if not ink:
                    for across in range(LETTER_WIDTH):
                        columns[across] ^= 0xFF
                if self.sideways:
                    self._frame.blit(self._glyph, y, x, 1 - ink)
                else:
                    self._frame.blit(self._glyph, x, y, 1 - ink)
            x += LETTER_PITCH

    def large_text(self, text: str, x: int, y: int) -> None:
        for code in _codes(text):
            for across, column in enumerate(self._columns_of(code)):
                for down in range(LETTER_HEIGHT):
                    if column >> down & 1:
                        self.box(x + 2 * across, y + 2 * down, 2, 2)
            x += 2 * LETTER_PITCH

    def _columns_of(self, code: int) -> bytes:
        if not FIRST_CODE <= code < STAND_IN_CODE:
            code = STAND_IN_CODE
        start = (code - FIRST_CODE) * LETTER_WIDTH
        return self._letters[start : start + LETTER_WIDTH]


def _cut(text: str, room: int) -> str:
    return text[:room]


def _codes(text: str) -> "Sequence[int]":
    """Each character's first byte. A loop over a str would intern its letters for good."""
    data = text.encode()
    return data if len(data) == len(text) else [byte for byte in data if byte >> 6 != 0b10]
