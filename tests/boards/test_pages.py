"""The manual's pictures, lists and examples agree with the board files."""

import re
from dataclasses import replace
from xml.etree import ElementTree

import pytest

from depthdie.boards import load_board
from depthdie.errors import Refusal
from docs.tools import pico_wiring, xiao_wiring
from docs.tools.board_pages import DOCS, board_section, generated_files, xiao_wires


def wired_pads(svg):
    """The pad on which each drawn wire starts."""
    shapes = {shape.get("id", ""): shape for shape in ElementTree.fromstring(svg)}
    pads = {f"M{s.get('cx')},{s.get('cy')}": name[4:] for name, s in shapes.items() if name}
    starts = {name[5:]: s.get("d").split()[0] for name, s in shapes.items() if name[:5] == "wire-"}
    return {name: pads[start] for name, start in starts.items() if start in pads}


def wired_pins(board):
    return {name: int(pin) for name, pin in wired_pads(pico_wiring.wiring_svg(board)).items()}


def test_the_committed_picture_and_lists_are_current():
    stale = [p.name for p, text in generated_files().items() if p.read_text("utf-8") != text]
    assert not stale, "The board files have changed: run `make boards`."


def test_the_picture_wires_the_picos_physical_pins():
    screen = {"GND": 3, "VCC": 36, "SDA": 6, "SCL": 7}
    buttons = {"up": 14, "down": 15, "ok": 16, "buttons-GND": 18}
    assert wired_pins(load_board("pico")) == screen | buttons


def test_the_picture_and_the_list_follow_a_moved_button():
    moved = replace(load_board("pico"), buttons={"up": 16, "down": 28})

    assert (wired_pins(moved)["up"], wired_pins(moved)["down"]) == (21, 34)
    assert "ok" not in wired_pins(moved)
    assert "DOWN GP28 (pin 34)" in board_section(moved)


def test_the_picture_wires_the_xiaos_pads_as_its_board_file_labels_them():
    board = load_board("xiao-c3")
    drawn = {name.lower(): pad for name, pad in wired_pads(xiao_wiring.wiring_svg(board)).items()}
    assert drawn == board.labels | {"gnd": "GND", "vcc": "3V3"}


def test_the_xiaos_picture_and_list_follow_a_moved_button():
    moved = replace(load_board("xiao-c3"), buttons={"up": 21, "down": 5})

    assert wired_pads(xiao_wiring.wiring_svg(moved))["up"] == "D6"
    assert "- UP button: D6 (GPIO21)" in xiao_wires(moved)


def test_the_sticks_list_has_its_power_chip():
    assert "Power chip: SDA GPIO47" in board_section(load_board("m5sticks3"))


def test_only_a_pico_gets_pico_pin_numbers():
    assert "(pin " in board_section(load_board("pico-oled-1.3"))
    assert "(pin " not in board_section(load_board("rp2040-zero"))


def test_the_manuals_example_loads_and_its_refusal_is_real(tmp_path, monkeypatch):
    blocks = dict(re.findall(r"```(\w+)\n(.*?)```", (DOCS / "boards.md").read_text("utf-8"), re.S))
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.toml").write_text(blocks["toml"])
    assert load_board("mine.toml").panel.pins == {"sda": 26, "scl": 27}

    (tmp_path / "mine.toml").write_text(blocks["toml"].replace("up = 2", "up = 27"))
    with pytest.raises(Refusal, match=re.escape(blocks["text"].strip())):
        load_board("mine.toml")
