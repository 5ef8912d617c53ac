"""Lasting areas in words."""

from depthdie.encounter import areas, blasts
from depthdie.encounter.areas import AreaNow
from depthdie.encounter.explain import left_out
from depthdie.encounter.model import Encounter
from depthdie.encounter.timers import timer_words
from depthdie.notation import roll_call


def area_lines(encounter: Encounter) -> list[str]:
    """For the GM: each area, and who is in it."""
    return [
        f"{area_words(encounter, area)}. {_inside_words(encounter, area)}"
        for area in areas.areas_now(encounter)
    ]


def area_words(encounter: Encounter, area: AreaNow, for_gm: bool = True) -> str:
    """Such as `Cloud, a 20-ft sphere at E5, for 2 rounds, until Ila's turn starts`."""
    stored, shape = area.stored, blasts.blast_words(area.shape, for_gm)
    if source := encounter.by_id.get(area.source or 0):
        shape = f"{area.feet}-ft emanation from {source.name}"
    lasts = timer_words(encounter, stored.timer)
    return f"{area.name}, a {'secret ' * stored.secret}{shape}{lasts}"


def _inside_words(encounter: Encounter, area: AreaNow) -> str:
    names = roll_call(one.name for one in areas.inside(encounter, area))
    if not area.is_sure:
        return f"At its depth: {names or 'nobody'}."
    unknown = roll_call(left_out(encounter.creatures))
    return f"Inside: {names or 'nobody'}." + f" With no square: {unknown}." * bool(unknown)
