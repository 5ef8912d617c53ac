import pytest

from depthdie.encounter import explain
from shared_rules import flanking, threat


@pytest.fixture
def ceph(gm):
    """The article's worked example, moved onto the map."""
    gm("add Serpent --body A2,B2,C2,D2")
    for name, cube in (("C1", "B3"), ("C2", "E3"), ("C3", "B1"), ("C4", "E1"), ("Mer", "C2+1")):
        gm(f"add {name.replace('C', 'Ceph')} --team party --at {cube}")
    return gm


def test_flanks_names_the_articles_pairs(ceph):
    pairs = [flank["pair"] for flank in ceph.json("flanks Serpent")["flanks"]]
    assert pairs == [["Ceph1", "Ceph3"], ["Ceph1", "Ceph4"], ["Ceph2", "Ceph3"]]
    assert "Ceph1 and Ceph3 flank Serpent." in ceph("flanks")


@pytest.mark.parametrize(
    ("setting", "pair", "sentence"),
    [
        (
            "",
            "Ceph1 Ceph3",
            "Yes. Ceph1 and Ceph3 flank Serpent: both threaten it, and the line from B3 to B1",
        ),
        ("", "Ceph2 Ceph4", "not opposite: the line from E3 to E1 misses its body"),
        (
            "set Ceph1 --at B5",
            "Ceph1 Ceph3",
            "out of reach of Ceph1, which is 15 ft away and reaches 5 ft",
        ),
        ("set Serpent --body A2,B2,C2,C3,C4", "Ceph1 Ceph3", "crosses its head-to-tail axis"),
        ("set Serpent --body A4,A3,B2,C3,C4", "Ceph1 Ceph3", "misses the axis"),
        ("set Serpent --size immense", "Ceph1 Ceph3", "Serpent is Immense, too big to flank"),
        ("set Serpent --no-flankable", "Ceph1 Ceph3", "marked as unflankable"),
        ("set Ceph3 --no-threatens", "Ceph1 Ceph3", "Ceph3 is marked as not threatening"),
        ("set Ceph3 --polearm --reach 20", "Ceph1 Ceph3", "too close for the polearm of Ceph3"),
        ("set Ceph3 --at none", "Ceph1 Ceph3", "Ceph3 has no square"),
        ("set Ceph3 --depth 10", "Ceph1 Ceph3", "Ceph3 is off the table"),
        ("set Ceph3 --size tiny --at D2", "Ceph1 Ceph3", "Ceph3 is small enough to be inside"),
        ("", "Serpent Ceph1", "a creature can't flank itself"),
        ("", "Ceph1 Ceph1", "does not flank Serpent alone: that takes a serpent of 5"),
    ],
)
def test_why_gives_the_gm_a_sentence(ceph, setting, pair, sentence):
    if setting:
        ceph(setting)
    assert sentence in ceph(f"flanks Serpent --why {pair}")


def test_every_reason_has_a_sentence():
    names = vars(flanking) | vars(threat)
    reasons = {v for k, v in names.items() if k.isupper() and isinstance(v, str)}
    assert reasons == set(explain._BECAUSE)


def test_why_finds_the_victim_when_none_is_named(ceph):
    assert ceph.json("flanks --why ceph1 ceph4")["flanks"][0]["victim"] == "Serpent"


def test_a_self_flank_names_one_creature_twice(gm):
    gm("add Ila --team party --at D4")
    gm("add Eel --body C4,C5,D5,E5,E4 --weapons both")
    assert gm.json("flanks Ila")["flanks"][0]["pair"] == ["Eel", "Eel"]
    assert "its head and its tail both threaten it" in gm("flanks Ila --why Eel Eel")


def test_each_spot_gives_a_flank(ceph):
    spots = ceph.json("flanks --spots Mer")["spots"]
    assert len(spots) > 3
    for x, y, z in spots:
        ceph(f"set Mer --at {chr(64 + x)}{y}{z:+d}")
        assert any("Mer" in flank["pair"] for flank in ceph.json("flanks")["flanks"])


def test_a_creature_with_no_square_is_never_guessed_at(ceph):
    ceph("add Ghost")
    for question in ("flanks", "blast sphere 20 --at A1", "aim sphere 5 --by Mer"):
        assert ceph.json(question)["left_out"] == ["Ghost"]
        assert "Left out, with no square: Ghost." in ceph(question)
    for question in ("blast sphere 5 --at Ghost", "aim cone 15 --by Ghost"):
        assert "Ghost has no square" in ceph.refused(question)


def test_range(ceph):
    assert ceph.json("range Mer Serpent") == {"feet": 5, "threatens": True, "vertical": 5}
    assert ceph.json("range Serpent Ceph2") == {"feet": 5, "threatens": False, "vertical": 0}


@pytest.mark.parametrize(
    ("blast", "caught", "off_table", "cubes"),
    [
        ("sphere 20 --at C4+8/D5+9", ["Ila", "Shark"], ["Gull"], 208),
        ("SPHERE 5 --at ila", ["Ila"], [], 27),
        ("cylinder 5 --at C4+8/D5+9 --height 10", ["Ila"], [], 8),
        ("line 30 --at Ila --toward Shark", ["Shark"], [], 6),
        ("cone 5 --at Ila --toward Gull", [], [], 1),
    ],
)
def test_blast(gm, blast, caught, off_table, cubes):
    gm("add Ila --team party --at C4+8")
    gm("add Shark --at F4+8")
    gm("add Gull --at C4+11")
    answer = gm.json(f"blast {blast}")
    assert (answer["caught"], answer["off_table"], answer["cubes"]) == (caught, off_table, cubes)


def test_a_blast_by_depth_gives_the_footprint_at_each_creature(gm):
    for depth in range(-2, 3):
        gm(f"add At{depth} --depth {depth}")
    answer = gm.json("blast sphere 20 --depth -2.5")
    assert [each["squares"] for each in answer["footprints"]] == [44, 32, 24, 4, 0]
    assert answer["cubes"] == 208


@pytest.mark.parametrize(
    ("blast", "cause", "code"),
    [
        ("cone 30 --at C4", "needs a direction", 1),
        ("cone 30 --at Mer --toward C2+1", "aimed inside Mer", 1),
        ("sphere 1005 --at C4", "1000", 1),
        ("sphere -5 --at C4", "-5", 1),
        ("sphere 20 --at C4/E4", "don't touch", 1),
        ("sphere 20 --at Serpnt", "Did you mean Serpent?", 1),
        ("sphere 20 --depth 1.25", "or a half", 1),
        ("sphere 20 --depth 0 --height 10", "Only a cylinder", 1),
        ("cylinder 20 --at C4", "needs a height", 1),
        ("sphere 20", "either --at", 2),
        ("torus 20 --at C4", "sphere", 2),
    ],
)
def test_bad_blasts_are_refused(ceph, blast, cause, code):
    assert cause in ceph.refused(f"blast {blast}", code=code)


@pytest.mark.parametrize("area", ["sphere 10", "cone 30"])
def test_aims_options_can_be_pasted_into_blast(gm, area):
    gm("add Ila --team party --at C4")
    gm("add Bram --team party --at E5")
    gm("add 'Big Eel' --body F3-1,G3-1,H4-2")
    gm("add D4 --at F6+1")  # Named like the cube toward which a cone is tried.
    gm("add Crab --at G4")
    options = gm.json(f"aim {area} --by Ila")["options"]
    assert len(options[0]["foes"]) >= 2
    for option in options:
        toward = ["--toward", option["toward"]] if option["toward"] else []
        assert gm.json(f"blast {area} --at", option["at"], *toward)["caught"] == option["foes"]


def test_a_mapless_roll_holds_for_the_round(gm):
    rolls = []
    for _ in range(8):
        roll = gm.json("mapless radius 20 --density average")
        gm("next")
        assert gm.json("mapless RADIUS 20 --density Average") == roll
        small = gm.json("mapless radius 20 --density average --size small")
        assert (roll["dice"], small["caught"]) == ("d20+24", 2 * roll["roll"])
        rolls.append(roll["roll"])
        gm("next --round")
    assert len(set(rolls)) > 1


def test_mapless_odds_are_exact(gm):
    assert gm.json("mapless cone 15 --density sparse --targeted --odds") == {
        "dice": "d6",
        "odds": {"1": "1/2", "2": "1/3", "3": "1/6"},
    }
    assert "radius 5, radius 10" in gm.refused("mapless radius 25 --density sparse")


def test_range_gives_everyone_nearest_first(gm):
    for line in ("Ila --team party --at A1", "Far --at A9", "Ghost --depth 1", "Near --at B2+1"):
        gm(f"add {line}")
    gm("add Wreck --terrain --at A2")
    ranges = [(one["name"], one["feet"]) for one in gm.json("range Ila")["ranges"]]
    assert ranges == [("Near", 5), ("Far", 40), ("Ghost", None)]
