"""Where the blast and the lasting areas are now, and who is in them."""

from functools import lru_cache
from typing import NamedTuple

from depthdie.encounter.effects import LastingArea, PlacedBlast
from depthdie.encounter.model import Encounter, Fighter
from shared_rules.areas import Area, DepthBlast, catches, place
from shared_rules.creature import Creature
from shared_rules.rule_sets import RuleSet
from shared_rules.space import FEET_PER_CUBE, gaps
from shared_rules.wire.scene import read_blast

MAX_AREAS = 100


class AreaNow(NamedTuple):
    stored: LastingArea
    shape: Area | DepthBlast
    feet: int  # As it was given. The `shape` of an emanation with no square can be larger.

    @property
    def name(self) -> str:
        return self.stored.name

    @property
    def source(self) -> int | None:
        return self.stored.blast.source

    @property
    def is_sure(self) -> bool:
        """False if only its depth is known. Then a creature at that depth may be in it."""
        return isinstance(self.shape, Area)

    def holds(self, fighter: Fighter) -> bool:
        return fighter.id != self.source and is_in(self.shape, fighter.creature)


def is_in(shape: Area | DepthBlast, creature: Creature) -> bool:
    is_apart = isinstance(shape, Area) and any(gaps(shape.bounds, creature.box))
    return not (is_apart or creature.terrain or creature.off_table) and catches(shape, creature)


def blast_in_force(encounter: Encounter) -> Area | DepthBlast | None:
    """The blast that was last placed."""
    return where_placed(encounter, encounter.table.blast) if encounter.table.blast else None


def areas_now(encounter: Encounter) -> list[AreaNow]:
    areas = []
    for stored in encounter.table.areas:
        shape = where_placed(encounter, stored.blast._replace(source=None))
        source, feet = encounter.by_id.get(stored.blast.source or 0), shape.feet
        areas.append(AreaNow(stored, emanation(source.creature, feet) if source else shape, feet))
    return areas


def inside(encounter: Encounter, area: AreaNow) -> list[Fighter]:
    return list(filter(area.holds, encounter.fighters))


@lru_cache(maxsize=2 * MAX_AREAS)
def emanation(source: Creature, feet: int) -> Area | DepthBlast:
    """With no square, it has the layers within that distance of any of the source's."""
    if source.placed:
        return place("emanation", feet, source, rules=source.rules)
    bottom, top = source.low[2], source.high[2]
    feet += (top - bottom) // 2 * FEET_PER_CUBE
    return DepthBlast("emanation", feet, bottom + top, 0, source.rules, source)


def where_placed(encounter: Encounter, placed: PlacedBlast) -> Area | DepthBlast:
    """It stays where it is in the water when the table shifts."""
    caster, sunk = encounter.by_id.get(placed.source or 0), encounter.table.shift - placed.shift
    return _sunk(placed.text, sunk, encounter.rules, caster.creature if caster else None)


@lru_cache(maxsize=2 * MAX_AREAS)
def _sunk(text: str, cubes: int, rules: RuleSet, caster: Creature | None) -> Area | DepthBlast:
    blast = read_blast(text, rules)
    shape, feet, across_feet = blast.shape, blast.feet, blast.across_feet
    if isinstance(blast, DepthBlast):
        return DepthBlast(shape, feet, blast.half_depth - 2 * cubes, across_feet, rules, caster)
    (x, y, z), block = blast.origin, blast.around and blast.around.risen(-cubes)
    origin = (x, y, z - 2 * cubes)
    return Area(shape, feet, origin, blast.aim, across_feet, blast.side, caster, block, rules=rules)
