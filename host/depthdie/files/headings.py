"""Tells a field's name, however it is spelt, from a misspelling and from the GM's own columns."""

import re
import unicodedata
from collections.abc import Iterable
from difflib import SequenceMatcher

from depthdie.files.lenient import LENIENT_FIELDS, STRICT_FIELDS
from depthdie.files.records import FORMAT_FIELD, BadFile
from depthdie.notation import listed, quoted

_KNOWN = (*STRICT_FIELDS, FORMAT_FIELD)
_LONGEST = 40  # A longer heading is nothing like any field.
_MOST_EXTRAS = 256

_SYNONYMS = {"constitution": "con", "position": "at", "square": "at", "cube": "at"}
# The lenient fields, by their headings with the words run together.
_LENIENT = {
    **{field.replace("_", ""): field for field in LENIENT_FIELDS},
    **{
        init + bonus: "init_bonus"
        for init in ("init", "initiative")
        for bonus in ("bonus", "mod", "modifier")
    },
    "initiative": "init",
    "hitpoints": "hp",
}
_FEET = {"ft", "feet", "foot"}
_CUBES = {"cube", "cubes", "square", "squares", "sq"}
_UNITS = _FEET | _CUBES | {"m", "metres", "meters", "yd", "yards"}
_OWN_UNITS = {"reach": _FEET, "depth": _CUBES, "span": _CUBES, "speed": _FEET}
_FILLERS = {"in", "score", "optional", "required", "y", "n", "yes", "no", "true", "false"}
# Columns of a stat block that happen to be spelt like a field.
_NOT_TYPOS = {
    *("atk", "att", "coin", "cond", "count", "dawn", "death", "game", "icon", "seed"),
    *("int", "intbonus", "intmod", "intmodifier", "town", "turn"),
}


def field_named(heading: str) -> str | None:
    """The strict field: `reach` for "Reach (ft)"."""
    first, *rest = _words(heading) or [""]
    field = _SYNONYMS.get(first, first)
    fits = field in _KNOWN and set(rest) <= _FILLERS | _OWN_UNITS.get(field, set())
    return field if fits else None


def lenient_field_named(heading: str) -> str | None:
    """`init_bonus` for "Initiative mod"."""
    first, *rest = _words(heading) or [""]
    idle = _FILLERS | _OWN_UNITS.get(first, set())
    return _LENIENT.get(first + "".join(word for word in rest if word not in idle))


def closest(heading: str, known: Iterable[str] = (*_KNOWN, *_SYNONYMS)) -> str | None:
    """What the heading is probably a misspelling of."""
    word = "".join(word for word in _words(heading) if word not in _UNITS)
    if not word or word in _NOT_TYPOS:
        return None
    likeness, best = max((_likeness(word, field), field) for field in known)
    return best if likeness >= 0.75 else None


class Headings:
    """Sorts the headings of one file, and remembers those that it ignored."""

    def __init__(self, noun: str, rename: str) -> None:
        self._noun = noun
        self._rename = rename  # How to mark one as the GM's own.
        self._fields: dict[str, str | None] = {}
        self._hints: dict[str, str] = {}

    def field(self, heading: str, where: str) -> str | None:
        """None for one of the GM's own."""
        if heading not in self._fields:
            if len(self._fields) > _MOST_EXTRAS:
                raise BadFile(
                    where,
                    f"There are more than {_MOST_EXTRAS} different {self._noun}s. "
                    "Delete those that depthdie doesn't read.",
                )
            self._fields[heading] = field = field_named(heading) or lenient_field_named(heading)
            if field is None:
                self._check_extra(heading, where)
        return self._fields[heading]

    def notices(self) -> list[str]:
        own = [
            quoted(heading)
            for heading, field in self._fields.items()
            if field is None and heading not in self._hints
        ]
        notices = [f"Ignored the {self._noun}{'s' * (len(own) > 1)} {listed(own)}."] if own else []
        return notices + [
            f"Ignored the {self._noun} {quoted(heading)}. {hint}"
            for heading, hint in self._hints.items()
        ]

    def _check_extra(self, heading: str, where: str) -> None:
        """A heading near a strict field is refused. One near a lenient field gets a hint."""
        where = f"{where}, field {quoted(heading)}"
        first, *rest = _words(heading) or [""]
        if first in _OWN_UNITS and _UNITS.intersection(rest):
            unit = "feet" if _OWN_UNITS[first] is _FEET else "cubes of 5 ft"
            self._hints[heading] = f"A {first} is given in {unit}. Convert it, and call it {first}."
            if first in STRICT_FIELDS:
                raise BadFile(where, self._hints[heading])
        elif meant := closest(heading):
            raise BadFile(
                where,
                f"There is no such field. Did you mean {meant}? "
                f"If the {self._noun} is your own, {self._rename} to have it ignored.",
            )
        # "Fly speed" is no slip: it is a whole word longer.
        elif (meant := closest(heading, _LENIENT)) and len(first + "".join(rest)) < len(meant) + 3:
            self._hints[heading] = f"Did you mean {_LENIENT[meant]}?"


def _words(heading: str) -> list[str]:
    heading = heading.strip()
    if len(heading) > _LONGEST or heading.startswith("_"):
        return []
    return re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", heading).casefold())


def _likeness(word: str, field: str) -> float:
    """Two letters swapped, or one wrong, count for much even in a short word."""
    one_wrong = (
        len(word) == len(field) > 2 and sum(a != b for a, b in zip(word, field, strict=True)) == 1
    )
    slip = 0.8 if one_wrong or sorted(word) == sorted(field) else 0
    return max(slip, SequenceMatcher(None, word, field).ratio())
