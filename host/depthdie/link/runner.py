"""The hub on real ports and a real clock."""

import os
import re
import threading
import time
from collections import deque
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Self

from depthdie.encounter.model import Encounter
from depthdie.encounter.store import Store
from depthdie.errors import Refusal
from depthdie.link.hub import WARNING, Event, Hub
from depthdie.link.port_lock import DieStatus, PortLock
from depthdie.link.ports import Port, PortError, board_ports, distinct_ports

_TICK_SECONDS = 0.1  # How soon a change made by another verb is noticed.
_SCAN_SECONDS = 1.0
_ANSWER_SECONDS = 2.0  # A port that has not answered by then is not waited for.
_NO_DIE_SECONDS = 5.0  # A port that has not answered by then is closed.
_SETTLE_SECONDS = 1.3  # A move settles in a second, unless a button is held.
_ONCE_SECONDS = 30.0
_PSEUDO_TERMINAL = re.compile(r"/dev/(pts/|ttys)\d+")


class LinkRunner:
    """Owns the ports while it is open. Use it from one thread; only `wake` is for any."""

    def __init__(
        self, encounter: Path, ports: Sequence[str], verb: str, listen_only: bool = False
    ) -> None:
        self.port_errors: dict[str, PortError] = {}
        self._named = distinct_ports([ports] if isinstance(ports, str) else ports)
        self._usb_ids: set[tuple[int, int]] = set()
        if not ports:
            from depthdie.boards import usb_ids

            self._usb_ids = usb_ids()
        with ExitStack() as opening:
            self.store = opening.enter_context(Store(encounter))
            self._lock = opening.enter_context(PortLock(encounter, verb))
            self._resources = opening.pop_all()
        self.hub = Hub(self.store, self._send, listen_only)
        # These two are as the last `step` left them.
        self.dice: list[DieStatus] = []
        self.encounter: Encounter | None = None
        self._idle_stamp: object = None  # The file's stamp at the last tick, if all was in step.
        self._inbox: deque[tuple[Port, bytes | None]] = deque()
        self._woken = threading.Event()
        self._was_told_of_change = False
        self._idle = False
        self._open: dict[str, Port] = {}
        self._opened_at: dict[str, float] = {}
        self._ignored: set[str] = set()
        self._scanned_at = float("-inf")
        self._published: object = None
        self._as_of = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        for port in self._open.values():
            port.close()
        self._resources.close()

    @property
    def store_error(self) -> Refusal | None:
        return self.hub.store_error

    @property
    def silent_ports(self) -> list[str]:
        return [name for name in self._open if not self.hub.has_die(name)]

    @property
    def ready(self) -> bool:
        """Whether every port has had time to answer. One that has had a die gets twice as long."""
        now = time.monotonic()
        return all(
            now - self._opened_at[name] >= _ANSWER_SECONDS * (1 + self.hub.prompt(name).had_die)
            or self.hub.has_every_die(name)
            for name in self._open
        )

    def wake(self) -> None:
        """Ends the wait in `step`, as after a change to the encounter."""
        self._was_told_of_change = True
        self._woken.set()

    def step(self) -> list[Event]:
        """Waits a moment for the dice, does what is due, and returns what happened."""
        self._scan()
        self._idle = self.hub.in_step and not self.hub.hurry
        self._woken.wait(_TICK_SECONDS)
        self._woken.clear()
        try:
            for _ in range(len(self._inbox)):
                self._take(*self._inbox.popleft())
            stamp = self._file_stamp()
            was_told, self._was_told_of_change = self._was_told_of_change, False
            if was_told or stamp != self._idle_stamp or self.hub.needs_tick(time.monotonic()):
                self._idle_stamp = stamp if self._tick() else None
        except Refusal as refusal:
            self.hub.store_failed(refusal)
            self._publish()
        events, self.hub.events = self.hub.events, []
        return events

    def exchange(self) -> list[Event]:
        """Runs until nothing is outstanding, either way."""
        self.hub.hurry = True
        started = time.monotonic()
        events = self.step()
        while not (self.ready and self.hub.in_step):
            waited = time.monotonic() - started
            if self.store_error:
                raise self.store_error
            if waited > _ONCE_SECONDS:
                raise Refusal(
                    f"The dice were not in step after {_ONCE_SECONDS:.0f} seconds. Nothing is "
                    "lost: check the cables or the bridge, and run this again."
                )
            self.hub.ask_to_settle = waited > _SETTLE_SECONDS
            events += self.step()
        self.hub.hurry = self.hub.ask_to_settle = False
        if self._named and not self._open and self.port_errors:
            raise Refusal(" ".join(map(str, self.port_errors.values())))
        return events

    def _file_stamp(self) -> object:
        """A cheap sign that the file has changed. Each ping's tick reads it properly anyway."""
        try:
            stat = os.stat(self.store.path)
        except OSError as error:
            return error  # It equals no earlier stamp, so a tick follows and explains it.
        return stat.st_ino, stat.st_size, stat.st_mtime_ns

    def _tick(self) -> bool:
        """Returns what `_publish` does."""
        self._as_of = self.store.newest_id()
        self.hub.tick(time.monotonic())
        self.encounter = self.store.read()
        return self._publish()

    def _publish(self) -> bool:
        """Tells other programs of the dice. Returns whether they now know that all are in step."""
        self.dice, in_step = self.hub.dice, self.ready and self.hub.in_step
        status = (self.dice, in_step, self._as_of)
        if status != self._published and self._lock.publish(*status):
            self._published = status
        return in_step and status == self._published

    def _send(self, name: str, data: bytes) -> None:
        self._open[name].send(data, unhurried=self._is_routine(data, b" ping "))

    def _deliver(self, port: Port, data: bytes | None) -> None:
        """It is called on the port's thread."""
        self._inbox.append((port, data))
        if not (data and self._is_routine(data, b" hello ")):
            self._woken.set()

    def _is_routine(self, data: bytes, kind: bytes) -> bool:
        """Whether the dice are idle, and this is one line of that kind. It can wait for a tick."""
        return self._idle and data.count(b"#dd ") == data.count(kind) == 1

    def _take(self, port: Port, data: bytes | None) -> None:
        if self._open.get(port.name) is not port:
            return  # From before it was closed.
        if data is not None:
            self.hub.receive(port.name, data, time.monotonic())
            return
        self._close(port.name)
        if _PSEUDO_TERMINAL.fullmatch(port.name):  # Its number goes to whoever next opens one.
            self._ignored.add(port.name)

    def _scan(self) -> None:
        now = time.monotonic()
        if now - self._scanned_at < _SCAN_SECONDS:
            return
        self._scanned_at = now
        present = self._named or board_ports(self._usb_ids)
        self._ignored.intersection_update(present)  # Plugged in again, it gets another chance.
        self.port_errors = {name: e for name, e in self.port_errors.items() if name in present}
        for name in self.silent_ports:
            prompt = self.hub.prompt(name)
            # A named port that says nothing may be a die whose cable is out.
            is_no_die = not prompt.had_die and (prompt.spoke or not self._named)
            if is_no_die and now - self._opened_at[name] > _NO_DIE_SECONDS:
                self._close(name)
                self._ignored.add(name)
                text = f"{name} does not answer as a die, and is left alone. Try `depthdie doctor`."
                self.hub.events.append(Event(WARNING, text))
        for name in present:
            if name not in self._open and name not in self._ignored:
                self._try_to_open(name)

    def _try_to_open(self, name: str) -> None:
        """A port that is busy is tried again at each scan: ModemManager lets go after a while."""
        try:
            self._open[name] = Port(name, self._deliver)
        except PortError as error:
            if str(error) != str(self.port_errors.get(name)):
                self.hub.events.append(Event(WARNING, str(error)))
            self.port_errors[name] = error
            return
        self.port_errors.pop(name, None)
        self._opened_at[name], self._idle_stamp = time.monotonic(), None
        self.hub.attach(name)

    def _close(self, name: str) -> None:
        self._open.pop(name).close()
        self.hub.detach(name)
        self._idle_stamp = None
