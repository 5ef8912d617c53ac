import shlex

import pytest


def settings(gm, line="rules"):
    answer = gm.json(line)
    return answer["rules"], answer["limit"], answer["pull"]


def test_a_set_brings_its_own_limit_and_pull_and_the_flags_change_them(gm):
    assert settings(gm) == ("endless-blue", 9, True)
    assert settings(gm, "rules --limit none") == ("endless-blue", None, True)
    assert settings(gm, "rules 5E") == ("5e", None, False)
    assert settings(gm, "rules pf1 --limit 12 --pull") == ("d20", 12, True)
    assert settings(gm, "rules --floor -3") == ("d20", 12, True)
    assert settings(gm, "rules 3.5") == ("d20", None, False)
    assert settings(gm, "rules 'Endless Blue' --no-pull") == ("endless-blue", 9, False)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("rules 4e", "no rule set '4e'"),
        ("rules 5e --limit 0", "Use 1 to 99, or none"),
        ("rules 5e --floor 3 --surface 1", "above the surface"),
    ],
)
def test_bad_rules_change_nothing(gm, line, cause):
    assert cause in gm.refused(line)


def test_the_rules_outlast_a_load_and_an_undo_brings_the_old_ones_back_to_everyone(gm, tmp_path):
    gm("add Giant --size huge --depth 12")
    gm("rules 5e")
    assert [gm.creature("Giant")[key] for key in ("reach", "off_table")] == [5, False]
    gm("undo")
    assert [gm.creature("Giant")[key] for key in ("reach", "off_table")] == [15, True]
    gm("redo")
    (tmp_path / "manta.csv").write_text("name,size\nManta,huge\n")
    assert "The rules are 5e" in gm("load", tmp_path / "manta.csv").splitlines()[0]
    assert gm.creature("Manta")["reach"] == 5


def test_a_dragon_that_climbs_60_ft_stays_in_the_fight(gm):
    gm("rules 5e")
    gm("add Dragon --con 10 --at C4")
    gm("add Ila --team party --at J4")
    assert gm("up Dragon 12").splitlines() == [
        "Dragon moved up 12, from 0 to +12 (60 ft up). 60 ft this turn."
    ]
    assert gm.json("range Ila Dragon")["feet"] == gm.json("range Ila C4+12")["feet"] == 60
    shown = gm("show")
    assert "5e: no limit of depth, and no pull." in shown
    layers = [line[:3] for line in shown.splitlines() if line[:3] in ("+14", "+13", " -1", " -2")]
    assert (layers, "Climb" in shown, "last layer" in shown) == (["+13", " -1"], False, False)


@pytest.mark.parametrize(
    ("rules", "at", "words"),
    [
        ("5e", "E4", "both are next to it"),
        ("5e", "F4", "Ogre can reach Orc, but must be next to it to flank"),
        ("pf2e", "E4", "the line between their centres, from C4 to E4/F5, passes"),
    ],
)
def test_why_speaks_in_the_games_terms(gm, rules, at, words):
    gm(f"rules {rules}")
    gm("add Orc --at D4")
    gm("add Ila --team party --at C4")
    gm(f"add Ogre --team party --size large --reach 10 --at {at}")
    assert words in gm("flanks Orc --why Ila Ogre")


def test_under_pf2e_a_strike_needs_the_reaction(gm):
    gm("rules pf2e")
    gm("add Orc --at D4")
    gm("add Ila --team party --at C4")
    assert "Orc may strike, if it has the reaction." in gm("move Ila A4")


def test_turning_the_pull_on_tells_of_a_check_that_is_then_due(gm):
    for line in ("rules 5e", "add Ila --con 3", "up Ila 5"):
        assert "PULL" not in gm(line)
    assert "PULL CHECK: Ila rose 5 cubes" in gm("rules --pull")


def test_an_emanation_spares_its_source_and_stays_in_the_water_through_a_shift(gm):
    for line in ("Ila --size large --at C4", "Near --at E6+2", "Far --at F4"):
        gm(f"add {line}")
    answer = gm.json("blast emanation 5 --at Ila")
    assert (answer["caught"], answer["cubes"]) == (["Near"], 64)
    gm("shift 3")
    assert "catches Near." in gm("show")


def test_a_sphere_at_a_centre_offers_the_best_corner_ready_to_paste(gm):
    for line in ("Orc --at H8", "Imp --at D8", "Ila --team party --at H12"):
        gm(f"add {line}")
    said = gm("blast sphere 20 --at Orc")
    assert "fills 365 cubes" in said and "fills 208: depthdie " in said
    pasted = gm.json(*shlex.split(said.rpartition("depthdie ")[2]))
    assert (pasted["cubes"], pasted["caught"]) == (208, ["Orc", "Imp"])
    assert "template" not in gm("blast sphere 20 --at H8/I9+1")
