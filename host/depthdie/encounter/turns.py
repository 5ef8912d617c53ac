"""The end of a turn, whoever or whatever ends it, and the checks that the GM dismisses."""

import time
from collections.abc import Sequence

from depthdie.encounter.edit import Edit
from depthdie.encounter.facts import Dismissed, ReactionEnded, TurnEnded
from depthdie.encounter.log import NEXT, NOTED, NOTICES, TURN_END
from depthdie.encounter.model import Encounter, Fighter
from depthdie.notation import counted, listed
from shared_rules.depth import IDLE_SECONDS


def end_turn(
    edit: Edit, own: Fighter | None = None, new_round: bool = False, is_idle: bool = False
) -> str:
    """Ends one creature's `own` turn alone; or passes the table's on, and says whose it is.

    A pull check that is due stays due.
    """
    encounter, table = edit.encounter, edit.encounter.table
    if own:
        ending = [own]
    else:
        following = encounter.after(None if new_round else table.rank) if table.rank else None
        new_round |= bool(following and table.rank and following.rank <= table.rank)
        ending = _whose_turn_ends(encounter, new_round)
        for one in encounter.fighters:
            if any(leg.is_reaction for leg in one.progress.path):
                edit.record(ReactionEnded(one.id))
        encounter.table = table._replace(
            round=table.round + new_round,
            turn=edit.new_turn_number(),
            blast=None,
            active=following and following.id,
            rank=following.rank if following else table.rank,
        )
    for one in ending:
        if one.dice or one.progress.has_moved:  # Only a die needs the turns counted.
            con = one.con if one.feels_the_pull else None
            edit.record(TurnEnded(one.id, con, None if is_idle else one.progress.turn))
    if encounter.table is table:
        return ""
    began = f"Round {encounter.table.round} began." * new_round
    return f"{began} {turn_words(encounter)}".strip() if table.rank else began or "The turn ended."


def _whose_turn_ends(encounter: Encounter, new_round: bool) -> list[Fighter]:
    """In an order, the active one. A new round also ends it for those that had no turn in this."""
    table = encounter.table
    return [
        one
        for one in encounter.fighters
        if table.rank is None
        or one.id == table.active
        or (new_round and (not one.has_turn or one.rank > table.rank))
    ]


def call_next(edit: Edit, new_round: bool = False) -> None:
    """The GM's `next`. It also clears the alerts, and each check but that of a turn to come."""
    ending = {one.id for one in _whose_turn_ends(edit.encounter, new_round)}
    for one in edit.encounter.fighters:
        this_turn = one.id in ending or not one.has_turn
        if one.progress.due or (this_turn and one.top):
            edit.record(Dismissed(one.id, this_turn))
    edit.clear_alerts(edit.log(NEXT, end_turn(edit, new_round=new_round)))


def end_own_turn(edit: Edit, fighter: Fighter, words: str, passes: bool = True) -> None:
    """A player's OK or End turn. Unless it `passes`, the turn order stays where it is."""
    if passes and fighter.id == edit.encounter.table.active:
        edit.log(NEXT, f"{words} {end_turn(edit)}")
    elif fighter.progress.has_moved:
        end_turn(edit, fighter)
        edit.log(TURN_END, words, NOTED)


def is_idle(encounter: Encounter, fighter: Fighter) -> bool:
    """Whether time has ended its turn, which it never does while an order is running."""
    return not encounter.running and 0 < fighter.progress.moved_at <= time.time() - IDLE_SECONDS


def end_if_idle(edit: Edit, fighter: Fighter) -> None:
    if is_idle(edit.encounter, fighter):
        end_turn(edit, fighter, is_idle=True)
        words = f"{fighter.name}'s turn ended, after {IDLE_SECONDS // 60} minutes with no move."
        edit.log(TURN_END, words, NOTED)


def pass_if_vacant(edit: Edit) -> str:
    """Passes the turn if its owner has left the order. Returns words with a leading space."""
    encounter, active = edit.encounter, edit.encounter.active
    if not encounter.running or (active and active.in_order):
        return ""
    if encounter.table.active is None and not encounter.after(None):
        return ""
    return " " + end_turn(edit)


def turn_words(encounter: Encounter) -> str:
    active = encounter.active
    return f"It is {active.name}'s turn." if active else "Nobody in the order can act."


def dismiss(edit: Edit, names: Sequence[str] = ()) -> None:
    """Marks pull checks as made. With no names: all of them, and the notices as seen."""
    encounter = edit.encounter
    asked = {one.id: one for one in map(encounter.named, names)} or encounter.by_id
    due = [fighter for fighter in asked.values() if fighter.pull_check]
    for fighter in due:
        edit.record(Dismissed(fighter.id, this_turn=True))
    edit.log("dismiss", f"Dismissed the pull check of {listed([one.name for one in due])}.")
    if not names:
        dismiss_notices(edit)


def dismiss_notices(edit: Edit, entry: int | None = None) -> None:
    """All the notices, or any alert of that entry."""
    if seen := edit.clear_alerts(kinds=NOTICES * (entry is None), entry=entry):
        edit.logged.append(f"Dismissed {counted(seen, 'notice')}.")
