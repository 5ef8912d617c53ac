"""What a player may do from a seat. It returns no text, which could name a hidden creature."""

from collections.abc import Iterator
from contextlib import contextmanager

from depthdie.api.base import OpenEncounter
from depthdie.encounter import moves, order
from depthdie.encounter.history import BEFORE_THE_END
from depthdie.encounter.model import Fighter
from depthdie.encounter.store import NEXT, NOTED, TURN_END, Edit
from depthdie.errors import Refusal
from depthdie.notation import parse_cube
from shared_rules import RuleError


class NotNow(Refusal):
    """A request that the fight does not allow just now."""


def present(fighter: Fighter | None) -> Fighter:
    """Returns a seat's fighter, or refuses if it is not in the fight."""
    if fighter is None:
        raise NotNow("Your creature is not in this fight.")
    return fighter


class Player(OpenEncounter):
    """Each method takes the id of the seat's fighter, and changes that one alone."""

    def swim(self, id: int, rise: int, turn: int) -> None:
        """`turn` is the one in which the player tapped. The GM may have ended it since."""
        with self._change(id) as (edit, fighter):
            moved = moves.swim(edit, fighter.name, rise)
            if rise and turn != edit.encounter.table.turn:
                edit.encounter.put(moved.turn_ended())
                edit.log(TURN_END, fighter.name + BEFORE_THE_END, NOTED)

    def move(self, id: int, cube: str) -> None:
        with self._change(id) as (edit, fighter):
            moves.move(edit, fighter.name, parse_cube(cube, bare_depth=fighter.creature.depth))

    def end_turn(self, id: int) -> None:
        """As OK on its die: a pull check that is due stays due."""
        with self._change(id) as (edit, fighter):
            encounter, words = edit.encounter, f"{fighter.name}'s turn ended from its seat."
            if encounter.running and encounter.table.active != id:
                raise NotNow("It is not your turn.")
            if encounter.running:
                edit.log(NEXT, f"{words} {order.pass_turn(encounter)}")
            elif fighter.turn_ended() != fighter:
                encounter.put(fighter.turn_ended())
                edit.log(TURN_END, words, NOTED)

    @contextmanager
    def _change(self, id: int) -> Iterator[tuple[Edit, Fighter]]:
        with self.store.change() as edit:
            edit.by_seat = True
            try:
                yield edit, present(edit.encounter.by_id.get(id))
            except RuleError as error:
                raise Refusal(str(error)) from error
