"""The fight from above. Those in one square are listed from the highest down."""

from collections import defaultdict
from operator import attrgetter

from rich.style import Style

from depthdie.notation import column_name, depth_name
from depthdie.views import theme
from depthdie.views.canvas import Hit, View
from depthdie.views.cells import Sprite
from depthdie.views.layout import CellFormat, Frame, MapGrid
from depthdie.views.painter import Background, MapPainter, label_forms
from depthdie.views.scene import Overlay, Piece, Scene, covers
from shared_rules.areas import Area
from shared_rules.space import Cube


def plan_view(scene: Scene, frame: Frame | None = None, overlay: Overlay | None = None) -> View:
    """Creatures with no square are left to the side view."""
    plan = Plan(scene, overlay or Overlay())
    return plan.paint(plan.grid(), frame or Frame(), scene.placed)


class Plan(MapPainter):
    def __init__(self, scene: Scene, overlay: Overlay) -> None:
        super().__init__(scene, overlay)
        self.cursor = overlay.cursor[:2] if overlay.cursor else None
        self._spots: dict[tuple[int, int], list[int]] = defaultdict(list)
        for x, y, z in overlay.spots:
            self._spots[x, y].append(z)

    def grid(self) -> MapGrid:
        sprites = [sprite for piece in self.scene.placed for sprite in _sprites(piece)]
        sprites.sort(key=attrgetter("depth"), reverse=True)
        forms = label_forms(sprites)
        # In the narrower of these, a depth such as +10 takes the gap after it.
        sizes = (3, 2) if sprites and max(sprites[0].depth, -sprites[-1].depth) > 9 else (2,)
        forms[:0] = [CellFormat(forms[0].width + size, depth=True) for size in sizes]
        return MapGrid(sprites, self.map_axis(0), self.map_axis(1), forms)

    def column_label(self, column: int, width: int) -> str:
        return column_name(column)

    def row_label(self, row: int) -> tuple[str, Style]:
        return str(row), theme.STRONG

    def cell_of(self, cube: Cube) -> tuple[int, int]:
        return cube[:2]

    def place(self, column: int, row: int) -> Hit:
        return Hit(column or None, row)

    def background(self, column: int, row: int, form: CellFormat) -> Background:
        if depths := self._spots.get((column, row)):
            own = self.focus[2] if self.focus else 0
            mark = theme.SPOT + depth_name(min(depths, key=lambda depth: abs(depth - own)))
            if len(depths) > 1 and len(mark) < form.width - 1:
                mark += theme.MORE
            return Background(theme.ON_SPOT, mark=mark, highlight=True)
        blast = self.overlay.blast
        if isinstance(blast, Area) and covers(blast, (column, row, 0), 2):
            return Background(theme.IN_BLAST, theme.BLAST, "")
        if patch := self.scene.patch_over((column, row, 0), 2):
            return Background(patch.style, mark=f" {patch.mark}")
        return Background(theme.MAP[row % 2])


def _sprites(piece: Piece) -> list[Sprite]:
    return [
        Sprite(piece, label, z, range(x, high[0] + 1), range(y, high[1] + 1), segment)
        for segment, label, ((x, y, z), high) in piece.numbered_parts()
    ]
