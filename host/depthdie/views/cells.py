"""Who is in each cell of a view, and who is drawn where there is no room for all."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Container, Sequence
from itertools import product

from rich.cells import cached_cell_len

from depthdie.views import theme
from depthdie.views.scene import Piece


class Sprite:
    """A block, or one cube of a serpent, and the cells that it covers."""

    def __init__(
        self, piece: Piece, label: str, depth: int, columns: range, rows: range, segment: int | None
    ) -> None:
        self.piece, self.label, self.depth = piece, label, depth
        self.width = cached_cell_len(label)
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
    sprites: Sequence[Sprite], columns: list[int], rows: list[int], all_terrain: bool
) -> Cells:
    """The sprites in each cell. Terrain is left out of a cell that has a creature in it.

    With `all_terrain`, terrain that would then be seen nowhere is added to one such cell.
    """
    cells = _covered([one for one in sprites if not one.is_terrain], columns, rows)
    terrain = _covered([one for one in sprites if one.is_terrain], columns, rows)
    seen = {sprite.id for cell in terrain.keys() - cells.keys() for sprite in terrain[cell]}
    for cell, here in terrain.items():
        if cell not in cells:
            cells[cell] = here
        elif all_terrain:
            cells[cell] = cells[cell] + [sprite for sprite in here if sprite.id not in seen]
            seen.update(sprite.id for sprite in here)
    return cells


def _covered(sprites: list[Sprite], columns: list[int], rows: list[int]) -> Cells:
    """`columns` and `rows` are in rising order."""
    cells: Cells = defaultdict(list)
    for sprite in sprites:
        for cell in product(_within(columns, sprite.columns), _within(rows, sprite.rows)):
            cells[cell].append(sprite)
    return dict(cells)


def _within(shown: list[int], span: range) -> list[int]:
    return shown[bisect_left(shown, span.start) : bisect_left(shown, span.stop)]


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
        return id != selected, theme.TURN not in signs, theme.DOWN in signs, id in drawn

    urgent = sorted(sprites, key=urgency)
    last = urgent[room - 1].piece
    outranks = urgent[room].piece.creature.down and not last.creature.down
    count = room if outranks or last.id == selected or theme.TURN in last.signs else room - 1
    return sorted(urgent[:count], key=lambda sprite: (-sprite.depth, sprite.id))
