"""What every request must pass, and what every reply carries."""

import asyncio
import base64
import hashlib
import html
import json
import socket
from collections.abc import Awaitable, Callable, Hashable, Iterable
from time import monotonic
from typing import Any

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

# With no link that works, it can't fetch a style sheet.
_REFUSAL_STYLE = "body{margin:25vh 8vw;background:#0b1622;color:#f0f4f8;font:1rem sans-serif}"
_REFUSAL_PAGE = (
    '<!doctype html><html lang="en"><meta charset="utf-8"><title>depthdie</title>'
    '<meta name="viewport" content="width=device-width, initial-scale=1">'
    '<link rel="icon" href="data:,"><style>{style}</style><p>depthdie</p><h1>{words}</h1></html>'
)
_STYLE_HASH = base64.b64encode(hashlib.sha256(_REFUSAL_STYLE.encode()).digest())
_POLICY = b"default-src 'self'; style-src 'self' 'sha256-%s'; img-src data:; frame-ancestors 'none'"
_HEADERS = [
    (b"content-security-policy", _POLICY % _STYLE_HASH),
    (b"referrer-policy", b"same-origin"),  # The secret is in the page's address.
    (b"cache-control", b"no-store"),
    (b"x-content-type-options", b"nosniff"),
]
_LONGEST_BODY = 512
_BODY_SECONDS = 3

Endpoint = Callable[[Request], Awaitable[Response]]


class Guard:
    """Checks Host and Origin, against cross-site requests and DNS rebinding."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._names = {"localhost", socket.gethostname().lower(), local_name()}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *_HEADERS]
            await send(message)

        request, app = Request(scope), self._app
        host = request.headers.get("host", "").lower()
        name, _, port = host.partition(":")
        if name not in {*self._names, scope["server"][0]} or not (port or "0").isdecimal():
            app = refusal(request, HTTPException(403, "Use the address that is in your link."))
        elif request.headers.get("origin", f"http://{host}") != f"http://{host}":
            app = refusal(request, HTTPException(403, "Another site's page may not ask this."))
        await app(scope, receive, send_with_headers)


def behind_secret(routes: Iterable[tuple[str, str, Endpoint]]) -> Starlette:
    """Each is a method, a path and its endpoint, which must check the `secret` before that path."""
    app = Starlette(exception_handlers={HTTPException: refusal})
    app.router.redirect_slashes = False  # It would answer without a secret.
    for method, path, endpoint in routes:
        app.add_route("/{secret}" + path, endpoint, [method])
    return app


def local_name() -> str:
    return socket.gethostname().lower().partition(".")[0] + ".local"


def refusal(request: Request, error: Exception) -> Response:
    """As a page if a person has opened the link, and otherwise in JSON."""
    assert isinstance(error, HTTPException)
    if request.method == "GET" and "text/html" in request.headers.get("accept", ""):
        page = _REFUSAL_PAGE.format(style=_REFUSAL_STYLE, words=html.escape(error.detail))
        return HTMLResponse(page, error.status_code, error.headers)
    return JSONResponse({"error": error.detail}, error.status_code, error.headers)


class RateLimit:
    """Each client may make `burst` requests at once, and `per_second` from then on."""

    def __init__(self, burst: int, per_second: int) -> None:
        self._burst, self._per_second = burst, per_second
        self._left: dict[Hashable, tuple[float, float]] = {}  # Requests, and as of when.

    def count(self, client: Hashable) -> None:
        now = monotonic()
        left, then = self._left.get(client, (self._burst, now))
        left = min(self._burst, left + (now - then) * self._per_second)
        if left < 1:
            raise HTTPException(429, "That is too many at once. Slow down.", {"Retry-After": "1"})
        self._left[client] = left - 1, now


async def read_fields(
    request: Request, optional: dict[str, object] | None = None, /, **example: object
) -> dict[str, Any]:
    """A JSON object with the keys of `example`, any that are `optional`, and the same types."""
    body = await read_body(request, _LONGEST_BODY, _BODY_SECONDS)
    try:
        fields = json.loads(body or "{}")
    except ValueError:
        fields = None
    optional = optional or {}
    if not isinstance(fields, dict) or _types(optional | fields) != _types(optional | example):
        raise HTTPException(400, f"Send JSON such as {json.dumps(example)}.")
    return fields


def _types(fields: dict[str, object]) -> dict[str, type]:
    return {key: type(value) for key, value in fields.items()}


async def read_body(request: Request, longest: int, seconds: float) -> bytes:
    body, too_long = (
        bytearray(),
        HTTPException(413, f"A request may have {longest:,} bytes at most."),
    )
    if int(request.headers.get("content-length", 0)) > longest:
        raise too_long
    try:
        async with asyncio.timeout(seconds):
            async for chunk in request.stream():
                body += chunk
                if len(body) > longest:
                    raise too_long
    except (TimeoutError, ClientDisconnect):
        raise HTTPException(408, "The rest of the request did not arrive.") from None
    return bytes(body)
