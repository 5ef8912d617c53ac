"""What the views draw: an encounter's creatures with their tags and states, and marks on top."""

from collections import Counter
from collections.abc import Collection, Mapping
from functools import cached_property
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

    @property
    def id(self) -> int:
        return self.fighter.id

    @property
    def creature(self) -> Creature:
        return self.fighter.creature

    @property
    def label(self) -> str:
        return self.mark + self.tag

    def parts(self) -> list[tuple[str, Box]]:
        """A block's box, or each cube of a serpent from its head, with the label for it."""
        if not self.creature.body:
            return [(self.label, self.creature.box)]
        stem = self.tag + ("." if self.tag[-1].isdigit() else "")
        return [
            (f"{stem}{number}" if number > 1 else self.label, (cube, cube))
            for number, cube in enumerate(self.creature.body, 1)
        ]


class Scene:
    """One state of an encounter. Give it the `earlier` scene, and tags outlast a removal too."""

    def __init__(self, encounter: Encounter, earlier: "Scene | None" = None) -> None:
        self.encounter = encounter
        fighters = encounter.fighters
        known = earlier.by_id if earlier else {}
        kept = {
            one.id: known[one.id].tag
            for one in fighters
            if one.id in known and known[one.id].fighter.name == one.name
        }
        tags = assign_tags(fighters, kept)
        self.teams = _team_looks([one.team for one in fighters])
        self.pieces = []
        for one in fighters:
            mark, colour = self.teams[one.team]
            self.pieces.append(Piece(one, tags[one.id], mark, colour, chip_style(colour)))
        self.by_id: dict[int, Piece] = {piece.id: piece for piece in self.pieces}
        self.placed = [piece for piece in self.pieces if piece.creature.placed]
        self.unplaced = [piece for piece in self.pieces if not piece.creature.placed]
        self._ids = {one.creature: one.id for one in fighters}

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

    def focus(self, overlay: Overlay) -> Cube | None:
        """The cube to keep in view. Its x and y are 0 for a creature with no square."""
        piece = self.by_id.get(overlay.selected or 0)
        return overlay.cursor or (piece and piece.fighter.anchors[(overlay.segment or 1) - 1])


def chip_style(colour: str) -> Style:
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
