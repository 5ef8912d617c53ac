"""Who carries whom. A rider here is any carried creature: a victim too."""

from collections import defaultdict
from collections.abc import Sequence
from operator import sub

from depthdie.encounter.model import Encounter, Fighter
from depthdie.encounter.sheet import build
from shared_rules.creature import Creature
from shared_rules.space import Cube


def carrier_of(encounter: Encounter, fighter: Fighter) -> Fighter | None:
    return encounter.by_id.get(fighter.carrier or 0)


def hold_words(rider: Fighter, carrier: Fighter) -> str:
    return "on" if carrier.team == rider.team or carrier.creature.terrain else "held by"


def leader_of(encounter: Encounter, fighter: Fighter) -> Fighter:
    """The one that moves when this one is moved: its mount, or else itself."""
    while (carrier := carrier_of(encounter, fighter)) and carrier.team == fighter.team:
        fighter = carrier
    return fighter


def carried(encounter: Encounter, *carriers: Fighter) -> list[Fighter]:
    """Those that they carry, and that those carry. Each comes after its carrier."""
    by_carrier = defaultdict(list)
    for one in encounter.by_id.values():
        if one.carrier:
            by_carrier[one.carrier].append(one)
    found = list(carriers)
    for one in found:
        found += sorted(by_carrier.pop(one.id, ()), key=lambda rider: rider.id)
    return found[len(carriers) :]


def moving_with(encounter: Encounter, fighter: Fighter) -> list[Fighter]:
    """All that move when this one is moved, the leader first."""
    leader = leader_of(encounter, fighter)
    return [leader, *carried(encounter, leader)]


def partners(encounter: Encounter, fighter: Fighter) -> list[Fighter]:
    """The others of its team that move with it."""
    together = moving_with(encounter, fighter)
    return [one for one in together if one.team == fighter.team and one.id != fighter.id]


def sharing_a_turn(encounter: Encounter, fighters: Sequence[Fighter]) -> list[Fighter]:
    """Those fighters, and any mount or rider of theirs that has no turn of its own."""
    carriers = {one.carrier for one in encounter.by_id.values()}
    paired = (one for one in fighters if one.carrier or one.id in carriers)
    others = (each for one in paired for each in partners(encounter, one))
    turnless = (one for one in others if not (encounter.running and one.has_turn))
    return list({one.id: one for one in (*fighters, *turnless)}.values())


def aboard(rider: Creature, carrier: Creature) -> Creature:
    """The rider, once its carrier has moved there."""
    return rider.moved(carrier.at) if carrier.placed else rider.risen(carrier.depth - rider.depth)


def freed(rider: Fighter) -> Fighter:
    """It has its own space again, at the lowest corner of the one that it shared."""
    return build({}, rider._replace(carrier=None, shared_span=None))


def keep_together(encounter: Encounter) -> None:
    """Puts each rider in its carrier's space after any change, or frees it if that has gone."""
    if not (loose := {one.id for one in encounter.by_id.values() if one.carrier}):
        return
    for one in encounter.fighters:
        if one.carrier and one.carrier not in encounter.by_id:
            encounter.put(freed(one))
    for rider in carried(encounter, *(one for one in encounter.fighters if not one.carrier)):
        encounter.put(_seated(rider, encounter.by_id[rider.carrier or 0]))
        loose.remove(rider.id)
    for id in loose:  # An undo can leave two carrying each other.
        encounter.put(freed(encounter.by_id[id]))


def _seated(rider: Fighter, carrier: Fighter) -> Fighter:
    """It never shrinks to fit a smaller carrier. Of a serpent, it shares the head."""
    own, host = rider.creature, carrier.creature
    alone = Creature("", "", own.size, span=rider.span, rules=own.rules)
    x, y, z = map(max, _span(alone), (1, 1, 1) if host.body else _span(host))
    if (own.at, own.placed, rider.shared_span) == (host.at, host.placed, (x, y, z)):
        return rider
    there = build({"at": host.at if host.placed else None, "depth": host.depth}, rider)
    return build({}, there._replace(carrier=carrier.id, shared_span=(x, y, z)))


def _span(block: Creature) -> Cube:
    x, y, z = map(sub, block.high, block.low)
    return x + 1, y + 1, z + 1
