"""The search behind `survey.spots`.

To move a creature and judge it there is slow, so most places are ruled out first. A flank with an
ally needs a post: a cube within reach of the victim that is opposite a cube of that ally. These
first tests may give false positives, never false negatives.
"""

from depthdie.search.buckets import Buckets
from depthdie.search.budget import Budget, line_steps, threat_steps
from depthdie.search.chain import Swimmer
from depthdie.search.crowding import has_room
from depthdie.search.survey import MAX_SPOTS_TRIED, reach_box
from shared_rules import RuleError
from shared_rules.creature import Creature
from shared_rules.depth import DEPTH_LIMIT, overflowed
from shared_rules.flanking import Threat, can_be_flanked, flanks_between
from shared_rules.opposite import is_inside, opposite
from shared_rules.pair_search import search
from shared_rules.space import (
    MAX_COLUMN,
    MAX_ROW,
    Box,
    Cube,
    centre_of,
    common,
    cubes_in,
    grown,
    nearest,
    steps,
)
from shared_rules.threat import flanking_reach, strikes_from, threat_places

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    Ends = tuple[Cube | None, Cube | None]  # A serpent's head and tail, if armed and within reach.


class SpotSearch:
    """For one creature, against one victim after another."""

    def __init__(self, mover: Creature, creatures: "Sequence[Creature]", budget: Budget) -> None:
        self._mover, self._budget = mover, budget
        others = [other for other in creatures if other is not mover]
        self._others = Buckets(others)
        self._solid = self._others.mask_of(lambda one: one.terrain or not one.shares_cubes)
        self._free: set[Cube] = set()
        self._taken: set[Cube] = set()
        self._placed: dict[Cube, Creature | None] = {}  # The mover there, if it has room.
        self._allies = Buckets((one for one in others if one.team == mover.team), reach_box)

    def against(self, victim: Creature) -> list[Cube]:
        mover, budget = self._mover, self._budget
        region = _places_near(mover, victim.box)
        if (
            region is None
            or not can_be_flanked(victim)
            or not budget.spend(len(victim.boxes()) * 4)
        ):
            return []
        allies = []
        for ally in self._allies.near(victim.box):
            if not budget.spend(threat_steps(ally, victim) + 4):
                return []
            places = threat_places(ally, victim, True)
            if places:
                allies.append(Threat(ally, victim, places))
        if not (allies or mover.both_ends):
            return []
        parts = (_places_near(mover, box) for box in victim.boxes())
        if max(_volume(part) if part else 0 for part in parts) > MAX_SPOTS_TRIED:
            raise RuleError(
                "%s could reach %s from too many places to list. Move it, and ask about that place."
                % (mover.name, victim.name)
            )
        first_tests = _Filter(mover, victim, allies, budget)
        if mover.body:
            return sorted(self._for_chain(Swimmer(mover.body), first_tests, region, victim, allies))
        return sorted(self._for_block(first_tests, region, victim, allies))

    def _for_block(
        self, first_tests: "_Filter", region: Box, victim: Creature, allies: list[Threat]
    ) -> "Iterator[Cube]":
        for cube in first_tests.places_of_block(region):
            if not self._budget.spend(2):
                return
            if cube not in self._placed:
                self._budget.spend(12)
                moved = self._mover.moved(cube)
                self._placed[cube] = moved if self._has_room(moved) else None
            there = self._placed[cube]
            if there and first_tests.is_exact:
                self._budget.spend(2 + threat_steps(there, victim))
                if threat_places(there, victim, True):
                    yield cube
            elif there and self._would_flank(there, victim, allies):
                yield cube

    def _for_chain(
        self,
        swimmer: Swimmer,
        first_tests: "_Filter",
        region: Box,
        victim: Creature,
        allies: list[Threat],
    ) -> "Iterator[Cube]":
        mover, limit = self._mover, self._mover.rules.limit
        # Usually the verdict depends only on the ends within reach, which many places share.
        ends_decide = not (mover.polearm or mover.shares_cubes)
        by_ends: dict[Ends, bool] = {}
        for head, ends in first_tests.heads_of_chain(swimmer, region):
            if not by_ends.get(ends, True) or not self._budget.spend(22):
                continue
            try:
                body = swimmer.body_after(head)
            except RuleError:
                continue  # It can't lie that way.
            if not (
                self._has_room(mover.moved(body)) if mover.shares_cubes else self._is_free(body)
            ):
                continue
            if overflowed(head[2], limit) and all(overflowed(cube[2], limit) for cube in body):
                continue
            flanks = ends in by_ends or self._would_flank(mover.moved(body), victim, allies)
            if ends_decide:
                by_ends[ends] = flanks
            if flanks:
                yield head

    def _is_free(self, cubes: "Sequence[Cube]") -> bool:
        """`has_room` for a serpent of Small size or more. It remembers each cube."""
        if not self._taken.isdisjoint(cubes):
            return False
        unknown = set(cubes) - self._free
        self._budget.spend(len(unknown) // 2)
        for cube in unknown:
            if self._others.occupants(cube) & self._solid:
                self._taken.add(cube)
                return False
            self._free.add(cube)
        return True

    def _has_room(self, moved: Creature) -> bool:
        near = self._others.near(moved.box)
        self._budget.spend(4 + len(near) * (1 + len(moved.body or ()) // 16 + moved.shares_cubes))
        return has_room(moved, near, self._budget)

    def _would_flank(self, moved: Creature, victim: Creature, allies: list[Threat]) -> bool:
        self._budget.spend(
            8 + len(moved.body or ()) // 2 + threat_steps(moved, victim) + len(allies) // 2
        )
        places = threat_places(moved, victim, True)
        if not places:
            return False
        threat = Threat(moved, victim, places)
        if threat.self_flank:
            return True
        per_line = max(line_steps(one.attacker, victim) for one in allies + [threat])
        return self._budget.finds(flanks_between(victim, threat, allies), per_line)


class _Filter:
    """Finds the places that may give a flank on one victim."""

    def __init__(
        self, mover: Creature, victim: Creature, allies: list[Threat], budget: Budget
    ) -> None:
        self._mover, self._victim, self._budget = mover, victim, budget
        self._from_centres = mover.rules.flanks_from_centres
        self._is_tiny = bool(allies) and mover.shares_cubes and mover.rules.tiny_flanks
        # A Tiny creature inside the victim needs no line. A Tiny serpent may get any cube in.
        self._needs_no_line = any(ally.inside for ally in allies) or (
            self._is_tiny and mover.body is not None
        )
        # Most blocks flank from wherever they cover a post, so their lines need no second search.
        self.is_exact = not (
            mover.body
            or mover.polearm
            or self._from_centres
            or self._is_tiny
            or self._needs_no_line
        )
        posts = [(ally.attacker, box) for ally in allies for box in ally.posts]
        one_cube = {box: ally for ally, box in posts if box[0] == box[1]}  # Any ally there will do.
        self._posts = [(one_cube[box], box) for box in sorted(one_cube)]
        self._posts += [(ally, box) for ally, box in posts if box[0] != box[1]]

    def places_of_block(self, region: Box) -> "Iterator[Cube]":
        """Yields each likely place once, until the budget is spent."""
        mover = self._mover
        a, b, c = (high - low for low, high in zip(mover.low, mover.high))
        if self._from_centres or not (a or b or c):
            for x, y, z in self._nearest_first(self._around_victim(region, (a, b, c))):
                if self._is_post(((x, y, z), (x + a, y + b, z + c))):
                    yield x, y, z
            return
        low, high = region
        filled = low, (high[0] + a, high[1] + b, high[2] + c)
        tried: set[Cube] = set()
        for x, y, z in self._nearest_first(self._around_victim(filled)):
            covering = common(region, ((x - a, y - b, z - c), (x, y, z)))
            if covering and self._is_post(((x, y, z), (x, y, z))):
                self._budget.spend(_volume(covering) // 4)
                fresh = [cube for cube in cubes_in(covering) if cube not in tried]
                tried.update(fresh)
                yield from fresh

    def heads_of_chain(self, swimmer: Swimmer, region: Box) -> "Iterator[tuple[Cube, Ends]]":
        """Yields each likely place once, until the budget is spent."""
        victim, both_ends = self._victim, self._mover.both_ends
        in_reach = self._around_victim(grown(victim.box, flanking_reach(self._mover)))
        known: dict[Cube, bool] = {}

        def is_post(cube: Cube) -> bool:
            if cube not in known:
                known[cube] = self._is_post((cube, cube))
            return known[cube]

        for head in self._nearest_first({one for one in in_reach if nearest(region, one) == one}):
            tail = swimmer.tail_after(head)
            if both_ends and tail in in_reach:
                if is_post(tail) or opposite(victim, head, tail) or is_post(head):
                    yield head, (head, tail)
            elif is_post(head):
                yield head, (head, None)
        (ax, ay, az), (bx, by, bz) = region
        for x in range(ax, bx + 1) if both_ends and self._posts else ():
            heads = cubes_in(((x, ay, az), (x, by, bz)))
            if not self._budget.spend(len(heads)):
                return
            for head in heads:
                tail = swimmer.tail_after(head)
                if tail in in_reach and head not in in_reach and is_post(tail):
                    yield head, (None, tail)

    def _around_victim(self, region: Box, extent: Cube = (0, 0, 0)) -> set[Cube]:
        """The lowest corners in the region from which a box of that extent may be in reach."""
        cubes: set[Cube] = set()
        for box in self._victim.boxes():
            (x, y, z), high = grown(box, flanking_reach(self._mover))
            part = common(region, ((x - extent[0], y - extent[1], z - extent[2]), high))
            if part and self._budget.spend(2 * _volume(part) // 3):
                cubes.update(cubes_in(part))
        return cubes

    def _nearest_first(self, cubes: set[Cube]) -> "Iterator[Cube]":
        start = self._mover.at
        if not self._budget.spend(2 * len(cubes)):
            return
        for _, cube in sorted((steps(start, cube), cube) for cube in cubes):
            if not self._budget.spend(2):
                return
            yield cube

    def _is_post(self, box: Box) -> bool:
        """Whether a flanking line may start in the box: one cube, or a space with its centre."""
        victim, budget, cube = self._victim, self._budget, box[0]
        if self._needs_no_line or (self._is_tiny and is_inside(victim, cube)):
            return True
        if self.is_exact:
            budget.spend(threat_steps(self._mover, victim))
            if not strikes_from(self._mover, box, victim, flanking_reach(self._mover)):
                return False
        for ally, post in self._posts:
            if not budget.spend(4 if self._from_centres else 2):
                return False
            if self._from_centres:
                found = opposite(victim, centre_of(box), centre_of(post), 2)
            elif post[0] == post[1]:
                found = opposite(victim, cube, post[0])
            else:
                lines = search(victim, self._mover, box, ally, post)
                found = budget.spend(4) and budget.finds(lines, line_steps(ally, victim))
            if found:
                return True
        return False


def _volume(box: Box) -> int:
    (ax, ay, az), (bx, by, bz) = box
    return (bx - ax + 1) * (by - ay + 1) * (bz - az + 1)


def _places_near(creature: Creature, box: Box) -> Box | None:
    """The places, on the grid and not off the table, from which it may reach the box."""
    low, high = grown(box, flanking_reach(creature))
    limit = creature.rules.limit or DEPTH_LIMIT
    if creature.body:
        leeway = min(DEPTH_LIMIT, limit + len(creature.body) - 1)
        return common((low, high), ((1, 1, -leeway), (MAX_COLUMN, MAX_ROW, leeway)))
    x, y, z = (creature.high[axis] - creature.low[axis] for axis in range(3))
    return common(
        ((low[0] - x, low[1] - y, low[2] - z), high),
        ((1, 1, max(-DEPTH_LIMIT, -limit - z)), (MAX_COLUMN - x, MAX_ROW - y, limit)),
    )
