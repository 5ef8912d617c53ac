"""The lines at the foot of the screen: alerts, and hints at the keys. All can be clicked."""

from functools import partial

from rich.text import Text

from depthdie.table import alerts
from depthdie.table.desk import Desk
from depthdie.table.jobs import Action
from depthdie.table.modes.mode import Key, key_label
from depthdie.table.page import Box, Page, plain, wrapped
from depthdie.views import look

_STYLES = {alerts.OFF_TABLE: look.ALARM, alerts.LOST: look.ALARM, alerts.BACK: look.ON_SPOT}
_REMEDIES = {
    alerts.LOST: ("r", "replace"),
    alerts.CAUGHT: ("h", "hit"),
    alerts.NO_NUMBER: ("I", "roll"),
}
_ROWS_FOR_EACH_ALERT = 10
_LONGEST_ALERT = 3  # Lines. Only the first alert may have more than one.
Parts = list[tuple[Text, Action | None]]


def draw_alerts(page: Page, desk: Desk, room: Box) -> Box:
    """Draws them at the foot of `room`, and returns what is left of it."""
    waiting = desk.waiting
    shown = waiting[: max(1, room.height // _ROWS_FOR_EACH_ALERT)]
    legible = []
    remedies = dict(_REMEDIES)
    in_play = len(desk.modes) == 1
    rows: list[tuple[alerts.Alert, Text, Parts]] = []
    for alert in shown:
        keys: Parts = []
        if alert is shown[-1] and len(waiting) > len(shown):
            keys.append((Text(f" +{len(waiting) - len(shown)} more", look.STRONG), None))
        if in_play and (remedy := remedies.pop(alert.kind, None)):
            keys.append((_hint(*remedy), partial(desk.press, remedy[0])))
        if alert is shown[0] and in_play:
            keys.append((_hint("d", "seen"), partial(desk.press, "d")))
        width = room.width - sum(text.cell_len for text, _ in keys) - 2
        lines = wrapped([Text(plain(alert.text))], width)
        most = _LONGEST_ALERT if alert is shown[0] else 1
        legible += [alert] * (alert is shown[0] or len(lines) == 1)
        texts = [line.plain for line in lines[: most - 1]]
        texts += ["".join(line.plain for line in lines[most - 1 :])] * (len(lines) >= most)
        for index, text in enumerate(texts):
            words = ("  " if index else "! ") + look.padded(text, width)
            rows.append((alert, Text(words, _STYLES.get(alert.kind, look.CAUTION)), keys))
            keys = []
    if not desk.draft:  # A GM who is moving a creature is looking at the mat.
        desk.reminders.on_screen(legible)
    body, foot = room.rows(room.height - len(rows))
    for alert, banner, keys in rows:
        line, foot = foot.rows(1)
        page.buttons(line, [(banner, partial(_go_to, desk, alert)), *keys])
    return body


def draw_hints(page: Page, desk: Desk, box: Box) -> None:
    """As many as fit. The last, which is the way out or the way to the rest, always does."""
    *hints, last = (_hint_parts(desk, key) for key in desk.mode.keymap() if key.hint)
    parts: Parts = []
    for hint in hints:
        if sum(text.cell_len for text, _ in parts + hint + last) <= box.width + 2:
            parts += hint
    page.buttons(box, parts + last[:-1])


def _hint_parts(desk: Desk, key: Key) -> Parts:
    presses = {name: partial(desk.press, name) for name in key.actions}
    first = next(iter(presses.values()))
    caps: Parts = [(Text(key_label(name), look.STRONG), press) for name, press in presses.items()]
    if key.label:
        caps = [(Text(key.label, look.STRONG), first)]
    word = (Text(f" {key.hint}", look.FAINT), first if len(caps) == 1 else None)
    return [*caps, word, (Text("  "), None)]


def _hint(key: str, word: str) -> Text:
    return Text.assemble(" ", (key, look.STRONG), (f" {word}", look.FAINT))


def _go_to(desk: Desk, alert: alerts.Alert) -> None:
    if len(desk.modes) == 1:
        desk.select(alert.fighter, alert.segment)
