from types import SimpleNamespace

import pytest
from python_calamine import SheetVisibleEnum

from depthdie.errors import Refusal
from tests.support.workbooks import ods, xlsx, zipped

ROWS = [
    ["The reef"],
    [],
    ["", "Name", "Con", "Reach (ft)", "Hidden", "Qty"],
    ["", "Ila", 12, "10 feet", True],
    ["", 7, "14 (+2)", 5, "", 2],
]
CREATURES = [{"con": 12, "reach": 10, "hidden": True}, *[{"con": 14, "reach": 5}] * 2]


@pytest.mark.parametrize("kind", [xlsx, ods])
def test_a_workbook_loads_as_its_csv_does(read, kind):
    text = "".join(",".join(map(str, row)) + "\n" for row in ROWS)
    creatures, notices = read(kind(Reef=ROWS), name=f"fight.{kind.__name__.upper()}")
    assert creatures == CREATURES
    assert notices == read(text)[1]


def test_a_merged_cell_counts_for_each_row_and_any_default_is_named(read):
    rows = [["Name", "Size", "Team"], [], ["Ila", "large", "party"], ["Bram"], [], ["Eel"]]
    book = xlsx(["A1:A2", "B3:B5", "C3:C4", "Z90:Z99"], Reef=rows)
    creatures, notices = read(book, name="f.xlsx")
    assert creatures == [*[{"size": "large", "team": "party"}] * 2, {}]
    assert "Took the default size, medium, for Eel." in notices


def test_a_merged_value_may_look_like_a_heading(read):
    book = xlsx(["B2:B3"], Reef=[["Name", "Team"], ["Ila", "npc"], ["Bram"]])
    assert read(book, name="f.xlsx")[0] == [{"team": "npc"}] * 2


def test_a_merged_cell_counts_for_each_row_of_an_ods(read):
    party, hidden = ("party", 'rows-spanned="2"'), ("yes", 'rows-spanned="2"')
    gap = ("", 'columns-repeated="2"')
    rows = [["Team", "Name", gap, "Hidden"], 3, [party, "Ila"], [None, "Bram"]]
    rows += [["", "Eel1", gap, hidden], ["", "Eel2", gap, None], ["", "Crab"], 1_000_000]
    creatures, _ = read(ods(Notes=[["Session 3"]], Reef=rows), name="f.ods")
    assert creatures == [*[{"team": "party"}] * 2, *[{"hidden": True}] * 2, {}]


@pytest.mark.parametrize("cell", ["#N/A", "=TRUE()"])
def test_a_formula_with_no_value_is_an_empty_cell_but_it_hides(read, cell):
    book = xlsx(Reef=[["Name", "Con", "Team", "Hidden"], ["Eel", cell, cell, cell]])
    assert read(book, name="f.xlsx")[0] == [{"hidden": True}]


def test_the_only_sheet_of_creatures_is_loaded_and_the_others_are_named(read):
    creatures, notices = read(xlsx(Foes=[["Foe"], ["Eel"]], Empty=[], Reef=ROWS), name="f.xlsx")
    assert creatures == CREATURES
    assert notices[0].startswith("Ignored the sheet 'Foes' and 'Empty'")


@pytest.mark.parametrize(
    ("words", "names"),
    [
        ("--sheet wreck", ["Eel"]),
        ("--sheet Party Wreck", ["Ila", "Eel"]),
        ("--sheet Party --sheet Wreck example:ceph --pick Eel", ["Eel"]),
    ],
)
def test_of_several_sheets_the_gm_says_which(gm, saved, words, names):
    path = saved(xlsx(Party=[["name"], ["Ila"]], Wreck=[["name"], ["Eel"]]), "f.xlsx")
    assert "sheets 'Party' and 'Wreck'. Say which to load, as in --sheet" in gm.refused(
        "load", path
    )
    assert "no sheet 'Reef'. Use 'Party' or 'Wreck'" in gm.refused("load --sheet Reef", path)
    loaded = gm.json("load", path, *words.split())
    assert [one["name"] for one in loaded["creatures"]] == names


def test_a_sheet_that_is_named_is_never_passed_over(gm, saved):
    assert "Only a workbook has sheets" in gm.refused("load example:reef --sheet Reef")
    path = saved(xlsx(Notes=[["Session 3"]], Reef=ROWS), "f.xlsx")
    assert "sheet 'Notes', row 1: No column" in gm.refused("load", path, "--sheet", "Notes", "Reef")


REEF = SimpleNamespace(name="Reef", visible=SheetVisibleEnum.Visible)
FAR = {
    "xlsx": xlsx(Reef={1: ["name"], 2: ["Ila"], 65536: [""] * 255 + ["x"]}),
    "ods": ods(Reef=[["name"], ["Ila"], 65533, [("", 'columns-repeated="255"'), "x"]]),
    "xls": b"\xd0\xcf\x09\x08\x10\0\0\x06\x10\0..\0\x02\x0e\0\0\0\0\0\0\0\1\0\0\0\0\1\0\0",
    "xlsb": zipped(
        {"xl/worksheets/sheet1.bin": b"\x81\1\0\x94\1\x10\0\0\0\0\xff\xff\0\0\0\0\0\0\xff\0\0\0"}
    ),
}


@pytest.mark.parametrize("kind", FAR)
def test_a_stray_cell_is_named_before_the_sheet_takes_any_memory(read, monkeypatch, kind):
    book = SimpleNamespace(sheet_names=["Reef"], sheets_metadata=[REEF])  # It can open no sheet.
    monkeypatch.setattr("depthdie.files.grids.workbook.load_workbook", lambda _: book)
    with pytest.raises(Refusal, match="runs to IV65536"):
        read(FAR[kind], name=f"f.{kind}")


def test_a_stray_cell_in_another_sheet_does_no_harm(gm, saved):
    path = saved(xlsx(Old={1: ["name"], 65536: [""] * 255 + ["x"]}, Reef=ROWS), "f.xlsx")
    assert len(gm.json("load --sheet Reef", path)["creatures"]) == 3
    assert "sheet 'Old': A sheet runs to" in gm.refused("load --sheet Reef Old", path)


def test_a_far_cell_with_only_a_format_is_no_stray(read):
    book = xlsx(Reef={1: ["name"], 2: ["Ila"], 65536: [""] * 256})
    assert read(book, name="f.xlsx")[0] == [{}]


def test_a_pick_looks_in_every_sheet_and_a_bad_one_cant_spoil_it(read):
    book = xlsx(Bad=[["name", "conn"], ["Fry"]], Reef=ROWS, Wreck=[["name", "con"], ["Eel", 9]])
    creatures, notices = read(book, "Eel", "Ila", name="f.xlsx")
    assert creatures == [{"con": 9}, CREATURES[0]]
    assert "sheet 'Bad', row 1, field 'conn'" in notices[0]
    with pytest.raises(Refusal, match="sheets 'Bad', 'Reef' and 'Wreck'"):
        read(book, name="f.xlsx")


@pytest.mark.parametrize(
    ("rows", "words"),
    [
        ([], "The sheet is empty"),
        ([["Ila", 12]], "row 1: No column is headed name"),
        ([[], ["name", "con"], ["Ila", 100]], "row 3, field con"),
    ],
)
def test_a_fault_has_its_row_as_the_spreadsheet_counts(read, rows, words):
    with pytest.raises(Refusal, match=words):
        read(xlsx(Reef=rows), name="f.xlsx")


@pytest.mark.parametrize("kind", [xlsx, ods])
def test_a_workbook_that_is_cut_short_is_refused(read, kind):
    with pytest.raises(Refusal, match="can't be read as a workbook"):
        read(kind(Reef=ROWS)[:-200], name=f"f.{kind.__name__}")
