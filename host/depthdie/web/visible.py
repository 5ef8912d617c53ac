"""What one link sees. Every reply is made from this, and never from the GM's encounter."""

from functools import cached_property

from depthdie.encounter import report
from depthdie.encounter.model import Encounter, Fighter
from depthdie.encounter.players import seen_by_players
from depthdie.encounter.seats import SCREEN, Seat
from depthdie.views.scene import Scene
from shared_rules.depth import pull_due


class Visible:
    """`own` is None for the screen, and for a seat whose creature is not in this fight."""

    def __init__(self, encounter: Encounter, seat: Seat, team: str) -> None:
        fighter = None if seat == SCREEN else seat.fighter(encounter)
        id = fighter.id if fighter else None
        self.encounter = seen_by_players(encounter, team if seat == SCREEN else "", id)
        for one in self.encounter.fighters:
            if not (encounter.running or pull_due(one.progress.peak, one.con)):
                # As on a die, the end of its turn takes the warning away. The GM still has it.
                self.encounter.put(one._replace(progress=one.progress._replace(peak=0, due=0)))
        self.own: Fighter | None = self.encounter.by_id.get(id or 0)

    @cached_property
    def scene(self) -> Scene:
        return Scene(self.encounter)

    def warnings(self, fighters: list[Fighter]) -> list[str]:
        fighters = [one for one in fighters if not one.creature.terrain]
        return [
            *(report.pull_warning(one) for one in fighters if one.pull_check),
            *(report.off_table_warning(one) for one in fighters if one.creature.off_table),
            *report.bound_warnings(fighters, self.encounter.table),
        ]
