"""A move on the keys that has not settled, and the encounter as it would leave it."""

from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from depthdie.api import Answer, Fight
from depthdie.encounter.model import Encounter
from depthdie.encounter.preview import Preview
from depthdie.encounter.sheet import check_on_map
from depthdie.errors import Refusal
from depthdie.notation import square_name


class Draft(NamedTuple):
    """The GM's move. As on a die, presses that follow each other closely are one move."""

    fighter: int
    segment: int | None = None  # Only this cube of a serpent rises.
    square: tuple[int, int] | None = None
    rise: int = 0
    floats: bool = False

    def make(self, fight: Fight) -> Answer:
        fighter = fight.store.read().by_id.get(self.fighter)
        if fighter is None:
            raise Refusal("That creature has just been removed.")
        if self.square:
            to = (*self.square, fighter.creature.depth + self.rise)
            creature = fighter.creature
            check_on_map(creature.moved((to,) if creature.body else to))  # Or it has no name.
            return fight.move(fighter.name, f"{square_name(to)}{to[2]:+d}")
        if self.floats:
            return fight.float(fighter.name, self.rise)
        return fight.up(fighter.name, self.rise, segment=self.segment)

    def preview(self, encounter: Encounter) -> tuple[Answer, Encounter]:
        return _preview(self, encounter)


@lru_cache(maxsize=2)  # One key asks for the same preview several times.
def _preview(draft: Draft, encounter: Encounter) -> tuple[Answer, Encounter]:
    fight = Fight(Preview(Path(), encounter))
    return draft.make(fight), fight.store.read()
