"""The fight as the screen shows it, and as a map for a seat."""

from xml.etree.ElementTree import Element

from depthdie.search.nearby import around
from depthdie.views.scene import Piece, Scene
from depthdie.views.svg.blast import volumes_in
from depthdie.views.svg.camera import MARGIN, Camera, Rect, Viewpoint, inside
from depthdie.views.svg.extent import GRID, extent_of, far_off
from depthdie.views.svg.ladder import laid_out
from depthdie.views.svg.pane import Pane
from depthdie.views.svg.shapes import FAINT, FONT_SIZE, new_svg, write
from depthdie.views.svg.subject import Subject
from depthdie.views.svg.tokens import ON_A_SEAT, ON_THE_SCREEN
from shared_rules.depth import DEPTH_LIMIT
from shared_rules.space import Box, common, grown, sliced

_ROOM_FOR_AREAS = 2  # In cubes past the creatures. What lies further out is not drawn.
_SQUARE, _MAP_MARGIN = 64, 36
_MIN_MAP_RADIUS, _MAX_MAP_RADIUS = 6, 20  # In squares round a seat's creature.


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
        write(svg, title, ((split + width) / 2, MARGIN / 2), FONT_SIZE, ink=FAINT)
        _draw_ladder(svg, scene, subject, on_the_ladder, Rect(split, MARGIN, width, height))
    return svg


def _draw_map(
    svg: Element, scene: Scene, subject: Subject, pieces: list[Piece], view: Viewpoint, frame: Rect
) -> None:
    boxes = [piece.creature.box for piece in pieces]
    near = grown(around(boxes), _ROOM_FOR_AREAS)
    boxes += [(cube, cube) for one in pieces for cube in one.fighter.path]
    for each in volumes_in(scene, near):
        boxes += filter(None, [common(near, each.box(*around((b, b) for b in each.blocks)))])
    camera = _fitted(extent_of(boxes, scene.encounter.table), boxes, view, inside(frame))
    pane = Pane(svg, scene, subject, camera, pieces)
    pane.draw_map(volumes_in(scene, camera.extent))
    pane.draw_tokens(frame).draw_names()


def _fitted(extent: Box, boxes: list[Box], viewpoint: Viewpoint, frame: Rect) -> Camera:
    """The far top corner of the extent is mostly empty, so it may lie above the frame."""
    camera = Camera(extent, viewpoint, frame)
    ruler = min(camera.face(extent, 2, 1))
    corners = (camera.face(extent, 2, -1), [ruler], *(camera.face(box, 2, 1) for box in boxes))
    empty = min(y for each in corners for _, y in each) - min(
        y for _, y in camera.face(extent, 2, 1)
    )
    return Camera(extent, viewpoint, frame._replace(top=frame.top - empty // MARGIN * MARGIN))


def seat_map(scene: Scene, piece: Piece) -> Element:
    """From above, with squares of a fixed size. `data-grid` says where they are."""
    own = piece.creature
    here = own.at if own.placed else scene.placed[0].creature.at
    boxes = [grown((here, here), _MIN_MAP_RADIUS), *(piece.creature.box for piece in scene.placed)]
    reach = sliced(grown((here, here), _MAX_MAP_RADIUS), 2, -DEPTH_LIMIT, DEPTH_LIMIT)
    extent = common(extent_of(boxes, scene.encounter.table), common(reach, GRID) or GRID) or reach
    (west, north, _), (east, south, _) = extent
    right, bottom = (_MAP_MARGIN + _SQUARE * n for n in (east - west + 1, south - north + 1))
    svg = new_svg(right + _MAP_MARGIN, bottom + _MAP_MARGIN)
    svg.set("data-grid", f"{west} {north} {east} {south} {_MAP_MARGIN} {_SQUARE}")
    camera = Camera(extent, Viewpoint("above"), Rect(_MAP_MARGIN, _MAP_MARGIN, right, bottom))
    pieces = [one for one in scene.placed if common(one.creature.box, extent)]
    pane = Pane(svg, scene, Subject(scene, piece), camera, pieces)
    pane.draw_map(volumes_in(scene, sliced(extent, 2, -DEPTH_LIMIT, DEPTH_LIMIT)))
    pane.draw_tokens(Rect(_MAP_MARGIN, _MAP_MARGIN, right, bottom), ON_A_SEAT)
    return svg


def _draw_ladder(
    svg: Element, scene: Scene, subject: Subject, on_it: list[Piece], frame: Rect
) -> None:
    pieces, camera = laid_out(scene, on_it, inside(frame), ON_THE_SCREEN.gap)
    pane = Pane(svg, scene, subject, camera, pieces)
    pane.draw_ladder()
    pane.draw_tokens(frame).draw_names()
