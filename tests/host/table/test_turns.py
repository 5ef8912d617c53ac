"""The turn order, and what a turn's end must not hide."""

import pytest

from tests.host.table.seat import live, seated


def numbers(gm):
    return {one["name"]: one["init"] for one in gm.json("show")["creatures"]}


@live
async def test_the_players_numbers_are_typed_in_a_row_and_the_rest_are_rolled(gm):
    for line in ("Eel --init-bonus -50", "Ila --team party", "Bram --team party"):
        gm(f"add {line}")
    gm("add Tove --team party")
    gm("add Wreck --terrain")
    async with seated(gm) as seat:
        await seat.press(*"I7 ")
        assert "Ila 7, Bram? Enter rolls for Bram, Tove and Eel." in seat.words
        await seat.type("to 30 12")
        assert "Tove's turn, then Bram" in seat.lines[0]
        assert seat.selected == "Tove"
    found = numbers(gm)
    assert -49 <= found.pop("Eel") <= -30
    assert found == {"Ila": 7, "Bram": 12, "Tove": 30, "Wreck": None}


@pytest.mark.parametrize(
    ("line", "words"),
    [("3", "Nobody is left for the 3"), ("Zed 3", "no creature named"), ("Ila", "Ila's number")],
)
@live
async def test_a_line_of_numbers_that_is_refused_stays_to_be_mended(fight, line, words):
    before = numbers(fight)
    async with seated(fight) as seat:
        await seat.type(f"I{line}")
        assert seat.words.count(words) == 1
        assert seat.lines[-1] == f"Initiative: {line}"
    assert numbers(fight) == before


@live
async def test_reinforcements_are_rolled_for_and_join(fight):
    async with seated(fight) as seat:
        await seat.type("aEel --count 2")
        assert "Eel1 and Eel2 have no number, and so no turn." in seat.alerts
        await seat.click("I roll")
        await seat.press("enter")
        assert (seat.selected, seat.alerts) == ("Ila", "")
    shown = fight.json("show")
    assert (len(shown["order"]), shown["active"]) == (6, "Ila")


@live
async def test_a_foes_turn_is_its_arrows_and_one_key(fight):
    fight("init Manta 30")
    fight("next --round")
    async with seated(fight) as seat:
        await seat.press(*["right"] * 4)
        assert "Manta to K2+3: 20 ft this turn." in seat.text
        await seat.press("n")
        assert "20 ft this turn. It is Ila's turn." in seat.words
        assert (seat.selected, seat.alerts) == ("Ila", "")
        await seat.press("n")
        assert "Ila's turn ended. It is Shark's turn." in seat.text
    assert fight.creature("Manta")["cubes"][0] == [11, 2, 3]


@live
async def test_the_view_follows_a_typed_verb_another_shell_and_an_undo(fight):
    async with seated(fight) as seat:
        await seat.press(*":next", "enter", "+", "enter")
        assert fight.creature("Shark")["depth"] == -2
        fight("next")
        await seat.until(lambda: seat.selected == "Bram")
        assert "Bram's turn, then Manta · Round 1" in seat.lines[0]
        await seat.press("u")
        assert seat.selected == "Shark"


@live
async def test_what_a_move_called_for_outlasts_the_n_that_ends_it(fight, clock):
    fight("set Ila --con 3 --speed 20 --at C4-3")
    async with seated(fight, size=(100, 30)) as seat:
        await seat.press(*"+++++")
        assert "Ila to C4+2: 25 ft this turn; Shark may strike." in seat.words
        assert "more than its speed" in seat.words
        clock.wait(60)
        await seat.press("n")
        await seat.press("n")
        assert seat.selected == "Bram"
        for words in ("PULL CHECK: Ila rose 5", "Shark may strike", "more than its speed"):
            assert words in seat.alerts
        clock.wait(5)
        await seat.press("n")
        assert not seat.alerts


@live
async def test_a_check_that_was_seen_goes_with_n_and_an_undo_doubles_none(fight, clock):
    fight("set Ila --con 1")
    fight("up Ila 2")
    async with seated(fight) as seat:
        await seat.press("n", "u")
        assert seat.text.count("PULL CHECK") == 1
        await seat.press("n", "d")
        assert not seat.alerts
        await seat.press("u")
        clock.wait(5)
        await seat.press("n")
        assert not seat.alerts


@live
async def test_an_alert_that_had_no_room_on_the_screen_outlasts_n(fight, clock):
    for name in ("Ila", "Bram", "Manta"):
        fight(f"set {name} --con 1")
        fight(f"up {name} 2")
    async with seated(fight) as seat:
        assert "Manta" not in seat.alerts
        clock.wait(5)
        await seat.press("n")
        assert "PULL CHECK: Manta" in seat.alerts
        assert "Ila" not in seat.alerts


@live
async def test_a_drag_says_its_feet_and_its_warnings_and_an_undo_takes_them_away(fight):
    fight("rules --floor -4")
    async with seated(fight, size=(160, 50)) as seat:
        x, y = seat.find("●Br", after=(94, 2))
        await seat.pilot.mouse_down(offset=(x, y))
        await seat.pilot.hover(offset=(x, y + 2))
        await seat.sees(
            "Bram to E4-5: 10 ft out of turn; Shark may strike. Bram is below the floor"
        )
        await seat.pilot.mouse_up(offset=(x, y + 2))
        await seat.until(lambda: "below the floor" in seat.alerts)
        await seat.press("u")
        assert not seat.alerts


@live
async def test_tab_goes_in_the_order_of_the_turns(fight):
    async with seated(fight) as seat:
        await seat.press("tab")
        assert seat.selected == "Shark"
        await seat.press("shift+tab", "shift+tab")
        assert seat.selected == "Manta"
        await seat.press("escape")
        assert seat.selected == "Ila"


@live
async def test_an_alert_that_was_cut_short_outlasts_n(fight, clock):
    fight("set Ila --con 3 --speed 20 --at C4-3")
    async with seated(fight) as seat:
        await seat.press(*"+++++", "enter")
        assert "its speed" not in seat.words
        clock.wait(5)
        await seat.press("n")
        assert "more than its speed of 20 ft" in seat.words.replace(" d seen", "")


@live
async def test_a_turn_that_ends_in_anothers_cube_is_warned_of(fight):
    async with seated(fight) as seat:
        await seat.press("right", "-", "-")
        assert "Ila and Shark share the cube D4-3." in seat.words
        await seat.press("n")
        assert "share the cube" in seat.alerts


@live
async def test_eight_kobolds_take_one_number_and_one_key(gm):
    gm("add Kobold --count 8")
    gm("add Ila --team party --hp -1")
    async with seated(gm) as seat:
        await seat.press(*"I15.14 ")
        assert "Ila 15.14, Kobold1 and 7 more?" in seat.words
        await seat.type("17")
        assert "G group" in seat.words
        await seat.press("G")
        assert "Ila's turn. Dying: make a roll to stabilise." in seat.words
        await seat.press("x")
    assert set(numbers(gm).values()) == {15.14, 17}
    assert (gm.creature("Ila")["down"], gm.creature("Ila")["dying"]) == (True, False)
