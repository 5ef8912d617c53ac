"""What a die with the firmware of 0.1.0 would answer wrongly, and so is not sent."""

from typing import NamedTuple

from depthdie.encounter.blasts import blast_in_force
from depthdie.encounter.model import Encounter
from shared_rules.areas import SHAPES
from shared_rules.rule_sets import ENDLESS_BLUE
from shared_rules.wire.line import Message
from shared_rules.wire.messages import RULE_SETS


class Withheld(NamedTuple):
    rules: bool = False
    con: bool = False  # With no Con, the die calls for no pull check.
    square: bool = False  # With no square, the die has no neighbours and shows no flanks.
    blast: bool = False

    @property
    def words(self) -> str:
        """For the GM, to follow "does not know". Empty if the players would miss nothing."""
        if self.square:
            return "these rules, so it shows no flanks or blasts, and keeps its own limit and ruler"
        return "emanations or cubes, so it does not show them" if self.blast else ""


def withheld_from(hello: Message, encounter: Encounter) -> Withheld:
    if (hello["knows"] or 0) & RULE_SETS:
        return Withheld()
    table, blast = encounter.table, blast_in_force(encounter)
    other_geometry = (table.rules, table.limit) != ENDLESS_BLUE.settings[:2]
    other_shape = blast is not None and blast.shape not in SHAPES
    return Withheld(True, not table.pull, other_geometry, other_geometry or other_shape)
