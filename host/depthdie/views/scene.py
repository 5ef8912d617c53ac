"""What the views draw: an encounter's creatures with their tags and states, and marks on top."""

from collections.abc import Callable, Collection, Iterator, Mapping
from functools import cache, cached_property
from itertools import cycle
from typing import Any, NamedTuple, TypeVar

from rich.style import Style

from depthdie.encounter.blasts import blast_in_force, caught_by
from depthdie.encounter.model import Encounter, Fighter, name_key
from depthdie.encounter.tags import assign_tags
from depthdie.views import theme
from depthdie.views.flanks import FlankResults, find_flanks, overlapping
from shared_rules.areas import Area, DepthBlast, catches
from shared_rules.creature import Creature
from shared_rules.flanking import Verdict
from shared_rules.space import MAX_SPAN, Box, Cube, common, grown, sliced

_Value = TypeVar("_Value")
_NEAR = 2  # In cubes: those who could step up and strike.


class Overlay(NamedTuple):
    selected: int | None = None  # A fighter's id.
    cursor: Cube | None = None
    spots: Collection[Cube] = ()  # Cubes to highlight, such as those from which to flank.
    blast: Area | DepthBlast | None = None
    segment: int | None = None  # Only this cube of the selected serpent, from 1.


class Piece(NamedTuple):
    """A fighter as it is drawn."""

    fighter: Fighter
    tag: str
    mark: str  # Its team's mark.
    colour: str
    style: Style
    signs: str = ""  # Its turn, down and hidden. On a map the first takes the place of `mark`.

    @property
    def id(self) -> int:
        return self.fighter.id

    @property
    def creature(self) -> Creature:
        return self.fighter.creature

    @property
    def label(self) -> str:
        return self.mark + self.tag

    def numbered_parts(self) -> Iterator[tuple[int | None, str, Box]]:
        """`parts`, each after its segment, which for a block is None."""
        for number, (label, box) in enumerate(self.parts(), 1):
            yield number if self.creature.body else None, label, box

    def parts(self) -> list[tuple[str, Box]]:
        """A block's box, or each cube of a serpent from its head, with the label for it."""
        head = (self.signs[:1] or self.mark) + self.tag
        if not self.creature.body:
            return [(head, self.creature.box)]
        stem = self.tag + ("." if self.tag[-1].isdigit() else "")
        return [
            (f"{stem}{number}" if number > 1 else head, (cube, cube))
            for number, cube in enumerate(self.creature.body, 1)
        ]


class Scene:
    """One state of an encounter. With an `earlier` scene, what has not changed is reused."""

    def __init__(self, encounter: Encounter, earlier: "Scene | None" = None) -> None:
        self.encounter = encounter
        fighters = encounter.fighters
        self.teams = _team_looks([one.team for one in fighters if not one.creature.terrain])
        self._names = [(one.id, one.creature.name, one.tag) for one in fighters]
        self._latest_flanks: FlankResults | None = earlier._latest_flanks if earlier else None
        self._caught: dict[object, set[int]] = {}
        self._tags: dict[int, str]
        self._made: dict[object, dict[int, tuple[Piece, Any]]]  # By `for_each`.
        if earlier and (earlier._names, earlier.teams) == (self._names, self.teams):
            self._tags, self._made = earlier._tags, earlier._made
            reused = earlier._pieces_unchanged_in(encounter)
        else:
            self._tags, self._made, reused = assign_tags(fighters), {}, {}
        self.by_id: dict[int, Piece] = {
            one.id: reused.get(one.id) or self._piece(one) for one in fighters
        }
        self.pieces = list(self.by_id.values())
        self._ids = {one.creature: one.id for one in fighters}
        self.placed = [self.by_id[id] for one, id in self._ids.items() if one.placed]
        self.unplaced = [self.by_id[id] for one, id in self._ids.items() if not one.placed]

    def for_each(
        self, pieces: list[Piece], make: Callable[..., list[_Value]], *more: object
    ) -> list[_Value]:
        """Joins the lists `make(piece, *more)`. Each is kept for as long as its piece is."""
        kept = self._made.setdefault((make, more), {})
        values: list[_Value] = []
        for piece in pieces:
            made = kept.get(piece.fighter.id)
            if made is None or made[0] is not piece:
                made = kept[piece.fighter.id] = piece, make(piece, *more)
            values += made[1]
        return values

    def _pieces_unchanged_in(self, later: Encounter) -> dict[int, Piece]:
        active = (self.encounter.table.active, later.table.active)
        return {
            id: piece
            for id, piece in self.by_id.items()
            if piece.fighter is later.by_id[id] and id not in active
        }

    def _piece(self, fighter: Fighter) -> Piece:
        creature = fighter.creature
        mark, colour = theme.TERRAIN if creature.terrain else self.teams[fighter.team]
        signs = theme.TURN * (fighter.id == self.encounter.table.active)
        signs += theme.DOWN * creature.down + theme.HIDDEN * fighter.hidden
        style = chip_style(colour, creature.down, fighter.hidden, creature.terrain)
        return Piece(fighter, self._tags[fighter.id], mark, colour, style, signs)

    @cached_property
    def in_turn_order(self) -> list[Piece]:
        """The running order, then the others as they were added, then terrain."""
        order = self.encounter.order if self.encounter.running else []
        first = {fighter.id: self.by_id[fighter.id] for fighter in order}
        rest = [piece for id, piece in self.by_id.items() if id not in first]
        return [*first.values(), *sorted(rest, key=lambda piece: piece.creature.terrain)]

    @cached_property
    def _flanks(self) -> FlankResults:
        self._latest_flanks = find_flanks(list(self._ids), self._latest_flanks)
        return self._latest_flanks

    @property
    def too_crowded(self) -> bool:
        """Whether so many are in reach of each other that some flanks may be missing."""
        return self._flanks.too_crowded

    @cached_property
    def flanks(self) -> list[Verdict]:
        by_victim = self._flanks.by_victim
        return [flank for victim in self._ids for flank in by_victim.get(victim, ())]

    def flanks_of(self, creature: Creature) -> list[Verdict]:
        """Those that it makes or suffers."""
        return [one for one in self.flanks if creature in (one.victim, one.first, one.second)]

    @cached_property
    def flanked(self) -> set[int]:
        return {self._ids[victim] for victim in self._flanks.by_victim}

    @cached_property
    def flanking(self) -> set[int]:
        return {self._ids[one] for flank in self.flanks for one in (flank.first, flank.second)}

    @cached_property
    def surrounded(self) -> set[int]:
        return {self._ids[one] for one in self._flanks.surrounded}

    @cached_property
    def pull_checks(self) -> set[int]:
        return {one.id for one in self.encounter.by_id.values() if one.top and one.pull_check}

    def caught(self, blast: Area | DepthBlast | None) -> set[int]:
        """The ids of those in the blast, or at a depth that a `DepthBlast` reaches."""
        if blast is None:
            return set()
        if blast not in self._caught:
            self._caught = {blast: {self._ids[one] for one in caught_by(blast, self.encounter)[0]}}
        return self._caught[blast]

    @cached_property
    def blast(self) -> Area | DepthBlast | None:
        """The one in force."""
        return blast_in_force(self.encounter)

    @cached_property
    def occupied(self) -> tuple[set[int], set[int]]:
        """The columns and the rows of the map that creatures take up."""
        boxes = [one.box for one in self._ids if one.placed]
        columns = {(low[0], high[0]) for low, high in boxes}
        rows = {(low[1], high[1]) for low, high in boxes}
        return _covered(columns), _covered(rows)

    def near(self, overlay: Overlay) -> frozenset[int]:
        """The ids of the creatures around the focus. With no square, only depth counts."""
        focus = self.focus(overlay)
        if focus is None:
            return frozenset()
        own = None if overlay.cursor else self.by_id[overlay.selected or 0].creature
        area = grown(own.box if own and not own.body else (focus, focus), _NEAR)
        return frozenset(self._ids[one] for one in overlapping(area, self._ids))

    def focus(self, overlay: Overlay) -> Cube | None:
        """The cube to keep in view. Its x and y are 0 for a creature with no square."""
        piece = self.by_id.get(overlay.selected or 0)
        return overlay.cursor or (piece and piece.fighter.anchors[(overlay.segment or 1) - 1])


@cache
def chip_style(
    colour: str, down: bool = False, hidden: bool = False, terrain: bool = False
) -> Style:
    """Only a creature that is up and in plain sight is a solid patch of its colour."""
    if down or hidden or terrain:
        background = "#5f005f" if hidden else "#000000"
        return Style(color=colour, bgcolor=background, strike=down or None, italic=hidden or None)
    return Style(color="#000000", bgcolor=colour, bold=True)


def covers(area: Area, cube: Cube, axis: int) -> bool:
    """Whether the area has a cube on the line of sight that runs through `cube` along an axis."""
    first, last = area.bounds[0][axis], area.bounds[1][axis]
    sight = sliced((cube, cube), axis, first, last)
    if not common(area.bounds, sight):
        return False
    span = ((MAX_SPAN, 1, 1), (1, MAX_SPAN, 1), (1, 1, MAX_SPAN))[axis]
    middle = area.origin[axis] // 2 - MAX_SPAN // 2  # Most hits are near the origin.
    for start in sorted(range(first, last + 1, MAX_SPAN), key=lambda at: abs(at - middle)):
        corner, _ = sliced(sight, axis, start, last)
        if catches(area, Creature("", "", at=corner, span=span)):
            return True
    return False


def _covered(spans: set[tuple[int, int]]) -> set[int]:
    return {at for first, last in spans for at in range(first, last + 1)}


def _team_looks(teams: list[str]) -> Mapping[str, theme.TeamLook]:
    """Gives the party and the foes their fixed looks, and other teams the rest in turn."""
    known = {team: theme.KNOWN_TEAMS.get(name_key(team)) for team in dict.fromkeys(teams)}
    free = cycle([each for each in theme.TEAM_LOOKS if each not in known.values()])
    return {team: own or next(free) for team, own in known.items()}
