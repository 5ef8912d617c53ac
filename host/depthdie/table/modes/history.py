"""The log, in which a change can be chosen and undone."""

from functools import partial

from depthdie.encounter.log import DONE
from depthdie.errors import Refusal
from depthdie.table import summary
from depthdie.table.modes.mode import Key
from depthdie.table.modes.reading import Reading
from depthdie.table.state import ViewState

_MOST_ENTRIES = 2000


class History(Reading):
    """Its lines stay as they were when it opened, so that a new entry can't move the choice."""

    def __init__(self, state: ViewState) -> None:
        state.settle()
        entries = state.store.entries(_MOST_ENTRIES)
        super().__init__(state, "Log, the newest first", summary.log_lines(entries))
        self._entries = entries[::-1]
        self._rows = [row for row, entry in enumerate(self._entries) if entry.status == DONE]
        self.chosen = next(iter(self._rows), None)

    def keymap(self) -> list[Key]:
        steps = {"up": partial(self.scroll, -1), "down": partial(self.scroll, 1)}
        return [
            Key({**steps}, "choose a change", "choose"),
            Key({"u": self._undo}, "undo the chosen change", "undo it"),
            *super().keymap()[1:],
        ]

    def scroll(self, rows: int = 0, pages: int = 0) -> None:
        if self.chosen is not None:
            place = self._rows.index(self.chosen) + rows + pages * self.state.loop.pager.page_rows
            if 0 <= place < len(self._rows):
                self.chosen = self._rows[place]
                return
            self.chosen = self._rows[0 if place < 0 else -1]
        super().scroll(rows, pages)  # There may be lines past the last change.

    def choose(self, row: int) -> None:
        if row not in self._rows:
            raise Refusal("That line is no change that could be undone.")
        self.chosen = row
        self.state.say()

    def _undo(self) -> None:
        if self.chosen is None:
            raise Refusal("There is nothing to undo.")
        id = self._entries[self.chosen].id
        self.state.do(lambda fight: fight.undo(id))
        self.leave()
