import sqlite3
from contextlib import closing

import pytest


def test_the_defaults(gm):
    gm("add Orc")
    orc = gm.creature("Orc")
    wanted = {"team": "foes", "size": "medium", "con": 10, "depth": 0, "cubes": [], "device": None}
    assert {key: orc[key] for key in wanted} == wanted


def test_a_count_numbers_on_from_those_that_are_there(gm):
    gm("add orc9")
    gm("add Orca12")
    gm("add Orc --count 2")
    gm("add Eel --count 2 --depth -2")
    names = [one["name"] for one in gm.json("show")["creatures"]]
    assert names == ["orc9", "Orca12", "Orc10", "Orc11", "Eel1", "Eel2"]
    assert "1 to 64 characters" in gm.refused(f"add {'x' * 63} --count 10")


def test_words_match_in_any_case_and_a_team_keeps_its_first_spelling(gm):
    gm("ADD Ila --team Party --size LARGE --at aa4-3 --con NONE --span 1X1X2")
    gm("add Bram --team PARTY")
    assert gm.json("up", "ILA")["cubes"] == [[27, 4, -2], [27, 4, -1]]
    assert gm.creature("Bram")["team"] == "Party"


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--size hueg", "Did you mean huge?"),
        ("--size immense", "Give a span"),
        ("--body A1,A2,A4", "touch"),
        ("--body A1,A2,A1", "each cube once"),
        ("--body " + ",".join(f"A{row}" for row in range(1, 66)), "1 to 64 cubes"),
        ("--body A1,A2 --span 1x1x2", "not a span"),
        ("--span 1x65x1", "1 to 64"),
        ("--span 2x2", "not a span"),
        ("--at AAA1", "A to ZZ"),
        ("--at A0", "rows from 1"),
        ("--at 4C", "not a cube"),
        ("--at ZZ1 --size large", "stick out"),
        ("--at C4-100", "past the limit"),
        ("--depth 1.5", "not a whole number"),
        ("--con 0", "or none"),
        ("--reach 7", "multiple of 5"),
        ("--weapons tail", "head or both"),
        ("--count 0", "1 or more"),
        ("--count 1001", "at most 1,000"),
        ("--team ' '", "1 to 64 characters"),
    ],
)
def test_bad_fields_are_refused_with_their_cause(gm, options, cause):
    assert cause in gm.refused(f"add Orc {options}")


@pytest.mark.parametrize("name", ["x" * 65, "", "two\nlines", "\x1b[31mred"])
def test_bad_names_are_refused(gm, name):
    assert "name" in gm.refused("add", name)


def test_two_positions_are_bad_usage(gm):
    assert "only one of" in gm.refused("add Orc --at C4 --depth 2", code=2)


def test_a_mistyped_name_or_verb_gets_the_closest_match(gm):
    gm("add Serpent")
    assert "Did you mean Serpent?" in gm.refused("up serpnet")
    assert "Did you mean flanks?" in gm.refused("flank", code=2)


def test_a_correction_is_no_ascent_and_changes_only_what_it_names(gm):
    gm("add Ila --at C4-9 --con 3 --size large")
    ila = gm.json("set Ila --depth 9")
    assert (ila["cubes"][0], ila["climb"], ila["pull_check"]) == ([3, 4, 9], 0, False)
    assert (ila["con"], ila["size"]) == (3, "large")


def test_correcting_con_corrects_the_check(gm):
    gm("add Ila")
    assert gm.json("up Ila 11")["pull_check"]
    assert not gm.json("set Ila --con 11")["pull_check"]


def test_none_takes_a_square_or_a_body_away(gm):
    gm("add Eel --body C4-1,C5-2")
    assert gm.json("set Eel --at E6+3")["cubes"] == [[5, 6, 3], [5, 7, 2]]
    assert gm.json("set Eel --body none")["cubes"] == [[5, 6, 3]]
    eel = gm.json("set Eel --at none")
    assert (eel["cubes"], eel["depth"]) == ([], 3)


def test_a_rename_keeps_the_die_and_refuses_a_taken_name(gm):
    gm("add Orc --count 2")
    gm("pair Orc1 --device 5ba4e0")
    assert "already" in gm.refused("set Orc1 --name orc2")
    assert gm.json("set Orc1 --name Grok")["device"] == "5ba4e0"


def test_remove_is_all_or_nothing(gm):
    gm("add Orc --count 3")
    assert "no creature named 'Kraken'" in gm.refused("remove Orc1 Kraken")
    assert [one["name"] for one in gm.json("remove Orc1 orc3 ORC1")["creatures"]] == ["Orc2"]


def test_sharing_a_cube_is_a_warning(gm):
    gm("add Ila --at C4")
    assert "Ila and Bram share the cube C4" in gm("add Bram --at C4")
    assert "too many" not in gm("add Fish --size tiny --at D4 --count 4")
    assert "too many" in gm("add Fry --size tiny --at D4")


def test_a_name_that_looks_like_a_negative_number_stays_as_typed(gm):
    gm("add -3 --team -1st --depth -3")
    creature = gm.json("up -3 -1")
    assert (creature["name"], creature["team"], creature["depth"]) == ("-3", "-1st", -4)
    gm("remove -3")


def test_no_name_can_turn_a_line_round(gm):
    gm("add", "Eel\u202egnol", "--team", "\u2067cult")
    assert gm.creature("Eelgnol")["team"] == "cult"
    with closing(sqlite3.connect(gm.path)) as db, db:  # As 0.2.0 stored it.
        db.execute("UPDATE fighters SET state = replace(state, 'Eel', 'Eel\\u202e')")
        db.execute("UPDATE log SET text = replace(text, 'Eel', 'Eel\u202e')")
    for line in ("show", "log", "up Eel\u202egnol", "export"):
        assert "Eelgnol" in (said := gm(line)) and "\u202e" not in said


def test_any_word_of_a_name_that_fits_one_alone_stands_for_it(gm):
    for name in ("Brother Odo", "Odo's Dog", "Sister Ada", "Hunter Shark1", "Hunter Shark12"):
        gm("add", name)
    assert [gm.json(f"up {word}")["name"] for word in ("ada", "Dog", "shark1")] == [
        "Sister Ada",
        "Odo's Dog",
        "Hunter Shark1",
    ]
    assert "could be" in gm.refused("up Shark")
    assert "Sister Ada" in gm("remove Ada")


def test_ac_and_notes_are_kept_and_a_move_does_not_copy_the_notes(gm):
    gm("add Troll --ac 15 --notes", "Fire\x1b[2J stops it.\r\n" * 900)
    size = gm.path.stat().st_size
    for _ in range(10):
        gm("up Troll")
    gm("undo")
    troll = gm.creature("Troll")
    assert (troll["ac"], troll["notes"]) == (15, ("Fire [2J stops it.\n" * 900).strip())
    assert gm.path.stat().st_size < size + 100_000
