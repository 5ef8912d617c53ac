"""Moves that have not settled, on a die or on the keys, and the encounter as they leave it."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from depthdie.api import Answer, Fight
from depthdie.encounter.model import Encounter
from depthdie.encounter.preview import Preview
from depthdie.encounter.sheet import check_on_map
from depthdie.errors import Refusal
from depthdie.link.moves import carried_by
from depthdie.notation import square_name


def with_presses(encounter: Encounter, pressed: Mapping[str, int]) -> Encounter:
    shown = encounter.copy() if pressed else encounter
    for device, depth in pressed.items():
        if held := shown.holder_of(device):
            fighter, pairing = held
            rise = depth - fighter.anchors[pairing.segment - 1][2]
            shown.put(fighter.swum(fighter.creature.risen(rise, *carried_by(fighter, pairing))))
    return shown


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
        fight = Fight(Preview(Path(), encounter))
        return self.make(fight), fight.store.read()
