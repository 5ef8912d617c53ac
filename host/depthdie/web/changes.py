"""Holding a page's request for a view until there is a new one."""

import asyncio
import hashlib
from collections.abc import Awaitable, Callable
from contextlib import suppress

from starlette.responses import Response

HEARTBEAT_SECONDS = 4  # A page that hears nothing for longer says that it is stale.


class Changes:
    def __init__(self) -> None:
        self._loop: asyncio.AbstractEventLoop | None = None
        self._change = asyncio.Event()

    def next(self) -> asyncio.Event:
        """An event that the next change sets. Get it before reading, so that none is missed."""
        self._loop = asyncio.get_running_loop()
        return self._change

    def notify(self, *_: object) -> None:
        """May be called from any thread."""

        def wake_the_pages() -> None:
            self._change.set()
            self._change = asyncio.Event()

        if self._loop:
            with suppress(RuntimeError):  # The server has stopped.
                self._loop.call_soon_threadsafe(wake_the_pages)

    async def new_view(self, view: Callable[[], Awaitable[bytes]], unless: str | None) -> Response:
        """With `unless`, the ETag of the page's last view, it waits until there is another."""
        clock = asyncio.get_running_loop().time
        deadline = clock() + HEARTBEAT_SECONDS
        while clock() < deadline:
            change, body = self.next(), await view()
            tag = f'"{hashlib.sha256(body).hexdigest()[:16]}"'
            if tag != unless:
                return Response(body, headers={"ETag": tag}, media_type="application/json")
            try:
                await asyncio.wait_for(change.wait(), deadline - clock())
            except TimeoutError:
                break
        return Response(status_code=204)
