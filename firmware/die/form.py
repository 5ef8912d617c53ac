"""A page of fields whose answer is always in sight.

Up and down change a field, and OK goes to the next. The fields keep their values between visits,
so asking the same again takes no press at all.
"""

from die.page import Notes, Page

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any


class Field:
    def __init__(
        self,
        label: str,
        choices: "Sequence[Any]",
        value: object = None,
        text: "Callable[[Any], str]" = str,
    ) -> None:
        self.label = label
        self.choices = choices
        self.index = 0
        self.text = text
        self.choose(value)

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
    def __init__(self, name: str, notes: Notes, fields: list[Field]) -> None:
        self.name = name
        self.notes = notes
        self.fields = fields
        self.cursor = 0
        for field, index in zip(fields, notes.choices.get(name, ())):
            field.index = index

    def asked(self) -> list[Field]:
        """The fields that matter to the answer."""
        return self.fields

    def turn(self, step: int) -> None:
        field = self.fields[self.cursor]
        field.index = (field.index + step) % len(field.choices)

    def confirm(self) -> bool:
        self.cursor += 1
        return self.cursor >= len(self.asked())

    def close(self) -> None:
        self.notes.choices[self.name] = [field.index for field in self.fields]

    def rows(self) -> list[tuple[str, str]]:
        return [(field.label, field.text(field.value)) for field in self.asked()]
