"""A die with no host: real firmware on MicroPython, pressed and read as a player would."""

import pytest

from depthdie.sim import Edge
from tests.support.reading import answers, chosen, depth_shown, says
from tests.support.table import open_page, play, swim

MINUTE = 60_000


@pytest.fixture
def die(lay_table):
    return lay_table().dice[0]


def test_it_counts_through_the_table_top_and_changes_colour(die):
    seen = []
    for button in ("down", "down", "up", "up", "up", "up"):
        die.press(button)
        seen.append(depth_shown(die))
    assert seen == [-1, -2, -1, 0, 1, 2]


def test_every_number_is_drawn_without_a_trace_of_the_last(die):
    for depth in range(-1, -23, -1):
        die.press("down")
        assert depth_shown(die) == depth
    stepped = die.screen()
    die.wait(2000)
    die.cut()
    assert die.screen() == stepped


def test_a_held_button_repeats_after_a_pause(die):
    die.play([Edge(0, "down", True), Edge(350, "down", False)])
    assert depth_shown(die) == -1
    die.play([Edge(50, "down", True), Edge(1100, "down", False)])
    assert depth_shown(die) == -7


def test_overflow_keeps_the_true_depth_and_stops_at_99(die):
    die.press("down", 9)
    assert not says(die, "OFF TABLE")
    die.press("down")
    assert (depth_shown(die), says(die, "OFF TABLE")) == (-10, True)
    die.press("down", 95)
    assert (depth_shown(die), says(die, "LIMIT")) == (-99, True)
    die.press("up", 90)
    assert (depth_shown(die), says(die, "OFF TABLE")) == (-9, False)


def test_the_pull_shows_at_once_and_goes_if_the_same_move_is_corrected(die):
    swim(die, -8)
    die.press("up", 10)
    assert not says(die, "PULL")
    die.press("up")
    assert says(die, "PULL")
    swim(die, -1)
    assert not says(die, "PULL")


def test_a_settled_pull_stays_through_a_dive_and_a_power_cut_until_ok(die):
    swim(die, 11)
    swim(die, -5)
    die.cut()
    assert says(die, "PULL")
    die.press("ok")
    assert not says(die, "PULL")


@pytest.mark.parametrize(("moves", "climb"), [((6, -2, 6), 10), ((-3, 12), 12)])
def test_the_climb_counts_from_the_lowest_rest(die, moves, climb):
    for cubes in moves:
        swim(die, cubes)
    assert says(die, f"^{climb}")
    assert says(die, "PULL") == (climb > 10)


def test_a_pause_hides_no_pull_and_the_turn_ends_three_minutes_after_the_last_move(die):
    swim(die, 6)
    die.wait(2 * MINUTE)
    swim(die, 6)
    die.wait(3 * MINUTE - 3000)
    assert says(die, "PULL")
    die.wait(2000)
    assert not says(die, "PULL")


def test_with_no_host_to_tell_the_end_of_a_dive_is_not_saved(die):
    swim(die, -3)
    programs = die.flash_programs
    die.press("ok")
    die.wait(4 * MINUTE)
    assert die.flash_programs == programs


def take_back(die):
    play(die, "hold-ok up ok")


@pytest.fixture
def set_up(die):
    """It has its Con, so a held OK opens the menu."""
    play(die, "hold-ok ok")
    return die


def test_three_presses_take_back_a_move_with_its_climb_and_its_pull(set_up):
    die = set_up
    swim(die, 4)
    before = die.screen()
    swim(die, 7)
    assert says(die, "PULL")
    take_back(die)
    assert die.screen() == before
    die.cut()
    assert die.screen() == before


def test_a_dive_that_is_taken_back_leaves_no_climb(set_up):
    die = set_up
    swim(die, -1)
    take_back(die)
    swim(die, 10)
    assert (depth_shown(die), says(die, "^10"), says(die, "PULL")) == (10, True, False)


def test_the_last_eight_moves_can_be_taken_back_one_by_one(set_up):
    die, seen = set_up, []
    for _ in range(8):
        swim(die, -1)
    die.press("down", 2)  # It has not settled yet.
    for _ in range(8):
        take_back(die)
        seen.append(depth_shown(die))
    assert seen == [-8, -7, -6, -5, -4, -3, -2, -1]
    take_back(die)
    assert says(die, "No move")


@pytest.mark.parametrize(
    ("then", "depth"),
    [
        (take_back, -2),
        (lambda die: die.press("ok"), -5),
        (lambda die: die.wait(3 * MINUTE), -5),
        (lambda die: open_page(die, "reset"), 0),
        (lambda die: die.cut(), -5),
    ],
    ids=["it is taken back", "OK", "three minutes", "a reset", "a power cut"],
)
def test_there_is_no_move_to_take_back_after(set_up, then, depth):
    die = set_up
    swim(die, -2)
    die.press("ok")
    swim(die, -3)
    then(die)
    take_back(die)
    assert says(die, "No move")
    die.press("ok")
    assert depth_shown(die) == depth


@pytest.mark.parametrize(("presses", "con"), [("up up up up", 14), ("", 10)])
def test_a_new_die_asks_for_its_con_until_it_is_given(die, presses, con):
    swim(die, -1)
    die.cut()
    assert says(die, "set Con")
    play(die, f"hold-ok {presses} ok")
    die.cut()
    assert says(die, f"Con {con}")
    assert not says(die, "set Con")
    die.press("hold-ok")
    assert says(die, "Menu")


def test_with_no_map_the_menu_leads_with_the_ruler_and_has_no_flanks(die):
    play(die, "hold-ok ok hold-ok")
    assert chosen(die, "Ruler")
    die.press("hold-ok")
    with pytest.raises(AssertionError, match="no flanks"):
        open_page(die, "flanks")


def test_the_ruler_starts_at_my_depth_and_keeps_the_other_while_i_swim(die):
    swim(die, -2)
    open_page(die, "ruler")
    assert answers(die, "15 ft")
    play(die, "down down down down ok up")
    assert says(die, "-6")
    assert answers(die, "30 ft")
    die.press("ok")
    swim(die, -4)
    play(die, "hold-ok ok")
    assert answers(die, "20 ft")


def test_con_is_set_on_the_die_and_kept(die):
    open_page(die, "con")
    die.press("up", 2)
    assert answers(die, "12")
    die.press("ok")
    die.cut()
    die.press("up", 12)
    assert says(die, "Con 12")
    assert not says(die, "PULL")
    die.press("up")
    assert says(die, "PULL")


def test_leaving_the_con_page_changes_nothing_and_no_con_is_exempt(die):
    open_page(die, "con")
    die.press("down", 3)
    die.press("hold-ok")
    assert says(die, "Con 10")
    open_page(die, "con")
    die.press("down", 12)
    die.press("ok")
    swim(die, 30)
    assert says(die, "Con none")
    assert not says(die, "PULL")


def test_a_reset_is_no_ascent(die):
    swim(die, -20)
    open_page(die, "reset")
    assert (depth_shown(die), says(die, "PULL")) == (0, False)


def test_a_float_is_an_ascent(die):
    open_page(die, "float")
    die.press("up", 10)
    die.press("ok")
    assert (depth_shown(die), says(die, "PULL")) == (11, True)


def test_the_reach_of_a_fireball_shrinks_layer_by_layer(die):
    swim(die, -2)
    open_page(die, "blast")
    play(die, "down hold-ok")
    for answer in ("20 ft", "15 ft", "15 ft", "5 ft", "Clear"):
        open_page(die, "blast")
        assert says(die, "-2.5")
        assert answers(die, f" {answer}")
        assert says(die, "Hit within") == (answer != "Clear")
        play(die, "hold-ok up")


def test_every_shape_has_a_reach_and_a_cylinder_asks_its_height(die):
    open_page(die, "blast")
    play(die, "up up up up ok up up ok")  # At +2, and 30 ft.
    for shape, answer in (("cone", "25 ft"), ("line", "Clear"), ("cylinder", "30 ft")):
        assert not says(die, "High")
        die.press("up")
        assert says(die, shape)
        assert answers(die, answer)
    die.press("ok")
    die.press("down", 6)
    assert answers(die, "Clear")


def caught(die):
    return max(count for count in range(1, 45) if answers(die, f"{count} hit"))


def test_a_mapless_roll_holds_until_the_player_rolls_anew(die):
    open_page(die, "mapless")
    first = caught(die)
    die.press("up")
    die.press("down")
    die.press("hold-ok")
    open_page(die, "mapless")
    assert says(die, "d20+24")
    assert caught(die) == first
    die.press("ok", 2)
    rolls = set()
    for _ in range(12):
        die.press("up")
        rolls.add(caught(die))
    assert len(rolls) > 3
    assert rolls <= set(range(25, 45))


def test_the_mapless_fields_outlast_their_page(die):
    open_page(die, "mapless")
    die.press("up")
    die.press("hold-ok")
    open_page(die, "mapless")
    assert says(die, "15ft cone")


def test_the_mapless_modifiers_reach_the_table(die):
    open_page(die, "mapless")
    die.press("down")
    die.press("ok", 4)
    for dice in ("d20", "d6+18", "d12+12"):  # Aimed at one foe, risking allies, and both.
        die.press("up")
        assert says(die, dice + " ")
    die.press("down", 2)
    die.press("ok")
    die.press("up")
    assert says(die, "d24 ")
    die.press("ok")
    die.press("up")
    assert answers(die, "1 hit")


def test_the_screen_flips_and_stays_flipped(die):
    play(die, "hold-ok ok")
    upright = die.screen().text_art().strip()
    open_page(die, "flip")
    die.cut()
    assert die.screen().text_art().strip() == upright[::-1]


def test_brightness_is_kept(die):
    brightest = die.screen().contrast
    open_page(die, "brightness")
    die.press("down", 2)
    die.press("ok")
    die.cut()
    assert 0 < die.screen().contrast < brightest


def test_an_idle_die_leaves_its_menu_dims_and_shifts_but_can_be_read(die):
    swim(die, -4)
    fresh = die.screen()
    die.press("hold-ok")
    die.wait(25_000)
    assert die.screen() == fresh
    die.wait(6 * MINUTE)
    assert depth_shown(die) == -4
    assert die.screen() != fresh
    assert die.screen().contrast < fresh.contrast


def test_it_sleeps_after_half_an_hour_and_the_waking_press_moves_nothing(die):
    swim(die, -4)
    die.wait(29 * MINUTE)
    assert depth_shown(die) == -4
    die.wait(2 * MINUTE)
    assert "#" not in die.screen().text_art()
    die.play([Edge(0, "down", True), Edge(1000, "down", False)])
    assert depth_shown(die) == -4


def test_it_writes_once_for_a_move_and_is_silent_on_the_bus_when_idle(die):
    swim(die, -1)
    swim(die, -1)
    programs = die.flash_programs
    die.press("down", 7)
    assert die.flash_programs == programs
    die.wait(1500)
    assert die.flash_programs == programs + 1
    sent = die.bus_bytes
    die.wait(MINUTE)
    assert die.bus_bytes == sent


def test_on_two_buttons_both_together_are_ok_even_if_one_is_late(lay_table):
    [die] = lay_table(board="pico-oled-1.3").dice
    swim(die, 11)
    die.play(
        [
            Edge(0, "up", True),
            Edge(150, "down", True),
            Edge(300, "up", False),
            Edge(330, "down", False),
        ]
    )
    assert (depth_shown(die), says(die, "PULL")) == (11, False)
