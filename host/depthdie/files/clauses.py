"""Splits a stat block's value into clauses: each a number, its unit and the words around it."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

FEET, METRES, SQUARES, DICE, UNCLEAR = "ft", "m", "sq", "dice", "unclear"

_TOKEN = re.compile(
    r"""
    (?P<dice>\d*+d\d+(?:\ ?[-+]\ ?\d+(?![\dd]))?)
    | (?:(?P<sign>[-+])\ ?)?
      (?: (?P<half>2[-\ ]1/2|2?\u00bd|1/2(?=\ ?f))
        | (?P<whole>\d{1,3}(?:,\d{3}){1,2}|\d{1,9})(?:[.,](?P<decimals>\d\d?))?(?![-:.,]?\d|d\d)
      )
      (?:[-\ ]?(?: (?P<ft>(?:ft|feet|foot)(?![a-qs-z])\.?|['\u2019\u2032])
                 | (?P<m>(?:k?m|met(?:er|re)s?|yd|yards?)\b\.?)
                 | (?P<sq>(?:sq|cube)[a-z]*\.?) ))?
    | (?P<unclear>\d[-:.,\d]*(?<=\d))  # A date, a time, 1.000 or 30-40.
    | (?P<word>[^\W\d_]+|[-+\u00d7%$<>~?\[#@])
    | (?P<mark>[,;/|.()])
    """,
    re.VERBOSE,
)


@dataclass
class Clause:
    """`fly 40 ft. (hover)`. A mark such as a comma starts the next, and so does another number."""

    mark: str = ""  # What parts it from the clause before.
    before: list[str] = field(default_factory=list)
    sign: str = ""
    number: float | None = None  # Without its sign.
    unit: str = ""
    after: list[str] = field(default_factory=list)
    remarks: list["Clause"] = field(default_factory=list)  # What it has in brackets.

    @property
    def words(self) -> set[str]:
        return {*self.before, *self.after}

    @property
    def has_value(self) -> bool:
        return self.number is not None or bool(self.unit)

    @property
    def whole(self) -> int | None:
        """Its number with its sign, if that is whole and has no unit."""
        if self.number is None or self.unit or self.number % 1:
            return None
        return int(-self.number if self.sign == "-" else self.number)


def clauses(text: str) -> list[Clause]:
    """`text` is in lower case, from `spellings.plain`. There is always at least one clause."""
    outside = [Clause()]
    current, brackets = outside, 0
    for token in _TOKEN.finditer(text):
        last = current[-1]
        if token["word"]:
            (last.after if last.has_value else last.before).append(token["word"])
        elif token["mark"] == "(":
            current, brackets = outside[-1].remarks, brackets + 1
            current.append(Clause("("))
        elif token["mark"] == ")":
            brackets = max(0, brackets - 1)
            current = current if brackets else outside
        elif token["mark"]:
            current.append(Clause(token["mark"]))
        else:
            if last.has_value:  # In `30 ft. swim 40 ft.`, the word goes with the second number.
                current.append(Clause(before=last.after))
                last.after = []
            _set_value(current[-1], token)
    return [one for one in outside if one.has_value or one.before or one.remarks] or outside[:1]


def with_remarks(found: Iterable[Clause]) -> Iterator[Clause]:
    for one in found:
        yield one
        yield from one.remarks


def _set_value(clause: Clause, token: re.Match[str]) -> None:
    clause.sign = token["sign"] or ""
    clause.unit = next((unit for unit in (FEET, METRES, SQUARES, DICE, UNCLEAR) if token[unit]), "")
    if token["half"]:
        clause.number = 2.5 if token["half"][0] == "2" else 0.5
    elif token["whole"]:
        clause.number = float(f"{token['whole'].replace(',', '')}.{token['decimals'] or 0}")
