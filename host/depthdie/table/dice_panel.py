"""The simulated dice's own pixels, beside the keys for their buttons."""

from functools import partial
from typing import NamedTuple

from rich.style import Style
from rich.text import Text

from depthdie.sim import terminal
from depthdie.table.modes.buttons import choose, die_keys
from depthdie.table.screen_buffer import CellRect, ScreenBuffer, Zone, plain
from depthdie.table.state import ViewState
from depthdie.views import theme

_DIE_SCREEN = Style(color="#ffffff", bgcolor="#000000")
_KEYS_WIDTH = 11
_BUTTON = Style(color="#87ffd7", bgcolor="#000000", bold=True, reverse=True)


class Placed(NamedTuple):
    die: int
    style: terminal.Style
    box: CellRect  # With its title, counted from the panel's top left.


class DicePanel:
    """All the dice at full size if there is room. Else the chosen one, and others at half size."""

    def __init__(self, state: ViewState, most_width: int, most_height: int) -> None:
        self._state = state
        sim, room = state.sim, most_width - _KEYS_WIDTH
        styles = (*terminal.EVERY_PIXEL[not sim.enlarged :], terminal.HALF_SIZE)
        fits = (s for s in styles if self._box(s)[2] < room and self._box(s)[3] <= most_height)
        style = next(fits, terminal.HALF_SIZE)
        sim.shrunk = style == terminal.HALF_SIZE
        first = self._box(style)
        every = range(len(sim.dice))
        if len(every) * (first.width + 1) <= room:
            self._placed = [
                Placed(i, style, first._replace(x=i * (first.width + 1))) for i in every
            ]
        else:
            small = self._box(terminal.HALF_SIZE)
            tall = first.height if sim.shrunk else min(most_height, first.height + 1)
            places = (
                small._replace(x=x, y=y)
                for x in range(first.width + 1, room - small.width, small.width + 1)
                for y in range(0, tall - small.height + 1, small.height)
            )
            others = zip((i for i in every if i != sim.index), places, strict=False)
            self._placed = [Placed(sim.index, style, first)]
            self._placed += [Placed(i, terminal.HALF_SIZE, box) for i, box in others]
        self.size = (
            _KEYS_WIDTH + max(box.x + box.width + 1 for _, _, box in self._placed),
            max(len(die_keys(state)) + 1, *(box.y + box.height for _, _, box in self._placed)),
        )

    def draw(self, buffer: ScreenBuffer, at: CellRect) -> None:
        state, sim = self._state, self._state.sim
        in_play = len(state.modes) == 1
        active = {name for key in state.mode.keymap() if not key.hint for name in key.actions}
        for row, key in enumerate(die_keys(state, selects=in_play), 1):
            name, action = next(iter(key.actions.items()))
            if key.label:
                action = partial(choose, state, (sim.index + 1) % len(sim.dice), in_play)
            works = name in active and "w" in active
            cap = f" {key.name} " if len(key.name) == 1 else key.name
            text = Text.assemble((cap, _BUTTON if works else theme.FAINT), f" {key.words}")
            if row < at.height:
                buffer.buttons(CellRect(at.x, at.y + row, _KEYS_WIDTH, 1), [(text, action)])
        buffer.put(CellRect(at.x, at.y, _KEYS_WIDTH, 1), [Text("Press it:", theme.STRONG)])
        for index, style, box in self._placed:
            x, y = at.x + _KEYS_WIDTH + 1 + box.x, at.y + box.y
            box = CellRect(
                x, y, min(box.width, at.x + at.width - x), min(box.height, at.height - box.y)
            )
            pixels = terminal.draw(sim.dice[index].screen(), style).split("\n")
            buffer.put(
                box, [self._title(index, box.width), *(Text(s, _DIE_SCREEN) for s in pixels)]
            )
            buffer.zones.append(Zone(box, partial(choose, state, index, in_play)))

    def _box(self, style: terminal.Style) -> CellRect:
        panel = self._state.sim.chosen.board.panel
        width, height = style.size(panel.width, panel.height)
        return CellRect(0, 0, width, height + 1)

    def _title(self, index: int, width: int) -> Text:
        sim = self._state.sim
        held = self._state.stored.holder_of(sim.ids[index])
        whose = plain(held[0].label(held[1].segment)) if held else "spare"
        die = sim.dice[index]
        away = "" if die.plugged else "(no signal) " if die.wireless else "(cable out) "
        title = theme.padded(f" Die {index + 1} of {len(sim.dice)} {away}· {whose}", width)
        return Text(title, theme.POINTED_AT if index == sim.index else theme.FAINT)
