"""Hit points."""

from collections.abc import Mapping

from depthdie.encounter import turns
from depthdie.encounter.edit import Edit
from depthdie.encounter.fields import MAX_HP
from depthdie.encounter.sheet import build
from depthdie.errors import Refusal


def change_hp(edit: Edit, by: int, halved: Mapping[int, bool]) -> None:
    """`halved` has each fighter's id, and whether it takes only half."""
    encounter, words = edit.encounter, []
    for id, is_half in halved.items():
        old = encounter.by_id[id]
        if old.hp is None:
            raise Refusal(f"{old.name} has no hit points. Give it some with `depthdie set`.")
        hp = old.hp + (int(by / 2) if is_half else by)
        new = encounter.put(build({"hp": max(-MAX_HP, min(MAX_HP, hp))}, old))
        state = ", down" if new.creature.down else ", up again" if old.creature.down else ""
        words.append(f"{new.name}{' (half)' * is_half} has {new.hp} hp{state}")
    kind = "heal" if by > 0 else "hit"
    passed = turns.pass_if_vacant(edit)
    edit.log(kind, f"{kind.capitalize()} for {abs(by)}: {'; '.join(words)}.{passed}")
