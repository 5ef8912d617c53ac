"""Making a move count after all, when a die that was out of touch has overruled it."""

from collections.abc import Sequence

from depthdie.encounter import riders
from depthdie.encounter.edit import Edit
from depthdie.encounter.facts import BothCount, Moved
from depthdie.encounter.log import OVERRULED
from depthdie.encounter.moves import risen
from depthdie.encounter.recount import recounted
from depthdie.encounter.report import position
from depthdie.errors import Refusal


def count_both(edit: Edit, names: Sequence[str]) -> None:
    """For those creatures, or all. The move gets its old place, before the die's."""
    encounter = edit.encounter
    asked = {encounter.named(name).id for name in names} or encounter.by_id.keys()
    alerts = [one for one in edit.past.alerts() if one.kind == OVERRULED and one.fighter in asked]
    first, moved = min((alert.cause for alert in alerts), default=0), {}
    for alert in alerts:
        for fact in edit.past.facts(alert.cause):
            fighter = encounter.by_id[fact.fighter]
            if isinstance(fact, Moved) and fact.die_count and fact.cubes == len(fighter.anchors):
                count = fact.die_count
                for one in riders.moving_with(encounter, fighter):
                    cubes = count.cubes if one is fighter else range(len(one.anchors))
                    creature = risen(one.creature, count.cancelled_rise, cubes)
                    encounter.put(one._replace(creature=creature))
                moved[fighter.id] = edit.record(BothCount(fighter.id, alert.cause))
    if not moved:
        whose = f" of {encounter.named(names[0]).name}" if len(names) == 1 else ""
        raise Refusal(f"No move{whose} has been overruled by a die since the last `next`.")
    places = "; ".join(f"{one.name} is at {position(one.creature)}" for one in moved.values())
    entry = edit.log("both", f"Both moves count: {places}.", target=first)
    for fighter in moved.values():
        encounter.put(fighter._replace(progress=recounted(edit, fighter.id, first)))
    edit.save()  # The recount needs the entry, so it comes after it.
    for alert in alerts:
        edit.clear_alerts(entry, entry=int(alert.subject))
