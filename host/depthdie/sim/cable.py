"""The USB cable between a die and its port: buffered bytes, and flow control."""

import time

from depthdie.sim.ports import UNREAD_BYTES, SimPort

_HELD_BYTES = 4096  # Past this, the host's writes wait, as they do when a board stops reading.
_READER_CHECK_S = 0.002


class Cable:
    def __init__(self, port: SimPort) -> None:
        self.port = port
        self.plugged = True
        self.inbound = b""  # Written by the host, and not yet in the die's own buffer.
        self._reader_timed_out = False

    def input_descriptors(self) -> list[int]:
        return self.port.input_descriptors() if len(self.inbound) < _HELD_BYTES else []

    def poll_port(self) -> None:
        if len(self.inbound) < _HELD_BYTES:
            data = self.port.read(_HELD_BYTES)
            self.inbound += data if self.plugged else b""

    def take(self, size: int) -> bytes:
        data, self.inbound = self.inbound[:size], self.inbound[size:]
        return data

    def drop_inbound(self) -> None:
        self.inbound = b""
        for _ in range(64):  # Enough to empty any buffer. The host may never stop writing.
            if not self.port.read(_HELD_BYTES):
                break

    def write(self, data: bytes) -> None:
        if self.plugged:
            self.port.write(data)

    def room(self) -> int:
        room = self.port.room() if self.plugged else UNREAD_BYTES
        self._reader_timed_out = self._reader_timed_out and not room
        return room

    def await_room(self, timeout_s: float) -> None:
        """Waits for the host to read. After a timeout, it waits no more until the host has read."""
        deadline = time.monotonic() + timeout_s
        while not self.room() and not self._reader_timed_out:
            time.sleep(_READER_CHECK_S)
            self._reader_timed_out = time.monotonic() > deadline
