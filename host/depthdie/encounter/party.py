"""The party, whose members go from fight to fight with all but what belongs to a fight."""

from depthdie.encounter import rows
from depthdie.encounter.edit import Edit
from depthdie.encounter.facts import Progress
from depthdie.encounter.fields import CREATURE_FIELDS, FIGHTER_FIELDS
from depthdie.encounter.model import Encounter, Fighter
from depthdie.encounter.sheet import build
from depthdie.notation import name_key

# These keys of a row belong to a fight.
_OF_THE_FIGHT = ("anchors", "placed", "init", "hidden", "team", "look", "carrier", "shared_span")


def as_in(fight: Encounter, there: Fighter, latest: Fighter) -> Fighter:
    """The creature as it now is, in the place that it had `there`."""
    if len(latest.creature.body or ()) != len(there.creature.body or ()):  # It has changed shape.
        return with_no_square(latest)._replace(init=there.init)
    old = rows.fighter_row(there)
    row = rows.fighter_row(latest) | {key: old[key] for key in _OF_THE_FIGHT}
    return rows.read_fighter(latest.id, row, fight.rules)._replace(progress=there.progress)


def with_no_square(fighter: Fighter) -> Fighter:
    level = {"segment_depths": [0] * len(fighter.anchors)} if fighter.creature.body else {}
    loose = fighter._replace(progress=Progress(), carrier=None, shared_span=None)
    return build({"at": None, "depth": 0, "init": None, **level}, loose)


def last_known(edit: Edit, id: int) -> Fighter | None:
    """One that is not in the open fight, as it was when it last left one."""
    for entry, _ in edit.past.about(id, most=1):
        before, _ = edit.past.change_of(id, entry.id, edit.encounter.rules) or (None, None)
        return before and before._replace(dice=())
    return None


def returned(edit: Edit, newcomer: Fighter) -> Fighter | None:
    """One that was removed while other fights had it comes back as itself, with its wounds.

    It takes any trait that the newcomer is given, and its hit points as the maximum.
    """
    encounter, table = edit.encounter, edit.encounter.table
    id = dict(table.removed).get(name_key(newcomer.name))
    if not (id and newcomer.of_party and table.has_closed_fights) or id in encounter.by_id:
        return None
    if not (latest := last_known(edit, id)):
        return None
    encounter.table = table._replace(left=tuple(each for each in table.left if each != id))
    traits = (field for field in (*CREATURE_FIELDS, *FIGHTER_FIELDS) if field.name != "hp")
    given = {one.name: one.of(newcomer) for one in traits if one.of(newcomer) != one.usual}
    return build(given, as_in(encounter, newcomer, latest))
