"""How far the die's creature may float up, and who may strike at it."""

from die.gauge import Gauge
from die.link import HostLink
from die.page import MenuPage, name_lines, title_marks
from die.scene import LocalScene
from die.views import PageView
from shared_rules.buoyancy import Float, float_up
from shared_rules.creature import Creature
from shared_rules.depth import DEPTH_LIMIT
from shared_rules.wire.messages import FLOAT


class FloatPage(MenuPage):
    def __init__(self, gauge: Gauge, scene: LocalScene, link: HostLink) -> None:
        self._gauge = gauge
        self._scene = scene
        self._link = link
        self._cubes = 1
        self._top = 0

    def scroll(self, step: int) -> None:
        """Down, at one cube already, scrolls the names instead."""
        self._top = self._top + 1 if self._cubes + step < 1 else 0
        self._cubes = max(1, min(DEPTH_LIMIT, self._cubes + step))

    def confirm(self) -> bool:
        self._gauge.step(self._outcome().rise)
        self._gauge.settle(FLOAT)
        return True

    def view(self) -> PageView:
        outcome = self._outcome()
        lines = name_lines("Blocked by" if not outcome.rise else "Stops under", outcome.blocked_by)
        needs_reaction = self._scene.rules.strikes_need_a_reaction
        lines += name_lines("May react" if needs_reaction else "Provokes", outcome.provokes)
        if not self._scene.placed:
            lines = ["Foes unknown"]
        elif outcome.rise and not outcome.provokes:
            lines.append("No strikes")
        answer = "Up %d" % outcome.rise if outcome.rise else "Can't"
        title = "Float" + title_marks(self._scene, self._link.connected)
        rows = [(line, "") for line in lines]
        return PageView(title, rows, answer=answer, top=self._top % max(1, len(rows)))

    def _outcome(self) -> Float:
        self._scene.finish()
        at, rules = (0, 0, self._gauge.depth), self._scene.rules
        me = self._scene.me or Creature("", "", at=at, placed=False, rules=rules)
        return float_up(me, self._cubes, self._scene.others)
