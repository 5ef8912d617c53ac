"""An encounter as a spreadsheet saves it: a header row, then a row for each creature."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import islice
from typing import Any

from depthdie.encounter.model import MAX_CREATURES
from depthdie.encounter.sheet import FieldError, read_sheet
from depthdie.files.csv_rows import Row, inked_lines, rows
from depthdie.files.headings import Headings, field_named
from depthdie.files.lenient import LENIENT_FIELDS, STRICT_FIELDS, LenientValue
from depthdie.files.records import (
    FORMAT,
    FORMAT_FIELD,
    BadFile,
    Record,
    check_format,
    too_many_creatures,
)
from depthdie.notation import column_name, quoted

_SEPARATORS = ",;\t|"
_MOST_TITLE_ROWS = 30
_MOST_COLUMNS = 300
_TEXT_FIELDS = ("name", "team")
_EXAMPLE = "such as: name,team,con,at"
# What a spreadsheet would run as a formula, or turn into a number, a date or a truth value.
_NOT_TEXT = re.compile(
    r"'*(?:[-=+@\uff0d\uff1d\uff0b\uff20\u2212]|[.$]?[0-9][-+0-9.,/:%e ]*$|true$|false$)", re.I
)


def read(text: str) -> tuple[list[Record], list[str]]:
    lines = inked_lines(text)
    separators = _SEPARATORS
    if lines and (declared := re.match(r'"?sep=([^\w\n" ])"?[,;]*$', lines[0][1], re.I)):
        separators, lines = declared[1], lines[1:]
    if not lines:
        raise BadFile("", f"The file is empty. Start it with a header row, {_EXAMPLE}")
    separator, header_line = _find_header(lines, separators)
    titles = rows([line for line in lines if line[0] < header_line], separator, strict=False)
    table = rows([line for line in lines if line[0] >= header_line], separator)
    header = next(table)
    body = list(islice((row for row in table if "".join(row.cells).strip()), 2 * MAX_CREATURES))
    _check_version(header, body)
    sheet = _Sheet(header)
    for title in titles:
        sheet.skip_title(title)
    records = [record for row in body if (record := sheet.record(row))]
    if len(body) == 2 * MAX_CREATURES:
        raise too_many_creatures(body[MAX_CREATURES].where)
    is_empty_export = not body and FORMAT_FIELD in map(field_named, header.cells)
    if not records and not is_empty_export:
        raise BadFile("", "There are no creatures under the header. Add a row for each.")
    return records, sheet.notices()


def write(creatures: Sequence[Mapping[str, Any]], separator: str) -> str:
    in_use = (field for field in LENIENT_FIELDS if any(field in one for one in creatures))
    fields = [*STRICT_FIELDS, *in_use]
    table = [[*fields, FORMAT_FIELD]]
    for creature in creatures:
        table.append([*(_cell(field, creature.get(field)) for field in fields), str(FORMAT)])
    return "".join(separator.join(row) + "\r\n" for row in table)


def _cell(field: str, value: Any) -> str:
    if isinstance(value, list):
        value = ("x" if field == "span" else " ").join(map(str, value))
    if field not in (*_TEXT_FIELDS, "segment_depths") or value is None:  # -2 -3 is a formula.
        return "" if value is None else str(value).lower() if value in (True, False) else str(value)
    text = "'" * bool(_NOT_TEXT.match(value)) + str(value)
    # Any separator is quoted: a spreadsheet may split on another one than ours.
    needs_quotes = any(character in text for character in _SEPARATORS + '"')
    return '"' + text.replace('"', '""') + '"' if needs_quotes else text


def _unguarded(cell: str) -> str:
    """Takes off the apostrophe that keeps a cell text, and no other."""
    cell = cell.strip()
    return cell[1:] if cell.startswith("'") and _NOT_TEXT.match(cell[:200], 1) else cell


def _find_header(lines: list[tuple[int, str]], separators: str) -> tuple[str, int]:
    """The separator and the line that name the most fields."""
    best, found = 0.0, (separators[0], lines[0][0])
    for number, line in lines[: _MOST_TITLE_ROWS + 1]:
        for separator in separators:
            with suppress(BadFile):
                cells = next(rows([(number, line[:20_000])], separator, strict=False)).cells
                fields = {field_named(cell) for cell in cells[:_MOST_COLUMNS] if cell} - {None}
                score = len(fields) + ("name" in fields) + (len(cells) > 1) / 2 if fields else 0
                if score > best:
                    best, found = score, (separator, number)
    return found


def _check_version(header: Row, body: list[Row]) -> None:
    """First, because a newer format may have columns that this one would refuse."""
    for column, heading in enumerate(header.cells):
        if field_named(heading) == FORMAT_FIELD:
            for row in body:
                typed = "".join(row.cells[column : column + 1])
                if typed.strip() and typed != heading:
                    check_format(typed, row.where)
            return


class _Sheet:
    def __init__(self, header: Row) -> None:
        self._header = [cell.strip() for cell in header.cells]
        while self._header and not self._header[-1]:
            self._header.pop()
        self._headings = Headings("column", "start its heading with _")
        self._columns: dict[str, int] = {}
        self._lenient: dict[int, str] = {}
        self._skipped: list[Row] = []
        self._unheaded: set[int] = set()
        if len(self._header) > _MOST_COLUMNS:
            raise BadFile(
                header.where,
                f"There are more than {_MOST_COLUMNS} columns. Delete those that are not needed.",
            )
        for column, heading in enumerate(self._header):
            field = self._headings.field(heading, header.where) if heading else None
            if field in LENIENT_FIELDS:
                self._lenient[column] = field
            elif field and self._columns.setdefault(field, column) != column:
                first, second = column_name(self._columns[field] + 1), column_name(column + 1)
                raise BadFile(
                    f"{header.where}, field {field}",
                    f"Columns {first} and {second} both give the {field}. Keep only one.",
                )
        if "name" not in self._columns:
            raise BadFile(
                header.where,
                f"No column is headed name. Put a header row above the creatures, {_EXAMPLE}",
            )
        self._columns.pop(FORMAT_FIELD, None)

    def skip_title(self, row: Row) -> None:
        """Sorting a sheet can leave creatures above its header."""
        fields = self._fields(row)
        with suppress(FieldError):
            telling = fields.keys() - _TEXT_FIELDS
            if "name" in fields and telling and len(fields) >= min(3, len(self._columns)):
                read_sheet(fields)
                raise BadFile(
                    row.where,
                    f"{quoted(fields['name'])} looks like a creature, but is above the header. "
                    "Move the header row to the top.",
                )
        self._skipped.append(row)

    def record(self, row: Row) -> Record | None:
        width = len(self._header)
        cells = [cell.strip() for cell in row.cells[:width]]
        if cells == self._header and len(self._columns) > 1:
            return None  # Two files were joined.
        if "".join(row.cells[width:]).strip():
            column = next(i for i, cell in enumerate(row.cells) if i >= width and cell.strip())
            raise BadFile(
                f"{row.where}, column {column_name(column + 1)}",
                f"{quoted(row.cells[column])} lies past the last heading. Give its column a "
                "heading, or put quotes around a cell that has a separator in it.",
            )
        fields = self._fields(row)
        if cells[0].startswith("# ") and not any(cells[1:]):
            self._skipped.append(row)
            return None
        name = fields.get("name", "")
        if name.casefold().rstrip("s:") in ("total", "sum") and not {"team", "at"} & fields.keys():
            raise BadFile(
                f"{row.where}, field name",
                f"{quoted(name)} may be a row of sums. Delete it, or give the creature a team.",
            )
        self._unheaded.update(i for i, cell in enumerate(cells) if cell and not self._header[i])
        entries = [
            LenientValue(
                field, f"column {column_name(i + 1)} ({quoted(self._header[i])})", row.where, text
            )
            for i, field in self._lenient.items()
            if i < len(cells) and (text := _unguarded(cells[i]))
        ]
        return Record(row.where, fields, entries)

    def notices(self) -> list[str]:
        notices = [
            f"Ignored {row.where}, as a title or a remark: {quoted(text)}."
            for row in self._skipped[:_MOST_TITLE_ROWS]
            if (text := " ".join(filter(None, row.cells)).strip())
        ]
        notices += [
            f"Ignored column {column_name(column + 1)}, which has no heading."
            for column in sorted(self._unheaded)
        ]
        return notices + self._headings.notices()

    def _fields(self, row: Row) -> dict[str, str]:
        cells = row.cells
        typed = ((field, cells[i]) for field, i in self._columns.items() if i < len(cells))
        return {field: text for field, cell in typed if (text := _unguarded(cell))}
