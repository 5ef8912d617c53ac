"""Where an aim starts: the point that catches the most foes, and if it can no ally."""

from depthdie.encounter.players import known_to
from depthdie.errors import Refusal
from depthdie.gm.aim import Aim
from depthdie.search.aim import best_aims
from depthdie.search.budget import Budget
from depthdie.search.distance import distance
from shared_rules import RuleError
from shared_rules.areas import WALL
from shared_rules.creature import Creature
from shared_rules.space import FEET_PER_CUBE, Point

_MOST_TRIED = 40
_MOST_STEPS = 100_000  # A GM waits for it.
_CUT_SHORT = "The search was cut short. There may be a better place."


def best_point(aim: Aim, range_feet: int | None) -> tuple[Point, list[str]]:
    """With any remarks. The search knows spheres and cones; the rest are tried at each foe."""
    encounter, caster, (_, shape, feet, *_) = aim.encounter, aim.caster, aim.spell
    known = known_to(caster, encounter) if caster else encounter.creatures
    if caster and caster.creature.placed and shape in ("sphere", "cone"):
        budget = Budget(_MOST_STEPS)
        for best in best_aims(shape, feet, caster.creature, known, budget, range_feet):
            if isinstance(point := best.toward or best.at, tuple):
                return point, [_CUT_SHORT] * budget.ran_out
    seen = set(known)
    foes = _nearest_foes(aim, seen, range_feet) if shape not in ("emanation", WALL) else []
    if points := [point for one in foes for point in _points_for(aim, one)]:
        return max(points, key=lambda point: _score(aim, point, seen)), [
            "It was tried at each foe."
        ]
    return _points_for(aim, caster.creature)[0] if caster else (2, 2, 0), []


def _nearest_foes(aim: Aim, seen: set[Creature], range_feet: int | None) -> list[Creature]:
    others, has_squares = (f for f in aim.encounter.fighters if not aim.is_ally(f)), aim.has_squares
    foes = [f.creature for f in others if f.creature.fights and f.creature.placed == has_squares]
    gaps = {one: distance(aim.caster.creature, one).feet if aim.caster else 0 for one in foes}
    near = (one for one in foes if one in seen and (range_feet is None or gaps[one] <= range_feet))
    return sorted(near, key=gaps.__getitem__)[:_MOST_TRIED]


def _points_for(aim: Aim, creature: Creature) -> list[Point]:
    """A cylinder hangs down from its point, so that is tried higher up too."""
    x, y, z = (2 * part for part in creature.at)
    ups = {0, (aim.spell.height or 0) // FEET_PER_CUBE // 2 * 2}
    return [aim.snapped((max(2, x), max(2, y), z + up)) for up in sorted(ups)]


def _score(aim: Aim, point: Point, seen: set[Creature]) -> tuple[bool, int]:
    """One that spares every ally comes first."""
    try:
        inside = aim.caught_by(aim.blast_of(aim.shape_at(point)))
    except (Refusal, RuleError):
        return False, -len(seen)
    caught = [one for one in inside if one.creature in seen]
    allies = sum(map(aim.is_ally, caught))
    foes = sum(one.creature.fights and not aim.is_ally(one) for one in caught)
    return not allies, foes - allies
