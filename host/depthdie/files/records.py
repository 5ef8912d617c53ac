"""The form into which every format is read: each creature's values as text, with their places."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from depthdie.encounter.fields import FIELDS
from depthdie.encounter.game import READERS, Choices, under
from depthdie.encounter.model import MAX_CREATURES, Table
from depthdie.errors import Refusal
from depthdie.notation import parse_whole, quoted

FORMAT = 1  # The version of TOML and CSV files. One that gives none has version 1.
FORMAT_FIELD = "format"
MAX_RECORDS = 20_000  # In a file that creatures are picked from.

# A bad value refuses the file only in these fields. Never add to them: 0.1.0 ignored every other
# column, and a file that it loaded must still load.
STRICT_FIELDS = (
    *("name", "team", "size", "con", "at", "depth", "body", "span", "weapons", "reach"),
    *("polearm", "threatens", "flankable", "torn"),
)
LENIENT_FIELDS = tuple(field for field in FIELDS if field not in STRICT_FIELDS)
_BLOCK_LABELS = {
    "ac": "AC",
    "con_mod": "Con modifier",
    "dex": "Dex",
    "init_extra": "addition to Dex",
}


class BadFile(Refusal):
    def __init__(self, where: str, message: str) -> None:
        super().__init__(message)
        self.where = where


class Cell(NamedTuple):
    role: str  # A field, or one of `values.SOURCES`.
    column: str  # Such as "column D ('HP')", or in TOML "the field 'hp'".
    where: str
    text: str  # Never blank.
    strict: bool = False  # Whether a value that can't be read refuses the file.


class Record(NamedTuple):
    where: str  # Such as "row 4".
    name: str
    cells: Callable[[], list[Cell]]  # Only called for a creature that is loaded. It may refuse.


class RecordTable(NamedTuple):
    """The creatures of one file, or of one sheet of a workbook."""

    records: Sequence[Record]
    notices: Callable[[Collection[str]], list[str]]  # What was ignored, given the columns used.
    # The label and the text of every cell that has a role, picked or not.
    column: Callable[[str], list[tuple[str, str]]] = lambda _: []
    has_blocks: bool = False  # Stat blocks, and not rows under the GM's own headings.
    is_export: bool = False  # It gives its `format`.
    may_lose_signs: bool = False  # A spreadsheet saves +3 as 3.
    may_lose_values: bool = False  # A formula that was never worked out reads as empty.
    rules: Choices | None = None  # What the file says of the game, the floor and the surface.
    source: str = ""  # The file, and the sheet if it has several.


def block_cells(values: Mapping[str, str | None], where: str) -> list[Cell]:
    """The cells of a stat block, from its values by role. Only a bad name refuses the file."""
    return [
        Cell(role, f"the {_BLOCK_LABELS.get(role, role)}", where, text, strict=role == "name")
        for role, text in values.items()
        if text
    ]


@contextmanager
def errors_in_file(source: str) -> Iterator[None]:
    """Puts the file and the place in front of the message of any `BadFile`."""
    try:
        yield
    except BadFile as fault:
        place = f"{source}, {fault.where}" if fault.where else source
        raise Refusal(f"{place}: {fault}") from fault


def matches_by_line(pattern: re.Pattern[str], text: str) -> Iterator[tuple[int, re.Match[str]]]:
    """Each match, after the number of the line on which it starts."""
    line, at = 1, 0
    for found in pattern.finditer(text):
        line += text.count("\n", at, found.start())
        at = found.start()
        yield line, found


def check_format(typed: str, where: str) -> None:
    where = f"{where}, field {FORMAT_FIELD}"
    try:
        version = parse_whole(typed)
    except Refusal:
        version = 0
    if version < 1:
        raise BadFile(where, f"{quoted(typed)} is not a format version. Write 1, or leave it out.")
    if version > FORMAT:
        raise BadFile(
            where,
            f"This is format {version}, from a newer depthdie, and this one reads format {FORMAT}. "
            "Upgrade depthdie to load it.",
        )


def with_choice(choices: Choices, key: str, typed: str) -> Choices:
    """Refuses a value that can't be read, or that conflicts with the others."""
    choices = {**choices, key: READERS[key](typed)}
    under(Table(), choices)
    return choices


def most_records(picking: bool) -> int:
    return MAX_RECORDS if picking else MAX_CREATURES


def too_many_creatures(where: str, picking: bool) -> BadFile:
    if picking:
        return BadFile(
            where,
            f"A file to pick from has at most {MAX_RECORDS:,} creatures, and this one has more. "
            "Split it in two.",
        )
    return BadFile(
        where,
        f"An encounter holds at most {MAX_CREATURES:,} creatures, and this file has more. "
        'Take those that you need with --pick, such as --pick "Giant Shark:2".',
    )
