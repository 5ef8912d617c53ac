"""A picture for the players: the plan, the side view under it, and a key."""

import math
from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from rich.cells import cell_len

from depthdie.encounter import blasts
from depthdie.encounter.model import Encounter
from depthdie.encounter.report import position
from depthdie.notation import depth_name
from depthdie.views import look
from depthdie.views.layout import Grid, Stamp
from depthdie.views.painter import Painter
from depthdie.views.plan import Plan
from depthdie.views.scene import Overlay, Scene
from depthdie.views.side import NO_SQUARE, Side
from depthdie.views.svg_shapes import INK, PAPER, add, draw_token, write
from depthdie.views.tracks import Axis
from shared_rules.depth import TABLE_LIMIT, overflowed

_SQUARE, _LAYER, _FOLD = 72, 34, 14
_MARGIN, _RULER, _HEADING = 24, 40, 56
_KEY_LINE, _KEY_ROWS = 34, 40
_MOST_UNFOLDED = 30
_MOST_LANES = 16
_MOST_TOKENS = 3000  # Past this, a serpent is a head and a line.
_WIDEST_PICTURE = 4000
_FAINT, _RED = "#33475b", "#ff6b6b"
_MAP, _ABOVE, _BELOW, _OFF_TABLE = "#14263a", "#2a3f54", "#0d2c57", "#1c1418"


def picture(encounter: Encounter, across: int = 0) -> str:
    scene = Scene(encounter)
    overlay = Overlay(blast=blasts.blast_in_force(encounter))
    svg = Element("svg", {"xmlns": "http://www.w3.org/2000/svg", "font-family": "sans-serif"})
    title = f"Round {encounter.table.round}"
    title += f": a {blasts.blast_words(overlay.blast)}" if overlay.blast else ""
    SubElement(svg, "title").text = title
    add(svg, "rect", width="100%", height="100%", fill=PAPER)
    write(svg, title, _MARGIN, _MARGIN + 8, 24, "start")
    plan, side = Plan(scene, overlay), Side(scene, overlay, across)
    panels: list[tuple[str, Painter, Grid]] = []
    if scene.placed:
        panels.append(("From above", plan, plan.grid()))
    panels.append(("From the side" if scene.placed else "Depths", side, _with_lanes(side)))
    right, bottom = _MARGIN + 14 * cell_len(title), 2 * _MARGIN
    for heading, painter, grid in panels:
        write(svg, heading, _MARGIN, bottom + 20, 18, "start")
        panel = _Panel(svg, painter, grid, bottom + _HEADING)
        panel.draw()
        right, bottom = max(right, panel.right), panel.bottom + _MARGIN // 2
    key_right, key_bottom = _key(svg, scene, side.caught, right + _MARGIN, 2 * _MARGIN + _HEADING)
    width, height = key_right + _MARGIN, max(bottom, key_bottom) + _MARGIN
    scale = min(1, _WIDEST_PICTURE / max(width, height))
    svg.set("viewBox", f"0 0 {width} {height}")
    svg.attrib.update(width=str(round(width * scale)), height=str(round(height * scale)))
    indent(svg, " ")
    return tostring(svg, "unicode") + "\n"


def _with_lanes(side: Side) -> Grid:
    """Those with no square stand apart, each in a lane of its own."""
    grid = side.elevation()
    unplaced = {piece.id: index for index, piece in enumerate(side.scene.unplaced)}
    lanes = range(NO_SQUARE, NO_SQUARE + min(_MOST_LANES, max(1, len(unplaced))))
    stamps = [
        stamp._replace(columns=lanes[unplaced[stamp.piece.id] % len(lanes) :][:1])
        if stamp.piece.id in unplaced
        else stamp
        for stamp in grid.stamps
    ]
    if not side.scene.placed:
        return grid._replace(stamps=stamps, columns=Axis(lanes, frozenset(lanes)))
    pinned = (None, *lanes) if unplaced else ()
    return grid._replace(stamps=stamps, columns=grid.columns._replace(pinned=pinned))


class _Panel:
    def __init__(self, svg: Element, painter: Painter, grid: Grid, top: int) -> None:
        self._svg, self._painter, self._grid = svg, painter, grid
        self._tall = _LAYER if grid.rows_are_layers else _SQUARE
        self._left = _MARGIN + _RULER
        self._xs, self.right = _spread(grid.columns, self._left, _SQUARE)
        self._ys, self.bottom = _spread(grid.rows, top, self._tall)
        self._top = top

    def draw(self) -> None:
        self._ground()
        self._blast()
        spots = list(self._spots())
        bodies: dict[int, dict[str, tuple[float, float, float]]] = defaultdict(dict)
        for stamp, spot in spots:
            if stamp.piece.creature.body:
                bodies[stamp.piece.id][stamp.label] = spot
            elif stamp.is_large:
                self._block(stamp)
        for id, body in bodies.items():
            piece = self._painter.scene.by_id[id]
            joints = (body[label] for label, _ in piece.parts() if label in body)
            points = " ".join(f"{x:.1f},{y:.1f}" for x, y, _ in joints)
            line = {"stroke": piece.colour, "stroke_width": self._tall // 5, "opacity": 0.6}
            add(self._svg, "polyline", points=points, fill="none", stroke_linejoin="round", **line)
        for stamp, (x, y, radius) in spots:
            label = stamp.label.removeprefix(stamp.piece.mark)
            if label != stamp.piece.tag and len(spots) > _MOST_TOKENS:
                continue
            if label != stamp.piece.tag:  # The line joins it to its head, so a number is enough.
                label, radius = label.removeprefix(stamp.piece.tag).lstrip("."), radius * 0.8
            depth = "" if self._grid.rows_are_layers else depth_name(stamp.depth)
            token = draw_token(self._svg, stamp.piece, label, depth, x, y, radius)
            if stamp.piece.id in self._painter.caught:  # Each view alone can mislead about that.
                token.attrib.update({"stroke": INK, "stroke-width": "3"})

    def _ground(self) -> None:
        svg, left, width = self._svg, self._left, self.right - self._left
        layers = self._grid.rows_are_layers
        for row, y in self._ys.items():
            water = _OFF_TABLE if overflowed(row) else _ABOVE if row <= 0 else _BELOW
            box = {"x": left, "y": y, "width": width, "height": self._tall}
            add(svg, "rect", fill=water if layers else _MAP, stroke=_FAINT, **box)
            ink = _RED if layers and overflowed(row) else INK
            write(
                svg, self._painter.row_label(row)[0], left - 8, y + self._tall / 2, 16, "end", ink
            )
        for column, x in self._xs.items():
            box = {"x": x, "y": self._top, "width": _SQUARE, "height": self.bottom - self._top}
            add(svg, "rect", fill="none", stroke=_FAINT, **box)
            write(svg, self._column_label(column), x + _SQUARE / 2, self._top - 14, 15)
        if layers:
            self._rule(self._ys[0] + _LAYER / 2, "table top", INK, "none")
            self._rule(self._ys[-TABLE_LIMIT], "off the table above", _RED, "10 6")
            self._rule(self._ys[TABLE_LIMIT] + _LAYER, "off the table below", _RED, "10 6")

    def _column_label(self, column: int) -> str:
        if column < NO_SQUARE:
            return self._painter.column_label(column, _SQUARE)
        unplaced = self._painter.scene.unplaced
        if not 0 < len(unplaced) <= _MOST_LANES:
            return ""
        return look.cropped(look.shown(unplaced[column - NO_SQUARE].fighter.name), 7)

    def _rule(self, y: float, words: str, colour: str, dashes: str) -> None:
        ends = {"x1": self._left, "x2": self.right, "y1": y, "y2": y}
        add(self._svg, "line", stroke=colour, stroke_width=3, stroke_dasharray=dashes, **ends)
        write(self._svg, words, self.right + 8, y, 13, "start", colour)

    def _blast(self) -> None:
        for row, y in self._ys.items() if self._painter.overlay.blast else ():
            covered = ((self._painter.in_blast(column, row), x) for column, x in self._xs.items())
            for inside, run in groupby(covered, key=lambda cell: cell[0]):
                if inside:
                    xs = [x for _, x in run]
                    box = {"x": xs[0], "y": y, "width": xs[-1] - xs[0] + _SQUARE}
                    add(self._svg, "rect", height=self._tall, fill="#ff3b1f", opacity=0.4, **box)

    def _spots(self) -> Iterator[tuple[Stamp, tuple[float, float, float]]]:
        """The centre and radius of each token. Those in one cell shrink to share it."""
        cells: dict[tuple[int, int], list[Stamp]] = defaultdict(list)
        for stamp in self._grid.stamps:
            row = stamp.rows[-1 if self._grid.rows_are_layers else 0]
            cells[stamp.columns[0], row].append(stamp)
        for (column, row), stamps in cells.items():
            abreast = min(len(stamps), math.ceil(math.sqrt(len(stamps) * _SQUARE / self._tall)))
            wide, tall = _SQUARE / abreast, self._tall / math.ceil(len(stamps) / abreast)
            for index, stamp in enumerate(stamps):
                down, along = divmod(index, abreast)
                x, y = self._xs[column] + wide * (along + 0.5), self._ys[row] + tall * (down + 0.5)
                yield stamp, (x, y, min(0.49 * min(wide, tall), 0.43 * _SQUARE))

    def _block(self, stamp: Stamp) -> None:
        x, y = self._xs[stamp.columns[0]] + 2, self._ys[stamp.rows[0]] + 2
        size = {
            "width": len(stamp.columns) * _SQUARE - 4,
            "height": len(stamp.rows) * self._tall - 4,
        }
        colour = stamp.piece.colour
        add(
            self._svg, "rect", x=x, y=y, rx=10, fill=colour, fill_opacity=0.4, stroke=colour, **size
        )


def _spread(axis: Axis, start: int, size: int) -> tuple[dict[int, int], int]:
    """Where each track starts, and where the last one ends."""
    starts = {}
    margin = None if len(axis.span) <= _MOST_UNFOLDED else axis.margins[0]
    for track in (*axis.tracks(margin), *axis.pinned):
        if track is not None:
            starts[track] = start
        start += _FOLD if track is None else size
    return starts, start


def _key(svg: Element, scene: Scene, caught: set[int], left: int, top: int) -> tuple[int, int]:
    left += 130  # Clear of the side view's captions.
    rows = max(_KEY_ROWS, math.isqrt(10 * len(scene.pieces)))
    right = left
    for first in range(0, len(scene.pieces), rows):
        left = right
        for index, piece in enumerate(scene.pieces[first : first + rows]):
            y = top + _KEY_LINE * index + _KEY_LINE // 2
            name, team = look.shown(piece.fighter.name), look.shown(piece.fighter.team)
            facts = f"{team}, {position(piece.creature)}"
            facts += ", off the table" * piece.creature.off_table
            facts += ", flanked" * (piece.id in scene.flanked) + ", caught" * (piece.id in caught)
            draw_token(svg, piece, piece.tag, "", left + 15, y, 15)
            write(svg, name, left + 38, y - 7, 15, "start")
            write(svg, facts, left + 38, y + 8, 12, "start", "#9fb3c8")
            right = max(right, left + 56 + max(11 * cell_len(name), 8 * cell_len(facts)))
    return right, top + _KEY_LINE * min(rows, len(scene.pieces))
