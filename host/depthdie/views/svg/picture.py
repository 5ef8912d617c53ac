"""The fight as the screen shows it, and as a map for a seat."""

from collections.abc import Sequence
from xml.etree.ElementTree import Element

from depthdie.search.nearby import around
from depthdie.views.scene import Piece, Scene
from depthdie.views.svg.blast import Volume, volume_of
from depthdie.views.svg.camera import Camera, Rect, Viewpoint
from depthdie.views.svg.extent import extent_of
from depthdie.views.svg.pane import Pane
from depthdie.views.svg.shapes import FAINT, new_svg, write
from shared_rules.areas import Area, DepthBlast
from shared_rules.creature import Creature
from shared_rules.depth import DEPTH_LIMIT
from shared_rules.space import MAX_COLUMN, MAX_ROW, Box, common, grown, sliced

_RULER, _MARGIN = 64, 44
_LANE, _MOST_LANES = 80, 30
_BLAST_BEYOND = 8  # In cubes: how far past the creatures a blast is followed.
_SQUARE, _MAP_MARGIN = 56, 36
_MIN_MAP_RADIUS, _MAX_MAP_RADIUS = 6, 20  # In squares round a seat's creature.
_GRID: Box = ((1, 1, -DEPTH_LIMIT), (MAX_COLUMN, MAX_ROW, DEPTH_LIMIT))


def picture(scene: Scene, viewpoint: Viewpoint, width: int, height: int) -> Element:
    """Those with no square are on a depth ladder, beside the rest."""
    svg, split = new_svg(width, height), 0.0
    if scene.placed:
        lanes = sum(len(piece.fighter.anchors) for piece in scene.unplaced)
        split = width - (min(0.4 * width, 2 * _RULER + _LANE * lanes) if lanes else 0)
        frame, volumes = Rect(0, 0, split, height), _volumes(scene)
        boxes = [piece.creature.box for piece in scene.placed]
        boxes += [(cube, cube) for piece in scene.placed for cube in piece.fighter.path]
        boxes += [each.box(*around((one, one) for one in each.blocks)) for each in volumes]
        camera = Camera(extent_of(boxes, scene.encounter.table), viewpoint, _inside(frame))
        pane = Pane(svg, scene, camera, scene.placed)
        pane.draw_map(volumes)
        pane.draw_tokens(frame)
    if not scene.placed:
        _draw_ladder(svg, scene, Rect(0, 0, width, height))
    elif scene.unplaced:
        write(svg, "No square", ((split + width) / 2, _MARGIN / 2), 22, ink=FAINT)
        _draw_ladder(svg, scene, Rect(split, _MARGIN, width, height))
    return svg


def seat_map(scene: Scene, own: Creature) -> Element:
    """From above, with squares of a fixed size. `data-grid` says where they are."""
    here = own.at if own.placed else scene.placed[0].creature.at
    boxes = [grown((here, here), _MIN_MAP_RADIUS), *(piece.creature.box for piece in scene.placed)]
    reach = sliced(grown((here, here), _MAX_MAP_RADIUS), 2, -DEPTH_LIMIT, DEPTH_LIMIT)
    extent = common(extent_of(boxes, scene.encounter.table), common(reach, _GRID) or _GRID) or reach
    (west, north, _), (east, south, _) = extent
    right, bottom = (_MAP_MARGIN + _SQUARE * n for n in (east - west + 1, south - north + 1))
    svg = new_svg(right + _MAP_MARGIN, bottom + _MAP_MARGIN)
    svg.set("data-grid", f"{west} {north} {east} {south} {_MAP_MARGIN} {_SQUARE}")
    camera = Camera(extent, Viewpoint("above"), Rect(_MAP_MARGIN, _MAP_MARGIN, right, bottom))
    pane = Pane(
        svg, scene, camera, [one for one in scene.placed if common(one.creature.box, extent)]
    )
    pane.draw_map(_volumes(scene))
    pane.draw_tokens(None)
    return svg


def _volumes(scene: Scene) -> list[Volume]:
    """Those of the areas, and then that of the blast."""
    shapes = [*((patch.area.shape, patch) for patch in scene.patches), (scene.blast, None)]
    solid = [(shape, patch) for shape, patch in shapes if isinstance(shape, Area)]
    near = grown(around(piece.creature.box for piece in scene.placed), _BLAST_BEYOND)
    within = common(near, _GRID) or near
    volumes = (volume_of(shape, within, len(solid))._replace(patch=p) for shape, p in solid)
    return [volume for volume in volumes if volume.blocks]


def _draw_ladder(svg: Element, scene: Scene, frame: Rect) -> None:
    pieces = _in_lanes(scene.unplaced)
    boxes = [piece.creature.box for piece in pieces] or [((1, 1, 0), (8, 1, 0))]
    boxes += [(cube, cube) for piece in pieces for cube in piece.fighter.path]
    blast = scene.blast
    if isinstance(blast, DepthBlast):
        boxes.append(((1, 1, blast.half_depth // 2),) * 2)
    (_, _, bottom), (_, _, top) = extent_of(boxes, scene.encounter.table)
    extent = (1, 1, bottom), (around(boxes)[1][0], 1, top)
    pane = Pane(svg, scene, Camera(extent, Viewpoint("side"), _inside(frame)), pieces)
    pane.draw_ladder()
    pane.draw_tokens(frame)


def _in_lanes(pieces: Sequence[Piece]) -> list[Piece]:
    """Copies that stand side by side, by team, with a lane for each segment of a serpent."""
    laid, lane = [], 1
    for piece in sorted(pieces, key=lambda one: (one.creature.terrain, one.colour)):
        creature, anchors = piece.creature, piece.fighter.anchors
        cubes = [(lane + index, 1, cube[2]) for index, cube in enumerate(anchors)]
        span = (1, 1, creature.high[2] - creature.low[2] + 1)
        moved = Creature(
            creature.name,
            creature.team,
            at=cubes[0],
            span=None if creature.body else span,
            body=cubes if creature.body else None,
            down=creature.down,
            terrain=creature.terrain,
            rules=creature.rules,
        )
        laid.append(piece._replace(fighter=piece.fighter._replace(creature=moved)))
        lane = lane + len(cubes) if lane + len(cubes) <= _MOST_LANES else 1
    return laid


def _inside(frame: Rect) -> Rect:
    left, top, right, bottom = frame
    return Rect(left + _RULER, top + _MARGIN, right - _MARGIN, bottom - _MARGIN)
