"""The state of an encounter. Fighters are immutable; `_replace` makes a changed copy."""

import re
from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from itertools import groupby
from typing import NamedTuple

from depthdie.encounter import path
from depthdie.encounter.books import BOOKS, Book
from depthdie.encounter.effects import Condition, LastingArea, PlacedBlast, Rank, Spell
from depthdie.encounter.facts import Progress
from depthdie.errors import Refusal, did_you_mean
from depthdie.notation import name_key, some
from depthdie.search.chain import carried
from shared_rules.creature import Creature
from shared_rules.depth import DEFAULT_CON, pull_due
from shared_rules.rule_sets import ENDLESS_BLUE, RuleSet
from shared_rules.space import Cube

MAX_CREATURES = 1000
PARTY = "party"  # The players' team.
_LOSES_TIES = 1000  # More than any bonus.
_NUMBER_AT_END = re.compile(r"(?<=\w)[ #_-]*\d+$")


@lru_cache(maxsize=4 * MAX_CREATURES)
def stem_of(name: str) -> str:
    """The `name_key` without its number: the same for Eel1 and Eel 12."""
    key = name_key(name)
    return key if key.isdecimal() else _NUMBER_AT_END.sub("", key)


class Pairing(NamedTuple):
    device: str
    segment: int  # From 1, the head; 1 for a block too.
    token: str
    keep_depth: bool = False


class Fighter(NamedTuple):
    """A creature in play. `fields.FIELDS` says how users give and see `con` and what follows."""

    id: int
    creature: Creature
    progress: Progress = Progress()  # Only `Edit.record` and an undo change it.
    dice: tuple[Pairing, ...] = ()
    tag: str = ""  # Stored, so that it means the same creature after another is removed.
    look: int | None = None  # The number of its team's mark and colour, stored for that reason too.
    may_renumber: bool = False  # Players have yet to see its number.
    serial: int = 0  # Random, for its link: after a backup is put back, ids are given out again.
    conditions: tuple[Condition, ...] = ()
    carrier: int | None = None
    shared_span: Cube | None = None  # While it is carried, `creature` has this in place of `span`.
    con: int | None = DEFAULT_CON
    span: Cube | None = None
    threatens: bool = True  # `creature.threatens` is this, unless it is helpless.
    init: float | None = None
    init_bonus: int = 0
    hp: int | None = None
    max_hp: int | None = None
    temp_hp: int = 0
    speed: int | None = None  # In feet.
    hidden: bool = False
    set_down: bool = False  # `creature.down` is this, or `Book.is_down_at` its hit points.
    ac: int | None = None
    notes: str = ""

    @property
    def name(self) -> str:
        return self.creature.name

    @property
    def team(self) -> str:
        return str(self.creature.team)

    @property
    def of_party(self) -> bool:
        return name_key(self.team) == PARTY

    @property
    def book(self) -> Book:
        return BOOKS[self.creature.rules.name]

    @property
    def dying(self) -> bool:
        """Hit points have put it down, and it keeps its turn until the GM marks it down."""
        creature = self.creature
        return creature.down and not (self.set_down or creature.terrain) and self.of_party

    @property
    def health(self) -> str:
        """A word for it, unless it is up and able."""
        if self.creature.down:
            return "dying" if self.dying else "down"
        return "disabled" * (self.hp == 0 and not self.creature.terrain)

    @property
    def is_out(self) -> bool:
        """Whether it is down, and not just dying."""
        return self.creature.down and not (self.dying or self.creature.terrain)

    def has(self, word: str) -> bool:
        return any(condition.word == word for condition in self.conditions)

    @property
    def anchors(self) -> tuple[Cube, ...]:
        """The cubes that can each have a die: a chain's body, or a block's lowest corner."""
        return tuple(self.creature.body or (self.creature.at,))

    @property
    def climb(self) -> int:
        return max(self.progress.climbs, default=0)

    @property
    def top(self) -> int:
        """The highest climb that the GM has yet to deal with."""
        return max(self.progress.peak, self.progress.due)

    @property
    def pull_check(self) -> bool:
        return self.feels_the_pull and pull_due(self.top, self.con)

    @property
    def feels_the_pull(self) -> bool:
        return self.creature.rules.pull and not self.creature.terrain

    @property
    def feet_moved(self) -> int:
        return path.feet(self.progress.path, self.creature.rules)

    @property
    def path(self) -> list[Cube]:
        """The cubes of its head or lowest corner, from where it began the turn to where it is."""
        starts = (cubes[0] for _, cubes in path.walked(self.progress.path, self.anchors))
        return [cube for cube, _ in groupby((*starts, self.creature.at))]

    @property
    def in_order(self) -> bool:
        return self.init is not None and not self.creature.terrain

    @property
    def has_turn(self) -> bool:
        return self.init is not None and (self.creature.fights or self.dying)

    @property
    def rank(self) -> Rank:
        loses_ties = self.book.foes_win_ties and self.of_party
        return -(self.init or 0), _LOSES_TIES * loses_ties - self.init_bonus, self.id

    def label(self, segment: int) -> str:
        return f"{self.name} #{segment}" if self.creature.body else self.name

    def under(self, rules: RuleSet) -> "Fighter":
        if self.creature.rules is rules:
            return self
        down = self.set_down or BOOKS[rules.name].is_down_at(self.hp)
        return self._replace(creature=self.creature.under(rules, down))

    def rises_to(self, later: "Fighter") -> list[int]:
        return [now[2] - was[2] for was, now in zip(self.anchors, later.anchors, strict=True)]

    def anchors_of(self, pairing: Pairing) -> range:
        """The indexes of the anchors that this die moves."""
        segments = [other.segment for other in self.dice]
        first, last = carried(len(self.anchors), segments, pairing.segment)
        return range(first, last + 1)


class SavedFight(NamedTuple):
    name: str
    state: int = 0  # Its row in `closed_fights`, or 0 while it is open.

    @property
    def is_open(self) -> bool:
        return not self.state


class FreedDie(NamedTuple):
    """A die whose creature has left the fight, kept for when that name returns."""

    name: str  # Its `name_key`.
    device: str
    segment: int
    token: str


class Table(NamedTuple):
    """What belongs to the open fight, and from `freed` on to the whole campaign."""

    fight: int = 1  # New for each loaded or new fight, so that each has rolls and links of its own.
    round: int = 1
    turn: int = 0  # Changes when the turn does, and is never the same for two turns.
    # What `turn` was before the turns of hidden creatures that have just ended, if any have.
    turn_before_hidden: int | None = None
    shift: int = 0  # How far the table top has moved up in total.
    blast: PlacedBlast | None = None
    active: int | None = None  # The fighter whose turn it is.
    # That fighter's rank when its turn began, so that a new number skips nobody. None: no order.
    rank: Rank | None = None
    floor: int | None = None
    surface: int | None = None
    ground: int = 0  # For falls and steps, where there is no floor. It follows a shift too.
    rules: str = ENDLESS_BLUE.name
    limit: int | None = ENDLESS_BLUE.limit
    pull: bool = ENDLESS_BLUE.pull
    areas: tuple[LastingArea, ...] = ()
    left: tuple[int, ...] = ()  # Those of the party who were taken out of this fight.
    freed: tuple[FreedDie, ...] = ()
    removed: tuple[tuple[str, int], ...] = ()  # Those who left any fight, by `name_key` and id.
    spells: tuple[Spell, ...] = ()
    fights: tuple[SavedFight, ...] = (SavedFight("Fight 1"),)
    last_fight: int = 0  # The highest `fight` of any that was closed.

    @property
    def name(self) -> str:
        return next(one.name for one in self.fights if one.is_open)

    @property
    def has_closed_fights(self) -> bool:
        return len(self.fights) > 1

    @property
    def land(self) -> int:
        return self.ground if self.floor is None else self.floor

    @property
    def unused_fight(self) -> int:
        return max(self.fight, self.last_fight) + 1

    @property
    def rule_set(self) -> RuleSet:
        """The same three choices always give the same object."""
        return _rule_set(self.rules, self.limit, self.pull)


@cache
def _rule_set(name: str, limit: int | None, pull: bool) -> RuleSet:
    is_default = (name, limit, pull) == ENDLESS_BLUE.settings
    return ENDLESS_BLUE if is_default else RuleSet(name, limit, pull)


class Encounter:
    """A table and its fighters. Every creature is kept under the table's rules."""

    def __init__(self, id: str, table: Table, fighters: dict[int, Fighter]) -> None:
        self.id = id  # Random. A pairing's token starts with it.
        self.by_id = fighters
        self.table = table

    @property
    def table(self) -> Table:
        return self._table

    @table.setter
    def table(self, table: Table) -> None:
        self._table, self.rules = table, table.rule_set
        for fighter in [one for one in self.by_id.values() if one.creature.rules is not self.rules]:
            self.put(fighter)

    def copy(self) -> "Encounter":
        return Encounter(self.id, self.table, dict(self.by_id))

    @property
    def fighters(self) -> list[Fighter]:
        """In the order in which they were added."""
        return [self.by_id[id] for id in sorted(self.by_id)]

    @property
    def creatures(self) -> list[Creature]:
        return [fighter.creature for fighter in self.fighters]

    @property
    def running(self) -> bool:
        """Whether the GM has started a turn order."""
        return self.table.rank is not None

    @property
    def order(self) -> list[Fighter]:
        """Those with a number, from the first to act. One that is down keeps its place."""
        return sorted((one for one in self.by_id.values() if one.in_order), key=lambda f: f.rank)

    @property
    def active(self) -> Fighter | None:
        return self.by_id.get(self.table.active or 0)

    @property
    def rank(self) -> Rank | None:
        """Where the order has got to. A change that only breaks a tie gives no second turn."""
        active, began = self.active, self.table.rank
        return active.rank if active and began and active.rank[0] == began[0] else began

    @property
    def up_next(self) -> Fighter | None:
        return self.after(self.rank) if self.running else None

    def after(
        self, rank: Rank | None, counts: Callable[[Fighter], bool] = lambda _: True
    ) -> Fighter | None:
        """The next to act after that rank, in this round or the next. With None, the first."""
        ranks = [one.rank for one in self.by_id.values() if one.has_turn and counts(one)]
        later = [other for other in ranks if rank and other > rank]
        return self.by_id[min(later or ranks)[-1]] if ranks else None

    def put(self, fighter: Fighter) -> Fighter:
        fighter = fighter.under(self.rules)
        self.by_id[fighter.id] = fighter
        return fighter

    def find(self, name: str) -> Fighter | None:
        key = name_key(name)
        return next((one for one in self.by_id.values() if name_key(one.name) == key), None)

    def tagged(self, tag: str) -> Fighter | None:
        from depthdie.encounter.tags import assign_tags

        tags, key = assign_tags(self.fighters), name_key(tag)
        return next((self.by_id[id] for id in tags if name_key(tags[id]) == key), None)

    def starting(self, start: str) -> list[Fighter]:
        """Those whose names start so; or else those that have this word, with any number."""
        key, everybody = name_key(start), self.fighters if start.strip() else []
        if found := [one for one in everybody if name_key(one.name).startswith(key)]:
            return found
        word = re.compile(rf"(?<!\w){re.escape(key)}(?:(?<!\d)\d+)?(?!\w)")
        return [one for one in everybody if word.search(name_key(one.name))]

    def named(self, name: str) -> Fighter:
        """The fighter with that whole name, or that tag, or the only one `starting` so."""
        if fighter := self.find(name) or self.tagged(name):
            return fighter
        fitting = self.starting(name)
        if len(fitting) == 1:
            return fitting[0]
        if fitting:
            names = some([one.name for one in fitting], 5, "or")
            raise Refusal(f"{name[:70]!r} could be {names}. Type more of the name, or its tag.")
        hint = did_you_mean(name, (one.name for one in self.fighters))
        way_out = " `depthdie show` lists them." if self.by_id else " Add it with `depthdie add`."
        raise Refusal(f"There is no creature named {name[:70]!r}.{hint or way_out}")

    def all_named(self, names: Iterable[str]) -> list[Fighter]:
        """Each once, however often it is named."""
        return list({one.id: one for one in map(self.named, names)}.values())

    def holder_of(self, device: str) -> tuple[Fighter, Pairing] | None:
        for fighter in self.by_id.values():
            for pairing in fighter.dice:
                if pairing.device == device:
                    return fighter, pairing
        return None
