"""Choosing a line of the log, to undo it."""

from tests.host.table.seat import live, seated


def depths(gm):
    return [gm.creature(name)["depth"] for name in ("Ila", "Bram", "Coral")]


@live
async def test_a_line_is_chosen_by_keys_or_by_a_click_and_undone(reef):
    for name in ("Ila", "Bram", "Coral"):
        reef(f"up {name}")
    async with seated(reef) as seat:
        await seat.press("l", "down", "u")
        assert depths(reef) == [0, -3, 3]
        await seat.press("l", "down")
        assert "(undone) Bram swam" in seat.text
        chosen = [seat.style_at(*seat.find(f"{n} swam")).reverse for n in ("Ila", "Coral")]
        assert chosen == [True, None]
        await seat.click("Undid")
        await seat.sees("That line is no change")
        await seat.click("Coral swam")
        await seat.click("u undo it")
    assert depths(reef) == [0, -3, 2]


@live
async def test_a_line_that_cannot_be_undone_says_why_and_a_long_log_scrolls(reef):
    for _ in range(30):
        reef("next")
    async with seated(reef) as seat:
        await seat.press("l")
        assert "Loaded" not in seat.text
        await seat.press("pagedown", "pagedown", "u")
        assert "may build on #1" in seat.words
        await seat.sees("Loaded 11 creatures")


@live
async def test_an_own_undo_that_a_players_ok_stands_on_names_the_way_on(reef, lay_table):
    table = lay_table()
    reef("init Ila 9 Bram 5")
    table.pair("Bram")
    reef("next")
    table.sync()
    table.dice[0].press("ok")
    table.sync()
    async with seated(reef) as seat:
        await seat.press("u")
        assert "Undo that first. Press l" in seat.words
