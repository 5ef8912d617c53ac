"""What needs the GM as a turn passes, or at a hit: timers that run out, areas, and saves."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import TypeVar

from depthdie.encounter import areas, groups, riders
from depthdie.encounter.conditions import with_conditions
from depthdie.encounter.edit import Edit
from depthdie.encounter.effects import Condition, LastingArea
from depthdie.encounter.model import Encounter, Fighter
from depthdie.encounter.names import who
from depthdie.encounter.timers import Passing, counted_down

_Timed = TypeVar("_Timed", Condition, LastingArea)
_LEAST_DC, _MOST_DC_OF_2024 = 10, 30


def turns_end(edit: Edit, ending: Sequence[Fighter], passing: Passing) -> None:
    """`ending` are those that have just acted."""
    encounter = edit.encounter
    ending = riders.sharing_a_turn(encounter, ending)
    edit.reminders += _in_areas(encounter, ending, "ended its turn", "ended their turns")
    cured = defaultdict(list)
    for one in encounter.fighters:
        if any(condition.timer for condition in one.conditions):
            kept, ended = _run_on(one.conditions, encounter, passing)
            if kept != one.conditions:
                encounter.put(with_conditions(one, kept))
            for name in [] if one.is_out else ended:
                cured[name].append(one)
    edit.reminders += [f"Ended for {who(each)}: {name}." for name, each in cured.items()]
    lasting, ended = _run_on(encounter.table.areas, encounter, passing)
    encounter.table = encounter.table._replace(areas=lasting)
    edit.reminders += [f"{name} has ended." for name in ended]
    for one in (encounter.by_id[each.id] for each in ending if not each.is_out):
        if due := [each.name for each in one.conditions if _is_due_at_the_end(each, one)]:
            edit.reminders.append(f"At the end of {one.name}'s turn: {', '.join(due)}.")


def _run_on(
    things: Sequence[_Timed], encounter: Encounter, passing: Passing
) -> tuple[tuple[_Timed, ...], list[str]]:
    """Those that go on, and the names of those that end."""
    kept, ended = [], []
    for one in things:
        timer = counted_down(one.timer, encounter, passing) if one.timer else None
        if one.timer and not timer:
            ended.append(one.name)
        else:
            kept.append(one._replace(timer=timer))
    return tuple(kept), ended


def _is_due_at_the_end(condition: Condition, fighter: Fighter) -> bool:
    has_a_save = re.search(r"\bsaves?\b", condition.name, re.IGNORECASE)
    return bool(has_a_save) or condition.word in fighter.book.at_turn_end


def turn_starts(edit: Edit, group_goes_on: bool = False) -> None:
    """The rest of a group are named with its first, since they can all move in that turn."""
    encounter = edit.encounter
    acting = groups.acting(encounter) if encounter.table.areas else []
    starting = riders.sharing_a_turn(encounter, acting[:1])
    edit.reminders += _in_areas(encounter, starting, "starts its turn", "start their turn")
    if not group_goes_on:
        edit.reminders += _in_areas(
            encounter, acting[1:], "of its group starts", "of its group start"
        )


def _in_areas(encounter: Encounter, fighters: Sequence[Fighter], one: str, many: str) -> list[str]:
    """A sentence for each area that holds any of them."""
    sentences = []
    for area in areas.areas_now(encounter) if fighters else ():
        if held := [each for each in fighters if area.holds(each) and not each.is_out]:
            where = f"in {area.name}" if area.is_sure else f"at the depth of {area.name}"
            sentences.append(f"{who(held)} {many if len(held) > 1 else one} {where}.")
    return sentences


def after_a_hit(edit: Edit, fighter: Fighter, damage: int) -> None:
    if not (damage > 0 and fighter.has("concentrating")):
        return
    if fighter.creature.down:
        encounter = edit.encounter
        kept = [one for one in fighter.conditions if one.word != "concentrating"]
        encounter.put(with_conditions(fighter, kept))
        edit.reminders.append(f"{fighter.name} was concentrating, and has stopped.")
        areas_of = (one for one in encounter.table.areas if fighter.id in _owners(one))
        if own := who(areas_of):
            edit.reminders.append(f"If that ends {own}, use `depthdie areas --remove`.")
    else:
        dc = f": {_dc_words(damage)}" * fighter.book.has_concentration_dc
        edit.reminders.append(f"{fighter.name} is concentrating, and must check{dc}.")


def _dc_words(damage: int) -> str:
    dc = max(_LEAST_DC, damage // 2)
    return f"DC {dc}" + f", or {_MOST_DC_OF_2024} by the rules of 2024" * (dc > _MOST_DC_OF_2024)


def _owners(area: LastingArea) -> tuple[int | None, int | None]:
    """Its source, and the one whose turns it counts."""
    return area.blast.source, area.timer.of if area.timer else None
