"""The `near` and `scene` lines, which tell a paired die who is around its creature."""

from functools import lru_cache

from depthdie.encounter.areas import blast_in_force
from depthdie.encounter.model import Encounter, Fighter, Pairing
from depthdie.encounter.players import seen_by_players
from depthdie.link.die_areas import area_layers
from depthdie.link.die_state import die_name
from depthdie.link.neighbours import neighbours
from shared_rules.creature import Creature
from shared_rules.wire.line import check_of, encode
from shared_rules.wire.messages import MAX_NEIGHBOURS
from shared_rules.wire.scene import blast_text, creature_fields, scene_sum

_NAME_LENGTH = 14


class SceneLines:
    """For one die. A creature keeps its slot, so its move changes only one line."""

    def __init__(self, die: str) -> None:
        self.lines: dict[int, bytes] = {}  # The `near` lines, by slot.
        self.closing = b""  # The `scene` line.
        self._die = die
        self._slots: dict[int, int] = {}  # By fighter.
        self._cut_short = False
        self._teams: dict[object, int] = {}
        self._encoded: dict[int, tuple[Creature, bytes]] = {}  # By slot.
        self._chosen_from: object = None

    def update(self, encounter: Encounter, me: Fighter, pairing: Pairing) -> None:
        seen, creatures = _seen(encounter, me.id if me.hidden else None)
        me = seen.by_id[me.id]._replace(dice=me.dice)  # Its player is told no secret of it either.
        if (creatures, me.creature) != self._chosen_from:
            self._chosen_from = (creatures, me.creature)
            self._fill_slots(seen, me)
        blast, placed = blast_in_force(seen), seen.table.blast
        carried = me.anchors_of(pairing)
        fields = {
            "token": pairing.token,
            "sum": scene_sum(map(check_of, self.lines.values())),
            "cut": self._cut_short,
            "first": carried[0] or None,
            "last": carried[-1] or None,
            "blast": blast and blast_text(blast),
            "spared": bool(placed and placed.source == me.id),
            "areas": area_layers(seen, me, pairing) or None,
        }
        self.closing = encode(self._die, "scene", fields)

    def _fill_slots(self, seen: Encounter, me: Fighter) -> None:
        near, self._cut_short = neighbours(seen, me)
        slots = {one.id: self._slots[one.id] for one in near if one.id in self._slots}
        free = iter(sorted(set(range(1, MAX_NEIGHBOURS + 1)) - set(slots.values())))
        slots |= {id: next(free) for id in sorted(one.id for one in near) if id not in slots}
        self._slots = slots
        self.lines = {0: self._line(0, me.creature)}
        self.lines |= {
            slot: self._line(slot, seen.by_id[id].creature) for id, slot in slots.items()
        }

    def _line(self, slot: int, creature: Creature) -> bytes:
        if slot not in self._encoded or self._encoded[slot][0] is not creature:
            # On a die, terrain has a team of its own, so that it stops anybody's float.
            side = None if creature.terrain else creature.team
            team = self._teams.setdefault(side, len(self._teams))
            fields = creature_fields(creature, die_name(creature.name, _NAME_LENGTH), team)
            self._encoded[slot] = creature, encode(self._die, "near", {"slot": slot, **fields})
        return self._encoded[slot][1]


@lru_cache(maxsize=4)
def _seen(encounter: Encounter, hidden_own: int | None) -> tuple[Encounter, dict[int, Creature]]:
    """What a die's player may see, and its creatures by id. Most dice share one answer."""
    seen = seen_by_players(encounter, own=hidden_own)
    return seen, {id: one.creature for id, one in seen.by_id.items()}
