"""What both formats come down to: each creature's fields as text, and where they were written."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from depthdie.encounter.model import MAX_CREATURES, Fighter, name_key
from depthdie.encounter.sheet import FieldError, build, read_sheet
from depthdie.errors import Refusal
from depthdie.files.lenient import Lenient, LenientValue
from depthdie.notation import parse_whole, quoted

FORMAT = 1  # The version of both formats. A file that gives none has version 1.
FORMAT_FIELD = "format"


class BadFile(Refusal):
    def __init__(self, where: str, message: str) -> None:
        super().__init__(message)
        self.where = where


class Record(NamedTuple):
    where: str  # Such as "row 4".
    fields: dict[str, str]  # The strict ones that are not blank.
    entries: list[LenientValue]  # The same of the lenient ones.
    field_places: Mapping[str, str] = {}  # For fields that are somewhere more exact.

    def fault(self, field: str, message: str) -> BadFile:
        return BadFile(f"{self.field_places.get(field, self.where)}, field {field}", message)


class Loaded(NamedTuple):
    fighters: list[Fighter]
    notices: list[str]  # What was ignored, or may be a slip.


def matches_by_line(pattern: re.Pattern[str], text: str) -> Iterator[tuple[int, re.Match[str]]]:
    """Each match, after the number of the line on which it starts."""
    line, at = 1, 0
    for found in pattern.finditer(text):
        line += text.count("\n", at, found.start())
        at = found.start()
        yield line, found


def check_format(typed: str, where: str) -> None:
    where = f"{where}, field {FORMAT_FIELD}"
    try:
        version = parse_whole(typed)
    except Refusal:
        version = 0
    if version < 1:
        raise BadFile(where, f"{quoted(typed)} is not a format version. Write 1, or leave it out.")
    if version > FORMAT:
        raise BadFile(
            where,
            f"This is format {version}, from a newer depthdie, and this one reads format {FORMAT}. "
            "Upgrade depthdie to load it.",
        )


def too_many_creatures(where: str) -> BadFile:
    return BadFile(
        where,
        f"An encounter holds at most {MAX_CREATURES:,} creatures, and this file has more. "
        "Split it into several fights.",
    )


def to_fighters(records: Sequence[Record], taken: Iterable[str]) -> Loaded:
    if len(records) > MAX_CREATURES:
        raise too_many_creatures(records[MAX_CREATURES].where)
    places = dict.fromkeys(map(name_key, taken), "in the encounter")
    lenient = Lenient(entry for record in records for entry in record.entries)
    fighters = []
    for record in records:
        if "name" not in record.fields:
            raise record.fault("name", "This creature has no name. Give it one, or delete it.")
        try:
            fighter = build(lenient.added(read_sheet(record.fields), record.entries))
        except FieldError as error:
            raise record.fault(error.field, str(error)) from error
        if first := places.get(name_key(fighter.name)):
            raise record.fault(
                "name", f"{quoted(fighter.name)} is already {first}. Give each a name of its own."
            )
        places[name_key(fighter.name)] = f"at {record.where}"
        fighters.append(fighter)
    return Loaded(fighters, lenient.notices())
