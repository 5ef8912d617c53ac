"""What the views draw: an encounter's creatures with their tags and states, and marks on top."""

from collections.abc import Collection, Iterator, Mapping
from functools import cache, cached_property
from itertools import cycle
from string import ascii_lowercase
from typing import NamedTuple

from rich.style import Style

from depthdie.encounter import path
from depthdie.encounter.areas import AreaNow, areas_now, blast_in_force, inside
from depthdie.encounter.blasts import caught_by
from depthdie.encounter.model import Encounter, Fighter
from depthdie.encounter.tags import assign_tags
from depthdie.encounter.teams import FIXED_LOOKS, assign_looks
from depthdie.notation import name_key
from depthdie.search.budget import Budget
from depthdie.search.chain import straight_way
from depthdie.search.crowding import all_surrounded
from depthdie.search.survey import all_flanks
from depthdie.views import theme
from shared_rules.areas import Area, DepthBlast, meets
from shared_rules.creature import Creature
from shared_rules.flanking import Verdict
from shared_rules.space import Box, Cube, common, gaps, grown, sliced

_MOST_STEPS = 50_000  # For flanks, and again for who is surrounded.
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
        if self.fighter.carrier:  # In one cube, or it would fill its carrier's cells twice.
            return [(head, (self.creature.at, self.creature.at))]
        if not self.creature.body:
            return [(head, self.creature.box)]
        stem = self.tag + ("." if self.tag[-1].isdigit() else "")
        return [
            (f"{stem}{number}" if number > 1 else head, (cube, cube))
            for number, cube in enumerate(self.creature.body, 1)
        ]


class Patch(NamedTuple):
    """A lasting area as it is drawn."""

    area: AreaNow
    mark: str
    colour: str
    style: Style
    inside: Mapping[int, Fighter]  # By id.


class _Found(NamedTuple):
    flanks: list[Verdict]
    surrounded: list[Creature]
    cut_short: bool


class Scene:
    """One state of an encounter."""

    def __init__(self, encounter: Encounter) -> None:
        self.encounter = encounter
        fighters = encounter.fighters
        self.teams = _team_looks(fighters)
        self._tags = assign_tags(fighters)
        self._caught: dict[object, set[int]] = {}
        self._ids: dict[Creature, int] = {one.creature: one.id for one in fighters}
        self.pieces = [self._piece(one) for one in fighters]
        self.by_id = {piece.id: piece for piece in self.pieces}
        self.placed = [piece for piece in self.pieces if piece.creature.placed]
        self.unplaced = [piece for piece in self.pieces if not piece.creature.placed]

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

    def listed(self, selected: int | None = None) -> list[Piece]:
        """Those with a row in a list: one that is out of the fight has none, unless selected."""
        shown = (selected, self.encounter.table.active)
        return [one for one in self.in_turn_order if not one.fighter.is_out or one.id in shown]

    def fallen(self, selected: int | None = None) -> list[Piece]:
        listed = {piece.id for piece in self.listed(selected)}
        return [piece for piece in self.pieces if piece.id not in listed]

    @cached_property
    def patches(self) -> list[Patch]:
        """Each is filled with the first letter of its name that no other has."""
        patches: list[Patch] = []
        for area, (light, dark) in zip(areas_now(self.encounter), cycle(theme.AREA_COLOURS)):
            free = [c for c in ascii_lowercase if all(c != one.mark for one in patches)] or ["a"]
            initial = next((c for c in area.name.lower() if c in free), free[0])
            held = {one.id: one for one in inside(self.encounter, area)}
            patches.append(Patch(area, initial, light, Style(color=light, bgcolor=dark), held))
        return patches

    def patch_over(self, cube: Cube, axis: int) -> Patch | None:
        """The newest on that line of sight. One with only a depth is seen only from the side."""
        for patch in reversed(self.patches):
            shape = patch.area.shape
            if isinstance(shape, Area):
                if covers(shape, cube, axis):
                    return patch
            elif axis != 2 and shape.reaches_layer(cube[2]):
                return patch
        return None

    @cached_property
    def _found(self) -> _Found:
        first, second = Budget(_MOST_STEPS), Budget(_MOST_STEPS)
        flanks, surrounded = all_flanks(self._ids, first), all_surrounded(self._ids, second)
        return _Found(flanks, surrounded, first.ran_out or second.ran_out)

    @property
    def flanks(self) -> list[Verdict]:
        return self._found.flanks

    @property
    def too_crowded(self) -> bool:
        """Whether so many are in reach of each other that some flanks may be missing."""
        return self._found.cut_short

    def flanks_of(self, creature: Creature) -> list[Verdict]:
        """Those that it makes or suffers."""
        return [one for one in self.flanks if creature in (one.victim, one.first, one.second)]

    @cached_property
    def flanked(self) -> set[int]:
        return {self._ids[flank.victim] for flank in self.flanks}

    @cached_property
    def flanking(self) -> set[int]:
        return {self._ids[one] for flank in self.flanks for one in (flank.first, flank.second)}

    @cached_property
    def surrounded(self) -> set[int]:
        return {self._ids[one] for one in self._found.surrounded}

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

    def trail(self, overlay: Overlay) -> dict[Cube, str]:
        """The cubes on the paths of the selected and of the active creature, each with its mark."""
        trail: dict[Cube, str] = {}
        for id in {overlay.selected, self.encounter.table.active} & self.by_id.keys():
            fighter = self.encounter.by_id[id or 0]
            legs = path.walked(fighter.progress.path, fighter.anchors) * fighter.creature.placed
            for leg, (start, *_) in legs:
                way = straight_way(start, leg.end_from(start))
                trail |= dict.fromkeys(way[-1:] if leg.why == path.TELEPORT else way, theme.PATH)
            if legs:
                trail[legs[0][1][0]] = theme.PATH_START
        return trail

    def near(self, overlay: Overlay) -> frozenset[int]:
        """The ids of the creatures around the focus. With no square, only depth counts."""
        focus = self.focus(overlay)
        if focus is None:
            return frozenset()
        own = None if overlay.cursor else self.by_id[overlay.selected or 0].creature
        area = grown(own.box if own and not own.body else (focus, focus), _NEAR)
        return frozenset(id for one, id in self._ids.items() if common(area, one.box))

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
    line = sliced((cube, cube), axis, area.bounds[0][axis], area.bounds[1][axis])
    return not any(gaps(line, area.bounds)) and meets(area, line)


def _team_looks(fighters: list[Fighter]) -> Mapping[str, theme.TeamLook]:
    """With more teams than looks, all but the fixed ones are used again."""
    numbers, fixed = assign_looks(fighters), len(FIXED_LOOKS)
    looks = theme.TEAM_LOOKS[:fixed] + theme.TEAM_LOOKS[fixed:] * max(numbers.values())
    teams = dict.fromkeys(one.team for one in fighters if not one.creature.terrain)
    return {team: looks[numbers[name_key(team)]] for team in teams}
