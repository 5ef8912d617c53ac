"""Gives each heading its role, and tells a misspelt field from the GM's own columns."""

from collections.abc import Collection, Iterable, Sequence
from difflib import SequenceMatcher
from functools import lru_cache
from typing import NamedTuple

from depthdie.files.grids.roles import (
    FEET,
    OWN_UNITS,
    SYNONYMS,
    UNITS,
    field_named,
    fields_named,
    role_named,
    words,
)
from depthdie.files.records import FORMAT_FIELD, LENIENT_FIELDS, STRICT_FIELDS, BadFile, Cell
from depthdie.notation import quoted, some

_MOST_HEADINGS = 1000
_MOST_NAMED = 10
_MANY_OWN_COLUMNS = 4  # With this many, a misspelling gives a notice and not a refusal.
# Only an export writes `torn`, so nobody misspells it.
_STRICT = (*(field for field in STRICT_FIELDS if field != "torn"), *SYNONYMS)
_LENIENT = (*(field.replace("_", "") for field in LENIENT_FIELDS), "initiative", "elevation")
_LIKE_HIDDEN = {"hiding", "hid", "ishidden", "secret", "invisible", "concealed", "unseen"}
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


@lru_cache(maxsize=4 * _MOST_HEADINGS)
def closest(heading: str, known: tuple[str, ...]) -> str | None:
    """What the heading is probably a misspelling of."""
    word = "".join(word for word in words(heading) if word not in UNITS)
    if not word or word in _NEVER_MISSPELLINGS:
        return None
    likeness, best = max((_likeness(word, field), field) for field in known)
    return best if likeness >= 0.75 else None


class Column(NamedTuple):
    role: str  # Empty if it is not read.
    label: str
    strict: bool = False

    def cells(self, text: str, where: str) -> list[Cell]:
        """None for an empty cell. Under `Visible`, though, that is one without a tick."""
        text = text or ("no" if self.role == "visible" else "")
        is_read = text.strip() and self.role not in ("", FORMAT_FIELD)
        return [Cell(self.role, self.label, where, text, self.strict)] if is_read else []


class Headings:
    """Finds the role of each heading in one file, and reports those that were ignored."""

    def __init__(self, noun: str, rename: str, groups: Iterable[Collection[str]]) -> None:
        """`groups` are the headings that stand together: a header, or each creature's keys."""
        self._noun = noun
        self._rename = rename  # How to mark one as the GM's own.
        self._hints: dict[str, str] = {}
        self._readings: dict[str, None] = {}
        self._maybe_unused: dict[str, str] = {}  # Headings, by their column's label.
        self._beside: dict[str, set[str | None]] = {}  # For each heading, the roles in its groups.
        self._own_count = 0
        for group in set(map(frozenset, groups)):
            own = [heading for heading in group if words(heading) and _is_own(heading)]
            self._own_count = max(self._own_count, len(own))
            roles = {field_named(heading) or role_named(heading) for heading in group}
            for heading in group:
                self._beside.setdefault(heading, set()).update(roles)

    def columns(
        self, headings: Sequence[str], labels: Sequence[str], wheres: Sequence[str]
    ) -> list[Column]:
        """Those of one group."""
        fields = fields_named(headings)
        columns = []
        for field, heading, label, where in zip(fields, headings, labels, wheres, strict=True):
            role = field or role_named(heading)
            if heading and not field and role not in LENIENT_FIELDS:
                self._maybe_unused[label] = heading
            if len(self._maybe_unused) > _MOST_HEADINGS:
                raise BadFile(
                    where,
                    f"There are more than {_MOST_HEADINGS:,} different {self._noun}s. "
                    "Delete those that depthdie doesn't read.",
                )
            if role == "visible" or (role is None and _may_mean_hidden(heading)):
                role, own = role or "hidden", f"If it is your own, {self._rename}."
                self._readings[f"Read {label} as {role}. {own}"] = None
                del self._maybe_unused[label]
            elif role is None:
                self._check_own(heading, f"{where}, field {quoted(heading)}")
            # `Side` beside `Team` is something else, and so is `#` beside `Count`.
            is_taken = role in ("name", *fields) or (
                role == "number" and "count" in self._beside[heading]
            )
            if not field and (role is None or is_taken):
                role = "" if not heading or heading.lstrip().startswith("_") else "own"
            columns.append(Column(role or "", label, bool(field)))
        return columns

    def notices(self, used: Collection[str]) -> list[str]:
        unused = dict.fromkeys(
            one for label, one in self._maybe_unused.items() if label not in used
        )
        own = [quoted(heading) for heading in unused if heading not in self._hints]
        plural = "s" * (len(own) > 1)
        notices = [f"Ignored the {self._noun}{plural} {some(own, _MOST_NAMED)}."] if own else []
        return [*self._readings, *notices] + [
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
        else:
            return
        if meant not in self._beside[heading]:
            if meant in STRICT_FIELDS and self._own_count < _MANY_OWN_COLUMNS:
                raise BadFile(where, refusal)
            self._hints[heading] = hint


def _may_mean_hidden(heading: str) -> bool:
    """`hiden`, `Is hidden`, `Hidden from players` or `Secret`, but not `Hide armor` or `Ridden`."""
    named = [word for word in words(heading) if word not in ("is", "starts", "gm", "dm")] or [""]
    is_near = named[0].startswith(("hi", "ih", "id")) and closest(named[0], ("hidden",))
    is_alone = named[1:2] in ([], ["from"], ["to"], ["y"], ["yes"])
    return "hidden" in named or bool(is_alone and (is_near or named[0] in _LIKE_HIDDEN))


def _is_own(heading: str) -> bool:
    return not field_named(heading) and role_named(heading) not in LENIENT_FIELDS


def _likeness(word: str, field: str) -> float:
    """From 0 to 1. Swapped letters, or one wrong letter, score high even in a short word."""
    one_wrong = (
        len(word) == len(field) > 2 and sum(a != b for a, b in zip(word, field, strict=True)) == 1
    )
    typo = 0.8 if one_wrong or sorted(word) == sorted(field) else 0
    return max(typo, SequenceMatcher(None, word, field).ratio())
