"""The top of a picture: each creature's token with its tag, depth and marks, and whole names."""

import math
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple
from xml.etree.ElementTree import Element

from rich.cells import cell_len

from depthdie.notation import depth_name
from depthdie.views import theme
from depthdie.views.scene import Piece, Scene
from depthdie.views.svg import bodies, flanks, placing
from depthdie.views.svg.camera import Camera, Rect
from depthdie.views.svg.placing import Room
from depthdie.views.svg.shapes import (
    FIRE,
    FONT_SIZE,
    GOLD,
    LETTER,
    PAPER,
    Position,
    add,
    draw_line,
    draw_token,
    write,
)
from depthdie.views.svg.subject import Subject
from shared_rules.areas import DepthBlast
from shared_rules.creature import Creature

_CROWDED_GAP, _MOST_COVERED, _SMALLEST = 2.1, 0.6, 8
_NEAR_ENOUGH = 0.88  # In gaps. So rounding pushes no token off the next square.
_MOST_SPREAD, _MOST_NAMED = 300, 12

Places = dict[Creature, Position]


class Spacing(NamedTuple):
    radius: float
    gap: float  # Between centres.
    flank_gap: float | None  # Room for an arrow. With None, no token makes way for one.
    is_steady: bool = False  # No token moves when the subject changes, and none goes far.


# Two lines of `FONT_SIZE` fit in a token. On a seat, it matters more that each is on its square.
ON_THE_SCREEN, ON_A_SEAT = Spacing(28, 81, 128), Spacing(19, 40, None)
FOR_THE_GM = Spacing(25, 53, None, is_steady=True)


class Tokens:
    def __init__(
        self, svg: Element, scene: Scene, subject: Subject, frame: Rect, spacing: Spacing
    ) -> None:
        self._svg, self._scene, self._subject, self._frame = svg, scene, subject, frame
        self._spacing, self._radius = spacing, spacing.radius
        self._marks: list[Position] = []  # What no name may cover.
        self._at: list[tuple[Piece, Position]] = []
        self.drawn: dict[int, Element] = {}  # Each token, by its fighter's id.

    def draw(self, camera: Camera, pieces: Sequence[Piece], writing: list[Position]) -> None:
        """The subject keeps its true place. Its flanks come next, and the rest keep off those."""
        svg, subject, is_steady = self._svg, self._subject, self._spacing.is_steady
        pieces = sorted(pieces, key=self._importance)
        true = {one.creature: camera.at(bodies.token_place(one.creature)) for one in pieces}
        gap, level = self._shrink_for(len(pieces)), camera.view == "side"
        pairs = flanks.pairs_in(subject.flanks, true.keys())
        room = Room(self._frame, gap, level, is_steady)
        at = (
            self._unmoved(true, gap, level)
            if is_steady
            else self._flankers(true, pairs, gap, level, writing)
        )
        ties = add(svg, "g", opacity=0.5, stroke_width=2)
        arrows = partial(flanks.draw_arrows, svg, pairs, subject.creature, at)
        self._marks = list(writing)
        if self._spacing.flank_gap:
            self._marks += arrows(1.4 * self._radius)
        room.keep_clear(self._marks)
        room.keep_clear(at.values(), 1)
        for number, (one, place) in enumerate(true.items()):
            at[one] = at.get(one) or (room.take(place) if number < _MOST_SPREAD else place)
        if not self._spacing.flank_gap:
            self._marks += arrows(1.15 * self._radius)
        pieces.sort(key=lambda piece: not self._is_subject(piece))  # It is drawn on top.
        self._at = [(piece, at[piece.creature]) for piece in pieces]
        rings = add(svg, "g")  # Under all the tokens, so that none hides another's number.
        for piece, position in reversed(self._at):
            if math.dist(position, place := true[piece.creature]) > self._radius:
                draw_line(ties, place, position, stroke=piece.colour)
                add(ties, "circle", cx=place[0], cy=place[1], r=3, fill=piece.colour)
            self._draw_token(piece, position, rings)
            if piece.id in self._scene.flanked:
                flanks.draw_flanked(svg, position, self._radius)

    def _unmoved(self, true: Places, gap: float, level: bool) -> Places:
        """All that can stay where they are do so, before any looks for room."""
        room, places = Room(self._frame, _NEAR_ENOUGH * gap, level), list(true.values())
        places = placing.side_by_side(places, self._frame, gap) if level else places
        return {one: to for one, to in zip(true, places, strict=True) if room.claim(to)}

    def _flankers(
        self,
        true: Places,
        pairs: Sequence[tuple[Creature, Creature]],
        gap: float,
        level: bool,
        writing: list[Position],
    ) -> Places:
        """They go first, with room for their arrows."""
        wide = self._spacing.flank_gap or gap
        room, flankers = Room(self._frame, wide, level), {one for pair in pairs for one in pair}
        room.keep_clear(writing, 0.65 * gap / wide)
        return {one: room.take(place) for one, place in true.items() if one in flankers}

    def draw_names(self) -> None:
        """A name is whole or is left out. In a melee only the active one's is written."""
        radius = 1.25 * self._radius
        taken = [placing.rect_around(at, radius, radius) for _, at in self._at]
        taken += [placing.rect_around(at, 14, 14) for at in self._marks]
        for piece, at in self._at:
            name, is_active = piece.fighter.name, theme.TURN in piece.signs
            size = cell_len(name) * FONT_SIZE * LETTER + 12, FONT_SIZE * 1.35
            is_named = is_active or len(self._at) <= _MOST_NAMED
            if is_named and (place := placing.beside(at, radius, size, self._frame, taken)):
                taken.append(place)
                left, top, right, bottom = place
                label = add(self._svg, "g", class_="label")
                box = {"x": left, "y": top, "width": size[0], "height": size[1], "rx": 6}
                add(label, "rect", fill=GOLD if is_active else PAPER, **box)
                centre = (left + right) / 2, (top + bottom) / 2
                write(label, name, centre, FONT_SIZE, ink=PAPER if is_active else piece.colour)

    def _shrink_for(self, count: int) -> float:
        """In a throng the tokens close up, and then shrink. Returns the gap between them."""
        left, top, right, bottom = self._frame
        room = math.sqrt((right - left) * (bottom - top) * _MOST_COVERED / max(1, count))
        self._radius = max(_SMALLEST, min(self._radius, room / _CROWDED_GAP))
        return max(_CROWDED_GAP * self._radius, min(self._spacing.gap, room))

    def _is_subject(self, piece: Piece) -> bool:
        return self._subject.piece is not None and piece.id == self._subject.piece.id

    def _importance(self, piece: Piece) -> tuple[bool, ...]:
        is_subject = self._is_subject(piece)
        creature, is_dim = piece.creature, piece.id not in self._subject.bright
        if self._spacing.is_steady:
            is_subject = is_dim = False
        # A large one's token can move over its own body, and still be right.
        return not is_subject, not creature.fights, creature.low != creature.high, is_dim

    def _draw_token(self, piece: Piece, at: Position, rings: Element) -> None:
        scene, radius = self._scene, self._radius
        is_caught = piece.id in scene.caught(scene.blast)  # A picture alone can mislead about that.
        patch = next((one for one in scene.patches if piece.id in one.inside), None)
        if theme.TURN in piece.signs:
            size = 1.65 if is_caught or patch else 1.4
            add(rings, "circle", cx=at[0], cy=at[1], r=size * radius, fill=GOLD)
        if is_caught:
            self._draw_ring(rings, at, FIRE, isinstance(scene.blast, DepthBlast))
        elif patch:
            self._draw_ring(rings, at, patch.colour, not patch.area.is_sure)
        depth = [] if piece.creature.terrain else [depth_name(piece.creature.depth)]
        is_dim = piece.id not in self._subject.bright
        token = draw_token(self._svg, piece, [piece.tag, *depth], at, radius, is_dim)
        self.drawn[piece.id] = token

    def _draw_ring(self, rings: Element, at: Position, colour: str, dashed: bool) -> None:
        style = {"stroke": colour, "stroke_dasharray": "6 5" if dashed else "none", "fill": "none"}
        radius = self._radius
        add(rings, "circle", cx=at[0], cy=at[1], r=1.25 * radius, stroke_width=5, **style)
