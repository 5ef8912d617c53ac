"""Splits CSV text into rows, in bounded time whatever the text."""

import csv
import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from depthdie.files.records import BadFile, matches_by_line

_INKED_LINE = re.compile(r"^.*[^\s,;|].*\n?", re.MULTILINE)
_MOST_LINES = 50_000  # That are not blank. Notes may run over many lines of a row.
_MOST_CELLS = 16_384  # A spreadsheet's own limit.


class Row(NamedTuple):
    where: str  # Such as "row 4", as a spreadsheet counts.
    cells: list[str]


def inked_lines(text: str) -> list[tuple[int, str]]:
    """The lines that hold more than separators, with their numbers."""
    inked = islice(matches_by_line(_INKED_LINE, text), _MOST_LINES + 1)
    return [(line, found[0]) for line, found in inked]


def rows(lines: list[tuple[int, str]], separator: str, strict: bool = True) -> Iterator[Row]:
    reader = csv.reader(
        _without_padding(lines, separator),
        delimiter=separator,
        skipinitialspace=True,
        strict=strict,
    )
    inner_lines = 0
    while reader.line_num < len(lines):
        line = lines[reader.line_num][0]
        where = f"row {line - inner_lines} (line {line})" if inner_lines else f"row {line}"
        try:
            cells = next(reader)
        except csv.Error as error:
            raise BadFile(
                where,
                "A quoted cell does not end where it should, or is far too long. Put quotes around "
                'the whole cell, and write "" for a quote inside it.',
            ) from error
        if len(cells) > _MOST_CELLS or reader.line_num > _MOST_LINES:
            raise BadFile(
                where,
                "There are far more cells than an encounter has. Check that it is the right file.",
            )
        inner_lines += lines[reader.line_num - 1][0] - line
        yield Row(where, cells)


def _without_padding(lines: list[tuple[int, str]], separator: str) -> Iterator[str]:
    """People leave spaces after a closing quote, which the csv module takes for an error."""
    padding = re.compile(f"^ +(?={re.escape(separator)}|$)")
    for _, line in lines:
        if '" ' in line and line.count('"') % 2 == 0 and line.count('"') < _MOST_CELLS:
            parts = line.split('"')
            parts[2::2] = (padding.sub("", outside) for outside in parts[2::2])
            line = '"'.join(parts)
        yield line
