"""The turn order: who has a number, and its start."""

from collections.abc import Iterator, Mapping
from itertools import groupby

from depthdie.encounter import groups, reminders, turns
from depthdie.encounter.edit import Edit
from depthdie.encounter.log import MOVED
from depthdie.encounter.model import Encounter, Fighter, stem_of
from depthdie.encounter.report import turn_words
from depthdie.errors import Refusal
from depthdie.notation import listed, some

_MOST_IN_A_ROW = 3


def set_numbers(
    edit: Edit,
    numbers: Mapping[str, float | None],
    roll: bool = False,
    clear: bool = False,
    each: bool = False,
) -> None:
    """Sets initiative numbers and starts the order, unless all that is asked is to `clear` it.

    A group shares a `roll`, unless it is for `each`.
    """
    from random import randint

    encounter, words, was_running = edit.encounter, [], edit.encounter.running
    if clear:
        encounter.table = encounter.table._replace(active=None, rank=None)
        for fighter in encounter.fighters:
            encounter.put(fighter._replace(init=None))
        words.append("The turn order was cleared.")
    named = [(groups.named(encounter, name), number) for name, number in numbers.items()]
    named.sort(key=lambda pair: len(pair[0]) == 1)  # One creature's number wins over its group's.
    given = {one.id: number for group, number in named for one in group}
    rolls: dict[object, int] = {}
    for fighter in encounter.fighters:
        if fighter.creature.terrain and fighter.id in given:
            raise Refusal(f"{fighter.name} is terrain, which has no turn. Leave it out.")
        if roll and fighter.init is None and not fighter.creature.terrain:
            d20 = rolls.setdefault(fighter.id if each else groups.roll_key(fighter), randint(1, 20))
            given.setdefault(fighter.id, d20 + fighter.init_bonus)
    numbered = [encounter.put(encounter.by_id[id]._replace(init=n)) for id, n in given.items()]
    newcomers = [one for one in numbered if one.in_order and edit.stored.by_id[one.id].init is None]
    if numbered:
        words.append(f"Initiative: {', '.join(_with_numbers(numbered))}.")
    if rank := encounter.rank:
        edit.remarks += _too_late_words(encounter, [one for one in newcomers if one.rank < rank])
    elif numbers or roll or not clear:
        if not encounter.order:
            raise Refusal(
                "Nobody has a number yet. Give some, as in `depthdie init Ila 17`, or roll them "
                "with `depthdie init --roll`."
            )
        turns.end_turn(edit)  # No move that was made in setting up counts.
        first = encounter.after(None)
        rank = (first or encounter.order[0]).rank
        encounter.table = encounter.table._replace(active=first and first.id, rank=rank)
        words.append(turn_words(encounter))
        reminders.turn_starts(edit)
    entry = edit.log("init", " ".join(words) + turns.pass_if_vacant(edit))
    if entry and encounter.running and not was_running:
        edit.clear_alerts(entry, [MOVED])


def _too_late_words(encounter: Encounter, fighters: list[Fighter]) -> list[str]:
    if not fighters:
        return []
    return [
        f"This round has gone past {some([one.name for one in fighters], 8)}. "
        f"`depthdie next --round` starts round {encounter.table.round + 1} from the top."
    ]


def order_lines(encounter: Encounter) -> list[str]:
    places = list(_with_numbers(encounter.order))
    return [f"The order: {listed(places)}."] if encounter.running and places else []


def _with_numbers(fighters: list[Fighter]) -> Iterator[str]:
    """Each name with its number. A long row of one group is named once."""
    for (_, init, health), row in groupby(fighters, lambda f: (stem_of(f.name), f.init, f.health)):
        names = [one.name for one in row]
        for who in names if len(names) <= _MOST_IN_A_ROW else [f"{some(names, 1)} at"]:
            yield f"{who} {'none' if init is None else init}" + f" ({health})" * bool(health)
