"""Nobody but the GM gets in, and the page reaches no file of the computer."""

import os
import socket
import sys
from urllib.parse import urlsplit

import pytest

from depthdie import files
from depthdie.gm import uploads
from depthdie.web import server
from tests.support.web import Page, played, running_serve

READS = ("", "state", "view", "drag", "aim", "download", "dice", "static/gm.js")
WRITES = ("do", "contents", "load", "press")


def secret_of(page):
    return page.path.strip("/")


def test_play_opens_the_page_and_its_first_line_is_that_of_serve_with_the_gms_link(
    gm, tmp_path, monkeypatch
):
    gm("load example:reef")
    os.mkfifo(opened := tmp_path / "opened")
    monkeypatch.setenv("BROWSER", f"{sys.executable} -c \"open('{opened}', 'w').write('%s')\"")
    with running_serve(gm, verb="play") as site:
        once = Page(opened.read_text())
        assert secret_of(site.gm) not in once.url
        with once.connect() as connection:
            connection.request("GET", once.path)
            led_to = connection.getresponse().getheader("Location")
        assert f"http://{once.host}{led_to}" == site.gm.url
        assert once.get().status == 404
        assert Page(once.url.removesuffix("open")).get("state").status == 404
        assert site.gm.url.endswith("/")
        assert site.gm.read("state") == gm.json("show")
        assert site.seats["Ila"].depth_of("Ila") == -1
        assert gm.invoke("seat Ila").stdout.count("Nothing answers") == 0


@pytest.mark.parametrize(
    ("lan", "gm_lan", "bound"),
    [
        (False, False, ["127.0.0.1"] * 2),
        (True, False, ["", "127.0.0.1"]),
        (False, True, ["127.0.0.1", ""]),
    ],
)
def test_only_gm_lan_opens_the_gms_port_to_the_network(gm, asked_for, lan, gm_lan, bound):
    with played(gm, lan=lan, gm_lan=gm_lan) as site:
        assert asked_for == bound
        assert bool(site.gm.view()["tablet"]) == gm_lan


def test_phones_are_let_in_and_kept_out_again_with_the_same_links(gm, asked_for):
    gm("load example:reef")
    with played(gm) as site:
        for is_on_lan in (True, False):
            assert site.gm.press(site.gm.view()["phones"]).status == 200
            assert site.gm.view()["is_on_lan"] == is_on_lan
            assert site.seats["Ila"].depth_of("Ila") == -1
    assert asked_for == ["127.0.0.1", "127.0.0.1", "", "127.0.0.1"]


@pytest.fixture
def asked_for(monkeypatch):
    """The addresses that the servers ask to listen on. They really get loopback."""
    asked, create = [], socket.create_server

    def on_loopback(address):
        asked.append(address[0])
        return create(("127.0.0.1", address[1]))

    monkeypatch.setattr(socket, "create_server", on_loopback)
    monkeypatch.setattr(server, "_lan_address", lambda: "127.0.0.1")
    return asked


def test_no_other_secret_works_on_the_gms_port_nor_the_gms_on_the_players(site):
    secrets = [*map(secret_of, (site.screen, site.seats["Ila"])), secret_of(site.gm)[:-1], "%C3%A9"]
    pages = [Page(f"http://{site.gm.host}/{secret}/") for secret in secrets]
    for page in [*pages, Page(f"http://{site.screen.host}{site.gm.path}")]:
        assert {page.get(route).status for route in READS} == {404}
        assert {page.post(route).status for route in WRITES} == {404}


def test_nothing_that_a_player_gets_or_that_is_stored_leads_to_it(gm, site, private_path):
    for page in (site.screen, site.seats["Ila"]):
        for route in ("", "state", "view"):
            body = page.get(route).body.decode()
            assert secret_of(site.gm) not in body
            assert site.gm.host not in body
        assert {page.get(route).status for route in ("static/gm.js", "download")} == {404}
    for file in (*gm.path.parent.iterdir(), private_path):
        assert secret_of(site.gm).encode() not in file.read_bytes()


def test_each_run_has_a_new_secret(gm):
    with played(gm) as first:
        pass
    with played(gm) as second:
        assert secret_of(first.gm) != secret_of(second.gm)


def test_another_sites_page_is_refused(page):
    assert page.get("state", Origin="http://example.org").status == 403
    assert page.get("state", Host=f"example.org:{urlsplit(page.url).port}").status == 403


def test_no_command_or_upload_reads_or_writes_a_path(gm, page, tmp_path):
    there, new = tmp_path / "there.csv", tmp_path / "new.csv"
    there.write_text("name\nIntruder\n")
    before = gm.json("show")
    for verb, args, options in (
        ("load", [str(there)], {}),
        ("contents", [str(there)], {}),
        ("export", [str(new)], {}),
        ("sync", [], {"ports": [str(there)]}),
        ("pair", ["Ila"], {"ports": [str(there)]}),
        ("close", [], {}),
    ):
        assert page.do(verb, *args, **options).status == 400
    assert page.do("example", f"../../../../{there}").status == 409
    assert page.upload("load", {str(there): b""}, add=True).status == 409
    assert (gm.json("show"), new.exists()) == (before, False)


def test_an_upload_has_the_limits_of_load(gm, page):
    toml = b"[[creature]]\nname = 'Eel'\n" + b"#" * files.MAX_BYTES
    assert "5 MB" in page.upload("load", {"big.toml": toml}, add=True).json["error"]
    many = "name\n" + "".join(f"Eel {n}\n" for n in range(1001))
    assert "at most 1,000" in page.upload("load", {"many.csv": many.encode()}).json["error"]
    too_long = page.request("POST", "load", b"", **{"Content-Length": str(uploads.LONGEST + 1)})
    assert too_long.status == 413
    assert len(gm.json("show")["creatures"]) == 20


@pytest.mark.parametrize(
    "body",
    [
        "",
        "[]",
        "{}",
        pytest.param("[" * 100_000, id="deep"),
        '{"fight": 1, "verb": "hit", "args": 5, "options": {}}',
    ],
)
def test_a_request_that_the_page_never_makes_is_a_bad_one(page, body):
    assert {page.request("POST", route, body).status for route in ("do", "load", "contents")} == {
        400
    }
