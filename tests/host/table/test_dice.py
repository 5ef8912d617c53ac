"""The view against simulated dice, over their serial ports. Their clocks are frozen."""

from depthdie.sim import terminal
from tests.host.table.seat import live, seated
from tests.support.gm import Gm
from tests.support.table import SETTLED_MS, Table


def showing(seat, die):
    return next(one.depth for one in seat.app.state.report.dice if one.id == die.id)


@live
async def test_a_press_shows_with_its_flanks_before_it_settles(reef, lay_table):
    die = lay_table().pair("Ila")
    async with seated(reef, [die]) as seat:
        die.press("down", times=2)
        await seat.sees("Ila C4-3 flanks Shark with Bram")
        assert reef.creature("Ila")["depth"] == -1
        die.wait(SETTLED_MS)
        await seat.sees("Ila swam down 2, from -1 to -3, on the die.")

        await seat.press("d")  # The Shark's strike.
        die.press("up", times=13)
        await seat.sees("PULL CHECK: Ila rose 13 cubes")
        assert "OFF THE TABLE" in seat.text
        die.press("down")
        await seat.until(lambda: "12/12" in seat.row("Ila"))
        assert "PULL" not in seat.text

        die.wait(SETTLED_MS)
        await seat.sees("Ila swam up 12")
        await seat.press("l", "u")
        await seat.until(lambda: showing(seat, die) == -3)


@live
async def test_a_die_that_lags_the_gm_is_not_taken_for_a_pressed_one(reef, lay_table):
    die = lay_table().pair("Ila")
    async with seated(reef, [die]) as seat:
        die.unplug()
        await seat.press("-", "enter")
        reef("down Ila 2")
        await seat.sees("Ila swam down 2, from -2 to -4.")
        assert showing(seat, die) == -1
        assert "Ila C4-4" in seat.lines[0]


@live
async def test_pairing_by_ok_spares_a_die_that_is_in_use(reef, lay_table):
    first, second = lay_table(2).dice
    async with seated(reef, [first, second]) as seat:
        await seat.press("P")
        assert "Press OK on the die for Ila" in seat.lines[0]
        second.press("ok")
        await seat.sees("Press OK on the die for Bram")
        second.press("ok")
        await seat.sees("That is Ila's die.")
        await seat.press("escape")

        await seat.type(":pair serpent --segment 3")
        first.press("ok")
        await seat.sees(f"Paired die {first.id} with Serpent #3.")
        await seat.until(lambda: showing(seat, first) == -6)

        await seat.press("tab", "p")
        second.press("ok")
        await seat.sees("That is Ila's die.")
        second.press("ok")
        await seat.sees("with Manta, taking it from Ila.")
    assert reef.creature("Serpent")["devices"] == {"3": first.id}
    assert reef.creature("Bram")["device"] is None


@live
async def test_a_lost_die_is_swapped_in_two_keystrokes_and_one_that_is_back_overrules(
    reef, lay_table
):
    table = lay_table(3)
    ila, bram, spare = table.pair("Ila"), table.pair("Bram"), table.dice[2]
    async with seated(reef, table.dice, size=(160, 50)) as seat:
        ila.unplug()
        bram.unplug()
        await seat.sees(f"Ila's die ({ila.id}) is lost.")
        await seat.sees(f"Bram's die ({bram.id}) is lost.")

        await seat.press("r")
        spare.press("ok")
        await seat.until(lambda: showing(seat, spare) == -1)
        assert reef.creature("Ila")["device"] == spare.id
        await seat.until(lambda: "Ila's die" not in seat.text)

        reef("down Bram 4")
        bram.press("up")
        bram.wait(SETTLED_MS)
        bram.plug()
        await seat.sees("! Bram's die was out of touch, and overruled the GM: it shows -2")
        await seat.press("B")
        await seat.sees("Both moves count: Bram is at E4-6.")
        assert "overruled" not in seat.alerts
        await seat.sees(f"! Bram's die ({bram.id}) is back.")  # Its move comes before its hello.
        assert "is lost" not in seat.text
        await seat.press("D")
        assert "! Bram" not in seat.text


@live
async def test_the_demo_shows_a_dies_pixels_and_its_keys_press_it(reef, lay_table):
    table = lay_table(2)
    ila, bram = table.pair("Ila"), table.pair("Bram")

    def on_screen(die, style):
        return all(row in seat.text for row in terminal.draw(die.screen(), style).split("\n"))

    async with seated(reef, table.dice, shown=True) as seat:
        assert all(words in seat.words for words in ("w up", "s down", "e OK", "c unplug"))
        assert "Climb" in seat.text
        await seat.press("s")
        await seat.click("s  down")
        await seat.sees("Ila C4-3 flanks Shark")
        await seat.until(lambda: on_screen(ila, terminal.HALF_SIZE))

        before = bram.screen()
        await seat.press("2", "E")
        assert "Bram" in seat.lines[0]
        await seat.until(lambda: bram.screen() != before and on_screen(bram, terminal.BRAILLE))

        await seat.press("c")
        await seat.sees("(cable out)")
        assert (ila.plugged, bram.plugged) == (True, False)


@live
async def test_pairing_takes_away_the_alert_that_a_die_is_another_encounters(
    reef, lay_table, tmp_path
):
    die = lay_table().dice[0]
    Table(Gm(tmp_path / "practice.db"), [die]).add("Crab")
    async with seated(reef, [die]) as seat:
        await seat.sees("is from another encounter")
        await seat.type(f":pair Ila --device {die.id}")
        await seat.until(lambda: showing(seat, die) == -1)
        assert "another encounter" not in seat.alerts
