"""Runs a die between commands, on a thread: it serves the port and follows the wall clock.

Wireless dice and their bridge share one pacer.
"""

import contextlib
import select
import socket
import threading
import time
from collections.abc import Iterator

from depthdie.errors import Refusal
from depthdie.sim.air import Air
from depthdie.sim.circuit import Circuit

_STUCK_AFTER_S = 30.0
_POLL_S = 0.1
_SHORTEST_TICK_S, _LONGEST_TICK_S = 0.02, 1.0


class Pacer:
    def __init__(self, boards: Circuit | Air, frozen: bool, name: str) -> None:
        self._boards = boards
        self._frozen = frozen
        self._name = name
        self._lock = threading.RLock()
        self._closed = False
        self._zero_s = time.monotonic()  # The wall time at which the die's clock read 0.
        self._boots_seen = 0
        self._waiting_for: tuple[list[int], float | None] = ([], None)
        self._wake_writer, self._wake_reader = socket.socketpair()
        self._wake_writer.setblocking(False)
        self._thread = threading.Thread(target=self._serve, name=name, daemon=True)

    def start(self) -> None:
        """Waits for the first boot, unless its program never becomes idle."""
        self._boards.continue_run(_STUCK_AFTER_S / 3)
        if self._boards.crash:
            raise Refusal(f"{self._name.capitalize()} could not start: {self._boards.crash}")
        self._zero_s = time.monotonic()
        self._skip_wall_clock_ahead()
        self._thread.start()

    @contextlib.contextmanager
    def locked(self) -> Iterator[None]:
        """Gives this thread sole use of the boards."""
        with self._lock:
            if self._closed:
                raise Refusal("The simulator has stopped.")
            try:
                yield
            finally:
                if self._next_wait() != self._waiting_for:
                    self._wake_thread()

    @contextlib.contextmanager
    def synchronized(self) -> Iterator[None]:
        """As `locked`, after catching up with the wall clock and with the host's input."""
        with self.locked():
            self._finish_run()
            self.catch_up()
            self._finish_run()
            yield

    def run(self, circuit: Circuit, us: int) -> None:
        """Moves that board's clock on by `us` as fast as possible, and runs until it is idle."""
        self._finish_run()
        self._boards.start_run(circuit.now_us + us)
        self._finish_run()
        self._skip_wall_clock_ahead()

    def catch_up(self) -> None:
        if self._boards.continue_run(_POLL_S):
            self._follow_wall_clock()
        if self._boots_seen != self._boards.boots:  # A boot runs ahead of the wall clock.
            self._skip_wall_clock_ahead()

    def close(self) -> None:
        with self._lock:
            if self._closed:
                return
            self._closed = True
            self._boards.stop()
        self._wake_thread()
        if self._thread.is_alive():
            self._thread.join()
        self._wake_writer.close()
        self._wake_reader.close()

    def _finish_run(self) -> None:
        for _ in range(int(_STUCK_AFTER_S / _POLL_S)):
            if self._boards.continue_run(_POLL_S):
                return
        raise Refusal(
            f"The program on {self._name} is stuck in a loop. Send it Ctrl-C, or cut its power."
        )

    def _skip_wall_clock_ahead(self) -> None:
        """If the die is ahead of the wall clock, carry on from its time instead of waiting."""
        self._zero_s = min(self._zero_s, time.monotonic() - self._boards.now_us / 1e6)
        self._boots_seen = self._boards.boots

    def _follow_wall_clock(self) -> None:
        boards = self._boards
        wall_us = 0 if self._frozen else int((time.monotonic() - self._zero_s) * 1e6)
        # Pass the time before the input, or a timeout could expire on input that is new.
        if wall_us - boards.now_us >= _SHORTEST_TICK_S * 1e6:
            boards.start_run(wall_us)
            if not boards.continue_run(_POLL_S):
                return
        if (goal_us := boards.poll_port()) is not None:
            boards.start_run(goal_us)
            boards.continue_run(_POLL_S)

    def _next_wait(self) -> tuple[list[int], float | None]:
        """The descriptors to wait on, and the wall time at which to stop waiting."""
        boards = self._boards
        if boards.busy or boards.has_unsent_output:
            return [], time.monotonic() + _SHORTEST_TICK_S
        if self._frozen or boards.work_in_us < 0:
            return boards.input_descriptors(), None
        tick_s = min(max(boards.work_in_us / 1e6, _SHORTEST_TICK_S), _LONGEST_TICK_S)
        return boards.input_descriptors(), self._zero_s + boards.now_us / 1e6 + tick_s + 0.001

    def _wake_thread(self) -> None:
        with contextlib.suppress(BlockingIOError):
            self._wake_writer.send(b"!")

    def _serve(self) -> None:
        while True:
            with self._lock:
                if self._closed:
                    return
                self.catch_up()
                watched, until_s = self._waiting_for = self._next_wait()
            timeout_s = None if until_s is None else max(0, until_s - time.monotonic())
            with contextlib.suppress(OSError):  # Another thread may have closed a socket.
                waker = self._wake_reader.fileno()
                if waker in select.select([waker, *watched], [], [], timeout_s)[0]:
                    self._wake_reader.recv(4096)
