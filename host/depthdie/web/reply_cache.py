"""Computes replies off the server's thread, and only once for each state of the fight."""

import asyncio
import json
from collections import defaultdict
from collections.abc import Callable, Hashable
from typing import NamedTuple

from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException

from depthdie.api.base import Data
from depthdie.api.player import NotNow
from depthdie.encounter.model import Encounter
from depthdie.encounter.seats import Seat
from depthdie.errors import Refusal
from depthdie.web.live_fight import LiveFight
from depthdie.web.replies import seat_view
from depthdie.web.visible import Visible

_MOST_CACHED = 64


class Client(NamedTuple):
    secret: str
    address: str


class ReplyCache:
    """A client's requests of one kind run one at a time, so a flood delays only its sender."""

    def __init__(self, live: LiveFight) -> None:
        self._live = live
        self._queues: dict[Hashable, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._cached: dict[Hashable, tuple[Encounter, bytes]] = {}

    async def get(self, client: Client, reply: Callable[..., Data], *more: Hashable) -> bytes:
        """The JSON of `reply(visible, *more)`, where `visible` is what this client may see."""
        # The seats' views share one queue, or they would all be drawn before the screen's.
        async with self._queues[reply, None if reply is seat_view else client]:
            seat, encounter = await self._live.read(client.secret)
            key = (seat, reply, more)
            cached = self._cached.pop(key, None)
            if not cached or cached[0] is not encounter:
                cached = (
                    encounter,
                    await run_in_threadpool(self._compute, seat, encounter, reply, more),
                )
            self._cached[key] = cached
        if len(self._cached) > _MOST_CACHED:
            del self._cached[next(iter(self._cached))]
        return cached[1]

    def _compute(
        self, seat: Seat, encounter: Encounter, reply: Callable[..., Data], more: tuple[object, ...]
    ) -> bytes:
        try:
            return json.dumps(reply(Visible(encounter, seat, self._live.team), *more)).encode()
        except Refusal as error:  # It was made from a `Visible`, so the player may read it.
            raise HTTPException(409 if isinstance(error, NotNow) else 400, str(error)) from None
