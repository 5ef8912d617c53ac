"""The fight from the side, or with no squares typed a depth ladder. Its rows are depths negated."""

from itertools import groupby

from rich.style import Style

from depthdie.notation import column_name, depth_name
from depthdie.views import look
from depthdie.views.canvas import Hit, View
from depthdie.views.cells import Stamp
from depthdie.views.layout import RULER_WIDTH, Form, Frame, Grid
from depthdie.views.painter import Ground, Painter, label_forms
from depthdie.views.scene import Overlay, Piece, Scene, covers
from depthdie.views.tracks import Axis
from shared_rules.areas import Area
from shared_rules.depth import DEPTH_LIMIT, TABLE_LIMIT, bound_passed, overflowed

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
        self._table = scene.encounter.table
        self._spots = {(cube[across], -cube[2]) for cube in overlay.spots}
        self._stems: dict[int, range] = {}  # In a ladder: from the table top to each creature.
        if overlay.cursor:
            self.cursor = (overlay.cursor[across], -overlay.cursor[2])

    def elevation(self) -> Grid:
        """Those with no square stand apart, in a column of their own."""
        stamps = self.scene.for_each(self.scene.pieces, _front_stamps, self._across)
        if self.overlay.segment and (piece := self.scene.by_id.get(self.overlay.selected or 0)):
            own = iter(_front_stamps(piece, self._across, self.overlay.segment))
            stamps = [next(own) if stamp.piece is piece else stamp for stamp in stamps]
        axis = self.map_axis(self._across)
        if self.scene.unplaced:
            axis = axis._replace(pinned=(None, NO_SQUARE))
        return Grid(stamps, axis, self._layers(stamps), label_forms(stamps), rows_are_layers=True)

    def ladder(self, width: int) -> Grid:
        """Each has a lane of its own while there are enough, so that it only moves up and down.

        So has each segment of a serpent.
        """
        stamps = self.scene.for_each(self.scene.pieces, _stamps, self._across)
        share = min(_WIDEST_LANE, width // max(1, len(stamps)))
        if share >= _NARROWEST_NAME:
            stamps = _with_names(stamps, share - 1)
        form = label_forms(stamps)[0]
        count = max(1, min(len(stamps) or _WIDEST_LANE, width // form.width))
        lanes = range(NO_SQUARE, NO_SQUARE + count)
        stamps = _in_lanes(stamps, lanes)
        if count == len(stamps):
            for lane, stamp in zip(lanes, stamps, strict=True):
                self._stems[lane] = range(min(0, stamp.rows[-1]), max(0, stamp.rows[0]))
        axis = Axis(lanes, frozenset(lanes))
        return Grid(stamps, axis, self._layers(stamps), [form], rows_are_layers=True)

    def _layers(self, stamps: list[Stamp]) -> Axis:
        used = {-cube[2] for cube in self.marked_cubes()}
        for rows in {stamp.rows for stamp in stamps}:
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
        return depth_name(-row), look.BAD if overflowed(row, self._table.limit) else look.STRONG

    def place(self, column: int, row: int) -> Hit:
        at = column if 0 < column < NO_SQUARE else None
        return Hit(None, at, -row) if self._across else Hit(at, None, -row)

    def ground(self, column: int, row: int, form: Form) -> Ground:
        if (column, row) in self._spots:
            return Ground(look.ON_SPOT, mark=f" {look.SPOT}", highlight=True)
        layer = self._layer(-row)
        if self.in_blast(column, row):
            if layer.fill in (look.FLOOR_LINE, look.SURFACE_LINE):
                return Ground(look.IN_BLAST, layer.fill, look.BLAST)
            return Ground(look.IN_BLAST, look.BLAST if row else look.TOP_LINE_IN_BLAST, "")
        if column >= NO_SQUARE and layer.mark:
            return layer._replace(mark=" │" if row in self._stems.get(column, ()) else "")
        return layer

    def in_blast(self, column: int, row: int) -> bool:
        blast, depth = self.overlay.blast, -row
        if isinstance(blast, Area):
            return covers(blast, (column, column, depth), 1 - self._across)
        return blast is not None and blast.reaches_layer(depth)

    def _layer(self, depth: int) -> Ground:
        water = (look.ABOVE if depth > 0 else look.BELOW)[depth % 2]
        if depth == 0:
            water = look.TABLE_TOP
        elif overflowed(depth, self._table.limit) or self._is_dry(depth):
            water = look.OFF_TABLE
        if depth == self._table.floor:
            return Ground(water + look.FLOOR, look.FLOOR_LINE, "")
        if depth == self._table.surface:
            return Ground(water + look.SURFACE, look.SURFACE_LINE, "")
        if depth == 0:
            return Ground(water, look.TOP_LINE, "")
        if abs(depth) == self._table.limit:
            return Ground(water + look.BOUND, look.BOUND_LINE, "")
        return Ground(water)


def _stamps(piece: Piece, across: int) -> list[Stamp]:
    apart = None if piece.creature.placed else range(NO_SQUARE, NO_SQUARE + 1)
    return [
        Stamp(
            piece,
            label,
            low[2],
            apart or range(low[across], high[across] + 1),
            range(-high[2], 1 - low[2]),
            segment,
        )
        for segment, label, (low, high) in piece.numbered_parts()
    ]


def _front_stamps(piece: Piece, across: int, chosen: int | None = None) -> list[Stamp]:
    """Of a serpent's cubes that hide each other, the `chosen` segment or that nearest its head."""
    by_cell: dict[tuple[range, range], Stamp] = {}
    for stamp in _stamps(piece, across):
        if (stamp.columns, stamp.rows) not in by_cell or stamp.segment == chosen:
            by_cell[stamp.columns, stamp.rows] = stamp
    return list(by_cell.values())


def _in_play(rows: set[int]) -> range:
    """With no limit: the depths of those rows and of the table top, and one more each way."""
    return range(max(-DEPTH_LIMIT, -max(rows | {0}) - 1), min(DEPTH_LIMIT, 1 - min(rows | {0})) + 1)


def _in_lanes(stamps: list[Stamp], lanes: range) -> list[Stamp]:
    """Gives each a lane, in turn. A serpent's segments stay side by side if they fit."""
    dealt: list[Stamp] = []
    place = 0
    for _, group in groupby(stamps, lambda stamp: stamp.id):
        own = list(group)
        if place + len(own) > len(lanes):
            place = 0
        for stamp in own:
            dealt.append(stamp.copy(columns=lanes[place : place + 1]))
            place = (place + 1) % len(lanes)
    return dealt


def _with_names(stamps: list[Stamp], cells: int) -> list[Stamp]:
    """Names in place of tags. If cutting them makes some alike, those that are cut keep tags."""
    names = [
        s.label[0] + look.shown(s.piece.fighter.name) if s.is_head else s.label for s in stamps
    ]
    labels = [look.cropped(name, cells) for name in names]
    alike = len({label[1:] for label in labels}) < len(labels)
    return [
        stamp if (alike and label != name) or not stamp.is_head else stamp.copy(label=label)
        for stamp, name, label in zip(stamps, names, labels, strict=True)
    ]
