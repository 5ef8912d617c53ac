"""The fight as the screen shows it, and as a map for a seat."""

from collections.abc import Sequence
from xml.etree.ElementTree import Element

from depthdie.encounter.facts import Progress
from depthdie.search.nearby import around
from depthdie.views.scene import Piece, Scene
from depthdie.views.svg.blast import Volume, volume_of
from depthdie.views.svg.camera import Camera, Rect, Viewpoint
from depthdie.views.svg.extent import extent_of, far_off
from depthdie.views.svg.pane import Pane
from depthdie.views.svg.shapes import FAINT, FONT_SIZE, new_svg, write
from depthdie.views.svg.subject import Subject
from depthdie.views.svg.tokens import ON_A_SEAT, ON_THE_SCREEN
from shared_rules.areas import Area, DepthBlast
from shared_rules.creature import Creature
from shared_rules.depth import DEPTH_LIMIT
from shared_rules.space import MAX_COLUMN, MAX_ROW, Box, common, grown, sliced

_RULER, _MARGIN = 64, 44
_ROOM_FOR_AREAS = 2  # In cubes past the creatures. What lies further out is not drawn.
_SQUARE, _MAP_MARGIN = 64, 36
_MIN_MAP_RADIUS, _MAX_MAP_RADIUS = 6, 20  # In squares round a seat's creature.
_GRID: Box = ((1, 1, -DEPTH_LIMIT), (MAX_COLUMN, MAX_ROW, DEPTH_LIMIT))


def picture(scene: Scene, viewpoint: Viewpoint, width: int, height: int) -> Element:
    """Its subject is the active creature. Any with no square, or far off, are on a ladder."""
    svg, far = new_svg(width, height), far_off(scene.placed)
    subject = Subject(scene, scene.by_id.get(scene.encounter.table.active or 0))
    on_the_ladder = scene.unplaced + far
    if not scene.placed:
        _draw_ladder(svg, scene, subject, on_the_ladder, Rect(0, 0, width, height))
        return svg
    share = min(max(len(on_the_ladder) / len(scene.pieces), 0.2), 0.6) * bool(on_the_ladder)
    split, far_ids = width * (1 - share), {one.id for one in far}
    pieces = [one for one in scene.placed if one.id not in far_ids]
    _draw_map(svg, scene, subject, pieces, viewpoint, Rect(0, 0, split, height))
    if on_the_ladder:
        title = "Elsewhere" if far else "No square"
        write(svg, title, ((split + width) / 2, _MARGIN / 2), FONT_SIZE, ink=FAINT)
        _draw_ladder(svg, scene, subject, on_the_ladder, Rect(split, _MARGIN, width, height))
    return svg


def _draw_map(
    svg: Element, scene: Scene, subject: Subject, pieces: list[Piece], view: Viewpoint, frame: Rect
) -> None:
    boxes = [piece.creature.box for piece in pieces]
    near = grown(around(boxes), _ROOM_FOR_AREAS)
    boxes += [(cube, cube) for one in pieces for cube in one.fighter.path]
    for each in _volumes(scene, near):
        boxes += filter(None, [common(near, each.box(*around((b, b) for b in each.blocks)))])
    camera = _fitted(extent_of(boxes, scene.encounter.table), boxes, view, _inside(frame))
    pane = Pane(svg, scene, subject, camera, pieces)
    pane.draw_map(_volumes(scene, camera.extent))
    pane.draw_tokens(frame).draw_names()


def _fitted(extent: Box, boxes: list[Box], viewpoint: Viewpoint, frame: Rect) -> Camera:
    """The far top corner of the extent is mostly empty, so it may lie above the frame."""
    camera = Camera(extent, viewpoint, frame)
    ruler = min(camera.face(extent, 2, 1))
    corners = (camera.face(extent, 2, -1), [ruler], *(camera.face(box, 2, 1) for box in boxes))
    empty = min(y for each in corners for _, y in each) - min(
        y for _, y in camera.face(extent, 2, 1)
    )
    return Camera(extent, viewpoint, frame._replace(top=frame.top - empty // _MARGIN * _MARGIN))


def seat_map(scene: Scene, piece: Piece) -> Element:
    """From above, with squares of a fixed size. `data-grid` says where they are."""
    own = piece.creature
    here = own.at if own.placed else scene.placed[0].creature.at
    boxes = [grown((here, here), _MIN_MAP_RADIUS), *(piece.creature.box for piece in scene.placed)]
    reach = sliced(grown((here, here), _MAX_MAP_RADIUS), 2, -DEPTH_LIMIT, DEPTH_LIMIT)
    extent = common(extent_of(boxes, scene.encounter.table), common(reach, _GRID) or _GRID) or reach
    (west, north, _), (east, south, _) = extent
    right, bottom = (_MAP_MARGIN + _SQUARE * n for n in (east - west + 1, south - north + 1))
    svg = new_svg(right + _MAP_MARGIN, bottom + _MAP_MARGIN)
    svg.set("data-grid", f"{west} {north} {east} {south} {_MAP_MARGIN} {_SQUARE}")
    camera = Camera(extent, Viewpoint("above"), Rect(_MAP_MARGIN, _MAP_MARGIN, right, bottom))
    pieces = [one for one in scene.placed if common(one.creature.box, extent)]
    pane = Pane(svg, scene, Subject(scene, piece), camera, pieces)
    pane.draw_map(_volumes(scene, sliced(extent, 2, -DEPTH_LIMIT, DEPTH_LIMIT)))
    pane.draw_tokens(Rect(_MAP_MARGIN, _MAP_MARGIN, right, bottom), ON_A_SEAT)
    return svg


def _volumes(scene: Scene, near: Box) -> list[Volume]:
    """Those of the areas, and then that of the blast."""
    shapes = [*((patch.area.shape, patch) for patch in scene.patches), (scene.blast, None)]
    solid = [(shape, patch) for shape, patch in shapes if isinstance(shape, Area)]
    within = common(near, _GRID) or near
    volumes = (volume_of(shape, within, len(solid))._replace(patch=p) for shape, p in solid)
    return [volume for volume in volumes if volume.blocks]


def _draw_ladder(
    svg: Element, scene: Scene, subject: Subject, on_it: list[Piece], frame: Rect
) -> None:
    inside = _inside(frame)
    lanes = max(1, int((inside.right - inside.left) / ON_THE_SCREEN.gap))
    pieces = _in_lanes(on_it, lanes)
    boxes = [piece.creature.box for piece in pieces] or [((1, 1, 0), (8, 1, 0))]
    boxes += [(cube, cube) for piece in pieces for cube in piece.fighter.path]
    blast = scene.blast
    if isinstance(blast, DepthBlast):
        boxes.append(((1, 1, blast.half_depth // 2),) * 2)
    (_, _, bottom), (_, _, top) = extent_of(boxes, scene.encounter.table)
    extent = (1, 1, bottom), (around(boxes)[1][0], 1, top)
    pane = Pane(svg, scene, subject, Camera(extent, Viewpoint("side"), inside), pieces)
    pane.draw_ladder()
    pane.draw_tokens(frame).draw_names()


def _in_lanes(pieces: Sequence[Piece], lanes: int) -> list[Piece]:
    """Copies that stand side by side, by team, with a lane for each segment of a serpent.

    With too few lanes for one each, a block is only a token, in the first lane free at its depth.
    """
    laid, is_shared = [], sum(len(piece.fighter.anchors) for piece in pieces) > lanes
    last_used: dict[int, int] = {}  # By depth.
    for piece in sorted(pieces, key=lambda one: (one.creature.terrain, one.colour)):
        creature, anchors = piece.creature, piece.fighter.anchors
        depths = {z for _, _, z in anchors} if is_shared else {0}
        lane = 1 + max(last_used.get(depth, 0) for depth in depths)
        last_used |= dict.fromkeys(depths, lane + len(anchors) - 1)
        cubes = [(lane + index, 1, cube[2]) for index, cube in enumerate(anchors)]
        span = (1, 1, 1 if is_shared else creature.high[2] - creature.low[2] + 1)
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
        fighter = piece.fighter._replace(creature=moved)
        if creature.placed:  # Its path across the squares would run off the ladder.
            fighter = fighter._replace(progress=Progress())
        laid.append(piece._replace(fighter=fighter))
    return laid


def _inside(frame: Rect) -> Rect:
    left, top, right, bottom = frame
    return Rect(left + _RULER, top + _MARGIN, right - _MARGIN, bottom - _MARGIN)
