"""The state of an encounter. Fighters are immutable; `_replace` makes a changed copy."""

import unicodedata
from typing import NamedTuple

from depthdie.encounter.ascent import Ascent
from depthdie.errors import Refusal, did_you_mean
from shared_rules.creature import Creature
from shared_rules.depth import pull_due
from shared_rules.space import Cube

MAX_CREATURES = 1000


def name_key(name: str) -> str:
    """Equal for names that differ only in letter case, spacing or the way accents are encoded."""
    return unicodedata.normalize("NFC", " ".join(name.split()).casefold())


class Pairing(NamedTuple):
    device: str
    segment: int  # From 1, the head; 1 for a block too.
    token: str
    keep_depth: bool = False


class Fighter(NamedTuple):
    """A creature in play. `climbs`, `peaks` and `top` are its `ascent`, and change only by that."""

    id: int
    creature: Creature
    con: int | None
    climbs: tuple[int, ...]
    peaks: tuple[int, ...]
    top: int = 0
    dice: tuple[Pairing, ...] = ()

    @property
    def name(self) -> str:
        return self.creature.name

    @property
    def team(self) -> str:
        return str(self.creature.team)

    @property
    def anchors(self) -> tuple[Cube, ...]:
        """The cubes that can each have a die: a chain's body, or a block's lowest corner."""
        return tuple(self.creature.body or (self.creature.at,))

    @property
    def ascent(self) -> Ascent:
        return Ascent(self.climbs, self.peaks, self.top)

    @property
    def climb(self) -> int:
        return max(self.climbs)

    @property
    def pull_check(self) -> bool:
        return pull_due(self.top, self.con)

    def label(self, segment: int) -> str:
        return f"{self.name} #{segment}" if self.creature.body else self.name

    def having(self, ascent: Ascent) -> "Fighter":
        return self._replace(climbs=ascent.climbs, peaks=ascent.peaks, top=ascent.top)

    def rises_to(self, later: "Fighter") -> list[int]:
        return [now[2] - was[2] for was, now in zip(self.anchors, later.anchors, strict=True)]

    def swum(self, creature: Creature) -> "Fighter":
        """After a settled move that leaves it as `creature`."""
        moved = self._replace(creature=creature)
        return moved.having(self.ascent.swum(self.rises_to(moved)))

    def settled(self, index: int, climb: int, rose: bool = True) -> "Fighter":
        return self.having(self.ascent.settled(index, climb, rose))

    def turn_ended(self, first: int = 0, last: int | None = None) -> "Fighter":
        """With no climb in the cubes `first` to `last`."""
        end = len(self.climbs) if last is None else last + 1
        return self.having(self.ascent.rested(range(first, end)))


class PlacedBlast(NamedTuple):
    text: str  # As `shared_rules.wire.scene.blast_text` writes it.
    source: int | None  # The fighter whom it spares.
    shift: int  # The table's shift when it was placed.


class Table(NamedTuple):
    """What belongs to the whole encounter."""

    fight: int = 1  # Counts loaded fights, so that round 1 of each has rolls of its own.
    round: int = 1
    turn: int = 0  # Counts `next`.
    shift: int = 0  # How far the table top has moved up, all told.
    blast: PlacedBlast | None = None


class Encounter:
    def __init__(self, id: str, table: Table, fighters: dict[int, Fighter]) -> None:
        self.id = id  # Random. A pairing's token starts with it.
        self.table = table
        self.by_id = fighters

    def copy(self) -> "Encounter":
        return Encounter(self.id, self.table, dict(self.by_id))

    @property
    def fighters(self) -> list[Fighter]:
        """In the order in which they were added."""
        return [self.by_id[id] for id in sorted(self.by_id)]

    @property
    def creatures(self) -> list[Creature]:
        return [fighter.creature for fighter in self.fighters]

    def put(self, fighter: Fighter) -> Fighter:
        self.by_id[fighter.id] = fighter
        return fighter

    def find(self, name: str) -> Fighter | None:
        key = name_key(name)
        return next((one for one in self.by_id.values() if name_key(one.name) == key), None)

    def named(self, name: str) -> Fighter:
        if fighter := self.find(name):
            return fighter
        hint = did_you_mean(name, (one.name for one in self.fighters))
        way_out = " `depthdie show` lists them." if self.by_id else " Add it with `depthdie add`."
        raise Refusal(f"There is no creature named {name[:70]!r}.{hint or way_out}")

    def holder_of(self, device: str) -> tuple[Fighter, Pairing] | None:
        for fighter in self.by_id.values():
            for pairing in fighter.dice:
                if pairing.device == device:
                    return fighter, pairing
        return None
