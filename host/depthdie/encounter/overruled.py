"""Making a move count after all, when a die that was out of touch has overruled it."""

from collections.abc import Sequence

from depthdie.encounter import riders
from depthdie.encounter.edit import Edit
from depthdie.encounter.facts import BothCount, DieCount, Moved
from depthdie.encounter.log import OVERRULED
from depthdie.encounter.model import Encounter, Fighter
from depthdie.encounter.moves import risen
from depthdie.encounter.recount import recounted
from depthdie.encounter.report import position
from depthdie.errors import Refusal


def count_both(edit: Edit, names: Sequence[str]) -> None:
    """For those creatures, or all. The move gets its old place, before the die's."""
    encounter = edit.encounter
    asked = {encounter.named(name).id for name in names} or encounter.by_id.keys()
    alerts = [one for one in edit.past.alerts() if one.kind == OVERRULED and one.fighter in asked]
    first, moved = min((alert.cause for alert in alerts), default=0), []
    for alert in alerts:
        counts = {
            fact.fighter: fact.die_count
            for fact in edit.past.facts(alert.cause)
            if isinstance(fact, Moved)
            and (fighter := encounter.by_id.get(fact.fighter))
            and fact.cubes == len(fighter.anchors)
        }
        if alert.fighter and (count := counts.get(alert.fighter)):
            for one in _move_after_all(encounter, encounter.by_id[alert.fighter], count):
                if counts.get(one.id):
                    moved.append(edit.record(BothCount(one.id, alert.cause)).id)
    if not moved:
        whose = f" of {encounter.named(names[0]).name}" if len(names) == 1 else ""
        raise Refusal(f"No move{whose} has been overruled by a die since the last `next`.")
    fighters = [encounter.by_id[id] for id in dict.fromkeys(moved)]
    places = "; ".join(f"{one.name} is at {position(one.creature)}" for one in fighters)
    entry = edit.log("both", f"Both moves count: {places}.", target=first)
    for fighter in fighters:
        encounter.put(fighter._replace(progress=recounted(edit, fighter.id, first)))
    edit.save()  # The recount needs the entry, so it comes after it.
    for alert in alerts:
        edit.clear_alerts(entry, entry=int(alert.subject))


def _move_after_all(encounter: Encounter, fighter: Fighter, count: DieCount) -> list[Fighter]:
    """As in any move, a mount goes with its rider and a victim is freed. Returns who moved."""
    leader, *carried = riders.moving_with(encounter, fighter)
    together = [riders.freed(leader) if leader.carrier else leader, *carried]
    for one in together:
        cubes = count.cubes if one.id == fighter.id else range(len(one.anchors))
        encounter.put(one._replace(creature=risen(one.creature, count.cancelled_rise, cubes)))
    return together
