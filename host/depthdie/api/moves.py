"""The verbs `up`, `down`, `move`, `float`, `both`, `carry`, `drop` and `fall`."""

from collections.abc import Sequence
from functools import partial

from depthdie.api.base import (
    Answer,
    Data,
    Misuse,
    OpenEncounter,
    answer_on_encounter,
    names_of,
    verb,
    whole,
)
from depthdie.encounter import carrying, explain, falls, moves, report, riders
from depthdie.encounter.edit import Edit
from depthdie.encounter.model import Fighter
from depthdie.encounter.move_record import Move, Outcome
from depthdie.encounter.overruled import count_both
from depthdie.encounter.path import FALL, FLOAT, FORCED, OWN, TELEPORT, Entering
from depthdie.encounter.report import fighter_json, position, pull_warning
from depthdie.encounter.strikes import strikes
from depthdie.errors import Refusal
from depthdie.notation import listed, parse_place
from shared_rules.buoyancy import Float
from shared_rules.space import FEET_PER_CUBE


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

    @verb
    def carry(self, carrier: str, *names: str) -> Answer:
        """Have one creature carry others: riders, or victims.

        They share its space, and move with it. Moving one of its team moves both, and moving any
        other frees that one.
        """
        if not names:
            raise Misuse("Name the carrier, and then those that it carries.")
        with self.store.change() as edit:
            encounter = edit.encounter
            carrying.carry(edit, encounter.named(carrier), encounter.all_named(names))
        return answer_on_encounter(edit, "They are carried already.")

    @verb
    def drop(self, *names: str) -> Answer:
        """Free those that are carried, where they are. A carrier drops all that it carries."""
        with self.store.change() as edit:
            carrying.drop(edit, edit.encounter.all_named(names))
        warnings = falls.fall_warnings(edit.encounter, edit.encounter.fighters)
        return answer_on_encounter(edit, "Nobody was named.", warnings)

    @verb
    def fall(self, *names: str) -> Answer:
        """Drop a creature to the ground, and give the damage to roll.

        With no name, all fall that are down or prone in the air.
        """
        with self.store.change() as edit:
            encounter = edit.encounter
            named = encounter.all_named(names) or falls.due_to_fall(encounter, encounter.fighters)
            if not named:
                raise Refusal("Nobody is down or prone in the air. Name the one that falls.")
            along = {one.id for one in riders.carried(encounter, *named)}
            high = (one for one in named if one.id not in along)
            falling = [Move(f.id, why=FALL) for f in high if falls.cubes_to_fall(encounter, f)]
            outcomes, _ = moves.apply(edit, *falling) if falling else ([], 0)
        each = [_fall_json(one, encounter.by_id[one.id]) for one in named]
        entered = [one for outcome in outcomes for one in outcome.entered]
        return Answer(
            each[0] | {"falls": each} | _entered_json(edit, named[0], entered),
            edit.logged or [f"{listed([one.name for one in named])} can't fall any further."],
            [text for one in outcomes for text in report.warnings(encounter, one.fighter)],
        )

    def make(self, move: Move, name: str | None = None) -> Answer:
        """Stores a move that a front end has put together. With a `name`, it is that creature's."""
        with self.store.change() as edit:
            if name is not None:
                move = move._replace(fighter=edit.encounter.named(name).id)
            [outcome], _ = moves.apply(edit, move)
        if outcome.floated:
            return _about_float(edit, outcome, outcome.floated)
        return _about_move(edit, outcome, is_to_a_cube=bool(move.way))


def _about_move(edit: Edit, outcome: Outcome, is_to_a_cube: bool) -> Answer:
    fighter = outcome.fighter

    def data() -> Data:
        foes, cut_short = strikes(edit.encounter, outcome.moved[0])
        more = {"provokes": names_of(foes), "left_out": _left_out(edit, fighter)}
        more |= _entered_json(edit, fighter, outcome.entered)
        return (
            fighter_json(edit.encounter, fighter)
            | more
            | ({"cut_short": True} if cut_short else {})
        )

    stayed = "is there already" if is_to_a_cube else f"stays at {position(fighter.creature)}"
    return Answer(
        data, edit.logged or [f"{fighter.name} {stayed}."], partial(_warnings, edit, outcome)
    )


def _about_float(edit: Edit, outcome: Outcome, floated: Float) -> Answer:
    fighter = outcome.fighter
    blockers, unknown = names_of(floated.blocked_by), _left_out(edit, fighter)
    data = {
        "blocked_by": blockers,
        "provokes": names_of(floated.provokes),
        "depth": fighter.creature.depth,
        "left_out": unknown,
        **_entered_json(edit, fighter, outcome.entered),
    }
    stayed = f"{fighter.name} stays at {position(fighter.creature)}."
    if blockers:
        are = "is" if len(blockers) == 1 else "are"
        stayed = f"{fighter.name} can't float: {listed(blockers)} {are} directly above."
    lines = (edit.logged or [stayed]) + explain.left_out_lines(unknown)
    return Answer(data, lines, partial(_warnings, edit, outcome))


def _warnings(edit: Edit, outcome: Outcome) -> list[str]:
    leader, *carried = outcome.moved
    checks = [pull_warning(one) for one in carried if one.pull_check]
    return [*edit.remarks, *report.warnings(edit.encounter, leader), *checks]


def _entered_json(edit: Edit, fighter: Fighter, entered: Sequence[Entering]) -> Data:
    """`entered` also has those that it carries, and those that its emanations moved onto."""
    once = dict.fromkeys(entered)
    return {
        "enters": [area for id, area in once if id == fighter.id],
        "entered": [{"name": edit.encounter.by_id[id].name, "area": area} for id, area in once],
    }


def _fall_json(was: Fighter, now: Fighter) -> Data:
    depth = now.creature.depth
    feet = (was.creature.depth - depth) * FEET_PER_CUBE
    return {"name": now.name, "feet": feet, "depth": depth, "damage": falls.damage(now, feet)}


def _left_out(edit: Edit, fighter: Fighter) -> list[str]:
    """Who has no square, and so can't be tested for a strike: the fighter, or else its foes."""
    foes = [one for one in edit.encounter.creatures if one.team != fighter.team]
    return explain.left_out([fighter.creature]) or explain.left_out(foes)
