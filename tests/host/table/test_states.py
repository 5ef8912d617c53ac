"""Hit points, down, hidden and terrain, and what can't be known with no squares."""

from tests.host.table.seat import live, seated


def hp(gm, *names):
    return [gm.creature(name)["hp"] for name in names]


@live
async def test_the_selected_creature_or_a_named_one_is_hit_and_healed(reef):
    async with seated(reef) as seat:
        await seat.press(*"h10")
        assert "Ila 24→14" in seat.text
        await seat.press("enter")
        await seat.type("H3")
        await seat.type("hsh f1 4")
        assert "Fish1 has 0 of 4 hp, disabled" in seat.words
        assert seat.selected == "Ila"
    assert hp(reef, "Ila", "Shark", "Fish1") == [17, 26, 0]


@live
async def test_of_those_in_a_blast_one_is_dropped_and_one_takes_half(reef):
    reef("set Fish2 --hp none")
    async with seated(reef) as seat:
        await seat.type(":blast sphere 20 --at H4-3")
        await seat.press("escape")
        assert "The blast caught Bram, Shark, Serpent, Fish1 and" in seat.alerts
        await seat.press(*"h7-", "tab", "/")
        assert "Bram 38 (none), Shark 30→23, Serpent 84→81 (half), Fish1 4→-3" in seat.words
        await seat.press("enter")
        assert "The blast" not in seat.text
        await seat.type("h1")
    assert hp(reef, "Ila", "Bram", "Shark", "Serpent", "Fish1") == [23, 38, 23, 81, -3]


@live
async def test_after_choosing_a_creature_h_is_for_that_one_and_a_star_for_the_caught(reef):
    async with seated(reef) as seat:
        await seat.press("b", *"[[[", "enter", "tab")
        await seat.type("h1")
        await seat.type("h* 5")
    assert hp(reef, "Bram", "Shark") == [32, 25]


@live
async def test_a_hit_that_is_refused_hits_nobody(reef):
    reef("set Bram --hp none")
    async with seated(reef) as seat:
        await seat.press("h", "enter")
        assert "Type the number of points" in seat.text
        await seat.type("il br 4/")
        assert "Bram has no hit points" in seat.text
    assert hp(reef, "Ila") == [24]


@live
async def test_down_and_hidden_are_toggled_and_shown_in_the_details(reef):
    async with seated(reef) as seat:
        await seat.press("x", "V", "i")
        assert "down, hidden" in seat.lines[0]
        assert "Initiative none, bonus +3, 24 of 24 hp, speed 40 ft, down, hidden." in seat.text
        await seat.press("x")
        assert (reef.creature("Ila")["down"], reef.creature("Ila")["hidden"]) == (False, True)
        await seat.press("V")
    assert not reef.creature("Ila")["hidden"]


@live
async def test_terrain_raises_no_alert_and_is_offered_no_blast_and_no_die(gm):
    gm("add Ila --team party --at C4")
    gm("add Trench --terrain --at C4-12")
    gm("add Wreck --terrain --at D4")
    gm("add Crab --down --at B4")
    gm("add Eel --at T4")
    async with seated(gm) as seat:
        assert not seat.alerts
        await seat.press("b")
        assert "at T4/U5+1" in seat.lines[0]
        await seat.press("tab", "tab")
        assert "at B4/C5+1" in seat.lines[0]
        await seat.press("escape", "right")
        assert "Ila is inside Wreck." in seat.words
        await seat.press(*"/wr", "enter", "p")
        assert "Wreck is terrain" in seat.text
        await seat.press("P")
        assert "the die for Crab  (1 more after)" in seat.lines[0]


@live
async def test_with_no_squares_nothing_unknown_is_called_no_or_yes(gm):
    gm("add Ila --team party --at C4")
    gm("add Shark --hp 9")
    async with seated(gm) as seat:
        assert "no flanks" not in seat.text
        await seat.type(":set Ila --at none")
        await seat.press("g")
        assert "no telling" in seat.words
        await seat.press("i")
        assert "no telling its flanks" in seat.words
        await seat.press("b")
        assert "may catch 1 foe" in seat.lines[0]
        await seat.press("enter")
        assert "The blast may have caught Shark." in seat.alerts


@live
async def test_with_no_squares_a_cone_spares_the_selected_caster(gm):
    gm("add Ila --team party --hp 9")
    gm("add Shark --hp 9")
    async with seated(gm) as seat:
        await seat.press("b", "s")
        assert "cone from Ila" in seat.lines[0]
        await seat.press("enter")
        assert "The blast may have caught Shark." in seat.alerts


@live
async def test_a_serpent_with_no_squares_is_moved_and_paired_by_segment(gm, lay_table):
    gm("add Worm --segments 3 --depth -2")
    dice = lay_table(2).dice
    async with seated(gm, dice) as seat:
        await seat.press(".", ".", "down")
        assert "Worm #2 to depth -3: 5 ft this turn." in seat.text
        assert "Worm #2 depth -3" in seat.lines[0]
        await seat.press("S")
        dice[0].press("ok")
        await seat.sees("the die for Worm #2")
        await seat.press("tab")
        dice[1].press("ok")
        await seat.sees("with Worm #3")
    worm = gm.creature("Worm")
    assert (worm["depths"], worm["devices"]) == ([-2, -3, -2], {"1": dice[0].id, "3": dice[1].id})


@live
async def test_the_finder_takes_a_tag_before_the_start_of_a_name(gm):
    for name in ("Ila", "Shark", "Shade", "Sam"):
        gm(f"add {name}")
    async with seated(gm) as seat:
        for typed in ("sh", "sa", "sm"):
            await seat.type(f"/{typed}")
            assert seat.selected == gm.json(f"up {typed}")["name"]


@live
async def test_freed_dice_and_a_new_team_wait_until_they_are_seen(reef):
    reef("pair Shark --device abc123")
    async with seated(reef) as seat:
        reef("load example:trench --keep party")
        await seat.sees("Loaded")
        await seat.type("aCrab --team crabs")
        await seat.press("tab", "n")
        assert "The load freed the die of Shark." in seat.alerts
        assert "'crabs' is a team of its own" in seat.alerts


@live
async def test_a_hyphen_in_a_name_leaves_nobody_out(reef):
    reef("add Sea-hag --hp 20")
    async with seated(reef) as seat:
        await seat.type("hSea-hag 5")
    assert hp(reef, "Sea-hag") == [15]


@live
async def test_a_flanked_creature_is_seen_to_flank_at_80_columns(gm):
    gm("add Ila --team party --at C4 --hp 20")
    gm("add Bram --team party --at E4")
    gm("add Sahuagin1 --at B4")
    gm("add Shark --at D4")
    gm("init Ila 9 Shark 5")
    async with seated(gm) as seat:
        assert "flanks Shark with Bram" in seat.lines[0]
