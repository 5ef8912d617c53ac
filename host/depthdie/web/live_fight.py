"""The fight as it is now: what is stored, with the presses that have yet to settle."""

import asyncio
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, TypeVar

from depthdie.api.player import NotNow, Player, present
from depthdie.encounter import seats
from depthdie.encounter.model import Encounter
from depthdie.encounter.preview import previewed
from depthdie.encounter.proposals import Aim
from depthdie.encounter.seats import Seat
from depthdie.link.live import LiveLink
from depthdie.web.changes import Changes
from depthdie.web.visible import Visible

SETTLE_SECONDS = 1.0  # As on a die.
_SLOWEST_TAP_SECONDS = 20
_WAIT_FOR_DIE_SECONDS = 3
_Result = TypeVar("_Result")
_Action = Callable[[int, str], None]  # It takes the fighter's id, and the order's key.


class NoSuchLink(Exception):
    """The secret is unknown, or has been revoked."""


class Order(NamedTuple):
    secret: str
    key: str  # If it is sent again with the same one, as when its reply was lost, it counts once.
    fight: str  # If it is given, the order is for that fight alone.


class LiveFight:
    """One worker thread owns the file, so that a slow disk blocks no connection."""

    def __init__(self, path: Path, link: LiveLink, team: str) -> None:
        self.team, self._link = team, link
        self._thread = ThreadPoolExecutor(1)
        self._player = self._thread.submit(Player, path).result()
        self._last_taps: dict[int, tuple[int, float]] = {}  # By fighter: the entry, and when.
        self._shown: tuple[object, Encounter] | None = None  # `_now`'s inputs and result.
        self.changes = Changes()
        link.listen_without_starting(self.changes.notify)

    def close(self) -> None:
        self._link.stop_telling(self.changes.notify)
        self._thread.submit(self._player.close).result()
        self._thread.shutdown()

    async def read(self, secret: str) -> tuple[Seat, Encounter]:
        """The link's seat, and the GM's encounter: the same object until something changes."""
        return await self._run(lambda: (self._seat(secret), self._now()))

    async def tap(self, order: Order, cubes: int, continues: bool | None) -> Visible:
        """Each tap is stored at once. One that `continues` the last makes one move with it.

        A phone knows when it was tapped. For any other sender, the time of arrival decides.
        """

        def swim(id: int, key: str) -> None:
            entry, at = self._last_taps.get(id, (0, 0))
            longest = {None: SETTLE_SECONDS, True: _SLOWEST_TAP_SECONDS, False: 0}[continues]
            earlier = entry if time.monotonic() - at < longest else 0
            self._last_taps[id] = self._player.swim(id, cubes, earlier, key), time.monotonic()

        return await self._act(order, swim)

    async def take_back(self, order: Order) -> Visible:
        return await self._after_presses(order, self._player.take_back)

    async def move(self, order: Order, cubes: Sequence[str]) -> Visible:
        return await self._after_presses(order, lambda id, key: self._player.move(id, cubes, key))

    async def propose(self, order: Order, aim: Aim) -> Visible:
        return await self._after_presses(order, lambda id, key: self._player.propose(id, aim, key))

    async def end_turn(self, order: Order) -> Visible:
        return await self._after_presses(order, self._player.end_turn)

    async def _after_presses(self, order: Order, action: _Action) -> Visible:
        """Runs `action` once the creature's die has settled."""

        def act(id: int, key: str) -> None:
            if self._is_pressed(id):
                raise NotNow("Its die is being pressed. Let go of that, and try again.")
            action(id, key)

        with suppress(TimeoutError):
            async with asyncio.timeout(_WAIT_FOR_DIE_SECONDS):
                change = self.changes.next()
                while await self._run(lambda: self._is_pressed(self._own(order.secret))):
                    await change.wait()
                    change = self.changes.next()
        return await self._act(order, act)

    async def _act(self, order: Order, action: _Action) -> Visible:
        """Runs `action` on the seat's fighter, and returns what the seat then sees."""

        def act() -> Visible:
            id, fight = self._own(order.secret), self._player.store.read().table.fight
            if not self._player.has_done(id, order.key):
                if order.fight not in ("", str(fight)):
                    raise NotNow("The fight has changed, so that was not done.")
                action(id, order.key)
            return Visible(self._now(), self._seat(order.secret), self.team)

        try:
            return await self._run(act)
        finally:
            self._link.wake()
            self.changes.notify()

    async def _run(self, work: Callable[[], _Result]) -> _Result:
        return await asyncio.get_running_loop().run_in_executor(self._thread, work)

    def _seat(self, secret: str) -> Seat:
        if seat := seats.seat_with(self._player.store.read(), secret):
            return seat
        raise NoSuchLink

    def _own(self, secret: str) -> int:
        return present(self._seat(secret).fighter(self._player.store.read())).id

    def _is_pressed(self, id: int) -> bool:
        """Whether its die has unsettled presses. The page shows them, so they must come first."""
        fighter = self._player.store.read().by_id.get(id)
        dice = fighter.dice if fighter else ()
        return any(die.device in self._link.report.unsettled for die in dice)

    def _now(self) -> Encounter:
        stored, report = self._player.store.read(), self._link.report
        if not self._shown or self._shown[0] != (stored, report.unsettled):
            self._shown = (stored, report.unsettled), previewed(stored, report.moves(stored))
        return self._shown[1]
