"""The SVG's list of creatures, which explains their tokens."""

import math
from xml.etree.ElementTree import Element

from rich.cells import cell_len

from depthdie.encounter.report import position_and_height
from depthdie.views import theme
from depthdie.views.scene import Overlay, Piece, Scene
from depthdie.views.states import states_of
from depthdie.views.svg.shapes import FAINT, LETTER, draw_token, write

_LINE, _ROWS = 44, 20


def draw_key(svg: Element, scene: Scene, overlay: Overlay, left: int, top: int) -> tuple[int, int]:
    """Returns the key's right and bottom edges."""
    pieces, caught = scene.in_turn_order, scene.caught(overlay.blast)
    rows = max(_ROWS, math.isqrt(10 * len(pieces)))
    right = left
    for first in range(0, len(pieces), rows):
        left = right
        for index, piece in enumerate(pieces[first : first + rows]):
            y = top + _LINE * index + _LINE // 2
            draw_token(svg, piece, [piece.tag], (left + 17, y), 17)
            name = piece.fighter.name
            facts = _facts(scene, piece, overlay, piece.id in caught)
            write(svg, name, (left + 46, y - 9), 18, "start")
            write(svg, facts, (left + 46, y + 10), 15, "start", FAINT)
            right = max(
                right, left + 60 + round(LETTER * max(18 * cell_len(name), 15 * cell_len(facts)))
            )
    return right, top + _LINE * min(rows, len(pieces))


def _facts(scene: Scene, piece: Piece, overlay: Overlay, caught: bool) -> str:
    team = [] if piece.creature.terrain else [piece.fighter.team]
    turn = ["its turn"] * (theme.TURN in piece.signs)
    states = (_in_lower_case(state.words) for state in states_of(scene, piece, overlay, caught))
    return ", ".join([*team, position_and_height(piece.creature), *turn, *states])


def _in_lower_case(words: str) -> str:
    """An alarm's capitals go, and a name's stay."""
    return words.lower() if words.isupper() else words
