import os
import subprocess
import sys
from xml.etree import ElementTree

import pytest
from rich.cells import cell_len

from depthdie.encounter.store import Store
from depthdie.link.owner import DieStatus, Ownership
from tests.support.gm import Gm

SVG = "{http://www.w3.org/2000/svg}"


@pytest.fixture
def gm(tmp_path, monkeypatch):
    for name in ("NO_COLOR", "FORCE_COLOR", "TTY_COMPATIBLE"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("COLUMNS", "80")
    return Gm(tmp_path / "e.db")


def roster_row(page, name):
    return next(line.split()[2:] for line in page.splitlines() if line.split()[1:2] == [name])


def test_an_empty_encounter_says_how_to_begin(gm):
    assert "depthdie load example:reef" in gm("show")


def test_the_page_tells_the_whole_fight(gm):
    gm("load example:reef")
    gm("down Ila 2")
    gm("up Tove 15")
    gm("blast sphere 5 --at K4-3")
    with Store(gm.path) as store, store.change() as edit:
        edit.notice("Bram's die overruled you.")
    page = gm("show")
    assert page.startswith("Round 1, 11 creatures\n\nFROM ABOVE\n")
    assert "\nFROM THE SIDE\n" in page
    assert "↑To+10" in page
    assert roster_row(page, "Shark") == ["foes", "D4-3", "0/13", "flanked"]
    assert roster_row(page, "Bram") == ["party", "E4-3", "0/14", "flanking"]
    assert roster_row(page, "Tove") == [
        "party",
        "B7+10",
        "15/11",
        "PULL",
        "OFF",
        "TABLE",
        "75",
        "ft",
    ]
    assert "A 5-ft sphere at K4-3 catches Fish1, Fish2, Fish3 and Fish4." in page
    assert "! PULL CHECK: Tove rose 15 cubes, more than Con 11." in page
    assert "! OFF THE TABLE: Tove is at +10" in page
    assert "! Bram's die overruled you." in page


def test_a_creature_that_is_hemmed_in_is_marked_surrounded(gm):
    gm("add Ila --team party --at B2")
    gm("add Kraken --size huge --at A1-1")
    assert "surrounded" in roster_row(gm("show"), "Ila")


def test_it_says_whether_anything_reads_the_dice_and_how_each_is(gm):
    gm("load example:trench")
    for name, digit in zip(("Ila", "Bram", "Coral", "Tove"), "abcd", strict=True):
        gm(f"pair {name} --device {digit * 6}")
    assert "Nothing is reading the dice" in gm("show")
    with Ownership(gm.path, "sync") as ports:
        ports.publish(
            [
                DieStatus("aaaaaa", "COM3", 2),
                DieStatus("bbbbbb", "COM4", 0, online=False),
                DieStatus("cccccc", "COM5", 6),
                DieStatus("dddddd", "COM6", -1, faults=("no panel",)),
                DieStatus("eeeeee", "COM7", 0),
            ],
            ready=True,
        )
        page = gm("show")
    assert "Nothing is reading" not in page
    states = [roster_row(page, name)[3] for name in ("Ila", "Bram", "Coral", "Tove")]
    assert states == ["ok", "LOST", "→+6", "FAULT"]
    assert "dddddd (Tove) on COM6 shows -1. Fault: no panel." in page
    assert "eeeeee (not paired) on COM7" in page


def test_colour_is_for_terminals_that_want_it(gm, monkeypatch):
    gm("add [red]Bob[/] --at A1")
    plain = gm("show")
    assert "\x1b" not in plain
    assert "[red]Bob[/]" in plain
    monkeypatch.setenv("TERM", "xterm-256color")
    monkeypatch.setenv("FORCE_COLOR", "1")
    assert "\x1b[" in gm("show")
    assert "[red]Bob[/]" in gm("show")
    monkeypatch.setenv("NO_COLOR", "1")
    assert gm("show") == plain


@pytest.mark.parametrize("width", [24, 40, 160])
def test_pictures_and_roster_keep_to_the_terminal_even_with_wide_names(gm, monkeypatch, width):
    gm("load example:reef")
    gm(f"add {'人魚🐟' * 20} --at C1")
    monkeypatch.setenv("COLUMNS", str(width))
    lines = gm("show").split("Nothing is reading")[0].splitlines()
    assert max(map(cell_len, lines)) <= width
    assert ("THE SIDE" in lines[2]) == (width == 160)
    ila, mermaid = lines[-13], lines[-2]
    assert cell_len(ila[: ila.index(" C4")]) == cell_len(mermaid[: mermaid.index(" C1")])


def test_beside_the_side_view_the_plans_rows_are_evenly_taller(gm, monkeypatch):
    gm("load example:reef")
    monkeypatch.setenv("COLUMNS", "160")
    rulers = [line[:3].strip() for line in gm("show").splitlines()[4:22]]
    assert rulers == [label for row in range(1, 10) for label in (str(row), "")]


def test_a_heap_of_a_thousand_gives_a_bounded_page(gm):
    gm("add Fish --count 500 --size fine --at C4")
    gm("add Mite --count 500 --size fine --at C4 --team party")
    page = gm("show")
    assert len(page.splitlines()) < 1000 + 150
    assert "too crowded to mark every flank" in page
    assert "No room for" in page


def run_show(gm, *words, **environment):
    command = [sys.executable, "-X", "importtime", "-m", "depthdie", "--encounter", gm.path, "show"]
    environment = {**os.environ, **environment}
    return subprocess.run([*command, *words], capture_output=True, env=environment, check=True)


def test_a_console_without_unicode_gets_ascii_marks(gm):
    gm("load example:reef")
    page = run_show(gm, PYTHONIOENCODING="ascii").stdout.decode("ascii")
    assert "oIl-1 xSh-3" in page
    assert "?" not in page


def test_json_loads_none_of_the_drawing(gm):
    imports = run_show(gm, "--json").stderr.decode()
    assert "depthdie.encounter.report" in imports
    assert not any(f" {name}" in imports for name in ("rich", "depthdie.views", "depthdie.link"))


def test_the_svg_has_shapes_depths_and_any_name_as_text(gm, tmp_path):
    name = "<script>&\"']]>人魚"
    gm("load example:reef")
    gm("add --depth 40", name)
    gm("blast sphere 5 --at K4-3")
    path = tmp_path / "fight.svg"
    assert gm.json("show --svg", path) == gm.json("show")
    svg = ElementTree.parse(path).getroot()
    tokens = {}
    for group in svg.iter(f"{SVG}g"):
        title, shape, *words = group
        tokens.setdefault(title.text, []).append((shape, [word.text for word in words]))
    (plan, depth), (side, _), _ = tokens["Ila"]
    assert (plan.tag, depth) == (f"{SVG}circle", ["Il", "-1"])
    assert plan.get("cx") == side.get("cx")
    assert float(tokens["Coral"][1][0].get("cy")) < float(side.get("cy"))
    assert tokens["Shark"][0][0].tag == f"{SVG}polygon"
    assert [words[0] for _, words in tokens["Serpent"][:6]] == ["Se", "2", "3", "4", "5", "6"]
    texts = [text.text for text in svg.iter(f"{SVG}text")]
    assert {name, "+40", "table top", "foes, K4-3, caught"} <= set(texts)


@pytest.mark.parametrize("adding", [[], ["add A --depth 3"], ["add A --at A1", "add B --at ZZ999"]])
def test_the_svg_of_any_encounter_is_of_a_modest_size(gm, tmp_path, adding):
    for line in adding:
        gm(line)
    assert "Saved the picture" in gm("show --svg", tmp_path / "fight.svg")
    svg = ElementTree.parse(tmp_path / "fight.svg").getroot()
    assert max(map(int, svg.get("viewBox").split())) < 2000
