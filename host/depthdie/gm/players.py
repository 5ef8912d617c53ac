"""The players' pages, which the GM can open to the network and close again without a restart."""

from contextlib import ExitStack
from typing import NamedTuple
from urllib.parse import urlsplit

from depthdie.api import Fight
from depthdie.api.base import Data
from depthdie.errors import Refusal
from depthdie.link.live import LiveLink
from depthdie.web.server import serving


class PlayersOptions(NamedTuple):
    lan: bool
    port: int
    team: str


class Players:
    """Use it on the thread of `fight`."""

    def __init__(self, fight: Fight, link: LiveLink, options: PlayersOptions) -> None:
        self._fight, self._link, self._server = fight, link, ExitStack()
        self._serve(options)

    def let_phones_in(self, lan: bool) -> None:
        self.close()
        try:
            self._serve(self.options._replace(lan=lan))
        except Refusal:
            self._serve(self.options)
            raise

    def close(self) -> None:
        self._server.close()

    def _serve(self, options: PlayersOptions) -> None:
        server = serving(self._fight, self._link, **options._asdict())
        self.links = self._server.enter_context(server)
        self.options = options._replace(port=urlsplit(self.links.data["url"]).port or 0)


def code(title: str, url: str, warning: str) -> Data:
    import segno  # The page starts sooner without it.

    image = segno.make_qr(url).svg_data_uri(light="#fff")
    return {"title": title, "url": url, "image": image, "warning": warning}
