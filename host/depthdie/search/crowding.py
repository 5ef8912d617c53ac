"""Creatures that are surrounded, or that share a cube with more than it holds."""

from collections.abc import Iterable, Iterator
from itertools import combinations

from depthdie.search.budget import Budget
from depthdie.search.nearby import Nearby
from shared_rules.creature import Creature
from shared_rules.space import Cube, grown, nearest
from shared_rules.surround import surrounded

# The hundredths of a cube that each size takes. Larger sizes take all of it.
_SHARE = {"fine": 1, "diminutive": 4, "tiny": 25}
WHOLE_CUBE = 100


def all_surrounded(creatures: Iterable[Creature], budget: Budget) -> list[Creature]:
    everyone, found = Nearby(creatures), []
    for one in everyone.creatures:
        near = everyone.near(grown(one.box, 1))
        corner = grown((one.at, one.at), 1)[0]  # If it is free, that saves the full test.
        if any(_fills(other, corner) for other in near):
            if not budget.spend(len(one.boxes()) * sum(len(other.boxes()) for other in near)):
                break
            if surrounded(one, near):
                found.append(one)
    return found


def crowds(
    creatures: Iterable[Creature], budget: Budget, member: Creature | None = None
) -> list[tuple[Cube, list[Creature]]]:
    """The overfull cubes, each with those who overfill it; or only those that have this `member`.

    Big creatures that overlap in many cubes are given once, at a cube where the overlap begins.
    """
    creatures = [one for one in creatures if not one.terrain]
    if member:
        creatures = Nearby(creatures).near(member.box)
    first_cubes: dict[tuple[Creature, ...], Cube] = {}
    for small in (member.shares_cubes,) if member else (False, True):
        for cube, group in _overfull_cubes(
            [c for c in creatures if c.shares_cubes == small], budget
        ):
            if member is None or member in group:
                first_cubes[group] = min(cube, first_cubes.get(group, cube))
    found = [(cube, list(group)) for group, cube in first_cubes.items()]
    return sorted(found, key=lambda crowd: crowd[0])


def has_room(creature: Creature, others: Nearby, budget: Budget) -> bool:
    """Whether the creature overfills no cube where it is, and is clear of terrain."""
    sharing = overlapping(creature, others)
    if any(one.terrain for one in sharing):
        return False
    group = [one for one in sharing if one.shares_cubes == creature.shares_cubes] + [creature]
    if not _overfull(group):
        return True
    # Small creatures that each share a different cube with it may still all fit.
    return creature.shares_cubes and not (crowds(group, budget, creature) or budget.ran_out)


def overlapping(creature: Creature, others: Nearby) -> list[Creature]:
    """Those of the others with which it shares a cube."""
    near = others.near(creature.box) if creature.placed else []
    if not creature.body:
        return [one for one in near if not one.body or _fills_any(creature, one.body)]
    own = set(creature.body)
    return [
        one for one in near if (not own.isdisjoint(one.body) if one.body else _fills_any(one, own))
    ]


def _fills_any(block: Creature, cubes: Iterable[Cube]) -> bool:
    (ax, ay, az), (bx, by, bz) = block.box
    return any(ax <= x <= bx and ay <= y <= by and az <= z <= bz for x, y, z in cubes)


def _overfull_cubes(
    creatures: list[Creature], budget: Budget
) -> Iterator[tuple[Cube, tuple[Creature, ...]]]:
    everyone, seen = Nearby(creatures), set()
    for creature in everyone.creatures:
        near = everyone.near(creature.box)
        if not _overfull(near):
            continue
        fresh = (cube for cube in _first_shared_cubes(creature, near) if cube not in seen)
        for cube in budget.limit(fresh, len(near)):
            seen.add(cube)
            group = tuple(one for one in near if _fills(one, cube))
            if _overfull(group):
                yield cube, group
        if budget.ran_out:
            return


def _fills(creature: Creature, cube: Cube) -> bool:
    return nearest(creature.box, cube) == cube and (not creature.body or cube in creature.body)


def _first_shared_cubes(creature: Creature, near: list[Creature]) -> Iterator[Cube]:
    """Its cubes at which an overlap can begin, which are the only ones that need to be counted."""
    yield from creature.body or (creature.at,)
    if not creature.body and creature.low != creature.high:
        blocks = [one for one in near if not one.body and one.low != one.high]
        corners = sorted({nearest(creature.box, one.low) for one in blocks})
        yield from corners
        if creature.shares_cubes:
            # A group's overlap may begin at the x, y and z of three different members.
            for (x, y, z), (a, b, c) in combinations(corners, 2):
                yield max(x, a), max(y, b), max(z, c)


def share_of(creature: Creature) -> int:
    return _SHARE.get(creature.size, WHOLE_CUBE)


def _overfull(group: Iterable[Creature]) -> bool:
    return sum(map(share_of, group)) > WHOLE_CUBE
