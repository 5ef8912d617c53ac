"""A spreadsheet's own file: each sheet is read as a CSV is."""

from io import BytesIO
from typing import Any

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    MergedCellsNotSupported,
    SheetVisibleEnum,
    load_workbook,
)

from depthdie.errors import Refusal
from depthdie.files import grid
from depthdie.files.csv_rows import Row
from depthdie.files.records import BadFile, RecordTable, errors_in_file
from depthdie.notation import column_name, quoted, some

_MOST_CELLS = 10_000_000
_Range = tuple[tuple[int, int], tuple[int, int]]  # Its first and last cells, by row and column.


def read(data: bytes, source: str, picking: bool) -> tuple[list[RecordTable], list[str]]:
    """Gives tables and notices: the first sheet with a name column, or all if `picking`."""
    tables: list[RecordTable] = []
    faults: list[Refusal] = []
    unread = []
    try:
        book = load_workbook(BytesIO(data))
        sheets = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
        for name in sheets:
            if tables and not picking:
                unread.append(quoted(name))
                continue
            place = f"{source}, sheet {quoted(name)}" if len(sheets) > 1 else source
            try:
                with errors_in_file(place):
                    tables.append(_table(*_open_sheet(book, name), picking, place))
            except Refusal as fault:
                if picking or isinstance(fault.__cause__, grid.NoCreatures):
                    faults.append(fault)
                else:
                    raise
    except CalamineError as error:
        raise Refusal(
            f"{source} can't be read as a workbook ({quoted(str(error))}). Use a .csv file, or "
            "save it again from a spreadsheet with no password."
        ) from error
    bad_sheets = [fault for fault in faults if not isinstance(fault.__cause__, grid.NoCreatures)]
    if not tables:
        raise [*bad_sheets, *faults, Refusal(f"{source} has only hidden sheets. Show one.")][0]
    notices = [f"Ignored {fault}" for fault in bad_sheets]
    if unread:
        notices.append(
            f"Read {tables[0].source}, and not {some(unread, 5, 'or')}. "
            "--pick looks in every sheet."
        )
    return tables, notices


def _open_sheet(book: CalamineWorkbook, name: str) -> tuple[CalamineSheet, list[_Range]]:
    """The sheet and its merged cells. Calamine can't list those of an ODS file."""
    try:
        sheet = book.get_sheet_by_name(name, load_merged_cells=True)
    except MergedCellsNotSupported:
        return book.get_sheet_by_name(name, load_merged_cells=False), []
    return sheet, sheet.merged_cell_ranges


def _table(sheet: CalamineSheet, merged: list[_Range], picking: bool, source: str) -> RecordTable:
    height, width = (last + 1 for last in sheet.end or (0, 0))
    if height * width > _MOST_CELLS:
        raise BadFile(
            "", f"The sheet runs to {column_name(width)}{height}. Delete the stray cells far out."
        )
    values = sheet.to_python(skip_empty_area=False)
    nonblank = [i for i, row in enumerate(values) if row.count("") < len(row)]
    top = [_row(values, i) for i in nonblank[: grid.MOST_TITLE_ROWS + 1]]
    if not top:
        raise grid.NoCreatures(
            "", f"The sheet is empty. Start it with a header row, {grid.EXAMPLE}"
        )
    header = max(range(len(top)), key=lambda i: grid.header_score(top[i].cells))
    _fill_merged(values, merged, nonblank[header])
    table = grid.read(top[:header], (_row(values, i) for i in nonblank[header:]), picking)
    return table._replace(source=source, may_lose_values=True)


def _row(values: list[list[Any]], index: int) -> Row:
    # A whole number is stored as 12.0.
    cells = [v if isinstance(v, str) else str(v).removesuffix(".0") for v in values[index]]
    return Row(f"row {index + 1}", cells)


def _fill_merged(values: list[list[Any]], merged: list[_Range], header: int) -> None:
    """A value that is merged down over several creatures is stored only for the first."""
    for (top, column), (bottom, _) in merged:
        if header < top < len(values) and column < len(values[top]):
            for row in values[top + 1 : bottom + 1]:
                row[column] = values[top][column] if any(row) else ""
