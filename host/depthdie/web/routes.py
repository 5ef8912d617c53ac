"""The routes. Each begins with a link's secret."""

from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import NamedTuple

from starlette.applications import Starlette
from starlette.datastructures import QueryParams
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, RedirectResponse, Response

from depthdie.api.player import NotNow, present
from depthdie.encounter.proposals import Aim
from depthdie.encounter.seats import SCREEN
from depthdie.errors import Refusal
from depthdie.notation import parse_point, parse_whole
from depthdie.views.svg.camera import VIEWS, Viewpoint
from depthdie.web import aims, plans, replies
from depthdie.web.guard import Endpoint, RateLimit, behind_secret, read_fields
from depthdie.web.live_fight import LiveFight, NoSuchLink, Order
from depthdie.web.reply_cache import Client, ReplyCache
from depthdie.web.static_files import STATIC, StaticFiles
from depthdie.web.visible import Visible
from shared_rules.depth import DEPTH_LIMIT

_AIM_NUMBERS = ("feet", "height", "x", "y", "z")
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

    @property
    def order(self) -> Order:
        key, fight = (
            self.request.headers.get(one, "")[:64] for one in ("idempotency-key", "fight")
        )
        return Order(self.player.secret, key, fight)


def routes(live: LiveFight) -> Starlette:
    pages = _Pages(live)
    table = (
        ("GET", "", pages.add_slash),
        ("GET", "/", pages.file),
        ("GET", "/static/{file}", pages.file),
        ("GET", "/state", pages.state),
        ("GET", "/view", pages.view),
        ("GET", "/preview", pages.preview),
        ("GET", "/spots", pages.spots),
        ("GET", "/aim", pages.aim),
        ("POST", "/propose", pages.propose),
        ("POST", "/step", pages.step),
        ("POST", "/move", pages.move),
        ("POST", "/take-back", pages.take_back),
        ("POST", "/end-turn", pages.end_turn),
    )
    return behind_secret((method, path, pages.route(answer)) for method, path, answer in table)


class _Pages:
    def __init__(self, live: LiveFight) -> None:
        self._live, self._cache = live, ReplyCache(live)
        self._files = StaticFiles(STATIC)
        self._reads, self._writes = RateLimit(300, 200), RateLimit(40, 10)

    def route(self, answer: Callable[[_Call], Awaitable[Response]]) -> Endpoint:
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
        return self._files.reply(call.request.path_params.get("file", page))

    async def state(self, call: _Call) -> Response:
        return _json(await self._cache.get(call.client, replies.state))

    async def view(self, call: _Call) -> Response:
        query = call.request.query_params
        how = (
            (replies.screen_view, *_viewpoint_and_size(query))
            if call.is_screen
            else (replies.seat_view,)
        )
        view = partial(self._cache.get, call.client, *how)
        return await self._live.changes.new_view(view, query.get("unless"))

    async def preview(self, call: _Call) -> Response:
        query = call.request.query_params
        way = (*query.getlist("via"), query.get("to", ""))
        return _json(await self._cache.get(call.player, plans.preview, *way))

    async def spots(self, call: _Call) -> Response:
        return _json(await self._cache.get(call.player, plans.spots))

    async def aim(self, call: _Call) -> Response:
        """Its point is `x`, `y` and `z`, in half cubes, unless it asks for the `best`."""
        player, query = call.player, call.request.query_params
        with _bad_request():
            feet, height, x, y, z = (parse_whole(query.get(key) or "0") for key in _AIM_NUMBERS)
        aim = Aim(query.get("shape", ""), feet, (x, y, z), height)
        return _json(await self._cache.get(player, aims.preview, aim, "best" in query))

    async def step(self, call: _Call) -> Response:
        order, fields = call.order, await read_fields(call.request, {"continues": True}, cubes=-1)
        if not 0 < abs(fields["cubes"]) <= DEPTH_LIMIT:
            raise HTTPException(400, f"Step 1 to {DEPTH_LIMIT} cubes, with a minus to go down.")
        return _creature(await self._live.tap(order, fields["cubes"], fields.get("continues")))

    async def move(self, call: _Call) -> Response:
        order, fields = call.order, await read_fields(call.request, {"via": []}, to="C4-3")
        way = (*map(str, fields.get("via", ())), fields["to"])
        await self._cache.get(call.player, plans.preview, *way)  # It refuses a bad cube.
        return _creature(await self._live.move(order, way))

    async def propose(self, call: _Call) -> Response:
        order, example = call.order, {"shape": "cone", "feet": 15, "at": "C4-3"}
        fields = await read_fields(call.request, {"height": 20}, **example)
        with _bad_request():
            point = parse_point(fields["at"])
        aim = Aim(fields["shape"], fields["feet"], point, fields.get("height", 0))
        await self._cache.get(call.player, aims.preview, aim)  # It refuses one that can't be.
        return _creature(await self._live.propose(order, aim))

    async def take_back(self, call: _Call) -> Response:
        order, _ = call.order, await read_fields(call.request)
        return _creature(await self._live.take_back(order))

    async def end_turn(self, call: _Call) -> Response:
        order, _ = call.order, await read_fields(call.request)
        return _creature(await self._live.end_turn(order))


@contextmanager
def _bad_request() -> Iterator[None]:
    try:
        yield
    except Refusal as error:
        raise HTTPException(400, str(error)) from None


def _viewpoint_and_size(query: QueryParams) -> tuple[Viewpoint, int, int]:
    view, usual = query.get("from", "angle"), {"turn": "0", "width": "1300", "height": "900"}
    with _bad_request():
        turn, width, height = (parse_whole(query.get(*each)) for each in usual.items())
    if view not in VIEWS:
        raise HTTPException(400, f"`from` is one of: {', '.join(VIEWS)}.")
    if width not in _SIDES or height not in _SIDES:
        raise HTTPException(400, f"A picture's sides are {_SIDES[0]} to {_SIDES[-1]}.")
    return Viewpoint(view, turn % 360), width, height


def _creature(visible: Visible) -> Response:
    return JSONResponse(replies.creatures_json(visible.encounter, [present(visible.own)])[0])


def _json(body: bytes) -> Response:
    return Response(body, media_type="application/json")
