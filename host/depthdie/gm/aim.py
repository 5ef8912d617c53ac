"""A spell that the GM is aiming, and the area that it makes at a point."""

from typing import NamedTuple

from depthdie.encounter import areas, blasts
from depthdie.encounter.blasts import Shape
from depthdie.encounter.effects import Spell
from depthdie.encounter.model import Encounter, Fighter
from depthdie.encounter.preview import PreviewEdit
from depthdie.errors import Refusal
from shared_rules.areas import AIMED_SHAPES, FROM_THE_CASTER, WALL, Area, DepthBlast
from shared_rules.space import FEET_PER_CUBE, Point


class Aim(NamedTuple):
    encounter: Encounter
    spell: Spell
    caster: Fighter | None
    start: Point | None  # Where the drag began: a wall starts there, and a cone with no caster.

    @property
    def has_squares(self) -> bool:
        if self.caster and self.spell.shape in FROM_THE_CASTER:
            return self.caster.creature.placed
        return any(one.creature.placed for one in self.encounter.by_id.values())

    @property
    def is_at_corners(self) -> bool:
        return self.spell.shape in ("sphere", "cylinder")

    def snapped(self, point: Point) -> Point:
        x, y, z = point
        return (x | 1, y | 1, z | 1) if self.is_at_corners else point

    def shape_at(self, point: Point) -> Shape:
        shape, feet = self.spell.shape, self.spell.feet
        given = Shape(shape, feet, height=self.spell.height, width=self.spell.width)
        caster = self.caster.name if self.caster else None
        if shape == "emanation" and self.caster and (self.has_squares or not self.spell.once):
            return given._replace(at=caster)
        if not self.has_squares:
            return given._replace(depth=point[2] / 2, by=caster)
        if back := to_the_middle(shape, feet):
            point = max(2, point[0] - back), max(2, point[1] - back), point[2] - back
        words = blasts.point_words(self.encounter, point)
        if shape not in (*AIMED_SHAPES, WALL):
            return given._replace(at=words)
        if caster and shape != WALL:
            return given._replace(at=caster, toward=words)
        if self.start is None or self.start == point:
            raise Refusal(f"Drag on the map, from where the {shape} starts.")
        start = (*self.start[:2], point[2]) if shape == WALL else self.start
        return given._replace(at=blasts.point_words(self.encounter, start), toward=words)

    def blast_of(self, given: Shape) -> Area | DepthBlast:
        if given.shape == "emanation" and self.caster and given.at:
            return areas.emanation(self.caster.creature, given.feet)
        return blasts.read_shape(PreviewEdit(self.encounter), given)

    def caught_by(self, blast: Area | DepthBlast) -> list[Fighter]:
        return [one for one in self.encounter.fighters if areas.is_in(blast, one.creature)]

    def is_ally(self, fighter: Fighter) -> bool:
        return fighter.team == self.caster.team if self.caster else fighter.of_party


def to_the_middle(shape: str, feet: int) -> int:
    """In half cubes. A cube is placed by its lowest corner, but dragged by its middle."""
    return 2 * ((feet // FEET_PER_CUBE - 1) // 2) if shape == "cube" else 0
