"""Splits CSV text into rows, in bounded time whatever the text."""

import csv
import re
from collections import deque
from collections.abc import Iterable, Iterator

from depthdie.files.grids.reader import TOO_MANY_CELLS, Row
from depthdie.files.records import BadFile, matches_by_line

Line = tuple[int, str]  # Its number and its text.

_NONBLANK_LINE = re.compile(r"^(?:[,;|]|[^\S\n])*+.+\n?", re.MULTILINE)
_MOST_LINES = 1_000_000  # That are not blank. Notes may run over many lines of a row.
_MOST_CELLS = 16_384  # A spreadsheet's own limit.
_OPEN_QUOTE = (
    "A quoted cell does not end where it should, or is far too long. Put quotes around the whole "
    'cell, and write "" for a quote inside it.'
)


def nonblank_lines(text: str) -> Iterator[Line]:
    """The lines that hold more than separators."""
    return ((line, found[0]) for line, found in matches_by_line(_NONBLANK_LINE, text))


def first_cells(line: str, separator: str) -> list[str]:
    """The cells at the start of one line, even if its quotes are broken."""
    return next(csv.reader([line[:20_000]], delimiter=separator, skipinitialspace=True))


def rows(lines: Iterable[Line], separator: str) -> Iterator[Row]:
    """The rows. A broken quote affects one line only: the lines after it are parsed again."""
    unread = iter(lines)
    to_retry: deque[Line] = deque()
    taken: list[Line] = []  # The lines of the row that is being parsed.
    inner_lines = lines_read = 0
    padding = re.compile(f"^ +(?={re.escape(separator)}|$)")
    padded = re.compile(f'" +(?:{re.escape(separator)}|$)')

    def feed() -> Iterator[str]:
        nonlocal lines_read
        while line := to_retry.popleft() if to_retry else next(unread, None):
            taken.append(line)
            lines_read += 1 + len(line[1]) // 200  # Long and retried lines count extra.
            if lines_read > _MOST_LINES:
                raise BadFile(f"line {taken[0][0]}", TOO_MANY_CELLS)
            yield _without_padding(line[1], padding) if padded.search(line[1]) else line[1]

    reader = None
    while True:
        reader = reader or csv.reader(
            feed(), delimiter=separator, skipinitialspace=True, strict=True
        )
        try:
            cells, fault = next(reader), ""
        except StopIteration:
            return
        except csv.Error:
            cells, fault, reader = first_cells(taken[0][1], separator), _OPEN_QUOTE, None
            to_retry.extendleft(reversed(taken[1:]))
            del taken[1:]
        line = taken[0][0]
        where = f"row {line - inner_lines} (line {line})" if inner_lines else f"row {line}"
        if len(cells) > _MOST_CELLS:
            raise BadFile(where, TOO_MANY_CELLS)
        inner_lines += taken[-1][0] - line
        taken.clear()
        yield Row(where, cells, fault)


def _without_padding(line: str, padding: re.Pattern[str]) -> str:
    """People leave spaces after a closing quote, which the csv module takes for an error."""
    if line.count('"') % 2 or line.count('"') >= _MOST_CELLS:
        return line
    parts = line.split('"')
    parts[2::2] = (padding.sub("", outside) for outside in parts[2::2])
    return '"'.join(parts)
