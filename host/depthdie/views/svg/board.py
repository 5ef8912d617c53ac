"""The GM's picture: the fight from above, from the side and as a ladder, with room to drag in.

Only a move shifts a token. So the end of a turn never puts another one under the pointer.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple
from xml.etree.ElementTree import Element

from depthdie.search.nearby import around
from depthdie.views.scene import Piece, Scene
from depthdie.views.svg.blast import volumes_in
from depthdie.views.svg.camera import MARGIN, Camera, Rect, Viewpoint, inside
from depthdie.views.svg.extent import GRID, extent_of
from depthdie.views.svg.ladder import laid_out
from depthdie.views.svg.pane import Pane
from depthdie.views.svg.shapes import FAINT, FONT_SIZE, add, new_svg, write
from depthdie.views.svg.subject import Subject
from depthdie.views.svg.tokens import FOR_THE_GM, Spacing
from shared_rules.depth import DEPTH_LIMIT, clamp
from shared_rules.space import MAX_COLUMN, MAX_ROW, Box, common, sliced

ABOVE, SIDE, LADDER = "above", "side", "ladder"
_EMPTY: Box = ((2, 2, 0), (9, 9, 0))
_SPARE_SQUARES, _SPARE_LAYERS = 1, 2
_ROOMY_SQUARE, _FEWEST_LAYERS = 56, 11
_SMALLEST_TOKEN, _SMALLEST_IN_A_THRONG, _THRONG = 20, 12, 40
_SIDE_TOKEN, _MOST_NAMED = 22, 6
_ZOOM = 1.4
_LEAST_SHARE, _MOST_SHARE, _LADDER_SHARE = 0.54, 0.64, 0.38
_HINT = ("Drag a creature here", "to give it a square")


class Layout(NamedTuple):
    width: int
    height: int
    second: Viewpoint = Viewpoint("side")
    zoom: int = 0
    centre: tuple[int, int] | None = None  # A square. With None, the middle of the fight.


class Window(NamedTuple):
    """One view in the picture."""

    kind: str
    frame: Rect
    camera: Camera
    pieces: list[Piece]


@lru_cache(maxsize=4)  # The picture needs them, and so does each step of a drag.
def windows_of(scene: Scene, layout: Layout) -> list[Window]:
    """The map comes first. With nobody on it, the ladder has most of the room."""
    is_wide, everybody = layout.width >= layout.height, _around_everybody(scene)
    squares = _squares(everybody, 0 if is_wide else 1)
    wanted = (squares * _ROOMY_SQUARE + MARGIN) / max(layout.width, layout.height)
    share = max(_LEAST_SHARE, min(_MOST_SHARE, wanted))
    is_ladder_alone = bool(scene.unplaced and not scene.placed)
    whole = Rect(0, 0, layout.width, layout.height)
    first, second = _parted(whole, _LADDER_SHARE if is_ladder_alone else share, is_wide)
    above = _above(scene, first, layout, everybody)
    if is_ladder_alone:
        return [above, _ladder(scene, second, layout)]
    if not scene.unplaced:
        return [above, _side(scene, second, layout, above)]
    side, ladder = _parted(second, 1 - _LADDER_SHARE, not is_wide)
    return [above, _side(scene, side, layout, above), _ladder(scene, ladder, layout)]


def board(scene: Scene, layout: Layout, selected: int | None) -> Element:
    """A token has its fighter's `data-id`, and a window the numbers that place a pointer in it."""
    svg = new_svg(layout.width, layout.height)
    subject = Subject(scene, scene.by_id.get(selected or 0), dims_others=False)
    for window, clipped in each_clipped(svg, windows_of(scene, layout)):
        (left, top, right, bottom), camera = window.frame, window.camera
        add(clipped, "rect", class_="water", x=left, y=top, width=right - left, height=bottom - top)
        numbers = (*camera.at((0, 0, 0)), camera.cube, camera.layer)
        clipped.set("data-window", LADDER if window.kind == LADDER else camera.view)
        clipped.set("data-camera", " ".join(f"{number:.3f}" for number in numbers))
        pane = Pane(clipped, scene, subject, camera, window.pieces)
        if window.kind == LADDER:
            pane.draw_ladder()
            write(
                clipped, "No square", ((left + right) / 2, top + MARGIN / 2), FONT_SIZE, ink=FAINT
            )
        else:
            pane.draw_map(volumes_in(scene, seen_in(window)), names_areas=False)
        if window.kind == ABOVE:
            _write_key(clipped, scene, window.frame)
        for id, token in pane.draw_tokens(window.frame, _spacing(window)).drawn.items():
            token.set("data-id", str(id))
            token.set("class", "token" + " unseen" * scene.by_id[id].fighter.hidden)
    return svg


def _write_key(svg: Element, scene: Scene, frame: Rect) -> None:
    """The areas' names are in a corner, where they are under no melee."""
    lines = [(words, FAINT) for words in _HINT if scene.unplaced and not scene.placed]
    lines += [(patch.area.name, patch.colour) for patch in scene.patches[:_MOST_NAMED]]
    for number, (words, ink) in enumerate(reversed(lines), 1):
        at = frame.right - MARGIN / 2, frame.bottom - (0.4 + 1.2 * number) * FONT_SIZE
        write(svg, words, at, FONT_SIZE, "end", ink)


def each_clipped(svg: Element, windows: list[Window]) -> Iterator[tuple[Window, Element]]:
    """Each window, with an element that shows only what is inside its frame."""
    for window in windows:
        left, top, right, bottom = window.frame
        box = {"x": left, "y": top, "width": right - left, "height": bottom - top}
        yield window, add(svg, "svg", viewBox=" ".join(map(str, box.values())), **box)


def seen_in(window: Window) -> Box:
    extent = window.camera.extent
    return sliced(extent, 2, -DEPTH_LIMIT, DEPTH_LIMIT) if window.kind == ABOVE else extent


def _parted(frame: Rect, share: float, side_by_side: bool) -> tuple[Rect, Rect]:
    left, top, right, bottom = frame
    if side_by_side:
        cut = round(left + (right - left) * share)
        return frame._replace(right=cut), frame._replace(left=cut)
    cut = round(top + (bottom - top) * share)
    return frame._replace(bottom=cut), frame._replace(top=cut)


def _around_everybody(scene: Scene) -> Box:
    boxes = [piece.creature.box for piece in scene.placed]
    return extent_of(boxes or [_EMPTY], scene.encounter.table)


def _squares(box: Box, axis: int) -> int:
    return box[1][axis] - box[0][axis] + 1 + 2 * _SPARE_SQUARES


def _spacing(window: Window) -> Spacing:
    """With small squares the tokens shrink a little, so that each stays on its own."""
    radius, gap = FOR_THE_GM[:2]
    smallest = _SMALLEST_IN_A_THRONG if len(window.pieces) > _THRONG else _SMALLEST_TOKEN
    fitted = max(smallest / radius, min(1, 0.97 * window.camera.cube / gap))
    scale = fitted if window.kind == ABOVE else max(fitted, _SIDE_TOKEN / radius)
    return FOR_THE_GM._replace(radius=radius * scale, gap=gap * scale)


def _above(scene: Scene, frame: Rect, layout: Layout, everybody: Box) -> Window:
    """Its squares fill the frame."""
    left, top, right, bottom = frame
    inner = Rect(left + MARGIN, top + MARGIN, right - MARGIN / 4, bottom - MARGIN / 4)
    (west, north, low), (east, south, high) = everybody
    width, height = inner.right - inner.left, inner.bottom - inner.top
    square = min(_ROOMY_SQUARE, width / _squares(everybody, 0), height / _squares(everybody, 1))
    square *= _ZOOM**layout.zoom
    x, y = layout.centre or ((west + east) / 2, (north + south) / 2)
    west, east = _span(x, width / square, MAX_COLUMN)
    north, south = _span(y, height / square, MAX_ROW)
    extent = (west, north, low), (east, south, high)
    pieces = [one for one in scene.placed if common(one.creature.box, extent)]
    return Window(ABOVE, frame, Camera(extent, Viewpoint("above"), inner), pieces)


def _span(middle: float, squares: float, limit: int) -> tuple[int, int]:
    count = min(limit, max(2, round(squares)))
    first = max(1, min(limit - count + 1, round(middle - (count - 1) / 2)))
    return first, first + count - 1


def _side(scene: Scene, frame: Rect, layout: Layout, above: Window) -> Window:
    """It has those that are on the map."""
    boxes = [piece.creature.box for piece in above.pieces] or [above.camera.extent]
    extent = common(extent_of(boxes, scene.encounter.table), GRID) or around(boxes)
    room = _spare_layers(layout, extent)
    extent = sliced(extent, 2, clamp(extent[0][2] - room), clamp(extent[1][2] + room))
    return Window(SIDE, frame, Camera(extent, layout.second, inside(frame)), above.pieces)


def _ladder(scene: Scene, frame: Rect, layout: Layout) -> Window:
    room = _spare_layers(layout, around(one.creature.box for one in scene.unplaced))
    pieces, camera = laid_out(scene, scene.unplaced, inside(frame), FOR_THE_GM.gap, room)
    return Window(LADDER, frame, camera, pieces)


def _spare_layers(layout: Layout, taken: Box) -> int:
    usual = max(_SPARE_LAYERS, (_FEWEST_LAYERS - (taken[1][2] - taken[0][2])) // 2)
    return round(usual / _ZOOM ** (2 * min(0, layout.zoom)))
