"""The picture as the page asks for it."""

from collections.abc import Mapping
from functools import lru_cache

from depthdie.notation import parse_whole
from depthdie.views.scene import Scene
from depthdie.views.svg.board import Layout, board
from depthdie.views.svg.camera import Viewpoint
from depthdie.views.svg.shapes import svg_text

_SMALLEST, _LARGEST = 500, 4000
_MOST_ZOOM = 6


def layout_of(query: Mapping[str, str]) -> Layout:
    width, height, turn, zoom, column, row = (
        parse_whole(query.get(key) or "0")
        for key in ("width", "height", "turn", "zoom", "column", "row")
    )
    width, height = (max(_SMALLEST, min(_LARGEST, side)) for side in (width, height))
    second = Viewpoint("angle" if query.get("second") == "angle" else "side", turn % 360)
    zoom = max(-_MOST_ZOOM, min(_MOST_ZOOM, zoom))
    return Layout(width, height, second, zoom, (column, row) if column else None)


@lru_cache(maxsize=4)  # A die's battery or an alert leaves it as it is.
def picture(scene: Scene, layout: Layout, selected: int | None) -> str:
    return svg_text(board(scene, layout, selected))
