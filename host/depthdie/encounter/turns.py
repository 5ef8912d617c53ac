"""Changes to everyone at once: the end of a turn, dismissed checks, and the table's depths."""

import time
from collections.abc import Sequence

from depthdie.encounter import order
from depthdie.encounter.model import Encounter, Fighter, Table
from depthdie.encounter.store import NEXT, NOTED, SHIFT, TURN_END, UNSEEN, Edit
from depthdie.errors import Refusal
from depthdie.notation import counted, depth_name, listed
from shared_rules.depth import DEPTH_LIMIT, IDLE_SECONDS


def end_turn(edit: Edit, new_round: bool = False) -> None:
    """The GM's `next`. Unlike a player's OK, it clears the pull checks and the notices."""
    encounter = edit.encounter
    for fighter in encounter.fighters:
        if fighter.top:
            encounter.put(fighter.having(fighter.ascent.dismissed()))
    if encounter.running:
        words = order.pass_turn(encounter, new_round)
    else:
        order.end_turns(encounter, new_round)
        words = f"Round {encounter.table.round} began." if new_round else "The turn ended."
    edit.restatus(UNSEEN, NOTED)
    edit.log(NEXT, words)


def is_idle(encounter: Encounter, fighter: Fighter) -> bool:
    """Whether time has ended its turn, which it never does while an order is running."""
    return not encounter.running and 0 < fighter.moved_at <= time.time() - IDLE_SECONDS


def end_if_idle(edit: Edit, fighter: Fighter) -> Fighter:
    if is_idle(edit.encounter, fighter):
        fighter = edit.encounter.put(fighter.turn_ended())
        words = f"{fighter.name}'s turn ended, after {IDLE_SECONDS // 60} minutes with no move."
        edit.log(TURN_END, words, NOTED)
    return fighter


def dismiss(edit: Edit, names: Sequence[str] = ()) -> None:
    """Marks pull checks as made. With no names: all of them, and the notices as seen."""
    encounter = edit.encounter
    asked = {one.id: one for one in map(encounter.named, names)} or encounter.by_id
    due = [fighter for fighter in asked.values() if fighter.pull_check]
    for fighter in due:
        encounter.put(fighter.having(fighter.ascent.dismissed()))
    edit.log("dismiss", f"Dismissed the pull check of {listed([one.name for one in due])}.")
    if not names and (seen := edit.restatus(UNSEEN, NOTED)):
        edit.logged.append(f"Dismissed {counted(seen, 'notice')}.")


def dismiss_notice(edit: Edit, id: int) -> None:
    for entry in edit.entries("id = ? AND status = ?", id, UNSEEN):
        edit.set_status(entry.id, NOTED)
        edit.logged.append("Dismissed 1 notice.")


def shift(edit: Edit, cubes: int) -> None:
    """Moves the table top up, so every depth goes down."""
    encounter = edit.encounter
    if abs(cubes) > 2 * DEPTH_LIMIT:
        raise Refusal(f"A shift of {cubes} is more than the whole range of depths. Shift less far.")
    for fighter in encounter.fighters:
        for _, _, depth in fighter.anchors:
            if abs(depth - cubes) > DEPTH_LIMIT:
                raise Refusal(
                    f"That would put {fighter.name} at {depth_name(depth - cubes)}, past the limit "
                    f"of {DEPTH_LIMIT}. Shift less far, or remove that creature."
                )
        encounter.put(fighter._replace(creature=fighter.creature.risen(-cubes)))
    table = encounter.table
    floor, surface = (None if at is None else at - cubes for at in (table.floor, table.surface))
    encounter.table = table._replace(shift=table.shift + cubes, floor=floor, surface=surface)
    way = "up" if cubes > 0 else "down"
    edit.log(SHIFT, f"The table top moved {way} {abs(cubes)}; every depth changed by {-cubes:+d}.")


def bounded(table: Table, **bounds: int | None) -> Table:
    """The table with a new `floor`, `surface` or both."""
    floor, surface = bounds.get("floor", table.floor), bounds.get("surface", table.surface)
    if floor is not None and surface is not None and floor > surface:
        raise Refusal(
            f"The floor, at {depth_name(floor)}, would be above the surface, at "
            f"{depth_name(surface)}. Give both, or set one to none."
        )
    return table._replace(floor=floor, surface=surface)


def bounds_words(table: Table) -> str:
    return " ".join(
        f"There is no {bound}." if at is None else f"The {bound} is at {depth_name(at)}."
        for bound, at in (("floor", table.floor), ("surface", table.surface))
    )
