"""What players may see: on a die, in the SVG, on the screen and on a seat."""

from depthdie.encounter import path
from depthdie.encounter.blasts import blast_in_force
from depthdie.encounter.facts import Progress
from depthdie.encounter.model import Encounter, Fighter, PlacedBlast, Table, name_key
from shared_rules.areas import Area

PARTY = "party"


def seen_by_players(encounter: Encounter, team: str = "", own: int | None = None) -> Encounter:
    """A copy without the secrets. Fields are copied by name, so a new one is secret by default.

    Con, and so a pull check, is there only for those of `team` and for the viewer's `own` creature,
    which is there even if it is hidden. Never send an id: a gap in them shows a hidden creature.
    """
    fighters = {
        id: _seen(one, id == own, bool(team) and name_key(one.team) == name_key(team))
        for id, one in encounter.by_id.items()
        if not one.hidden or id == own
    }
    table = encounter.table
    seen = Table(
        round=table.round,
        shift=table.shift,
        blast=_seen_blast(encounter, fighters),
        active=table.active if table.active in fighters else None,
        rank=table.rank,
        floor=table.floor,
        surface=table.surface,
        rules=table.rules,
        limit=table.limit,
        pull=table.pull,
    )
    return Encounter("", seen, fighters)


def _seen(one: Fighter, is_own: bool, is_theirs: bool) -> Fighter:
    """A copy for players. It has no stored tag, since that may hint at a hidden creature's."""
    seen_path = path.seen_by_players(one.progress.path, is_own)
    seen = Fighter(one.id, one.creature, con=None, init=one.init, init_bonus=one.init_bonus)
    if not (is_own or is_theirs):
        return seen._replace(progress=Progress(path=path.without_feet(seen_path)))
    progress = one.progress._replace(path=seen_path)
    return seen._replace(progress=progress, con=one.con, speed=one.speed)


def _seen_blast(encounter: Encounter, fighters: dict[int, Fighter]) -> PlacedBlast | None:
    """The blast, without a hidden caster. An emanation would show its shape, so is left out."""
    placed = encounter.table.blast
    if placed is None or placed.source is None or placed.source in fighters:
        return placed
    blast = blast_in_force(encounter)
    return None if isinstance(blast, Area) and blast.around else placed._replace(source=None)
