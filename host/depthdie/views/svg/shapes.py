"""Tokens, lines and words in SVG. ElementTree escapes whatever a name holds."""

import math
from collections.abc import Iterable
from xml.etree.ElementTree import Element, SubElement, tostring

from rich.cells import cell_len

from depthdie.views import theme
from depthdie.views.scene import Piece

Position = tuple[float, float]  # In the picture: across, and down.

PAPER, INK, FAINT = "#0b1622", "#f0f4f8", "#9fb3c8"
GOLD, RED, GREEN, FIRE = theme.GOLD, theme.RED, theme.GREEN, "#ff5a2b"
FONT_SIZE = 22  # The smallest. The screen scales it to 24 pixels at 1080p.
LETTER = 0.6  # A letter's width, as a fraction of the font size.
_ALARM = "#b00020"
_FONT = "DejaVu Sans Mono, Menlo, Consolas, monospace"
_CORNERS = (0, 4, 6, 5, 8, 7, 3, 10)  # Of each team's token, which for 0 is a circle.


def new_svg(width: float, height: float) -> Element:
    size = {"width": f"{width:.0f}", "height": f"{height:.0f}"}
    svg = Element("svg", size, xmlns="http://www.w3.org/2000/svg")
    svg.set("viewBox", f"0 0 {width:.0f} {height:.0f}")
    svg.attrib.update({"font-family": _FONT, "font-weight": "bold"})
    return svg


def svg_text(svg: Element) -> str:
    return tostring(svg, "unicode")


def draw_token(
    svg: Element, piece: Piece, lines: list[str], at: Position, radius: float, is_dim: bool = False
) -> Element:
    """One that is down is hollow and struck through. Terrain has a dotted edge."""
    (x, y), creature = at, piece.creature
    edge = PAPER if creature.fights else piece.colour
    token = add(svg, "g", class_="token", stroke=edge, stroke_width=2)
    SubElement(token, "title").text = piece.fighter.name
    fill, ink = (piece.colour, "#000") if creature.fights else (PAPER, piece.colour)
    if creature.off_table:
        fill, ink = _ALARM, INK
    elif is_dim and creature.fights:
        fill, ink = _dimmed(piece.colour), INK
    team = theme.TeamLook(piece.mark, piece.colour)
    if corners := 4 if creature.terrain else _CORNERS[theme.TEAM_LOOKS.index(team)]:
        reach = radius * (1.28 if corners <= 4 else 1.12)
        turns = (math.pi * (2 * corner + 1) / corners for corner in range(corners))
        outline = path((x + reach * math.sin(turn), y + reach * math.cos(turn)) for turn in turns)
        shape = add(token, "polygon", points=outline, fill=fill)
    else:
        shape = add(token, "circle", cx=x, cy=y, r=radius, fill=fill)
    if creature.terrain:
        shape.set("stroke-dasharray", "2 3")
    for index, line in enumerate(lines):
        size = radius * (0.95 if len(lines) == 1 else 0.79) * min(1, 3 / cell_len(line))
        write(token, line, (x, y + (index - (len(lines) - 1) / 2) * 0.78 * radius), size, ink=ink)
    if creature.down:
        half = radius * 0.8
        draw_line(token, (x - half, y + half), (x + half, y - half))
    return token


def _dimmed(colour: str) -> str:
    return "#" + bytes(round(part * 0.36) for part in bytes.fromhex(colour[1:])).hex()


def draw_line(parent: Element, start: Position, end: Position, **style: object) -> Element:
    return add(parent, "line", x1=start[0], y1=start[1], x2=end[0], y2=end[1], **style)


def draw_faces(parent: Element, faces: Iterable[Iterable[Position]], **style: object) -> Element:
    return add(parent, "path", d="".join(f"M{path(face)}z" for face in faces), **style)


def write(
    parent: Element, words: str, at: Position, size: float, anchor: str = "middle", ink: str = INK
) -> Element:
    """`at` is halfway up the letters."""
    font = {"font_size": size, "text_anchor": anchor, "fill": ink, "stroke": "none"}
    text = add(parent, "text", x=at[0], y=at[1] + 0.35 * size, **font)
    text.text = words
    return text


def path(positions: Iterable[Position]) -> str:
    return " ".join(f"{x:.0f},{y:.0f}" for x, y in positions)


def add(parent: Element, tag: str, **attributes: object) -> Element:
    written = {
        name.rstrip("_").replace("_", "-"): f"{round(value, 2):g}"
        if isinstance(value, float)
        else str(value)
        for name, value in attributes.items()
    }
    return SubElement(parent, tag, written)
