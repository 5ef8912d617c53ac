"""The creature that a picture is about, and what concerns it. All else is drawn dimmer."""

from functools import lru_cache

from depthdie.views.scene import Piece, Scene
from shared_rules.creature import Creature
from shared_rules.flanking import Verdict
from shared_rules.space import FEET_PER_CUBE, Cube, cubes_in, grown
from shared_rules.threat import threatens

_MOST_FLANKS = 3  # With no subject. More would be a tangle.
_MOST_CUBES = 1500


class Subject:
    """With no `piece`, as before there is a turn order, everybody is bright."""

    def __init__(self, scene: Scene, piece: Piece | None, dims_others: bool = True) -> None:
        self.piece, self.creature = piece, piece.creature if piece else None
        self.flanks: list[Verdict] = scene.flanks * (len(scene.flanks) <= _MOST_FLANKS)
        self.bright = set(scene.by_id)
        if piece and piece.creature.placed:
            self.flanks = scene.flanks_of(piece.creature)
        if piece and piece.creature.placed and dims_others:
            own = piece.creature
            near = {own, *(one for f in self.flanks for one in (f.first, f.second))}
            near |= {c for c in scene.encounter.creatures if threatens(own, c) or threatens(c, own)}
            self.bright = {one.id for one in scene.pieces if one.creature in near}
            self.bright |= {one.id for one in scene.unplaced}  # They may be anywhere.
            self.bright |= scene.caught(scene.blast)
            self.bright.update(*(patch.inside for patch in scene.patches))


@lru_cache(maxsize=32)
def cubes_in_reach(creature: Creature) -> frozenset[Cube]:
    """With its own. Empty if it threatens none, or if they are too many to draw."""
    near = grown(creature.box, creature.reach_feet // FEET_PER_CUBE)
    x, y, z = (high - low + 1 for low, high in zip(*near, strict=True))
    if x * y * z > _MOST_CUBES:
        return frozenset()
    foes = (Creature("", object(), at=cube, rules=creature.rules) for cube in cubes_in(near))
    return frozenset(foe.at for foe in foes if threatens(creature, foe))
