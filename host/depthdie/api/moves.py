"""The verbs `up`, `down`, `move`, `float` and `both`."""

from depthdie.api.base import (
    Answer,
    Data,
    Misuse,
    OpenEncounter,
    answer_on_encounter,
    answer_on_fighter,
    names_of,
    verb,
    whole,
)
from depthdie.encounter import explain, moves
from depthdie.encounter.edit import Edit
from depthdie.encounter.model import Fighter
from depthdie.encounter.moves import Move, Outcome
from depthdie.encounter.overruled import count_both
from depthdie.encounter.path import FLOAT, FORCED, OWN, TELEPORT
from depthdie.encounter.report import fighter_json, position, pull_warning
from depthdie.encounter.strikes import strikes
from depthdie.notation import listed, parse_place
from shared_rules.buoyancy import Float


class Moves(OpenEncounter):
    @verb
    def up(
        self, name: str, cubes: int = 1, *, segment: int | None = None, forced: bool = False
    ) -> Answer:
        """Swim or fly up N cubes, 1 by default."""
        why = FORCED if forced else OWN
        return self.make(Move(0, whole(cubes), why=why, segment=whole(segment)), name)

    @verb
    def down(
        self, name: str, cubes: int = 1, *, segment: int | None = None, forced: bool = False
    ) -> Answer:
        """Swim or fly down N cubes, 1 by default."""
        return self.up(name, -whole(cubes), segment=segment, forced=forced)

    @verb
    def move(
        self, name: str, cube: str, *more: str, forced: bool = False, teleport: bool = False
    ) -> Answer:
        """Move to a cube, or by each of several in turn. A bare square keeps the depth.

        A serpent's head swims the straightest way there, and its body follows.
        """
        if forced and teleport:
            raise Misuse("Give only one of `forced` and `teleport`.")
        way = tuple(parse_place(str(each)) for each in (cube, *more))
        why = FORCED if forced else TELEPORT if teleport else OWN
        return self.make(Move(0, way=way, why=why), name)

    @verb
    def float(self, name: str, cubes: int = 1) -> Answer:
        """Rise N cubes by buoyancy, unless a foe or terrain is in the way.

        Every foe that threatens the creature gets an attack of opportunity.
        """
        return self.make(Move(0, whole(cubes), why=FLOAT), name)

    @verb
    def both(self, *names: str) -> Answer:
        """Make a move count after all, when a die that was out of touch has overruled it."""
        with self.store.change() as edit:
            count_both(edit, names)
        checks = [pull_warning(one) for one in edit.encounter.fighters if one.pull_check]
        return answer_on_encounter(edit, warnings=checks)

    def make(self, move: Move, name: str | None = None) -> Answer:
        """Stores a move that a front end has put together. With a `name`, it is that creature's."""
        with self.store.change() as edit:
            if name is not None:
                move = move._replace(fighter=edit.encounter.named(name).id)
            [outcome], _ = moves.apply(edit, move)
        if outcome.floated:
            return _about_float(edit, outcome.fighter, outcome.floated)
        return _about_move(edit, outcome, is_to_a_cube=bool(move.way))


def _about_move(edit: Edit, outcome: Outcome, is_to_a_cube: bool) -> Answer:
    fighter = outcome.fighter

    def data() -> Data:
        foes, cut_short = strikes(edit.encounter, fighter)
        more = {"provokes": names_of(foes), "left_out": _left_out(edit, fighter)}
        return fighter_json(fighter) | more | ({"cut_short": True} if cut_short else {})

    stayed = "is there already" if is_to_a_cube else f"stays at {position(fighter.creature)}"
    return answer_on_fighter(edit, fighter, f"{fighter.name} {stayed}.", data)


def _about_float(edit: Edit, fighter: Fighter, floated: Float) -> Answer:
    blockers, unknown = names_of(floated.blocked_by), _left_out(edit, fighter)
    data = {
        "blocked_by": blockers,
        "provokes": names_of(floated.provokes),
        "depth": fighter.creature.depth,
        "left_out": unknown,
    }
    stayed = f"{fighter.name} stays at {position(fighter.creature)}."
    if blockers:
        are = "is" if len(blockers) == 1 else "are"
        stayed = f"{fighter.name} can't float: {listed(blockers)} {are} directly above."
    answer = answer_on_fighter(edit, fighter, stayed, data)
    answer.lines += explain.left_out_lines(unknown)
    return answer


def _left_out(edit: Edit, fighter: Fighter) -> list[str]:
    """Who has no square, and so can't be tested for a strike: the fighter, or else its foes."""
    foes = [one for one in edit.encounter.creatures if one.team != fighter.team]
    return explain.left_out([fighter.creature]) or explain.left_out(foes)
