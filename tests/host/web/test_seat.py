from concurrent.futures import ThreadPoolExecutor

import pytest

from depthdie.web import changes, live_fight
from tests.support.gm import moves_of
from tests.support.table import SETTLED_MS, swim
from tests.support.web import Page, running_serve, served


def said(reply):
    return reply.get("warnings") or [words for words, _ in reply["lines"]]


def until(page, holds):
    """The first view that holds. A heartbeat has no body, so it fails the test."""
    reply = page.get("view")
    while not holds(reply.json):
        reply = page.view_after(reply)
    return reply.json


def test_the_state_has_what_the_gm_has_of_those_keys(gm, site):
    gm("init Ila 9 Shark 12")
    state, shown = site.screen.read("state"), gm.json("show")
    keys = ("name", "team", "depth", "cubes", "conditions", "carried_by")
    assert state["creatures"] == [{key: one[key] for key in keys} for one in shown["creatures"]]
    assert (state["round"], state["active"], state["order"]) == (1, "Shark", ["Shark", "Ila"])


def test_quick_taps_show_at_once_and_are_one_move_with_no_check_for_an_overshoot(gm, site, ila):
    assert [ila.post("step", cubes=cubes).json["depth"] for cubes in (13, 1, -3)] == [12, 13, 10]
    assert (site.screen.depth_of("Ila"), gm.creature("Ila")["depth"]) == (10, 10)
    ila.post("move", to="C5")
    assert moves_of(gm)[0].startswith("Ila swam up 11, from -1 to +10, from its seat.")
    assert moves_of(gm)[1].startswith("Ila moved from C4+10 to C5+10, from its seat.")
    assert not gm.creature("Ila")["pull_check"]


def test_taps_that_are_far_apart_are_two_moves_and_the_gm_can_undo_each(gm, site, ila, monkeypatch):
    monkeypatch.setattr(live_fight, "SETTLE_SECONDS", 0)
    ila.post("step", cubes=-2)
    ila.post("step", cubes=1)
    gm("undo")
    assert site.screen.depth_of("Ila") == -3


def test_a_tap_that_was_answered_outlives_a_server_that_is_killed(gm):
    gm("add Ila --team party")
    with pytest.raises(AssertionError), running_serve(gm) as site:  # It does not stop cleanly.
        statuses = [site.seats["Ila"].post("step", cubes=-1).status for _ in range(2)]
        site.process.kill()
    assert (statuses, gm.creature("Ila")["depth"]) == ([200, 200], -2)


def test_a_tap_that_cannot_be_stored_is_refused(gm, ila):
    away = gm.path.rename(gm.path.with_name("away.db"))
    assert ila.post("step", cubes=-1).status == 503
    away.rename(gm.path)
    assert ila.post("step", cubes=-1).json["depth"] == -2


def test_moves_are_taken_back_one_by_one_as_if_they_had_not_been_made(gm, ila):
    before = gm.creature("Ila")
    ila.post("move", to="C9-1")
    ila.post("step", cubes=13)
    assert ila.read("view")["own"]["may_take_back"]
    assert [ila.post("take-back").json["cubes"] for _ in range(2)] == [[[3, 9, -1]], [[3, 4, -1]]]
    assert (gm.creature("Ila"), ila.read("view")["own"]["may_take_back"]) == (before, False)
    assert ila.post("take-back").status == 409


@pytest.mark.parametrize(
    ("line", "status"),
    [
        *[(line, 409) for line in ("up Ila", "hit Ila 3", "next", "blast sphere 5 --at Ila")],
        *[(line, 200) for line in ("up Bram", "hit Shark 3", "blast sphere 5 --at Manta")],
    ],
)
def test_a_move_can_be_taken_back_until_something_depends_on_it(gm, site, ila, line, status):
    ila.post("step", cubes=-2)
    gm(line)
    assert (site.screen.post("take-back").status, ila.post("take-back").status) == (403, status)


def test_a_hidden_foe_at_a_corner_changes_nothing_that_the_seat_is_sent(gm, ila):
    def turn():
        ila.post("move", to="A4")
        ila.post("step", cubes=-4)
        view, feet = ila.read("view"), gm.creature("Ila")["moved"]
        return view, feet, [ila.post("take-back").status for _ in range(2)]

    view, feet, _ = turn()
    gm("add Lurker --at A5-1 --hidden")
    assert turn() == (view, feet + 5, [200, 200])


def test_taps_are_stored_when_the_server_stops_and_stop_at_the_limit(gm):
    gm("add Ila --team party --depth 98")
    with served(gm) as site:
        for cubes in (5, -1):
            site.seats["Ila"].post("step", cubes=cubes)
        site.seats["Ila"].post("step", cubes=-1)
    assert gm.creature("Ila")["depth"] == 97


def test_taps_made_before_the_gm_passed_the_turn_count_in_that_turn(gm, ila):
    gm("init Ila 20 Bram 10")
    ila.post("step", cubes=7)
    gm("next")
    ila.post("step", cubes=7)
    ila.post("move", to="C3")
    after = gm.creature("Ila")
    assert (after["depth"], after["climb"], after["pull_check"]) == (13, 7, False)


def test_both_warnings_show_and_the_end_of_the_turn_leaves_the_check_to_the_gm(gm, site, ila):
    ila.post("step", cubes=13)
    for page in (ila, site.screen):
        pull, off, *_ = said(page.read("view"))
        assert pull == "PULL CHECK: Ila rose 13 cubes, more than Con 12."
        assert off.startswith("OFF THE TABLE: Ila is at +12")
    assert ila.post("end-turn").status == 200
    own = ila.read("view")["own"]
    assert (own["pull_check"], own["off_table"]) == (False, True)
    assert gm.creature("Ila")["pull_check"]


def test_only_the_active_seat_ends_the_turn(gm, site, ila):
    gm("init Bram 20 Ila 10 Shark 5")
    assert (ila.post("end-turn").status, gm.json("show")["active"]) == (409, "Bram")
    assert [site.seats["Bram"].request("POST", "end-turn").status for _ in "ab"] == [200, 409]
    assert ila.read("view")["own"]["is_active"]
    assert "Bram's turn ended from its seat. It is Ila's turn." in gm("log")


def test_a_preview_says_what_the_move_then_does_and_stores_nothing(gm, ila):
    before = gm.json("log")
    assert "You would flank Shark." in said(ila.read("preview?to=C4-3"))
    assert "Shark is 10 ft away, at D4-3." in said(ila.read("preview?to=D4"))
    assert gm.json("log") == before
    ila.post("move", to="C4-3")
    ila.post("end-turn")
    plan = ila.read("preview?via=A4&to=A1")
    assert said(plan)[0] == "25 ft this turn; Shark may strike."
    assert ila.post("move", **plan["order"]).json["cubes"] == [[1, 1, -3]]
    assert moves_of(gm)[-1].endswith(said(plan)[0])
    assert said(ila.read("view")) == said(plan)[:1]


def test_an_order_that_is_sent_again_with_its_key_counts_once(ila):
    for key in ("a", "a", "b", "a"):
        reply = ila.request("POST", "step", '{"cubes": -1}', **{"Idempotency-Key": key})
    assert reply.json["depth"] == -3


def test_a_key_holds_through_a_restart_and_a_refusal_does_not_use_it_up(gm):
    gm("add Ila --team party")
    depths = []
    for route, body in (("take-back", "{}"), *[("step", '{"cubes": -1}')] * 2):
        with served(gm) as site:
            site.seats["Ila"].request("POST", route, body, **{"Idempotency-Key": "a"})
        depths.append(gm.creature("Ila")["depth"])
    assert depths == [0, -1, -1]


def test_an_order_for_a_fight_that_is_over_is_refused(gm, ila):
    fight = str(ila.read("view")["fight"])
    assert ila.request("POST", "step", '{"cubes": 1}', Fight=fight).status == 200
    gm("load example:reef")
    assert ila.request("POST", "step", '{"cubes": 1}', Fight=fight).status == 409


def test_a_seat_has_its_own_hit_points_and_no_others(gm, site, ila):
    gm("set Ila --hp 771/883")
    assert ila.read("view")["own"]["hp"] == "771/883 hp"
    views = [page.get("view").body for page in (site.screen, site.seats["Bram"])]
    gm("set Ila --hp 5/9")
    assert [page.get("view").body for page in (site.screen, site.seats["Bram"])] == views


def test_its_spots_and_distances_are_the_gms(gm, ila):
    spots = [spot["at"] for spot in ila.read("spots")["spots"]]
    assert spots == gm.json("flanks --spots Ila")["spots"] != []
    for row in ila.read("view")["rows"][1:]:
        assert row["distance"] == f"{gm.json('range Ila', row['name'])['feet']} ft away"


def test_with_no_squares_it_has_a_ladder_and_the_gaps_in_depth(gm):
    gm("add Ila --team party")
    gm("add Whale --size huge --depth -5")
    with served(gm) as site:
        view = site.seats["Ila"].read("view")
        assert site.seats["Ila"].read("spots") == {"spots": []}
    assert view["rows"][1]["distance"] == "3 cubes below you"
    assert "data-grid" not in view["picture"]


def test_a_page_waits_for_a_change_that_it_can_see(gm, site, monkeypatch):
    first = site.screen.get("view")
    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(site.screen.view_after, first)
        gm("hit Shark 1")
        gm("up Shark")
        assert waiting.result().json["rows"][4]["depth"] == "-2"
    monkeypatch.setattr(changes, "HEARTBEAT_SECONDS", 0.05)
    assert site.screen.view_after(site.screen.get("view"))[:2] == (204, b"")


def test_a_seats_taps_add_to_its_dies_presses_and_its_move_waits_for_them(lay_table, monkeypatch):
    monkeypatch.setattr(live_fight, "SETTLE_SECONDS", 0.001)
    monkeypatch.setattr(live_fight, "_WAIT_FOR_DIE_SECONDS", 0.05)
    table = lay_table()
    die = table.add("Ila", "--team party --at C4")
    with served(table.gm, [die.port]) as site, ThreadPoolExecutor() as pool:
        ila = site.seats["Ila"]
        while not table.gm.json("devices")["devices"]:
            die.wait(100)
        die.press("down", 2)
        until(site.screen, lambda view: view["rows"][0]["depth"] == "-2")
        assert ila.post("step", cubes=-3).json["depth"] == -5
        assert ila.post("move", to="C5").status == 409
        monkeypatch.setattr(live_fight, "_WAIT_FOR_DIE_SECONDS", 600)
        moving = pool.submit(ila.post, "move", to="C5")
        die.wait(SETTLED_MS)
        assert moving.result().json["cubes"] == [[3, 5, -5]]
    table.sync()
    assert table.gm.json("devices", *table.ports)["devices"][0]["depth"] == -5
    assert ["from its seat" in text for text in moves_of(table.gm)] == [True, False, True]
    assert "overruled" not in table.gm("log")


def test_a_die_that_was_out_of_touch_overrules_the_seat_and_not_the_gm(lay_table):
    table = lay_table()
    die = table.add("Ila", "--team party")
    with served(table.gm) as site:
        site.seats["Ila"].post("step", cubes=1)
    swim(die, -2)
    assert "Ila's die was out of touch, and overruled its seat: it shows -2" in table.sync()


@pytest.mark.parametrize("change", ["remove Ila", "load {foes}"])
def test_a_seat_waits_while_its_creature_is_gone_and_never_takes_a_foe(gm, ila, tmp_path, change):
    foes = tmp_path / "foes.csv"
    foes.write_text("name,team,depth\nIla,foes,-1\n")
    ila.post("step", cubes=1)
    gm(change.format(foes=foes))
    assert ila.read("view") == {"own": None}
    assert ila.post("step", cubes=1).status == 409
    gm("load example:reef")
    assert ila.post("step", cubes=1).json["depth"] == 0


def test_a_seat_follows_a_new_name_and_anyone_can_be_given_one(gm, ila):
    gm("set Ila --name Isla")
    assert ila.read("view")["own"]["name"] == "Isla"
    serpent = Page(gm.json("seat Serpent")["url"])
    assert serpent.post("move", to="F6").json["cubes"][:2] == [[6, 6, -4], [7, 6, -4]]


def test_a_move_whose_start_a_shift_has_put_past_the_limit_cant_be_taken_back(gm, ila):
    gm("set Ila --depth -98")
    ila.post("step", cubes=9)
    gm("shift 4")
    assert ila.post("take-back").status == 409


def test_a_seat_is_told_of_its_areas_conditions_and_mount(gm, ila):
    for line in ("carry Coral Ila", "set Coral --at A1", "mark Ila blessed --rounds 3"):
        gm(line)
    gm("blast cube 5 --at A3 --name Ink")
    assert "You would enter Ink." in said(ila.read("preview?to=A5"))
    assert ila.post("move", to="A3").json["carried_by"] == "Coral"
    assert said(ila.read("view"))[0] == "You are in Ink."
    ila.post("move", to="A5")
    view = ila.read("view")
    assert said(view)[0] == "You were in Ink."
    assert view["own"]["facts"][:4] == ["A5", "blessed (3 rd)", "on Coral", "moved 20 of 30 ft"]


def test_a_seat_says_on_of_terrain_and_held_by_of_a_foe(gm, ila):
    gm("add Raft --terrain --at A1")
    for carrier, fact in (("Raft", "on Raft"), ("Shark", "held by Shark")):
        gm(f"carry {carrier} Ila")
        assert fact in ila.read("view")["own"]["facts"]


def test_links_follow_the_open_fight(gm, site, ila):
    shark = Page(gm.json("seat Shark")["url"])
    gm("open Sky --new")
    gm("add Shark --depth 4")
    gm("seat Shark")
    assert (ila.post("step", cubes=2).json["depth"], shark.get("state").status) == (2, 404)
    gm("open 'Fight 1'")
    assert (site.screen.depth_of("Ila"), shark.depth_of("Ila")) == (-1, -1)
