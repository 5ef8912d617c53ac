"""Draws a grid with its rulers. The plan and the side view each say what its cells mean."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from rich.cells import cached_cell_len
from rich.style import Style

from depthdie.notation import depth_name
from depthdie.views import look
from depthdie.views.canvas import Hit, Line, View
from depthdie.views.cells import Stamp, those_that_fit
from depthdie.views.layout import RULER_WIDTH, Form, Frame, Grid, Layout, arrange
from depthdie.views.scene import Overlay, Piece, Scene
from depthdie.views.states import blast_state
from depthdie.views.tracks import Axis, Track, coordinates
from shared_rules.areas import Area
from shared_rules.space import MAX_COLUMN, MAX_ROW, Cube

_NEAR_THE_CORNER = 4  # A fight that starts within this of A1 is drawn from A1.
_LEAST_SQUARES = 6


class Ground(NamedTuple):
    """A cell as it looks with nobody in it."""

    style: Style
    fill: str = " "
    mark: str = " ·"
    highlight: bool = False


class Painter(ABC):
    def __init__(self, scene: Scene, overlay: Overlay) -> None:
        self.scene = scene
        self.overlay = overlay
        self.focus = scene.focus(overlay)
        self.cursor: tuple[int, int] | None = None  # As a column and a row.
        self.caught = scene.caught(overlay.blast)
        self._drawn: set[int] = set()
        self._labelled: set[int] = set()
        self._next_layer: int | None = None  # The row under the one being drawn, in a side view.

    @abstractmethod
    def column_label(self, column: int, width: int) -> str: ...

    @abstractmethod
    def row_label(self, row: int) -> tuple[str, Style]: ...

    @abstractmethod
    def in_blast(self, column: int, row: int) -> bool: ...

    @abstractmethod
    def ground(self, column: int, row: int, form: Form) -> Ground: ...

    @abstractmethod
    def place(self, column: int, row: int) -> Hit: ...

    def map_axis(self, axis: int) -> Axis:
        """The columns (0) or rows (1) of the map that the fight takes up, with a margin."""
        used = self.scene.occupied[axis] | {cube[axis] for cube in self.marked_cubes()}
        limit = (MAX_COLUMN, MAX_ROW)[axis]
        used = {at for at in used if 1 <= at <= limit} or {1}
        first = 1 if min(used) <= _NEAR_THE_CORNER else min(used) - 1
        last = min(limit, max(max(used) + 1, first + _LEAST_SQUARES - 1))
        focus = self.focus[axis] or None if self.focus else None
        return Axis(range(first, last + 1), frozenset(used), focus)

    def marked_cubes(self) -> list[Cube]:
        cubes = [*self.overlay.spots, *filter(None, [self.overlay.cursor])]
        if isinstance(self.overlay.blast, Area):
            x, y, z = self.overlay.blast.origin
            cubes.append((x // 2, y // 2, z // 2))
        return cubes

    def paint(self, grid: Grid, frame: Frame, expected: Iterable[Piece]) -> View:
        layout = arrange(grid._replace(near=self.scene.near(self.overlay)), frame)
        lines = [self._header(grid, layout)]
        for row, under in pairwise([*layout.rows, None]):
            self._next_layer = under if grid.rows_are_layers else None
            if row is None:
                lines.append(Line())
                lines[-1].add(look.FOLD.rjust(RULER_WIDTH - 1), look.FAINT)
            else:
                lines += self._row(row, layout, grid)
        left = min(coordinates(layout.columns), default=0)
        top = min(coordinates(layout.rows), default=0)
        hidden = frozenset(piece.fighter.id for piece in expected) - self._drawn
        return View(lines[: max(0, frame.height)], max(0, frame.width), (left, top), hidden)

    def _header(self, grid: Grid, layout: Layout) -> Line:
        line = Line()
        before, after = _beyond(grid.columns, layout.columns)
        above, below = _beyond(grid.rows, layout.rows)
        arrows = "←" * before + "↑" * above + "↓" * below + "→" * after
        line.add(arrows.ljust(RULER_WIDTH), look.STRONG)
        for column in layout.columns:
            if column is None:
                line.add(look.FOLD, look.FAINT)
                continue
            width = layout.form.width * layout.abreast.get(column, 1)
            label = self.column_label(column, width)
            if label and width > layout.form.width:
                label = f"┌{label.center(width - 3, '─')}┐"
            elif len(label) < width:
                label = f" {label}"
            style = look.POINTED_AT if column == grid.columns.focus else look.STRONG
            line.add(look.padded(label, width), style)
        return line

    def _row(self, row: int, layout: Layout, grid: Grid) -> list[Line]:
        lines = [Line() for _ in range(layout.lines.get(row, 1))]
        label, style = self.row_label(row)
        for line in lines:
            if line is not lines[0]:
                label, style = label if grid.rows_are_layers else "", look.FAINT
            elif row == grid.rows.focus:
                style = look.POINTED_AT
            line.add(label.rjust(RULER_WIDTH - 1).ljust(RULER_WIDTH), style, self.place(0, row))
        for column in layout.columns:
            if column is None:
                for line in lines:
                    line.add(look.FOLD, look.FAINT)
            else:
                self._cell(lines, column, row, layout)
        return lines

    def _cell(self, lines: list[Line], column: int, row: int, layout: Layout) -> None:
        form, abreast = layout.form, layout.abreast.get(column, 1)
        ground, place = self.ground(column, row, form), self.place(column, row)
        if (column, row) == self.cursor:
            ground = Ground(look.CURSOR, mark="[+]", highlight=True)
        here = layout.cells.get((column, row), [])
        stamps = those_that_fit(here, abreast * len(lines), self.overlay.selected, self._drawn)
        block = next((one for one in stamps if one.is_large), None)
        for index in range(abreast * len(lines)):
            line = lines[index // abreast]
            if index < len(stamps):
                self._stamp(line, stamps[index], form, ground, place)
            elif len(stamps) < len(here):
                more = f"{look.MORE}{len(here) - len(stamps)}"
                line.add(look.padded(more, form.width), look.POINTED_AT, place)
            elif index == len(stamps) and (ground.highlight or not index):
                line.add(look.padded(ground.mark, form.width, ground.fill), ground.style, place)
            elif block:
                hit = place._replace(fighter=block.id)
                line.add(_body(block) * form.width, self._style(block), hit)
            else:
                line.add(ground.fill * form.width, ground.style, place)

    def _stamp(self, line: Line, stamp: Stamp, form: Form, ground: Ground, place: Hit) -> None:
        piece, label = stamp.piece, stamp.label
        layer = stamp.depth if place.depth is None else place.depth
        hit = Hit(place.x, place.y, layer, stamp.id, stamp.segment)
        style, body, terrain = self._style(stamp), _body(stamp), stamp.is_terrain
        block = stamp.is_large or terrain
        self._drawn.add(stamp.id)
        # A block has one label: on its lowest layer, which is the number that its die shows.
        goes_lower = self._next_layer is not None and self._next_layer in stamp.rows
        if block and ((goes_lower and not terrain) or stamp.id in self._labelled):
            has_tag = label[1:] == piece.tag and not terrain  # A ladder has names, not tags.
            line.add(look.padded(body + piece.tag * has_tag, form.width, body), style, hit)
            return
        self._labelled.add(stamp.id)
        if form.depth:
            depth = depth_name(stamp.depth)
            label += depth.rjust(form.width - 1 - stamp.width)
        has_gap = not form.tight and cached_cell_len(label) < form.width
        state = self._state(stamp, has_gap) if stamp.is_head else None
        if has_gap and not stamp.is_head and self.overlay.segment and self.is_chosen(stamp):
            state = (look.SELECTED, look.CHOSEN)
        label = look.padded(label, form.width - has_gap, body if block else " ")
        lead = (look.TURN, look.ACTIVE) if label[0] == look.TURN else None
        if not has_gap:
            lead = state or lead
            style = look.CURSOR if ground.style is look.CURSOR else style
        if lead:
            line.add(*lead, hit)
        line.add(label[1:] if lead else label, style, hit)
        if has_gap:
            line.add(*(state or ((body, style) if block else (ground.fill, ground.style))), hit)

    def is_chosen(self, stamp: Stamp) -> bool:
        selected, segment = self.overlay.selected, self.overlay.segment
        return stamp.id == selected and segment in (None, stamp.segment or 1)

    def _style(self, stamp: Stamp) -> Style:
        return look.CHOSEN if self.is_chosen(stamp) else stamp.piece.style

    def _state(self, stamp: Stamp, has_gap: bool) -> tuple[str, Style] | None:
        """The mark after a label, if any. With no gap it takes the place of the team's mark."""
        piece = stamp.piece
        if stamp.id in self.caught:
            blasted = blast_state(self.overlay.blast)
            return blasted.short, blasted.style
        if stamp.id in self.scene.flanked:
            return look.FLANKED, look.ALARM
        if stamp.id in self.scene.pull_checks:
            return look.PULL, look.CAUTION
        if piece.signs and not has_gap:
            return None
        if len(piece.signs) > 1:
            return piece.signs[1], piece.style
        chosen = stamp.id == self.overlay.selected and self.overlay.segment in (None, 1)
        return (look.SELECTED, look.CHOSEN) if chosen else None


def _body(stamp: Stamp) -> str:
    return look.TERRAIN.mark if stamp.is_terrain else look.BODY


def label_forms(stamps: Iterable[Stamp]) -> list[Form]:
    width = max(3, max((stamp.width for stamp in stamps), default=0))
    return [Form(width + 1), Form(width, tight=True)]


def _beyond(axis: Axis, tracks: Sequence[Track]) -> tuple[bool, bool]:
    """Whether something is out of view before the first track, and after the last."""
    shown = [at for at in coordinates(tracks) if at not in axis.pinned]
    if not shown:
        return False, False
    return min(axis.used) < shown[0], max(axis.used) > shown[-1]
