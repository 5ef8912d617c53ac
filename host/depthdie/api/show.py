"""The verb `show`."""

from depthdie.api.base import Answer, OpenEncounter, verb
from depthdie.encounter import report


class Show(OpenEncounter):
    @verb
    def show(self) -> Answer:
        """Show the whole encounter."""
        encounter, notices = self.store.read(), self.store.notices()
        places = [
            f"{one.name} is at {report.position_and_height(one)}." for one in encounter.creatures
        ]
        turn = [report.turn_words(encounter)] if encounter.active else []
        return Answer(
            lambda: report.encounter_json(encounter),
            [f"Round {encounter.table.round}.", *turn, *places],
            lambda: [*report.warnings(encounter), *(notice.in_a_shell for notice in notices)],
        )
