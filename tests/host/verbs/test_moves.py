import pytest


def depths(creature):
    return [z for _, _, z in creature["cubes"]]


@pytest.mark.parametrize(
    ("moves", "climb", "check"),
    [
        (["up Ila 6", "down Ila 2", "up Ila 6"], 10, False),
        (["down Ila 3", "up Ila 12"], 12, True),
        (["up Ila 11", "down Ila 11"], 0, True),
        (["up Ila 11", "next", "up Ila 10"], 10, False),
        (["move Ila D4+6", "float Ila 5"], 11, True),
        (["down Ila -6", "shift -20", "up Ila -1"], 5, False),
        (["up Ila 11", "dismiss Ila"], 11, False),
        (["up Ila 11", "dismiss Ila", "up Ila"], 12, True),
        (["up Ila 15", "dismiss", "down Ila"], 14, False),
        (["set Ila --con none", "up Ila 50"], 50, False),
    ],
)
def test_the_climb_and_the_check(gm, moves, climb, check):
    gm("add Ila --at C4")
    for move in moves:
        gm(move)
    ila = gm.creature("Ila")
    assert (ila["climb"], ila["pull_check"]) == (climb, check)


def test_a_swim_stops_at_the_limit_and_says_so(gm):
    gm("add Ila --depth -90")
    assert "stops at -99" in gm("down Ila 20")
    assert gm.json("up Ila 90")["off_table"] is False


def test_a_bare_square_keeps_the_depth(gm):
    gm("add Ila --depth -3")
    assert gm.json("move Ila D5")["cubes"] == [[4, 5, -3]]
    assert gm.json("move Ila D5+0")["cubes"] == [[4, 5, 0]]


def test_a_serpent_moves_whole_or_by_one_segment_and_its_body_follows(gm):
    gm("add Eel --body C1,B1,A1")
    assert depths(gm.json("down Eel 2")) == [-2, -2, -2]
    assert "torn" in gm("up Eel 3 --segment 2")
    assert gm.creature("Eel")["climb"] == 3
    assert depths(gm.json("down Eel 2 --segment 2")) == [-2, -1, -2]
    assert gm.json("move Eel E1")["cubes"] == [[5, 1, -2], [4, 1, -2], [3, 1, -2]]
    assert "no segment 4" in gm.refused("up Eel --segment 4")


def test_a_float_provokes_stops_under_a_foe_and_is_then_blocked(gm):
    gm("add Ila --team party --at C4")
    gm("add Bram --team party --at C4+1")
    gm("add Shark --at D4")
    gm("add Jelly --at C4+4")
    gm("add Ghost")
    assert gm.json("float Ila 9") == {
        "blocked_by": ["Jelly"],
        "provokes": ["Shark"],
        "depth": 3,
        "left_out": ["Ghost"],
        "enters": [],
        "entered": [],
    }
    assert "can't float: Jelly is directly above" in gm("float Ila")
    assert "only upward" in gm.refused("float Ila -1")


def test_a_shift_moves_every_depth_or_none(gm):
    gm("add Ila --depth -8")
    gm("add Eel --body A1+90,A2+91")
    assert [one["depth"] for one in gm.json("shift -8")["creatures"]] == [0, 98]
    assert "Eel at +100" in gm.refused("shift -1")


def test_only_next_with_round_starts_a_round(gm):
    assert [gm.json(line)["round"] for line in ("next", "next --round", "next")] == [1, 2, 2]
