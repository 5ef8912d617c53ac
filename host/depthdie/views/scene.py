"""What the views draw: an encounter's creatures with their tags and states, and marks on top."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from functools import cache, cached_property
from itertools import cycle
from typing import NamedTuple

from rich.style import Style

from depthdie.encounter.blasts import caught_by
from depthdie.encounter.model import Encounter, Fighter, name_key
from depthdie.encounter.tags import assign_tags
from depthdie.views import look
from shared_rules.areas import Area, DepthBlast, catches
from shared_rules.buckets import Buckets
from shared_rules.creature import Creature
from shared_rules.crowding import all_surrounded
from shared_rules.flanking import Verdict
from shared_rules.space import FEET_PER_CUBE, MAX_SPAN, Box, Cube, common, grown, sliced
from shared_rules.survey import all_flanks

_MOST_PAIRS = 400_000  # Of attackers, over all victims: about a second's work at worst.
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
    mark: str  # Its team's.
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
    """One state of an encounter. `earlier` is not needed, since fighters keep their own tags."""

    def __init__(self, encounter: Encounter, earlier: "Scene | None" = None) -> None:
        self.encounter = encounter
        fighters = encounter.fighters
        tags = assign_tags(fighters)
        self.teams = _team_looks([one.team for one in fighters if not one.creature.terrain])
        self.pieces = [self._piece(one, tags[one.id]) for one in fighters]
        self.by_id: dict[int, Piece] = {piece.id: piece for piece in self.pieces}
        self.placed = [piece for piece in self.pieces if piece.creature.placed]
        self.unplaced = [piece for piece in self.pieces if not piece.creature.placed]
        self._ids = {one.creature: one.id for one in fighters}

    def _piece(self, fighter: Fighter, tag: str) -> Piece:
        creature = fighter.creature
        mark, colour = look.TERRAIN if creature.terrain else self.teams[fighter.team]
        signs = look.TURN * (fighter.id == self.encounter.table.active)
        signs += look.DOWN * creature.down + look.HIDDEN * fighter.hidden
        style = chip_style(colour, creature.down, fighter.hidden, creature.terrain)
        return Piece(fighter, tag, mark, colour, style, signs)

    @cached_property
    def in_turn_order(self) -> list[Piece]:
        """The running order, then the others as they were added, then terrain."""
        order = self.encounter.order if self.encounter.running else []
        places = {fighter.id: place for place, fighter in enumerate(order)}
        return sorted(self.pieces, key=lambda p: (p.creature.terrain, places.get(p.id, len(order))))

    @cached_property
    def too_crowded(self) -> bool:
        """Whether so many are in reach of each other that flanks are not worked out."""
        index = Buckets(self._ids)
        attackers: Counter[Creature] = Counter()
        pairs = 0
        for attacker in index.creatures:
            near = index.near(grown(attacker.box, max(1, attacker.reach_feet // FEET_PER_CUBE)))
            foes = [victim for victim in near if victim.team != attacker.team]
            pairs += len(near) + sum(attackers[victim] for victim in foes)
            attackers.update(foes)
            if pairs > _MOST_PAIRS:
                return True
        return False

    @cached_property
    def flanks(self) -> list[Verdict]:
        return [] if self.too_crowded else all_flanks(self._ids)

    @cached_property
    def flanked(self) -> set[int]:
        return {self._ids[flank.victim] for flank in self.flanks}

    @cached_property
    def flanking(self) -> set[int]:
        return {self._ids[one] for flank in self.flanks for one in (flank.first, flank.second)}

    @cached_property
    def surrounded(self) -> set[int]:
        return set() if self.too_crowded else {self._ids[one] for one in all_surrounded(self._ids)}

    def caught(self, blast: Area | DepthBlast | None) -> set[int]:
        """Of a blast that has only a depth, those at a depth that it reaches."""
        return {self._ids[one] for one in caught_by(blast, self.encounter)[0]} if blast else set()

    def near(self, overlay: Overlay) -> frozenset[int]:
        """The ids of the creatures around the focus. With no square, only depth tells."""
        focus = self.focus(overlay)
        if focus is None:
            return frozenset()
        own = None if overlay.cursor else self.by_id[overlay.selected or 0].creature
        around = grown(own.box if own and not own.body else (focus, focus), _NEAR)
        return frozenset(piece.id for piece in self.pieces if common(around, piece.creature.box))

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
        ground = "#5f005f" if hidden else "#000000"
        return Style(color=colour, bgcolor=ground, strike=down or None, italic=hidden or None)
    return Style(color="#000000", bgcolor=colour, bold=True)


def covers(area: Area, cube: Cube, axis: int) -> bool:
    """Whether the area has a cube on the line of sight that runs through `cube` along an axis."""
    first, last = area.bounds[0][axis], area.bounds[1][axis]
    sight = sliced((cube, cube), axis, first, last)
    if not common(area.bounds, sight):
        return False
    span = ((MAX_SPAN, 1, 1), (1, MAX_SPAN, 1), (1, 1, MAX_SPAN))[axis]
    for start in range(first, last + 1, MAX_SPAN):
        corner, _ = sliced(sight, axis, start, last)
        if catches(area, Creature("", "", at=corner, span=span)):
            return True
    return False


def _team_looks(teams: list[str]) -> Mapping[str, look.TeamLook]:
    """The other teams take turns at the looks that no known team is using."""
    known = {team: look.KNOWN_TEAMS.get(name_key(team)) for team in teams}
    free = cycle([each for each in look.TEAM_LOOKS if each not in known.values()])
    return {team: own or next(free) for team, own in known.items()}
