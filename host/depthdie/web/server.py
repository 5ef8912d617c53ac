"""The web server, on a thread of its own."""

import logging
import os
import socket
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager

import uvicorn
from starlette.types import ASGIApp

from depthdie.api import Answer, Fight
from depthdie.errors import Refusal
from depthdie.link.live import LiveLink
from depthdie.web.connection import Connection
from depthdie.web.guard import Guard, local_name
from depthdie.web.live_fight import LiveFight
from depthdie.web.routes import routes

_LOOPBACK = "127.0.0.1"
_ELSEWHERE = ("192.0.2.1", 9)  # Reserved for documentation, so on no local network.


@contextmanager
def serving(fight: Fight, link: LiveLink, *, lan: bool, port: int, team: str) -> Iterator[Answer]:
    """Serves inside the `with`, and yields the links. The screen shows `team`'s pull checks."""
    with (
        closing(LiveFight(fight.store.path, link, team)) as live,
        running(routes(live), lan, port, "--http-port") as address,
    ):
        yield fight.links(address, team)


@contextmanager
def running(app: ASGIApp, lan: bool, port: int, option: str) -> Iterator[str]:
    """Yields the address at which it answers. `option` is the one that sets the port."""
    with _listen(lan, port, option) as listener:
        config = uvicorn.Config(
            Guard(app),
            log_config=None,
            log_level="error",  # The access log would hold the secrets.
            http=Connection,
            lifespan="off",
            ws="none",
            proxy_headers=False,
            server_header=False,
        )
        server = uvicorn.Server(config)
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        address = f"http://{_lan_address() if lan else _LOOPBACK}:{listener.getsockname()[1]}/"
        thread.start()
        try:
            yield address
        finally:
            # Every open page has a request waiting, and cutting those off is no error.
            errors = logging.getLogger("uvicorn.error")
            errors.setLevel(logging.CRITICAL)
            server.should_exit = server.force_exit = True
            thread.join()
            errors.setLevel(logging.ERROR)


def _listen(lan: bool, port: int, option: str) -> socket.socket:
    try:
        listener = socket.create_server(("" if lan else _LOOPBACK, port))
    except OSError as error:
        raise Refusal(
            f"The pages can't be served on port {port}: {os.strerror(error.errno or 0)}. "
            f"Choose another with {option}."
        ) from error
    # asyncio leaves this off for a socket that it is handed, and each reply would wait 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _lan_address() -> str:
    """The address from which this computer reaches others. Connecting by UDP sends nothing."""
    with socket.socket(type=socket.SOCK_DGRAM) as probe:
        try:
            probe.connect(_ELSEWHERE)
        except OSError:  # No router, as when this computer is the hotspot.
            return local_name()
        return str(probe.getsockname()[0])
