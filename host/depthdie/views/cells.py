"""Who is in each cell of a view, and who is drawn where there is no room for all."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Container, Iterable, Sequence
from functools import cache, partial
from itertools import product

from rich.cells import cell_len

from depthdie.views import look
from depthdie.views.scene import Piece


class Sprite:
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

    def copy(self, label: str = "", columns: range | None = None) -> "Sprite":
        """With another label, or in other columns."""
        return Sprite(
            self.piece,
            label or self.label,
            self.depth,
            columns or self.columns,
            self.rows,
            self.segment,
        )


Cells = dict[tuple[int, int], list[Sprite]]


def collect(
    sprites: Iterable[Sprite], columns: list[int], rows: list[int], all_terrain: bool
) -> Cells:
    """The sprites in each cell. Terrain is left out of a cell that has a creature in it.

    With `all_terrain`, terrain that would then be seen nowhere is added to one such cell.
    """
    cells: Cells = defaultdict(list)
    terrain: Cells = defaultdict(list)
    columns_of, rows_of = cache(partial(_within, columns)), cache(partial(_within, rows))
    for sprite in sprites:
        layer = terrain if sprite.is_terrain else cells
        for cell in product(columns_of(sprite.columns), rows_of(sprite.rows)):
            layer[cell].append(sprite)
    seen = {sprite.id for cell in terrain.keys() - cells.keys() for sprite in terrain[cell]}
    for cell, here in terrain.items():
        if cell not in cells:
            cells[cell] = here
        elif all_terrain:
            cells[cell] += [sprite for sprite in here if sprite.id not in seen]
            seen.update(sprite.id for sprite in here)
    return dict(cells)


def _within(ordered: list[int], span: range) -> list[int]:
    return ordered[bisect_left(ordered, span.start) : bisect_left(ordered, span.stop)]


def those_that_fit(
    sprites: Sequence[Sprite], room: int, selected: int | None = None, drawn: Container[int] = ()
) -> Sequence[Sprite]:
    """The sprites to draw in a cell with `room` places. If some are left out, so is one more.

    Its place then shows how many are missing. But the selected or the active creature is never
    left out for that, nor is any other if all of the missing are down.
    """
    if len(sprites) <= room:
        return sprites

    def urgency(sprite: Sprite) -> tuple[bool, ...]:
        id, signs = sprite.id, sprite.piece.signs
        return id != selected, look.TURN not in signs, look.DOWN in signs, id in drawn

    urgent = sorted(sprites, key=urgency)
    last = urgent[room - 1].piece
    outranks = urgent[room].piece.creature.down and not last.creature.down
    count = room if outranks or last.id == selected or look.TURN in last.signs else room - 1
    return sorted(urgent[:count], key=lambda sprite: (-sprite.depth, sprite.id))
