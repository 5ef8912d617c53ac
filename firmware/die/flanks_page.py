"""Who flanks the die's creature, and whom it flanks."""

import gc

from die.link import HostLink
from die.page import MenuPage, name_lines, title_marks
from die.scene import LocalScene
from die.views import PageView
from shared_rules.creature import Creature
from shared_rules.flanking import flanks_by, flanks_upon
from shared_rules.surround import surrounded

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from shared_rules.flanking import Verdict

_MAX_VERDICTS = 8  # Of each kind. A longer list is too slow to scroll.


class FlanksPage(MenuPage):
    def __init__(self, scene: LocalScene, link: HostLink) -> None:
        self._scene = scene
        self._link = link
        self._top = 0
        self._me: Creature | None = None  # The scene makes a new one whenever anything changes.
        self._lines: list[str] = []

    def scroll(self, step: int) -> None:
        self._top -= step

    def view(self) -> PageView:
        scene = self._scene
        scene.finish()
        if not (scene.me and scene.placed):
            self._lines = ["Needs the", "GM's map"]
        elif scene.me is not self._me:
            self._me, self._lines = scene.me, _flank_lines(scene.me, scene.others)
        self._top = max(0, min(len(self._lines) - 1, self._top))
        rows = [(line, "") for line in self._lines]
        return PageView("Flanks" + title_marks(scene, self._link.connected), rows, top=self._top)


def _flank_lines(me: Creature, others: list[Creature]) -> list[str]:
    is_surrounded = surrounded(me, others)
    upon_me, by_me = _first_few(flanks_upon(me, others)), _first_few(flanks_by(me, others))
    gc.collect()  # Lines made among the searches' garbage would fragment the heap.
    lines = ["Surrounded!"] if is_surrounded else []
    for verdict in upon_me:
        lines += name_lines("Flanked by", [verdict.first])
        lines.append(" alone" if verdict.first is verdict.second else " + " + verdict.second.name)
    for verdict in by_me:
        ally = verdict.second if verdict.first is me else verdict.first
        lines += name_lines("Flanking", [verdict.victim])
        lines.append(" alone" if ally is me else " with " + ally.name)
    return lines or ["No flanks"]


def _first_few(steps: "Iterator[Verdict | None]") -> "list[Verdict]":
    return [verdict for _, verdict in zip(range(_MAX_VERDICTS), filter(None, steps))]
