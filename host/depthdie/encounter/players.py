"""What players may see: on a die, in the SVG, on the screen and on a seat."""

from collections.abc import Iterator

from depthdie.encounter import areas, path, riders
from depthdie.encounter.conditions import as_shown
from depthdie.encounter.effects import LastingArea, PlacedBlast, Timer
from depthdie.encounter.facts import Progress
from depthdie.encounter.model import Encounter, Fighter, Table
from depthdie.encounter.shown_turn import shown_table
from depthdie.encounter.tags import assign_tags
from depthdie.encounter.teams import assign_looks
from depthdie.notation import name_key
from shared_rules.creature import Creature
from shared_rules.wire.scene import blast_text


def seen_by_players(encounter: Encounter, team: str = "", own: int | None = None) -> Encounter:
    """A copy without the secrets. Fields are copied by name, so a new one is secret by default.

    Con, and so a pull check, is there only for those of `team` and for the viewer's `own` creature,
    which is there even if it is hidden, and alone has hit points. Never send an id: a gap in them
    shows a hidden creature.
    """
    table, everybody = shown_table(encounter, own), encounter.fighters
    tags, looks = assign_tags(everybody), assign_looks(everybody)
    is_round_early = table.round != encounter.table.round
    visible = {one.id for one in everybody if not one.hidden or one.id == own}
    mount = riders.leader_of(encounter, encounter.by_id[own]).id if own and own in visible else None
    shown_areas = tuple(_seen_areas(encounter, visible))
    names, fighters = {area.name for area in shown_areas}, {}

    def is_known(entering: path.Entering) -> bool:
        return entering[0] in visible and entering[1] in names

    for one in (one for one in everybody if one.id in visible):
        if is_round_early and not one.has_turn:  # It starts afresh with each round.
            one = one._replace(progress=one.progress._replace(path=(), climbs=()))
        if one.carrier and one.carrier not in visible:
            one = riders.freed(one)
        is_theirs = one.id in (own, mount) or (bool(team) and name_key(one.team) == name_key(team))
        seen = _seen(
            one, path.seen_by_players(one.progress.path, one.id == own, is_known), is_theirs
        )
        if one.id == own:
            seen = seen._replace(hp=one.hp, max_hp=one.max_hp, temp_hp=one.temp_hp)
        fighters[one.id] = seen._replace(tag=tags[one.id], look=looks.get(name_key(one.team)))
    blast = table.blast
    seen_table = Table(
        fight=table.fight,
        round=table.round,
        shift=table.shift,
        blast=blast._replace(source=None) if blast and blast.source not in fighters else blast,
        active=table.active,
        rank=table.rank,
        floor=table.floor,
        surface=table.surface,
        ground=table.ground,
        rules=table.rules,
        limit=table.limit,
        pull=table.pull,
        areas=shown_areas,
    )
    return Encounter("", seen_table, fighters)


def known_to(caster: Fighter, encounter: Encounter) -> list[Creature]:
    """Those that it can aim at or round. One of the party knows nothing of hidden foes."""
    fighters = encounter.fighters
    return [f.creature for f in fighters if not (caster.of_party and f.hidden and not f.of_party)]


def _seen_areas(encounter: Encounter, visible: set[int]) -> Iterator[LastingArea]:
    """The emanation of a hidden creature is shown where it is now, with no source."""
    for area in (one for one in areas.areas_now(encounter) if not one.stored.secret):
        blast = area.stored.blast
        if area.source and area.source not in visible:
            blast = PlacedBlast(blast_text(area.shape), None, encounter.table.shift)
        yield LastingArea(area.name, blast, timer=_rounds_alone(area.stored.timer))


def _rounds_alone(timer: Timer | None) -> Timer | None:
    """The turn that it goes by may be a hidden creature's."""
    return Timer(timer.rounds) if timer else None


def _seen(one: Fighter, seen_path: path.Path, is_theirs: bool) -> Fighter:
    one = as_shown(one)
    seen = Fighter(
        one.id,
        one.creature,
        conditions=tuple(each._replace(timer=_rounds_alone(each.timer)) for each in one.conditions),
        carrier=one.carrier,
        shared_span=one.shared_span,
        con=None,
        span=one.span,
        threatens=one.threatens,
        init=one.init,
        init_bonus=one.init_bonus,
        set_down=one.creature.down and not one.dying,
    )
    if not is_theirs:
        return seen._replace(progress=Progress(path=path.without_feet(seen_path)))
    progress = one.progress._replace(path=seen_path)
    return seen._replace(progress=progress, con=one.con, speed=one.speed)
