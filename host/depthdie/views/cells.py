"""Who is in each cell of a view, and who is drawn where there is no room for all."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Container, Iterable, Sequence
from typing import NamedTuple

from depthdie.views import look
from depthdie.views.scene import Piece


class Stamp(NamedTuple):
    """A block, or one cube of a serpent, and the cells that it covers."""

    piece: Piece
    label: str
    depth: int
    columns: range
    rows: range
    segment: int | None = None  # Of a serpent, from 1.

    @property
    def is_large(self) -> bool:
        return len(self.columns) * len(self.rows) > 1

    @property
    def is_head(self) -> bool:
        return self.segment in (None, 1)


Cells = dict[tuple[int, int], list[Stamp]]


def collect(
    stamps: Iterable[Stamp], columns: list[int], rows: list[int], all_terrain: bool
) -> Cells:
    """Terrain leaves a cell to the creatures in it.

    With `all_terrain`, a piece that would then be seen nowhere comes after them in one cell.
    """
    cells: Cells = defaultdict(list)
    terrain: Cells = defaultdict(list)
    for stamp in stamps:
        layer = terrain if stamp.piece.creature.terrain else cells
        covered_rows = _within(rows, stamp.rows)
        for column in _within(columns, stamp.columns):
            for row in covered_rows:
                layer[column, row].append(stamp)
    seen = {stamp.piece.id for cell in terrain.keys() - cells.keys() for stamp in terrain[cell]}
    for cell, here in terrain.items():
        if cell not in cells:
            cells[cell] = here
        elif all_terrain:
            cells[cell] += [stamp for stamp in here if stamp.piece.id not in seen]
            seen.update(stamp.piece.id for stamp in here)
    return dict(cells)


def _within(ordered: list[int], span: range) -> list[int]:
    return ordered[bisect_left(ordered, span.start) : bisect_left(ordered, span.stop)]


def those_that_fit(
    stamps: Sequence[Stamp], room: int, selected: int | None = None, drawn: Container[int] = ()
) -> Sequence[Stamp]:
    """The last place is left for a count of the rest, unless they are only those who are down.

    The selected and the active creature come before that count too.
    """
    if len(stamps) <= room:
        return stamps

    def is_sought(piece: Piece) -> bool:
        return piece.id == selected or look.TURN in piece.signs

    def urgency(stamp: Stamp) -> tuple[bool, ...]:
        piece = stamp.piece
        return piece.id != selected, not is_sought(piece), piece.creature.down, piece.id in drawn

    urgent = sorted(stamps, key=urgency)
    last = urgent[room - 1].piece
    outranks = urgent[room].piece.creature.down and not last.creature.down
    count = room if outranks or is_sought(last) else room - 1
    return sorted(urgent[:count], key=lambda stamp: (-stamp.depth, stamp.piece.id))
