"""The fight as it is now: what is stored, with the presses and taps that have yet to settle."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, TypeVar

from depthdie.api.player import NotNow, Player, present
from depthdie.encounter import seats
from depthdie.encounter.model import Encounter, Fighter
from depthdie.encounter.preview import Preview
from depthdie.encounter.seats import Seat
from depthdie.errors import Refusal
from depthdie.link.live import LiveLink, with_presses
from shared_rules.depth import clamp

SETTLE_SECONDS = 1.0  # As on a die.
_WAIT_FOR_DIE_SECONDS = 3
_Result = TypeVar("_Result")


class NoSuchLink(Exception):
    """The secret is unknown, or has been revoked."""


class Taps(NamedTuple):
    rise: int
    turn: int  # The table's count of turns when they began.


class LiveFight:
    """One worker thread owns the file and the taps, so that a slow disk blocks no connection."""

    def __init__(self, path: Path, link: LiveLink, team: str) -> None:
        self.team, self._link = team, link
        self._thread = ThreadPoolExecutor(1)
        self._player = self._thread.submit(Player, path).result()
        self._taps: dict[int, Taps] = {}  # By fighter.
        self._shown: tuple[object, Encounter] | None = None  # `_now`'s inputs and result.
        self._timers: dict[int, asyncio.Task[None]] = {}
        self._loop: asyncio.AbstractEventLoop | None = None
        self._change = asyncio.Event()
        link.listen_without_starting(lambda *_: self._notify_pages())

    def close(self) -> None:
        """Stores any taps that have not settled, and closes the file."""
        self._thread.submit(self._settle_all).result()
        self._thread.submit(self._player.close).result()
        self._thread.shutdown()

    def next_change(self) -> asyncio.Event:
        """An event that the next change sets. Get it before `read`, so that none is missed."""
        self._loop = asyncio.get_running_loop()
        return self._change

    async def read(self, secret: str) -> tuple[Seat, Encounter]:
        """The link's seat, and the GM's encounter: the same object until something changes."""
        return await self._run(lambda: (self._seat(secret), self._now()))

    async def tap(self, secret: str, cubes: int) -> Fighter:
        fighter = await self._act(secret, lambda id: self._add_tap(id, cubes))
        if timer := self._timers.get(fighter.id):
            timer.cancel()
        self._timers[fighter.id] = asyncio.create_task(self._settle_later(fighter.id))
        return fighter

    async def move(self, secret: str, cube: str) -> Fighter:
        return await self._after_presses(secret, lambda id: self._player.move(id, cube))

    async def end_turn(self, secret: str) -> Fighter:
        return await self._after_presses(secret, self._player.end_turn)

    async def _after_presses(self, secret: str, action: Callable[[int], None]) -> Fighter:
        """Runs `action` once the creature's die and the seat's own taps have settled."""

        def act(id: int) -> None:
            if self._is_pressed(id):
                raise NotNow("Its die is being pressed. Let go of that, and try again.")
            self._settle(id)
            action(id)

        with suppress(TimeoutError):
            async with asyncio.timeout(_WAIT_FOR_DIE_SECONDS):
                change = self.next_change()
                while await self._run(lambda: self._is_pressed(self._own(secret))):
                    await change.wait()
                    change = self.next_change()
        return await self._act(secret, act)

    async def _act(self, secret: str, action: Callable[[int], None]) -> Fighter:
        """Runs `action` on the seat's fighter, and returns the fighter afterwards."""

        def act() -> Fighter:
            id = self._own(secret)
            action(id)
            return present(self._now().by_id.get(id))

        return await self._write(act)

    async def _settle_later(self, id: int) -> None:
        """The taps wait while its die is being pressed, or the file can't be written."""
        while id in self._taps:
            await asyncio.sleep(SETTLE_SECONDS)
            with suppress(Refusal):
                await self._write(lambda: None if self._is_pressed(id) else self._settle(id))

    async def _write(self, work: Callable[[], _Result]) -> _Result:
        try:
            return await self._run(work)
        finally:
            self._link.wake()
            self._notify_pages()

    async def _run(self, work: Callable[[], _Result]) -> _Result:
        return await asyncio.get_running_loop().run_in_executor(self._thread, work)

    def _notify_pages(self) -> None:
        """May be called from any thread."""

        def wake_the_pages() -> None:
            self._change.set()
            self._change = asyncio.Event()

        if self._loop:
            with suppress(RuntimeError):  # The server has stopped.
                self._loop.call_soon_threadsafe(wake_the_pages)

    def _seat(self, secret: str) -> Seat:
        if seat := seats.by_secret(self._player.store).get(secret):
            return seat
        raise NoSuchLink

    def _own(self, secret: str) -> int:
        return present(self._seat(secret).fighter(self._player.store.read())).id

    def _is_pressed(self, id: int) -> bool:
        """Whether its die has unsettled presses. Those would overrule a move stored now."""
        fighter = self._player.store.read().by_id.get(id)
        dice = fighter.dice if fighter else ()
        return any(die.device in self._link.report.pressed for die in dice)

    def _add_tap(self, id: int, cubes: int) -> None:
        turn = self._player.store.read().table.turn
        if id in self._taps and self._taps[id].turn != turn:
            self._settle(id)
        depth = present(self._player.store.read().by_id.get(id)).creature.depth
        rise = self._taps[id].rise if id in self._taps else 0
        self._taps[id] = Taps(clamp(depth + rise + cubes) - depth, turn)

    def _settle(self, id: int) -> None:
        if taps := self._taps.get(id):
            with suppress(NotNow):
                self._player.swim(id, *taps)
            del self._taps[id]

    def _settle_all(self) -> None:
        for id in list(self._taps):
            with suppress(Refusal):
                self._settle(id)

    def _now(self) -> Encounter:
        stored, pressed = self._player.store.read(), self._link.report.pressed
        parts = (stored, pressed, dict(self._taps))
        if not self._shown or self._shown[0] != parts:
            trial = Player(Preview(Path(), with_presses(stored, pressed)))
            for id, taps in self._taps.items():
                with suppress(NotNow):
                    trial.swim(id, *taps)
            self._shown = parts, trial.store.read()
        return self._shown[1]
