"""Picking creatures up, and letting them go."""

from collections.abc import Sequence

from depthdie.encounter import entering, falls, moves, riders
from depthdie.encounter.edit import Edit
from depthdie.encounter.model import Encounter, Fighter
from depthdie.encounter.move_record import Move
from depthdie.encounter.names import who
from depthdie.encounter.path import FORCED, Entering
from depthdie.encounter.report import position
from depthdie.errors import Refusal
from depthdie.notation import some

_MOST_NAMED = 12


def check_can_carry(encounter: Encounter, carrier: Fighter, rider: Fighter) -> None:
    if rider.id == carrier.id:
        raise Refusal(f"{carrier.name} can't carry itself.")
    if any(one.id == carrier.id for one in riders.carried(encounter, rider)):
        raise Refusal(f"{rider.name} carries {carrier.name}. `depthdie drop` that one first.")
    if rider.creature.body:
        raise Refusal(
            f"{rider.name} is a serpent, which can't share another's space. Mark it as grappled, "
            "and move it with --forced."
        )
    if rider.creature.placed and not carrier.creature.placed:
        raise Refusal(f"{carrier.name} has no square, and {rider.name} has. Give it one first.")


def carry(edit: Edit, carrier: Fighter, fighters: Sequence[Fighter]) -> None:
    """Each is pulled into the carrier's space, as by a forced move."""
    encounter, host = edit.encounter, carrier.creature
    entered: list[Entering] = []
    for id in (one.id for one in fighters):
        rider = encounter.by_id[id]
        check_can_carry(encounter, carrier, rider)
        if rider.carrier != carrier.id:
            encounter.put(riders.freed(rider))
            way, rise = ((host.at,), 0) if host.placed else ((), host.depth - rider.creature.depth)
            entered += moves.make(edit, Move(id, rise, way, FORCED)).entered
            encounter.put(encounter.by_id[id]._replace(carrier=carrier.id))
    edit.reminders += entering.entering_words(encounter, entered)
    edit.log("carry", f"{carrier.name} carries {who(fighters)}, at {position(host)}.")


def drop(edit: Edit, fighters: Sequence[Fighter]) -> None:
    """Of one that is not carried, it drops those that it carries."""
    encounter = edit.encounter
    loose: dict[int, Fighter] = {}
    for one in fighters:
        held = [one] if one.carrier else [f for f in encounter.fighters if f.carrier == one.id]
        if not held:
            raise Refusal(f"{one.name} is not carried, and carries nobody.")
        loose |= {each.id: riders.freed(each) for each in held}
    dropped = list(map(encounter.put, loose.values()))
    where = some(list(dict.fromkeys(position(one.creature) for one in dropped)), _MOST_NAMED)
    hanging = falls.hanging_words(encounter, dropped)
    edit.log("drop", f"Dropped {who(dropped)}, at {where}.{hanging}")
