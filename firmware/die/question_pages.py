"""The pages that need no host: a blast's footprint here, and the table in `mapless_page`.

Each is a form whose answer is always in sight. Up and down change a field, OK goes to the next,
and the fields keep their values, so asking the same again takes no press at all.
"""

from die.gauge import Gauge
from die.pages import Page
from die.scene import Scene
from die.views import PageView
from shared_rules.areas import SHAPES, DepthBlast, footprint
from shared_rules.depth import DEPTH_LIMIT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any

_FEET = range(5, 125, 5)
_HALF_DEPTHS = range(-2 * DEPTH_LIMIT, 2 * DEPTH_LIMIT + 1)


class Field:
    def __init__(
        self,
        label: str,
        choices: "Sequence[Any]",
        index: int = 0,
        text: "Callable[[Any], str]" = str,
    ) -> None:
        self.label = label
        self.choices = choices
        self.index = index
        self.text = text

    @property
    def value(self) -> "Any":
        return self.choices[self.index]

    def choose(self, value: object) -> None:
        """If it is a choice. A board's range has no `index`, and a list of it could take 2 KB."""
        for index in range(len(self.choices)):
            if self.choices[index] == value:
                self.index = index
                return


class Form(Page):
    fields: list[Field]
    cursor = 0

    def open(self) -> None:
        self.cursor = 0

    def turn(self, step: int) -> None:
        field = self.fields[self.cursor]
        field.index = (field.index + step) % len(field.choices)

    def confirm(self) -> bool:
        self.cursor += 1
        return self.cursor >= len(self.fields)

    def rows(self) -> list[tuple[str, str]]:
        return [(field.label, field.text(field.value)) for field in self.fields]


class BlastPage(Form):
    def __init__(self, gauge: Gauge, scene: Scene) -> None:
        self._gauge = gauge
        self._scene = scene
        self._at = Field("At", _HALF_DEPTHS, len(_HALF_DEPTHS) // 2 - 1, _half_depth_text)
        self._feet = Field("Feet", _FEET, 3)
        self._shape = Field("", SHAPES, SHAPES.index("sphere"))
        self._height = Field("High", _FEET, 7)
        self._choose_fields()

    def open(self) -> None:
        super().open()
        blast = self._scene.blast
        # Start from the GM's blast, unless it has an aim, which no field can hold.
        if blast and (isinstance(blast, DepthBlast) or not any(blast.aim)):
            half_depth = blast.half_depth if isinstance(blast, DepthBlast) else blast.origin[2]
            for field, value in (
                (self._at, half_depth),
                (self._feet, blast.feet),
                (self._shape, blast.shape),
                (self._height, blast.height_feet),
            ):
                field.choose(value)
            self._choose_fields()

    def turn(self, step: int) -> None:
        super().turn(step)
        self._choose_fields()

    def view(self) -> PageView:
        height = self._height.value if self._height in self.fields else 0
        squares = footprint(
            self._shape.value, self._feet.value, self._at.value, self._gauge.depth, height
        )
        return PageView(
            "Blast", self.rows(), self.cursor, "%d sq" % squares if squares else "Clear"
        )

    def _choose_fields(self) -> None:
        self.fields = [self._at, self._feet, self._shape]
        if self._shape.value == "cylinder":
            self.fields.append(self._height)


class MaplessNotes:
    """What outlasts the mapless page, which is in the heap only while it is open."""

    def __init__(self) -> None:
        self.indexes: list[int] = []  # Of each field's choice.
        self.held: dict[str, int] = {}  # Rolls, by question.
        self.round = 0  # In which they were rolled.


def _half_depth_text(half_depth: int) -> str:
    sign = "-" if half_depth < 0 else "+" if half_depth else ""
    return "%s%d%s" % (sign, abs(half_depth) // 2, ".5" if half_depth % 2 else "")
