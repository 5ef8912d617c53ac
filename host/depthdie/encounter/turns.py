"""Changes to everyone at once: the end of a turn, dismissed checks, and a shifted table."""

from collections.abc import Sequence

from depthdie.encounter.ascent import Ascent
from depthdie.encounter.store import NEXT, NOTED, SHIFT, UNSEEN, Edit
from depthdie.errors import Refusal
from depthdie.notation import counted, depth_name, listed
from shared_rules.depth import DEPTH_LIMIT


def end_turn(edit: Edit, new_round: bool = False) -> None:
    encounter = edit.encounter
    for fighter in encounter.fighters:
        if fighter.top or fighter.climb:
            encounter.put(fighter.having(Ascent.none(len(fighter.anchors))))
    table = encounter.table
    encounter.table = table._replace(round=table.round + new_round, turn=table.turn + 1, blast=None)
    edit.restatus(UNSEEN, NOTED)
    edit.log(NEXT, f"Round {encounter.table.round} began." if new_round else "The turn ended.")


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
    encounter.table = encounter.table._replace(shift=encounter.table.shift + cubes)
    way = "up" if cubes > 0 else "down"
    edit.log(SHIFT, f"The table top moved {way} {abs(cubes)}; every depth changed by {-cubes:+d}.")
