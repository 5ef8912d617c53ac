"""The routes. Each begins with a link's secret."""

import asyncio
import hashlib
from collections.abc import Awaitable, Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from starlette.applications import Starlette
from starlette.datastructures import QueryParams
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, RedirectResponse, Response

from depthdie.api.player import NotNow, present
from depthdie.encounter.seats import SCREEN
from depthdie.errors import Refusal
from depthdie.notation import parse_whole
from depthdie.views.svg.camera import VIEWS, Viewpoint
from depthdie.web import plans, replies
from depthdie.web.guard import RateLimit, read_fields, refusal
from depthdie.web.live_fight import LiveFight, NoSuchLink
from depthdie.web.reply_cache import Client, ReplyCache
from depthdie.web.visible import Visible
from shared_rules.depth import DEPTH_LIMIT

HEARTBEAT_SECONDS = 4  # A page that hears nothing for longer says that it is stale.
_STATIC = Path(__file__).with_name("static")
_MEDIA = {".html": "text/html", ".js": "text/javascript", ".css": "text/css"}
_SIDES = range(300, 4001)  # A picture's width and height.


class _Call(NamedTuple):
    request: Request
    client: Client
    is_screen: bool

    @property
    def player(self) -> Client:
        if self.is_screen:
            raise HTTPException(403, "The screen's link only reads. That needs a seat's link.")
        return self.client


def routes(live: LiveFight) -> Starlette:
    pages, app = _Pages(live), Starlette(exception_handlers={HTTPException: refusal})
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
        ("POST", "/take-back", pages.take_back),
        ("POST", "/end-turn", pages.end_turn),
    ):
        app.add_route("/{secret}" + path, pages.route(answer), [method])
    return app


class _Pages:
    def __init__(self, live: LiveFight) -> None:
        self._live, self._cache = live, ReplyCache(live)
        self._files = {file.name: file for file in _STATIC.iterdir()}
        self._reads, self._writes = RateLimit(300, 200), RateLimit(40, 10)

    def route(
        self, answer: Callable[[_Call], Awaitable[Response]]
    ) -> Callable[[Request], Awaitable[Response]]:
        async def endpoint(request: Request) -> Response:
            client = Client(request.path_params["secret"], request.scope["client"][0])
            try:
                seat, _ = await self._live.read(client.secret)
                (self._writes if request.method == "POST" else self._reads).count(client)
                return await answer(_Call(request, client, is_screen=seat == SCREEN))
            except NoSuchLink:
                raise HTTPException(
                    404, "This link does not work. Ask the GM for a new one."
                ) from None
            except NotNow as error:
                raise HTTPException(409, str(error)) from None
            except Refusal:  # Its words are for the GM, and name the file.
                raise HTTPException(503, "The GM's computer can't use the fight's file.") from None

        return endpoint

    async def add_slash(self, call: _Call) -> Response:
        return RedirectResponse(f"{call.request.url.path}/")

    async def file(self, call: _Call) -> Response:
        page = "screen.html" if call.is_screen else "seat.html"
        if file := self._files.get(call.request.path_params.get("file", page)):
            return Response(file.read_bytes(), media_type=_MEDIA[file.suffix])
        raise HTTPException(404)

    async def state(self, call: _Call) -> Response:
        return _json(await self._cache.get(call.client, replies.state))

    async def view(self, call: _Call) -> Response:
        """With `unless`, the ETag of the page's last view, it waits until there is another."""
        query, clock = call.request.query_params, asyncio.get_running_loop().time
        how = (
            (replies.screen_view, *_viewpoint_and_size(query))
            if call.is_screen
            else (replies.seat_view,)
        )
        deadline = clock() + HEARTBEAT_SECONDS
        while clock() < deadline:
            change = self._live.next_change()
            body = await self._cache.get(call.client, *how)
            tag = f'"{hashlib.sha256(body).hexdigest()[:16]}"'
            if tag != query.get("unless"):
                return _json(body, {"ETag": tag})
            with suppress(TimeoutError):
                await asyncio.wait_for(change.wait(), deadline - clock())
        return Response(status_code=204)

    async def preview(self, call: _Call) -> Response:
        cube = call.request.query_params.get("to", "")
        return _json(await self._cache.get(call.player, plans.preview, cube))

    async def spots(self, call: _Call) -> Response:
        return _json(await self._cache.get(call.player, plans.spots))

    async def step(self, call: _Call) -> Response:
        secret, fields = call.player.secret, await read_fields(call.request, cubes=-1)
        if not 0 < abs(fields["cubes"]) <= DEPTH_LIMIT:
            raise HTTPException(400, f"Step 1 to {DEPTH_LIMIT} cubes, with a minus to go down.")
        return _creature(await self._live.tap(secret, fields["cubes"]))

    async def move(self, call: _Call) -> Response:
        player, fields = call.player, await read_fields(call.request, to="C4-3")
        await self._cache.get(player, plans.preview, fields["to"])  # It refuses a bad cube.
        return _creature(await self._live.move(player.secret, fields["to"]))

    async def take_back(self, call: _Call) -> Response:
        secret, _ = call.player.secret, await read_fields(call.request)
        return _creature(await self._live.take_back(secret))

    async def end_turn(self, call: _Call) -> Response:
        secret, _ = call.player.secret, await read_fields(call.request)
        return _creature(await self._live.end_turn(secret))


def _viewpoint_and_size(query: QueryParams) -> tuple[Viewpoint, int, int]:
    view, usual = query.get("from", "angle"), {"turn": "0", "width": "1300", "height": "900"}
    try:
        turn, width, height = (parse_whole(query.get(*each)) for each in usual.items())
    except Refusal as error:
        raise HTTPException(400, str(error)) from None
    if view not in VIEWS:
        raise HTTPException(400, f"`from` is one of: {', '.join(VIEWS)}.")
    if width not in _SIDES or height not in _SIDES:
        raise HTTPException(400, f"A picture's sides are {_SIDES[0]} to {_SIDES[-1]}.")
    return Viewpoint(view, turn % 360), width, height


def _creature(visible: Visible) -> Response:
    return JSONResponse(replies.creatures_json(visible.encounter, [present(visible.own)])[0])


def _json(body: bytes, headers: dict[str, str] | None = None) -> Response:
    return Response(body, headers=headers, media_type="application/json")
