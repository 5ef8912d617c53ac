"""The fields of `pair` and `state`, which tell a die about its own creature."""

import unicodedata
from binascii import crc32
from typing import Any

from depthdie.encounter.model import Encounter, Fighter, Pairing, Table
from depthdie.encounter.shown_turn import shown_after, shown_table, ticket
from depthdie.notation import stem_and_number
from shared_rules.rule_sets import ENDLESS_BLUE
from shared_rules.wire.messages import ACTIVE, CLIMB, COUNT, DYING, UP_NEXT, WAITING

_NAME_LENGTH = 20
_ROUNDS_PER_FIGHT = 10_000
_SPELT_OUT = str.maketrans(
    {"ß": "ss", "æ": "ae", "Æ": "AE", "ø": "o", "Ø": "O", "ł": "l", "Ł": "L", "\u2019": "'"}
)


def die_name(name: str, length: int) -> str:
    """The name in ASCII, for the die's font. If it is cut short, a number at its end is kept."""
    letters = unicodedata.normalize("NFKD", name.translate(_SPELT_OUT))
    plain = "".join(c if " " <= c <= "~" else "?" for c in letters if not unicodedata.combining(c))
    if len(plain) <= length:
        return plain
    number = stem_and_number(plain)[1][-4:]
    return plain[: length - len(number)] + number


def state_fields(encounter: Encounter, fighter: Fighter, pairing: Pairing) -> dict[str, Any]:
    """`rev` is a checksum of the rest, so a die that quotes it is up to date."""
    table = shown_table(encounter, fighter.id)
    index, progress = pairing.segment - 1, fighter.progress
    depth, peak = fighter.anchors[index][2], progress.peak
    if encounter.running and fighter.pull_check:  # The die shows it after the player's OK too.
        peak = fighter.top
    fields = {
        "token": pairing.token,
        "name": die_name(fighter.name, _NAME_LENGTH),
        "segment": pairing.segment if fighter.creature.body else None,
        "con": fighter.con,
        "depth": depth,
        "climb": min(progress.climb_of(index), CLIMB[1]),
        "peak": min(peak, CLIMB[1]),
        "turn": progress.turn & COUNT[1],
        "legs": len(progress.path) or None,
        "back": progress.rise_to_take_back(index) or None,
        "round": (table.fight * _ROUNDS_PER_FIGHT + table.round) & COUNT[1],
        "shift": table.shift,
        "order": _place_in_order(encounter, table, fighter),
        "ticket": ticket(table, fighter.hidden) if table.active == fighter.id else None,
    }
    if encounter.rules is not ENDLESS_BLUE:
        fields |= {"rules": table.rules, "limit": table.limit, "pull": table.pull}
    # A die knows one depth, so its bounds allow for the other layers of the cubes that it moves.
    moved = [fighter.anchors[each][2] for each in fighter.anchors_of(pairing)]
    low, high = min(moved), max(moved) if fighter.creature.body else fighter.creature.high[2]
    for bound, at, layer in (("floor", table.floor, low), ("surface", table.surface, high)):
        fields[bound] = None if at is None else at + depth - layer
    return fields | {"rev": crc32(repr(fields).encode()) & COUNT[1] or 1}


def _place_in_order(encounter: Encounter, shown: Table, fighter: Fighter) -> int | None:
    if not encounter.running:
        return None
    if shown.active == fighter.id:
        return DYING if fighter.dying else ACTIVE
    return UP_NEXT if shown_after(encounter, shown.rank, fighter.id) is fighter else WAITING
