"""Draws the desk: a headline, the panes, the alerts, a message, and the keys."""

from functools import partial

from rich.text import Text

from depthdie.table import layout, summary
from depthdie.table.bars import draw_alerts, draw_hints
from depthdie.table.desk import Desk
from depthdie.table.dice_panel import DicePanel
from depthdie.table.modes.prompts import Prompt
from depthdie.table.page import Box, Page, Zone, plain, rule, wrapped
from depthdie.table.panes import PLAN, ROSTER, SIDE
from depthdie.views import Overlay, legend, look

_SMALLEST = (40, 10)
_MESSAGE_ROWS = 4
_EMPTY = (
    "Nobody is in the water yet.",
    "",
    "Press a to add a creature:   add Ila --team party --con 12 --at C4-3",
    "With no square, only depth:  add Shark --depth -2",
    "Or type : and load a fight:  load example:reef",
)


def draw_screen(desk: Desk, width: int, height: int) -> Page:
    page = Page(width, height)
    if width < _SMALLEST[0] or height < _SMALLEST[1]:
        page.put(page.box, wrapped([Text("Make the window larger, or press q to quit.")], width))
        return page
    if cover := desk.mode.cover(width, height - 1):
        covered, bottom = page.box.rows(height - 1)
        page.put(covered, cover)
        draw_hints(page, desk, bottom)
        return page
    top, rest = page.box.rows(1)
    rest, bottom = rest.rows(rest.height - 1)
    rest, message = rest.rows(rest.height - 1)
    body = draw_alerts(page, desk, rest)
    _headline(page, desk, top)
    if desk.scene.pieces:
        _panes(page, desk, body)
    else:
        page.put(body.rows(1)[1].columns(1)[1], map(Text, _EMPTY))
    page.body = body.rows(body.height - _message(page, desk, message, body))[0]
    if isinstance(desk.mode, Prompt):
        page.put(bottom, [Text(desk.mode.sign, look.STRONG)])
    else:
        draw_hints(page, desk, bottom)
    return page


def _headline(page: Page, desk: Desk, box: Box) -> None:
    own = desk.mode.headline()
    line, choices = own or summary.headline(desk), summary.statuses(desk)
    choices = choices if own else choices[:2]  # A mode's own words matter more.
    fitting = (one for one in choices if line.cell_len + one.cell_len < box.width)
    status = next(fitting, choices[-1])
    left, right = box.columns(box.width - status.cell_len - 1)
    page.put(left, [line])
    page.put(right, [status])


def _message(page: Page, desk: Desk, box: Box, body: Box) -> int:
    """A long one covers the foot of the panes, so that they keep their places. Says how much."""
    text, is_refusal = desk.message
    said = Text(plain(text), look.BAD if is_refusal else "")
    lines = [line for line in (said, summary.under_way(desk)) if line]
    if desk.mode.keeps_footnote or not lines:
        lines.append(desk.mode.footnote() or Text())
    lines = wrapped(lines, box.width)
    if len(lines) > _MESSAGE_ROWS:
        lines[_MESSAGE_ROWS - 1 :] = [Text(" ").join(lines[_MESSAGE_ROWS - 1 :])]
    if len(lines) > 1:
        alerts = Box(0, body.y + body.height, box.width, box.y - body.y - body.height)
        page.lift(alerts, len(lines) - 1)
        box = Box(0, box.y - len(lines) + 1, box.width, len(lines))
    page.put(box, lines)
    return len(lines) - 1


def _panes(page: Page, desk: Desk, body: Box) -> None:
    scene, panes, overlay = desk.scene, desk.panes, desk.mode.overlay()
    roomy = layout.is_roomy(body)
    if roomy:
        body, key = body.rows(body.height - 1)
        page.put(key, [Text("  ").join(legend(scene, overlay))])
        roomy = layout.is_roomy(body)
    if panes.alone:
        boxes = {panes.alone: body}
    elif desk.sim.dice:
        dice = DicePanel(desk, *layout.room_for_dice(body, desk.sim.enlarged))
        boxes = layout.arrange(body, len(scene.pieces), bool(scene.placed), dice.size)
        dice.draw(page, boxes.pop(layout.DICE))
    else:
        boxes = layout.arrange(body, len(scene.pieces), bool(scene.placed), (0, 0))
    if notes := boxes.pop(layout.NOTES, None):
        _notes(page, desk, notes)
    for pane, box in boxes.items():
        if roomy or panes.alone:
            title, box = box.rows(1)
            page.put(title, [rule(_title(desk, pane), title.width)])
        if box.height > 1:
            _view(page, desk, pane, box, overlay, named=not roomy and not panes.alone)


def _view(page: Page, desk: Desk, pane: str, box: Box, overlay: Overlay, named: bool) -> None:
    view = desk.panes.view(
        pane, box[2:], desk.scene, overlay, desk.dice if pane == ROSTER else None
    )
    lines = list(view.lines)
    if (
        named
        and pane != ROSTER
        and desk.scene.placed
        and lines[0].plain.startswith(" " * len(pane))
    ):
        lines[0] = Text.assemble((pane, look.FAINT), lines[0][len(pane) :])
    page.put(box, lines)
    scroll = partial(desk.panes.scroll, pane, desk.scene)
    page.zones.append(Zone(box, view=view, point=lambda hit: desk.mode.point(hit), scroll=scroll))


def _title(desk: Desk, pane: str) -> str:
    side = ("From the side, by column", "From the side, by row")[desk.panes.across]
    title = {PLAN: "From above", SIDE: side if desk.scene.placed else "Depth"}.get(pane, pane)
    return title + (" (v for the next view, Esc for all)" if desk.panes.alone else "")


def _notes(page: Page, desk: Desk, box: Box) -> None:
    lines = []
    if box.height >= 8 and desk.selected:
        details = wrapped(summary.details(desk), box.width)[: box.height // 2]
        lines = [rule(desk.fighter().name, box.width), *details]
    log = summary.log_lines(desk.feed.log[-box.height :])
    page.put(box, [*lines, rule("Log", box.width), *log])
