"""The fight from the side, or a depth ladder if nobody has a square. Row -n is depth n."""

from itertools import groupby

from rich.style import Style

from depthdie.notation import column_name, depth_name
from depthdie.views import theme
from depthdie.views.axes import Axis
from depthdie.views.canvas import Hit, View
from depthdie.views.cells import Sprite
from depthdie.views.layout import RULER_WIDTH, CellFormat, Frame, MapGrid
from depthdie.views.painter import Background, MapPainter, label_forms
from depthdie.views.scene import Overlay, Piece, Scene, covers
from shared_rules.areas import Area
from shared_rules.depth import DEPTH_LIMIT, TABLE_LIMIT, bound_passed, overflowed
from shared_rules.space import Cube

NO_SQUARE = 10_000  # The first column for those with no square, far past the map's own.
_WIDEST_LANE = 14
_NARROWEST_NAME = 6


def side_view(
    scene: Scene, frame: Frame | None = None, overlay: Overlay | None = None, across: int = 0
) -> View:
    """`across` is the axis that runs from left to right: 0 for the columns, 1 for the rows."""
    frame = frame or Frame()
    if frame.origin:
        frame = frame._replace(origin=(frame.origin[0], -frame.origin[1]))
    side = Side(scene, overlay or Overlay(), across)
    grid = side.elevation() if scene.placed else side.ladder(frame.width - RULER_WIDTH)
    view = side.paint(grid, frame, scene.pieces)
    view.origin = (view.origin[0], -view.origin[1])
    return view


class Side(MapPainter):
    def __init__(self, scene: Scene, overlay: Overlay, across: int) -> None:
        super().__init__(scene, overlay)
        self._across = across
        self._table = scene.encounter.table
        self._spots = {(cube[across], -cube[2]) for cube in overlay.spots}
        self._stems: dict[int, range] = {}  # In a ladder: from the table top to each creature.
        if overlay.cursor:
            self.cursor = (overlay.cursor[across], -overlay.cursor[2])

    def elevation(self) -> MapGrid:
        """Those with no square stand apart, in a column of their own."""
        sprites = []
        for piece in self.scene.pieces:
            chosen = self.overlay.segment if piece.id == self.overlay.selected else None
            sprites += _front_sprites(piece, self._across, chosen)
        axis = self.map_axis(self._across)
        if self.scene.unplaced:
            axis = axis._replace(pinned=(None, NO_SQUARE))
        return MapGrid(
            sprites, axis, self._layers(sprites), label_forms(sprites), rows_are_layers=True
        )

    def ladder(self, width: int) -> MapGrid:
        """Each creature and each segment of a serpent has its own column, if there are enough."""
        sprites = [one for piece in self.scene.pieces for one in _sprites(piece, self._across)]
        share = min(_WIDEST_LANE, width // max(1, len(sprites)))
        if share >= _NARROWEST_NAME:
            sprites = _with_names(sprites, share - 1)
        form = label_forms(sprites)[0]
        count = max(1, min(len(sprites) or _WIDEST_LANE, width // form.width))
        lanes = range(NO_SQUARE, NO_SQUARE + count)
        sprites = _in_lanes(sprites, lanes)
        if count == len(sprites):
            for lane, sprite in zip(lanes, sprites, strict=True):
                self._stems[lane] = range(min(0, sprite.rows[-1]), max(0, sprite.rows[0]))
        axis = Axis(lanes, frozenset(lanes))
        return MapGrid(sprites, axis, self._layers(sprites), [form], rows_are_layers=True)

    def _layers(self, sprites: list[Sprite]) -> Axis:
        used = {-cube[2] for cube in self.marked_cubes()}
        for rows in {sprite.rows for sprite in sprites}:
            used.update(rows)
        # One layer past the floor or the surface is enough to drag a creature there.
        limit = self._table.limit
        on_table = range(-limit, limit + 1) if limit else _in_play(used)
        water = [at for at in on_table if not all(map(self._is_dry, (at - 1, at, at + 1)))] or [0]
        lines = (0, *(water[0], water[-1]) * bool(limit), self._table.floor, self._table.surface)
        landmarks = frozenset(-depth for depth in lines if depth is not None)
        focus = -self.focus[2] if self.focus else None
        margins = (TABLE_LIMIT // 2, 3, 2, 1, 0)  # With the first, -9 to +9 shows whole.
        core = range(-water[-1], 1 - water[0])
        ends = used | landmarks | {core[0], core[-1]}
        span = range(min(ends), max(ends) + 1)
        return Axis(span, frozenset(used or {0}), focus, margins, core, landmarks=landmarks)

    def _is_dry(self, depth: int) -> bool:
        return bool(bound_passed(depth, depth, self._table.floor, self._table.surface))

    def column_label(self, column: int, width: int) -> str:
        if column >= NO_SQUARE:
            return "" if not self.scene.placed else "no square" if width > 11 else "?"
        label = str(column) if self._across else column_name(column)
        return label if len(label) < width or column % 2 == 0 else ""

    def row_label(self, row: int) -> tuple[str, Style]:
        return depth_name(-row), theme.BAD if overflowed(row, self._table.limit) else theme.STRONG

    def cell_of(self, cube: Cube) -> tuple[int, int]:
        return cube[self._across], -cube[2]

    def place(self, column: int, row: int) -> Hit:
        at = column if 0 < column < NO_SQUARE else None
        return Hit(None, at, -row) if self._across else Hit(at, None, -row)

    def background(self, column: int, row: int, form: CellFormat) -> Background:
        if (column, row) in self._spots:
            return Background(theme.ON_SPOT, mark=f" {theme.SPOT}", highlight=True)
        layer = self._layer(-row)
        if self._in_blast(column, row):
            if layer.fill in (theme.FLOOR_LINE, theme.SURFACE_LINE):
                return Background(theme.IN_BLAST, layer.fill, theme.BLAST)
            return Background(theme.IN_BLAST, theme.BLAST if row else theme.TOP_LINE_IN_BLAST, "")
        if patch := self.scene.patch_over((column, column, -row), 1 - self._across):
            return Background(patch.style, layer.fill, layer.fill + patch.mark)
        if column >= NO_SQUARE and layer.mark:
            return layer._replace(mark=" │" if row in self._stems.get(column, ()) else "")
        return layer

    def _in_blast(self, column: int, row: int) -> bool:
        blast, depth = self.overlay.blast, -row
        if isinstance(blast, Area):
            return covers(blast, (column, column, depth), 1 - self._across)
        return blast is not None and blast.reaches_layer(depth)

    def _layer(self, depth: int) -> Background:
        water = (theme.ABOVE if depth > 0 else theme.BELOW)[depth % 2]
        if depth == 0:
            water = theme.TABLE_TOP
        elif overflowed(depth, self._table.limit) or self._is_dry(depth):
            water = theme.OFF_TABLE
        if depth == self._table.floor:
            return Background(water + theme.FLOOR, theme.FLOOR_LINE, "")
        if depth == self._table.surface:
            return Background(water + theme.SURFACE, theme.SURFACE_LINE, "")
        if depth == 0:
            return Background(water, theme.TOP_LINE, "")
        if abs(depth) == self._table.limit:
            return Background(water + theme.BOUND, theme.BOUND_LINE, "")
        return Background(water)


def _sprites(piece: Piece, across: int) -> list[Sprite]:
    apart = None if piece.creature.placed else range(NO_SQUARE, NO_SQUARE + 1)
    return [
        Sprite(
            piece,
            label,
            low[2],
            apart or range(low[across], high[across] + 1),
            range(-high[2], 1 - low[2]),
            segment,
        )
        for segment, label, (low, high) in piece.numbered_parts()
    ]


def _front_sprites(piece: Piece, across: int, chosen: int | None) -> list[Sprite]:
    """Of a serpent's cubes that hide each other, the `chosen` segment or that nearest its head."""
    by_cell: dict[tuple[range, range], Sprite] = {}
    for sprite in _sprites(piece, across):
        if (sprite.columns, sprite.rows) not in by_cell or sprite.segment == chosen:
            by_cell[sprite.columns, sprite.rows] = sprite
    return list(by_cell.values())


def _in_play(rows: set[int]) -> range:
    """With no limit: the depths of those rows and of the table top, and one more each way."""
    return range(max(-DEPTH_LIMIT, -max(rows | {0}) - 1), min(DEPTH_LIMIT, 1 - min(rows | {0})) + 1)


def _in_lanes(sprites: list[Sprite], lanes: range) -> list[Sprite]:
    """Gives each a lane, in turn. A serpent's segments stay side by side if they fit."""
    dealt: list[Sprite] = []
    place = 0
    for _, group in groupby(sprites, lambda sprite: sprite.id):
        own = list(group)
        if place + len(own) > len(lanes):
            place = 0
        for sprite in own:
            dealt.append(sprite.copy(columns=lanes[place : place + 1]))
            place = (place + 1) % len(lanes)
    return dealt


def _with_names(sprites: list[Sprite], cells: int) -> list[Sprite]:
    """Labels with names instead of tags. Shortened names that look alike keep their tags."""
    names = [s.label[0] + s.piece.fighter.name if s.is_head else s.label for s in sprites]
    labels = [theme.cropped_name(name, cells) for name in names]
    alike = len({label[1:] for label in labels}) < len(labels)
    return [
        sprite if (alike and label != name) or not sprite.is_head else sprite.copy(label=label)
        for sprite, name, label in zip(sprites, names, labels, strict=True)
    ]
