"""What a creature fills, its line down to its square, and its path."""

from xml.etree.ElementTree import Element, SubElement

from depthdie.views.scene import Piece
from depthdie.views.svg.camera import Camera, Place, middle
from depthdie.views.svg.shapes import GOLD, PAPER, add, draw_faces, draw_line, path
from shared_rules.creature import Creature
from shared_rules.space import sliced

_SHADES = (0.18, 0.28, 0.42)  # For the faces across each axis.
_SPINE = 20  # The thickness of a serpent.


def token_place(creature: Creature) -> Place:
    return creature.at if creature.body else middle(creature.box)


def squares_across(creature: Creature) -> list[int]:
    """The columns and rows that move with its token. A serpent is moved by its head."""
    return [1 if creature.body else creature.high[i] - creature.at[i] + 1 for i in (0, 1)]


def draw_body(svg: Element, camera: Camera, piece: Piece) -> None:
    """Draws a block's box or a serpent's body. One of one cube, or a rider, has only its token."""
    creature = piece.creature
    if (creature.low == creature.high or piece.fighter.carrier) and not creature.terrain:
        return
    body = add(svg, "g", fill=piece.colour, stroke=piece.colour, stroke_linejoin="round")
    SubElement(body, "title").text = piece.fighter.name
    if creature.down:
        body.set("opacity", "0.4")
    if creature.body and not creature.terrain:
        positions = [camera.at(cube) for cube in creature.body]
        spine = {"points": path(positions), "fill": "none", "stroke_linecap": "round"}
        add(body, "polyline", stroke=PAPER, stroke_width=_SPINE + 4, **spine)
        add(body, "polyline", stroke_width=_SPINE, **spine)
        dots = "".join(f"M{x:.0f},{y:.0f}h.1" for x, y in positions[1:])
        add(body, "path", d=dots, stroke=PAPER, stroke_width=0.4 * _SPINE, stroke_linecap="round")
        return
    if creature.terrain:
        body.set("stroke-dasharray", "2 4")
    for axis, side in camera.sides_in_sight():
        faces = (camera.face(box, axis, side) for box in creature.boxes())
        draw_faces(body, faces, fill_opacity=_SHADES[axis], stroke_width=2)


def draw_stem(svg: Element, camera: Camera, piece: Piece) -> None:
    x, y, z = token_place(piece.creature)
    if camera.view == "angle" and not piece.creature.terrain:
        ends = (camera.at((x, y, height)) for height in (z, camera.low[2]))
        draw_line(svg, *ends, stroke=piece.colour, stroke_width=3)


def draw_path(svg: Element, camera: Camera, piece: Piece) -> None:
    """Draws a dotted line from a ring where it began the turn, with a dot at each corner."""
    (x, y, z), (a, b, c) = token_place(piece.creature), piece.creature.at
    corners = [camera.at((x + i - a, y + j - b, z + k - c)) for i, j, k in piece.fighter.path]
    if len(set(corners)) < 2:
        return
    group = add(svg, "g", class_="path", stroke=GOLD, stroke_width=7, stroke_linecap="round")
    add(group, "polyline", points=path(corners), fill="none", stroke_dasharray="1 13")
    for cx, cy in corners[1:-1]:
        add(group, "circle", cx=cx, cy=cy, r=4, fill=GOLD)
    add(group, "circle", cx=corners[0][0], cy=corners[0][1], r=8, fill=PAPER)


def draw_squares(svg: Element, camera: Camera, piece: Piece) -> None:
    """Marks the squares on which its miniature stands."""
    creature = piece.creature
    if camera.view == "side" or creature.terrain:
        return
    boxes = {sliced(box, 2, 0, 0) for box in creature.boxes()}
    squares = (camera.slice(box, 2, camera.low[2]) for box in sorted(boxes))
    draw_faces(svg, squares, fill=piece.colour, fill_opacity=0.3)
    x, y, _ = token_place(creature)
    cx, cy = camera.at((x, y, camera.low[2]))
    add(svg, "circle", cx=cx, cy=cy, r=5, fill=piece.colour)
