"""The end of a turn, whoever or whatever ends it, and the checks that the GM dismisses."""

import time
from collections.abc import Sequence

from depthdie.encounter import groups, reminders, riders
from depthdie.encounter.edit import Edit
from depthdie.encounter.facts import Dismissed, ReactionEnded, TurnEnded
from depthdie.encounter.log import NEXT, NOTED, NOTICES, TURN_END
from depthdie.encounter.model import Encounter, Fighter
from depthdie.encounter.report import turn_words
from depthdie.encounter.shown_turn import is_shown_its_turn, ticket
from depthdie.encounter.timers import Passing
from depthdie.notation import counted, listed, some
from shared_rules.depth import IDLE_SECONDS

_MOST_NAMED = 4


def end_turn(
    edit: Edit,
    own: Fighter | None = None,
    new_round: bool = False,
    is_idle: bool = False,
    through: Sequence[Fighter] = (),
) -> str:
    """Ends one creature's `own` turn alone; or passes the table's on, and says whose it is.

    It passes `through` the turns of those that come next, in one round. A due check stays due.
    """
    encounter, table = edit.encounter, edit.encounter.table
    if own:
        ending = [own]
    else:
        began = encounter.rank
        rank = through[-1].rank if through else began
        following = encounter.after(None if new_round else rank) if rank else None
        new_round |= bool(following and rank and following.rank <= rank)
        ending = _whose_turn_ends(encounter, new_round, through)
        for one in encounter.fighters:
            if any(leg.is_reaction for leg in one.progress.path):
                edit.record(ReactionEnded(one.id))
        group = groups.acting(encounter) if table.areas else []
        acted = [one for one in (encounter.active, *through) if one]
        is_unseen = all(one and one.hidden for one in (encounter.active, *through))
        encounter.table = table._replace(
            round=table.round + new_round,
            turn=edit.new_turn_number(),
            turn_before_hidden=ticket(table) if is_unseen else None,
            blast=None,
            active=following and following.id,
            rank=following.rank if following else rank,
        )
        reminders.turns_end(edit, acted, Passing(began, encounter.table.rank, new_round))
        reminders.turn_starts(edit, any(one.id == encounter.table.active for one in group[1:]))
    for one in riders.sharing_a_turn(encounter, ending):
        if one.dice or one.progress.has_moved:  # Only a die needs the turns counted.
            con = one.con if one.feels_the_pull else None
            edit.record(TurnEnded(one.id, con, None if is_idle else one.progress.turn))
    if encounter.table is table:
        return ""
    words = f"Round {encounter.table.round} began." * new_round
    return f"{words} {turn_words(encounter)}".strip() if table.rank else words or "The turn ended."


def _whose_turn_ends(
    encounter: Encounter, new_round: bool, through: Sequence[Fighter]
) -> list[Fighter]:
    """In an order, those that act. A new round also ends it for those that had no turn in this."""
    rank, acting = encounter.rank, {encounter.table.active, *(one.id for one in through)}
    return [
        one
        for one in encounter.fighters
        if rank is None or one.id in acting or (new_round and (not one.has_turn or one.rank > rank))
    ]


def call_next(edit: Edit, new_round: bool = False, group: bool = False) -> None:
    """The GM's `next`. It also clears the alerts, and each check but that of a turn to come."""
    through = groups.acting(edit.encounter)[1:] if group else []
    ending = {one.id for one in _whose_turn_ends(edit.encounter, new_round, through)}
    for one in edit.encounter.fighters:
        this_turn = one.id in ending or not one.has_turn
        if one.progress.due or (this_turn and one.top):
            edit.record(Dismissed(one.id, this_turn))
    edit.clear_alerts(edit.log(NEXT, end_turn(edit, new_round=new_round, through=through)))


def end_own_turn(edit: Edit, fighter: Fighter, words: str, passes: bool = True) -> None:
    """A player's OK or End turn. Unless it `passes`, the turn order stays where it is."""
    if passes and is_shown_its_turn(edit.encounter, fighter):
        skipped = []
        while (active := edit.encounter.active) and active.id != fighter.id:
            skipped.append(active)
            end_turn(edit)
        if (round := edit.encounter.table.round) != edit.stored.table.round:
            words = f"Round {round} began. {words}"
        entry = edit.log(NEXT, f"{words} {end_turn(edit)}")
        if skipped:
            edit.notice(_skipped_words(skipped, fighter), cause=entry)
    elif fighter.progress.has_moved:
        end_turn(edit, fighter)
        edit.log(TURN_END, words, NOTED)


def _skipped_words(hidden: list[Fighter], fighter: Fighter) -> str:
    names, has = some([one.name for one in hidden], _MOST_NAMED), "have" if hidden[1:] else "has"
    unless = ", unless you had finished" * any(one.progress.has_moved for one in hidden)
    return (
        f"{names} {has} not acted{unless}. Players are not shown a hidden creature's turn, so "
        f"{fighter.name} has had the next one, and ended both."
    )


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
