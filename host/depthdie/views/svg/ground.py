"""What stays still: the grid with its letters and numbers, the levels, and the depths."""

import math
from xml.etree.ElementTree import Element

from depthdie.encounter.model import Table
from depthdie.notation import column_name, depth_name
from depthdie.views.svg.camera import Camera
from depthdie.views.svg.shapes import (
    FAINT,
    FONT_SIZE,
    INK,
    RED,
    Position,
    add,
    draw_faces,
    draw_line,
    write,
)
from shared_rules.depth import overflowed
from shared_rules.rule_sets import ENDLESS_BLUE
from shared_rules.space import FEET_PER_CUBE

_GRID, _SURFACE, _FLOOR = "#6f9cc4", "#87ffff", "#ffd787"
_FINEST_GRID = 14


def draw_levels(svg: Element, camera: Camera, table: Table) -> list[Position]:
    """The floor, the table top and the surface, if in sight. Returns where their names are."""
    written: list[Position] = []
    for depth, shift, name, colour in (
        (table.floor, -0.5, "floor", _FLOOR),
        (0 if camera.view == "side" else None, 0, "", INK),
        (table.surface, 0.5, "surface", _SURFACE),
    ):
        if depth is None or camera.view == "above":
            continue
        if camera.low[2] <= depth + shift <= camera.high[2]:
            corners = camera.slice(camera.extent, 2, depth + shift)
            edge = {"stroke_width": 3, "stroke_opacity": 0.8 if camera.view == "side" else 0.35}
            draw_faces(svg, [corners], fill=colour, fill_opacity=0.05, stroke=colour, **edge)
            x, y = max(corners)
            write(svg, name, (x, y - 0.7 * FONT_SIZE), FONT_SIZE, "end", colour)
            written += [(x - i * FONT_SIZE, y - 0.7 * FONT_SIZE) for i in range(len(name) // 2)]
    return written


def draw_grid(svg: Element, camera: Camera) -> None:
    """It lies under the lowest creature, whatever its depth, so no token is over its letters."""
    if camera.view == "side":
        return
    mat = camera.slice(camera.extent, 2, camera.low[2])
    draw_faces(svg, [mat], fill="#2f6fa8", fill_opacity=0.2, stroke=FAINT, stroke_width=2)
    step = math.ceil(_FINEST_GRID / camera.cube)
    low, high = camera.extent
    grid = add(svg, "g", stroke=_GRID, stroke_opacity=0.4)
    for axis in (0, 1):
        for line in range(low[axis] + step, high[axis] + 1, step):
            edges = (end[1 - axis] for end in (camera.low, camera.high))
            draw_line(grid, *(_on_grid(camera, axis, line - 0.5, edge) for edge in edges))


def draw_square_names(svg: Element, camera: Camera) -> list[Position]:
    """Writes them along the two nearest edges, or along the bottom. Returns their positions."""
    (low, high), written = camera.extent, []
    for axis, name in ((0, column_name), (1, str)):
        origin = _on_grid(camera, axis, 0, 0)
        pitch = math.dist(origin, _on_grid(camera, axis, 1, 0))
        out_x, out_y = (a - b for a, b in zip(_on_grid(camera, axis, 0, 1), origin, strict=True))
        if camera.view == "side" and pitch < camera.cube * (0.7, 0.71)[axis]:
            continue  # It runs away from the viewer. At 45 degrees, the letters win.
        names = add(svg, "g", class_=("letters", "numbers")[axis])
        side = 1 if camera.toward[1 - axis] > 0 else -1
        edge = (camera.low, camera.high)[side > 0][1 - axis]
        step = math.ceil(FONT_SIZE * (0.5 + 0.6 * len(name(high[axis]))) / pitch)
        for line in range(low[axis], high[axis] + 1, step):
            x, y = _on_grid(camera, axis, line, edge)
            if camera.view == "side":
                position = x, camera.at(camera.low)[1] + FONT_SIZE
            else:
                away = side * FONT_SIZE * 0.9 / math.hypot(out_x, out_y)
                position = x + out_x * away, y + out_y * away
            write(names, name(line), position, FONT_SIZE)
            written.append(position)
    return written


def draw_depths(svg: Element, camera: Camera, table: Table) -> list[Position]:
    """Draws a ruler of depths at the leftmost corner. Returns the positions of its numbers."""
    if camera.view == "above":
        return []
    corners = camera.slice(camera.extent, 2, 0)
    (left, level), (right, _) = min(corners), max(corners)
    step, written = math.ceil(FONT_SIZE * 1.15 / camera.layer), []
    bottom, top = (level - end[2] * camera.layer for end in (camera.low, camera.high))
    draw_line(svg, (left, bottom), (left, top), stroke=FAINT, stroke_width=2)
    for depth in range(camera.extent[0][2], camera.extent[1][2] + 1):
        if depth % step == 0:
            y, ink = level - depth * camera.layer, RED if overflowed(depth, table.limit) else INK
            end = right if camera.view == "side" else left + 10
            draw_line(svg, (left - 6, y), (end, y), stroke=ink, stroke_opacity=0.25, stroke_width=2)
            write(svg, depth_name(depth), (left - 10, y), FONT_SIZE, "end", ink)
            written += [(left - 18, y), (left - 40, y)]
            if depth and not depth % (2 * step) and table.rules != ENDLESS_BLUE.name:
                feet = f"{depth * FEET_PER_CUBE} ft"
                write(svg, feet, (left + 12, y), FONT_SIZE, "start", FAINT)
                written += [(left + 12 + i * FONT_SIZE, y) for i in (1, 3)]
    return written


def _on_grid(camera: Camera, axis: int, along: float, across: float) -> Position:
    x, y = (along, across) if axis == 0 else (across, along)
    return camera.at((x, y, camera.low[2]))
