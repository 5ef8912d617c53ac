"""Marking creatures with conditions, and taking those off."""

from collections.abc import Sequence

from depthdie.encounter.edit import Edit
from depthdie.encounter.fields import words_for
from depthdie.encounter.model import Condition, Fighter, stem_of
from depthdie.encounter.names import chosen
from depthdie.encounter.sheet import build
from depthdie.encounter.timers import timer_words
from depthdie.errors import Refusal
from depthdie.notation import roll_call, some

MAX_CONDITIONS = 50
_MOST_NAMED = 12


def marked(fighter: Fighter, condition: Condition) -> Fighter:
    """It takes the place of one that differs only in a number, as `frightened 2` does of 1."""
    condition = condition._replace(name=words_for("condition")(condition.name))
    by_stem = {stem_of(one.name): one for one in (*fighter.conditions, condition)}
    if len(by_stem) > MAX_CONDITIONS:
        raise Refusal(f"{fighter.name} has {MAX_CONDITIONS} conditions. Take one off first.")
    return with_conditions(fighter, list(by_stem.values()))


def with_conditions(fighter: Fighter, conditions: Sequence[Condition]) -> Fighter:
    return build({}, fighter._replace(conditions=tuple(conditions)))


def mark(edit: Edit, fighters: Sequence[Fighter], new: Condition, secret: bool | None) -> None:
    """One that is marked again stays `secret`, unless that is given."""
    stem, are_secret = stem_of(new.name), []
    for one in fighters:
        was_secret = any(old.secret and stem_of(old.name) == stem for old in one.conditions)
        are_secret.append(was_secret if secret is None else secret)
        edit.encounter.put(marked(one, new._replace(secret=are_secret[-1])))
    how = ", in secret" * any(are_secret) + timer_words(edit.encounter, new.timer)
    edit.log("mark", f"Marked {_names(fighters)}: {words_for('condition')(new.name)}{how}.")


def unmark(edit: Edit, fighters: Sequence[Fighter], typed: str) -> None:
    """It is refused only if none of them has it."""
    kinds = {
        stem_of(c.name): c._replace(name=stem_of(c.name)) for f in fighters for c in f.conditions
    }
    have = f"{_names(fighters)} {'have' if len(fighters) > 1 else 'has'} "
    way_out = f"{have}{some(list(kinds), _MOST_NAMED) or 'none'}."
    stem = chosen(list(kinds.values()), stem_of(typed), "condition", way_out).name
    cured = []
    for one in fighters:
        kept = [each for each in one.conditions if stem_of(each.name) != stem]
        if len(kept) < len(one.conditions):
            cured.append(edit.encounter.put(with_conditions(one, kept)))
    edit.log("unmark", f"Unmarked {_names(cured)}: {stem}.")


def _names(fighters: Sequence[Fighter]) -> str:
    return roll_call(one.name for one in fighters)
