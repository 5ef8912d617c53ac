"""Working replies out: off the server's thread, and once for each state of the fight."""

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
from depthdie.web.game import Game
from depthdie.web.replies import seat_view
from depthdie.web.sight import Sight

_MOST_KEPT = 64


class Asker(NamedTuple):
    secret: str
    address: str


class Teller:
    """It works on one question of a kind for each asker, so a flood delays only its sender."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._queues: dict[Hashable, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._kept: dict[Hashable, tuple[Encounter, bytes]] = {}

    async def tell(self, asker: Asker, reply: Callable[..., Data], *more: Hashable) -> bytes:
        """As JSON: `reply`, called with the asker's `Sight` and then `more`."""
        # The seats' views share one queue, or they would all be drawn before the screen's.
        async with self._queues[reply, None if reply is seat_view else asker]:
            seat, encounter = await self._game.look(asker.secret)
            key = (seat, reply, more)
            kept = self._kept.pop(key, None)
            if not kept or kept[0] is not encounter:
                kept = (
                    encounter,
                    await run_in_threadpool(self._work_out, seat, encounter, reply, more),
                )
            self._kept[key] = kept
        if len(self._kept) > _MOST_KEPT:
            del self._kept[next(iter(self._kept))]
        return kept[1]

    def _work_out(
        self, seat: Seat, encounter: Encounter, reply: Callable[..., Data], more: tuple[object, ...]
    ) -> bytes:
        try:
            return json.dumps(reply(Sight(encounter, seat, self._game.team), *more)).encode()
        except Refusal as error:  # It was made from a `Sight`, so the player may read it.
            raise HTTPException(409 if isinstance(error, NotNow) else 400, str(error)) from None
