"""A spreadsheet's own file: each sheet is read as a CSV is."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from io import BytesIO
from typing import Any
from zipfile import BadZipFile

from python_calamine import (
    CalamineError,
    CellError,
    MergedCellsNotSupported,
    SheetVisibleEnum,
    load_workbook,
)

from depthdie.errors import Refusal
from depthdie.files.grids import reader
from depthdie.files.grids.reader import NoCreatures, Row
from depthdie.files.grids.survey import Merge, Survey, check_extent
from depthdie.files.records import RecordTable, errors_in_file
from depthdie.notation import name_key, quoted, some


class Workbook:
    def __init__(self, data: bytes, source: str) -> None:
        self._source = source
        with self._errors(), errors_in_file(source):
            self._survey = Survey(data)
            self._book = load_workbook(BytesIO(data))
        self.names = self._book.sheet_names

    def tables(self, picking: bool, wanted: Sequence[str], notices: list[str]) -> list[RecordTable]:
        """The `wanted` sheets. With none: all that have creatures if `picking`, or the only one."""
        keys = set(map(name_key, wanted))
        sheets = self._book.sheets_metadata
        names = [name for name in self.names if name_key(name) in keys]
        if names:
            return [self._table(name, picking) for name in names]
        tables, faults, others = {}, {}, {}
        for name in (one.name for one in sheets if one.visible == SheetVisibleEnum.Visible):
            try:
                tables[name] = self._table(name, picking)
            except Refusal as fault:
                if isinstance(fault.__cause__, NoCreatures):
                    others[name] = fault
                else:
                    faults[name] = fault
        if len(tables) + len(faults) > 1 and not picking:
            names = [quoted(name) for name in self.names if name in tables or name in faults]
            raise Refusal(
                f"{self._source} has creatures in the sheets {some(names, 20)}. Say which to "
                f"load, as in --sheet {' '.join(names[:2])}, or choose creatures with --pick."
            )
        if not tables:
            all_hidden = Refusal(f"{self._source} has only hidden sheets. Show one.")
            raise [*faults.values(), *others.values(), all_hidden][0]
        notices += [f"Ignored {fault}" for fault in faults.values()]
        if passed := [quoted(name) for name in others]:
            notices.append(
                f"Ignored the sheet {some(passed, 5)}: no creatures under a name column."
            )
        return list(tables.values())

    def _table(self, name: str, picking: bool) -> RecordTable:
        place = f"{self._source}, sheet {quoted(name)}" if len(self.names) > 1 else self._source
        with self._errors(), errors_in_file(place):
            unworked = self._survey.sheet(self.names.index(name))
            try:
                sheet = self._book.get_sheet_by_name(name, load_merged_cells=True)
                merges = sheet.merged_cell_ranges
            except MergedCellsNotSupported:
                sheet = self._book.get_sheet_by_name(name, load_merged_cells=False)
                merges = dict(zip(self.names, self._survey.ods_merges, strict=False)).get(name, [])
            check_extent(*(last + 1 for last in sheet.end or (0, 0)))
            values = sheet.to_python(skip_empty_area=False, preserve_errors=True)
            for row, column in unworked:  # As one that failed: it is empty, but it hides.
                if row < len(values) and column < len(values[row]):
                    values[row][column] = "#N/A"
            return _read(values, merges, picking)._replace(source=place, may_lose_values=True)

    @contextmanager
    def _errors(self) -> Iterator[None]:
        try:
            yield
        except (CalamineError, BadZipFile) as error:
            raise Refusal(
                f"{self._source} can't be read as a workbook ({quoted(str(error))}). Use a .csv "
                "file, or save it again from a spreadsheet with no password."
            ) from error


def _read(values: list[list[Any]], merges: list[Merge], picking: bool) -> RecordTable:
    nonblank = [i for i, row in enumerate(values) if row.count("") < len(row)]
    top = [_row(values, i) for i in nonblank[: reader.MOST_TITLE_ROWS + 1]]
    if not top:
        raise NoCreatures("", f"The sheet is empty. Start it with a header row, {reader.EXAMPLE}")
    header = max(range(len(top)), key=lambda i: reader.header_score(top[i].cells))
    _fill_merged(values, merges, nonblank[header])
    return reader.read(top[:header], (_row(values, i) for i in nonblank[header:]), picking)


def _row(values: list[list[Any]], index: int) -> Row:
    return Row(f"row {index + 1}", _Texts(values[index]))


class _Texts(Sequence[str]):
    """A row's values as text, made on demand: of a bestiary, most are never read."""

    def __init__(self, values: list[Any]) -> None:
        self._values = values

    def __len__(self) -> int:
        return len(self._values)

    def __getitem__(self, at: Any) -> Any:
        value = self._values[at]
        if type(value) is str:
            return value
        if type(at) is slice:
            return _Texts(value)
        # A formula that failed is #N/A, as in a CSV. A whole number is stored as 12.0.
        return value.value if type(value) is CellError else str(value).removesuffix(".0")


def _fill_merged(values: list[list[Any]], merges: list[Merge], header: int) -> None:
    """A value that is merged down over several creatures is stored only for the first."""
    for (top, column), (bottom, _) in merges:
        if header < top < len(values) and column < len(values[top]):
            for row in values[top + 1 : bottom + 1]:
                row[column] = values[top][column] if any(row) else ""
