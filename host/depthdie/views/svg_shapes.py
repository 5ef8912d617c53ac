"""Tokens and words in SVG. ElementTree escapes whatever a name holds."""

import math
from collections.abc import Mapping
from xml.etree.ElementTree import Element, SubElement

from rich.cells import cell_len

from depthdie.views import look
from depthdie.views.scene import Piece

PAPER, INK = "#0b1622", "#f0f4f8"
_RING = "#ffd700"
_CORNERS = (0, 4, 6, 5, 8, 7, 3, 10)  # Of each team's token, which for 0 is a circle.


def draw_token(
    svg: Element,
    piece: Piece,
    label: str,
    depth: str,
    x: float,
    y: float,
    radius: float,
    is_head: bool = True,
) -> Element:
    """One that is down is hollow and struck through. The active one's head has a ring round it."""
    down = piece.creature.down
    if is_head and look.TURN in piece.signs:
        add(
            svg, "circle", cx=x, cy=y, r=radius * 1.2 + 2, fill="none", stroke=_RING, stroke_width=4
        )
    token = add(svg, "g", stroke=piece.colour if down else PAPER, font_family="monospace")
    SubElement(token, "title").text = piece.fighter.name
    fill, ink = (PAPER, piece.colour) if down else (piece.colour, "#000")
    corners = _CORNERS[look.TEAM_LOOKS.index(look.TeamLook(piece.mark, piece.colour))]
    if corners:
        reach = radius * (1.25 if corners <= 4 else 1.05)
        turns = (math.pi * (2 * corner + 1) / corners for corner in range(corners))
        points = (f"{x + reach * math.sin(t):.1f},{y + reach * math.cos(t):.1f}" for t in turns)
        add(token, "polygon", points=" ".join(points), fill=fill)
    else:
        add(token, "circle", cx=x, cy=y, r=radius, fill=fill)
    size = radius * (0.78 if depth else 0.95) * min(1, 2.3 / cell_len(label))
    write(token, label, x, y - radius * 0.36 if depth else y, size, ink=ink)
    if depth:
        write(token, depth, x, y + radius * 0.42, radius * 0.78, ink=ink)
    if down:
        half = radius * 0.8
        add(token, "line", x1=x - half, y1=y + half, x2=x + half, y2=y - half)
    return token


def draw_terrain(svg: Element, piece: Piece, box: Mapping[str, int], labelled: bool) -> None:
    """It goes under the tokens, with its tag in a corner."""
    patch = add(svg, "g", fill=piece.colour, stroke=piece.colour, font_family="monospace")
    SubElement(patch, "title").text = piece.fighter.name
    add(patch, "rect", fill_opacity=0.35, stroke_dasharray="2 3", stroke_width=2, **box)
    if labelled:
        write(patch, piece.tag, box["x"] + 4, box["y"] + 11, 13, "start")


def write(
    parent: Element,
    words: str,
    x: float,
    middle: float,
    size: float,
    anchor: str = "middle",
    ink: str = INK,
) -> None:
    font = {"font_size": size, "font_weight": "bold", "text_anchor": anchor}
    add(parent, "text", x=x, y=middle + 0.35 * size, fill=ink, stroke="none", **font).text = words


def add(parent: Element, tag: str, **attributes: object) -> Element:
    written = {
        name.replace("_", "-"): f"{round(value, 2):g}" if isinstance(value, float) else str(value)
        for name, value in attributes.items()
    }
    return SubElement(parent, tag, written)
