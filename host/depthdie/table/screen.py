"""Draws the view: a headline, the panes, the alerts, a message, and the keys."""

from functools import partial

from rich.text import Text

from depthdie.table import layout, summary
from depthdie.table.bars import draw_alerts, draw_hints
from depthdie.table.dice_panel import DicePanel
from depthdie.table.modes.prompts import Prompt
from depthdie.table.panes import PLAN, ROSTER, SIDE
from depthdie.table.screen_buffer import CellRect, ScreenBuffer, Zone, plain, rule, wrapped
from depthdie.table.state import ViewState
from depthdie.views import Overlay, legend, theme

_SMALLEST = (40, 10)
_MESSAGE_ROWS = 4
_EMPTY = (
    "Nobody is in the water yet.",
    "",
    "Press a to add a creature:   add Ila --team party --con 12 --at C4-3",
    "With no square, only depth:  add Shark --depth -2",
    "Or type : and load a fight:  load example:reef",
)


def draw_screen(state: ViewState, width: int, height: int) -> ScreenBuffer:
    buffer = ScreenBuffer(width, height)
    if width < _SMALLEST[0] or height < _SMALLEST[1]:
        buffer.put(
            buffer.box, wrapped([Text("Make the window larger, or press q to quit.")], width)
        )
        return buffer
    if cover := state.mode.cover(width, height - 1):
        covered, bottom = buffer.box.rows(height - 1)
        buffer.put(covered, cover)
        draw_hints(buffer, state, bottom)
        return buffer
    top, rest = buffer.box.rows(1)
    rest, bottom = rest.rows(rest.height - 1)
    rest, message = rest.rows(rest.height - 1)
    body = draw_alerts(buffer, state, rest)
    _headline(buffer, state, top)
    if state.scene.pieces:
        _panes(buffer, state, body)
    else:
        buffer.put(body.rows(1)[1].columns(1)[1], map(Text, _EMPTY))
    buffer.body = body.rows(body.height - _message(buffer, state, message, body))[0]
    if isinstance(state.mode, Prompt):
        buffer.put(bottom, [Text(state.mode.sign, theme.STRONG)])
    else:
        draw_hints(buffer, state, bottom)
    return buffer


def _headline(buffer: ScreenBuffer, state: ViewState, box: CellRect) -> None:
    own = state.mode.headline()
    line, choices = own or summary.headline(state), summary.statuses(state)
    choices = choices if own else choices[:2]  # A mode's own words matter more.
    fitting = (one for one in choices if line.cell_len + one.cell_len < box.width)
    status = next(fitting, choices[-1])
    left, right = box.columns(box.width - status.cell_len - 1)
    buffer.put(left, [line])
    buffer.put(right, [status])


def _message(buffer: ScreenBuffer, state: ViewState, box: CellRect, body: CellRect) -> int:
    """Returns how many rows of the panes a long message covers. The panes are not moved."""
    text, is_refusal = state.message
    said = Text(plain(text), theme.BAD if is_refusal else "")
    lines = [line for line in (said, summary.under_way(state)) if line]
    if state.mode.keeps_footnote or not lines:
        lines.append(state.mode.footnote() or Text())
    lines = wrapped(lines, box.width)
    if len(lines) > _MESSAGE_ROWS:
        lines[_MESSAGE_ROWS - 1 :] = [Text(" ").join(lines[_MESSAGE_ROWS - 1 :])]
    if len(lines) > 1:
        alerts = CellRect(0, body.y + body.height, box.width, box.y - body.y - body.height)
        buffer.lift(alerts, len(lines) - 1)
        box = CellRect(0, box.y - len(lines) + 1, box.width, len(lines))
    buffer.put(box, lines)
    return len(lines) - 1


def _panes(buffer: ScreenBuffer, state: ViewState, body: CellRect) -> None:
    scene, panes, overlay = state.scene, state.panes, state.mode.overlay()
    roomy, rows = layout.is_roomy(body), len(scene.listed()) + bool(scene.fallen())
    if roomy:
        body, key = body.rows(body.height - 1)
        buffer.put(key, [Text("  ").join(legend(scene, overlay))])
        roomy = layout.is_roomy(body)
    if panes.alone:
        boxes = {panes.alone: body}
    elif state.sim.dice:
        dice = DicePanel(state, *layout.room_for_dice(body, state.sim.enlarged))
        boxes = layout.arrange(body, rows, bool(scene.placed), dice.size)
        dice.draw(buffer, boxes.pop(layout.DICE))
    else:
        boxes = layout.arrange(body, rows, bool(scene.placed), (0, 0))
    if notes := boxes.pop(layout.NOTES, None):
        _notes(buffer, state, notes)
    for pane, box in boxes.items():
        if roomy or panes.alone:
            title, box = box.rows(1)
            buffer.put(title, [rule(_title(state, pane), title.width)])
        if box.height > 1:
            _view(buffer, state, pane, box, overlay, named=not roomy and not panes.alone)


def _view(
    buffer: ScreenBuffer, state: ViewState, pane: str, box: CellRect, overlay: Overlay, named: bool
) -> None:
    view = state.panes.view(
        pane, box[2:], state.scene, overlay, state.dice if pane == ROSTER else None
    )
    lines = list(view.lines)
    if (
        named
        and pane != ROSTER
        and state.scene.placed
        and lines[0].plain.startswith(" " * len(pane))
    ):
        lines[0] = Text.assemble((pane, theme.FAINT), lines[0][len(pane) :])
    buffer.put(box, lines)
    scroll = partial(state.panes.scroll, pane, state.scene)
    buffer.zones.append(
        Zone(box, view=view, point=lambda hit: state.mode.point(hit), scroll=scroll)
    )


def _title(state: ViewState, pane: str) -> str:
    side = ("From the side, by column", "From the side, by row")[state.panes.across]
    title = {PLAN: "From above", SIDE: side if state.scene.placed else "Depth"}.get(pane, pane)
    return title + (" (v for the next view, Esc for all)" if state.panes.alone else "")


def _notes(buffer: ScreenBuffer, state: ViewState, box: CellRect) -> None:
    lines = []
    if box.height >= 8 and state.selected:
        details = wrapped(summary.details(state), box.width)[: box.height // 2]
        lines = [rule(state.fighter().name, box.width), *details]
    log = summary.log_lines(state.snapshot.log[-box.height :])
    buffer.put(box, [*lines, rule("Log", box.width), *log])
