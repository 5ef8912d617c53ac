"""The stand-ins for `network` and `espnow`, with the errors and losses of MicroPython's own."""

from . import ipc
from .core import Core

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, NoReturn

# This and the default buffer are MicroPython 1.28's, whatever the version. 1.29 allows more.
MAX_DATA_LEN = 250
MAX_TOTAL_PEER_NUM = 20
EVERYONE = b"\xff" * 6
START_US, STOP_US = 50_000, 10_000
_RETUNE_US = 1000
_ERRORS = ("NOT_INIT", "ARG", "NO_MEM", "FULL", "NOT_FOUND", "INTERNAL", "EXIST", "IF")
_FIRST_ERROR = -12389
_ETIMEDOUT = 116
_QUEUE_FRAMES = 32
_RESPONSE_US, _FULL_QUEUE_US = 100_000, 2_000_000
_DEFAULT_BUFFER_BYTES, _DEFAULT_TIMEOUT_MS = 526, 300_000
_SENDS_BEFORE_STUCK = 78_000  # As in ESP-IDF's issue 18682. Only a reset of the chip then helps.
_HEADER_BYTES = 14  # Stored with each frame.
_LONGEST_NAP_US = 25_000  # A program with a radio keeps short timers even when nothing happens.


def _fail(name: str) -> "NoReturn":
    raise OSError(_FIRST_ERROR - _ERRORS.index(name), "ESP_ERR_ESPNOW_" + name)


def _buffer(data: "Any") -> bytes:
    return data.encode() if isinstance(data, str) else bytes(memoryview(data))


def _address(mac: "Any") -> bytes:
    if len(_buffer(mac)) != len(EVERYONE):
        raise ValueError("invalid buffer length")
    return _buffer(mac)


def _setting(settings: "dict[str, Any]", name: "str | None") -> "Any":
    if name and name not in settings:
        raise ValueError("unknown config param")
    return name and settings[name]


class Station:
    """`network.WLAN(0)`. It hears nothing while it is off, and forgets its channel."""

    def __init__(self, core: Core) -> None:
        self.channel = 0
        self._core = core

    def active(self, on: "Any" = None) -> bool:
        core = self._core
        core.call()
        if on and not self.channel:
            core.longest_nap_us = min(core.longest_nap_us, _LONGEST_NAP_US)
            core.report(ipc.WIFI_ON)
            core.transfer(START_US)
            if core.wifi_state == "no-start":
                core.report(ipc.WIFI_OFF)
                raise OSError("WiFi Out of Memory")
            self._tune(1)
        elif self.channel and on is not None and not on:
            self._tune(0)
            core.transfer(STOP_US)
            core.report(ipc.WIFI_OFF)
        return bool(self.channel)

    def config(
        self, name: "str | None" = None, *, channel: "int | None" = None, txpower: float = 20
    ) -> "Any":
        if not self.channel and name != "mac":
            raise OSError("Wifi Not Started")
        if not 2 <= txpower <= 21 or not (channel is None or 1 <= channel <= 11):
            raise RuntimeError("Wifi Unknown Error 0x0102")
        if channel and channel != self.channel:
            self._tune(channel)
            self._core.transfer(_RETUNE_US)
        mac = bytes(self._core.config["unique_id"])
        return _setting({"mac": mac, "channel": self.channel}, name)

    def disconnect(self) -> None:
        """There is no access point to leave."""

    def _tune(self, channel: int) -> None:
        self.channel, self._core.listening = channel, bool(channel)
        self._core.use_air(ipc.TUNE, bytes([channel]))


class EspNow:
    """`espnow.ESPNow()`."""

    def __init__(self, core: Core, station: Station, os_error: "Callable[[int], OSError]") -> None:
        self.peers_table: dict[bytes, list[int]] = {}
        self._core = core
        self._station = station
        core.on_frame = self._store
        self._os_error = os_error
        self._settings = {"rxbuf": _DEFAULT_BUFFER_BYTES, "timeout_ms": _DEFAULT_TIMEOUT_MS}
        self._reused: list[Any] = [None, bytearray(MAX_DATA_LEN)]
        self._room: dict[int, int] = {}  # Of each bytearray, before a frame shortened it.
        self._buffer_bytes = 0  # While it is not active.
        self._stored: list[list[Any]] = []
        self._buffer_corrupt = False
        self._peers: list[bytes] = []
        self._leaving_us: list[int] = []  # When each queued frame will have been sent.
        self._sent = self._failed = self._received = self._dropped = 0

    def config(self, name: "str | None" = None, **changes: int) -> "Any":
        if any(key not in self._settings for key in changes):
            raise TypeError("extra keyword arguments given")
        self._settings.update(changes)
        return _setting(self._settings, name)

    def active(self, on: "Any" = None) -> bool:
        if on is not None and bool(on) != bool(self._buffer_bytes):
            self._core.receive_frames()
            self._buffer_bytes = self._settings["rxbuf"] if on else 0
            self._stored, self._peers, self._leaving_us = [], [], []
            self._buffer_corrupt = False
        return bool(self._buffer_bytes)

    def add_peer(self, mac: "Any") -> None:
        peer = _address(mac)
        self._check_active()
        if peer in self._peers:
            _fail("EXIST")
        if len(self._peers) == MAX_TOTAL_PEER_NUM:
            _fail("FULL")
        self._peers.append(peer)

    def del_peer(self, mac: "Any") -> None:
        self._peers.remove(self._known(mac))

    def get_peers(self) -> "tuple[Any, ...]":
        self._check_active()
        return tuple((peer, bytes(16), 0, 0, False) for peer in self._peers)

    def peer_count(self) -> "tuple[int, int]":
        return len(self.get_peers()), 0

    def stats(self) -> "tuple[int, ...]":
        self._core.receive_frames()
        return (
            self._sent,
            self._sent - self._queued(),
            self._failed,
            self._received,
            self._dropped,
        )

    def send(self, *given: "Any") -> bool:
        """`[mac,] message[, sync]`. True if a radio heard it, even one whose buffer is full."""
        mac, message = given[:2] if len(given) > 1 else (None, given[0])
        sync = len(given) < 3 or given[2] is None or given[2]
        self._check_active()
        peers = self._peers if mac is None else [self._known(mac)]
        data = _buffer(message)
        if sync and not self._await_queue(0, _RESPONSE_US):
            raise self._os_error(_ETIMEDOUT)
        if not 0 < len(data) <= MAX_DATA_LEN:
            _fail("ARG")
        if not peers:
            _fail("NOT_FOUND")
        if not self._station.channel:
            _fail("IF")
        core, failed = self._core, self._failed
        if core.wifi_state in ("stuck", "no-send") or self._sent >= _SENDS_BEFORE_STUCK:
            core.block(_FULL_QUEUE_US)
            _fail("NO_MEM")
        for peer in peers:
            if not self._await_queue(_QUEUE_FRAMES - 1, _FULL_QUEUE_US):
                _fail("NO_MEM")
            core.use_air(ipc.SEND, peer + data)
            self._leaving_us.append(core.sent_us)
            self._sent += 1
            self._failed += peer != EVERYONE and not core.was_heard
        if sync and not self._await_queue(0, _RESPONSE_US):
            raise self._os_error(_ETIMEDOUT)
        return self._failed == failed or not sync

    def any(self) -> bool:
        self._check_active()
        self._core.receive_frames()
        return bool(self._stored)

    def recvinto(self, into: "list[Any]", timeout_ms: "int | None" = None) -> int:
        core = self._core
        wait_ms = self._settings["timeout_ms"] if timeout_ms is None else timeout_ms
        end_us = core.now_us + 1000 * wait_ms
        while not self.any():
            if wait_ms >= 0 and core.now_us >= end_us:
                return 0
            core.wait(core.platform["tick_us"])
        at_us, sender, signal, is_torn, digits = self._stored.pop(0)
        data, buffer = bytes.fromhex(digits), into[1]
        room = self._room[id(buffer)] = max(len(buffer), self._room.get(id(buffer), 0))
        if is_torn or self._buffer_corrupt or len(data) > room:
            self._stored.clear()
            # Before 1.29, every later frame is lost too, until ESP-NOW is restarted.
            self._buffer_corrupt = core.config["version"] < [1, 29]
            raise ValueError("ESPNow.recv(): buffer error")
        into[0], buffer[:] = bytes.fromhex(sender), data
        ticks_ms = (at_us - core.config["ticks_zero_us"]) // 1000
        self.peers_table[into[0]] = [signal, ticks_ms]
        if len(into) >= 4:
            into[2], into[3] = signal, ticks_ms
        return len(data)

    def irecv(self, timeout_ms: "int | None" = None) -> "Any":
        """Returns [sender, message], in a list that the next call overwrites."""
        return self._reused if self.recvinto(self._reused, timeout_ms) else (None, None)

    def recv(self, timeout_ms: "int | None" = None) -> "Any":
        sender, data = self.irecv(timeout_ms)
        return [sender, bytes(data)] if sender else (None, None)

    def __iter__(self) -> "EspNow":
        return self

    def __next__(self) -> "Any":
        return self.irecv()

    def _known(self, mac: "Any") -> bytes:
        peer = _address(mac)
        self._check_active()
        if peer not in self._peers:
            _fail("NOT_FOUND")
        return peer

    def _check_active(self) -> None:
        self._core.call()
        if not self._buffer_bytes:
            _fail("NOT_INIT")

    def _queued(self) -> int:
        self._leaving_us = [us for us in self._leaving_us if us > self._core.now_us]
        return len(self._leaving_us)

    def _await_queue(self, frames: int, timeout_us: int) -> bool:
        """Blocks until at most `frames` are queued. Returns False if that times out."""
        if self._queued() > frames:
            self._core.block(min(self._leaving_us[-1 - frames] - self._core.now_us, timeout_us))
        return self._queued() <= frames

    def _store(self, frame: "list[Any]") -> None:
        """Buffers a frame, if it fits. Doing so late changes nothing: only a read frees room."""
        used = sum(_HEADER_BYTES + len(each[-1]) // 2 for each in self._stored)
        if used + _HEADER_BYTES + len(frame[-1]) // 2 < self._buffer_bytes - 1:
            self._stored.append(frame)
            self._received += 1
        elif self._buffer_bytes:
            self._dropped += 1
