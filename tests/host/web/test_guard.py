import json
import socket
from contextlib import ExitStack

import pytest

from depthdie.web import changes, guard
from tests.support.web import PATIENCE_SECONDS, Page

STEP = '{"cubes": 1}'
ROUTES = ("", "state", "view", "spots", "preview?to=A1", "static/seat.js")


@pytest.fixture
def unchanged(gm, site):
    before = gm.json("log"), site.screen.read("state")
    yield
    assert (gm.json("log"), site.screen.read("state")) == before


def test_nothing_answers_without_a_secret(ila, unchanged):
    for path in ("/", ila.path[:-2] + "/", ila.path.swapcase(), "/static/", "/%00/"):
        stranger = Page(f"http://{ila.host}{path}")
        assert {stranger.get(route).status for route in ROUTES} == {404}
        assert stranger.post("step", cubes=1).status == (405 if path == "/" else 404)
    assert ila.get("static/..%2Froutes.py").status == 404


def test_a_link_that_has_lost_its_last_slash_still_opens(ila):
    assert Page(ila.url[:-1]).get().status == 307


def test_the_screen_only_reads(site, unchanged):
    orders = {"step": {"cubes": 1}, "move": {"to": "A1"}, "end-turn": {}}
    assert {site.screen.post(route, **fields).status for route, fields in orders.items()} == {403}


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "example.test"},
        {"Host": "127.0.0.1.example.test"},
        {"Host": "localhost:80@example.test"},
        {"Host": ""},
        {"Origin": "http://example.test"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
    ],
    ids=str,
)
def test_another_sites_page_is_refused(ila, unchanged, headers):
    assert ila.get("state", **headers).status == 403
    assert ila.request("POST", "step", STEP, **headers).status == 403


def test_its_own_page_is_let_in_by_either_name(ila):
    for host in (ila.host, ila.host.replace("127.0.0.1", "localhost")):
        assert ila.request("POST", "step", STEP, Host=host, Origin=f"http://{host}").status == 200


def test_a_bad_body_is_refused_with_its_cause(ila, unchanged):
    steps = ["", "[]", "{", "[" * 500, b"\xff\xfe\xfd", '{"cubes": 1, "name": "Shark"}']
    steps += [f'{{"cubes": {n}}}' for n in (0, 100, 1.5, "true", '"1"', "null", "NaN", "9" * 400)]
    cubes = (7, None, "", "A0", "A1+100", "AAA1", "\ud800", "<b>", "A" * 400)
    bodies = [("step", body) for body in steps] + [("move", json.dumps({"to": c})) for c in cubes]
    for route, body in [*bodies, ("end-turn", "1")]:
        reply = ila.request("POST", route, body)
        assert (reply.status, list(reply.json)) == (400, ["error"]), body
    assert ila.get("step").status == ila.post("state").status == 405


def test_a_bad_query_is_refused(site, ila):
    queries = ("from=below", "turn=x", "turn=nan", "width=0", "height=99999")
    assert {site.screen.get(f"view?{query}").status for query in queries} == {400}
    assert ila.get("preview").status == 400


def test_an_oversized_body_is_refused_before_it_is_sent(ila, unchanged):
    assert ila.request("POST", "step", **{"Content-Length": "999999999"}).status == 413
    assert ila.request("POST", "step", iter([b" " * 600 + STEP.encode()])).status == 413


def test_too_many_orders_are_refused_for_that_seat_alone(site, ila, monkeypatch):
    monkeypatch.setattr(guard, "monotonic", lambda: 0)
    statuses = [ila.post("step", cubes=1).status for _ in range(45)]
    assert statuses == [200] * 40 + [429] * 5
    assert ila.depth_of("Ila") == 39
    assert site.seats["Bram"].post("step", cubes=1).status == 200
    monkeypatch.setattr(guard, "monotonic", lambda: 1)
    assert ila.post("step", cubes=1).status == 200


def start_a_step(connection, page):
    connection.putrequest("POST", f"{page.path}step")
    connection.putheader("Content-Length", len(STEP))
    connection.endheaders(STEP[:3].encode())


def test_stalled_phones_hold_up_no_one(site, ila, monkeypatch):
    monkeypatch.setattr(guard, "_BODY_SECONDS", 600)
    with ExitStack() as stalled:
        for _ in range(20):
            start_a_step(stalled.enter_context(ila.connect()), ila)
            stalled.enter_context(ila.connect()).request("GET", f"{ila.path}view")
        assert ila.post("step", cubes=1).status == 200
        assert site.screen.depth_of("Ila") == 0


def test_a_body_that_never_ends_is_refused(ila, unchanged, monkeypatch):
    monkeypatch.setattr(guard, "_BODY_SECONDS", 0.01)
    with ila.connect() as connection:
        start_a_step(connection, ila)
        assert connection.getresponse().status == 408


@pytest.mark.parametrize("sent", ["", "GET /", "GET / HTTP/1.1\r\nHost: localhost\r\n\r\nGET /"])
def test_a_stalled_connection_is_closed(ila, monkeypatch, sent):
    monkeypatch.setattr("depthdie.web.connection.STALL_SECONDS", 0.2)
    with socket.create_connection(ila.host.split(":"), PATIENCE_SECONDS) as stalled:
        stalled.sendall(sent.encode())
        assert (b"404" in stalled.makefile("rb").read()) == ("Host" in sent)


def test_but_not_one_that_waits_for_a_change(ila, monkeypatch):
    view = ila.get("view")
    monkeypatch.setattr("depthdie.web.connection.STALL_SECONDS", 0.5)
    monkeypatch.setattr(changes, "HEARTBEAT_SECONDS", 1.2)
    assert ila.view_after(view).status == 204


def test_a_revoked_link_stops_at_once_even_in_the_middle_of_a_request(gm, site, ila, monkeypatch):
    monkeypatch.setattr(guard, "_BODY_SECONDS", 600)
    with ila.connect() as order, ila.connect() as wait:
        start_a_step(order, ila)
        wait.request("GET", f"{ila.path}view?unless={ila.get('view').tag}")
        gm("seat Ila --revoke")
        order.send(STEP[3:].encode())
        assert (order.getresponse().status, wait.getresponse().status) == (404, 404)
    assert b"<h1>This link does not work. Ask the GM" in ila.get(Accept="text/html").body
    assert Page(gm.json("seat Ila")["url"]).depth_of("Ila") == -1
    assert site.seats["Bram"].get().status == 200
