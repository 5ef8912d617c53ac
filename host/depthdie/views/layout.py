"""Fits a grid of creatures into a frame.

A cell with several creatures makes its row taller or its column wider, so that all are seen. If
room is short, cells get narrower and empty rows and columns are folded. Only then is anybody
hidden: behind a count in a crowded cell, or outside a window that scrolls.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from math import ceil
from typing import NamedTuple

from depthdie.views.axes import Axis, AxisEntry, coordinates, window
from depthdie.views.cells import Cells, Sprite, collect, those_that_fit

RULER_WIDTH = 4
FOLD_WIDTH = 1
_TALLEST_STACK = 4  # A taller one widens its column, if it can.


class Frame(NamedTuple):
    """The room for a view, in terminal cells. The default is room for its natural size."""

    width: int = 160
    height: int = 50
    origin: tuple[int, int] | None = None  # The first column, and the top row or depth.
    follow: bool = True  # Scroll to the cursor, or else to the selected creature.
    fill: bool = False  # Give spare lines to the rows, so that cells come out squarer.


class CellFormat(NamedTuple):
    """How one creature is written in a cell."""

    width: int
    depth: bool = False  # Its depth follows its label.
    tight: bool = False  # There is no gap, so a state mark takes the team mark's place.


class MapGrid(NamedTuple):
    sprites: Sequence[Sprite]
    columns: Axis
    rows: Axis
    forms: Sequence[CellFormat]  # The widest first.
    rows_are_layers: bool = False  # Then columns widen before rows grow, to keep depth to scale.
    near: frozenset[int] = frozenset()  # The ids of those to keep in sight with the focus.


class MapLayout(NamedTuple):
    form: CellFormat
    columns: list[AxisEntry]
    rows: list[AxisEntry]
    cells: Cells
    per_line: dict[int, int]  # By column: how many creatures stand side by side.
    lines: dict[int, int]  # By row: how many lines it has. Both are 1 where not given.


def arrange(grid: MapGrid, frame: Frame) -> MapLayout:
    width, height = frame.width - RULER_WIDTH, max(1, frame.height - 1)
    layout = _layout_of_all(grid, width, height) or _layout_of_some(grid, frame, width, height)
    for least in (3, 2) if frame.fill else ():
        taller = {row: max(least, layout.lines.get(row, 1)) for row in coordinates(layout.rows)}
        if 2 * least <= layout.form.width and _height(layout.rows, taller) <= height:
            return layout._replace(lines=taller)
    return layout


def _layout_of_all(grid: MapGrid, width: int, height: int) -> MapLayout | None:
    """The best layout that hides nobody, if there is one."""
    if len(grid.rows.used) > height or len(grid.columns.used) * grid.forms[-1].width > width:
        return None
    across = sorted(grid.columns.used.union(coordinates(grid.columns.pinned)))
    cells = collect(grid.sprites, across, sorted(grid.rows.used), all_terrain=True)
    choices = []
    for form, columns in _column_choices(grid):
        spare = (width - _width(columns, form)) // form.width
        if spare >= 0:
            choices.append((form, columns, spare))
    for rows in (rows for rows in _row_choices(grid) if len(rows) <= height):
        for form, columns, spare in choices:
            for tallest in (1,) if grid.rows_are_layers else (_TALLEST_STACK, 2, 1):
                per_line = _widen(cells, spare, tallest)
                lines = _lines(cells, per_line)
                if _height(rows, lines) <= height:
                    return MapLayout(form, columns, rows, cells, per_line, lines)
            if grid.rows_are_layers and len(rows) > len(grid.rows.used | grid.rows.landmarks):
                break  # Folding empty layers costs less than a tighter form does.
    return None


def _layout_of_some(grid: MapGrid, frame: Frame, width: int, height: int) -> MapLayout:
    """A layout that hides some: with the widest cells that fit, unless narrow ones show more."""
    choices = list(_column_choices(grid))
    scrolled = (grid.forms[max(0, len(grid.forms) - 2)], _columns(grid, 1))
    roomy = next((c for c in choices if _width(c[1], c[0]) <= width), scrolled)
    tries = [roomy] if roomy == choices[-1] else [roomy, choices[-1]]
    layouts = (_windowed(grid, frame, *each, width, height) for each in tries)
    return max(layouts, key=lambda layout: _count_shown(layout, grid.near))


def _windowed(
    grid: MapGrid, frame: Frame, form: CellFormat, columns: list[AxisEntry], width: int, height: int
) -> MapLayout:
    left, top = frame.origin or (None, None)
    column_focus, row_focus = (a.focus if frame.follow else None for a in (grid.columns, grid.rows))
    sought = grid.sprites  # Those whom the window moves to show.
    if _width(columns, form) > width:
        pinned = list(grid.columns.pinned)
        every, room = columns[: len(columns) - len(pinned)], width - _width(pinned, form)
        who = _who(sought, lambda sprite: sprite.columns) if frame.follow else {}
        columns = window(
            every, lambda at: _width([at], form), room, left, column_focus, who, grid.near
        )
        columns += pinned
        across = frozenset(columns)
        sought = [sprite for sprite in sought if not across.isdisjoint(sprite.columns)]
    *roomier, every = _row_choices(grid)
    who = _who(sought, lambda sprite: sprite.rows) if frame.follow else {}
    rows = window(every, lambda _: 1, height, top, row_focus, who, grid.near)
    cells = collect(grid.sprites, coordinates(columns), coordinates(rows), all_terrain=False)
    per_line = _widen(cells, (width - _width(columns, form)) // form.width, 1)
    wanted = _lines(cells, per_line)
    if len(rows) < len(every):  # It scrolls anyway, so the rows that are shown may grow.
        lines = {row: min(count, _TALLEST_STACK, height) for row, count in wanted.items()}
        rows = window(rows, lambda at: _height([at], lines), height, top, row_focus, who, grid.near)
    else:
        rows = next((choice for choice in roomier if _height(choice, wanted) <= height), rows)
        lines = _shared_out(wanted, height - len(rows))
    return MapLayout(form, columns, rows, cells, per_line, lines)


def _who(sprites: Iterable[Sprite], span: Callable[[Sprite], range]) -> dict[AxisEntry, set[int]]:
    who: dict[AxisEntry, set[int]] = defaultdict(set)
    for sprite in sprites:
        for at in () if sprite.is_terrain else span(sprite):
            who[at].add(sprite.id)
    return who


def _count_shown(layout: MapLayout, near: frozenset[int]) -> tuple[int, int]:
    """How many of those who are `near` it shows, and how many creatures in all."""
    rows, shown = set(layout.rows), set[int]()
    for (column, row), sprites in layout.cells.items():
        if row in rows and not sprites[0].is_terrain:
            room = layout.per_line[column] * layout.lines.get(row, 1)
            shown |= {sprite.id for sprite in those_that_fit(sprites, room, drawn=shown)}
    return len(shown & near), len(shown)


def _columns(grid: MapGrid, margin: int | None) -> list[AxisEntry]:
    return grid.columns.entries(margin) + list(grid.columns.pinned)


def _column_choices(grid: MapGrid) -> Iterator[tuple[CellFormat, list[AxisEntry]]]:
    roomy, tight = ([form for form in grid.forms if form.tight == t] for t in (False, True))
    steps = [(roomy, None), (roomy, 1), (tight, None), (tight, 1), (roomy, 0), (tight, 0)]
    for forms, margin in steps:
        columns = _columns(grid, margin)
        yield from ((form, columns) for form in forms)


def _row_choices(grid: MapGrid) -> Iterator[list[AxisEntry]]:
    if not grid.rows_are_layers:
        yield grid.rows.entries(None)
    yield from map(grid.rows.entries, grid.rows.margins)
    if grid.rows_are_layers:  # The ruler alone shows where layers are left out.
        used = grid.rows.used
        nearest = sorted(grid.rows.landmarks - used, key=lambda at: min(abs(at - u) for u in used))
        for count in range(len(nearest), -1, -1):
            yield [*sorted(used.union(nearest[:count]))]


def _widen(cells: Cells, spare: int, tallest: int) -> dict[int, int]:
    """Widens the columns with the tallest stacks, by `spare` places in all."""
    most: dict[int, int] = {}
    for (column, _), sprites in cells.items():
        most[column] = max(most.get(column, 0), len(sprites))
    per_line = dict.fromkeys(most, 1)
    for _ in range(spare if most else 0):
        column = max(most, key=lambda column: most[column] / per_line[column])
        if most[column] <= tallest * per_line[column]:
            break
        per_line[column] += 1
    # The last places may not have been enough to save a line.
    return {c: ceil(most[c] / ceil(most[c] / count)) for c, count in per_line.items()}


def _lines(cells: Cells, per_line: dict[int, int]) -> dict[int, int]:
    lines: dict[int, int] = {}
    for (column, row), sprites in cells.items():
        lines[row] = max(lines.get(row, 1), ceil(len(sprites) / per_line[column]))
    return lines


def _shared_out(wanted: dict[int, int], spare: int) -> dict[int, int]:
    """Shares spare lines among the rows. Those that want the fewest get theirs first."""
    lines = {}
    growing = sorted((row for row in wanted if wanted[row] > 1), key=wanted.__getitem__)
    for done, row in enumerate(growing):
        more = min(wanted[row] - 1, ceil(spare / (len(growing) - done)))
        lines[row] = 1 + more
        spare -= more
    return lines


def _width(columns: Sequence[AxisEntry], form: CellFormat) -> int:
    return sum(FOLD_WIDTH if column is None else form.width for column in columns)


def _height(rows: Sequence[AxisEntry], lines: dict[int, int]) -> int:
    return sum(1 if row is None else lines.get(row, 1) for row in rows)
