"""Draws a grid with its rulers. The plan and the side view each say what its cells mean."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from itertools import pairwise
from operator import attrgetter
from typing import NamedTuple

from rich.cells import cached_cell_len
from rich.style import Style

from depthdie.notation import depth_name
from depthdie.views import theme
from depthdie.views.axes import Axis, AxisEntry, coordinates
from depthdie.views.canvas import Hit, Line, View
from depthdie.views.cells import Sprite, those_that_fit
from depthdie.views.layout import RULER_WIDTH, CellFormat, Frame, MapGrid, MapLayout, arrange
from depthdie.views.scene import Overlay, Piece, Scene
from depthdie.views.states import blast_state
from shared_rules.areas import Area
from shared_rules.space import MAX_COLUMN, MAX_ROW, Cube

_NEAR_THE_CORNER = 4  # A fight that starts within this of A1 is drawn from A1.
_LEAST_SQUARES = 6


class Background(NamedTuple):
    """A cell as it looks with nobody in it."""

    style: Style
    fill: str = " "
    mark: str = " ·"
    highlight: bool = False


class MapPainter(ABC):
    def __init__(self, scene: Scene, overlay: Overlay) -> None:
        self.scene = scene
        self.overlay = overlay
        self.focus = scene.focus(overlay)
        self.cursor: tuple[int, int] | None = None  # As a column and a row.
        self.caught = scene.caught(overlay.blast)
        self._trail = scene.trail(overlay)
        self._on_path: dict[tuple[int, int], str] = {}
        self._drawn: set[int] = set()
        self._labelled: set[int] = set()
        self._next_layer: int | None = None  # The row under the one being drawn, in a side view.

    @abstractmethod
    def column_label(self, column: int, width: int) -> str: ...

    @abstractmethod
    def row_label(self, row: int) -> tuple[str, Style]: ...

    @abstractmethod
    def background(self, column: int, row: int, form: CellFormat) -> Background: ...

    @abstractmethod
    def place(self, column: int, row: int) -> Hit: ...

    @abstractmethod
    def cell_of(self, cube: Cube) -> tuple[int, int]: ...

    def map_axis(self, axis: int) -> Axis:
        """The columns (0) or rows (1) of the map that the fight takes up, with a margin."""
        used = {cube[axis] for cube in self.marked_cubes()}
        for low, high in (piece.creature.box for piece in self.scene.placed):
            used.update(range(low[axis], high[axis] + 1))
        limit = (MAX_COLUMN, MAX_ROW)[axis]
        used = {at for at in used if 1 <= at <= limit} or {1}
        first = 1 if min(used) <= _NEAR_THE_CORNER else min(used) - 1
        last = min(limit, max(max(used) + 1, first + _LEAST_SQUARES - 1))
        focus = self.focus[axis] or None if self.focus else None
        return Axis(range(first, last + 1), frozenset(used), focus)

    def marked_cubes(self) -> list[Cube]:
        cubes = [*self.overlay.spots, *self._trail, *filter(None, [self.overlay.cursor])]
        for shape in (self.overlay.blast, *(patch.area.shape for patch in self.scene.patches)):
            if isinstance(shape, Area):
                x, y, z = shape.origin
                cubes.append((x // 2, y // 2, z // 2))
        return cubes

    def paint(self, grid: MapGrid, frame: Frame, expected: Iterable[Piece]) -> View:
        layout = arrange(grid._replace(near=self.scene.near(self.overlay)), frame)
        marks = sorted(self._trail.items(), key=lambda each: each[1] == theme.PATH_START)
        self._on_path = {self.cell_of(cube): mark for cube, mark in marks}
        lines = [self._header(grid, layout)]
        for row, under in pairwise([*layout.rows, None]):
            self._next_layer = under if grid.rows_are_layers else None
            if row is None:
                lines.append(Line())
                lines[-1].add(theme.FOLD.rjust(RULER_WIDTH - 1), theme.FAINT)
            else:
                lines += self._row(row, layout, grid)
        left = min(coordinates(layout.columns), default=0)
        top = min(coordinates(layout.rows), default=0)
        hidden = frozenset(map(attrgetter("fighter.id"), expected)) - self._drawn
        return View(lines[: max(0, frame.height)], max(0, frame.width), (left, top), hidden)

    def _header(self, grid: MapGrid, layout: MapLayout) -> Line:
        line = Line()
        before, after = _beyond(grid.columns, layout.columns)
        above, below = _beyond(grid.rows, layout.rows)
        arrows = "←" * before + "↑" * above + "↓" * below + "→" * after
        line.add(arrows.ljust(RULER_WIDTH), theme.STRONG)
        for column in layout.columns:
            if column is None:
                line.add(theme.FOLD, theme.FAINT)
                continue
            width = layout.form.width * layout.per_line.get(column, 1)
            label = self.column_label(column, width)
            if label and width > layout.form.width:
                label = f"┌{label.center(width - 3, '─')}┐"
            elif len(label) < width:
                label = f" {label}"
            style = theme.POINTED_AT if column == grid.columns.focus else theme.STRONG
            line.add(theme.padded(label, width), style)
        return line

    def _row(self, row: int, layout: MapLayout, grid: MapGrid) -> list[Line]:
        lines = [Line() for _ in range(layout.lines.get(row, 1))]
        label, style = self.row_label(row)
        for line in lines:
            if line is not lines[0]:
                label, style = label if grid.rows_are_layers else "", theme.FAINT
            elif row == grid.rows.focus:
                style = theme.POINTED_AT
            line.add(label.rjust(RULER_WIDTH - 1).ljust(RULER_WIDTH), style, self.place(0, row))
        for column in layout.columns:
            if column is None:
                for line in lines:
                    line.add(theme.FOLD, theme.FAINT)
            else:
                self._cell(lines, column, row, layout)
        return lines

    def _cell(self, lines: list[Line], column: int, row: int, layout: MapLayout) -> None:
        form, per_line = layout.form, layout.per_line.get(column, 1)
        # A slot has room for one creature, and is given as the line that it is on.
        slots = [line for line in lines for _ in range(per_line)]
        background, place = self.background(column, row, form), self.place(column, row)
        if (column, row) == self.cursor:
            background = Background(theme.CURSOR, mark="[+]", highlight=True)
        elif not background.highlight and (mark := self._on_path.get((column, row))):
            style = background.style + theme.ON_PATH
            background = background._replace(style=style, mark=background.fill + mark)
        here = layout.cells.get((column, row), [])
        sprites = those_that_fit(here, len(slots), self.overlay.selected, self._drawn)
        for index, sprite in enumerate(sprites):
            self._sprite(slots[index], sprite, form, background, place)
        free = slots[len(sprites) :]
        if not free:
            return
        if missing := len(here) - len(sprites):
            count = theme.padded(f"{theme.MORE}{missing}", form.width)
            free.pop(0).add(count, theme.POINTED_AT, place)
        elif background.highlight or not here:
            mark = theme.padded(background.mark, form.width, background.fill)
            free.pop(0).add(mark, background.style, place)
        fill, style, hit = background.fill, background.style, place
        if free and (blocks := [sprite for sprite in sprites if sprite.is_large]):
            fill, style = _body(blocks[0]), self._style(blocks[0])
            hit = place._replace(fighter=blocks[0].id)
        for line in free:
            line.add(fill * form.width, style, hit)

    def _sprite(
        self, line: Line, sprite: Sprite, form: CellFormat, background: Background, place: Hit
    ) -> None:
        piece, label = sprite.piece, sprite.label
        layer = sprite.depth if place.depth is None else place.depth
        hit = Hit(place.x, place.y, layer, sprite.id, sprite.segment)
        style, body, terrain = self._style(sprite), _body(sprite), sprite.is_terrain
        block = sprite.is_large or terrain
        self._drawn.add(sprite.id)
        # A block has one label: on its lowest layer, which is the number that its die shows.
        goes_lower = self._next_layer is not None and self._next_layer in sprite.rows
        if block and ((goes_lower and not terrain) or sprite.id in self._labelled):
            has_tag = label[1:] == piece.tag and not terrain  # A ladder has names, not tags.
            line.add(theme.padded(body + piece.tag * has_tag, form.width, body), style, hit)
            return
        self._labelled.add(sprite.id)
        if form.depth:
            depth = depth_name(sprite.depth)
            label += depth.rjust(form.width - 1 - sprite.width)
        has_gap = not form.tight and cached_cell_len(label) < form.width
        state = self._state(sprite, has_gap) if sprite.is_head else None
        if has_gap and not sprite.is_head and self.overlay.segment and self.is_chosen(sprite):
            state = (theme.SELECTED, theme.CHOSEN)
        label = theme.padded(label, form.width - has_gap, body if block else " ")
        lead = (theme.TURN, theme.ACTIVE) if label[0] == theme.TURN else None
        if not has_gap:
            lead = state or lead
            style = theme.CURSOR if background.style is theme.CURSOR else style
        if lead:
            line.add(*lead, hit)
        line.add(label[1:] if lead else label, style, hit)
        if has_gap:
            line.add(
                *(state or ((body, style) if block else (background.fill, background.style))), hit
            )

    def is_chosen(self, sprite: Sprite) -> bool:
        selected, segment = self.overlay.selected, self.overlay.segment
        return sprite.id == selected and segment in (None, sprite.segment or 1)

    def _style(self, sprite: Sprite) -> Style:
        return theme.CHOSEN if self.is_chosen(sprite) else sprite.piece.style

    def _state(self, sprite: Sprite, has_gap: bool) -> tuple[str, Style] | None:
        """The mark after a label, if any. With no gap it takes the place of the team's mark."""
        piece = sprite.piece
        if sprite.id in self.caught:
            blasted = blast_state(self.overlay.blast)
            return blasted.short, blasted.style
        if sprite.id in self.scene.flanked:
            return theme.FLANKED, theme.ALARM
        if sprite.id in self.scene.pull_checks:
            return theme.PULL, theme.CAUTION
        if piece.signs and not has_gap:
            return None
        if len(piece.signs) > 1:
            return piece.signs[1], piece.style
        chosen = sprite.id == self.overlay.selected and self.overlay.segment in (None, 1)
        return (theme.SELECTED, theme.CHOSEN) if chosen else None


def _body(sprite: Sprite) -> str:
    return theme.TERRAIN.mark if sprite.is_terrain else theme.BODY


def label_forms(sprites: Iterable[Sprite]) -> list[CellFormat]:
    width = max(3, max(map(attrgetter("width"), sprites), default=0))
    return [CellFormat(width + 1), CellFormat(width, tight=True)]


def _beyond(axis: Axis, entries: Sequence[AxisEntry]) -> tuple[bool, bool]:
    """Whether something is out of view before the first entry, and after the last."""
    shown = [at for at in coordinates(entries) if at not in axis.pinned]
    if not shown:
        return False, False
    return min(axis.used) < shown[0], max(axis.used) > shown[-1]
