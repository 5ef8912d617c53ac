"""How far a creature would fall, what that does to it, and who is left hanging in the air."""

import shlex
from collections.abc import Sequence

from depthdie.encounter import riders
from depthdie.encounter.model import Encounter, Fighter
from depthdie.encounter.names import who
from shared_rules.creature import Creature
from shared_rules.depth import clamp
from shared_rules.rule_sets import ENDLESS_BLUE
from shared_rules.space import FEET_PER_CUBE, gaps

_FEET_FOR_EACH_DIE, _MOST_DICE = 10, 20


def cubes_to_fall(encounter: Encounter, fighter: Fighter) -> int:
    """Down to terrain, into the water, to the floor, or else to the ground."""
    falling = {fighter.id, *(one.id for one in riders.carried(encounter, fighter))}
    terrain = [f.creature for f in encounter.fighters if f.creature.terrain and f.id not in falling]
    return _room_below(encounter, fighter.creature, terrain)


def _room_below(encounter: Encounter, creature: Creature, terrain: Sequence[Creature]) -> int:
    table, bottom = encounter.table, creature.low[2]
    is_over_water = table.surface is not None and bottom > table.surface
    ground = (table.surface or 0) if is_over_water else table.land
    # With no floor, one that is below the ground can still fall onto terrain.
    rooms = [bottom - clamp(ground)] * (bottom >= ground or table.floor is not None)
    near = [one for one in terrain if gaps(one.box, creature.box)[:2] == (0, 0)]
    for solid in (box for one in near for box in one.boxes()):
        under = (own for own in creature.boxes() if gaps(own, solid)[:2] == (0, 0))
        rooms += [own[0][2] - solid[1][2] - 1 for own in under if solid[0][2] <= own[0][2]]
    return max(0, min(rooms, default=0))


def damage(fighter: Fighter, feet: int) -> str:
    """What the GM rolls, such as `3d6`; or `0`."""
    if fighter.book.falls_hurt_by_half:
        return str(feet // 2 if feet > FEET_PER_CUBE else 0)
    dice = min(_MOST_DICE, feet // _FEET_FOR_EACH_DIE)
    return f"{dice}d6" if dice else "0"


def in_the_air(encounter: Encounter, fighters: Sequence[Fighter]) -> list[Fighter]:
    """Those that nothing holds up. Water does, and under Endless Blue all is water."""
    table = encounter.table
    if table.rules == ENDLESS_BLUE.name or not fighters:
        return []
    terrain = [one for one in encounter.creatures if one.terrain]
    return [
        one
        for one in fighters
        if not (one.carrier or one.creature.terrain)
        and (table.surface is None or one.creature.low[2] > table.surface)
        and _room_below(encounter, one.creature, terrain)
    ]


def due_to_fall(encounter: Encounter, fighters: Sequence[Fighter]) -> list[Fighter]:
    return in_the_air(encounter, [one for one in fighters if one.creature.down or one.has("prone")])


def hanging_words(encounter: Encounter, dropped: Sequence[Fighter]) -> str:
    """They have a leading space."""
    names = who(in_the_air(encounter, dropped))
    return names and f" That leaves {names} in the air, to fly or `fall`."


def fall_warnings(encounter: Encounter, fighters: Sequence[Fighter]) -> list[str]:
    if not (due := due_to_fall(encounter, fighters)):
        return []
    first, *others = due
    if others:
        return [f"{who(due)} can't fly, and are in the air. `depthdie fall` drops all such."]
    feet = cubes_to_fall(encounter, first) * FEET_PER_CUBE
    return [
        f"{first.name} is {first.health or 'prone'}, {feet} ft up in the air. "
        f"`depthdie fall {shlex.quote(first.name)}` drops it."
    ]
