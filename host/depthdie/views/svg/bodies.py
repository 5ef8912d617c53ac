"""What a creature fills, its line to the table top, its path, and the flanks."""

from xml.etree.ElementTree import Element, SubElement

from depthdie.views.scene import Piece, Scene
from depthdie.views.svg.camera import Camera, Place, middle
from depthdie.views.svg.shapes import GOLD, INK, PAPER, Position, add, draw_faces, draw_line, path
from shared_rules.creature import Creature
from shared_rules.space import sliced

_SHADES = (0.18, 0.28, 0.42)  # For the faces across each axis.
_MOST_FLANKS = 200


def token_place(creature: Creature) -> Place:
    return creature.at if creature.body else middle(creature.box)


def draw_body(svg: Element, camera: Camera, piece: Piece, radius: float) -> None:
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
        add(body, "polyline", stroke=PAPER, stroke_width=radius + 4, **spine)
        add(body, "polyline", stroke_width=radius, **spine)
        dots = "".join(f"M{x:.0f},{y:.0f}h.1" for x, y in positions[1:])
        add(body, "path", d=dots, stroke=PAPER, stroke_width=0.4 * radius, stroke_linecap="round")
        return
    if creature.terrain:
        body.set("stroke-dasharray", "2 4")
    for axis, side in camera.sides_in_sight():
        faces = (camera.face(box, axis, side) for box in creature.boxes())
        draw_faces(body, faces, fill_opacity=_SHADES[axis], stroke_width=2)


def draw_stem(svg: Element, camera: Camera, piece: Piece) -> None:
    """Draws a line from the creature to the table top: solid above it, and dashed below."""
    x, y, z = token_place(piece.creature)
    if z and camera.view != "above" and not piece.creature.terrain:
        style = {"stroke": piece.colour, "stroke_dasharray": "7 6" if z < 0 else "none"}
        draw_line(svg, camera.at((x, y, z)), camera.at((x, y, 0)), stroke_width=3, **style)


def draw_path(svg: Element, camera: Camera, piece: Piece) -> None:
    """Draws a dotted line from a ring where it began the turn, with a dot at each corner."""
    (x, y, z), (a, b, c) = token_place(piece.creature), piece.creature.at
    corners = [camera.at((x + i - a, y + j - b, z + k - c)) for i, j, k in piece.fighter.path]
    if len(set(corners)) < 2:
        return
    group = add(svg, "g", class_="path", stroke=GOLD, stroke_width=4, stroke_linecap="round")
    add(group, "polyline", points=path(corners), fill="none", stroke_dasharray="1 9")
    for cx, cy in corners[1:-1]:
        add(group, "circle", cx=cx, cy=cy, r=4, fill=GOLD)
    add(group, "circle", cx=corners[0][0], cy=corners[0][1], r=8, fill=PAPER)


def draw_squares(svg: Element, camera: Camera, piece: Piece) -> None:
    """Marks the squares on which its miniature stands."""
    creature = piece.creature
    if camera.view == "side" or creature.terrain:
        return
    boxes = {sliced(box, 2, 0, 0) for box in creature.boxes()}
    squares = (camera.slice(box, 2, 0) for box in sorted(boxes))
    draw_faces(svg, squares, fill=piece.colour, fill_opacity=0.3)
    x, y, _ = token_place(creature)
    cx, cy = camera.at((x, y, 0))
    add(svg, "circle", cx=cx, cy=cy, r=5, fill=piece.colour)


def draw_flanks(svg: Element, camera: Camera, scene: Scene, radius: float) -> list[Position]:
    """Returns the ends of the lines. Each runs past its tokens, so it shows if they touch."""
    ends: list[Position] = []
    group = add(svg, "g", class_="flanks", stroke=INK, stroke_width=5, stroke_linecap="round")
    for flank in scene.flanks[:_MOST_FLANKS]:
        if flank.ends:
            start, end = (camera.at((x / 2, y / 2, z / 2)) for x, y, z in flank.ends)
        else:
            start = camera.at(flank.first_cube or flank.first.at)
            end = camera.at(flank.second_cube or flank.second.at)
        dx, dy = end[0] - start[0], end[1] - start[1]
        more = 1.7 * radius / max(1, (dx * dx + dy * dy) ** 0.5)
        dx, dy = dx * more, dy * more
        ends += (start[0] - dx, start[1] - dy), (end[0] + dx, end[1] + dy)
        draw_line(group, *ends[-2:])
    return ends
