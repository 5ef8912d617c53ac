"""Serving the GM's page, beside the players'."""

import secrets
import threading
import webbrowser
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from depthdie.api import Answer
from depthdie.gm.live_desk import LiveDesk
from depthdie.gm.players import PlayersOptions
from depthdie.gm.routes import routes
from depthdie.link.live import LiveLink
from depthdie.web.server import running

if TYPE_CHECKING:
    from depthdie.sim import SimDie

_SECRET_BYTES = 16


@contextmanager
def playing(
    encounter: Path,
    link: LiveLink,
    players: PlayersOptions,
    gm_lan: bool = False,
    gm_port: int = 0,
    sim_dice: "Sequence[SimDie]" = (),
    opens_browser: bool = False,
) -> Iterator[Answer]:
    """Yields the links. The GM's secret is stored nowhere, and lasts only inside the `with`."""
    secret, ticket = secrets.token_urlsafe(_SECRET_BYTES), secrets.token_urlsafe(_SECRET_BYTES)
    with (
        closing(LiveDesk(encounter, link, players)) as desk,
        running(routes(desk, secret, ticket, sim_dice), gm_lan, gm_port, "--gm-port") as address,
    ):
        url, links = f"{address}{secret}/", desk.players.links
        desk.tablet_url = url if gm_lan else ""
        if opens_browser:
            # Other users can read a browser's command line, so the secret is kept off it.
            # With some browsers, the call lasts as long as they are open.
            once = f"{address}{ticket}/open"
            threading.Thread(target=webbrowser.open, args=[once], daemon=True).start()
        yield Answer(links.data | {"gm": url}, [f"Your page, for you alone: {url}", *links.lines])
