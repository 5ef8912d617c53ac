"""The turn order: who has a number, and whose turn it is."""

from collections.abc import Mapping

from depthdie.encounter.ascent import Ascent
from depthdie.encounter.model import Encounter, Fighter
from depthdie.encounter.store import Edit
from depthdie.errors import Refusal
from depthdie.notation import counted, listed, some


def set_numbers(
    edit: Edit, numbers: Mapping[str, int | None], roll: bool = False, clear: bool = False
) -> None:
    """Sets initiative numbers and starts the order, unless all that is asked is to `clear` it."""
    from random import randint

    encounter, words = edit.encounter, []
    if clear:
        encounter.table = encounter.table._replace(active=None, rank=None)
        for fighter in encounter.fighters:
            encounter.put(fighter._replace(init=None))
        words.append("The turn order was cleared.")
    given = {encounter.named(name).id: number for name, number in numbers.items()}
    for fighter in encounter.fighters:
        if fighter.creature.terrain and fighter.id in given:
            raise Refusal(f"{fighter.name} is terrain, which has no turn. Leave it out.")
        if roll and fighter.init is None and not fighter.creature.terrain:
            given.setdefault(fighter.id, randint(1, 20) + fighter.init_bonus)
    numbered = [encounter.put(encounter.by_id[id]._replace(init=n)) for id, n in given.items()]
    newcomers = [one for one in numbered if one.in_order and edit.stored.by_id[one.id].init is None]
    if numbered:
        pairs = (f"{one.name} {'none' if one.init is None else one.init}" for one in numbered)
        words.append(f"Initiative: {', '.join(pairs)}.")
    if rank := encounter.table.rank:
        edit.remarks += _too_late_words(encounter, [one for one in newcomers if one.rank < rank])
    elif numbers or roll or not clear:
        if not encounter.order:
            raise Refusal(
                "Nobody has a number yet. Give some, as in `depthdie init Ila 17`, or roll them "
                "with `depthdie init --roll`."
            )
        words.append(pass_turn(encounter))
    edit.log("init", " ".join(words) + pass_if_vacant(encounter))


def _too_late_words(encounter: Encounter, fighters: list[Fighter]) -> list[str]:
    if not fighters:
        return []
    return [
        f"This round has gone past {some([one.name for one in fighters], 8)}. "
        f"`depthdie next --round` starts round {encounter.table.round + 1} from the top."
    ]


def pass_turn(encounter: Encounter, new_round: bool = False) -> str:
    """Ends everybody's turn, begins the next, and says whose it is. A due check stays due."""
    table = encounter.table
    following = encounter.after(None if new_round else table.rank)
    if following and table.rank and following.rank <= table.rank:
        new_round = True
    end_turns(encounter, new_round)
    rank = following.rank if following else table.rank or encounter.order[0].rank
    encounter.table = encounter.table._replace(active=following and following.id, rank=rank)
    began = f"Round {encounter.table.round} began. " if new_round else ""
    words = began + turn_words(encounter)
    has_climbed = following and following.feels_the_pull and following.climb
    if following and has_climbed and following.id != table.active:  # It may have begun early.
        words += f" Its climb of {counted(following.climb, 'cube')} from before is not counted."
    return words


def end_turns(encounter: Encounter, new_round: bool) -> None:
    for fighter in encounter.fighters:
        if fighter.top or fighter.climb or fighter.moved_at:
            encounter.put(turn_passed(fighter))
    table = encounter.table
    encounter.table = table._replace(round=table.round + new_round, turn=table.turn + 1, blast=None)


def turn_passed(fighter: Fighter) -> Fighter:
    """The fighter with no climb or travel, but with any pull check that is due."""
    due = fighter.top if fighter.pull_check else 0
    return fighter.turn_ended().having(Ascent.none(len(fighter.anchors), due))


def pass_if_vacant(encounter: Encounter) -> str:
    """Passes the turn if its owner has left the order. Returns words with a leading space."""
    active = encounter.active
    if not encounter.running or (active and active.in_order):
        return ""
    if encounter.table.active is None and not encounter.after(None):
        return ""
    return " " + pass_turn(encounter)


def turn_words(encounter: Encounter) -> str:
    active = encounter.active
    return f"It is {active.name}'s turn." if active else "Nobody in the order can act."


def order_lines(encounter: Encounter) -> list[str]:
    places = [f"{one.name} {one.init}{' (down)' * one.creature.down}" for one in encounter.order]
    return [f"The order: {listed(places)}."] if encounter.running and places else []
