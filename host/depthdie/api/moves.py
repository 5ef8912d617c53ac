"""The verbs `up`, `down`, `move` and `float`."""

from depthdie.api.base import Answer, Data, OpenEncounter, answer_on_fighter, names_of, verb, whole
from depthdie.encounter import explain, moves
from depthdie.encounter.model import Fighter
from depthdie.encounter.report import fighter_json, position
from depthdie.encounter.store import Edit
from depthdie.notation import listed, parse_cube
from depthdie.search.budget import Budget


class Moves(OpenEncounter):
    @verb
    def up(self, name: str, cubes: int = 1, *, segment: int | None = None) -> Answer:
        """Swim or fly up N cubes, 1 by default."""
        return self._swim(name, whole(cubes), segment)

    @verb
    def down(self, name: str, cubes: int = 1, *, segment: int | None = None) -> Answer:
        """Swim or fly down N cubes, 1 by default."""
        return self._swim(name, -whole(cubes), segment)

    @verb
    def move(self, name: str, cube: str) -> Answer:
        """Move to a cube. A bare square keeps the depth.

        A serpent's head swims the straightest way there, and its body follows.
        """
        with self.store.change() as edit:
            depth = edit.encounter.named(name).creature.depth
            fighter = moves.move(edit, name, parse_cube(str(cube), bare_depth=depth))
        return _about_move(edit, fighter, f"{fighter.name} is there already.")

    @verb
    def float(self, name: str, cubes: int = 1) -> Answer:
        """Rise N cubes by buoyancy, unless a foe or terrain is in the way.

        Every foe that threatens the creature gets an attack of opportunity.
        """
        with self.store.change() as edit:
            fighter, outcome = moves.drift_up(edit, name, whole(cubes))
        blockers = names_of(outcome.blocked_by)
        unknown = _left_out(edit, fighter)
        data = {
            "blocked_by": blockers,
            "provokes": names_of(outcome.provokes),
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

    def _swim(self, name: str, rise: int, segment: int | None) -> Answer:
        with self.store.change() as edit:
            fighter = moves.swim(edit, name, rise, whole(segment))
        return _about_move(edit, fighter, f"{fighter.name} stays at {position(fighter.creature)}.")


def _about_move(edit: Edit, fighter: Fighter, otherwise: str) -> Answer:
    def data() -> Data:
        budget = Budget()
        provokes = names_of(moves.provokes(edit.encounter, fighter, budget))
        strikes = {"provokes": provokes, "left_out": _left_out(edit, fighter)}
        return fighter_json(fighter) | strikes | explain.cut_short(budget)

    return answer_on_fighter(edit, fighter, otherwise, data)


def _left_out(edit: Edit, fighter: Fighter) -> list[str]:
    """Who has no square, and so can't be tested for a strike: the fighter, or else its foes."""
    foes = [one for one in edit.encounter.creatures if one.team != fighter.team]
    return explain.left_out([fighter.creature]) or explain.left_out(foes)
