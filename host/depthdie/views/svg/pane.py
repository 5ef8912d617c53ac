"""One view of some creatures, drawn from the back to the front."""

from collections.abc import Sequence
from xml.etree.ElementTree import Element

from depthdie.views.scene import Piece, Scene
from depthdie.views.svg import bodies, ground
from depthdie.views.svg.blast import Volume, draw_layers, draw_name, draw_reach, draw_volume
from depthdie.views.svg.camera import Camera, Rect
from depthdie.views.svg.shapes import Position, add
from depthdie.views.svg.subject import Subject, cubes_in_reach
from depthdie.views.svg.tokens import ON_THE_SCREEN, Spacing, Tokens
from shared_rules.areas import DepthBlast
from shared_rules.space import common

_RECEDED = 0.22  # The opacity of what does not concern the subject.


class Pane:
    def __init__(
        self, svg: Element, scene: Scene, subject: Subject, camera: Camera, pieces: Sequence[Piece]
    ) -> None:
        self._svg, self._scene, self._subject, self._camera = svg, scene, subject, camera
        self._table, self._blast = scene.encounter.table, scene.blast
        self._pieces = sorted(pieces, key=self._order)
        self._writing: list[Position] = []  # No token may cover it.

    def draw_map(self, volumes: Sequence[Volume], names_areas: bool = True) -> None:
        svg, camera, own = self._svg, self._camera, self._subject.creature
        self._draw_back()
        ground.draw_grid(svg, camera)
        for piece in self._pieces:
            group = self._group_for(piece)
            bodies.draw_squares(group, camera, piece)
            bodies.draw_stem(group, camera, piece)
        self._draw_bodies()
        for volume in volumes:
            draw_volume(svg, camera, volume)
        if own and own.placed:
            cubes = (cube for cube in cubes_in_reach(own) if common((cube, cube), camera.extent))
            draw_reach(svg, camera, Volume(frozenset(cubes)))
        self._writing += ground.draw_square_names(svg, camera)
        for volume in volumes if names_areas else ():
            self._writing += draw_name(svg, camera, volume, self._writing)

    def draw_ladder(self) -> None:
        self._draw_back()
        self._draw_bodies()

    def draw_tokens(self, frame: Rect, spacing: Spacing = ON_THE_SCREEN) -> Tokens:
        """Call it last."""
        for piece in self._pieces:
            bodies.draw_path(self._group_for(piece), self._camera, piece)
        add(self._svg, "g", class_="marks")  # A seat draws its own here.
        tokens = Tokens(self._svg, self._scene, self._subject, frame, spacing)
        tokens.draw(self._camera, self._pieces, self._writing)
        return tokens

    def _order(self, piece: Piece) -> tuple[bool, float]:
        return not piece.creature.terrain, self._camera.nearness(bodies.token_place(piece.creature))

    def _group_for(self, piece: Piece) -> Element:
        subject = self._subject.piece
        is_bright = subject is None or subject.id == piece.id or piece.creature.terrain
        return self._svg if is_bright else add(self._svg, "g", opacity=_RECEDED)

    def _draw_back(self) -> None:
        self._writing += ground.draw_levels(self._svg, self._camera, self._table)
        self._writing += ground.draw_depths(self._svg, self._camera, self._table)
        if isinstance(self._blast, DepthBlast):
            draw_layers(self._svg, self._camera, self._blast)
        for area, _, colour, *_ in self._scene.patches:
            if isinstance(area.shape, DepthBlast):
                draw_layers(self._svg, self._camera, area.shape, colour)

    def _draw_bodies(self) -> None:
        for piece in self._pieces:
            group = self._svg if piece.creature.body else self._group_for(piece)
            bodies.draw_body(group, self._camera, piece)
