"""Creatures that are hemmed in, or that share a cube with more than it holds."""

from shared_rules.buckets import Buckets
from shared_rules.creature import Creature
from shared_rules.space import Cube, common, gaps, grown, nearest
from shared_rules.surround import surrounded as surrounded

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence

# The hundredths of a cube that one takes. Those that are larger take no part in this count.
_SHARE = {"fine": 1, "diminutive": 4, "tiny": 25}
_WHOLE = 100


def all_surrounded(creatures: "Iterable[Creature]") -> list[Creature]:
    """Those that are surrounded, in near linear time."""
    index = Buckets(creatures)
    return [one for one in index.creatures if surrounded(one, index.near(grown(one.box, 1)))]


def crowds(creatures: "Iterable[Creature]") -> list[tuple[Cube, list[Creature]]]:
    """The overfull cubes, each with those who overfill it.

    Big creatures that overlap in many cubes are given once, at a cube where the overlap begins.
    """
    placed = [creature for creature in creatures if creature.placed and not creature.terrain]
    found = []
    for small in (False, True):
        index = Buckets(creature for creature in placed if creature.shares_cubes == small)
        seen = set()
        for cube in sorted(_meeting_cubes(index, small)):
            group = _occupants(cube, index.near((cube, cube)))
            if _overfull(group) and tuple(group) not in seen:
                seen.add(tuple(group))
                found.append((cube, group))
    return sorted(found, key=lambda crowd: (crowd[0], crowd[1][0].shares_cubes))


def has_room(creature: Creature, others: "Sequence[Creature]") -> bool:
    """Whether the creature overfills no cube where it is, and is clear of terrain."""
    if terrain_around(creature, others):
        return False
    rivals = [
        other
        for other in others
        if other.shares_cubes == creature.shares_cubes
        and gaps(creature.box, other.box) == (0, 0, 0)
    ]
    if not rivals:
        return True
    if creature.shares_cubes:
        return not any(creature in group for _, group in crowds(rivals + [creature]))
    return not any(_overlap(creature, other) for other in rivals)


def terrain_around(creature: Creature, others: "Iterable[Creature]") -> list[Creature]:
    """The terrain with which it shares a cube."""
    return [other for other in others if other.terrain and _overlap(creature, other)]


def _overlap(first: Creature, second: Creature) -> bool:
    return gaps(first.box, second.box) == (0, 0, 0) and any(
        common(own, box) for own in first.boxes() for box in second.boxes()
    )


def _meeting_cubes(index: Buckets, small: bool) -> set[Cube]:
    """The cubes at which overlaps begin, which are the only ones that need to be counted."""
    cubes = set()
    starts = set()
    blocks = set()
    for creature in index.creatures:
        for box in creature.boxes():
            if box[0] in starts:
                cubes.add(box[0])
            starts.add(box[0])
            if box[0] != box[1]:
                blocks.add(box)
    for block in blocks:
        corners = {
            nearest(block, box[0])
            for other in index.near(block)
            for box in other.boxes()
            if gaps(block, box) == (0, 0, 0)
        }
        cubes.update(corners)
        if small:  # Two are no crowd, and more may meet at the x, y and z of three different ones.
            for x, y, z in corners:
                cubes.update((max(x, a), max(y, b), max(z, c)) for a, b, c in corners)
    return cubes


def _occupants(cube: Cube, creatures: "Iterable[Creature]") -> list[Creature]:
    spot = (cube, cube)
    return [
        creature
        for creature in creatures
        if gaps(creature.box, spot) == (0, 0, 0) and (not creature.body or cube in creature.body)
    ]


def _overfull(group: list[Creature]) -> bool:
    return sum(_SHARE.get(creature.size, _WHOLE) for creature in group) > _WHOLE
