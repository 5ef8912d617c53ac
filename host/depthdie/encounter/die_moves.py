"""What a die's move means: whose turn it belongs to, and what counts if others moved it too."""

import time
from contextlib import suppress
from typing import NamedTuple

from depthdie.encounter import history, moves, turns
from depthdie.encounter.edit import Edit
from depthdie.encounter.facts import DieCount, Fact, Moved, Repeated, TurnEnded
from depthdie.encounter.log import NOTED, OVERRULED
from depthdie.encounter.model import Fighter, Pairing
from depthdie.encounter.move_record import EndedTurn, Move
from depthdie.encounter.move_words import same_move_words
from depthdie.encounter.path import CORRECTION, FLOAT, GM, OWN
from depthdie.encounter.recount import as_turn_ended
from depthdie.encounter.report import move_warnings, pull_warning
from depthdie.encounter.shown_turn import is_shown_its_turn, ticket
from depthdie.errors import Refusal
from depthdie.notation import depth_name
from shared_rules.depth import clamp, climb_after, pull_due
from shared_rules.wire import messages


class DieMove(NamedTuple):
    """What a die reports. Its depths are from the table top as it is now."""

    kind: str
    start: int
    depth: int
    turn: int  # The creature's own, as the die counts them.
    in_touch: bool  # The die and the host heard each other from the first press on.
    is_turn_over: bool = False  # It was seen to begin before that turn ended, or OK came after it.
    climb: int = 0  # The die's own count, after the move.
    top: int = 0
    con: int | None = None
    ticket: int | None = None  # The table's turn, which the die showed as its creature's.
    is_explained: bool = True  # The log can account for the depth that it starts from.


def pressed(fighter: Fighter, pairing: Pairing, depth: int) -> Move:
    """The move that takes the die's cube to that depth."""
    rise = depth - fighter.anchors[pairing.segment - 1][2]
    return Move(fighter.id, rise, by=pairing.device, segment=pairing.segment)


def hear(edit: Edit, fighter: Fighter, pairing: Pairing, told: DieMove) -> None:
    edit.by = pairing.device
    if told.kind == messages.SET_CON:
        edit.encounter.put(fighter._replace(con=told.con))
        edit.log("set", f"{fighter.name}'s die set Con to {told.con or 'none'}.")
    elif told.kind in messages.TURN_ENDS:
        _hear_end(edit, fighter, pairing, told)
    elif told.kind == messages.TAKE_BACK:
        _hear_take_back(edit, fighter, pairing, told)
    else:
        _hear_move(edit, fighter, pairing, told)


def hear_rise(edit: Edit, fighter: Fighter, pairing: Pairing, kind: str, rise: int) -> None:
    """For a die whose own depth and count are of another fight."""
    start, turn = fighter.anchors[pairing.segment - 1][2], fighter.progress.turn
    for entry, facts in edit.past.about(fighter.id, most=1):
        if entry.by_die and _rise_by_others(facts, pairing) == rise:
            start -= rise  # The die of its rider or its mount has just made the same move.
    told = DieMove(kind, start, clamp(start + rise), turn, in_touch=True)
    hear(edit, fighter, pairing, told)


def _hear_end(edit: Edit, fighter: Fighter, pairing: Pairing, told: DieMove) -> None:
    encounter, path = edit.encounter, fighter.progress.path
    words = f"{fighter.label(pairing.segment)}'s turn ended on the die."
    is_that_turn = told.ticket == ticket(encounter.table, fighter.hidden)
    if told.kind == messages.PASS_TURN and is_that_turn and is_shown_its_turn(encounter, fighter):
        turns.end_own_turn(edit, fighter, words)
        return
    # A die that has not heard of a move must not clear its climb.
    has_heard_all = told.depth == fighter.anchors[pairing.segment - 1][2]
    if told.kind == messages.TIME_OUT:
        moved_it_last = not path or path[-1].by == pairing.device
        ends = not encounter.running and (moved_it_last or turns.is_idle(encounter, fighter))
    else:
        ends = not (encounter.running and told.in_touch)
    if ends and has_heard_all and told.turn >= fighter.progress.turn:
        turns.end_own_turn(edit, fighter, words, passes=False)


def _hear_take_back(edit: Edit, fighter: Fighter, pairing: Pairing, told: DieMove) -> None:
    index, rise = pairing.segment - 1, told.start - told.depth
    if told.depth == fighter.anchors[index][2]:
        return  # Another has undone it already.
    for entry, move in history.last_moves(edit, fighter.id):
        is_it = move.by != GM and [leg.offsets[index] for leg in move.legs] == [(0, 0, rise)]
        if is_it:
            with suppress(Refusal):
                history.take_back(edit, entry.id, f"{fighter.label(pairing.segment)}'s die")
                return
        if is_it or move.by == pairing.device:
            break
    _hear_move(edit, fighter, pairing, told)  # That move is gone, so the creature is only put back.


def _hear_move(edit: Edit, fighter: Fighter, pairing: Pairing, told: DieMove) -> None:
    stored, who = fighter.anchors[pairing.segment - 1][2], fighter.label(pairing.segment)
    move = _as_move(edit, fighter, pairing, told)
    if move is None:
        edit.record(Repeated(fighter.id, time.time()))
        edit.log("repeat", same_move_words(who), NOTED)
        return
    is_clash = told.is_explained and stored not in (told.start, told.depth)
    hand = _other_hand(edit, fighter, pairing) if is_clash else ""
    [outcome], entry = moves.apply(edit, move)
    now, count = edit.encounter.by_id[fighter.id], move.die_count
    if hand and count and count.cancelled_rise:
        both = clamp(told.depth + count.cancelled_rise)
        edit.notice(
            f"{who}'s die was out of touch, and overruled {hand}: it shows "
            f"{depth_name(told.depth)}, where the encounter had {depth_name(stored)}. "
            f"`depthdie both` makes both count: {depth_name(both)}.",
            OVERRULED,
            fighter.id,
            entry,
        )
    elif told.kind == messages.PLACE and hand:
        edit.notice(f"{who}'s die was reset to {depth_name(told.depth)}, overruling {hand}.")
    edit.remarks += move_warnings(edit.encounter, outcome.moved[:1])
    if now.pull_check and now.top != fighter.top:
        edit.remarks.append(pull_warning(now))
    elif now.feels_the_pull and pull_due(told.top, now.con) and not now.pull_check:
        edit.notice(
            f"{who}'s die called for a pull check, with a climb of {told.top}, before it heard "
            f"of a change or of the turn's end. In the encounter, the climb is {now.climb}."
        )


def _as_move(edit: Edit, fighter: Fighter, pairing: Pairing, told: DieMove) -> Move | None:
    """In touch, a die's rise is added to what others did. Out of touch, its number stands."""
    index, cubes = pairing.segment - 1, fighter.anchors_of(pairing)
    stored, rise = fighter.anchors[index][2], told.depth - told.start
    if told.kind == messages.PLACE:
        return pressed(fighter, pairing, told.depth)._replace(why=CORRECTION)
    ended = _ended_turn(edit, fighter, told)
    progress = ended.progress if ended else fighter.progress
    is_several, is_back = told.kind == messages.MERGED, told.kind == messages.TAKE_BACK
    count = DieCount(cubes[0], cubes[-1], told.climb, told.top)
    if told.turn < progress.turn and not is_several:  # Its count runs on from an earlier turn.
        count = count._replace(climb=max(0, rise), top=max(0, rise))
    why = CORRECTION if is_back else FLOAT if told.kind == messages.FLOAT and rise > 0 else OWN
    move = pressed(fighter, pairing, stored)._replace(why=why, ended=ended, is_several=is_several)
    if told.start != stored == told.depth:  # Another has entered the same move.
        is_higher = count.climb > progress.climb_of(index) or (is_several and count.top > 0)
        return move._replace(die_count=count) if is_higher else None
    if told.in_touch and not is_several:
        rise = clamp(stored + rise) - stored
        return move._replace(rise=rise, die_count=count if is_back else None)
    if told.start != stored and not _repeats_own_moves(edit, fighter, pairing, told):
        count = count._replace(cancelled_rise=stored - told.start)
        return move._replace(rise=rise, die_count=count)
    # The host's clock may have ended the turn while the die climbed on.
    is_higher = count.climb > climb_after(progress.climb_of(index), rise)
    takes_count = is_several or is_back or is_higher
    return move._replace(rise=told.depth - stored, die_count=count if takes_count else None)


def _repeats_own_moves(edit: Edit, fighter: Fighter, pairing: Pairing, told: DieMove) -> bool:
    """After a power cut, merged moves can include applied ones, and so start further back."""
    last = told.kind == messages.MERGED and next(history.last_moves(edit, fighter.id), None)
    return bool(last and last[1].by == pairing.device)


def _ended_turn(edit: Edit, fighter: Fighter, told: DieMove) -> EndedTurn | None:
    """The turn that the move belongs to, if that has ended. In doubt it counts toward this one."""
    if told.turn >= fighter.progress.turn or not told.is_turn_over:
        return None
    for entry, facts in edit.past.about(fighter.id, most=history.RECENT):
        ends = [fact.turn for fact in facts if isinstance(fact, TurnEnded)]
        if entry.in_force and told.turn in ends:
            return EndedTurn(entry.id, as_turn_ended(edit, fighter.id, entry.id))
    return None


def _other_hand(edit: Edit, fighter: Fighter, pairing: Pairing) -> str:
    for entry, facts in edit.past.about(fighter.id, most=history.RECENT):
        if not entry.by_die:
            return "its seat" if entry.by_seat else "the GM"
        if _rise_by_others(facts, pairing):
            return "another die"
    return "the GM"


def _rise_by_others(facts: list[Fact], pairing: Pairing) -> int:
    """How far those facts raised the die's cube, but for its own moves."""
    others = (fact for fact in facts if isinstance(fact, Moved) and fact.by != pairing.device)
    cubes = (leg.offsets[pairing.segment - 1 :] for fact in others for leg in fact.legs)
    return sum(offsets[0][2] for offsets in cubes if offsets)  # A serpent may have grown since.
