"""What a player may do from a seat. It returns no text, which could name a hidden creature."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

from depthdie.api.base import OpenEncounter
from depthdie.encounter import history, moves, proposals, turns
from depthdie.encounter.edit import Edit
from depthdie.encounter.model import Fighter
from depthdie.encounter.move_record import Move
from depthdie.encounter.path import SEAT
from depthdie.encounter.shown_turn import is_shown_its_turn
from depthdie.errors import Refusal
from depthdie.notation import parse_place

_MOST_ORDERS = 1000


class NotNow(Refusal):
    """A request that the fight does not allow just now."""


def present(fighter: Fighter | None) -> Fighter:
    """Returns a seat's fighter, or refuses if it is not in the fight."""
    if fighter is None:
        raise NotNow("Your creature is not in this fight.")
    return fighter


def move_by(id: int, cubes: Sequence[str]) -> Move:
    return Move(id, way=tuple(map(parse_place, cubes)), by=SEAT)


class Player(OpenEncounter):
    """Each method takes the id of the seat's fighter, and changes that one alone.

    An order's `key` is stored with its change, so that `has_done` holds through a restart.
    """

    def has_done(self, id: int, key: str) -> bool:
        return (id, key) in self.store.query("SELECT fighter, key FROM orders")

    def swim(self, id: int, rise: int, continues: int = 0, key: str = "") -> int:
        """Returns the move's entry. If it `continues` that entry's move, the two become one."""
        with self._change(id, key) as (edit, _):
            if continues and (earlier := history.withdraw(edit, id, continues)):
                rise += earlier.legs[0].offsets[0][2]
            return moves.apply(edit, Move(id, rise, by=SEAT))[1]

    def move(self, id: int, cubes: Sequence[str], key: str = "") -> None:
        with self._change(id, key) as (edit, _):
            moves.apply(edit, move_by(id, cubes))

    def propose(self, id: int, aim: proposals.Aim, key: str = "") -> None:
        with self._change(id, key) as (edit, fighter):
            proposals.propose(edit, fighter, proposals.aimed(fighter, aim))

    def take_back(self, id: int, key: str = "") -> None:
        with self._change(id, key) as (edit, fighter):
            last = next(history.last_moves(edit, id), None)
            if last and fighter.progress.take_backs and not turns.is_idle(edit.encounter, fighter):
                with suppress(Refusal):  # After a `shift`, its start may be past the limit.
                    return history.take_back(edit, last[0].id, f"{fighter.name}'s seat")
            raise NotNow("There is no move of yours that can still be taken back.")

    def end_turn(self, id: int, key: str = "") -> None:
        """As OK on its die: a pull check that is due stays due."""
        with self._change(id, key) as (edit, fighter):
            if edit.encounter.running and not is_shown_its_turn(edit.encounter, fighter):
                raise NotNow("It is not your turn.")
            turns.end_own_turn(edit, fighter, f"{fighter.name}'s turn ended from its seat.")

    @contextmanager
    def _change(self, id: int, key: str) -> Iterator[tuple[Edit, Fighter]]:
        with self.store.change() as edit:
            edit.by = SEAT
            if key:
                newest = edit.db.execute("INSERT INTO orders VALUES (?, ?)", (id, key)).lastrowid
                edit.db.execute("DELETE FROM orders WHERE rowid <= ? - ?", (newest, _MOST_ORDERS))
            yield edit, present(edit.encounter.by_id.get(id))
