"""Fits a grid of creatures into a frame.

A cell with several creatures makes its row taller or its column wider, so that all are seen. Short
of room, the grid takes a tighter form and folds what is empty. Only then does it hide anybody:
behind a count in a crowded cell, or outside a window that scrolls.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from math import ceil
from typing import NamedTuple

from depthdie.views.cells import Cells, Stamp, collect, those_that_fit
from depthdie.views.tracks import Axis, Track, coordinates, window

RULER_WIDTH = 4
FOLD_WIDTH = 1
_MANY_STAMPS = 300  # With more, a view takes its tightest form, and makes no search for a better.
_TALLEST_STACK = 4  # A taller one widens its column, if it can.


class Frame(NamedTuple):
    """The room for a view, in terminal cells. The default is room for its natural size."""

    width: int = 160
    height: int = 50
    origin: tuple[int, int] | None = None  # The first column, and the top row or depth.
    follow: bool = True  # Scroll to the cursor, or else to the selected creature.
    fold: bool = True  # Fold empty squares away before scrolling. Empty layers always fold.
    fill: bool = False  # Give spare lines to the rows, so that cells come out squarer.


class Form(NamedTuple):
    """How one creature is written in a cell."""

    width: int
    depth: bool = False  # Its depth follows its label.
    tight: bool = False  # There is no gap, so a state mark takes the team mark's place.


class Grid(NamedTuple):
    stamps: Sequence[Stamp]
    columns: Axis
    rows: Axis
    forms: Sequence[Form]  # The roomiest first.
    rows_are_layers: bool = False  # Then columns widen before rows grow, to keep depth to scale.
    near: frozenset[int] = frozenset()  # The ids of those to keep in sight with the focus.


class Layout(NamedTuple):
    form: Form
    columns: list[Track]
    rows: list[Track]
    cells: Cells
    abreast: dict[int, int]  # By column, where it is more than 1.
    lines: dict[int, int]  # By row, likewise.


def arrange(grid: Grid, frame: Frame) -> Layout:
    width, height = frame.width - RULER_WIDTH, max(1, frame.height - 1)
    layout = _whole(grid, frame, width, height) or _partial(grid, frame, width, height)
    for least in (3, 2) if frame.fill else ():
        taller = {row: max(least, layout.lines.get(row, 1)) for row in coordinates(layout.rows)}
        if 2 * least <= layout.form.width and _height(layout.rows, taller) <= height:
            return layout._replace(lines=taller)
    return layout


def _whole(grid: Grid, frame: Frame, width: int, height: int) -> Layout | None:
    """The best layout that hides nobody, if there is one."""
    if len(grid.rows.used) > height or len(grid.columns.used) * grid.forms[-1].width > width:
        return None
    across = sorted(grid.columns.used.union(coordinates(grid.columns.pinned)))
    cells = collect(grid.stamps, across, sorted(grid.rows.used), all_terrain=True)
    row_choices = list(_row_choices(grid, frame))
    choices = []
    for form, columns in _column_choices(grid, frame):
        spare = (width - _width(columns, form)) // form.width
        if spare >= 0:
            choices.append((form, columns, spare))
    for rows in (rows for rows in row_choices if len(rows) <= height):
        for form, columns, spare in choices:
            for tallest in (1,) if grid.rows_are_layers else (_TALLEST_STACK, 2, 1):
                abreast = _widen(cells, spare, tallest)
                lines = _lines(cells, abreast)
                if _height(rows, lines) <= height:
                    return Layout(form, columns, rows, cells, abreast, lines)
            if grid.rows_are_layers and len(rows) > len(grid.rows.used | grid.rows.landmarks):
                break  # Folding empty layers costs less than a tighter form does.
    return None


def _partial(grid: Grid, frame: Frame, width: int, height: int) -> Layout:
    """In the roomiest columns that fit, unless the tightest show more creatures."""
    if len(grid.stamps) > _MANY_STAMPS:
        columns = _columns(grid, 0 if frame.fold else None)
        return _windowed(grid, frame, grid.forms[-1], columns, width, height)
    choices = list(_column_choices(grid, frame))
    scrolled = (grid.forms[max(0, len(grid.forms) - 2)], _columns(grid, 1 if frame.fold else None))
    roomy = next((c for c in choices if _width(c[1], c[0]) <= width), scrolled)
    tries = [roomy] if roomy == choices[-1] else [roomy, choices[-1]]
    layouts = (_windowed(grid, frame, *each, width, height) for each in tries)
    return max(layouts, key=lambda layout: _count_shown(layout, grid.near))


def _windowed(
    grid: Grid, frame: Frame, form: Form, columns: list[Track], width: int, height: int
) -> Layout:
    left, top = frame.origin or (None, None)
    column_focus, row_focus = (a.focus if frame.follow else None for a in (grid.columns, grid.rows))
    sought = grid.stamps  # Those whom the window moves to show.
    if len(sought) > _MANY_STAMPS:
        sought = [stamp for stamp in sought if stamp.id in grid.near][:_MANY_STAMPS]
    if _width(columns, form) > width:
        pinned = list(grid.columns.pinned)
        every, room = columns[: len(columns) - len(pinned)], width - _width(pinned, form)
        who = _who(sought, lambda stamp: stamp.columns) if frame.follow else {}
        columns = window(
            every, lambda at: _width([at], form), room, left, column_focus, who, grid.near
        )
        columns += pinned
        across = frozenset(columns)
        sought = [stamp for stamp in sought if not across.isdisjoint(stamp.columns)]
    *roomier, every = _row_choices(grid, frame)
    who = _who(sought, lambda stamp: stamp.rows) if frame.follow else {}
    rows = window(every, lambda _: 1, height, top, row_focus, who, grid.near)
    cells = collect(grid.stamps, coordinates(columns), coordinates(rows), all_terrain=False)
    abreast = _widen(cells, (width - _width(columns, form)) // form.width, 1)
    wanted = _lines(cells, abreast)
    if len(rows) < len(every):  # It scrolls anyway, so the rows that are shown may grow.
        lines = {row: min(count, _TALLEST_STACK, height) for row, count in wanted.items()}
        rows = window(rows, lambda at: _height([at], lines), height, top, row_focus, who, grid.near)
    else:
        rows = next((choice for choice in roomier if _height(choice, wanted) <= height), rows)
        lines = _shared_out(wanted, height - len(rows))
    return Layout(form, columns, rows, cells, abreast, lines)


def _who(stamps: Iterable[Stamp], span: Callable[[Stamp], range]) -> dict[Track, set[int]]:
    who: dict[Track, set[int]] = defaultdict(set)
    for stamp in stamps:
        for at in () if stamp.is_terrain else span(stamp):
            who[at].add(stamp.id)
    return who


def _count_shown(layout: Layout, near: frozenset[int]) -> tuple[int, int]:
    """Of those who are near, and of all creatures."""
    rows, shown = set(layout.rows), set[int]()
    for (column, row), stamps in layout.cells.items():
        if row in rows and not stamps[0].is_terrain:
            room = layout.abreast[column] * layout.lines.get(row, 1)
            shown |= {stamp.id for stamp in those_that_fit(stamps, room, drawn=shown)}
    return len(shown & near), len(shown)


def _columns(grid: Grid, margin: int | None) -> list[Track]:
    return grid.columns.tracks(margin) + list(grid.columns.pinned)


def _column_choices(grid: Grid, frame: Frame) -> Iterator[tuple[Form, list[Track]]]:
    roomy, tight = ([form for form in grid.forms if form.tight == t] for t in (False, True))
    steps = [(roomy, None), (roomy, 1), (tight, None), (tight, 1), (roomy, 0), (tight, 0)]
    for forms, margin in steps:
        if margin is None or frame.fold:
            columns = _columns(grid, margin)
            yield from ((form, columns) for form in forms)


def _row_choices(grid: Grid, frame: Frame) -> Iterator[list[Track]]:
    if not grid.rows_are_layers:
        yield grid.rows.tracks(None)
    if grid.rows_are_layers or frame.fold:
        yield from map(grid.rows.tracks, grid.rows.margins)
    if grid.rows_are_layers:  # The ruler alone shows where layers are left out.
        used = grid.rows.used
        nearest = sorted(grid.rows.landmarks - used, key=lambda at: min(abs(at - u) for u in used))
        for count in range(len(nearest), -1, -1):
            yield [*sorted(used.union(nearest[:count]))]


def _widen(cells: Cells, spare: int, tallest: int) -> dict[int, int]:
    """Gives up to `spare` more places abreast to the columns with the tallest stacks."""
    most: dict[int, int] = {}
    for (column, _), stamps in cells.items():
        most[column] = max(most.get(column, 0), len(stamps))
    abreast = dict.fromkeys(most, 1)
    for _ in range(spare if most else 0):
        column = max(most, key=lambda column: most[column] / abreast[column])
        if most[column] <= tallest * abreast[column]:
            break
        abreast[column] += 1
    # The last places may not have been enough to save a line.
    return {c: ceil(most[c] / ceil(most[c] / count)) for c, count in abreast.items()}


def _lines(cells: Cells, abreast: dict[int, int]) -> dict[int, int]:
    lines: dict[int, int] = {}
    for (column, row), stamps in cells.items():
        lines[row] = max(lines.get(row, 1), ceil(len(stamps) / abreast[column]))
    return lines


def _shared_out(wanted: dict[int, int], spare: int) -> dict[int, int]:
    """The rows that want the fewest more lines get them first."""
    lines = {}
    growing = sorted((row for row in wanted if wanted[row] > 1), key=wanted.__getitem__)
    for done, row in enumerate(growing):
        more = min(wanted[row] - 1, ceil(spare / (len(growing) - done)))
        lines[row] = 1 + more
        spare -= more
    return lines


def _width(columns: Sequence[Track], form: Form) -> int:
    return sum(FOLD_WIDTH if column is None else form.width for column in columns)


def _height(rows: Sequence[Track], lines: dict[int, int]) -> int:
    return sum(1 if row is None else lines.get(row, 1) for row in rows)
