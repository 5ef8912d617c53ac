"""Hit points."""

from collections.abc import Sequence

from depthdie.encounter import order
from depthdie.encounter.fields import MAX_HP
from depthdie.encounter.sheet import build
from depthdie.encounter.store import Edit
from depthdie.errors import Refusal


def change_hp(edit: Edit, names: Sequence[str], by: int) -> None:
    encounter, words = edit.encounter, []
    for old in {fighter.id: fighter for fighter in map(encounter.named, names)}.values():
        if old.hp is None:
            raise Refusal(f"{old.name} has no hit points. Give it some with `depthdie set`.")
        new = encounter.put(build({"hp": max(-MAX_HP, min(MAX_HP, old.hp + by))}, old))
        state = ", down" if new.creature.down else ", up again" if old.creature.down else ""
        words.append(f"{new.name} has {new.hp} hp{state}")
    kind = "heal" if by > 0 else "hit"
    edit.log(
        kind,
        f"{kind.capitalize()} for {abs(by)}: {'; '.join(words)}.{order.pass_if_vacant(encounter)}",
    )
