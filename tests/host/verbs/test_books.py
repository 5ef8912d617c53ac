"""Initiative, steps and lines by each game's book. The expected values are model-labelled."""

import pytest

from tests.support.gm import play

TIED = "add Nerys --team party --init-bonus 7; add Gulper --init-bonus 4; init Nerys 18 Gulper 18"


@pytest.mark.parametrize(("rules", "first"), [("pf2e", "Gulper"), ("d20", "Nerys")])
def test_under_pf2e_a_foe_wins_a_tie(gm, rules, first):
    """https://github.com/foundryvtt/pf2e/issues/284"""
    assert play(gm, f"rules {rules}; {TIED}")["active"] == first


def test_a_change_that_only_breaks_a_tie_gives_no_second_turn(gm):
    play(gm, f"add Eel --init 3; {TIED}; next; set Gulper --init-bonus 0")
    assert gm.json("next")["active"] == "Eel"


def test_decimals_break_ties_and_a_group_takes_one_number_and_one_next(gm):
    """https://github.com/kakaroto/Beyond20/issues/664"""
    order = play(gm, "add Eel --count 3; add Nerys --team party; init Eel 15,08 Nerys 15.14")
    assert order["order"] == ["Nerys", "Eel1", "Eel2", "Eel3"]
    assert gm.creature("Eel3")["init"] == 15.08
    assert play(gm, "next; next --group") == order | {"round": 2, "in_areas": []}
    assert "two decimals" in gm.refused("init Nerys 15.141")


def numbers(gm):
    return {one["name"]: one["init"] for one in gm.json("show")["creatures"]}


def test_one_creatures_number_wins_over_its_groups_and_a_whole_name_over_a_stem(gm):
    play(gm, "add Kobold --count 3; add Eel; add Eel --count 1; init Kobold2 4 kob 11 Eel 7")
    assert numbers(gm) == {"Kobold1": 11, "Kobold2": 4, "Kobold3": 11, "Eel": 7, "Eel1": None}


def test_a_roll_is_shared_by_one_stem_and_bonus(gm):
    play(gm, "add Eel --count 30; add Eel --count 30 --init-bonus 40; init --roll")
    weak, strong = (set(list(numbers(gm).values())[first : first + 30]) for first in (0, 30))
    assert f"Eel31 and 29 more at {min(strong)} and Eel1 and 29 more" in gm("init")
    assert (len(weak), len(strong), max(weak) <= 20 < min(strong)) == (1, 1, True)
    gm("init --clear --roll --each")
    assert len(set(numbers(gm).values())) > 2


def test_a_group_moves_in_one_turn_which_ends_for_each_and_skips_no_other(gm):
    play(gm, "add Eel --count 2 --con 1; add Crab; add Eel --count 1; init Eel 9 Crab 9")
    assert "15 ft this turn" in gm("up Eel2 3")
    assert gm.json("next --group")["active"] == "Crab"
    assert [gm.creature("Eel2")[key] for key in ("moved", "climb", "pull_check")] == [0, 0, False]
    assert play(gm, "undo; show")["active"] == "Eel1"
    assert gm.creature("Eel2")["pull_check"]


@pytest.mark.parametrize(
    ("setting", "move", "provokes"),
    [
        ("d20", "up Nerys", False),
        ("d20; set Nerys --speed 10", "move Nerys E7", False),
        ("d20; set Nerys --speed 5", "move Nerys E7", True),
        ("endless-blue; set Nerys --speed 5", "up Nerys", True),
        ("pf2e", "move Nerys E7", False),
        ("pf2e; set Nerys --speed 5", "move Nerys E7", True),
        ("pf2e", "up Nerys", True),
        ("pf2e", "move Nerys E7+1", True),
        ("pf2e --floor -1", "move Nerys E7", True),
        ("pf2e --floor -1; set Nerys --depth -1", "move Nerys E7", False),
    ],
)
def test_who_can_step(gm, setting, move, provokes):
    play(gm, f"add Gulper --at E5; add Nerys --team party --at E6; rules {setting}")
    assert gm.json(move)["provokes"] == ["Gulper"] * provokes


def test_a_wide_line_catches_two_abreast(gm):
    """https://github.com/cyruzzo/AboveVTT/issues/3047"""
    play(gm, "rules 5e; add Wyrm --size gargantuan --at A4")
    for name, cube in {"Nerys": "J5+1", "Osk": "J6+1", "Pell": "J7+1", "Far": "W5+1"}.items():
        gm(f"add {name} --team party --at {cube}")
    line = "blast line 90 --at Wyrm --toward J5+1/J6+1"
    wide, thin = gm.json(f"{line} --width 10"), gm.json(line)
    assert (wide["caught"], wide["cubes"], thin["caught"]) == (["Nerys", "Osk"], 36, ["Osk"])
    assert gm.json(f"{line} --width 5") == thin
    assert gm.json("blast line 30 --depth 2 --width 10")["caught"][1:] == [
        *wide["caught"],
        "Pell",
        "Far",
    ]
    assert "from 5 to 100" in gm.refused(f"{line} --width 7")
    assert "Only a line has a width" in gm.refused("blast sphere 20 --at C4 --width 10")


def test_a_file_of_the_party_alone_does_not_overrule_the_fights_rules(gm, tmp_path):
    play(gm, "rules 5e; add Ila --team party")
    gm("export --team party", tmp_path / "party.toml")
    (tmp_path / "ambush.csv").write_text("name,rules\nOrc,pf2e\n")
    gm("load", tmp_path / "ambush.csv", tmp_path / "party.toml")
    assert gm.json("rules")["rules"] == "pf2e"


def test_a_rules_column_that_cant_be_read_is_given_its_cause(gm, tmp_path):
    (tmp_path / "ambush.csv").write_text("name,rules\nOrc,Pathfinder\n")
    assert "There is no rule set 'pathfinder'" in gm.invoke("load", tmp_path / "ambush.csv").output
