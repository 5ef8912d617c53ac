"""The routes. Each begins with a link's secret."""

import asyncio
import hashlib
import json
from collections import defaultdict
from collections.abc import Awaitable, Callable, Hashable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, RedirectResponse, Response

from depthdie.api.base import Data
from depthdie.api.player import NotNow
from depthdie.encounter.model import Encounter, Fighter
from depthdie.encounter.seats import SCREEN, Seat
from depthdie.errors import Refusal
from depthdie.notation import parse_whole
from depthdie.views.svg.camera import VIEWS, Viewpoint
from depthdie.web import plans, replies
from depthdie.web.game import Game
from depthdie.web.guard import RateLimit, read_fields, refusal
from depthdie.web.sight import Sight
from shared_rules.depth import DEPTH_LIMIT

HEARTBEAT_SECONDS = 4  # A page that hears nothing for longer says that it is stale.
_STATIC = Path(__file__).with_name("static")
_MEDIA = {".html": "text/html", ".js": "text/javascript", ".css": "text/css"}
_SMALLEST_PICTURE, _LARGEST_PICTURE = 300, 4000
_MOST_KEPT = 64
_NO_LINK = "This link does not work. Ask the GM for a new one."


class _Visit(NamedTuple):
    request: Request
    seat: Seat
    encounter: Encounter  # The GM's. Only a `Sight` of it may be told.
    asker: tuple[Seat, str]  # With the address that it asks from.


def routes(game: Game) -> Starlette:
    pages, app = _Pages(game), Starlette(exception_handlers={HTTPException: refusal})
    app.router.redirect_slashes = False  # It would answer without a secret.
    for method, path, answer in (
        ("GET", "", pages.add_slash),
        ("GET", "/", pages.file),
        ("GET", "/static/{file}", pages.file),
        ("GET", "/state", pages.state),
        ("GET", "/view", pages.view),
        ("GET", "/preview", pages.preview),
        ("GET", "/spots", pages.spots),
        ("POST", "/step", pages.step),
        ("POST", "/move", pages.move),
        ("POST", "/end-turn", pages.end_turn),
    ):
        app.add_route("/{secret}" + path, pages.route(answer), [method])
    return app


class _Pages:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._files = {file.name: file for file in _STATIC.iterdir()}
        self._reads, self._writes = RateLimit(300, 200), RateLimit(40, 10)
        self._queues: dict[Hashable, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._kept: dict[Hashable, tuple[Encounter, bytes]] = {}

    def route(
        self, answer: Callable[[_Visit], Awaitable[Response]]
    ) -> Callable[[Request], Awaitable[Response]]:
        async def endpoint(request: Request) -> Response:
            try:
                visit = await self._visit(request)
                (self._writes if request.method == "POST" else self._reads).count(visit.asker)
                return await answer(visit)
            except NotNow as error:
                raise HTTPException(409, str(error)) from None
            except Refusal:  # Its words are for the GM, and name the file.
                raise HTTPException(503, "The GM's computer can't use the fight's file.") from None

        return endpoint

    async def add_slash(self, visit: _Visit) -> Response:
        return RedirectResponse(f"{visit.request.url.path}/")

    async def file(self, visit: _Visit) -> Response:
        page = "screen.html" if visit.seat == SCREEN else "seat.html"
        if file := self._files.get(visit.request.path_params.get("file", page)):
            return Response(file.read_bytes(), media_type=_MEDIA[file.suffix])
        raise HTTPException(404)

    async def state(self, visit: _Visit) -> Response:
        return _json(await self._told(visit, replies.state))

    async def view(self, visit: _Visit) -> Response:
        """With `unless`, the ETag of the page's last view, it waits until there is another."""
        query, loop = visit.request.query_params, asyncio.get_running_loop()
        how = (
            (replies.screen_view, *_framing(visit))
            if visit.seat == SCREEN
            else (replies.seat_view,)
        )
        deadline = loop.time() + HEARTBEAT_SECONDS
        while loop.time() < deadline:
            change = self._game.next_change()
            body = await self._told(await self._visit(visit.request), *how)
            tag = f'"{hashlib.sha256(body).hexdigest()[:16]}"'
            if tag != query.get("unless"):
                return _json(body, {"ETag": tag})
            with suppress(TimeoutError):
                await asyncio.wait_for(change.wait(), deadline - loop.time())
        return Response(status_code=204)

    async def preview(self, visit: _Visit) -> Response:
        _own(visit)
        cube = visit.request.query_params.get("to", "")
        return _json(await self._told(visit, plans.preview, cube))

    async def spots(self, visit: _Visit) -> Response:
        _own(visit)
        return _json(await self._told(visit, plans.spots))

    async def step(self, visit: _Visit) -> Response:
        visit, own, fields = await self._order(visit, cubes=-1)
        if not 0 < abs(fields["cubes"]) <= DEPTH_LIMIT:
            raise HTTPException(400, f"Step 1 to {DEPTH_LIMIT} cubes, with a minus to go down.")
        return JSONResponse(replies.creature_json(await self._game.tap(own.id, fields["cubes"])))

    async def move(self, visit: _Visit) -> Response:
        visit, own, fields = await self._order(visit, to="C4-3")
        await self._told(visit, plans.preview, fields["to"])  # It refuses what can't be done.
        return JSONResponse(replies.creature_json(await self._game.move(own.id, fields["to"])))

    async def end_turn(self, visit: _Visit) -> Response:
        visit, own, _ = await self._order(visit)
        return JSONResponse(replies.creature_json(await self._game.end_turn(own.id)))

    async def _visit(self, request: Request) -> _Visit:
        seat, encounter = await self._game.look(request.path_params["secret"])
        if seat is None:
            raise HTTPException(404, _NO_LINK)
        return _Visit(
            request, seat, encounter, (seat, request.client.host if request.client else "")
        )

    async def _order(self, visit: _Visit, **example: object) -> tuple[_Visit, Fighter, Data]:
        """The link is looked up again, since it may be revoked while a body is on its way."""
        _own(visit)
        fields = await read_fields(visit.request, **example)
        visit = await self._visit(visit.request)
        return visit, _own(visit), fields

    async def _told(self, visit: _Visit, reply: Callable[..., Data], *more: Hashable) -> bytes:
        """Works it out once for each state. An asker's slow questions delay only its own."""

        def work_out() -> bytes:
            sight = Sight(visit.encounter, visit.seat, self._game.team)
            try:
                return json.dumps(reply(sight, *more)).encode()
            except Refusal as error:
                raise HTTPException(400, str(error)) from None

        key = (visit.seat, reply, more)
        async with self._queues[visit.asker, reply]:
            kept = self._kept.pop(key, None)
            if not kept or kept[0] is not visit.encounter:
                kept = visit.encounter, await asyncio.to_thread(work_out)
            self._kept[key] = kept
        if len(self._kept) > _MOST_KEPT:
            del self._kept[next(iter(self._kept))]
        return kept[1]


def _own(visit: _Visit) -> Fighter:
    if visit.seat == SCREEN:
        raise HTTPException(403, "The screen's link only reads. That needs a seat's link.")
    if fighter := visit.seat.fighter(visit.encounter):
        return fighter
    raise NotNow("Your creature is not in this fight.")


def _framing(visit: _Visit) -> tuple[Viewpoint, int, int]:
    query = visit.request.query_params
    view = query.get("from", "angle")
    try:
        usual = {"turn": "0", "width": "1300", "height": "900"}
        turn, width, height = (parse_whole(query.get(*each)) for each in usual.items())
    except Refusal as error:
        raise HTTPException(400, str(error)) from None
    if view not in VIEWS:
        raise HTTPException(400, f"`from` is one of: {', '.join(VIEWS)}.")
    if not all(_SMALLEST_PICTURE <= side <= _LARGEST_PICTURE for side in (width, height)):
        raise HTTPException(
            400, f"A picture's sides are {_SMALLEST_PICTURE} to {_LARGEST_PICTURE}."
        )
    return Viewpoint(view, turn % 360), width, height


def _json(body: bytes, headers: dict[str, str] | None = None) -> Response:
    return Response(body, headers=headers, media_type="application/json")
