"""Selecting and moving, by keys and by mouse."""

from depthdie.table import state
from tests.host.table.seat import live, seated


def logged(gm):
    """Each entry's first sentence."""
    return [entry["text"].split(". ")[0] + "." for entry in gm.json("log")["log"][1:]]


@live
async def test_a_move_shows_its_flanks_at_once_and_is_stored_as_one_change(reef):
    async with seated(reef) as seat:
        await seat.sees("C4-3 could flank Shark")
        await seat.pilot.press("minus", "minus", "minus", "plus")
        await seat.sees("Ila C4-3 flanks Shark with Bram")
        assert "flanked" in seat.row("Shark")
        assert reef.creature("Ila")["depth"] == -1

        await seat.press("enter")

    assert logged(reef) == ["Ila swam down 2, from -1 to -3."]


@live
async def test_a_move_settles_by_itself(reef, monkeypatch):
    monkeypatch.setattr(state, "SETTLE_SECONDS", 0.01)
    async with seated(reef) as seat:
        await seat.press("up")
        await seat.until(lambda: logged(reef) == ["Ila moved from C4-1 to C3-1."])


@live
async def test_escape_drops_a_move_and_quitting_keeps_one(reef):
    async with seated(reef) as seat:
        await seat.press("left", "escape", "tab", "down", "right")
    assert logged(reef) == ["Bram moved from E4-3 to F5-3."]


@live
async def test_an_overshoot_that_is_corrected_calls_for_no_check(gm):
    gm("add Ila --con 3")
    async with seated(gm) as seat:
        await seat.press(*"++++")
        assert "PULL CHECK: Ila rose 4 cubes" in seat.text
        await seat.press("-", "enter")
        assert "PULL" not in seat.text
    assert (gm.creature("Ila")["climb"], gm.creature("Ila")["pull_check"]) == (3, False)


@live
async def test_steps_past_the_edge_or_the_limit_are_refused_and_not_saved_up(gm):
    gm("add Ila --at A1+98")
    async with seated(gm) as seat:
        await seat.press("left")
        assert "would stick out of the map" in seat.words
        await seat.press(*"+++")
        assert "at the limit of depth" in seat.words
        await seat.press("right", "-", "-", "enter")
    assert gm.creature("Ila")["cubes"] == [[2, 1, 97]]


@live
async def test_floating_names_who_strikes_and_stops_under_a_foe(gm):
    gm("add Ila --team party --at C4-3")
    gm("add Eel --at D4-3")
    gm("add Ray --at C4")
    async with seated(gm) as seat:
        await seat.press(*"fff")
        assert "Eel gets an attack of opportunity" in seat.words
        assert "directly under Ray" in seat.words
        await seat.press("n")
        assert "Eel gets an attack of opportunity" in seat.alerts
    assert logged(gm)[-2] == "Ila floated up 2, from -3 to -1."


@live
async def test_turns_rounds_undo_and_redo(reef):
    async with seated(reef) as seat:
        await seat.press("+", "n")
        assert {"C4", "0/12"} <= set(seat.row("Ila"))
        await seat.press("u")
        assert {"C4", "1/12"} <= set(seat.row("Ila"))
        await seat.press("U", "N")
        assert "Round 2" in seat.lines[0]
        await seat.press("U")
        assert "There is nothing to redo" in seat.words


@live
async def test_a_serpents_segment_is_selected_and_moved_alone(reef):
    async with seated(reef) as seat:
        await seat.type("/serp")
        await seat.press(".", ".")
        assert "Serpent #2 H6-5" in seat.lines[0]
        chosen = [seat.style_at(*seat.find(label)).reverse for label in ("Se2", "Se3")]
        assert chosen == [True, None]
        await seat.press(",", ",", "+", "left", ".", ".", "-", "enter")
    assert logged(reef) == [
        "Serpent swam up 1, from -4 to -3.",
        "Serpent moved from G6-3 to F6-3.",
        "Serpent #2 swam down 1, from -3 to -4.",
    ]


@live
async def test_one_key_or_a_click_goes_to_a_flank_spot(reef):
    async with seated(reef) as seat:
        await seat.press("g")
        await seat.sees("Ila C4-3 flanks Shark")
        await seat.press("u")
        await seat.sees("◇-3")
        await seat.click("◇-3")
        await seat.press("i")
        assert "passes through opposite faces" in seat.words
    assert reef.creature("Ila")["cubes"] == [[3, 4, -3]]


@live
async def test_the_mouse_selects_and_drags(reef):
    async with seated(reef, size=(160, 50)) as seat:
        await seat.click("Tove")
        assert "Tove B7-5" in seat.lines[0]

        x, y = seat.find("●Br-3")
        await seat.drag((x, y), (x, seat.find("  1 ", after=(0, 2))[1]))
        assert reef.creature("Bram")["cubes"] == [[5, 1, -3]]

        x, y = seat.find("●Co", after=(94, 2))
        await seat.drag((x, y), (x, y - 3))
        assert reef.creature("Coral")["cubes"] == [[2, 7, 5]]

        await seat.click("u undo")
        assert reef.creature("Coral")["depth"] == 2


@live
async def test_with_no_squares_the_arrows_work_the_ladder(gm):
    gm("add Ila --depth -3")
    gm("add Shark --depth 2")
    async with seated(gm) as seat:
        assert "Plan" not in seat.text
        await seat.press("right", "down", "down", "down", "enter")
        assert seat.find("×Shark", after=(38, 1))[1] == seat.find("-1 ", after=(38, 1))[1]
    assert gm.creature("Shark")["depth"] == -1


@live
async def test_a_large_map_scrolls_and_follows_the_selection(gm):
    for number in range(20):
        gm(f"add Mer{number} --at {chr(65 + number)}A{1 + 40 * number}")
    async with seated(gm) as seat:
        await seat.press("v")
        assert "M19" not in seat.text
        await seat.press(*["shift+right", "shift+down"] * 20)
        assert "M19" in seat.text
        await seat.press("tab")
        assert "M19" not in seat.text
        assert seat.find("M1", after=(4, 2))


@live
async def test_a_verb_from_another_shell_shows_up(reef):
    async with seated(reef) as seat:
        await seat.press("left")
        reef("remove Ila")
        await seat.sees("Bram E4-3")
        await seat.until(lambda: "●Il" not in seat.text)
        reef("down Bram 2")
        await seat.sees("Bram swam down 2, from -3 to -5.")


@live
async def test_alerts_wait_until_each_is_dismissed(gm):
    gm("add Ila --con 5")
    gm("up Ila 10")
    async with seated(gm) as seat:
        await seat.press("tab", "v", "escape")
        assert "PULL CHECK: Ila rose 10" in seat.text
        await seat.press("d")
        assert "PULL CHECK" not in seat.text
        assert not gm.creature("Ila")["pull_check"]
        assert "OFF THE TABLE: Ila is at +10" in seat.text
        await seat.click("d seen")
        assert "OFF THE TABLE" not in seat.text
        await seat.press("-", "enter", "+", "enter")
        assert "OFF THE TABLE" in seat.text
