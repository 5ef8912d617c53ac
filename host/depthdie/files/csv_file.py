"""Finds a CSV's separator and header."""

import re
from itertools import chain, islice

from depthdie.files import grid
from depthdie.files.csv_rows import Row, first_cells, nonblank_lines, rows
from depthdie.files.csv_text import SEPARATORS
from depthdie.files.records import BadFile, RecordTable


def read(text: str, picking: bool) -> RecordTable:
    lines = nonblank_lines(text)
    top = list(islice(lines, grid.MOST_TITLE_ROWS + 2))
    separators = SEPARATORS
    if top and (declared := re.match(r'"?sep=([^\w\n" ])"?[,;]*$', top[0][1], re.I)):
        separators, top = declared[1], top[1:]
    if not top:
        raise BadFile("", f"The file is empty. Start it with a header row, {grid.EXAMPLE}")
    header, separator = max(
        ((i, one) for i in range(min(len(top), grid.MOST_TITLE_ROWS + 1)) for one in separators),
        key=lambda way: grid.header_score(first_cells(top[way[0]][1], way[1])),
    )
    titles = [Row(f"row {number}", first_cells(line, separator)) for number, line in top[:header]]
    return grid.read(titles, rows(chain(top[header:], lines), separator), picking)
