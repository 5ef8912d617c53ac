"""The link on a thread of its own, for a front end that stays open."""

import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from depthdie.encounter import die_moves, riders
from depthdie.encounter.model import Encounter
from depthdie.encounter.move_record import Move
from depthdie.encounter.pairing import is_same_pairing
from depthdie.link.hub import WARNING, Event
from depthdie.link.port_lock import DieStatus
from depthdie.link.presses import Unsettled
from depthdie.link.runner import LinkRunner
from shared_rules.depth import clamp

_WAKE_SECONDS = 0.5  # On Windows, Ctrl-C does not end an endless wait.


class Report(NamedTuple):
    dice: list[DieStatus]
    unsettled: dict[str, Unsettled]  # By die.
    ready: bool  # Every port has had time to answer, so a silent die is a lost one.
    has_bridge: bool = False

    @property
    def pressed(self) -> dict[str, int]:
        """By die: a depth that its player has pressed, not yet settled."""
        return {die: presses.depth for die, presses in self.unsettled.items()}

    def moves(self, encounter: Encounter) -> list[Move]:
        """The presses as moves. Each adds to what others did, unless it is the same move."""
        moves = {}  # The dice of a rider and its mount may both be pressed for one move.
        for die, (token, depth, rise) in self.unsettled.items():
            if (held := encounter.holder_of(die)) and is_same_pairing(token, held[1].token):
                stored = held[0].anchors[held[1].segment - 1][2]
                if depth != stored:
                    mover = riders.leader_of(encounter, held[0]).id, held[1].segment
                    moves[mover, depth] = die_moves.pressed(*held, clamp(stored + rise))
        return list(moves.values())


Listener = Callable[[Report, list[Event]], object]


class LiveLink:
    """It takes the ports when it is made, and starts to sync the dice at the first `listen`."""

    def __init__(self, encounter: Path, ports: Sequence[str], verb: str) -> None:
        self.report = Report([], {}, False)
        self._error: Exception | None = None
        self._listeners: list[Listener] = []
        self._opened: Future[LinkRunner] = Future()
        self._started = threading.Event()
        self._stopped = threading.Event()
        self._closing = False
        self._thread = threading.Thread(target=self._run, args=(encounter, ports, verb))
        self._thread.daemon = True
        self._thread.start()
        self._link = self._opened.result()

    def listen(self, listener: Listener) -> None:
        """It is called on the link's thread, when a die or the encounter has changed."""
        self._listeners.append(listener)
        self._started.set()

    def listen_without_starting(self, listener: Listener) -> None:
        """As `listen`, but it does not start the link. So a later `listen` misses no event."""
        self._listeners.append(listener)

    def stop_telling(self, listener: Listener) -> None:
        self._listeners = [one for one in self._listeners if one != listener]

    def wake(self) -> None:
        """Call it after a change, and the dice hear of it at once."""
        self._link.wake()

    def wait(self) -> None:
        """Waits until it is closed, or raises what stopped it."""
        while not self._stopped.wait(_WAKE_SECONDS):
            pass
        if self._error:
            raise self._error

    def close(self) -> None:
        self._closing = True
        self._started.set()
        self._link.wake()
        if threading.current_thread() is not self._thread:  # A listener may close it.
            self._thread.join()

    def _run(self, encounter: Path, ports: Sequence[str], verb: str) -> None:
        try:
            link = LinkRunner(encounter, ports, verb)
        except Exception as error:
            self._opened.set_exception(error)
            return
        with link:
            self._opened.set_result(link)
            self._started.wait()
            try:
                self._follow(link)
            except Exception as error:  # Tell the GM, or the view would still look live.
                self._error, self.report = error, Report([], {}, True)
                text = f"The link to the dice has stopped ({error!r}). Quit, and start again."
                with suppress(Exception):  # It may be a listener that failed. `wait` raises it.
                    self._tell([Event(WARNING, text)])
            finally:
                self._stopped.set()

    def _follow(self, link: LinkRunner) -> None:
        told: tuple[Encounter, Report] | None = None
        while not self._closing:
            events = link.step()
            ready = self.report.ready or link.ready
            now = None
            if link.encounter:
                self.report = Report(link.dice, link.hub.unsettled, ready, link.hub.has_bridge)
                now = link.encounter, self.report
            if events or now != told:
                told = now
                self._tell(events)
        if self._listeners:
            self._tell(link.step())  # The GM's last change still reaches the dice.

    def _tell(self, events: list[Event]) -> None:
        for listener in self._listeners:
            listener(self.report, events)
