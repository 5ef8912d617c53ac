"""What every board has: the panel's bus, the buttons and the USB stream."""

import select
import sys
import time

from machine import I2C, Pin, unique_id

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_I2C_HZ = 400_000
_ADDRESSES = (0x3C, 0x3D)
_COMMANDS, _DATA = b"\x00", b"\x40"  # I2C control bytes.
_NO_OPERATION = b"\xe3"
_CHUNK_BYTES = 48  # Of serial data in one pass: the buttons are read between chunks.


class I2CBus:
    def __init__(self, wiring: "dict[str, Any]") -> None:
        sda, scl = Pin(wiring["sda"]), Pin(wiring["scl"])
        self._i2c = I2C(wiring["bus_id"], sda=sda, scl=scl, freq=_I2C_HZ)
        self._address = _ADDRESSES[0]

    def connect(self) -> None:
        self._address = _ADDRESSES[0]
        try:
            self.command(_NO_OPERATION)
        except OSError:
            self._address = _ADDRESSES[1]

    def command(self, data: bytes | bytearray) -> None:
        self._i2c.writevto(self._address, (_COMMANDS, data))

    def data(self, data: memoryview) -> None:
        self._i2c.writevto(self._address, (_DATA, data))


def hardware_id() -> str:
    return unique_id().hex()


class ButtonPins:
    """Buttons short to ground. Pull-downs would latch on an RP2350 (erratum E9)."""

    def __init__(self, wiring: dict[str, int]) -> None:
        self.has_ok = "ok" in wiring
        names = ("up", "down", "ok") if self.has_ok else ("up", "down")
        self._pins = [Pin(wiring[name], Pin.IN, Pin.PULL_UP) for name in names]
        self._last_first = self._pins[::-1]
        self._touched = 0
        self.touched_at = time.ticks_ms()  # The time of the first edge since `take_touched`.
        for pin in self._pins:
            pin.irq(self._touch, Pin.IRQ_FALLING)

    def levels(self) -> int:
        """A bit for each button that is down: 1 up, 2 down, 4 OK."""
        levels = 0
        for pin in self._last_first:
            levels = levels << 1 | 1 - pin.value()
        return levels

    def take_touched(self) -> int:
        """The buttons whose contacts have closed since the last call, as bits.

        The chip latches an edge even through a flash erase, during which no code runs.
        """
        touched, self._touched = self._touched, 0
        return touched

    def _touch(self, pin: Pin) -> None:
        if not self._touched:
            self.touched_at = time.ticks_ms()
        self._touched |= 1 << self._pins.index(pin)


class Usb:
    """Serial that never blocks. A poll promises one byte, so bytes move one at a time."""

    def __init__(self) -> None:
        self._in: "Any" = sys.stdin.buffer
        self._out: "Any" = sys.stdout.buffer
        self._readable = select.poll()
        self._readable.register(sys.stdin, select.POLLIN)
        self._writable = select.poll()
        self._writable.register(sys.stdout, select.POLLOUT)
        self._byte = bytearray(1)
        self._chunk = bytearray(_CHUNK_BYTES)

    def wait(self, timeout_ms: int) -> bool:
        """Waits for a byte, and returns whether there is one. `ipoll` allocates nothing."""
        return any(self._readable.ipoll(timeout_ms))

    def read(self) -> bytes:
        """What has arrived, up to the end of a line."""
        byte, chunk, count = self._byte, self._chunk, 0
        poll, read_into = self._readable.ipoll, self._in.readinto
        while count < _CHUNK_BYTES and any(poll(0)) and read_into(byte):
            chunk[count] = byte[0]
            count += 1
            if byte[0] == 10:
                break
        return bytes(chunk[:count])

    def write(self, data: bytes) -> int:
        """Sends what there is room for, and returns how much. More would stall a Pico 500 ms."""
        if sys.platform == "esp32":  # There it always polls as writable, and each write flushes.
            chunk = data[:_CHUNK_BYTES]
            self._out.write(chunk)
            return len(chunk)
        byte, sent = self._byte, 0
        poll, write = self._writable.ipoll, self._out.write
        for value in data[:_CHUNK_BYTES]:
            if not any(poll(0)):
                break
            byte[0] = value
            write(byte)
            sent += 1
        return sent
