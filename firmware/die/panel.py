"""The SSD1306, SH1106 and SH1107 controllers, in the page mode that all three have."""

from die.canvas import Canvas
from die.modules import unload

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Protocol

    class Bus(Protocol):
        def connect(self) -> None: ...
        def command(self, data: bytes | bytearray) -> None: ...
        def data(self, data: memoryview) -> None: ...


_OFF, _ON = b"\xae", b"\xaf"
_SHOW_RAM = b"\xa4"
_NORMAL, _INVERSE = b"\xa6", b"\xa7"
_CONTRAST = 0x81
_PAGE, _LOW_COLUMN, _HIGH_COLUMN = 0xB0, 0x00, 0x10


class Panel:
    """Sends only what it is told has changed. Any method raises OSError if no panel answers."""

    def __init__(self, bus: "Bus", controller: str, width: int, height: int) -> None:
        from die.controllers import CONTROLLERS

        unload("die.controllers")
        self.canvas = Canvas(width, height, sideways=controller == "sh1107")
        self._bus = bus
        self._first_column, self._set_up, *self._orientations = CONTROLLERS[controller, width]
        self._memory = memoryview(self.canvas.buffer)
        self._position = bytearray(3)
        self._on = self._inverse = False
        self._contrast = -1

    def start(self, flipped: bool) -> None:
        """Sets the controller up, with the screen off. Every pixel must then be sent anew."""
        self._bus.connect()
        set_up = bytes.fromhex((self._set_up + self._orientations[flipped]).replace(" ", ""))
        self._bus.command(_OFF + set_up + _SHOW_RAM + _NORMAL)
        self._on = self._inverse = False
        self._contrast = -1

    def send(self, x: int, y: int, width: int, height: int) -> None:
        """Sends a region, 8 rows at a time: a whole frame could outlast the I2C timeout."""
        if self.canvas.sideways:
            x, y, width, height = y, x, height, width
        column = x + self._first_column
        position = self._position
        position[1], position[2] = _LOW_COLUMN | column & 15, _HIGH_COLUMN | column >> 4
        for page in range(y >> 3, (y + height + 7) >> 3):
            position[0] = _PAGE | page
            start = page * self.canvas.columns + x
            self._bus.command(position)
            self._bus.data(self._memory[start : start + width])

    def set_inverse(self, inverse: bool) -> None:
        if inverse != self._inverse:
            self._bus.command(_INVERSE if inverse else _NORMAL)
            self._inverse = inverse

    def set_light(self, on: bool, contrast: int) -> None:
        if contrast != self._contrast:
            self._bus.command(bytes((_CONTRAST, contrast)))
            self._contrast = contrast
        if on != self._on:
            self._bus.command(_ON if on else _OFF)
            self._on = on
