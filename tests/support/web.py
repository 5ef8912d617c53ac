"""The pages, served in this process or by the real command, and a client for them."""

import json
import subprocess
import sys
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from typing import NamedTuple
from urllib.parse import quote, urlencode, urlsplit

from depthdie.api import Fight
from depthdie.gm.players import PlayersOptions
from depthdie.gm.server import playing
from depthdie.web.server import serving

PATIENCE_SECONDS = 30


class Reply(NamedTuple):
    status: int
    body: bytes
    tag: str | None

    @property
    def json(self):
        return json.loads(self.body)


class Page:
    """One link."""

    def __init__(self, url):
        self.url = url
        self.host, self.path = urlsplit(url)[1:3]

    def connect(self):
        return closing(HTTPConnection(self.host, timeout=PATIENCE_SECONDS))

    def request(self, method, route, body=None, **headers):
        with self.connect() as connection:
            connection.request(method, self.path + route, body, headers)
            reply = connection.getresponse()
            return Reply(reply.status, reply.read(), reply.getheader("ETag"))

    def get(self, route="", **headers):
        return self.request("GET", route, **headers)

    def post(self, route, **fields):
        return self.request("POST", route, json.dumps(fields))

    def read(self, route):
        reply = self.get(route)
        assert reply.status == 200, reply
        return reply.json

    def view_after(self, earlier):
        return self.get(f"view?unless={quote(earlier.tag)}")

    def depth_of(self, name):
        return next(one["depth"] for one in self.read("state")["creatures"] if one["name"] == name)


class GmPage(Page):
    def view(self, **query):
        return self.read("view?" + urlencode({"width": 1200, "height": 900, **query}))

    def id_of(self, name):
        return next(row["key"] for row in self.view()["rows"] if row["name"] == name)

    def do(self, verb, /, *args, **options):
        return self.press({"verb": verb, "args": args, "options": options})

    def press(self, command):
        """As a click on a button that holds it."""
        return self.post("do", **command, fight=self.view()["fight"])

    def upload(self, route, files, **head):
        named = [[name, len(data)] for name, data in files.items()]
        head = json.dumps({"files": named, "fight": self.view()["fight"], **head})
        return self.request("POST", route, head.encode() + b"\n" + b"".join(files.values()))


class Site:
    def __init__(self, links, process=None):
        self.screen = Page(links["url"])
        self.seats = {name: Page(url) for name, url in links["seats"].items()}
        self.gm = links.get("gm") and GmPage(links["gm"])
        self.process = process


@contextmanager
def served(gm, ports=(), port=0, team="party"):
    """With no dice it names a port that is not there, so that no real one is opened."""
    ports = ports or [str(gm.path.with_name("no-port"))]
    with Fight(gm.path) as fight, closing(fight.link(ports, "serve")) as link:
        link.listen(lambda *_: None)
        with serving(fight, link, lan=False, port=port, team=team) as links:
            yield Site(links.data)


@contextmanager
def played(gm, ports=(), gm_lan=False, lan=False):
    ports = ports or [str(gm.path.with_name("no-port"))]
    with Fight(gm.path) as fight, closing(fight.link(ports, "play")) as link:
        link.listen(lambda *_: None)
        with playing(gm.path, link, PlayersOptions(lan, 0, "party"), gm_lan) as links:
            yield Site(links.data)


def running_play(gm, *words):
    return running_serve(gm, "--no-browser", *words, verb="play")


@contextmanager
def running_serve(gm, *words, port=0, verb="serve"):
    """It must stop cleanly when it is told to."""
    words = (
        words
        if {"--port", "--demo"} & {*words}
        else (*words, "--port", gm.path.with_name("no-port"))
    )
    command = [sys.executable, "-m", "depthdie", "--encounter", gm.path, verb, "--json", *words]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([*command, "--http-port", str(port)], **pipes) as process:
        try:
            yield Site(json.loads(process.stdout.readline() or process.stderr.read()), process)
        finally:
            process.terminate()
            more, errors = process.communicate(timeout=PATIENCE_SECONDS)
    assert (process.returncode, more, "Traceback" in errors) == (0, "", False), errors
