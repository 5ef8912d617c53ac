"""Who is in each cell of a view, and who is drawn where there is no room for all."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Container, Iterable, Sequence
from functools import cache, partial
from itertools import product

from rich.cells import cell_len

from depthdie.views import look
from depthdie.views.scene import Piece


class Stamp:
    """A block, or one cube of a serpent, and the cells that it covers."""

    __slots__ = (
        "columns",
        "depth",
        "id",
        "is_large",
        "is_terrain",
        "label",
        "piece",
        "rows",
        "segment",
        "width",
    )

    def __init__(
        self, piece: Piece, label: str, depth: int, columns: range, rows: range, segment: int | None
    ) -> None:
        self.piece, self.label, self.depth = piece, label, depth
        self.width = cell_len(label)
        self.columns, self.rows = columns, rows
        self.segment = segment  # Of a serpent, from 1.
        self.id, self.is_terrain = piece.id, piece.creature.terrain
        self.is_large = len(columns) * len(rows) > 1

    @property
    def is_head(self) -> bool:
        return self.segment in (None, 1)

    def copy(self, label: str = "", columns: range | None = None) -> "Stamp":
        """With another label, or in other columns."""
        return Stamp(
            self.piece,
            label or self.label,
            self.depth,
            columns or self.columns,
            self.rows,
            self.segment,
        )


Cells = dict[tuple[int, int], list[Stamp]]


def collect(
    stamps: Iterable[Stamp], columns: list[int], rows: list[int], all_terrain: bool
) -> Cells:
    """Terrain leaves a cell to the creatures in it.

    With `all_terrain`, a piece that would then be seen nowhere comes after them in one cell.
    """
    cells: Cells = defaultdict(list)
    terrain: Cells = defaultdict(list)
    columns_of, rows_of = cache(partial(_within, columns)), cache(partial(_within, rows))
    for stamp in stamps:
        layer = terrain if stamp.is_terrain else cells
        for cell in product(columns_of(stamp.columns), rows_of(stamp.rows)):
            layer[cell].append(stamp)
    seen = {stamp.id for cell in terrain.keys() - cells.keys() for stamp in terrain[cell]}
    for cell, here in terrain.items():
        if cell not in cells:
            cells[cell] = here
        elif all_terrain:
            cells[cell] += [stamp for stamp in here if stamp.id not in seen]
            seen.update(stamp.id for stamp in here)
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

    def urgency(stamp: Stamp) -> tuple[bool, ...]:
        id, signs = stamp.id, stamp.piece.signs
        return id != selected, look.TURN not in signs, look.DOWN in signs, id in drawn

    urgent = sorted(stamps, key=urgency)
    last = urgent[room - 1].piece
    outranks = urgent[room].piece.creature.down and not last.creature.down
    count = room if outranks or last.id == selected or look.TURN in last.signs else room - 1
    return sorted(urgent[:count], key=lambda stamp: (-stamp.depth, stamp.id))
