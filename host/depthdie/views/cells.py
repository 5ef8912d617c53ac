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


def collect(stamps: Iterable[Stamp], columns: list[int], rows: list[int]) -> Cells:
    """Terrain leaves a cell to the creatures in it, unless it would then be seen nowhere."""
    cells: Cells = defaultdict(list)
    terrain: Cells = defaultdict(list)
    for stamp in stamps:
        layer = terrain if stamp.piece.creature.terrain else cells
        covered_rows = within(rows, stamp.rows)
        for column in within(columns, stamp.columns):
            for row in covered_rows:
                layer[column, row].append(stamp)
    seen = {stamp.piece.id for cell in terrain.keys() - cells.keys() for stamp in terrain[cell]}
    for cell, here in terrain.items():
        cells[cell] += [s for s in here if s.piece.id not in seen] if cells[cell] else here
        seen.update(stamp.piece.id for stamp in here)
    return dict(cells)


def within(ordered: list[int], span: range) -> list[int]:
    return ordered[bisect_left(ordered, span.start) : bisect_left(ordered, span.stop)]


def those_that_fit(
    stamps: Sequence[Stamp], room: int, selected: int | None = None, drawn: Container[int] = ()
) -> Sequence[Stamp]:
    """The last place is left for a count of the rest, unless they are only down or terrain.

    The selected and the active creature come before that count too.
    """
    if len(stamps) <= room:
        return stamps

    def is_sought(piece: Piece) -> bool:
        return piece.id == selected or look.TURN in piece.signs

    def urgency(stamp: Stamp) -> tuple[bool, ...]:
        piece = stamp.piece
        terrain, down = piece.creature.terrain, piece.creature.down
        return terrain, piece.id != selected, not is_sought(piece), down, piece.id in drawn

    urgent = sorted(stamps, key=urgency)
    last, first_left_out = urgent[room - 1].piece, urgent[room].piece.creature
    outranks = first_left_out.terrain or (first_left_out.down and last.creature.fights)
    count = room if outranks or is_sought(last) else room - 1
    return sorted(urgent[:count], key=lambda stamp: (-stamp.depth, stamp.piece.id))
