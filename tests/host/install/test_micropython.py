"""`flash` recommends only what docs/emulator.md says has run."""

import re
from pathlib import Path

from depthdie.boards import load_board
from depthdie.install.micropython import how_to_get

PAGE = (Path(__file__).parents[3] / "docs" / "emulator.md").read_text(encoding="utf-8")


def test_a_pico_is_told_to_get_the_newest_version_that_has_run():
    minors = re.findall(r"^\| 1\.(\d+)\.\d+ for `RPI_PICO` \| The emulator", PAGE, re.MULTILINE)
    assert f"MicroPython 1.{max(map(int, minors))} " in how_to_get(load_board("pico"))


def test_an_esp32_is_told_that_no_build_has_run():
    assert "no ESP32 build has been tested" in how_to_get(load_board("xiao-c3"))
