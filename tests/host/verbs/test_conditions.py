"""Conditions, and how long they last. The expected values are model-labelled."""

import pytest

from tests.support.gm import play

TRIO = "add Nerys --team party --at E5; add Gulper --at F5 --hp 60; add Eel --at A1"
ORDER = f"{TRIO}; init Nerys 20 Gulper 10 Eel 5"


def marks(gm, name="Gulper"):
    return {one["name"]: one["rounds"] for one in gm.creature(name)["conditions"]}


def turn_at_its_end(gm):
    for _ in range(12):
        turn = gm.json("next")
        if not marks(gm):
            return turn["round"], turn["active"]
    return None


@pytest.mark.parametrize(
    ("lines", "ended_by"),
    [
        ("mark Gulper dazed --rounds 1", (2, "Nerys")),
        ("next; mark Gulper dazed --rounds 2", (3, "Gulper")),
        ("mark Gulper dazed --end", (2, "Gulper")),
        ("mark Gulper dazed --of Gulper", (1, "Gulper")),
        ("mark Gulper dazed --of Gulper --end", (1, "Eel")),
        ("mark Gulper dazed --of Eel --end --rounds 2", (3, "Nerys")),
        ("next; next; mark Gulper dazed --rounds 1; next; remove Eel", (3, "Nerys")),
        ("mark Gulper dazed --of Eel --end; set Eel --down", (2, "Nerys")),
        ("mark Gulper dazed --of Eel; set Eel --init 15", (1, "Eel")),
        ("mark Gulper dazed --rounds 2; next --round", (3, "Nerys")),
        ("mark Gulper dazed", None),
    ],
)
def test_it_ends_at_its_turn(gm, lines, ended_by):
    play(gm, f"{ORDER}; {lines}")
    assert turn_at_its_end(gm) == ended_by


def test_with_no_order_it_goes_by_the_rounds(gm):
    play(gm, f"{TRIO}; mark Gulper dazed --rounds 2; next; next --round")
    assert marks(gm) == {"dazed": 1}
    assert "Ended for Gulper: dazed." in gm("next --round")
    gm("undo")
    assert marks(gm) == {"dazed": 1}


@pytest.mark.parametrize(
    ("text", "threatens"),
    [
        *((text, False) for text in ("stunned", "Stunned 2", "paralyzed", "paralysed")),
        *((text, False) for text in ("petrified", "unconscious", "incapacitated")),
        *((text, True) for text in ("prone", "not stunned", "7")),
    ],
)
def test_the_helpless_threaten_nobody(gm, text, threatens):
    play(gm, TRIO)
    gm("mark Gulper", text)
    assert gm.json("range Gulper Nerys")["threatens"] == threatens
    assert gm.json("move Nerys B5")["provokes"] == ["Gulper"] * threatens
    play(gm, "undo; set Gulper --con 12")
    gm("unmark Gulper", text)
    assert gm.json("range Gulper Nerys")["threatens"]


def test_a_new_number_replaces_the_old_and_the_first_letters_take_it_off(gm):
    play(gm, f"{TRIO}; mark Gulper Eel frightened 2 --secret; mark Gulper frightened 1")
    assert gm.creature("Gulper")["conditions"] == [
        {"name": "frightened 1", "rounds": None, "secret": True}
    ]
    assert gm("unmark Nerys Gulper fri") == "Unmarked Gulper: frightened.\n"
    assert (marks(gm), marks(gm, "Eel")) == ({}, {"frightened 2": None})
    assert "in quotes" in gm.refused("mark Eel on fire")
    assert "Eel has frightened." in gm.refused("unmark Eel prone")


@pytest.mark.parametrize(
    ("rules", "hit", "said"),
    [
        ("5e", "Gulper 7", "must check: DC 10."),
        ("5e", "Gulper 45", "must check: DC 22."),
        ("5e", "Gulper 61", "must check: DC 30."),
        ("5e", "Gulper 62", "must check: DC 31, or 30 by the rules of 2024."),
        ("5e", "--half Gulper 45", "must check: DC 11."),
        ("d20", "Gulper 45", "is concentrating, and must check."),
        ("5e", "Gulper 99", "was concentrating"),
    ],
)
def test_a_hit_on_one_that_is_concentrating_says_so(gm, rules, hit, said):
    play(gm, f"rules {rules}; {TRIO}; set Gulper --temp-hp 20; mark Gulper concentrating")
    assert said in gm(f"hit {hit}")
    assert "concentrating" not in gm("heal Gulper 5")


def test_a_turns_start_names_the_conditions_and_its_end_those_with_a_save(gm):
    play(gm, f"{ORDER}; mark Gulper prone; mark Gulper 'held, save ends' --rounds 9")
    assert gm("next") == "It is Gulper's turn: prone, held, save ends (9 rd).\n"
    assert gm("next") == "It is Eel's turn. At the end of Gulper's turn: held, save ends.\n"


def test_only_a_value_is_replaced_and_the_rounds_run_on(gm):
    play(gm, f"{TRIO}; mark Gulper 'held by Eel 1'; mark Gulper 'held by Eel 2'")
    gm("mark Gulper bleed 2 --rounds 3")
    assert "bleed 1, in place of bleed 2, for 3 rounds" in gm("mark Gulper bleed 1")
    assert marks(gm) == {"held by Eel 1": None, "held by Eel 2": None, "bleed 1": 3}


def test_one_that_goes_down_stops_concentrating_and_its_areas_are_named(gm):
    play(gm, f"{TRIO}; mark Gulper concentrating; blast emanation 5 --at Gulper --name Gloom")
    assert ("If that ends Gloom" in gm("hit Gulper 99"), marks(gm)) == (True, {})


@pytest.mark.parametrize(
    ("cell", "conditions"),
    [
        ("prone, Stunned (2 Rounds)", [("prone", None, False), ("Stunned", 2, False)]),
        (
            "hexed (Str); frightened (2)",
            [("hexed (Str)", None, False), ("frightened (2)", None, False)],
        ),
        ("charmed (secret, 1 minute)", [("charmed (1 minute)", None, True)]),
        ("doomed (Secret).", [("doomed", None, True)]),
        ("doomed (secretly", [("doomed (secretly", None, True)]),
        ("None", []),
    ],
)
def test_a_files_conditions(gm, tmp_path, cell, conditions):
    (tmp_path / "a.csv").write_text(f'name,Conditions\nEel,"{cell}"\n')
    [eel] = gm.json("load", tmp_path / "a.csv")["creatures"]
    assert [tuple(one.values()) for one in eel["conditions"]] == conditions
