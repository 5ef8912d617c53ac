"""What a die tells its host about turns, line by line."""

from contextlib import closing

import pytest

from die.link import HOST_QUIET_MS
from shared_rules.wire.line import decode
from shared_rules.wire.messages import ACTIVE, UP_NEXT, WAITING
from tests.faults.terminal import TOKEN, Terminal
from tests.support.reading import depth_shown, says
from tests.support.table import open_page, play, swim

MINUTE = 60_000
NO_DOUBLE_PRESS_MS = 800


class Host(Terminal):
    """It takes every move, and says only what the test has it say."""

    def tell(self, **fields):
        hello = self.hello()
        state = {"token": TOKEN, "rev": 1, "name": "Ila", "con": 12, "climb": 0, "peak": 0}
        state |= {"turn": 0, "round": 0, "shift": 0}
        state |= {key: hello[key] for key in ("depth", "run", "seq")}
        self.send("state", **state | fields)

    def moves(self, *keys):
        """Each unsent move's kind, or else the fields that are asked for."""
        moves = []
        while self.hello()["unsent"]:
            self.send("ping")
            move = next(m for m in map(decode, self.read().splitlines()) if m.kind == "move")
            self.send("ack", run=move["run"], seq=move["seq"])
            moves.append(tuple(move[key] for key in keys) or move["kind"])
        return moves


@pytest.fixture
def host(lay_table):
    with closing(Host(lay_table().dice[0])) as host:
        host.pair()
        yield host


@pytest.fixture
def die(host):
    return host.die


def test_ok_passes_the_turn_that_it_shows_once_even_if_nothing_moved(host, die):
    host.tell(order=ACTIVE, turn=2, ticket=7)
    assert says(die, "YOUR TURN")
    die.press("ok", bounce=True)
    assert not says(die, "TURN")
    die.wait(NO_DOUBLE_PRESS_MS)
    die.press("ok")
    assert host.moves("kind", "turn", "ticket") == [("pass", 2, 7)]


def test_ok_settles_a_move_before_it_passes(host, die):
    host.tell(order=ACTIVE)
    play(die, "up " * 13 + "ok")
    assert host.moves("kind", "climb") == [("swim", 13), ("pass", 0)]


@pytest.mark.parametrize("order", [WAITING, UP_NEXT])
def test_ok_out_of_turn_ends_nothing_while_the_host_is_there(host, die, order):
    host.tell(order=order)
    assert says(die, "NEXT") == (order == UP_NEXT)
    play(die, "up " * 13 + "ok")
    assert host.moves() == ["swim"]
    die.wait(HOST_QUIET_MS)
    assert (says(die, "PULL"), host.moves()) == (True, [])


@pytest.mark.parametrize("silent_ms", [0, HOST_QUIET_MS], ids=["just now", "a while ago"])
def test_ok_out_of_turn_ends_the_turn_if_the_host_went(host, die, silent_ms):
    host.tell(order=WAITING, turn=4, climb=13, peak=13)
    die.wait(silent_ms)
    die.press("ok")
    die.wait(HOST_QUIET_MS)
    assert not says(die, "PULL")
    swim(die, 1)
    assert host.moves("kind", "turn", "climb") == [("ok", 4, 0), ("swim", 5, 1)]


def test_it_does_not_save_as_the_turns_of_others_pass(lay_table):
    table = lay_table()
    die = table.add("Ila")
    for line in ("add Shark", "add Eel", "init Ila 9 Shark 5 Eel 2"):
        table.gm(line)
    swim(die, 2)
    table.sync()
    table.gm("next")
    table.sync()
    programs = die.flash_programs
    for line in ("down Shark 3", "next", "up Eel", "next"):
        table.gm(line)
        table.sync()
        die.wait(2000)
    assert (says(die, "YOUR TURN"), die.flash_programs) == (True, programs)


def test_the_host_hears_of_a_take_back_only_if_it_may_have_heard_of_the_move(host, die):
    swim(die, -1)
    swim(die, -2)
    play(die, "hold-ok up ok " * 2)
    assert host.moves("kind", "start", "depth") == [("swim", 0, -1), ("back", -1, 0)]


@pytest.mark.parametrize(
    ("state", "depth"),
    [({"back": -2}, 0), ({}, -2), ({"back": -2, "depth": -7}, -5)],
    ids=["allowed", "something depends on it", "added to another's"],
)
def test_the_host_says_whether_a_move_can_still_be_taken_back(host, die, state, depth):
    swim(die, -2)
    host.moves()
    host.tell(**state)
    play(die, "hold-ok up ok")
    assert host.hello()["depth"] == depth


def test_it_is_neither_paired_anew_nor_freed_until_its_moves_are_heard(host, die):
    swim(die, -2)
    host.offer_pairing(token="ba9876543210")
    host.send("free", token=TOKEN)
    assert (host.hello()["token"], host.moves()) == (TOKEN, ["swim"])
    host.send("free", token=TOKEN)
    assert host.hello()["token"] is None


def test_in_an_order_of_one_a_double_press_passes_one_turn(host, die):
    host.tell(order=ACTIVE, turn=1)
    die.press("ok")
    host.moves()
    host.tell(order=ACTIVE, turn=2)
    die.press("ok")
    assert host.moves() == []
    die.wait(NO_DOUBLE_PRESS_MS)
    die.press("ok")
    assert host.moves("kind", "turn") == [("pass", 2)]


@pytest.mark.parametrize(
    "hide",
    [
        lambda host: host.die.wait(31 * MINUTE),
        lambda host: host.send("picture", on=1),
        lambda host: open_page(host.die, "about"),
    ],
    ids=["sleep", "the test picture", "the menu"],
)
def test_the_ok_that_brings_the_main_screen_back_passes_nothing_even_if_doubled(host, die, hide):
    host.tell(order=ACTIVE)
    hide(host)
    die.wait(NO_DOUBLE_PRESS_MS)
    die.press("ok", 2)
    assert (host.moves(), says(die, "YOUR TURN")) == ([], True)


def test_its_turn_wakes_it_and_is_doubtful_once_the_host_is_silent(host, die):
    host.tell(order=WAITING)
    die.wait(31 * MINUTE)
    host.tell(order=ACTIVE, turn=1)
    assert (says(die, "YOUR TURN"), says(die, "TURN?")) == (True, False)
    die.wait(4000)
    assert says(die, "YOUR TURN?")


def test_a_pull_that_the_host_sends_back_after_the_ok_stays_and_starts_no_loop(host, die):
    host.tell(order=ACTIVE)
    play(die, "up " * 13 + "ok")
    host.moves()
    host.tell(order=WAITING, turn=1, peak=13)
    programs = die.flash_programs
    die.wait(10 * MINUTE)
    assert (says(die, "PULL"), host.moves(), die.flash_programs) == (True, [], programs)


def test_time_ends_no_turn_while_an_order_runs_and_counts_afresh_after_it(host, die):
    host.tell(order=WAITING, climb=13, peak=13)
    programs = die.flash_programs
    die.wait(20 * MINUTE)
    assert (says(die, "PULL"), host.moves(), die.flash_programs) == (True, [], programs)
    host.tell(climb=13, peak=13)
    die.wait(2.9 * MINUTE)
    assert says(die, "PULL")
    die.wait(0.2 * MINUTE)
    assert host.moves() == ["timeout"]


@pytest.mark.parametrize(
    ("change", "restarts"),
    [({"legs": 2}, True), ({"depth": -3, "shift": 2}, False), ({}, False)],
    ids=["a move", "a shift", "no move"],
)
def test_a_move_on_the_host_restarts_the_three_minutes(host, die, change, restarts):
    swim(die, -1)
    host.moves()
    host.tell(legs=1)
    die.wait(2 * MINUTE)
    host.tell(**{"legs": 1} | change)
    die.wait(2 * MINUTE)
    assert host.moves() == ([] if restarts else ["timeout"])
    die.wait(10 * MINUTE)
    assert host.moves() == (["timeout"] if restarts else [])


def test_the_end_of_a_turn_is_told_only_if_there_was_a_move_in_it(host, die):
    swim(die, -2)
    die.press("ok")
    assert host.moves() == ["swim", "ok"]
    swim(die, -2)
    host.moves()
    host.tell(turn=1)  # The GM ended that one.
    programs = die.flash_programs
    die.press("ok")
    die.wait(4 * MINUTE)
    assert (host.moves(), die.flash_programs) == ([], programs)


def test_a_power_cut_forgets_the_fight(host, die):
    host.tell(order=ACTIVE, ticket=77, floor=0)
    swim(die, -1)
    assert host.moves("ticket") == [(77,)]
    die.cut()
    assert not (says(die, "TURN") or says(die, "FLOOR"))
    die.press("ok")
    assert host.moves("kind", "ticket")[-1] == ("ok", None)  # It may have moved before the cut.


@pytest.mark.parametrize("away", [False, True])
def test_a_freed_die_forgets_the_fight(host, die, away):
    host.tell(order=ACTIVE, floor=1)
    assert says(die, "TURN") and says(die, "FLOOR")
    host.send("free", token=TOKEN, away=away)
    assert not (says(die, "TURN") or says(die, "FLOOR"))


def test_the_floor_and_the_surface_warn_and_block_no_press(host, die):
    host.tell(floor=-1, surface=0)
    seen = []
    for button in ("down", "down", "down", "up", "up", "up", "up"):
        die.press(button)
        seen.append((depth_shown(die), *(word for word in ("FLOOR", "SURFACE") if says(die, word))))
    assert seen == [(-1,), (-2, "FLOOR"), (-3, "FLOOR"), (-2, "FLOOR"), (-1,), (0,), (1, "SURFACE")]
