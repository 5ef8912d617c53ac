"""The fight from the side, or with no squares typed a depth ladder. Its rows are depths negated."""

from rich.cells import cell_len
from rich.style import Style

from depthdie.notation import column_name, depth_name
from depthdie.views import look
from depthdie.views.canvas import Hit, View
from depthdie.views.layout import RULER_WIDTH, Form, Frame, Grid, Stamp
from depthdie.views.painter import Ground, Painter, label_forms
from depthdie.views.scene import Overlay, Scene, covers
from depthdie.views.tracks import Axis
from shared_rules.areas import Area
from shared_rules.depth import TABLE_LIMIT, overflowed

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


class Side(Painter):
    def __init__(self, scene: Scene, overlay: Overlay, across: int) -> None:
        super().__init__(scene, overlay)
        self._across = across
        self._spots = {(cube[across], -cube[2]) for cube in overlay.spots}
        self._stems: dict[int, range] = {}  # In a ladder: from the table top to each creature.
        if overlay.cursor:
            self.cursor = (overlay.cursor[across], -overlay.cursor[2])

    def elevation(self) -> Grid:
        stamps: dict[tuple[int, range, range], Stamp] = {}
        for piece in self.scene.pieces:
            for label, (low, high) in piece.parts():
                columns = range(low[self._across], high[self._across] + 1)
                if not piece.creature.placed:
                    columns = range(NO_SQUARE, NO_SQUARE + 1)
                stamp = Stamp(piece, label, low[2], columns, range(-high[2], 1 - low[2]))
                # Of a serpent's cubes that lie behind each other, the one nearest its head.
                cell = (piece.id, columns, stamp.rows)
                if cell not in stamps or (self.overlay.segment and self.is_chosen(stamp)):
                    stamps[cell] = stamp
        axis = self.map_axis(self._across)
        if self.scene.unplaced:
            axis = axis._replace(pinned=(None, NO_SQUARE))
        every = list(stamps.values())
        return Grid(every, axis, self._layers(every), label_forms(every), rows_are_layers=True)

    def ladder(self, width: int) -> Grid:
        """Each has a lane of its own while there are enough, so that it only moves up and down."""
        pieces = self.scene.pieces
        share = min(_WIDEST_LANE, width // max(1, len(pieces)))
        stamps = []
        for piece in pieces:
            low, high = piece.creature.box
            name = piece.mark + look.shown(piece.fighter.name)
            label = look.cropped(name, share - 1) if share >= _NARROWEST_NAME else piece.label
            stamps.append(Stamp(piece, label, low[2], range(0), range(-high[2], 1 - low[2])))
        if len({stamp.label for stamp in stamps}) < len(stamps):  # Cut short, some names are alike.
            stamps = [s._replace(label=self._unlike(s)) for s in stamps]
        form = label_forms(stamps)[0]
        count = max(1, min(len(pieces) or _WIDEST_LANE, width // form.width))
        lanes = range(NO_SQUARE, NO_SQUARE + count)
        stamps = [s._replace(columns=lanes[i % count :][:1]) for i, s in enumerate(stamps)]
        if count == len(stamps):
            for lane, stamp in zip(lanes, stamps, strict=True):
                self._stems[lane] = range(min(0, stamp.rows[-1]), max(0, stamp.rows[0]))
        axis = Axis(lanes, frozenset(lanes))
        return Grid(stamps, axis, self._layers(stamps), [form], rows_are_layers=True)

    def _unlike(self, stamp: Stamp) -> str:
        name = stamp.piece.mark + stamp.piece.fighter.name
        return stamp.label if cell_len(name) == cell_len(stamp.label) else stamp.piece.label

    def _layers(self, stamps: list[Stamp]) -> Axis:
        used = {-TABLE_LIMIT, 0, TABLE_LIMIT, *(-cube[2] for cube in self.marked_cubes())}
        for rows in {stamp.rows for stamp in stamps}:
            used.update(rows)
        focus = -self.focus[2] if self.focus else None
        margins = (TABLE_LIMIT // 2, 3, 2, 1, 0)  # The first leaves no fold between the bounds.
        on_table = range(-TABLE_LIMIT, TABLE_LIMIT + 1)
        return Axis(range(min(used), max(used) + 1), frozenset(used), focus, margins, on_table)

    def column_label(self, column: int, width: int) -> str:
        if column >= NO_SQUARE:
            return "" if not self.scene.placed else "no square" if width > 11 else "?"
        label = str(column) if self._across else column_name(column)
        return label if len(label) < width or column % 2 == 0 else ""

    def row_label(self, row: int) -> tuple[str, Style]:
        return depth_name(-row), look.BAD if overflowed(row) else look.STRONG

    def place(self, column: int, row: int) -> Hit:
        at = column if 0 < column < NO_SQUARE else None
        return Hit(None, at, -row) if self._across else Hit(at, None, -row)

    def ground(self, column: int, row: int, form: Form) -> Ground:
        if (column, row) in self._spots:
            return Ground(look.ON_SPOT, mark=f" {look.SPOT}", highlight=True)
        if self.in_blast(column, row):
            return Ground(look.IN_BLAST, look.BLAST if row else look.TOP_LINE_IN_BLAST, "")
        layer = _layer(-row)
        if column >= NO_SQUARE and layer.mark:
            return layer._replace(mark=" │" if row in self._stems.get(column, ()) else "")
        return layer

    def in_blast(self, column: int, row: int) -> bool:
        blast, depth = self.overlay.blast, -row
        if isinstance(blast, Area):
            return covers(blast, (column, column, depth), 1 - self._across)
        return blast is not None and blast.reaches_layer(depth)


def _layer(depth: int) -> Ground:
    if depth == 0:
        return Ground(look.TABLE_TOP, look.TOP_LINE, "")
    if overflowed(depth):
        return Ground(look.OFF_TABLE)
    water = (look.ABOVE if depth > 0 else look.BELOW)[depth % 2]
    if abs(depth) == TABLE_LIMIT:
        return Ground(water + look.BOUND, look.BOUND_LINE, "")
    return Ground(water)
