"""Turns a die's message into a change of the encounter, exactly once."""

from typing import NamedTuple

from depthdie.encounter import die_moves
from depthdie.encounter.die_moves import DieMove
from depthdie.encounter.edit import Edit
from depthdie.encounter.model import Fighter, Pairing
from depthdie.encounter.pairing import is_ours, is_same_pairing
from depthdie.link.records import read_record, write_record
from depthdie.link.sightings import matches_the_log, note_sighting, unexplained_words
from depthdie.notation import depth_name
from shared_rules.depth import clamp
from shared_rules.wire.line import Message
from shared_rules.wire.messages import FLOAT, MERGED, SET_CON, SWIM


class Seen(NamedTuple):
    """What the host saw of a move while it was being pressed."""

    in_touch: bool = False
    began_before_the_end: bool = False  # Of its creature's turn.
    shown_at_load: int | None = None  # The depth that it had reached as a new fight was loaded.


def hear_move(edit: Edit, move: Message, seen: Seen) -> None:
    """Applies a die's move, unless it was heard before. Acknowledge it only after the commit."""
    edit.by = move.die
    record = read_record(edit, move.die)
    if record.has_heard(move["run"], move["seq"]):
        return
    write_record(edit, move.die, record.hearing(move["run"], move["seq"]))
    held = edit.encounter.holder_of(move.die)
    if held and held[1].token == move["token"]:
        _hear_in_this_fight(edit, move, seen, *held)
    elif held and is_same_pairing(held[1].token, move["token"]):
        _hear_across_a_load(edit, move, seen, *held)
    elif is_ours(edit.encounter, move["token"]):
        _report(edit, move, f"Die {move.die}", "after it lost its creature")
    else:
        _report(edit, move, f"Die {move.die}", "for another encounter, which may not have heard")
    if move["kind"] != SET_CON:  # Its depth may be that of a move that was taken back unsent.
        note_sighting(edit, move.die, move["depth"])


def _hear_in_this_fight(
    edit: Edit, move: Message, seen: Seen, fighter: Fighter, pairing: Pairing
) -> None:
    is_explained = matches_the_log(edit, move.die, move["start"])
    # After a power cut, a merged move can include applied ones, and so start further back.
    if not is_explained and move["kind"] not in (MERGED, SET_CON):
        edit.notice(unexplained_words(fighter.label(pairing.segment), move["start"]))
    missed_shift = edit.encounter.table.shift - move["shift"]
    told = DieMove(
        move["kind"],
        clamp(move["start"] - missed_shift),
        clamp(move["depth"] - missed_shift),
        move["turn"],
        seen.in_touch,
        seen.began_before_the_end or move["now"] != move["turn"],
        move["climb"],
        move["top"],
        move["con"],
        move["ticket"],
        is_explained,
    )
    die_moves.hear(edit, fighter, pairing, told)


def _hear_across_a_load(
    edit: Edit, move: Message, seen: Seen, fighter: Fighter, pairing: Pairing
) -> None:
    """What was pressed after the load counts from the new depth."""
    counts = seen.in_touch and move["kind"] in (SWIM, FLOAT)
    at_load = move["start"] if seen.shown_at_load is None else seen.shown_at_load
    split = at_load if counts else move["depth"]
    who = f"{fighter.label(pairing.segment)}'s die"
    _report(edit, move, who, "before it heard of this fight", split)
    if rise := move["depth"] - split:
        die_moves.hear_rise(edit, fighter, pairing, move["kind"], rise)


def _report(edit: Edit, move: Message, who: str, when: str, end: int | None = None) -> None:
    start, end = move["start"], move["depth"] if end is None else end
    if start != end or move["kind"] == MERGED:
        way = f"from {depth_name(start)} to {depth_name(end)}"
        way += ", in several moves," * (move["kind"] == MERGED)
        edit.notice(f"{who} went {way} {when}. That move was not applied.")
