"""The mapless table as a form."""

from die.fight import Fight
from die.form import Field, Form
from die.page import Notes
from die.views import PageView
from shared_rules import mapless

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

_AIMS = ("crowd", "one foe", "risky", "both")
_MAX_HELD_ROLLS = 64


class MaplessPage(Form):
    def __init__(self, fight: Fight, randbelow: "Callable[[int], int]", notes: Notes) -> None:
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
        super().__init__("Mapless", notes, fields)

    def turn(self, step: int) -> None:
        if self.fields[self.cursor] is self._anew:
            self.notes.rolls.pop(self._question().key, None)
        super().turn(step)

    def view(self) -> PageView:
        question, notes = self._question(), self.notes
        if notes.round != self._fight.round or len(notes.rolls) >= _MAX_HELD_ROLLS:
            kept = notes.rolls.get(question.key) if notes.round == self._fight.round else None
            notes.rolls = {question.key: kept} if kept else {}
            notes.round = self._fight.round
        if question.key not in notes.rolls:
            notes.rolls[question.key] = question.roll(self._randbelow)
        caught = question.caught(notes.rolls[question.key])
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
