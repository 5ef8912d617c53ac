"""What the GM is in the middle of, when another shell, a key or the mouse cuts in."""

from textual import events

from tests.host.table.seat import live, seated


@live
async def test_pairing_skips_who_is_removed_and_follows_a_load(reef, lay_table):
    (die,) = lay_table().dice
    async with seated(reef, [die]) as seat:
        await seat.press("P")
        reef("remove Ila")
        await seat.sees("Press OK on the die for Bram")
        reef("load example:reef")
        await seat.sees("Loaded 11 creatures")
        die.press("ok")
        await seat.sees(f"Paired die {die.id} with Bram.")
        reef("remove Coral Tove")
        await seat.sees("Removed Coral and Tove. Nobody is left to pair.")
        assert "Press OK" not in seat.text


@live
async def test_a_blast_outlasts_a_load_but_not_its_caster(reef):
    async with seated(reef) as seat:
        await seat.press("b")
        reef("load example:reef")
        await seat.sees("Loaded 11 creatures")
        assert "20-ft sphere" in seat.lines[0]
        reef("remove Ila")
        await seat.sees("Ila has gone, so its blast is dropped.")
        assert "sphere" not in seat.lines[0]


@live
async def test_a_button_let_go_in_another_mode_drags_nothing(reef):
    async with seated(reef) as seat:
        x, y = seat.find("●Co")
        await seat.pilot.mouse_down(offset=(x, y))
        await seat.press("b")
        await seat.pilot.mouse_up(offset=(x, y))
        await seat.press("escape")
        await seat.pilot.hover(offset=(x + 6, y))
        await seat.drawn()
        assert "Coral B7+2" in seat.lines[0]


@live
async def test_escape_and_a_letter_that_come_together_are_two_keys(reef):
    async with seated(reef) as seat:
        await seat.press("b")
        seat.app.post_message(events.Key("alt+shift+n", "N"))
        await seat.sees("Round 2 began.")


@live
async def test_a_load_drops_the_move_of_one_who_is_kept(reef):
    async with seated(reef) as seat:
        await seat.press("up")
        reef("load example:ceph --keep party")
        await seat.sees("Loaded")
    assert reef.creature("Ila")["cubes"] == [[3, 4, -1]]
