"""The verbs: serve and seat."""

import socket

import pytest

from depthdie.views.qr_code import qr_code
from depthdie.web import server
from tests.support.web import running_serve, served


def test_links_last_through_a_restart_and_a_new_fight_and_differ_from_each_other(gm):
    gm("load example:reef")
    with running_serve(gm) as first:
        assert first.screen.host.startswith("127.0.0.1:")
        assert first.seats["Ila"].post("step", cubes=1).status == 200
    assert gm.creature("Ila")["depth"] == 0
    gm("load example:reef")
    with running_serve(gm, port=first.screen.host.split(":")[1]):
        assert first.seats["Ila"].depth_of("Ila") == first.screen.depth_of("Ila") == -1
    paths = {page.path for page in (first.screen, *first.seats.values())}
    assert list(first.seats) == ["Ila", "Bram", "Coral", "Tove"]
    assert (len(paths), {len(path) for path in paths}) == (5, {24})


def test_the_players_can_be_another_team(gm):
    gm("add Ila --team Heroes --con 2")
    gm("add Eel --team party --con 2")
    gm("up Ila 3")
    gm("up Eel 3")
    with running_serve(gm, "--team", "heroes") as site:
        assert list(site.seats) == ["Ila"]
        [warning] = site.screen.read("state")["warnings"]
    assert warning.startswith("PULL CHECK: Ila")


@pytest.mark.parametrize(("lan", "address"), [(False, "127.0.0.1"), (True, "0.0.0.0")])
def test_only_lan_listens_beyond_this_computer(lan, address):
    with server._listen(lan, 0, "--http-port") as listener:
        assert listener.getsockname()[0] == address


def test_a_taken_port_is_refused(gm, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        said = gm.refused("serve --port", tmp_path / "none", "--http-port", taken.getsockname()[1])
    assert "Address already in use. Choose another with --http-port." in said


def test_the_flags_of_serving_need_serve(gm):
    assert "go with --serve" in gm.refused("table --lan", code=2)
    assert "needs a terminal" in gm.refused("demo --serve")


def test_seat_shows_the_code_of_the_link_and_says_when_it_cannot_work(gm):
    gm("add Ila --team party")
    gm("add Wreck --terrain")
    assert "not being served" in gm.refused("seat Ila")
    with served(gm) as site:
        said = gm("seat il")
        assert "terrain" in gm.refused("seat Wreck")
        assert gm.json("seat --screen")["url"] == site.screen.url
    url = site.seats["Ila"].url
    assert f"Ila's seat: {url}" in said
    assert all(line.plain.rstrip() in said for line in qr_code(url))
    assert "For phones, serve with --lan" in said
    assert "Nothing answers there now" in gm("seat Ila")


def test_all_links_can_be_revoked_and_no_undo_or_export_has_one(gm, site, ila):
    assert ila.path.strip("/") not in gm("export") + gm("log --json") + gm("show --json")
    assert gm.json("seat --all --revoke") == {"revoked": 5}
    gm("undo")
    gm("redo")
    assert ila.get().status == site.screen.get().status == 404
