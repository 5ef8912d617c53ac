"""The menu that docs/die.md describes, really pressed."""

import re
from pathlib import Path

import pytest

from tests.support.reading import chosen, says
from tests.support.table import play

MANUAL = Path(__file__).parents[2] / "docs" / "die.md"


def rows_after(words):
    [rows] = re.findall(rf"^- {words}: (.*)\.$", MANUAL.read_text("utf-8"), re.MULTILINE)
    return rows.split(", ")


@pytest.mark.parametrize(
    ("square", "words"),
    [("", "With no square"), ("--at D4", "With a square")],
    ids=["no square", "a square"],
)
def test_each_row_is_where_the_manual_says(lay_table, square, words):
    die = lay_table().add("Ila", square)
    rows = rows_after(f"{words}, it starts") + rows_after("It goes on")
    for button, expected in (("down", [*rows[1:], rows[0]]), ("up", rows[::-1])):
        play(die, "hold-ok")
        assert chosen(die, rows[0])
        for row in expected:
            play(die, button)
            assert chosen(die, row), row
        die.press("hold-ok")
        assert says(die, "Ila")
