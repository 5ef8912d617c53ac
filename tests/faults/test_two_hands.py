"""A die and the GM on one creature, at a turn's edge, across a load, and after a slip."""

import random

import pytest

from depthdie.api.player import Player
from tests.faults.bare_die import BareDie
from tests.faults.rig import Rig
from tests.support.gm import Gm


@pytest.fixture
def ila(rig):
    rig.gm("add Ila --team party --con 12")
    return rig.pair(BareDie("ila", random.Random(0)), "Ila")


@pytest.fixture
def bram(rig, ila):
    rig.gm("add Bram --team party --con 12 --depth -9")
    rig.gm("init Ila 20 Bram 10")
    return rig.pair(BareDie("bram", random.Random(1)), "Bram")


def depths(rig, die, name="Ila"):
    return rig.gm.creature(name)["depth"], die.die.gauge.depth


def notices(rig):
    return " ".join(notice.text for notice in rig.store.notices())


def tap(rig, die, button, times=1):
    """Presses that the host sees, and that have yet to settle."""
    for _ in range(times):
        die.die.press(button)
    rig.hear(die)


def take_back(rig, die):
    for button in ("hold-ok", "up", "ok"):
        die.die.press(button)
    rig.wait(2)


def lose_touch(rig, die):
    rig.unplugged.add(die)
    rig.wait(5)


@pytest.mark.parametrize(("gms", "rise", "depth"), [(-5, 1, -4), (-5, -5, -5), (2, 1, 3)])
def test_in_touch_both_count_unless_it_is_the_same_move(rig, ila, gms, rise, depth):
    rig.gm("up Ila", gms)
    rig.press(ila, rise)
    assert (depths(rig, ila), notices(rig)) == ((depth, depth), "")
    assert rig.gm.creature("Ila")["moved"] == 5 * (abs(gms) + abs(depth - gms))


def test_out_of_touch_the_die_stands_and_one_action_makes_both_count(rig, ila):
    rig.press(ila, 8)
    lose_touch(rig, ila)
    rig.gm("down Ila 5")
    rig.press(ila, 1)
    rig.plug(ila)
    assert (depths(rig, ila), rig.climb("Ila")) == ((9, 9), (9, False))
    assert rig.gm.creature("Ila")["moved"] == 45
    assert "overruled the GM: it shows +9, where the encounter had +3" in notices(rig)
    rig.gm("both Ila")
    rig.wait(2)
    assert (depths(rig, ila), notices(rig)) == ((4, 4), "")
    assert "No move of Ila has been overruled" in rig.gm.refused("both Ila")
    rig.gm("undo")
    assert "overruled" in notices(rig)


def test_the_overruled_move_gets_its_old_place_so_the_climb_is_whole(rig, ila):
    lose_touch(rig, ila)
    rig.gm("down Ila 5 --forced")
    rig.press(ila, 8)
    rig.plug(ila)
    rig.gm("both")
    rig.wait(2)
    rig.press(ila, 8)
    assert (depths(rig, ila), rig.climb("Ila")) == ((11, 11), (16, True))
    assert rig.gm.creature("Ila")["moved"] == 80


def test_a_shove_that_the_player_dials_in_too_stays_a_shove(rig, ila):
    lose_touch(rig, ila)
    rig.gm("down Ila 3 --forced")
    rig.press(ila, -3)
    rig.plug(ila)
    assert (depths(rig, ila), rig.gm.creature("Ila")["moved"], notices(rig)) == ((-3, -3), 0, "")


@pytest.fixture
def next_fight(tmp_path):
    path = tmp_path / "next.csv"
    path.write_text("name,team,depth\nIla,party,-6\n")
    return path


@pytest.mark.parametrize(("before", "lost"), [(0, ""), (3, "from 0 to +3")])
def test_what_is_pressed_after_a_load_counts_from_the_new_depth(rig, ila, next_fight, before, lost):
    tap(rig, ila, "up", before)
    rig.gm("load", next_fight)
    rig.hub.tick(rig.now)
    rig.press(ila, 2)
    rig.wait(2)
    assert (depths(rig, ila), rig.climb("Ila")) == ((-4, -4), (2, False))
    assert lost in notices(rig) and bool(notices(rig)) == bool(lost)


@pytest.mark.parametrize(
    ("place", "keep", "depth"), [(-6, "", -6), (-6, "--keep party", -6), ("", "--keep party", 13)]
)
def test_an_unsent_climb_is_reported_unless_its_creature_is_kept_where_it_was(
    rig, ila, next_fight, place, keep, depth
):
    next_fight.write_text(f"name,team,depth\nIla,party,{place}\n")
    lose_touch(rig, ila)
    rig.press(ila, 13)
    rig.gm(f"load {keep}", next_fight)
    rig.plug(ila)
    assert (depths(rig, ila), rig.climb("Ila")[1]) == ((depth, depth), not place)
    assert ("from 0 to +13 before it heard of this fight" in notices(rig)) == bool(place)


def test_pairing_a_die_in_another_encounter_tells_of_its_unsent_moves(rig, ila, tmp_path):
    lose_touch(rig, ila)
    rig.press(ila, -4)
    friday = Rig(Gm(tmp_path / "friday.db"))
    friday.gm("add Bob --depth 2")
    friday.pair(ila, "Bob")
    friday.wait(2)
    assert "went from 0 to -4 for another encounter" in notices(friday)
    assert depths(friday, ila, "Bob") == (2, 2)
    friday.close()


def test_a_player_who_starts_before_a_slow_next_misses_no_check(rig, bram):
    rig.press(bram, 8)
    rig.gm("next")
    rig.wait(2)
    rig.press(bram, 8)
    assert (rig.climb("Bram"), bram.die.view().pull) == ((16, True), True)
    assert rig.gm.creature("Bram")["moved"] == 80


def test_nor_one_who_follows_a_player_out_of_range(rig, ila, bram):
    lose_touch(rig, ila)
    rig.press(ila, ok=True)
    rig.press(bram, 8)
    rig.plug(ila)
    rig.press(bram, 8)
    assert (rig.gm.json("show")["active"], rig.climb("Bram")) == ("Bram", (16, True))


@pytest.mark.parametrize(("rises", "is_due"), [((8, 8), False), ((13, 1), True)])
def test_turns_that_are_played_while_the_host_sleeps_count_apart(rig, ila, bram, rises, is_due):
    rig.unplugged |= {ila, bram}
    for rise in rises:
        rig.press(ila, rise, ok=True)
        rig.press(bram, rise, ok=True)
    rig.plug(ila)
    rig.plug(bram)
    assert [rig.climb(name) for name in ("Ila", "Bram")] == [(0, is_due)] * 2
    assert depths(rig, bram, "Bram") == (sum(rises) - 9,) * 2


def test_a_move_that_a_quick_next_cuts_off_belongs_to_the_turn_that_ended(rig, ila, bram):
    rig.press(ila, 8)
    tap(rig, ila, "up", 8)
    rig.gm("next")
    rig.wait(2)
    assert rig.climb("Ila") == (0, True)
    assert "before its turn ended. 80 ft this turn" in rig.gm("log --last 1")


def test_so_does_one_that_ok_followed_out_of_touch(rig, ila, bram):
    lose_touch(rig, ila)
    rig.press(ila, 8, ok=True)
    rig.gm("next")
    rig.plug(ila)
    rig.gm("next")
    rig.press(ila, 8)
    assert rig.climb("Ila") == (8, False)


def test_an_early_start_out_of_touch_misses_no_check(rig, ila, bram):
    lose_touch(rig, ila)
    rig.gm("next")
    rig.press(ila, 8)
    rig.plug(ila)
    rig.gm("next")
    rig.press(ila, 8)
    assert rig.climb("Ila") == (16, True)


def test_strikes_are_by_where_the_foes_were_as_each_leg_was_made(rig, ila, bram):
    for line in ("set Bram --at A1", "add Eel --at H8", "add Ray --at A2-3"):
        rig.gm(line)
    rig.wait(2)
    rig.press(bram, -4)
    for line in ("move Eel B1", "move Ray K9", "next"):
        rig.gm(line)
    assert rig.gm.json("down Bram")["provokes"] == ["Ray"]


def test_an_ok_from_a_turn_that_was_undone_does_not_pass_its_second_try(rig, bram):
    rig.gm("next")
    rig.wait(2)
    rig.unplugged.add(bram)
    rig.press(bram, ok=True)
    rig.gm("undo")
    rig.gm("next")
    rig.plug(bram)
    assert rig.gm.json("show")["active"] == "Bram"


@pytest.mark.parametrize("in_touch", [True, False])
def test_a_slip_that_is_taken_back_on_the_die_leaves_no_climb(rig, ila, in_touch):
    if not in_touch:
        lose_touch(rig, ila)
    rig.press(ila, -1)
    take_back(rig, ila)
    rig.press(ila, 12)
    if not in_touch:
        rig.plug(ila)
    assert (depths(rig, ila), rig.climb("Ila")) == ((12, 12), (12, False))
    assert rig.gm.creature("Ila")["moved"] == 60


@pytest.mark.parametrize("in_touch", [True, False])
def test_it_leaves_the_gms_move_that_it_crossed(rig, ila, in_touch):
    if not in_touch:
        lose_touch(rig, ila)
    rig.gm("down Ila 5")
    rig.press(ila, 1)
    take_back(rig, ila)
    if not in_touch:
        rig.plug(ila)
    assert (depths(rig, ila), rig.climb("Ila"), notices(rig)) == ((-5, -5), (0, False), "")
    assert "nothing to redo" in rig.gm.refused("redo")


def test_a_shift_or_a_power_cut_does_not_stop_it(rig, ila):
    rig.press(ila, -2)
    rig.gm("shift 3")
    ila.reboot()
    rig.wait(2)
    take_back(rig, ila)
    assert (depths(rig, ila), rig.gm.creature("Ila")["moved"]) == ((-3, -3), 0)


def test_a_rise_from_beyond_the_limit_of_depth_is_not_offered(rig, ila):
    rig.gm("set Ila --depth -98")
    rig.wait(2)
    rig.press(ila, 3)
    rig.gm("shift 4")
    rig.wait(2)
    lose_touch(rig, ila)
    take_back(rig, ila)
    assert (ila.die.gauge.depth, ila.die.gauge.climb) == (-99, 3)


def test_an_older_move_of_the_same_length_never_goes_in_its_place(rig):
    rig.gm("add Eel --body C1,C2")
    head = rig.pair(BareDie("head", random.Random(0)), "Eel")
    tail = rig.pair(BareDie("tail", random.Random(1)), "Eel", 2)
    rig.press(head, -2)
    lose_touch(rig, tail)
    Player(rig.store).swim(1, -2, 0)
    rig.press(tail, 3)
    rig.plug(tail)  # It overrules its part of the seat's move, which so can't be taken out.
    take_back(rig, head)
    assert head.die.gauge.depth == -2
    assert not [entry for entry in rig.store.entries(-1) if entry.kind == "undo"]


def test_on_a_new_die_those_presses_do_not_change_con():
    die = BareDie("new", random.Random(0)).die
    for button in ("down", "hold-ok", "up", "ok"):
        die.press(button)
    assert (die.gauge.depth, die.gauge.con, die.view().new) == (0, 10, True)


def test_a_die_that_lags_a_seats_taps_raises_no_alarm(rig, ila):
    seat, entry = Player(rig.store), 0
    for _ in range(5):
        entry = seat.swim(1, -1, seat.swim(1, -1, entry))
        rig.hub.tick(rig.now)
        entry = seat.swim(1, -1, entry)
        rig.hear(ila)
    rig.wait(2)
    assert (depths(rig, ila), notices(rig)) == ((-15, -15), "")


def test_and_no_check_or_strike(rig, ila):
    rig.gm("add Eel --at B1")
    rig.gm("set Ila --at A1")
    rig.wait(2)
    rig.press(ila, 13)
    assert (rig.climb("Ila"), len(rig.store.alerts())) == ((13, True), 1)
    take_back(rig, ila)
    assert (depths(rig, ila), rig.climb("Ila"), rig.store.alerts()) == ((0, 0), (0, False), [])


@pytest.mark.parametrize("line", ["hit Ila 3", "next", "dismiss", "blast sphere 10 --depth 13"])
def test_a_move_that_something_builds_on_stays(rig, ila, line):
    rig.gm("set Ila --hp 9")
    rig.gm("rules --limit none")
    rig.press(ila, 13)
    rig.gm(line)
    rig.wait(2)
    take_back(rig, ila)
    assert depths(rig, ila) == (13, 13)


def test_a_con_that_was_set_before_a_take_back_raises_no_alarm(rig, ila):
    lose_touch(rig, ila)
    rig.press(ila, 1)
    rig.press(ila, 4)
    ila.die.gauge.set_con(7)
    take_back(rig, ila)
    rig.press(ila, 1)
    rig.plug(ila)
    assert (depths(rig, ila), rig.gm.creature("Ila")["con"], notices(rig)) == ((2, 2), 7, "")
