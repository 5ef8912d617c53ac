"""What stays still: the table top with its letters and numbers, the floor, the surface, depths."""

import math
from xml.etree.ElementTree import Element

from depthdie.encounter.model import Table
from depthdie.notation import column_name, depth_name
from depthdie.views.svg.camera import Camera, Place
from depthdie.views.svg.shapes import FAINT, INK, RED, Position, add, draw_faces, draw_line, write
from shared_rules.depth import overflowed
from shared_rules.rule_sets import ENDLESS_BLUE
from shared_rules.space import FEET_PER_CUBE

_GRID, _SURFACE, _FLOOR = "#6f9cc4", "#87ffff", "#ffd787"
_FONT_SIZE = 22
_FINEST_GRID = 14


def draw_floor(svg: Element, camera: Camera, table: Table) -> None:
    if table.floor is not None:
        _draw_bound(svg, camera, table.floor - 0.5, "floor", _FLOOR)


def draw_surface(svg: Element, camera: Camera, table: Table) -> None:
    if table.surface is not None:
        _draw_bound(svg, camera, table.surface + 0.5, "surface", _SURFACE)


def draw_table_top(svg: Element, camera: Camera) -> None:
    top = camera.slice(camera.extent, 2, 0)
    edge = 4 if camera.view == "side" else 2
    draw_faces(svg, [top], fill="#2f6fa8", fill_opacity=0.28, stroke=INK, stroke_width=edge)
    step = math.ceil(_FINEST_GRID / camera.cube)
    low, high = camera.extent
    grid = add(svg, "g", stroke=_GRID, stroke_opacity=0.55)
    for axis in () if camera.view == "side" else (0, 1):
        for line in range(low[axis] + step, high[axis] + 1, step):
            ends = (_on_top(axis, line - 0.5, end[1 - axis]) for end in (camera.low, camera.high))
            draw_line(grid, *map(camera.at, ends))


def draw_square_names(svg: Element, camera: Camera) -> list[Position]:
    """Writes them along the two nearest edges, or along the bottom. Returns their positions."""
    (low, high), written = camera.extent, []
    for axis, name in ((0, column_name), (1, str)):
        origin = camera.at((0, 0, 0))
        pitch = math.dist(origin, camera.at(_on_top(axis, 1, 0)))
        out_x, out_y = (a - b for a, b in zip(camera.at(_on_top(axis, 0, 1)), origin, strict=True))
        if camera.view == "side" and pitch < camera.cube * (0.7, 0.71)[axis]:
            continue  # It runs away from the viewer. At 45 degrees, the letters win.
        names = add(svg, "g", class_=("letters", "numbers")[axis])
        side = 1 if camera.toward[1 - axis] > 0 else -1
        edge = (camera.low, camera.high)[side > 0][1 - axis]
        step = math.ceil(_FONT_SIZE * (0.3 + 0.5 * len(name(high[axis]))) / pitch)
        for line in range(low[axis], high[axis] + 1, step):
            x, y = camera.at(_on_top(axis, line, edge))
            if camera.view == "side":
                position = x, camera.at(camera.low)[1] + _FONT_SIZE
            else:
                away = side * _FONT_SIZE * 0.9 / math.hypot(out_x, out_y)
                position = x + out_x * away, y + out_y * away
            write(names, name(line), position, _FONT_SIZE)
            written.append(position)
    return written


def draw_depths(svg: Element, camera: Camera, table: Table) -> list[Position]:
    """Draws a ruler of depths at the leftmost corner. Returns the positions of its numbers."""
    if camera.view == "above":
        return []
    corners = camera.slice(camera.extent, 2, 0)
    (left, level), (right, _) = min(corners), max(corners)
    step, written = math.ceil(_FONT_SIZE * 1.15 / camera.layer), []
    bottom, top = (level - end[2] * camera.layer for end in (camera.low, camera.high))
    draw_line(svg, (left, bottom), (left, top), stroke=FAINT, stroke_width=2)
    for depth in range(camera.extent[0][2], camera.extent[1][2] + 1):
        if depth % step == 0:
            y, ink = level - depth * camera.layer, RED if overflowed(depth, table.limit) else INK
            end = right if camera.view == "side" else left + 10
            draw_line(svg, (left - 6, y), (end, y), stroke=ink, stroke_opacity=0.3, stroke_width=2)
            write(svg, depth_name(depth), (left - 10, y), _FONT_SIZE, "end", ink)
            written.append((left - 10 - _FONT_SIZE, y))
            if depth and not depth % (2 * step) and table.rules != ENDLESS_BLUE.name:
                feet = f"{depth * FEET_PER_CUBE} ft"
                write(svg, feet, (left + 12, y), 0.8 * _FONT_SIZE, "start", FAINT)
                written.append((left + 12 + _FONT_SIZE, y))
    return written


def _draw_bound(svg: Element, camera: Camera, z: float, name: str, colour: str) -> None:
    if camera.view != "above" and camera.low[2] <= z <= camera.high[2]:
        corners = camera.slice(camera.extent, 2, z)
        edge = {"stroke_width": 3, "stroke_opacity": 1 if camera.view == "side" else 0.35}
        draw_faces(svg, [corners], fill=colour, fill_opacity=0.07, stroke=colour, **edge)
        down = 1 if name == "floor" else -1  # Its name goes by the corner that is furthest out.
        x, y = max(corners, key=lambda corner: (down * corner[1], corner[0]))
        write(svg, name, (x, y + down * 0.8 * _FONT_SIZE), _FONT_SIZE, "end", colour)


def _on_top(axis: int, along: float, across: float) -> Place:
    return (along, across, 0) if axis == 0 else (across, along, 0)
