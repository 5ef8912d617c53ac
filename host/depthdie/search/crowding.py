"""Creatures that are surrounded, or that share a cube with more than it holds."""

from depthdie.search.buckets import Buckets
from depthdie.search.budget import Budget
from shared_rules.creature import Creature
from shared_rules.space import Cube, gaps, grown, nearest
from shared_rules.surround import surrounded as surrounded

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator, Sequence

    Crowd = tuple[Cube, list[Creature]]

# The hundredths of a cube that each size takes. Larger sizes take all of it.
_SHARE = {"fine": 1, "diminutive": 4, "tiny": 25}
_WHOLE = 100
_STEPS_TO_REPORT = 100


def all_surrounded(creatures: "Iterable[Creature]", budget: Budget | None = None) -> list[Creature]:
    """Those that are surrounded, in near linear time."""
    budget = budget or Budget(None)
    index = Buckets(creatures)
    teams, terrain = index.team_masks(), index.mask_of(lambda one: one.terrain)
    found = []
    for one in index.creatures:
        foes = ~teams[one.team] | terrain
        if all(index.occupants(cube) & foes for cube in _cubes_beside(one)):
            near = index.members(index.meeting(grown(one.box, 1)) & foes)
            boxes = sum(len(other.body or "1") for other in near)
            if not budget.spend(boxes * (len(one.body or "1") * 8 + boxes // 4)):
                break
            if surrounded(one, near):
                found.append(one)
    return found


def _cubes_beside(creature: Creature) -> "Iterator[Cube]":
    """Some of the cubes that touch it. If one is free, that saves the full test."""
    for box in [(cube, cube) for cube in creature.body] if creature.body else [creature.box]:
        low, high = grown(box, 1)
        for cube in (
            (x, y, z)
            for x in (low[0], high[0])
            for y in (low[1], high[1])
            for z in (low[2], high[2])
        ):
            if not (creature.body and cube in creature.body):
                yield cube


def crowds(
    creatures: "Iterable[Creature]", budget: Budget | None = None, member: Creature | None = None
) -> "list[Crowd]":
    """The overfull cubes, each with those who overfill it; or only those that have this `member`.

    Big creatures that overlap in many cubes are given once, at a cube where the overlap begins.
    """
    budget = budget or Budget(None)
    placed = [one for one in creatures if one.placed and not one.terrain]
    if member:
        placed = [one for one in placed if gaps(one.box, member.box) == (0, 0, 0)]
    found = []
    for small in (member.shares_cubes,) if member else (False, True):
        index = Buckets(one for one in placed if one.shares_cubes == small)
        wanted = index.mask_of(lambda one: member in (None, one))
        groups: dict[int, list[Creature]] = {}  # By mask. It is empty if they fit.
        first_cubes: dict[int, Cube] = {}
        for cube in _meeting_cubes(index, small, budget):
            mask = index.occupants(cube)
            if mask & wanted and mask & (mask - 1):  # Two or more.
                if mask not in groups:
                    group = index.members(mask)
                    groups[mask] = group if _overfull(group) else []
                    budget.spend(len(group) // 2 + _STEPS_TO_REPORT * bool(groups[mask]))
                first_cubes[mask] = min(cube, first_cubes.get(mask, cube))
            if not budget.spend(2):
                break
        found += [(cube, groups[mask]) for mask, cube in first_cubes.items() if groups[mask]]
    return sorted(found, key=lambda crowd: (crowd[0], crowd[1][0].shares_cubes))


def has_room(
    creature: Creature, others: "Sequence[Creature]", budget: Budget | None = None
) -> bool:
    """Whether the creature overfills no cube where it is, and is clear of terrain."""
    rivals = []
    for other in others:
        is_rival = other.shares_cubes == creature.shares_cubes
        if (is_rival or other.terrain) and _overlap(creature, other):
            if other.terrain or not creature.shares_cubes:
                return False
            rivals.append(other)
    group = rivals + [creature]
    if not _overfull(group):
        return True
    if creature.low == creature.high:
        return False
    budget = budget or Budget(None)
    budget.spend(_STEPS_TO_REPORT + 10 * len(group))
    return not (crowds(group, budget, creature) or budget.ran_out)


def overlapping(creature: Creature, others: Buckets) -> list[Creature]:
    """Those of the others with which it shares a cube."""
    if not (creature.body and creature.placed and others.meeting(creature.box)):
        return [other for other in others.near(creature.box) if _overlap(creature, other)]
    mask = 0
    for cube in creature.body:
        mask |= others.occupants(cube)
    return others.members(mask)


def _overlap(first: Creature, second: Creature) -> bool:
    if gaps(first.box, second.box) != (0, 0, 0) or not (first.placed and second.placed):
        return False
    if first.body and second.body:
        return not set(first.body).isdisjoint(second.body)
    (ax, ay, az), (bx, by, bz) = second.box if first.body else first.box
    body = first.body or second.body
    return not body or any(ax <= x <= bx and ay <= y <= by and az <= z <= bz for x, y, z in body)


def _meeting_cubes(index: Buckets, small: bool, budget: Budget) -> "Iterator[Cube]":
    """The cubes at which overlaps can begin, which are the only ones that need to be counted."""
    for creature in index.creatures:
        yield from creature.body or (creature.at,)
    blocks = index.mask_of(lambda one: not one.body and one.low != one.high)
    for box in sorted({one.box for one in index.members(blocks)}):
        # An overlap with a block that fills this one's lowest corner begins at that corner.
        near = index.members(blocks & index.meeting(box) & ~index.meeting((box[0], box[0])))
        budget.spend(len(near) // 2)
        corners = sorted({nearest(box, other.low) for other in near})
        yield from corners
        if small and _overfull(index.near(box)):
            # A group's overlap may begin at the x, y and z of three different members.
            for x, y, z in corners:
                yield from ((max(x, a), max(y, b), max(z, c)) for a, b, c in corners)


def _overfull(group: list[Creature]) -> bool:
    return sum(_SHARE.get(creature.size, _WHOLE) for creature in group) > _WHOLE
