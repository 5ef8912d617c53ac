"""The pages about the die itself."""

from die.link import HostLink
from die.page import MenuPage
from die.state import BRIGHTNESS_LEVELS, DieState
from die.views import PageView
from shared_rules import VERSION
from shared_rules.depth import CON_LIMIT
from shared_rules.rule_sets import NAMES, as_published

_SHORT_NAMES = ("Blue", "D20", "PF2e", "5e")


class ConPage(MenuPage):
    """Con is set when OK confirms it. The step below 1 is "none"."""

    shows_depth = False

    def __init__(self, state: DieState) -> None:
        self._state = state
        self._con = state.gauge.con or 0

    def scroll(self, step: int) -> None:
        self._con = max(0, min(CON_LIMIT, self._con + step))

    def confirm(self) -> bool:
        state = self._state
        state.gauge.set_con(self._con or None)
        if state.new:
            state.new, state.unsaved = False, True
        return True

    def view(self) -> PageView:
        return PageView("Con", [("OK to keep", "")], answer=str(self._con or "none"))


class BrightnessPage(MenuPage):
    """Each step takes effect at once, and is kept however the page is left."""

    shows_depth = False

    def __init__(self, state: DieState) -> None:
        self._state = state

    def scroll(self, step: int) -> None:
        self._state.brightness = max(0, min(BRIGHTNESS_LEVELS - 1, self._state.brightness + step))

    def close(self) -> None:
        self._state.unsaved = True

    def view(self) -> PageView:
        level = "%d/%d" % (self._state.brightness + 1, BRIGHTNESS_LEVELS)
        return PageView("Light", [("OK to keep", "")], answer=level)


class RulesPage(MenuPage):
    """The game is set when OK confirms it. It can't be changed while the GM's host is there."""

    shows_depth = False

    def __init__(self, state: DieState, link: HostLink) -> None:
        self._state = state
        self._link = link
        self._steps = 0

    def scroll(self, step: int) -> None:
        self._steps += step

    def confirm(self) -> bool:
        name = NAMES[self._chosen()]
        if name != self._state.rules.name:
            self._link.set_rules(as_published(name))
            self._state.revision = 0
        return True

    def view(self) -> PageView:
        hint = "Set by GM" if self._is_set_by_gm() else "OK to keep"
        return PageView("Rules", [(hint, "")], answer=_SHORT_NAMES[self._chosen()])

    def _is_set_by_gm(self) -> bool:
        pairing = self._state.pairing
        return bool(self._link.connected and pairing and not pairing.away)

    def _chosen(self) -> int:
        steps = 0 if self._is_set_by_gm() else self._steps
        return (NAMES.index(self._state.rules.name) + steps) % len(NAMES)


class AboutPage(MenuPage):
    def __init__(self, die_id: str) -> None:
        self._id = die_id

    def view(self) -> PageView:
        return PageView("About", [("depthdie", ""), ("Ver", VERSION), ("Id", self._id)])


class NoMovePage(MenuPage):
    def view(self) -> PageView:
        return PageView("Undo", [("No move to", ""), ("take back", "")])
