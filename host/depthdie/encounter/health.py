"""Changes of hit points."""

from collections.abc import Mapping

from depthdie.encounter import reminders, turns
from depthdie.encounter.edit import Edit
from depthdie.encounter.hit_points import changed_by, hp_words
from depthdie.encounter.log import HEAL, HIT
from depthdie.encounter.sheet import build
from depthdie.notation import some

_MOST_NAMED = 12


def change_hp(edit: Edit, by: int, halved: Mapping[int, bool]) -> None:
    """`halved` has each fighter's id, and whether it takes only half."""
    encounter, words = edit.encounter, []
    for id, is_half in halved.items():
        old = encounter.by_id[id]
        points = int(by / 2) if is_half else by
        new = encounter.put(changed_by(old, points))
        reminders.after_a_hit(edit, new, -points)
        state = new.health or "up again" * old.creature.down
        has = f"{new.name}{' (half)' * is_half} has {hp_words(new)}"
        words.append(f"{has}, {state}" if state else has)
    kind = HEAL if by > 0 else HIT
    passed = turns.pass_if_vacant(edit)
    edit.log(kind, f"{kind.capitalize()} for {abs(by)}: {'; '.join(words)}.{passed}")


def follow_rules(edit: Edit) -> str:
    """After a change of rules: who was down stays down. Returns words with a leading space.

    The party's hit points stay as they are, if other fights share them.
    """
    words, are_shared = [], edit.encounter.table.has_closed_fights
    for one in edit.encounter.fighters:
        was = edit.stored.by_id[one.id]
        if one.hp is None or one.book is was.book:
            continue
        got_up = was.creature.down and not one.creature.down
        is_shared = one.of_party and are_shared
        now = one if is_shared else edit.encounter.put(build({"hp": -1 if got_up else one.hp}, one))
        if (now.hp, now.health) != (was.hp, was.health):
            words.append(f"{now.name} is {now.health} at {now.hp} hp")
    return f" By those, {some(words, _MOST_NAMED)}." if words else ""
