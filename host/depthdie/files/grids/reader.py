"""A header row, then a row for each creature: a CSV, or a sheet of a workbook."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import islice
from typing import NamedTuple

from depthdie.encounter.fields import FieldError, read_sheet
from depthdie.encounter.game import READERS, Choices
from depthdie.errors import Refusal
from depthdie.files.grids.headings import Headings
from depthdie.files.grids.roles import field_named, fields_named
from depthdie.files.records import (
    FORMAT_FIELD,
    BadFile,
    Cell,
    Record,
    RecordTable,
    check_format,
    most_records,
    too_many_creatures,
    with_choice,
)
from depthdie.files.writing import TEXT_FIELDS, without_apostrophe
from depthdie.notation import column_name, quoted

MOST_TITLE_ROWS = 30
EXAMPLE = "such as: name,team,con,at"

_MOST_COLUMNS = 1000
_MOST_ROWS = 50_000  # With the empty ones.
TOO_MANY_CELLS = "There are far more cells than an encounter has. Check that it is the right file."


class Row(NamedTuple):
    where: str  # Such as "row 4", as a spreadsheet counts.
    cells: Sequence[str]
    fault: str = ""  # Why the cells can't be trusted.


class NoCreatures(BadFile):
    """The file or sheet is not a table of creatures."""


def header_score(cells: Sequence[str]) -> tuple[bool, float]:
    """How much a row looks like the header: whether it has `name`, then how many fields."""
    headings = list(filter(None, cells[:_MOST_COLUMNS]))
    fields = set(fields_named(headings)) - {None}
    score = len(fields) + ("name" in fields) + (len(cells) > 1) / 2 if fields else 0
    return "name" in map(field_named, headings), score


def read(titles: Sequence[Row], rows: Iterator[Row], picking: bool) -> RecordTable:
    """`rows` start at the header. With `picking`, no other row is checked until it is read."""
    header = next(rows)
    most = most_records(picking)
    nonblank = (row for row in _bounded(rows) if any(map(str.strip, row.cells)))
    body = list(islice(nonblank, 2 * most))  # Some may be remarks.
    if not picking:
        _check_version(header, body)
    grid = _Grid(header)
    for title in titles:
        grid.skip_title(title, picking)
    records = [record for row in body if (record := grid.record(row))]
    if len(records) > most or len(body) == 2 * most:
        raise too_many_creatures(body[most].where, picking)
    is_empty_export = not body and FORMAT_FIELD in map(field_named, header.cells)
    if not records and not is_empty_export:
        raise NoCreatures("", "There are no creatures under the header. Add a row for each.")
    return RecordTable(
        records,
        grid.notices,
        grid.column,
        is_export=FORMAT_FIELD in map(field_named, header.cells),
        may_lose_signs=True,
        rules=grid.choices(body),
    )


def _bounded(rows: Iterator[Row]) -> Iterator[Row]:
    yield from islice(rows, _MOST_ROWS)
    if row := next(rows, None):
        raise BadFile(row.where, TOO_MANY_CELLS)


def _check_version(header: Row, body: list[Row]) -> None:
    """Runs before the other checks, because a newer format may have columns that they refuse."""
    for column, heading in enumerate(header.cells):
        if field_named(heading) == FORMAT_FIELD:
            for row in body:
                typed = "".join(row.cells[column : column + 1])
                if typed.strip() and typed != heading and not row.fault:
                    check_format(typed, row.where)
            return


class _Grid:
    def __init__(self, header: Row) -> None:
        self._header = [cell.strip() for cell in header.cells]
        while self._header and not self._header[-1]:
            self._header.pop()
        if len(self._header) > _MOST_COLUMNS:
            raise BadFile(
                header.where,
                f"There are more than {_MOST_COLUMNS:,} columns. Delete those that are not needed.",
            )
        self._headings = Headings("column", "start its heading with _", [self._header])
        self._strict: dict[str, int] = {}  # Each field's column.
        self._rows: list[Row] = []  # Those that are creatures.
        self._skipped: list[Row] = []
        self._columns_without_heading: set[int] = set()
        self._columns_of_choices: dict[str, str] = {}  # By label: any notice.
        labels = list(map(self._label, range(len(self._header))))
        self._columns = self._headings.columns(self._header, labels, [header.where] * len(labels))
        for i, column in enumerate(self._columns):
            if column.strict and (first := self._strict.setdefault(column.role, i)) != i:
                raise BadFile(
                    f"{header.where}, field {column.role}",
                    f"Columns {column_name(first + 1)} and {column_name(i + 1)} both give the "
                    f"{column.role}. Keep only one.",
                )
        if "name" not in self._strict:
            raise NoCreatures(
                header.where,
                f"No column is headed name. Put a header row above the creatures, {EXAMPLE}",
            )
        if header.fault:
            raise BadFile(header.where, header.fault)

    def _label(self, column: int) -> str:
        return f"column {column_name(column + 1)} ({quoted(self._header[column])})"

    def cell(self, row: Row, field: str) -> str:
        column = self._strict.get(field, len(row.cells))
        return without_apostrophe(row.cells[column]) if column < len(row.cells) else ""

    def column(self, role: str) -> list[tuple[str, str]]:
        return [
            (column.label, without_apostrophe(text))
            for i, column in enumerate(self._columns)
            if column.role == role
            for row in self._rows
            if i < len(row.cells) and (text := row.cells[i])
        ]

    def _fields(self, row: Row) -> dict[str, str]:
        fields = (field for field in self._strict if field != FORMAT_FIELD)
        return {field: text for field in fields if (text := self.cell(row, field))}

    def choices(self, body: list[Row]) -> Choices:
        """The rules that all rows agree on. Outside an export, `floor` may be the GM's own."""
        choices: Choices = {}
        for column, heading in enumerate(self._header):
            key = heading.casefold()
            if key == "rules" or (key in READERS and FORMAT_FIELD in self._strict):
                cells = (cell.strip() for row in body for cell in row.cells[column : column + 1])
                typed, label = {cell.casefold() for cell in cells} - {"", key}, self._label(column)
                self._columns_of_choices[label] = ""
                try:
                    if len(typed) > 1:
                        raise Refusal("Its rows differ, and a fight has only one.")
                    choices = with_choice(choices, key, *typed) if typed else choices
                except Refusal as cause:
                    self._columns_of_choices[label] = f"Ignored {label}: {cause}"
        return choices

    def skip_title(self, row: Row, picking: bool) -> None:
        """Ignores a row above the header, or refuses it if sorting has left a creature there."""
        fields = self._fields(row)
        enough = min(3, len(self._strict.keys() - {FORMAT_FIELD}))
        with suppress(FieldError):
            non_text_fields = fields.keys() - TEXT_FIELDS
            if "name" in fields and non_text_fields and len(fields) >= enough and not picking:
                read_sheet(fields)
                raise BadFile(
                    row.where,
                    f"{quoted(fields['name'])} looks like a creature, but is above the header. "
                    "Move the header row to the top.",
                )
        self._skipped.append(row)

    def record(self, row: Row) -> Record | None:
        name, cells = self.cell(row, "name"), row.cells
        is_header = name == self._header[self._strict["name"]] and len(self._strict) > 1
        if is_header and [cell.strip() for cell in cells[: len(self._header)]] == self._header:
            return None  # A repeated header, from two files that were joined.
        if name[:3] in ("---", ":--") and not "".join(cells).strip("-: "):
            return None  # The line under a Markdown table's header.
        if cells[0].lstrip().startswith("# ") and not "".join(cells[1:]).strip():
            self._skipped.append(row)
            return None
        self._rows.append(row)
        return Record(row.where, name, partial(self._cells, row))

    def _cells(self, row: Row) -> list[Cell]:
        if row.fault:
            raise BadFile(row.where, row.fault)
        nonblank = {
            i: text for i, cell in enumerate(row.cells) if (text := without_apostrophe(cell))
        }
        if past := [column for column in nonblank if column >= len(self._header)]:
            raise BadFile(
                f"{row.where}, column {column_name(past[0] + 1)}",
                f"{quoted(row.cells[past[0]])} lies past the last heading. Give its column a "
                "heading, or put quotes around a cell that has a separator in it.",
            )
        if version := self.cell(row, FORMAT_FIELD):
            check_format(version, row.where)
        fields = self._fields(row)
        name = fields.get("name", "")
        if name.casefold().rstrip("s:") in ("total", "sum") and not {"team", "at"} & fields.keys():
            raise BadFile(
                f"{row.where}, field name",
                f"{quoted(name)} may be a row of sums. Delete it, or give the creature a team.",
            )
        self._columns_without_heading.update(
            column for column in nonblank if not self._header[column]
        )
        return [
            cell
            for i, column in enumerate(self._columns)
            for cell in column.cells(nonblank.get(i, ""), row.where)
        ]

    def notices(self, used: Collection[str]) -> list[str]:
        notices = [
            f"Ignored {row.where}, as a title or a remark: {quoted(text)}."
            for row in self._skipped[:MOST_TITLE_ROWS]
            if (text := " ".join(filter(None, row.cells)).strip())
        ]
        notices += [
            f"Ignored column {column_name(column + 1)}, which has no heading."
            for column in sorted(self._columns_without_heading)
        ]
        notices += filter(None, self._columns_of_choices.values())
        return notices + self._headings.notices({*used, *self._columns_of_choices})
