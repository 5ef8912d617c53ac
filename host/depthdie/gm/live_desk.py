"""The GM's open encounter, with its alerts and its dice, for any number of tabs."""

import asyncio
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from depthdie.api import Fight
from depthdie.desk.alerts import Alerts
from depthdie.desk.snapshot import Snapshot
from depthdie.encounter.log import Alert, Entry
from depthdie.encounter.preview import previewed
from depthdie.gm.players import Players, PlayersOptions
from depthdie.link.hub import Event
from depthdie.link.live import LiveLink, Report
from depthdie.views.scene import Scene
from depthdie.web.changes import Changes

_MOST_EVENTS = 1000
_Result = TypeVar("_Result")


@dataclass(frozen=True, eq=False)
class State:
    """All that the page shows, at one moment. It is the same object until something changes."""

    scene: Scene  # With the presses that have yet to settle.
    report: Report
    alerts: list[Alert]
    log: list[Entry]
    caught: list[int]  # By the last blast.
    players: PlayersOptions
    tablet_url: str


class LiveDesk:
    """One worker thread owns the file, so the GM's commands run in the order of their arrival."""

    def __init__(self, path: Path, link: LiveLink, players: PlayersOptions) -> None:
        self.changes, self.alerts, self.tablet_url = Changes(), Alerts(), ""
        self._latest: State | None = None
        self._link, self._thread = link, ThreadPoolExecutor(1)
        self._heard: deque[Event] = deque(maxlen=_MOST_EVENTS)  # From the link's thread.
        self._scene_of: object = None
        self._thread.submit(self._open, path, players).result()
        link.listen_without_starting(self._hear)

    def close(self) -> None:
        for part in (self.players, self.fight):
            self._thread.submit(part.close).result()
        self._thread.shutdown()

    async def run(self, work: Callable[[], _Result]) -> _Result:
        """Only `work` may use `fight`, `alerts` and `players`."""
        return await asyncio.get_running_loop().run_in_executor(self._thread, work)

    async def change(self, work: Callable[[], _Result]) -> _Result:
        try:
            return await self.run(work)
        finally:
            self._link.wake()
            self.changes.notify()

    def read(self) -> State:
        snapshot, report, was = self._snapshot, self._link.report, self._latest
        news = snapshot.read()
        stored = snapshot.stored
        while self._heard:
            self.alerts.hear(self._heard.popleft())
        self.alerts.read(news, self.fight.store, stored)
        self.alerts.rearm(stored, report)
        waiting = self.alerts.waiting(stored, report, snapshot.alerts)
        self.alerts.on_screen(waiting)
        if was and self._scene_of == (stored, report.unsettled):
            scene, caught = was.scene, was.caught
        else:
            scene, caught = Scene(previewed(stored, report.moves(stored))), snapshot.caught()
        self._scene_of = stored, report.unsettled
        players = self.players.options
        now = State(scene, report, waiting, snapshot.log, caught, players, self.tablet_url)
        self._latest = was if was and vars(was) == vars(now) else now
        return self._latest

    def _open(self, path: Path, players: PlayersOptions) -> None:
        self.fight = Fight(path)
        self._snapshot = Snapshot(self.fight.store)
        self.players = Players(self.fight, self._link, players)

    def _hear(self, _: Report, events: list[Event]) -> None:
        self._heard.extend(events)
        self.changes.notify()
