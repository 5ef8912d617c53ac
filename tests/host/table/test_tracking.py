"""All that a GM would otherwise keep on paper, in the live view."""

from depthdie.api.player import Player
from depthdie.encounter.proposals import Aim
from tests.host.table.seat import live, seated

ROOMY = (160, 48)


@live
async def test_the_roster_has_the_distances_from_the_selected_creature(fight):
    feet = {one["name"]: f"{one['feet']}ft" for one in fight.json("range Ila")["ranges"]}
    async with seated(fight) as seat:
        assert [feet[name] in seat.row(name) for name in feet] == [True] * 3


@live
async def test_the_selected_creature_has_its_ac_and_notes_in_sight(fight):
    fight("set Ila --ac 16 --notes", "Owes the [b]guild[/b]")
    async with seated(fight) as seat:
        assert ("AC 16" in seat.lines[0], seat.lines[-2]) == (True, "Owes the [b]guild[/b]")


@live
async def test_the_games_conditions_are_offered_as_they_are_typed(fight):
    async with seated(fight, size=ROOMY) as seat:
        await seat.press("k", "s", "t")
        assert "Tab: staggered stunned" in seat.words
        await seat.press("u", "tab", *"--rounds 1", "enter")
        assert "stunned (1 rd)" in " ".join(seat.row("Ila"))
        await seat.press("N")
        assert "Ended for Ila: stunned." in seat.alerts


@live
async def test_one_that_goes_down_in_the_air_falls_at_one_key_and_loses_its_row(fight):
    fight("rules 5e")
    async with seated(fight, size=ROOMY) as seat:
        assert "15ft" in seat.row("Manta")
        await seat.type("hManta 999")
        assert "Manta is down, 15 ft up in the air." in seat.alerts
        await seat.press("X")
        assert "Manta fell 15 ft" in seat.words
        assert ("1 down: Ma" in seat.words, seat.alerts) == (True, "")


@live
async def test_an_area_is_on_the_maps_and_a_move_into_it_waits_as_an_alert(fight):
    fight("blast cube 10 --at A4-1 --name Web")
    async with seated(fight, size=ROOMY) as seat:
        assert " w   w " in seat.text
        await seat.press("left")
        assert ("Ila entered Web." in seat.words, seat.alerts) == (True, "")
        await seat.type(":open Sky --new")
        assert seat.alerts == ""
        await seat.type(":open Fight")
        assert "Ila entered Web." in seat.alerts
        assert "in Web" in " ".join(seat.row("Ila"))


@live
async def test_a_long_name_keeps_its_number_and_no_flank_is_hinted_far_from_foes(gm):
    gm("add 'Winged Kobold Skirmisher of the Peak' --count 12 --at A1 --spread")
    gm("add Ila --team party --at Z30")
    async with seated(gm) as seat:
        await seat.press("shift+tab", "shift+tab")
        assert "…12" in seat.lines[0]
        assert sum("…12" in line for line in seat.lines) == 2
        assert "flank" not in seat.text


@live
async def test_one_key_accepts_a_players_spell_even_one_that_came_as_the_turn_ended(fight):
    with Player(fight.path) as player:
        ila = player.store.read().named("Ila")
        player.propose(ila.id, Aim("emanation", 100, (2, 2, 0)))
    async with seated(fight) as seat:
        assert any("Ila aims a 100-ft emanation" in line for line in seat.lines)
        await seat.press("n", "y")
        assert not any("Ila aims" in line for line in seat.lines)
    assert "Placed Ila's spell, a 100-ft emanation from Ila." in fight("log")
