"""Finds a CSV's separator and header."""

import re
from itertools import chain, islice

from depthdie.files.grids import reader
from depthdie.files.grids.csv_rows import first_cells, nonblank_lines, rows
from depthdie.files.grids.reader import Row
from depthdie.files.grids.roles import field_named, fields_named, role_named
from depthdie.files.records import BadFile, RecordTable
from depthdie.files.writing import SEPARATORS

_LINE_WITHOUT_A_BAR = re.compile(r"^[^\w|\n]*+\w[^|\n]*+$", re.MULTILINE)


class CsvFile:
    def __init__(self, text: str) -> None:
        self._lines = nonblank_lines(text)
        top = list(islice(self._lines, reader.MOST_TITLE_ROWS + 2))
        separators = SEPARATORS
        if top and (declared := re.match(r'"?sep=([^\w\n" ])"?[,;]*$', top[0][1], re.I)):
            separators, top = declared[1], top[1:]
        if not top:
            raise BadFile(
                "",
                f"The file is empty. Give a stat block, or a table with a header, {reader.EXAMPLE}",
            )
        self._text, self._top = text, top
        ways = [
            (first_cells(line, one), i, one)
            for i, (_, line) in enumerate(top[: reader.MOST_TITLE_ROWS + 1])
            for one in separators
        ]
        self._cells, self._header, self._separator = max(
            ways, key=lambda way: reader.header_score(way[0])
        )

    @property
    def has_header(self) -> bool:
        return "name" in fields_named(self._cells)

    @property
    def starts_with_a_heading(self) -> bool:
        return self._header == 0 and any(map(field_named, self._cells))

    def is_plain(self, is_named_so: bool) -> bool:
        """Whether it is surely a table, and no text that has one above its stat blocks."""
        known = [cell for cell in self._cells if field_named(cell) or role_named(cell)]
        is_likely = len(known) > 1 or (self._header == 0 and len(self._cells) > 1)
        text = self._text
        is_markdown = self._separator == "|" and '|"' not in text  # A quoted cell can have lines.
        is_markdown = is_markdown and bool(_LINE_WITHOUT_A_BAR.search(text, text.find("|")))
        return self.has_header and (is_named_so or (is_likely and not is_markdown))

    def read(self, picking: bool) -> RecordTable:
        above, rest = self._top[: self._header], chain(self._top[self._header :], self._lines)
        titles = [Row(f"row {n}", first_cells(line, self._separator)) for n, line in above]
        return reader.read(titles, rows(rest, self._separator), picking)
