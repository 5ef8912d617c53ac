"""The table's own depths: where its top is, the floor and the surface."""

from depthdie.encounter.edit import Edit
from depthdie.encounter.log import SHIFT
from depthdie.encounter.model import Table
from depthdie.errors import Refusal
from depthdie.notation import depth_name
from shared_rules.depth import DEPTH_LIMIT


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
    encounter.table = table._replace(
        shift=table.shift + cubes, floor=floor, surface=surface, ground=table.ground - cubes
    )
    way = "up" if cubes > 0 else "down"
    edit.log(SHIFT, f"The table top moved {way} {abs(cubes)}; every depth changed by {-cubes:+d}.")


def bounds_words(table: Table) -> str:
    return " ".join(
        f"There is no {bound}." if at is None else f"The {bound} is at {depth_name(at)}."
        for bound, at in (("floor", table.floor), ("surface", table.surface))
    )
