"""The lines at the foot of the screen: alerts, and hints at the keys. All can be clicked."""

from functools import partial

from rich.text import Text

from depthdie.desk import alerts
from depthdie.encounter.log import CAUGHT, OVERRULED, PROPOSED, Alert
from depthdie.table.jobs import Action
from depthdie.table.modes.mode import Key, key_label
from depthdie.table.screen_buffer import CellRect, ScreenBuffer, plain, wrapped
from depthdie.table.state import ViewState
from depthdie.views import theme

_STYLES = {alerts.OFF_TABLE: theme.ALARM, alerts.LOST: theme.ALARM, alerts.BACK: theme.ON_SPOT}
_FIX_KEYS = {
    alerts.LOST: ("r", "replace"),
    CAUGHT: ("h", "hit"),
    OVERRULED: ("B", "both"),
    PROPOSED: ("y", "accept"),
    alerts.FALL: ("X", "fall"),
    alerts.NO_NUMBER: ("I", "roll"),
}
_ROWS_FOR_EACH_ALERT = 10
_LONGEST_ALERT = 3  # Lines. Only the first alert may have more than one.
Parts = list[tuple[Text, Action | None]]


def draw_alerts(buffer: ScreenBuffer, state: ViewState, room: CellRect) -> CellRect:
    """Draws the alerts at the foot of `room`, and returns the rest of `room`."""
    waiting = state.waiting
    shown = waiting[: max(1, room.height // _ROWS_FOR_EACH_ALERT)]
    legible = []
    fix_keys = dict(_FIX_KEYS)
    in_play = len(state.modes) == 1
    rows: list[tuple[Alert, Text, Parts]] = []
    for alert in shown:
        keys: Parts = []
        if alert is shown[-1] and len(waiting) > len(shown):
            keys.append((Text(f" +{len(waiting) - len(shown)} more", theme.STRONG), None))
        if in_play and (fix := fix_keys.pop(alert.kind, None)):
            keys.append((_hint(*fix), partial(state.press, fix[0])))
        if alert is shown[0] and in_play:
            keys.append((_hint("d", "seen"), partial(state.press, "d")))
        width = room.width - _width(keys) - 2
        lines = wrapped([Text(plain(alert.text))], width)
        most = _LONGEST_ALERT if alert is shown[0] else 1
        legible += [alert] * (alert is shown[0] or len(lines) == 1)
        texts = [line.plain for line in lines[: most - 1]]
        texts += ["".join(line.plain for line in lines[most - 1 :])] * (len(lines) >= most)
        for index, text in enumerate(texts):
            words = ("  " if index else "! ") + theme.padded(text, width)
            rows.append((alert, Text(words, _STYLES.get(alert.kind, theme.CAUTION)), keys))
            keys = []
    if not state.draft:  # A GM who is moving a creature is looking at the miniatures.
        state.alerts.on_screen(legible)
    body, foot = room.rows(room.height - len(rows))
    for alert, banner, keys in rows:
        line, foot = foot.rows(1)
        buffer.buttons(line, [(banner, partial(_go_to, state, alert)), *keys])
    return body


def draw_hints(buffer: ScreenBuffer, state: ViewState, box: CellRect) -> None:
    """Draws as many key hints as fit. The last, for help or for going back, is always drawn."""
    *hints, last = (_hint_parts(state, key) for key in state.mode.keymap() if key.hint)
    parts: Parts = []
    room = box.width + 2 - _width(last)
    for hint in hints:
        if _width(hint) <= room:
            parts += hint
            room -= _width(hint)
    buffer.buttons(box, parts + last[:-1])


def _width(parts: Parts) -> int:
    return sum(text.cell_len for text, _ in parts)


def _hint_parts(state: ViewState, key: Key) -> Parts:
    presses = {name: partial(state.press, name) for name in key.actions}
    first = next(iter(presses.values()))
    caps: Parts = [(Text(key_label(name), theme.STRONG), press) for name, press in presses.items()]
    if key.label:
        caps = [(Text(key.label, theme.STRONG), first)]
    word = (Text(f" {key.hint}", theme.FAINT), first if len(caps) == 1 else None)
    return [*caps, word, (Text("  "), None)]


def _hint(key: str, word: str) -> Text:
    return Text.assemble(" ", (key, theme.STRONG), (f" {word}", theme.FAINT))


def _go_to(state: ViewState, alert: Alert) -> None:
    if len(state.modes) == 1:
        state.select(alert.fighter, alert.segment)
