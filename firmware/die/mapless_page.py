"""The mapless table as a form."""

from die.fight import FightStatus
from die.form import Field, FormPage
from die.page import PageMemory
from die.views import PageView
from shared_rules import mapless

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

_AIMS = ("crowd", "one foe", "risky", "both")
_MAX_HELD_ROLLS = 64


class MaplessPage(FormPage):
    def __init__(
        self, fight: FightStatus, randbelow: "Callable[[int], int]", memory: PageMemory
    ) -> None:
        self._fight = fight
        self._randbelow = randbelow
        self._anew = Field("Roll anew", ("",))
        fields = [
            Field("", mapless.AREAS, ("radius", 20), _area_text),
            Field("", mapless.DENSITIES, "average"),
            self._anew,
            Field("Foes", mapless.FOE_SIZES, "medium"),
            Field("Aim", _AIMS),
            Field("d24", ("no", "yes")),
            Field("At most", range(100), 0, lambda present: str(present or "any")),
        ]
        super().__init__("Mapless", memory, fields)

    def scroll(self, step: int) -> None:
        if self.fields[self.cursor] is self._anew:
            self.memory.rolls.pop(self._question().key, None)
        super().scroll(step)

    def view(self) -> PageView:
        question, memory = self._question(), self.memory
        if memory.round != self._fight.round or len(memory.rolls) >= _MAX_HELD_ROLLS:
            kept = memory.rolls.get(question.key) if memory.round == self._fight.round else None
            memory.rolls = {question.key: kept} if kept else {}
            memory.round = self._fight.round
        if question.key not in memory.rolls:
            memory.rolls[question.key] = question.roll(self._randbelow)
        caught = question.caught(memory.rolls[question.key])
        return PageView(question.dice, self.rows(), self.cursor, "%d hit" % caught)

    def _question(self) -> mapless.Question:
        (shape, feet), density, _, size, aim, d24, present = [field.value for field in self.fields]
        return mapless.Question(
            shape,
            feet,
            density,
            size,
            targeted=aim in ("one foe", "both"),
            risk_allies=aim in ("risky", "both"),
            d24=d24 == "yes",
            present=present or None,
        )


def _area_text(area: tuple[str, int]) -> str:
    return "%dft %s" % (area[1], area[0])
