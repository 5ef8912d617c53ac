"""Marking creatures with conditions, and taking those off."""

from collections import defaultdict
from collections.abc import Sequence

from depthdie.encounter.edit import Edit
from depthdie.encounter.effects import Condition, Timer
from depthdie.encounter.fields import words_for
from depthdie.encounter.log import MARK, UNMARK
from depthdie.encounter.model import Fighter
from depthdie.encounter.names import chosen, who
from depthdie.encounter.sheet import build
from depthdie.encounter.timers import timer_words
from depthdie.errors import Refusal
from depthdie.notation import some

MAX_CONDITIONS = 50
_MOST_NAMED = 12


def marked(fighter: Fighter, name: str, secret: bool | None, timer: Timer | None) -> Fighter:
    """It takes the place of one of its kind, whose secret and timer stay unless they are given."""
    new = Condition(words_for("condition")(name))
    by_kind = {one.kind: one for one in fighter.conditions}
    old = by_kind.get(new.kind, new)
    by_kind[new.kind] = Condition(
        new.name, old.secret if secret is None else secret, timer or old.timer
    )
    if len(by_kind) > MAX_CONDITIONS:
        raise Refusal(f"{fighter.name} has {MAX_CONDITIONS} conditions. Take one off first.")
    return with_conditions(fighter, list(by_kind.values()))


def with_conditions(fighter: Fighter, conditions: Sequence[Condition]) -> Fighter:
    return build({}, fighter._replace(conditions=tuple(conditions)))


def as_shown(fighter: Fighter) -> Fighter:
    """Without its secret conditions."""
    if not (fighter.conditions and any(one.secret for one in fighter.conditions)):
        return fighter
    return with_conditions(fighter, [one for one in fighter.conditions if not one.secret])


def mark(
    edit: Edit, fighters: Sequence[Fighter], name: str, secret: bool | None, timer: Timer | None
) -> None:
    encounter, by_words = edit.encounter, defaultdict(list)
    for one in fighters:
        now = encounter.put(marked(one, name, secret, timer))
        for new in set(now.conditions) - set(one.conditions):
            old = [c.name for c in one.conditions if c.kind == new.kind and c.name != new.name]
            how = "".join(f", in place of {each}" for each in old) + ", in secret" * new.secret
            by_words[f"{new.name}{how}{timer_words(encounter, new.timer)}"].append(one)
    edit.log(MARK, " ".join(f"Marked {who(each)}: {words}." for words, each in by_words.items()))


def unmark(edit: Edit, fighters: Sequence[Fighter], typed: str) -> None:
    """It is refused only if none of them has it."""
    kinds = list(dict.fromkeys(each.kind for one in fighters for each in one.conditions))
    have = f"{who(fighters)} {'have' if len(fighters) > 1 else 'has'}"
    way_out = f"{have} {some(kinds, _MOST_NAMED) or 'none'}."
    kind = chosen(list(map(Condition, kinds)), Condition(typed).kind, "condition", way_out).name
    cured = []
    for one in fighters:
        kept = [each for each in one.conditions if each.kind != kind]
        if len(kept) < len(one.conditions):
            cured.append(edit.encounter.put(with_conditions(one, kept)))
    edit.log(UNMARK, f"Unmarked {who(cured)}: {kind}.")
