"""Tells a misspelt field from the GM's own columns."""

from collections.abc import Collection, Iterable
from difflib import SequenceMatcher

from depthdie.files.records import LENIENT_FIELDS, STRICT_FIELDS, BadFile
from depthdie.files.roles import FEET, OWN_UNITS, SYNONYMS, UNITS, field_named, role_named, words
from depthdie.notation import quoted, some

_MOST_HEADINGS = 1000
_MOST_NAMED = 10
_MANY_OWN_COLUMNS = 4  # With this many, a misspelling gives a notice and not a refusal.
# Only an export writes `torn`, so nobody misspells it.
_STRICT = (*(field for field in STRICT_FIELDS if field != "torn"), *SYNONYMS)
_LENIENT = (*(field.replace("_", "") for field in LENIENT_FIELDS), "initiative", "elevation")
# These are close to a field's name, but 0.1.0 took them as the GM's own columns.
_NEVER_MISSPELLINGS = {
    "area",
    "atk",
    "att",
    "coin",
    "cond",
    "dawn",
    "death",
    "icon",
    "int",
    "intmod",
    "seed",
}


def closest(heading: str, known: Iterable[str]) -> str | None:
    """What the heading is probably a misspelling of."""
    word = "".join(word for word in words(heading) if word not in UNITS)
    if not word or word in _NEVER_MISSPELLINGS:
        return None
    likeness, best = max((_likeness(word, field), field) for field in known)
    return best if likeness >= 0.75 else None


class Headings:
    """Finds the role of each heading in one file, and reports those that were ignored."""

    def __init__(self, noun: str, rename: str, groups: Iterable[Collection[str]]) -> None:
        """`groups` are the headings that stand together: a header, or each creature's keys."""
        self._noun = noun
        self._rename = rename  # How to mark one as the GM's own.
        self._beside: dict[str, set[str]] = {}  # For each heading, the fields in its group.
        self._hints: dict[str, str] = {}
        self._maybe_unused: dict[str, str] = {}  # Headings, by their column's label.
        self._checked: set[str] = set()
        self._strict: set[str | None] = {"name"}
        self._own_count = 0
        for group in set(map(frozenset, groups)):
            given = {field_named(heading) or role_named(heading) or "" for heading in group}
            own = [heading for heading in group if words(heading) and _is_own(heading)]
            self._strict.update(map(field_named, group))
            self._own_count = max(self._own_count, len(own))
            for heading in group:
                self._beside.setdefault(heading, set()).update(given)

    def role(self, heading: str, label: str, where: str) -> str | None:
        """The role of a heading that names no strict field; None if it starts with `_`."""
        role = role_named(heading)
        if role not in LENIENT_FIELDS:
            self._maybe_unused[label] = heading
        if role is None and heading not in self._checked:
            self._checked.add(heading)
            if len(self._checked) > _MOST_HEADINGS:
                raise BadFile(
                    where,
                    f"There are more than {_MOST_HEADINGS:,} different {self._noun}s. "
                    "Delete those that depthdie doesn't read.",
                )
            self._check_own(heading, f"{where}, field {quoted(heading)}")
        if role is None or role in self._strict:  # `Side` beside `Team` is something else.
            return None if heading.lstrip().startswith("_") else "own"
        return role

    def notices(self, used: Collection[str]) -> list[str]:
        unused = dict.fromkeys(
            one for label, one in self._maybe_unused.items() if label not in used
        )
        own = [quoted(heading) for heading in unused if heading not in self._hints]
        plural = "s" * (len(own) > 1)
        notices = [f"Ignored the {self._noun}{plural} {some(own, _MOST_NAMED)}."] if own else []
        return notices + [
            f"Ignored the {self._noun} {quoted(heading)}. {hint}"
            for heading, hint in self._hints.items()
        ]

    def _check_own(self, heading: str, where: str) -> None:
        """Checks an unknown heading for a misspelling or a wrong unit.

        That is refused if it hides a strict field in a narrow table, and otherwise gets a hint.
        """
        first, *rest = words(heading) or [""]
        if first in OWN_UNITS and UNITS.intersection(rest):
            unit = "feet" if OWN_UNITS[first] is FEET else "cubes of 5 ft"
            meant = first
            hint = refusal = f"A {first} is given in {unit}. Convert it, and call it {first}."
        elif near := closest(heading, _STRICT):
            meant, hint = SYNONYMS.get(near, near), f"Did you mean {near}?"
            refusal = (
                f"There is no such field. {hint} "
                f"If the {self._noun} is your own, {self._rename} to have it ignored."
            )
        # "Top speed" is not a misspelling: it is a whole word longer.
        elif (near := closest(heading, _LENIENT)) and len(first + "".join(rest)) < len(near) + 3:
            meant = role_named(near) or near
            hint = refusal = f"Did you mean {meant}?"
        elif heading.strip().rstrip(".").casefold() in ("#", "no", "num", "number"):
            meant, hint, refusal = "count", "If it says how many there are, call it count.", ""
        else:
            return
        if meant not in self._beside[heading]:
            if meant in STRICT_FIELDS and self._own_count < _MANY_OWN_COLUMNS:
                raise BadFile(where, refusal)
            self._hints[heading] = hint


def _is_own(heading: str) -> bool:
    return not field_named(heading) and role_named(heading) not in LENIENT_FIELDS


def _likeness(word: str, field: str) -> float:
    """From 0 to 1. Swapped letters, or one wrong letter, score high even in a short word."""
    one_wrong = (
        len(word) == len(field) > 2 and sum(a != b for a, b in zip(word, field, strict=True)) == 1
    )
    typo = 0.8 if one_wrong or sorted(word) == sorted(field) else 0
    return max(typo, SequenceMatcher(None, word, field).ratio())
