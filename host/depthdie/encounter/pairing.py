"""Giving dice to creatures, and taking them back. Each pairing has a token of its own."""

import os
from collections.abc import Sequence

from depthdie.encounter.edit import Edit
from depthdie.encounter.model import Encounter, Fighter, FreedDie, Pairing
from depthdie.encounter.moves import check_segment
from depthdie.errors import Refusal
from depthdie.notation import listed, name_key, quoted
from shared_rules.wire.line import is_id
from shared_rules.wire.messages import EVERY_DIE

# A token is the encounter's id, 6 characters for the pairing, and after a `load` 4 for the fight.
_PAIRING_PART = slice(12)


def pair(edit: Edit, name: str, device: str, segment: int = 1, keep_depth: bool = False) -> Fighter:
    """Gives a die to a creature, in place of any that it had. Whoever had that die loses it."""
    encounter = edit.encounter
    fighter = encounter.named(name)
    check_segment(fighter, segment)
    device = device.strip().lower()
    if not is_id(device) or device == EVERY_DIE:
        raise Refusal(f"{quoted(device)} is not a die's id. `depthdie devices` lists them.")
    words = f"Paired die {device} with {fighter.label(segment)}"
    if held := encounter.holder_of(device):
        holder, old = held
        if (holder.id, old.segment) != (fighter.id, segment):
            words += f", taking it from {holder.label(old.segment)}"
        elif not keep_depth:
            return fighter
        encounter.put(holder._replace(dice=tuple(one for one in holder.dice if one != old)))
        fighter = encounter.by_id[fighter.id]
    kept = [one for one in fighter.dice if one.segment != segment]
    words += "".join(f", in place of die {one.device}" for one in fighter.dice if one not in kept)
    kept.append(Pairing(device, segment, encounter.id + os.urandom(3).hex(), keep_depth))
    fighter = encounter.put(fighter._replace(dice=tuple(sorted(kept, key=lambda one: one.segment))))
    freed = tuple(die for die in encounter.table.freed if die.device != device)
    encounter.table = encounter.table._replace(freed=freed)
    edit.log("pair", words + ".")
    return fighter


def unpair(edit: Edit, names: Sequence[str], segment: int | None = None) -> None:
    freed = []
    for name in names:
        fighter = edit.encounter.named(name)
        if segment is not None:
            check_segment(fighter, segment)
        kept = tuple(one for one in fighter.dice if segment not in (None, one.segment))
        freed += [fighter.label(one.segment) for one in fighter.dice if one not in kept]
        edit.encounter.put(fighter._replace(dice=kept))
    edit.log("unpair", f"Freed the {'die' if len(freed) == 1 else 'dice'} of {listed(freed)}.")


def give_up(edit: Edit, device: str) -> None:
    """Frees a die that another encounter has taken. No undo can bring it back."""
    if held := edit.encounter.holder_of(device):
        fighter, old = held
        edit.encounter.put(fighter._replace(dice=tuple(one for one in fighter.dice if one != old)))
        edit.notice(
            f"{fighter.label(old.segment)}'s die ({device}) has since been paired in another "
            "encounter. Pair it again to take it back."
        )


def set_dice_aside(encounter: Encounter, leaving: Sequence[Fighter]) -> None:
    """Remembers whose dice they were, for `with_dice_back`."""
    freed = encounter.table.freed + tuple(
        FreedDie(name_key(one.name), *pairing[:3]) for one in leaving for pairing in one.dice
    )
    encounter.table = encounter.table._replace(freed=freed)


def with_dice_back(encounter: Encounter, fighter: Fighter) -> Fighter:
    """A fighter that joins, with the dice that its name last had, if they are still free."""
    table, name, length = encounter.table, name_key(fighter.name), len(fighter.anchors)
    own = {die.segment: die for die in table.freed if die.name == name and die.segment <= length}
    if not own:
        return fighter
    encounter.table = table._replace(freed=tuple(die for die in table.freed if die.name != name))
    dice = (for_new_fight(Pairing(*own[segment][1:])) for segment in sorted(own))
    return fighter._replace(dice=tuple(dice))


def for_new_fight(pairing: Pairing) -> Pairing:
    """The same die under a new token, so that no move of the last fight is applied in this one."""
    token = pairing.token
    while token == pairing.token:
        token = token[_PAIRING_PART] + os.urandom(2).hex()
    return pairing._replace(token=token, keep_depth=False)


def is_same_pairing(token: str, other: str) -> bool:
    """Whether two tokens are of one pairing, even if they are from different fights."""
    return token[_PAIRING_PART] == other[_PAIRING_PART]


def is_ours(encounter: Encounter, token: str) -> bool:
    """Whether this encounter gave the token out, even if it is no longer in force."""
    return token.startswith(encounter.id)
