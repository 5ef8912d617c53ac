"""Cells and columns that could be read two ways."""

import pytest

from depthdie.errors import Refusal
from tests.support.workbooks import xlsx


def table(heading, cells):
    rows = (f'Fish {chr(65 + i)},"{cell}"\n' for i, cell in enumerate(cells))
    return f"name,{heading}\n{''.join(rows)}"


@pytest.mark.parametrize(
    "heading", ["hidden", "hiden", "Is hidden?", "Hidden from players", "Secret"]
)
def test_only_an_empty_cell_or_a_plain_no_is_visible(read, heading):
    hiding = ["TRUE", "Y", "✓", "☑", "hidden", "WAHR", "ja", "yse", "?", "DC 15", "#N/A", "n/a"]
    showing = ["", "no", "FALSE", "0", "-", "☐", "FALSCH"]
    creatures, notices = read(table(heading, hiding + showing))
    assert creatures == [{"hidden": True}] * len(hiding) + [{}] * len(showing)
    assert "hidden for Fish C ('✓')" in " ".join(notices)
    assert ("as hidden. If it is your own" in " ".join(notices)) == (heading != "hidden")


def test_under_visible_only_a_plain_yes_is(read):
    creatures, _ = read(table("Visible", ["yes", "✓", "no", "", "-", "NA"]))
    assert creatures == [{}] * 2 + [{"hidden": True}] * 4


@pytest.mark.parametrize(
    "text",
    [
        "name,hidden,Hidden\nEel,no,yes\n",
        "name,hidden,hiden\nEel,,x\n",
        "name|hidden|_notes\nEel|yes|AC 15, HP 20, Speed 30\n",
        "<Reef fight>\nname,hidden\nEel,x\n",
        '[[creature]]\nname = "Eel"\nhiden = true\n',
        '[[creature]]\nname = "Eel"\nhidden = ["until round 2"]\n',
    ],
)
def test_any_cell_that_may_hide_a_creature_does(read, text):
    assert read(text)[0] == [{"hidden": True}]


@pytest.mark.parametrize(
    "heading", ["_hidden", "Hit Dice", "Ridden by", "Hide armor", "See invisible"]
)
def test_a_heading_of_the_gms_own_hides_nobody(read, heading):
    assert read(table(heading, ["x"]))[0] == [{}]


@pytest.mark.parametrize("cells", [[3, 4, 1], [0, 2, ""], [5, "none"]])
def test_cons_that_may_all_have_lost_their_signs_are_refused(read, cells):
    book = xlsx(Reef=[["name", "Con"], *([f"Fish{i}", cell] for i, cell in enumerate(cells))])
    for content, name in ((table("Con", cells), "f.csv"), (book, "f.xlsx")):
        with pytest.raises(Refusal, match=r"row 2, field con: .* Con mod or Con score"):
            read(content, name=name)


@pytest.mark.parametrize(
    ("text", "con"),
    [
        ("name,Con mod\nEel,3\n", 16),
        ("name,Con score\nEel,3\n", 3),
        ("name,con,format\nEel,3,1\n", 3),
        ("name,con\nEel,3\nIla,14 (+2)\n", 3),
        ('[[creature]]\nname = "Eel"\ncon = 3\n', 3),
    ],
)
def test_a_small_con_loads_once_it_has_one_meaning(read, text, con):
    assert read(text)[0][0] == {"con": con}


@pytest.mark.parametrize(
    ("heading", "cells"),
    [("Depth (ft)", [30, 60]), ("Depth in feet", [0, 60]), ("Depth", ["30 ft", "60'"])],
)
def test_depths_in_feet_with_no_sign_are_refused(read, heading, cells):
    with pytest.raises(Refusal, match=r"field depth: .* Write -\d0.* or head it Elevation"):
        read(table(heading, cells))


@pytest.mark.parametrize(
    ("heading", "cells", "depths"),
    [
        ("Depth (ft)", [30, -60], [6, -12]),
        ("Depth (ft)", ["+30", "0"], [6, 0]),
        ("Depth", ["30 ft", "10 ft below"], [6, -2]),
        ("Elevation", [30, 60], [6, 12]),
        ("Depth", [3, 6], [3, 6]),
    ],
)
def test_depths_load_once_they_have_one_meaning(read, heading, cells, depths):
    assert [one.get("depth", 0) for one in read(table(heading, cells))[0]] == depths


@pytest.mark.parametrize("heading", ["Number", "No.", "#"])
@pytest.mark.parametrize(
    ("cells", "total"),
    [
        *(([3], 3), ([4, 1], 5), ([1, 1, 3], 5), ([1, 6, 2], 9), (["x2", ""], 3), ([2, 3], 5)),
        *(([1, 2], 2), ([3, 1, 2], 3), ([1, 2, 4, 5], 4), ([101, 140], 2), (["A1", "2"], 2)),
        ([3, 9, 12, 20, 21, 40], 6),
    ],
)
def test_a_column_of_numbers_is_a_count_unless_it_could_number_the_rows(
    read, heading, cells, total
):
    creatures, notices = read(table(heading, cells))
    assert len(creatures) == total
    assert ("as the count" if total > len(cells) else "call it count") in " ".join(notices)


@pytest.mark.parametrize(
    ("rows", "total"), [("1,Ila\n3,Bram", 2), ("7,Eel", 1), ("4,Eel\n1,Hag", 5)]
)
def test_numbers_that_rise_down_the_first_column_are_no_count(read, rows, total):
    assert len(read(f"#,name\n{rows}\n")[0]) == total


def test_numbers_beside_a_count_or_beside_namesakes_are_no_count(read):
    assert len(read("#,name,qty\n4,Eel,2\n")[0]) == 2
    with pytest.raises(Refusal, match="'Eel' is already at row 2"):
        read("name,#\nEel,1\nEel,2\nCrab,1\n")


@pytest.mark.parametrize("heading", ["con", "size", "hp", "reach", "depth", "at"])
def test_both_ways_to_write_not_available_are_alike(read, heading):
    first, *others = read(table(heading, ["n/a", "NA", "N/A"]))[0]
    assert others == [first] * 2


def test_a_number_in_scientific_form_is_that_number_but_a_name_is_text(read, gm, saved):
    text = "name;con;hp;qty;Elevation\n1E2;1,2E+01;1.15E+02;2E0;-1.5E+01\n"
    assert read(text)[0] == [{"con": 12, "hp": 115, "depth": -3}] * 2
    assert gm.json("load", saved("name,team\n1E2,3E1\n"))["creatures"][0]["team"] == "3E1"
