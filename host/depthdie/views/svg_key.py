"""The SVG's list of creatures, which explains their tokens."""

import math
from xml.etree.ElementTree import Element

from rich.cells import cell_len

from depthdie.encounter.report import position
from depthdie.views import look
from depthdie.views.scene import Overlay, Piece, Scene
from depthdie.views.states import states_of
from depthdie.views.svg_shapes import draw_terrain, draw_token, write

_LINE, _ROWS = 38, 40


def draw_key(svg: Element, scene: Scene, overlay: Overlay, left: int, top: int) -> tuple[int, int]:
    """Says where it ends, to the right and at the bottom."""
    pieces, caught = scene.in_turn_order, scene.caught(overlay.blast)
    rows = max(_ROWS, math.isqrt(10 * len(pieces)))
    right = left
    for first in range(0, len(pieces), rows):
        left = right
        for index, piece in enumerate(pieces[first : first + rows]):
            y = top + _LINE * index + _LINE // 2
            if piece.creature.terrain:
                draw_terrain(svg, piece, {"x": left, "y": y - 15, "width": 30, "height": 30}, True)
            else:
                draw_token(svg, piece, piece.tag, "", left + 15, y, 15)
            name = look.shown(piece.fighter.name)
            facts = _facts(scene, piece, overlay, piece.id in caught)
            write(svg, name, left + 42, y - 7, 15, "start")
            write(svg, facts, left + 42, y + 8, 12, "start", "#9fb3c8")
            right = max(right, left + 60 + max(11 * cell_len(name), 8 * cell_len(facts)))
    return right, top + _LINE * min(rows, len(pieces))


def _facts(scene: Scene, piece: Piece, overlay: Overlay, caught: bool) -> str:
    team = [] if piece.creature.terrain else [look.shown(piece.fighter.team)]
    turn = ["its turn"] * (look.TURN in piece.signs)
    states = (state.words.lower() for state in states_of(scene, piece, overlay, caught))
    return ", ".join([*team, position(piece.creature), *turn, *states])
