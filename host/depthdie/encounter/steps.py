"""Where a creature is at each step of a leg."""

from collections.abc import Iterator, Sequence

from depthdie.encounter.path import TELEPORT, Leg
from depthdie.search.chain import straight_way
from shared_rules.creature import Creature
from shared_rules.space import Cube


def places_on(leg: Leg, arrived: Creature) -> Iterator[Creature]:
    """Both ends are included, and a teleport has only those."""

    def at(cubes: Sequence[Cube]) -> Creature:
        if not arrived.placed:
            return arrived.risen(cubes[0][2] - arrived.depth)
        return arrived.moved(cubes if arrived.body else cubes[0])

    start = leg.start_from(arrived.body or (arrived.at,))
    yield (first := at(start))
    if leg.why == TELEPORT:
        yield arrived
    elif leg.changes_square:
        for head in straight_way(start[0], leg.end_from(start[0])):
            start = (head, *start[:-1])
            yield first.moved(head) if leg.is_free else at(start)  # Forced, it keeps its shape.
    else:
        for step in range(1, max(abs(rise) for _, _, rise in leg.offsets) + 1):
            pairs = zip(start, leg.offsets, strict=True)
            yield at([(x, y, z + max(-step, min(step, rise))) for (x, y, z), (_, _, rise) in pairs])
