"""The menu behind a held OK. Up and down choose, OK confirms, and holding OK leaves.

A page's code, and the rules that only it needs, are in the heap only while it is open.
"""

import sys

from die.buttons import HOLD_OK, OK, UP
from die.link import HostLink
from die.modules import unload_all_but
from die.page import MenuPage, PageMemory
from die.scene import LocalScene
from die.state import DieState
from die.views import PageView

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

# The list wraps round, so the pages that are used most are at its two ends.
_FIRST_IF_PLACED = ("Float", "Flanks", "Blast", "Ruler")
_FIRST_IF_UNPLACED = ("Ruler", "Blast", "Float")
_LAST = ("Reset to 0", "Flip screen", "Rules", "About", "Brightness", "Con", "Mapless", "Take back")


class Menu(MenuPage):
    def __init__(
        self, state: DieState, scene: LocalScene, link: HostLink, randbelow: "Callable[[int], int]"
    ) -> None:
        self.page: MenuPage | None = None
        self._state = state
        self._scene = scene
        self._link = link
        self._randbelow = randbelow
        self._memory = PageMemory()
        self._labels: tuple[str, ...] = ()
        self._cursor = 0

    def open(self) -> None:
        self._labels = (_FIRST_IF_PLACED if self._scene.placed else _FIRST_IF_UNPLACED) + _LAST
        self._cursor = 0
        self.page = self
        if self._state.asks_for_con:
            self._open_page("Con")

    def leave(self) -> None:
        if self.page:
            self.page.close()
        self.page = None

    def press(self, page: MenuPage, button: str) -> None:
        if button == HOLD_OK or (button == OK and page.confirm()):
            self.leave()
        elif button != OK:
            page.scroll(1 if button == UP else -1)

    def scroll(self, step: int) -> None:
        self._cursor = (self._cursor - step) % len(self._labels)

    def confirm(self) -> bool:
        label, state = self._labels[self._cursor], self._state
        if label == "Reset to 0":
            state.gauge.place(0)
        elif label == "Take back" and state.gauge.earlier:
            state.gauge.take_back()
        elif label == "Flip screen":
            state.flipped = not state.flipped
            state.unsaved = True
        else:
            self._open_page(label)
        return self.page is self

    def view(self) -> PageView:
        return PageView("Menu", [(label, "") for label in self._labels], self._cursor)

    def _open_page(self, label: str) -> None:
        resident = list(sys.modules)
        self.page = self._load(label)
        unload_all_but(resident)  # From here on, only the page holds its code.

    def _load(self, label: str) -> MenuPage:
        state, gauge, scene, link = self._state, self._state.gauge, self._scene, self._link
        if label == "Float":
            from die.float_page import FloatPage

            return FloatPage(gauge, scene, link)
        if label == "Flanks":
            from die.flanks_page import FlanksPage

            return FlanksPage(scene, link)
        if label == "Blast":
            from die.blast_page import BlastPage

            return BlastPage(gauge, scene, self._memory)
        if label == "Ruler":
            from die.ruler_page import RulerPage

            return RulerPage(gauge, scene, self._memory)
        if label == "Mapless":
            from die.mapless_page import MaplessPage

            return MaplessPage(link.fight, self._randbelow, self._memory)
        from die.settings_pages import AboutPage, BrightnessPage, ConPage, NoMovePage, RulesPage

        if label == "Take back":
            return NoMovePage()
        if label == "Rules":
            return RulesPage(state, link)
        if label == "About":
            return AboutPage(link.id)
        return ConPage(state) if label == "Con" else BrightnessPage(state)
