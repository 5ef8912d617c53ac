"""The only module that touches the radio. Every frame is a broadcast, so no peer limit applies."""

import espnow
import network

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_EVERYONE = b"\xff" * 6
_POWER_DBM = 8.5  # Plenty for a room, and the smallest C3 boards' antennas fail at full power.
# Every board's frames wait in the buffer until the next `receive`. A die needs room only for those
# that come between its poll and the reply: this holds seven full frames.
DIE_BUFFER_BYTES = 2048
BRIDGE_BUFFER_BYTES = 4096


class Wifi:
    def __init__(self, channel: int, buffer_bytes: int) -> None:
        self.is_on = False
        self._channel = channel
        self._buffer_bytes = buffer_bytes
        self._station: "Any" = network.WLAN(0)
        self._espnow: "Any" = espnow.ESPNow()
        self._sender = b""
        self.on()
        self._restart()

    def on(self) -> None:
        """Blocks for about 50 ms."""
        self._station.active(True)
        self._station.config(channel=self._channel, txpower=_POWER_DBM)  # Each start resets them.
        self.is_on = True

    def off(self) -> None:
        self._station.active(False)
        self.is_on = False

    def send(self, frame: bytes) -> None:
        """Waits until it has left, so that no queue builds up: a full one blocks for 2 s."""
        try:
            self._espnow.send(_EVERYONE, frame, True)
        except OSError:
            self._restart()  # The channel was busy, and later sends would wait for this one.

    def receive(self) -> bytes:
        """The next frame that has arrived; empty if there is none."""
        try:
            sender, frame = self._espnow.irecv(0)
        except ValueError:  # It read a frame that was only half stored, which corrupts the buffer.
            self._restart()
            return b""
        self._sender = sender
        return bytes(frame) if sender else b""

    def signal(self) -> int:
        """The strength of the last frame received, in dBm."""
        return int(self._espnow.peers_table[self._sender][0])

    def _restart(self) -> None:
        self._espnow.active(False)
        self._espnow.config(rxbuf=self._buffer_bytes)
        self._espnow.active(True)
        self._espnow.add_peer(_EVERYONE)
