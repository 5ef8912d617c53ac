"""Tries a sphere at every corner of the grid, a whole layer of corners at a time.

Each creature gives the set of corners from which it would be caught, and those sets are added up.
The same is first done for slabs of many layers. That rules out most corners and most creatures
for all the layers of a slab at once.
"""

from depthdie.search.buckets import hull, stacks
from depthdie.search.budget import Budget
from depthdie.search.corner_sets import CornerGrid, Counts, corners_around
from shared_rules.creature import Creature
from shared_rules.depth import DEPTH_LIMIT
from shared_rules.space import MAX_COLUMN, MAX_ROW, Box, Point, common

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

_NAMEABLE = ((1, 1, -DEPTH_LIMIT), (MAX_COLUMN - 1, MAX_ROW - 1, DEPTH_LIMIT - 1))
_SLAB_HEIGHTS = (128, 32, 8, 2)  # Each divides the one before.
_ALLIES_PER_BATCH = 32


def best_corners(
    radius: int,
    foes: list[Creature],
    allies: list[Creature],
    caster: Creature,
    cast: int | None,
    limit: int,
    budget: Budget | None = None,
) -> list[tuple[Point, list[Creature]]]:
    """Corners within `cast` cubes of the caster that catch no ally, each with its foes.

    They are those with the largest different sets of foes, largest first. The foes' own layer is
    always searched, whatever the budget.
    """
    allowed = _NAMEABLE if cast is None else common(_NAMEABLE, corners_around(caster.box, cast))
    foes = [foe for foe in foes if allowed and common(allowed, corners_around(foe.box, radius))]
    region = allowed and foes and common(allowed, corners_around(hull(foes), radius))
    if not region or limit < 1:
        return []
    allies = [ally for ally in allies if common(region, corners_around(ally.box, radius))]
    budget = budget or Budget(None)
    search = _Search(region, radius, foes, allies, caster, cast, budget)
    # The foes' own layer is searched first, so it wins a tie.
    level = sum(foe.low[2] + foe.high[2] for foe in foes) // len(foes)
    best: list[tuple[list[Creature], Point]] = []
    for _, z in sorted((abs(2 * z + 1 - level), z) for z in range(region[0][2], region[1][2] + 1)):
        if search.has_begun and not budget.spend(1):
            break
        to_beat = len(best[-1][0]) if len(best) == limit else 0
        for caught, corners in search.groups(z, to_beat):
            if len(best) == limit and len(caught) <= len(best[-1][0]):
                break
            if all(caught != known for known, _ in best):
                rank = sum(len(known) >= len(caught) for known, _ in best)
                best.insert(rank, (caught, search.grid.nearest_to_middle(corners, z, hull(caught))))
                best = best[:limit]
    return [(corner, caught) for caught, corner in best]


class _Slab:
    """What is still open on some layers: the corners, and the creatures that they may catch.

    `certain` are the foes that all of those corners catch. The other `foes` are in `stacks`.
    """

    def __init__(
        self,
        corners: int,
        certain: list[Creature],
        foes: list[list[Creature]],
        allies: list[Creature],
    ) -> None:
        self.corners = corners
        self.certain = certain
        self.foes = foes
        self.allies = allies


class _Search:
    def __init__(
        self,
        region: Box,
        radius: int,
        foes: list[Creature],
        allies: list[Creature],
        caster: Creature,
        range_cubes: int | None,
        budget: Budget,
    ) -> None:
        extents = [corners_around(one.box, radius) for one in foes + allies]
        extents += [] if range_cubes is None else [corners_around(caster.box, range_cubes)]
        self.grid = CornerGrid(region, extents, caster.rules, budget)
        self.has_begun = False
        self._lowest, self._highest = region[0][2], region[1][2]
        self._radius, self._budget = radius, budget
        self._caster, self._range_cubes = caster, range_cubes
        self._whole = _Slab(
            self.grid.everywhere, [], stacks(foes), [one[0] for one in stacks(allies)]
        )
        self._order = {foe: index for index, foe in enumerate(foes)}
        self._slabs: dict[tuple[int, int], _Slab] = {}

    def groups(self, z: int, to_beat: int) -> "Iterator[tuple[list[Creature], int]]":
        """Each set of over `to_beat` foes, largest first, with the corners that catch just it."""
        slab = self._slab_of(z, to_beat) if self.has_begun else self._whole
        layers = range(z, z + 1)
        ally_free = self._ally_free_corners(slab, layers)
        catching, counts = self._catching_foes(slab, layers, ally_free)
        if self.has_begun and self._budget.ran_out:
            return
        self.has_begun = True
        while ally_free:
            count, corners = counts.highest(ally_free)
            if len(slab.certain) + count <= to_beat:
                return
            caught = list(slab.certain)
            for stack, own in catching:
                shared = corners & own
                if shared:
                    corners = shared
                    caught += stack
            self._budget.spend(len(caught) + (len(catching) + 20) * self.grid.steps_per_operation)
            yield sorted(caught, key=lambda foe: self._order[foe]), corners
            ally_free ^= corners

    def _slab_of(self, z: int, to_beat: int) -> _Slab:
        slab = self._whole
        for height in _SLAB_HEIGHTS:
            start = z - z % height
            layers = range(max(start, self._lowest), min(start + height, self._highest + 1))
            key = (layers[0], layers[-1])
            if key not in self._slabs:
                self._slabs[key] = self._narrowed(slab, layers, to_beat)
            slab = self._slabs[key]
        return slab

    def _narrowed(self, slab: _Slab, layers: range, to_beat: int) -> _Slab:
        """The part of a slab that may still give more than `to_beat` foes on these layers."""
        ally_free = self._ally_free_corners(slab, layers)
        catching, counts = self._catching_foes(slab, layers, ally_free)
        corners = counts.above(to_beat - len(slab.certain), ally_free)
        part = _Slab(corners, list(slab.certain), [], [])
        for stack, own in catching if corners else ():
            self._budget.spend(self.grid.steps_per_operation)
            if own & corners:
                is_certain = (
                    own & corners == corners == self._catching(stack[0], layers, True) & corners
                )
                if is_certain:
                    part.certain += stack
                else:
                    part.foes.append(stack)
        for ally in slab.allies if corners else ():
            if self._catching(ally, layers, False) & corners:
                part.allies.append(ally)
        return part

    def _ally_free_corners(self, slab: _Slab, layers: range) -> int:
        """Those that may be in range and clear of allies on one of the layers."""
        ally_free = slab.corners
        if ally_free and self._range_cubes is not None:
            ally_free &= self.grid.catching(
                self._caster, self._range_cubes, layers, False, as_range=True
            )
        for start in range(0, len(slab.allies), _ALLIES_PER_BATCH):
            catching_allies = 0
            for ally in slab.allies[start : start + _ALLIES_PER_BATCH] if ally_free else ():
                corners = self._catching(ally, layers, True)
                catching_allies = catching_allies | corners if corners else catching_allies
            ally_free ^= ally_free & catching_allies
        return ally_free

    def _catching_foes(
        self, slab: _Slab, layers: range, ally_free: int
    ) -> tuple[list[tuple[list[Creature], int]], Counts]:
        """Each stack of foes that ally-free corners may catch, with those corners; and a sum."""
        pairs = ((one, self._catching(one[0], layers, False) & ally_free) for one in slab.foes)
        catching = [(stack, corners) for stack, corners in pairs if corners] if ally_free else []
        self._budget.spend(5 * len(catching) * self.grid.steps_per_operation)
        return catching, Counts([(corners, len(stack)) for stack, corners in catching])

    def _catching(self, creature: Creature, layers: range, on_all: bool) -> int:
        """Once the budget has run out this is empty, and `groups` throws the layer away."""
        if self.has_begun and self._budget.ran_out:
            return 0
        return self.grid.catching(creature, self._radius, layers, on_all)
