"""What a paired die should hold: its creature's state, and the neighbourhood around it."""

import unicodedata
from binascii import crc32
from typing import Any

from depthdie.encounter.blasts import blast_in_force
from depthdie.encounter.model import Encounter, Fighter, Pairing
from depthdie.encounter.players import seen_by_players
from depthdie.link.moves import carried_by, square_of
from depthdie.link.neighbours import neighbours
from shared_rules.areas import SHAPES
from shared_rules.creature import Creature
from shared_rules.rule_sets import ENDLESS_BLUE
from shared_rules.wire.line import check_of, encode
from shared_rules.wire.messages import ACTIVE, CLIMB, COUNT, MAX_NEIGHBOURS, UP_NEXT, WAITING
from shared_rules.wire.scene import blast_text, creature_fields, scene_sum

_OWN_NAME_LENGTH = 20
_NEIGHBOUR_NAME_LENGTH = 14
_ROUNDS_PER_FIGHT = 10_000
_SPELT_OUT = str.maketrans(
    {"ß": "ss", "æ": "ae", "Æ": "AE", "ø": "o", "Ø": "O", "ł": "l", "Ł": "L", "\u2019": "'"}
)


def die_name(name: str, length: int) -> str:
    """As near as the die's ASCII font can spell it. A number at its end survives shortening."""
    letters = unicodedata.normalize("NFKD", name.translate(_SPELT_OUT))
    plain = "".join(c if " " <= c <= "~" else "?" for c in letters if not unicodedata.combining(c))
    if len(plain) <= length:
        return plain
    number = plain[len(plain.rstrip("0123456789")) :][-4:]
    return plain[: length - len(number)] + number


def state_fields(
    encounter: Encounter, fighter: Fighter, pairing: Pairing, is_old: bool = False
) -> dict[str, Any]:
    """`rev` stands for all the rest: a die that echoes it needs none of them again.

    A die that `is_old` knows only the default rules. With no Con, it calls for no pull check.
    """
    table, index = encounter.table, pairing.segment - 1
    first, last = carried_by(fighter, pairing)
    depth = fighter.anchors[index][2]
    peak = max(fighter.peaks[first : last + 1])
    if encounter.running and fighter.pull_check:  # It outlasts the player's OK on the die too.
        peak = fighter.top
    fields = {
        "token": pairing.token,
        "name": die_name(fighter.name, _OWN_NAME_LENGTH),
        "segment": pairing.segment if fighter.creature.body else None,
        "con": None if is_old and not table.pull else fighter.con,
        "depth": depth,
        "climb": min(fighter.climbs[index], CLIMB[1]),
        "peak": min(peak, CLIMB[1]),
        "turn": table.turn,
        "round": (table.fight * _ROUNDS_PER_FIGHT + table.round) & COUNT[1],
        "shift": table.shift,
        "order": _place_in_order(encounter, fighter),
        "square": square_of(fighter, pairing),
    }
    if encounter.rules is not ENDLESS_BLUE and not is_old:
        fields |= {"rules": table.rules, "limit": table.limit, "pull": table.pull}
    # A die knows one depth, so its bounds allow for the other layers of the cubes that it moves.
    moved = [cube[2] for cube in fighter.anchors[first : last + 1]]
    low, high = min(moved), max(moved) if fighter.creature.body else fighter.creature.high[2]
    for bound, at, layer in (("floor", table.floor, low), ("surface", table.surface, high)):
        fields[bound] = None if at is None else at + depth - layer
    return fields | {"rev": crc32(repr(fields).encode()) & COUNT[1] or 1}


def has_default_geometry(encounter: Encounter) -> bool:
    return (encounter.table.rules, encounter.table.limit) == ENDLESS_BLUE.settings[:2]


def _without_a_square(fighter: Fighter) -> Fighter:
    was = fighter.creature
    creature = Creature(
        was.name, was.team, was.size, was.at, placed=False, span=was.span, body=was.body
    )
    return fighter._replace(creature=creature)


def _place_in_order(encounter: Encounter, fighter: Fighter) -> int | None:
    """A hidden creature is passed over in saying who is next, or the gap would give it away."""
    table = encounter.table
    if not encounter.running:
        return None
    if table.active == fighter.id:
        return ACTIVE
    return UP_NEXT if encounter.after(table.rank, fighter.hidden) is fighter else WAITING


class Neighbourhood:
    """The lines that give one die its scene. A creature keeps its slot, so a move is one line."""

    def __init__(self, die: str) -> None:
        self.lines: dict[int, bytes] = {}  # By slot.
        self.closing = b""  # The `scene` line.
        self._die = die
        self._slots: dict[int, int] = {}  # By fighter.
        self._teams: dict[object, int] = {}
        self._made: dict[int, tuple[Creature, bytes]] = {}
        self._made_from: object = None

    def update(
        self, encounter: Encounter, me: Fighter, pairing: Pairing, is_old: bool = False
    ) -> None:
        """A die that `is_old` is told nothing that it would answer wrongly."""
        if (encounter, is_old) == self._made_from:
            return
        self._made_from = (encounter, is_old)
        seen = seen_by_players(encounter, own=me.id)
        blast, placed = blast_in_force(seen), seen.table.blast
        if is_old and not has_default_geometry(encounter):
            me, blast = _without_a_square(me), None  # It then has no neighbours.
        elif is_old and blast and blast.shape not in SHAPES:
            blast = None
        near, cut_short = neighbours(seen, me)
        slots = {one.id: self._slots[one.id] for one in near if one.id in self._slots}
        free = iter(sorted(set(range(1, MAX_NEIGHBOURS + 1)) - set(slots.values())))
        slots |= {id: next(free) for id in sorted(one.id for one in near) if id not in slots}
        self._slots = slots
        self.lines = {0: self._line(0, me.creature)}
        self.lines |= {
            slot: self._line(slot, encounter.by_id[id].creature) for id, slot in slots.items()
        }
        first, last = carried_by(me, pairing)
        fields = {
            "token": pairing.token,
            "sum": scene_sum(map(check_of, self.lines.values())),
            "cut": cut_short,
            "first": first or None,
            "last": last or None,
            "blast": blast and blast_text(blast),
            "spared": bool(placed and placed.source == me.id),
        }
        self.closing = encode(self._die, "scene", fields)

    def _line(self, slot: int, creature: Creature) -> bytes:
        made = self._made.get(slot)
        if made is None or made[0] is not creature:
            # Terrain has a team of its own there, so that it stops anybody's float.
            side = None if creature.terrain else creature.team
            team = self._teams.setdefault(side, len(self._teams))
            fields = creature_fields(
                creature, die_name(creature.name, _NEIGHBOUR_NAME_LENGTH), team
            )
            made = self._made[slot] = (
                creature,
                encode(self._die, "near", {"slot": slot, **fields}),
            )
        return made[1]
