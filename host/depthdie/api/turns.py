"""The verbs `init`, `next`, `dismiss`, `shift`, `undo`, `redo` and `log`."""

from depthdie.api.base import Answer, Data, Misuse, OpenEncounter, answer_on_encounter, verb, whole
from depthdie.encounter import areas, depths, fields, history, order, report, turns
from depthdie.encounter.log import UNDONE, Entry
from depthdie.encounter.model import Encounter
from depthdie.errors import Refusal
from depthdie.notation import parse_whole

_NO_LIMIT = -1  # In SQLite.


class Turns(OpenEncounter):
    @verb
    def init(
        self,
        *names_and_numbers: str | float,
        roll: bool = False,
        each: bool = False,
        clear: bool = False,
    ) -> Answer:
        """Set initiative numbers, and start the turn order.

        The highest goes first. A number can have two decimals. Eel stands for Eel1, Eel2 and so on.
        """
        if each and not roll:
            raise Misuse("`each` goes only with `roll`.")
        words = list(map(str, names_and_numbers))
        if len(words) % 2:
            raise Misuse("Give each name with its number, such as: Ila 17 Shark 12")
        pairs = zip(words[::2], words[1::2], strict=True)
        numbers = {name: fields.read_field("init", number) for name, number in pairs}
        with self.store.change() as edit:
            order.set_numbers(edit, numbers, bool(roll), bool(clear), bool(each))
        encounter = edit.encounter
        unchanged = report.turn_words(encounter) if encounter.running else "No order is running."
        return Answer(
            _turn_json(encounter),
            (edit.logged or [unchanged]) + order.order_lines(encounter),
            report.order_warnings(encounter, encounter.fighters),
            edit.remarks,
        )

    @verb
    def next(self, *, round: bool = False, group: bool = False, turn: int | None = None) -> Answer:
        """End the turn, and pass it on if an order is running.

        That creature's climb, the pull checks of turns that have ended, and the blast are cleared.
        Conditions and areas count down.
        """
        with self.store.change() as edit:
            if turn not in (None, edit.encounter.table.turn):
                raise Refusal("That turn has ended already.")
            was = edit.encounter.table.round
            turns.call_next(edit, bool(round), bool(group))
        encounter = edit.encounter
        passed_over = encounter.fighters if encounter.table.round != was else []
        active = encounter.active
        around = [one.name for one in areas.areas_now(encounter) if active and one.holds(active)]
        return Answer(
            _turn_json(encounter) | {"in_areas": around},
            edit.logged,
            report.order_warnings(encounter, passed_over),
        )

    @verb
    def dismiss(self, *names: str, notice: int | None = None) -> Answer:
        """Mark pull checks as made, without ending the turn.

        With no name, it dismisses every check and every notice.
        """
        with self.store.change() as edit:
            if notice is not None:
                turns.dismiss_notices(edit, whole(notice))
            if names or notice is None:
                turns.dismiss(edit, names)
        return answer_on_encounter(edit, "There is nothing to dismiss.")

    @verb
    def shift(self, cubes: int) -> Answer:
        """Move the table top N cubes up, or down if N is negative.

        Use it when the fight drifts toward the edge. Every depth changes, but nobody has climbed.
        """
        with self.store.change() as edit:
            depths.shift(edit, whole(cubes))
        warnings = map(report.off_table_warning, report.off_the_table(edit.encounter))
        return answer_on_encounter(edit, "The table top stays where it is.", warnings)

    @verb
    def undo(
        self, id: int | str | None = None, *, own: bool = False, and_later: bool = False
    ) -> Answer:
        """Take back the last change, or the one with that ID in the log."""
        number = None if id is None else parse_whole(str(id).removeprefix("#"))
        if and_later and number is None:
            raise Misuse("Give the ID of the change to go back to.")
        with self.store.change() as edit:
            if and_later and number is not None:
                entry = history.undo_back_to(edit, number)
            else:
                entry = history.undo(edit, number, bool(own))
        return Answer({"undone": _entry_json(entry)}, edit.logged + (edit.remarks if id else []))

    @verb
    def redo(self) -> Answer:
        """Put back what was last undone."""
        with self.store.change() as edit:
            entry = history.redo(edit)
        return Answer({"redone": _entry_json(entry)}, edit.logged)

    @verb
    def log(self, *, last: int | None = None) -> Answer:
        """List the changes, oldest first."""
        entries = self.store.entries(_NO_LIMIT if last is None else abs(whole(last)))
        width = len(str(entries[-1].id)) + 1 if entries else 0
        lines = [
            f"{f'#{entry.id}':>{width}}  {entry.clock}  "
            f"{'(undone) ' if entry.status == UNDONE else ''}{entry.text}"
            for entry in entries
        ]
        return Answer(
            lambda: {"log": [_entry_json(e) | {"undone": e.status == UNDONE} for e in entries]},
            lines or ["Nothing has happened yet."],
        )


def _turn_json(encounter: Encounter) -> Data:
    return {"round": encounter.table.round} | report.order_json(encounter)


def _entry_json(entry: Entry) -> Data:
    return {"id": entry.id, "time": entry.time, "kind": entry.kind, "text": entry.text}
