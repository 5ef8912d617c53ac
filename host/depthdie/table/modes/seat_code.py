"""A link's QR code. It covers the whole view, so that the GM can turn the screen to a player."""

from functools import partial

from rich.text import Text

from depthdie.table.modes.mode import Key, Mode
from depthdie.table.screen_buffer import plain, wrapped
from depthdie.table.state import ViewState
from depthdie.views import theme


class SeatCode(Mode):
    def __init__(self, state: ViewState) -> None:
        super().__init__(state)
        self._code: list[Text] = []
        self._words: list[Text] = []
        self._names: list[str] = []  # The one that is shown, then the rest of its team.

    def show_seat(self) -> None:
        chosen = self.state.fighter()
        team = [one for one in self.state.stored.fighters if one.team == chosen.team]
        at = team.index(chosen)
        rest = [
            one for one in team[at + 1 :] + team[:at] if not (one.hidden or one.creature.terrain)
        ]
        self._names = [one.name for one in (chosen, *rest)]
        self._show(chosen.name)
        self.enter()

    def show_screen(self) -> None:
        self._names = []
        self._show(None)
        self.enter()

    def keymap(self) -> list[Key]:
        step = {"tab": partial(self._step, 1), "shift+tab": partial(self._step, -1)}
        return [
            *[Key({**step}, "the next of its team", "next seat", "Tab")] * (len(self._names) > 1),
            Key(dict.fromkeys(("escape", "enter", "q"), self.leave), "close", "close", "Esc"),
        ]

    def cover(self, width: int, height: int) -> list[Text]:
        words = wrapped(self._words, width)
        if len(self._code) >= height or self._code[0].cell_len > width:
            return [*words, Text("Make the window larger to see the QR code.")]
        return [*words[: height - len(self._code)], *self._code]

    def _step(self, way: int) -> None:
        self._names = self._names[way:] + self._names[:way]
        self._show(self._names[0])

    def _show(self, name: str | None) -> None:
        from depthdie.views.qr_code import qr_code

        answer = self.state.fight.seat(name, screen=name is None)
        self._code = qr_code(answer.data["url"])
        self._words = [Text(plain(line), theme.STRONG) for line in answer.lines]
        self._words += [Text(plain(line), theme.BAD) for line in answer.warnings]
