"""The GM's routes. Each begins with the link's secret."""

import asyncio
import json
import secrets
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import quote

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, RedirectResponse, Response

from depthdie.api.base import Data
from depthdie.errors import Refusal
from depthdie.gm import aim_steps, commands, drags, sim_dice, uploads
from depthdie.gm.live_desk import LiveDesk, State
from depthdie.gm.pictures import layout_of
from depthdie.gm.view import view_json
from depthdie.gm.words import on_the_page
from depthdie.notation import parse_whole
from depthdie.web.guard import Endpoint, behind_secret, read_body, read_fields
from depthdie.web.static_files import STATIC, StaticFiles
from shared_rules import RuleError

if TYPE_CHECKING:
    from depthdie.sim import SimDie

_STATIC = Path(__file__).with_name("static")
_LONGEST_COMMAND = 2**18  # The longest notes fit, in any script.
_COMMAND_SECONDS, _UPLOAD_SECONDS = 5, 120
_Handler = Callable[[Request], Awaitable[Response | Data]]


def routes(desk: LiveDesk, secret: str, ticket: str, dice: "Sequence[SimDie]") -> Starlette:
    """The `ticket` leads to the page with the secret, but only once."""
    page = _Page(desk, dice)
    table = (
        ("GET", "", page.add_slash),
        ("GET", "/", page.home),
        ("GET", "/static/{file}", page.file),
        ("GET", "/state", page.state),
        ("GET", "/view", page.view),
        ("GET", "/drag", page.drag),
        ("GET", "/aim", page.aim),
        ("GET", "/download", page.download),
        ("GET", "/dice", page.dice),
        ("POST", "/do", page.do),
        ("POST", "/contents", page.contents),
        ("POST", "/load", page.load),
        ("POST", "/press", page.press),
    )
    guarded = [(method, path, _guarded(secret, answer)) for method, path, answer in table]
    return behind_secret([*guarded, ("GET", "/open", _guarded(ticket, _once_to(f"/{secret}/")))])


def _once_to(path: str) -> _Handler:
    unused = [path]

    async def redirect(_: Request) -> Response:
        if not unused:
            raise HTTPException(404, "This link works once. Use the one in depthdie's window.")
        return RedirectResponse(unused.pop())

    return redirect


def _guarded(secret: str, answer: _Handler) -> Endpoint:
    async def endpoint(request: Request) -> Response:
        given = request.path_params["secret"].encode(errors="replace")
        if not secrets.compare_digest(given, secret.encode()):
            raise HTTPException(404, "This link has ended. Each `depthdie play` opens a new one.")
        try:
            reply = await answer(request)
        except (Refusal, RuleError) as error:
            raise HTTPException(409, on_the_page(str(error))) from None
        return reply if isinstance(reply, Response) else JSONResponse(reply)

    return endpoint


class _Page:
    def __init__(self, desk: LiveDesk, dice: "Sequence[SimDie]") -> None:
        self._desk, self._dice = desk, dice
        self._files = StaticFiles(STATIC, _STATIC)

    async def add_slash(self, request: Request) -> Response:
        return RedirectResponse(f"{request.url.path}/")

    async def file(self, request: Request) -> Response:
        return self._files.reply(request.path_params["file"])

    async def home(self, _: Request) -> Response:
        """The browser is told of all the scripts at once, and need not find one from another."""
        reply, scripts = self._files.reply("gm.html"), _STATIC.glob("*.js")
        names = ("live.js", "panel.js", *(one.name for one in scripts))
        reply.headers["Link"] = ", ".join(f"<static/{name}>; rel=modulepreload" for name in names)
        return reply

    async def state(self, _: Request) -> Data:
        return await self._desk.run(lambda: self._desk.fight.show().data)

    async def view(self, request: Request) -> Response:
        desk, query = self._desk, request.query_params
        layout, selected = layout_of(query), parse_whole(query.get("selected") or "0")

        async def view() -> bytes:
            state = await self._now()
            return await asyncio.to_thread(view_json, state, layout, selected, bool(self._dice))

        return await desk.changes.new_view(view, query.get("unless"))

    async def drag(self, request: Request) -> Data:
        state, query = await self._now(), request.query_params
        return drags.preview(state.scene, layout_of(query), query)

    async def aim(self, request: Request) -> Data:
        state, query = await self._now(), request.query_params
        return await asyncio.to_thread(aim_steps.preview, state.scene, layout_of(query), query)

    async def download(self, _: Request) -> Response:
        fight = self._desk.fight
        name, text = await self._desk.run(
            lambda: (fight.store.read().table.name, fight.export().data["text"])
        )
        saved_as = f"attachment; filename*=UTF-8''{quote(name, safe='')}.toml"
        return Response(
            text, headers={"Content-Disposition": saved_as}, media_type="application/toml"
        )

    async def dice(self, _: Request) -> Data:
        return sim_dice.shown(self._dice, (await self._now()).scene.encounter)

    async def press(self, request: Request) -> Data:
        fields = await read_fields(request, die=0, button="up")
        if fields["die"] not in range(len(self._dice)):
            raise HTTPException(404, "There is no such simulated die.")
        await asyncio.to_thread(self._dice[fields["die"]].press, fields["button"])
        return {}

    async def do(self, request: Request) -> Data:
        body = await read_body(request, _LONGEST_COMMAND, _COMMAND_SECONDS)

        def run() -> Data:
            sent = json.loads(body)
            self._check_fight(sent["fight"])
            return commands.run(self._desk, sent["verb"], sent["args"], sent["options"])

        return await self._desk.change(partial(_well_formed, run))

    async def contents(self, request: Request) -> Data:
        body = await read_body(request, uploads.LONGEST, _UPLOAD_SECONDS)
        return await self._desk.run(
            partial(_well_formed, lambda: uploads.Upload(body).contents(self._desk.fight))
        )

    async def load(self, request: Request) -> Data:
        body = await read_body(request, uploads.LONGEST, _UPLOAD_SECONDS)

        def run() -> Data:
            upload = uploads.Upload(body)
            self._check_fight(upload.fight)
            return upload.load(self._desk.fight)

        return await self._desk.change(partial(_well_formed, run))

    async def _now(self) -> State:
        return await self._desk.run(self._desk.read)

    def _check_fight(self, fight: object) -> None:
        if fight != self._desk.fight.store.read().table.fight:
            raise Refusal("Another fight has just been opened, so that was not done.")


def _well_formed(run: Callable[[], Data]) -> Data:
    """The API checks values. Python itself checks their types, and the names of arguments."""
    try:
        return run()
    except (Refusal, RuleError):
        raise
    except (ValueError, TypeError, LookupError, AttributeError, RecursionError) as error:
        raise HTTPException(400, f"That is no request of this page: {error!r}.") from error
