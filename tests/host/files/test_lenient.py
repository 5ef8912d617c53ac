"""The fields whose names were the GM's own in 0.1.0: read where they can be, and never refused."""

import pytest

from depthdie import files
from depthdie.errors import Refusal
from tests.host.files.reading import read_file

ILA = '[[creature]]\nname = "Ila"\n'


@pytest.mark.parametrize(
    ("heading", "cell", "fields"),
    [
        *(
            (heading, "+2", {"init_bonus": 2})
            for heading in ("Init bonus", "init-bonus", "InitBonus", "Initiative bonus", "Init mod")
        ),
        ("Initiative", "17", {"init": 17}),
        ("Hit points", '"1,200"', {"hp": 1200}),
        ("HP", "—", {}),
        ("Speed (ft)", "30 ft.", {"speed": 30}),
        ("Hidden (y/n)", "Y", {"hidden": True}),
        ("Down", "x", {"down": True}),
        ("Terrain", "TRUE", {"terrain": True}),
        ("Segments", "3.0", {"segments": 3}),
        ("Segment depths", "0 −1", {"segments": 2, "segment_depths": [0, -1]}),
    ],
)
def test_headings_are_read_as_people_write_them(read, heading, cell, fields):
    assert read(f"name,{heading}\nIla,{cell}\n") == ([fields], [])


@pytest.mark.parametrize(
    ("heading", "cell", "cause"),
    [
        ("HP", "6d10+12", "is not a whole number"),
        ("HP", "12/30/2026", "is not a whole number"),
        ("Init", "15.145", "more than two decimals"),
        ("HP", "1.200", "is not a whole number"),
        ("Speed", "9 m, swim 18 m", "gives no speed in feet"),
        ("Init", "late", "is not a whole number"),
        ("Qty", "1d4", "is not a whole number"),
        ("Qty", "5000", "at most 1,000"),
        ("Space", "2", "gives no span"),
        ("Space", "varies", "gives no span"),
        ("Elevation", "high", "gives no depth"),
        ("Depth (ft)", "-900", "past the limit"),
        ("Init", "1d20+2", "is not a whole number"),
        ("Terrain", "ocean", "is neither true nor false"),
        ("HP", "50%", "is not a whole number"),
        ("HP", "40 + 10 a level", "is not a whole number"),
        ("AC", "11 + its level", "is not a whole number"),
        ("Segments", "100", "Use 1 to 64"),
    ],
)
def test_a_value_that_cant_be_read_is_left_with_a_notice(read, heading, cell, cause):
    creatures, (*_, notice) = read(f'name,{heading},con\nIla,"{cell}",12\n')
    assert creatures == [{"con": 12}]
    assert notice.startswith(f"Ignored column B ({heading!r}) at row 2: ")
    assert cause in notice


def test_a_column_has_one_notice_and_its_other_values_are_read(read):
    creatures, notices = read("name,down,hp\nA,yes,1\nB,yse,2\nC,?\nD,?\nE,?\nF,?\n")
    assert creatures == [{"down": True, "hp": 1}, {"hp": 2}, {}, {}, {}, {}]
    assert notices == [
        "Ignored column B ('down') at row 3, row 4, row 5 and 2 more: "
        "'yse' is neither true nor false. Write true or false."
    ]


@pytest.mark.parametrize("typed", ["hp = [12]", "hp = {max = 12}", "hp = true", "hp.max = 12"])
def test_a_toml_value_of_another_kind_is_left_with_a_notice(read, typed):
    creatures, (notice,) = read(f"{ILA}speed = 30\n{typed}\n")
    assert creatures == [{"speed": 30}]
    assert notice.startswith("Ignored the field 'hp' at line 4: ")


@pytest.mark.parametrize(
    ("headings", "cells", "fields", "cause"),
    [
        ("segments,at", "3,C4", {"at": "C4"}, "one square is not enough"),
        ("segments,span", "3,1x1x3", {"span": [1, 1, 3]}, "not a span"),
        ("segments,body", "3,D5 E5", {"body": ["D5", "E5"]}, "2 cubes, not 3"),
        ("segment_depths,body", "1 2,D5 E5", {"body": ["D5", "E5"]}, "its own depths"),
        ("segment_depths,segments", "1 2,3", {"segments": 3}, "2 cubes, not 3"),
    ],
)
def test_a_value_that_conflicts_with_its_row_gives_way(read, headings, cells, fields, cause):
    creatures, (notice,) = read(f"name,{headings},hp\nEel,{cells},9\n")
    assert creatures == [fields | {"hp": 9}]
    assert notice.startswith("Ignored column B")
    assert cause in notice


def test_segments_stand_in_for_the_span_that_a_size_needs(read):
    fields = {"size": "immense", "segments": 3, "hp": 9}
    assert read("name,hp,size,segments\nEel,9,immense,3\n") == ([fields], [])


def test_a_fault_in_a_strict_field_is_still_refused(read):
    with pytest.raises(Refusal, match="row 2, field depth"):
        read("name,hp,at,depth\nIla,3,C4-3,2\n")


def test_of_two_columns_of_one_field_the_first_with_a_value_counts(read):
    creatures, notices = read("name,HP,HP\nA,5,5\nB,,7\nC,1,9\n")
    assert creatures == [{"hp": 5}, {"hp": 7}, {"hp": 1}]
    assert notices == [
        "Ignored column C ('HP') at row 4: The hp is given twice, and the first counts."
    ]
    creatures, (notice,) = read(f"{ILA}hp = 1\nHP = 9\n")
    assert creatures == [{"hp": 1}]
    assert "'HP' at line 4" in notice


def test_a_key_above_the_creatures_is_the_gms_own(read):
    assert read(f'terrain = "reef"\n{ILA}') == ([{}], ["Ignored the field 'terrain'."])


@pytest.mark.parametrize("title", ["Terrain;Speed;Init;HP;Hidden", "Reef,12,30", "Monster,Size"])
def test_a_title_is_taken_for_neither_the_header_nor_a_creature(read, title):
    creatures, (notice,) = read(f"{title}\nname,hp,speed\nIla,3,30\n")
    assert creatures == [{"hp": 3, "speed": 30}]
    assert notice.startswith("Ignored row 1, as a title")


@pytest.mark.parametrize(
    ("heading", "hint"),
    [
        *((own, "") for own in ("Int", "Int mod", "HD", "XP", "Seed", "Dawn", "Fly speed", "_hp")),
        ("Initative", " Did you mean init?"),
        ("Speed (m)", " A speed is given in feet. Convert it, and call it speed."),
    ],
)
def test_a_heading_near_a_field_is_neither_read_nor_refused(read, heading, hint):
    notice = f"Ignored the column {heading!r}.{hint}"
    assert read(f"name,{heading},Depth\nIla,1,-3\n") == ([{"depth": -3}], [notice])


def test_plus_signs_make_a_whole_init_column_a_bonus(read):
    creatures, notices = read("name,Init,Initiative\nA,-1,17\nB,+2,4\n")
    assert creatures == [{"init_bonus": -1, "init": 17}, {"init_bonus": 2, "init": 4}]
    assert notices == ["Read column B ('Init') as init_bonus, since it has plus signs."]


@pytest.mark.parametrize(
    ("text", "fields"),
    [
        (f"{ILA}init = +2\n", {"init_bonus": 2}),
        (f'{ILA}init = "+2"\n', {"init_bonus": 2}),
        ('creature = [{name = "Ila", "Init"=+2}]', {"init_bonus": 2}),
        (f'{ILA}init = 2  # init = +2\n_note = "init = +2"\nhp = +3\n', {"init": 2, "hp": 3}),
    ],
)
def test_a_plus_sign_makes_a_bonus_in_toml_too(read, text, fields):
    assert read(text)[0] == [fields]


@pytest.mark.parametrize(
    ("headings", "cells", "fields"),
    [
        ("HP,Max HP", "12,30", {"hp": 12, "max_hp": 30}),
        ("Max HP,Current HP,Temp HP", "30,12,5", {"hp": 12, "max_hp": 30, "temp_hp": 5}),
        ("HP,HP max", ",30", {"hp": 30}),
        ("HP,Max HP", "0,45 (6d10+12)", {"hp": 0, "max_hp": 45}),
        ("HP", "12/30", {"hp": 12, "max_hp": 30}),
        ("Health", "-3 / 30", {"hp": -3, "max_hp": 30}),
        ("HP/Max HP", "12 of 30", {"hp": 12, "max_hp": 30}),
        ("HP,Avg HP", "40,45", {"hp": 40}),
        ("HP,Max HP", "40,30", {"hp": 40}),
    ],
)
def test_the_maximum_is_kept_beside_the_hit_points(read, headings, cells, fields):
    assert read(f"name,{headings}\nIla,{cells}\n")[0] == [fields]


def test_a_csv_has_only_the_lenient_columns_in_use_and_no_formula(saved):
    fighters = read_file(saved("name,segment_depths\nEel,-2 -3\nIla\n")).fighters
    assert files.file_text(fighters, "csv", {}).splitlines()[1].endswith(",2,'-2 -3,1")
    assert files.file_text(fighters[1:], "csv", {}).splitlines()[0] == (
        "name,team,size,con,at,depth,body,span,weapons,reach,polearm,threatens,flankable,torn,format"
    )
