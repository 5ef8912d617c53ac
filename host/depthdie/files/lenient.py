"""The fields that never refuse a file: in one written for 0.1.0, their names were the GM's own."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from depthdie.encounter.sheet import FIELDS, FieldError, Sheet, build, read_field
from depthdie.notation import some, tidy

# Only these decide which row is the header and what is refused. Never add to them.
STRICT_FIELDS = (
    *("name", "team", "size", "con", "at", "depth", "body", "span", "weapons", "reach"),
    *("polearm", "threatens", "flankable", "torn"),
)
LENIENT_FIELDS = tuple(field for field in FIELDS if field not in STRICT_FIELDS)

_MOST_PLACES = 3


class LenientValue(NamedTuple):
    """One creature's value for a lenient field."""

    field: str
    column: str  # Such as "column D ('HP')", or in TOML "the field 'hp'".
    where: str
    text: str


class Lenient:
    """Reads the entries of one file, and remembers those that it could not."""

    def __init__(self, entries: Iterable[LenientValue]) -> None:
        self._bonuses: dict[str, None] = {}  # The columns, in order.
        self._unread: dict[str, tuple[str, list[str]]] = {}  # The first cause, and every place.
        for entry in entries:
            if entry.field == "init" and re.match(r"\+ ?\d", tidy(entry.text)):
                self._bonuses[entry.column] = None

    def added(self, sheet: Sheet, entries: Iterable[LenientValue]) -> Sheet:
        """The sheet, with each entry that can be read and that fits the creature."""
        # Segments come first, because some sizes can't be built without them or a span.
        for entry in sorted(entries, key=lambda entry: entry.field != "segments"):
            field = "init_bonus" if entry.column in self._bonuses else entry.field
            try:
                value = read_field(field, entry.text)
                if sheet.get(field, value) != value:
                    raise FieldError(field, f"The {field} is given twice, and the first counts.")
                build(fuller := {**sheet, field: value})
                sheet = fuller
            except FieldError as error:
                self._unread.setdefault(entry.column, (str(error), []))[1].append(entry.where)
        return sheet

    def notices(self) -> list[str]:
        return [
            f"Read {column} as init_bonus, since it has plus signs." for column in self._bonuses
        ] + [
            f"Ignored {column} at {some(places, _MOST_PLACES)}: {cause}"
            for column, (cause, places) in self._unread.items()
        ]
