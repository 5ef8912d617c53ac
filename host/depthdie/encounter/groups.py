"""Creatures with one stem, such as Eel1 to Eel8, which can share a number and a turn."""

from itertools import takewhile

from depthdie.encounter.model import Encounter, Fighter, stem_of
from depthdie.notation import name_key


def named(encounter: Encounter, name: str) -> list[Fighter]:
    """All with that stem; else one creature; else all of the only stem that starts so."""
    if whole := encounter.find(name):
        return [whole]
    key = name_key(name)
    group = [one for one in encounter.fighters if stem_of(one.name) == key]
    if not (group or encounter.tagged(name)):
        group = encounter.starting(name)
        if len({stem_of(one.name) for one in group}) > 1 or key[-1:].isdigit():
            group = []
    return [one for one in group if not one.creature.terrain] or [encounter.named(name)]


def roll_key(fighter: Fighter) -> tuple[str, str, int]:
    """Equal for those who share a roll for initiative."""
    return stem_of(fighter.name), fighter.team, fighter.init_bonus


def acting(encounter: Encounter) -> list[Fighter]:
    """The active creature, and those with its stem and number who come straight after it."""
    active, rank = encounter.active, encounter.rank
    if not (active and rank):
        return []
    stem = stem_of(active.name)
    later = (one for one in encounter.order if one.has_turn and one.rank > rank)
    mates = takewhile(lambda one: (stem_of(one.name), one.init) == (stem, active.init), later)
    able = takewhile(lambda one: not one.dying, mates)  # Its roll must not be missed.
    return [active, *(one for one in able if one is not active)]
