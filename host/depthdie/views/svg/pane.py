"""One view of some creatures, drawn from the back to the front."""

from collections.abc import Sequence
from xml.etree.ElementTree import Element

from depthdie.notation import depth_name
from depthdie.views import theme
from depthdie.views.scene import Piece, Scene
from depthdie.views.svg import bodies, ground
from depthdie.views.svg.blast import Volume, draw_layers, draw_name, draw_volume
from depthdie.views.svg.camera import Camera, Rect
from depthdie.views.svg.labels import Labels, labels_fit, spread
from depthdie.views.svg.shapes import FIRE, GOLD, Position, add, draw_line, draw_token
from shared_rules.areas import DepthBlast

_SMALLEST_TOKEN, _LARGEST_TOKEN = 19, 28


class Pane:
    def __init__(self, svg: Element, scene: Scene, camera: Camera, pieces: Sequence[Piece]) -> None:
        self._svg, self._scene, self._camera = svg, scene, camera
        self._table, self._blast = scene.encounter.table, scene.blast
        self._pieces = sorted(pieces, key=self._order)
        room = min(camera.cube, 1.3 * camera.layer) if camera.view == "side" else camera.cube
        self._radius = max(_SMALLEST_TOKEN, min(_LARGEST_TOKEN, 0.24 * room))
        self._in_view: list[Position] = []  # What no label should cover.

    def draw_map(self, volumes: Sequence[Volume]) -> None:
        svg, camera = self._svg, self._camera
        below = [one for one in self._pieces if bodies.token_place(one.creature)[2] < 0]
        above = [one for one in self._pieces if bodies.token_place(one.creature)[2] >= 0]
        self._draw_back()
        self._draw_bodies(below)
        ground.draw_table_top(svg, camera)
        for piece in self._pieces:
            bodies.draw_squares(svg, camera, piece)
        for volume in volumes:
            draw_volume(svg, camera, volume)
        self._draw_bodies(above)
        ground.draw_surface(svg, camera, self._table)
        self._in_view += bodies.draw_flanks(svg, camera, self._scene, self._radius)
        self._in_view += ground.draw_square_names(svg, camera)
        for volume in volumes:
            self._in_view += draw_name(svg, camera, volume)

    def draw_ladder(self) -> None:
        self._draw_back()
        ground.draw_table_top(self._svg, self._camera)
        ground.draw_surface(self._svg, self._camera, self._table)
        self._draw_bodies(self._pieces)

    def draw_tokens(self, frame: Rect | None) -> None:
        """Call it last. With no `frame` for labels, or no room, a token shows its own depth."""
        svg, radius = self._svg, self._radius
        frame = frame if frame and labels_fit(len(self._pieces), frame) else None
        true = [self._camera.at(bodies.token_place(one.creature)) for one in self._pieces]
        positions = spread(true, 2.2 * radius, level=self._camera.view == "side")
        for piece in self._pieces:
            bodies.draw_path(svg, self._camera, piece)
        lines, caught = add(svg, "g"), self._scene.caught(self._blast)
        for piece, place, position in zip(self._pieces, true, positions, strict=True):
            if position != place:
                draw_line(lines, place, position, stroke=piece.colour, stroke_width=3)
            if theme.TURN in piece.signs:
                self._draw_ring(position, 1.3 * radius + 6, GOLD)
            if patch := next((p for p in self._scene.patches if piece.id in p.inside), None):
                self._draw_ring(position, 1.3 * radius, patch.colour, not patch.area.is_sure)
            if piece.id in caught:  # A picture alone can mislead about that.
                self._draw_ring(position, 1.3 * radius, FIRE, isinstance(self._blast, DepthBlast))
        for piece, position in zip(self._pieces, positions, strict=True):
            depth = [] if frame or piece.creature.terrain else [depth_name(piece.creature.depth)]
            draw_token(svg, piece, [piece.tag, *depth], position, radius)
        if frame:
            tokens = list(zip(self._pieces, positions, strict=True))
            Labels(frame, tokens, radius, self._in_view).draw(lines, svg)

    def _order(self, piece: Piece) -> tuple[bool, float]:
        return not piece.creature.terrain, self._camera.nearness(bodies.token_place(piece.creature))

    def _draw_back(self) -> None:
        ground.draw_floor(self._svg, self._camera, self._table)
        self._in_view += ground.draw_depths(self._svg, self._camera, self._table)
        if isinstance(self._blast, DepthBlast):
            draw_layers(self._svg, self._camera, self._blast)
        for area, _, colour, *_ in self._scene.patches:
            if isinstance(area.shape, DepthBlast):
                draw_layers(self._svg, self._camera, area.shape, colour)

    def _draw_bodies(self, pieces: Sequence[Piece]) -> None:
        for piece in pieces:
            bodies.draw_stem(self._svg, self._camera, piece)
            bodies.draw_body(self._svg, self._camera, piece, self._radius)
            x, y, _ = bodies.token_place(piece.creature)
            self._in_view += map(self._camera.at, [(x, y, 0), *(piece.creature.body or ())])

    def _draw_ring(
        self, position: Position, radius: float, colour: str, dashed: bool = False
    ) -> None:
        style = {
            "stroke": colour,
            "stroke_width": 5,
            "stroke_dasharray": "6 5" if dashed else "none",
        }
        add(self._svg, "circle", cx=position[0], cy=position[1], r=radius, fill="none", **style)
