"""The list of creatures, in turn order. It explains their tags."""

from collections.abc import Collection, Iterable

from rich.cells import cell_len

from depthdie.encounter import report
from depthdie.encounter.hit_points import hp_in_short
from depthdie.link.port_lock import DieStatus
from depthdie.notation import cube_name, depth_name
from depthdie.search.distance import distance
from depthdie.views import theme
from depthdie.views.axes import AxisEntry, coordinates, window
from depthdie.views.canvas import Hit, Line, View
from depthdie.views.layout import Frame
from depthdie.views.scene import Overlay, Piece, Scene
from depthdie.views.states import StateLabel, Word, die_state, fitted, states_of, width_of
from shared_rules.space import FEET_PER_CUBE
from shared_rules.threat import threatens

_HEADINGS = (
    "",
    "Name",
    "Team",
    "Init",
    "AC",
    "HP",
    "At",
    "Height",
    "Away",
    "Climb",
    "Die",
    "State",
)
_TAG, _NAME, _TEAM, _INIT, _AC, _HP, _AT, _HEIGHT, _AWAY, _CLIMB, _DIE, _STATE = range(12)
# Up to this many creatures, the columns fit them all, and so keep still when the list scrolls.
_MOST_MEASURED = 100
_LEAST_ROWS = 5  # With no more, the line of those that are down gives way.
# If room is short, these columns are cut to these widths, one after another. 0 drops a column.
_CUTS = (
    (_NAME, 24),
    (_TEAM, 10),
    (_STATE, 36),
    (_TEAM, 0),
    (_NAME, 14),
    (_STATE, 24),
    (_AC, 0),
    (_INIT, 3),
    (_STATE, 14),
    (_HEIGHT, 0),
    (_NAME, 9),
    (_STATE, 8),
    (_DIE, 0),
    (_NAME, 7),
    (_CLIMB, 0),
    (_INIT, 0),
    (_STATE, 6),
    (_NAME, 5),
    (_AWAY, 0),
    (_STATE, 4),
    (_NAME, 0),
)


def roster_view(
    scene: Scene,
    frame: Frame | None = None,
    overlay: Overlay | None = None,
    dice: Iterable[DieStatus] | None = None,
) -> View:
    """`dice` is None when nothing is reading them. `frame.origin[1]` is the first row shown."""
    frame = frame or Frame(height=len(scene.pieces) + 1)
    overlay = overlay or Overlay()
    statuses = None if dice is None else {die.id: die for die in dice}
    pieces, caught = scene.listed(overlay.selected), scene.caught(overlay.blast)
    fallen, viewer = scene.fallen(overlay.selected), scene.by_id.get(overlay.selected or 0)
    height = frame.height - 1 - bool(fallen and frame.height > _LEAST_ROWS)
    ids = [piece.fighter.id for piece in pieces]
    focus = ids.index(overlay.selected) if frame.follow and overlay.selected in ids else None
    top = frame.origin[1] if frame.origin else None
    every: list[AxisEntry] = [*range(len(ids))]
    who: dict[AxisEntry, set[int]] = {}
    if focus is not None and scene.encounter.running:  # So that the next to act is in sight.
        who[focus + 1] = {focus + 1}
    shown = coordinates(every and window(every, lambda _: 1, height, top, focus, who))
    measured = {i: pieces[i] for i in (shown if len(ids) > _MOST_MEASURED else range(len(ids)))}
    states = {i: states_of(scene, one, overlay, one.id in caught) for i, one in measured.items()}
    die_states = {i: die_state(one.fighter, statuses) for i, one in measured.items()}
    rows = {i: _row(one, viewer, die_states[i], states[i]) for i, one in measured.items()}
    margin = len(theme.TURN) * scene.encounter.running
    widths, gap = _widths(rows.values(), frame.width - margin)
    arrows = "↑" * (shown[0] > 0) + "↓" * (shown[-1] < len(ids) - 1) if shown else ""
    titles = zip((arrows, *_HEADINGS[1:]), widths, strict=True)
    lines = [Line()]
    _write(
        lines[0], [[(title[:width], theme.FAINT)] for title, width in titles], widths, gap, margin
    )
    for index in shown:
        line, die = Line(Hit(fighter=ids[index])), die_states[index]
        if margin and theme.TURN in pieces[index].signs:
            line.add(theme.TURN, theme.ACTIVE)
        from_dropped_columns = [die] if die and die.short and not widths[_DIE] else []
        fighter = pieces[index].fighter
        if fighter.feels_the_pull and fighter.climb and not (widths[_CLIMB] or fighter.pull_check):
            from_dropped_columns.append(
                StateLabel(f"climb {fighter.climb}", f"{fighter.climb}up", theme.STRONG)
            )
        rows[index][_STATE] = fitted([*from_dropped_columns, *states[index]], widths[_STATE])
        _write(line, rows[index], widths, gap, margin)
        lines.append(line)
    seen = {ids[index] for index in shown}
    if fallen and len(lines) < frame.height:
        lines.append(_fallen_line(fallen, frame.width))
        seen |= {hit.fighter or 0 for x in range(frame.width) if (hit := lines[-1].hit(x))}
    hidden = frozenset(scene.by_id) - seen
    origin = (0, shown[0] if shown else 0)
    return View(lines[: max(0, frame.height)], max(0, frame.width), origin, hidden)


def _fallen_line(fallen: list[Piece], width: int) -> Line:
    """A click on a tag selects that creature, which then has a row again."""
    line = Line()
    line.add(theme.cropped(f"{theme.DOWN} {len(fallen)} down:", width), theme.FAINT)
    for piece in fallen:
        if line.width < width:
            tag = theme.cropped(f" {piece.tag}", width - line.width)
            line.add(tag, theme.FAINT, Hit(fighter=piece.id))
    return line


def _away(viewer: Piece | None, piece: Piece) -> list[Word]:
    """In feet. With no squares, it is at least the gap in depth."""
    if viewer is None or viewer is piece:
        return []
    is_rough, feet = distance(viewer.creature, piece.creature)
    style = theme.GOOD if threatens(viewer.creature, piece.creature) else theme.PLAIN
    return [(f"{feet}+" if is_rough else f"{feet}ft", theme.FAINT if is_rough else style)]


def _row(
    piece: Piece, viewer: Piece | None, die: StateLabel | None, states: list[StateLabel]
) -> list[list[Word]]:
    fighter, creature, selected = piece.fighter, piece.creature, piece is viewer
    in_feet = (
        report.height(creature.depth, creature.rules) and f"{creature.depth * FEET_PER_CUBE}ft"
    )
    name_style = theme.STRONG if creature.fights else theme.FAINT
    climb = f"{fighter.climb}/{'-' if fighter.con is None else fighter.con}"
    climb_style = theme.CAUTION if fighter.pull_check else theme.STRONG
    hp_style = theme.BAD if fighter.health else theme.PLAIN
    row = [
        [(piece.label, theme.CHOSEN if selected else piece.style)],
        [(fighter.name, theme.POINTED_AT if selected else name_style)],
        [(fighter.team, theme.PLAIN)],
        [(str(fighter.init), theme.PLAIN)] * fighter.in_order,
        [(str(fighter.ac), theme.PLAIN)] * (fighter.ac is not None),
        [(hp_in_short(fighter), hp_style)] * (fighter.hp is not None),
        [(cube_name(creature.at) if creature.placed else depth_name(creature.depth), theme.STRONG)],
        [(in_feet, theme.PLAIN)] * bool(in_feet),
        _away(viewer, piece),
        [(climb, climb_style if fighter.top or fighter.climb else theme.FAINT)],
        [(die.words, die.style)] if die else [],
        [(state.words, state.style) for state in states],
    ]
    if creature.terrain:
        row[_TEAM] = []
    if not fighter.feels_the_pull:
        row[_CLIMB] = []
    return row


def _widths(rows: Collection[list[list[Word]]], room: int) -> tuple[list[int], int]:
    """The widths of the columns, and of the gap between them."""
    wanted = []
    for column, title in enumerate(_HEADINGS):
        widest = max((width_of(row[column]) for row in rows), default=0)
        wanted.append(widest and max(widest, len(title)))
    if sum(width + 2 for width in wanted if width) <= room:
        return wanted, 2
    widths = wanted.copy()

    def spare() -> int:
        return room + 1 - sum(width + 1 for width in widths if width)

    for column, least in _CUTS:
        if spare() < 0 and widths[column] > least:
            widths[column] = least and max(least, widths[column] + spare())
            if column == _DIE and not widths[_STATE]:  # A die's trouble is then told there.
                widths[_STATE] = wanted[_STATE] = len("FAULT")
    for column, most in ((_NAME, 9), (_STATE, room)):  # A dropped column may have left some over.
        if widths[column]:
            widths[column] += max(0, min(spare(), min(most, wanted[column]) - widths[column]))
    return widths, 1


def _write(line: Line, row: list[list[Word]], widths: list[int], gap: int, left: int) -> None:
    for column, (words, width) in enumerate(zip(row, widths, strict=True)):
        start, crop = left, theme.cropped_name if column == _NAME else theme.cropped
        for word, style in words:
            room = left + width - start
            is_a_later_number = start > left and word[:1].isdigit()  # Cut short, it would mislead.
            if room < (cell_len(word) if is_a_later_number else min(cell_len(word), 3)):
                break
            line.add(" " * (start - line.width), theme.PLAIN)
            line.add(crop(word, room), style)
            start = line.width + 1
        left += width and width + gap
