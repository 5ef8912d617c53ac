"""Lasting areas in words."""

from collections.abc import Sequence

from depthdie.encounter import blasts
from depthdie.encounter.areas import AreaNow
from depthdie.encounter.explain import left_out
from depthdie.encounter.model import Encounter, Fighter
from depthdie.encounter.names import who
from depthdie.encounter.timers import timer_words
from depthdie.notation import roll_call


def area_line(encounter: Encounter, area: AreaNow, inside: Sequence[Fighter]) -> str:
    """For the GM: the area, and who is `inside` it."""
    names = who(inside) or "nobody"
    if not area.is_sure:
        return f"{area_words(encounter, area)}. At its depth: {names}."
    unknown = roll_call(left_out(encounter.creatures))
    return f"{area_words(encounter, area)}. Inside: {names}." + (
        unknown and f" With no square: {unknown}."
    )


def area_words(encounter: Encounter, area: AreaNow) -> str:
    """Such as `Cloud, a 20-ft sphere at E5, for 2 rounds, until Ila's turn starts`."""
    stored, shape = area.stored, blasts.blast_words(area.shape)
    if source := encounter.by_id.get(area.source or 0):
        shape = f"{area.feet}-ft emanation from {source.name}"
    lasts = timer_words(encounter, stored.timer)
    return f"{area.name}, a {'secret ' * stored.secret}{shape}{lasts}"
