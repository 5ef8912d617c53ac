"""Dice and the real host, in a fight with turns."""

from tests.support.reading import answers, depth_shown, says
from tests.support.table import SETTLED_MS, open_page, swim

MINUTE = 60_000


def turn_shown(die):
    return "turn" if says(die, "YOUR TURN") else "next" if says(die, "NEXT") else ""


def pass_turn(table, die):
    die.press("ok")
    table.sync()


def test_three_players_pass_the_turn_round_with_no_key_from_the_gm(lay_table):
    table = lay_table(3)
    ila, bram, zoe = dice = [table.add(name) for name in ("Ila", "Bram", "Zoe")]
    table.gm("init Ila 17 Bram 9 Zoe 3")
    table.sync()
    seen = []
    for die in (ila, zoe, bram, zoe):  # Zoe is too eager once.
        pass_turn(table, die)
        seen.append([turn_shown(each) for each in dice])
    assert seen == [
        ["", "turn", "next"],
        ["", "turn", "next"],
        ["next", "", "turn"],
        ["turn", "next", ""],
    ]


def test_a_pull_check_outlasts_a_long_pause_and_the_ok_that_passes_the_turn(lay_table):
    table = lay_table()
    die = table.add("Ila", "--con 14 --depth -8")
    table.gm("add Shark")
    table.gm("init Ila 17 Shark 9")
    table.sync()
    swim(die, 8)
    die.wait(10 * MINUTE)
    swim(die, 8)
    assert says(die, "PULL")
    pass_turn(table, die)
    assert (turn_shown(die), table.gm.creature("Ila")["pull_check"]) == ("next", True)
    assert says(die, "PULL")
    table.gm("dismiss")
    table.sync()
    assert not says(die, "PULL")


def test_an_ok_for_a_turn_that_the_gm_has_passed_passes_no_other(lay_table):
    table = lay_table()
    die = table.add("Ila")
    table.gm("add Shark")
    table.gm("init Ila 17 Shark 9")
    table.sync()
    table.gm("next")
    table.gm("next")  # It is Ila's turn again, which her die has not heard.
    pass_turn(table, die)
    assert turn_shown(die) == "turn"


def test_a_large_creature_breaks_the_surface_with_its_top(lay_table):
    table = lay_table()
    table.gm("rules --surface 0")
    die = table.add("Whale", "--size large --depth -1")
    assert not says(die, "SURFACE")
    die.press("up")
    assert says(die, "SURFACE")


def test_a_serpent_with_no_squares_has_a_die_for_each_segment(lay_table):
    table = lay_table(2)
    table.gm("add Serpent --segments 3 --depth -2")
    head, tail = table.pair("Serpent"), table.pair("Serpent", "--segment", "3")
    swim(tail, -1)
    table.sync()
    assert (depth_shown(head), depth_shown(tail), says(tail, "#3")) == (-2, -3, True)
    table.gm("blast sphere 5 --depth -5")
    table.sync()
    assert not says(tail, "BLAST")
    tail.press("down")
    assert says(tail, "BLAST?")
    open_page(tail, "blast")
    assert answers(tail, " 5 ft")
    tail.press("hold-ok")
    open_page(tail, "float")
    tail.press("ok")
    assert "floated up 1" in table.sync()
    assert (depth_shown(head), depth_shown(tail)) == (-2, -3)


def test_a_hidden_turn_shows_as_the_next_and_an_ok_passes_it_even_after_the_gms_next(lay_table):
    table = lay_table(2)
    ila, bram = dice = [table.add(name, "--team party") for name in ("Ila", "Bram")]
    table.gm("add Shade --hidden --count 2")
    table.gm("init Shade1 20 Ila 17 Shade2 12 Bram 9")
    table.sync()
    assert [turn_shown(die) for die in dice] == ["turn", "next"]
    pass_turn(table, ila)
    assert [turn_shown(die) for die in dice] == ["next", "turn"]
    assert "Shade1 has not acted" in table.gm("show")
    table.gm("next")
    pass_turn(table, bram)  # Its die has yet to hear of that.
    assert [table.gm.json("show")[key] for key in ("round", "active")] == [2, "Shade1"]
    assert "Shade2 has not acted" not in table.gm("show")


def test_a_dying_player_is_told_so_and_passes_the_turn(lay_table):
    table = lay_table()
    die = table.add("Ila", "--team party --hp -1")
    table.gm("add Shark")
    table.gm("init Ila 17 Shark 9")
    table.sync()
    assert says(die, "DYING")
    pass_turn(table, die)
    assert (table.gm.json("show")["active"], says(die, "DYING")) == ("Shark", False)


def test_a_die_shows_an_area_as_it_is_pressed_and_never_a_secret_one(lay_table):
    table = lay_table()
    die = table.add("Ila", "--at C3")
    table.gm("blast sphere 5 --at C3+3 --name 'Wall of Fog'")
    table.gm("blast sphere 5 --at C3 --name Trap --secret")
    table.sync()
    seen = []
    for _ in range(6):
        seen.append((says(die, "Fog"), says(die, "Trap")))
        die.press("up")
        die.wait(200)
    assert seen == [(fog, False) for fog in (False, False, True, True, True, False)]
    die.wait(SETTLED_MS)
    table.sync()
    assert says(die, "via Fog")
