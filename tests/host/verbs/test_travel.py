import pytest


@pytest.fixture
def duel(gm):
    gm("add Ila --team party --at C4 --speed 30")
    gm("add Shark --at D4")
    return gm


def moved(gm):
    return gm.creature("Ila")["moved"]


def test_moves_of_one_turn_are_one_diagonal(duel):
    assert duel("move Ila C5").endswith("5 ft this turn.\n")
    assert duel.json("move Ila C8")["provokes"] == ["Shark"]
    assert duel("down Ila 4").endswith("30 ft this turn; Shark may strike.\n")
    assert "! Ila has moved 35 ft, more than its speed of 30 ft." in duel("down Ila")
    duel("next")
    assert (moved(duel), duel.json("down Ila 2")["provokes"]) == (0, [])


def test_placing_correcting_and_shifting_are_no_movement(gm):
    gm("add Ila --depth -2")
    assert gm.json("move Ila K9")["moved"] == 0
    gm("up Ila 2")
    gm("shift 5")
    assert moved(gm) == 10
    gm("set Ila --at A1")
    assert moved(gm) == 0


def test_a_move_taken_out_of_the_log_is_taken_out_of_the_feet(duel):
    duel("up Ila 4")
    duel("next")
    duel("move Ila C8")
    duel("down Ila 4")
    duel("undo 3")
    assert moved(duel) == 30
    duel("undo 5")
    assert (moved(duel), duel.creature("Ila")["cubes"]) == (20, [[3, 4, -4]])


def test_with_no_squares_only_depth_counts_and_strikes_are_unknown(duel):
    duel("set Ila --at none")
    assert duel("up Ila 3").endswith("15 ft this turn.\n")
    assert duel.json("up Ila")["left_out"] == ["Ila"]


def test_the_floor_and_the_surface_warn_and_follow_a_shift(duel):
    duel("rules --floor -3 --surface 2")
    duel("set Shark --size large")
    assert "!" not in duel("down Ila 3") + duel("up Shark")
    assert "! Ila is below the floor, which is at -3." in duel("down Ila")
    assert "! Shark is above the surface, which is at +2." in duel("up Shark")
    duel("shift -2")
    wanted = {"rules": "endless-blue", "limit": 9, "pull": True, "floor": -1, "surface": 4}
    assert duel.json("rules") == wanted
    assert "would be above the surface" in duel.refused("rules --floor 5")
    assert duel.json("rules --floor none") == wanted | {"floor": None}


@pytest.mark.parametrize(
    ("line", "feet", "vertical", "threatens"),
    [
        ("Ila G4-4", 30, 20, False),
        ("Ila D5+1", 5, 5, True),
        ("Ila Ghost", None, 10, None),
        ("Ila Ghost --across 10", 15, 10, False),
        ("Ghost Ila --across 10", 15, 10, True),
        ("Ghost C4-9", None, 30, None),
    ],
)
def test_range_to_a_cube_or_with_no_squares(duel, line, feet, vertical, threatens):
    duel("add Ghost --size large --depth -3")
    assert duel.json(f"range {line}") == {
        "feet": feet,
        "vertical": vertical,
        "threatens": threatens,
    }


def test_range_names_what_is_wrong(duel):
    assert "multiple of 5" in duel.refused("range Ila Shark --across 7")
    assert "past the limit" in duel.refused("range Ila C4-100")
    assert "Did you mean Shark?" in duel.refused("range Ila Shrak")


def test_with_no_squares_nothing_is_told_as_certain(gm):
    gm("load example:trench")
    assert gm("flanks").startswith("There is no telling")
    assert gm("flanks Eel1 --why Ila Bram").startswith("There is no telling")
    assert "It may catch Angler and Drowned." in gm("blast sphere 5 --depth -6.5")


def test_a_serpent_can_have_segments_and_no_squares(gm):
    gm("add Wyrm --segments 3 --depth -2")
    gm("pair Wyrm --segment 3 --device abc")
    assert "!" not in gm("up Wyrm --segment 2")
    assert "torn" in gm("up Wyrm --segment 2")
    for line in ("move Wyrm C4", "set Wyrm --at C4"):
        assert "serpent with no squares" in gm.refused(line)
    wyrm = gm.json("set Wyrm --segments 4 --depth -5")
    assert (wyrm["depths"], wyrm["cubes"], wyrm["devices"]) == ([-5, -3, -5, -5], [], {"3": "abc"})
    assert len(gm.json("set Wyrm --body A1,A2,A3")["cubes"]) == 3
    assert gm.json("set Wyrm --segments none")["cubes"] == [[1, 1, 0]]
