"""What calamine can't tell of a workbook: an ODS file's merged cells, and each sheet's extent.

The extent is needed first, because calamine takes memory for every cell up to the furthest.
"""

import re
import zlib
from io import BytesIO
from zipfile import BadZipFile, ZipFile

from depthdie.files.records import BadFile
from depthdie.notation import column_name

Merge = tuple[tuple[int, int], tuple[int, int]]  # Its first and last cells, by row and column.

MOST_UNPACKED = 200 * 2**20
MOST_CELLS = 10_000_000
_MOST_EMPTY = 1_500_000
_LEAST_CELL_BYTES = 8
# The place of a cell that has a value. One with only a format closes at once.
_XLSX_CELL = re.compile(
    rb'<(?:\w+:)?c (?:\w+="[^"<]*+" )*?r="([A-Z]{1,3})(\d{1,9})"[^<>/]*+>(?!</)'
)
_XLSX_SHEET = re.compile(rb'<(?:\w+:)?sheet [^<>]*?:id="([^"]*)"')
_XLSX_TARGET = re.compile(rb'Target="(?:/?xl/)?([^"]*)"')
_XLSX_UNWORKED = re.compile(
    rb'<c r="([A-Z]{1,3})(\d{1,9})"(?![^<>]*"str")[^<>]*+><f[^<]*+</f>(?:<v ?/>|<v></v>)?</c>'
)
_XLSX_WIDE = re.compile(rb' r="([A-Z]{2,3})\d')
_XLSX_ROW = re.compile(rb' r="[A-Z]*(\d{1,9})"')
_ODS_SHEET = re.compile(rb"<table:table[ >]")
_ODS_ROW = re.compile(rb"<table:table-row(?=[ />])([^<>]*+)>")
_ODS_CELL = re.compile(rb"<table:(?:covered-)?table-cell([^<>]*+)>")
_ODS_COUNT = rb'number-%s="(\d{1,9})"'
# The record with which a sheet of each binary format gives its own last row and column.
_XLS_EXTENT = re.compile(
    rb"(?s)\x09\x08\x10\x00\x00\x06\x10\x00.{0,20000}?\x00\x02\x0e\x00.{4}(.{4})..(..)\x00\x00"
)
_XLSB_EXTENT = re.compile(rb"(?s).{0,200}?\x94\x01\x10.{4}(.{4}).{4}(.{4})")


class Survey:
    """It refuses at once a file whose sheets calamine would all open. Others wait for `sheet`."""

    def __init__(self, data: bytes) -> None:
        self.ods_merges: list[list[Merge]] = []  # For each sheet.
        self._parts: dict[str, bytes] = {}
        if not data.startswith(b"PK"):
            for rows, columns in _XLS_EXTENT.findall(data):
                check_extent(_number(rows), _number(columns), len(data))
            return
        archive = ZipFile(BytesIO(data))
        parts = [one for one in archive.infolist() if one.filename.endswith(("xml", "bin", "rels"))]
        if sum(one.file_size for one in parts) > MOST_UNPACKED:
            raise BadFile("", f"Unpacked, it is over {MOST_UNPACKED >> 20} MB. Split it in two.")
        try:
            self._parts = {one.filename: archive.read(one) for one in parts}
        except (zlib.error, RuntimeError, EOFError) as error:  # The second is for a password.
            raise BadZipFile(error) from error
        sheets = _ODS_SHEET.split(self._parts.pop("content.xml", b""))[1:]
        self.ods_merges = list(map(_survey_ods, sheets))
        for name, content in self._parts.items():
            if "sheets/" in name and (extent := _XLSB_EXTENT.match(content)):
                check_extent(_number(extent[1]) + 1, _number(extent[2]) + 1, len(content))

    def sheet(self, index: int) -> list[tuple[int, int]]:
        """Checks a sheet of an XLSX file. Returns the cells whose formula has no saved value."""
        ids = _XLSX_SHEET.findall(self._parts.get("xl/workbook.xml", b""))
        links = re.findall(rb"<[^<>]*>", self._parts.get("xl/_rels/workbook.xml.rels", b""))
        targets = (
            _XLSX_TARGET.search(one)
            for one in links
            for id in ids[index : index + 1]
            if b'Id="%s"' % id in one
        )
        name = next((found[1].decode(errors="replace") for found in targets if found), "")
        content = self._parts.get(f"xl/{name}", b"")
        _survey_xlsx(content)
        unworked = _XLSX_UNWORKED.findall(content) if b"</f>" in content else []
        return [(int(row) - 1, _width([column]) - 1) for column, row in unworked]


def _number(field: bytes) -> int:
    return int.from_bytes(field, "little")


def check_extent(rows: int, columns: int, size: int = MOST_UNPACKED) -> None:
    if rows * columns > _most_cells(size):
        raise BadFile(
            "",
            f"A sheet runs to {column_name(columns)}{rows}. Delete the stray cells far out: "
            "Ctrl+End goes there.",
        )


def _most_cells(size: int) -> int:
    """A sheet of `size` bytes may be little larger than its cells could fill."""
    return min(MOST_CELLS, _MOST_EMPTY + size // _LEAST_CELL_BYTES)


def _survey_xlsx(content: bytes) -> None:
    """The quick look counts empty cells too. Only if that is too many are they told apart."""
    last = _XLSX_ROW.match(content, content.rfind(b' r="'))
    width = _width([b"Z", *_XLSX_WIDE.findall(content)])
    if last and int(last[1]) * width > _most_cells(len(content)):
        cells = _XLSX_CELL.findall(content) or [(b"A", b"1")]
        rows = max(int(row) for _, row in cells)
        check_extent(rows, _width([letters for letters, _ in cells]), len(content))


def _width(columns: list[bytes]) -> int:
    last = max(set(columns), key=lambda letters: (len(letters), letters))
    return sum(26**i * (letter - 64) for i, letter in enumerate(reversed(last)))


def _survey_ods(sheet: bytes) -> list[Merge]:
    """Runs of rows and of cells that are alike are stored once, with their count."""
    merges = []
    _, *parts = _ODS_ROW.split(sheet)
    height = width = 0
    for attributes, cells in zip(parts[::2], parts[1::2], strict=True):
        row, height = height, height + _count(b"rows-repeated", attributes)
        if (end := cells.rfind(b"value-type")) < 0:
            continue
        cells, column = cells[: cells.find(b">", end) + 1], 0
        if b"number-" in cells:
            for cell in _ODS_CELL.findall(cells):
                if (rows := _count(b"rows-spanned", cell)) > 1:
                    merges.append(((row, column), (row + rows - 1, column)))
                column += _count(b"columns-repeated", cell)
        width = max(width, column or cells.count(b"<table:"))
        check_extent(height, width, len(sheet))
    return merges


def _count(what: bytes, attributes: bytes) -> int:
    found = what in attributes and re.search(_ODS_COUNT % what, attributes)
    return int(found[1]) if found else 1
