"""Every reply is compared, byte for byte, between two fights that players must not tell apart."""

import pytest

from depthdie.web import routes
from tests.support.gm import Gm
from tests.support.web import served

SEEN = [
    "add Ila --team party --con 12 --at C4-3 --speed 30",
    "add Bram --team party --at F6-3",
    "add Shark --at D4-3",
    "add Eel --team eels --at G7-3",
    "add Crab --depth -2",
]
HIDDEN = [
    "add Shade --at B4-3 --hidden --reach 10",  # It flanks Ila, may strike, and takes a tag.
    "add Rogue --team party --at E4-3 --hidden",  # It flanks with Ila.
    "add Spy --team spies --size huge --at Z30-20 --hidden",  # It is far off, and off the table.
    "add Imp --at C3-3 --hidden",  # It is where Ila goes.
    "add Wyrm --segments 3 --hidden",
    "add Reef --terrain --at C3-3 --hidden",
]
READS = ["", "state", "view", "view?from=above", "view?from=side&turn=90", "spots"]
READS += [f"preview?to={cube}" for cube in ("C3", "A1", "B4", "E4", "Shade", "Z30-20")]
ORDERS = [
    ("move", {"to": "C3"}),
    ("move", {"to": "Shade"}),
    ("step", {"cubes": 1}),
    ("end-turn", {}),
    ("end-turn", {}),
]


def all_replies(path, lines):
    gm = Gm(path)
    for line in lines:
        gm(line)
    with served(gm) as site:
        pages, replies = (site.screen, site.seats["Ila"]), []
        for route, fields in ORDERS:
            replies += [page.get(read) for page in pages for read in READS]
            replies += [page.post(route, **fields) for page in pages]
    assert {reply.status for reply in replies} >= {200, 400, 403}
    return replies


@pytest.mark.parametrize("more", [[], ["blast sphere 10 --at C4-3"]], ids=["plain", "blast"])
def test_hidden_creatures_change_no_byte(tmp_path, more):
    without = [*SEEN, "init Ila 20 Shark 15 Bram 10", *more]
    among = [*HIDDEN[:3], *SEEN, *HIDDEN[3:], "up Spy 30", "init Ila 20 Shark 15 Shade 12 Bram 10"]
    assert all_replies(tmp_path / "a.db", without) == all_replies(tmp_path / "b.db", among + more)


def test_the_same_creatures_in_plain_sight_change_most_replies(tmp_path):
    shown = [line.replace("--hidden", "") for line in HIDDEN]
    plain, full = all_replies(tmp_path / "a.db", SEEN), all_replies(tmp_path / "b.db", SEEN + shown)
    answered = [(a, b) for a, b in zip(plain, full, strict=True) if a.status == 200]
    assert sum(a != b for a, b in answered) > len(answered) / 2


def test_a_foes_hit_points_and_con_change_no_byte(tmp_path):
    def replies(con, hp):
        play = [f"set Shark --con {con} --hp {hp} --speed {5 * con}", "hit Shark 3", "up Shark 5"]
        return all_replies(tmp_path / f"{con}.db", [*SEEN, "init Ila 20 Shark 15", *play])

    assert replies(con=2, hp=9) == replies(con=30, hp=777)


def test_a_hidden_creatures_turn_names_nobody_and_ends_for_no_seat(gm):
    for line in (*SEEN, HIDDEN[0], "init Shade 30 Ila 20", "blast cone 15 --at Shade --toward Ila"):
        gm(line)
    with served(gm) as site:
        ila = site.seats["Ila"]
        replies = [page.get(read) for page in (ila, site.screen) for read in ("state", "view")]
        refused = ila.post("end-turn")
    assert [reply.json["active"] for reply in replies] == [None] * 4
    assert refused[:2] == (409, b'{"error":"It is not your turn."}')
    assert not [reply for reply in replies if b"Shade" in reply.body]


def test_a_waiting_page_hears_nothing_of_what_a_hidden_creature_does(gm, site, ila, monkeypatch):
    monkeypatch.setattr(routes, "HEARTBEAT_SECONDS", 0.05)
    views = {page: page.get("view") for page in (site.screen, ila)}
    for line in (HIDDEN[0], "up Shade 15", "move Shade D4-2", "hit Shark 2", "remove Shade"):
        gm(line)
        assert [page.view_after(view).status for page, view in views.items()] == [204, 204]


def test_a_hidden_player_is_on_its_own_seat_alone(gm, site, ila):
    gm("set Ila --hidden")
    assert ila.post("step", cubes=1).json["depth"] == 0
    pages = (ila, site.seats["Bram"], site.screen)
    assert [b"Ila" in page.get("view").body for page in pages] == [True, False, False]


def test_an_unusable_file_is_not_named_and_the_pages_go_on_when_it_is_back(gm, ila):
    away = gm.path.rename(gm.path.with_name("away.db"))
    for reply in (ila.get("state"), ila.post("step", cubes=1)):
        assert (reply.status, gm.path.name.encode() in reply.body) == (503, False)
    away.rename(gm.path)
    assert ila.depth_of("Ila") == -1
