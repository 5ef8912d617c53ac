"""Whose turn players are shown: during a hidden creature's, that of the next one that they see.

`own` is the id of the viewer's creature, which that player sees even while it is hidden.
"""

from depthdie.encounter.effects import Rank
from depthdie.encounter.model import Encounter, Fighter, Table


def shown_table(encounter: Encounter, own: int | None) -> Table:
    table, active, rank = encounter.table, encounter.active, encounter.rank
    if not (active and rank and active.hidden) or active.id == own:
        return table._replace(rank=rank)
    if following := shown_after(encounter, rank, own):
        round = table.round + (following.rank <= rank)
        return table._replace(active=following.id, rank=following.rank, round=round)
    return table._replace(active=None)


def shown_after(encounter: Encounter, rank: Rank | None, own: int | None) -> Fighter | None:
    return encounter.after(rank, lambda one: not one.hidden or one.id == own)


def is_shown_its_turn(encounter: Encounter, fighter: Fighter) -> bool:
    return shown_table(encounter, fighter.id).active == fighter.id


def ticket(table: Table, is_hidden: bool = False) -> int:
    """The number of the turn that a creature is shown. A hidden turn's end does not change it."""
    before = table.turn_before_hidden
    return table.turn if is_hidden or before is None else before
