"""Undo and redo. Each entry of the log holds its fighters' rows from before and after it."""

from collections.abc import Iterator
from typing import Any

from depthdie.encounter import riders, rows, turns
from depthdie.encounter.edit import Edit
from depthdie.encounter.facts import BothCount, Fact, Moved, Placed
from depthdie.encounter.fields import MAX_HP
from depthdie.encounter.log import (
    BY_PLAYER,
    DONE,
    HEAL,
    HIT,
    MARK,
    MOVE,
    NEXT,
    NOTED,
    OPEN,
    PLACE,
    REDOABLE,
    REPLACED,
    RULES,
    SHIFT,
    UNDONE,
    UNMARK,
    Entry,
)
from depthdie.encounter.model import Fighter
from depthdie.encounter.recount import recounted
from depthdie.encounter.report import position
from depthdie.encounter.sheet import check_on_map
from depthdie.errors import Refusal
from depthdie.search.budget import Budget

_ABSENT: Any = object()
_STAND_ALONE = (HIT, HEAL, MARK, UNMARK)  # Nothing else refers to what they change.
_STEPS_FOR_AN_UNDO, _STEPS_FOR_A_FIGHTER = 200, 20
RECENT = 200  # Of one fighter's entries: as far back as a player's move is looked for.


def undo(edit: Edit, id: int | None = None, own: bool = False) -> Entry:
    """Takes back the last change, the GM's `own` last, or an earlier one. Later ones stay."""
    if id is None:
        where = f"status = ? AND NOT ({BY_PLAYER} AND ?) ORDER BY id DESC LIMIT 1"
        if not (last := edit.past.entries(where, DONE, own)):
            whose = " of your own" if own else ""
            raise Refusal(f"There is nothing{whose} to undo. `depthdie log` lists the changes.")
        id = last[0].id
    entry = _undoable(edit, id)
    _undo(edit, entry, f"Undid #{entry.id}", REDOABLE)
    return entry


def undo_back_to(edit: Edit, id: int) -> Entry:
    """Takes back that change and every later one, the newest first."""
    entry, budget = _in_force(edit, id), Budget()
    later = edit.past.entries("id >= ? AND status = ? ORDER BY id DESC", id, DONE)
    for count, one in enumerate(later):  # Each reads all that is after it, for all it concerns.
        steps = len(edit.past.concerned(one.id)) * (count + _STEPS_FOR_A_FIGHTER)
        if count and not budget.spend(steps + len(edit.encounter.by_id) + _STEPS_FOR_AN_UNDO):
            raise Refusal(
                f"That is too much to undo at once. Go back to #{later[count - 1].id} first."
            )
    for one in later:
        undo(edit, one.id)
    return entry


def take_back(edit: Edit, id: int, who: str) -> None:
    """A player's undo of that move. It may be refused, and then changes nothing."""
    entry = _undoable(edit, id)
    _check_carrier_is_there(edit, entry)
    _undo(edit, entry, f"{who} took back #{id}", NOTED)
    edit.make_final(REDOABLE)


def last_moves(edit: Edit, fighter: int) -> Iterator[tuple[Entry, Moved]]:
    """The fighter's recent moves that are in force, the newest first."""
    for entry, facts in edit.past.about(fighter, most=RECENT):
        yield from ((entry, fact) for fact in facts if entry.in_force and isinstance(fact, Moved))


def withdraw(edit: Edit, fighter: int, id: int) -> Moved | None:
    """Removes a move that is to be continued, with no trace. None if anything has come after it."""
    entry, move = next(last_moves(edit, fighter), (None, None))
    if not entry or entry.id != id or edit.past.about(fighter, after=id):
        return None
    edit.set_status(id, REPLACED)
    _put_back(edit, entry, id)
    edit.save()
    return move


def redo(edit: Edit) -> Entry:
    undoings = edit.past.entries("status = ? ORDER BY id DESC LIMIT 1", REDOABLE)
    if not (undoings and (entry := edit.past.entry(undoings[0].target))):
        raise Refusal("There is nothing to redo: only an undo with no change after it can be.")
    edit.set_status(undoings[0].id, NOTED)
    edit.set_status(entry.id, DONE)
    # If the undo passed the turn on, that is taken back with it.
    edit.db.execute("UPDATE concerns SET facts = '[]' WHERE entry = ?", (undoings[0].id,))
    _put_back(edit, undoings[0], entry.id)
    edit.log("redo", f"Redid #{entry.id}: {entry.text}", NOTED, entry.id)
    return entry


def _undo(edit: Edit, entry: Entry, words: str, status: str) -> None:
    _put_back(edit, entry, entry.id, without=entry.id)
    edit.set_status(entry.id, UNDONE)
    edit.log("undo", f"{words}: {entry.text}{turns.pass_if_vacant(edit)}", status, entry.id)


def _in_force(edit: Edit, id: int) -> Entry:
    entry = edit.past.entry(id) if 0 < id < 2**63 else None
    if entry is None or entry.status == REPLACED:
        raise Refusal(f"There is no #{id} in the log. `depthdie log` lists the changes.")
    if entry.status == UNDONE:
        raise Refusal(f"#{id} is undone already. `depthdie redo` puts back the last undo.")
    if entry.status != DONE:
        raise Refusal(f"#{id} is no change that can be undone.")
    return entry


def _undoable(edit: Edit, id: int) -> Entry:
    entry = _in_force(edit, id)
    if entry.kind == MOVE:
        _check_move_stands(edit, entry)
        return entry
    later_entries = edit.past.entries("id > ? AND status = ? ORDER BY id DESC", id, DONE)
    if entry.kind not in _STAND_ALONE and not all(one.by_player for one in later_entries):
        raise Refusal(
            f"Later changes may build on #{id}. Only a move, a hit, a healing or a condition can "
            "be taken out of the middle of the log. --and-later undoes those after it too."
        )
    changed = _fields_changed(edit, entry) if later_entries else set()
    traceless = _kinds_that_leave_no_trace(edit, entry) if later_entries else set()
    for later in later_entries:
        shared = changed & _fields_changed(edit, later)
        adds_up = all(field == "hp" and _hp_adds_up(edit, entry, later, n) for n, field in shared)
        if entry.kind == OPEN or later.kind in traceless or not adds_up:
            raise Refusal(
                f"#{later.id} came after #{id} and builds on it: {later.text} Undo that first."
            )
    return entry


def _kinds_that_leave_no_trace(edit: Edit, entry: Entry) -> set[str]:
    """Later entries of these kinds may have changed nothing, only because of this one.

    Such are a hit on one that it left at 0, and a turn's end after it took a timed condition off.
    """
    kinds = {RULES}
    for was, now in edit.past.changes(entry.id, edit.encounter.rules).fighters.values():
        if was and now and entry.kind in _STAND_ALONE:
            kinds |= {HIT} if now.hp == 0 != was.hp and now.book.stops_at_zero else set()
            kinds |= {HEAL} if now.hp == now.max_hp != was.hp else set()
            kinds |= {NEXT for one in was.conditions if one.timer and one not in now.conditions}
    return kinds


def _hp_adds_up(edit: Edit, entry: Entry, later: Entry, id: int) -> bool:
    """Whether the later change would have been the same without the entry: no limit cut it."""
    if not {entry.kind, later.kind} <= {HIT, HEAL}:
        return False
    rules = edit.encounter.rules
    was, now, before, after = (
        one for each in (entry, later) for one in edit.past.change_of(id, each.id, rules) if one
    )
    ends = (after.hp or 0, (after.hp or 0) + (was.hp or 0) - (now.hp or 0))
    is_above_zero = min(ends) > 0 or not after.book.stops_at_zero
    is_below_most = later.kind == HIT or max(ends) < (after.max_hp or MAX_HP)
    return is_above_zero and is_below_most and was.temp_hp == now.temp_hp == before.temp_hp


def _fields_changed(edit: Edit, entry: Entry) -> set[tuple[int, str]]:
    """The fields that it changed, each with a fighter's id or 0 for the table; none recounted."""
    changes = edit.past.changes(entry.id, edit.encounter.rules)
    pairs = {
        id: [one and rows.fighter_row(one) for one in both] for id, both in changes.fighters.items()
    }
    pairs[0] = list(map(rows.table_row, changes.tables)) or [{}, {}]
    counted = {"progress", "anchors"} if entry.kind == SHIFT else {"progress"}
    return {
        (id, "hp" if field in ("max_hp", "temp_hp") else field)
        for id, (old, new) in pairs.items()
        for field in _differences(old or {}, new or {})
        if not (old and new and field in counted)
    }


def _differences(old: rows.Row, new: rows.Row) -> Iterator[str]:
    """Each condition and each area counts as a field."""
    for field in old | new:
        was, now = old.get(field, _ABSENT), new.get(field, _ABSENT)
        if isinstance(was, dict) and isinstance(now, dict):
            yield from (f"{field} {name}" for name in _differences(was, now))
        elif was != now:
            yield field


def _check_move_stands(edit: Edit, entry: Entry) -> None:
    """Rises add up, so one can be taken out. But a later square or correction replaces it."""
    past, rules = edit.past, edit.encounter.rules
    for id, (start, end) in past.changes(entry.id, rules).fighters.items():
        for later, facts in reversed(past.about(id, after=entry.id)):
            if later.status != DONE:
                continue
            before, after = past.change_of(id, later.id, rules) or (end, end)
            if later.kind == OPEN:
                raise Refusal(
                    f"That move is from before #{later.id}, which changed fights: {later.text} "
                    "Correct the creature with `depthdie set` instead."
                )
            if (
                not after
                or any(isinstance(fact, Placed | BothCount) for fact in facts)
                or (before and before.carrier != after.carrier)
                or (_squares(before) != _squares(after) and _squares(start) != _squares(end))
                or (not entry.by_die and any(map(_replaces_moves, facts)))
            ):
                raise Refusal(
                    f"#{later.id} has since overridden that move: {later.text} "
                    "Correct the creature with `depthdie set` instead."
                )


def _check_carrier_is_there(edit: Edit, entry: Entry) -> None:
    """One that broke free is held again, so its carrier must be where that move began."""
    encounter = edit.encounter
    for id, (start, end) in edit.past.changes(entry.id, encounter.rules).fighters.items():
        if start and end and not end.carrier and (carrier := riders.carrier_of(encounter, start)):
            now = encounter.by_id[id]
            if (
                carrier.creature.depth != now.creature.depth - start.rises_to(end)[0]
                or _squares(carrier)[:1] != _squares(start)
                or carrier in riders.carried(encounter, now)
            ):
                raise Refusal(f"{now.name} broke free in that move, and its carrier has left.")


def _replaces_moves(fact: Fact) -> bool:
    """Whether a die's count has taken the place of what others had entered."""
    return bool(
        isinstance(fact, Moved)
        and fact.die_count
        and (fact.die_count.cancelled_rise or not fact.legs)
    )


def _put_back(edit: Edit, entry: Entry, since: int, without: int = 0) -> None:
    """Reverses an entry's changes. Turns are counted again from `since`, `without` one entry."""
    encounter = edit.encounter.copy()  # A refusal must leave all as it was.
    changes = edit.past.changes(entry.id, encounter.rules)
    if changes.tables:
        old, new, now = map(rows.table_row, (*changes.tables, encounter.table))
        encounter.table = rows.read_table(_merged(old, new, now))
    for id, (before, after) in changes.fighters.items():
        if before is None:
            del encounter.by_id[id]
        elif after is None:
            encounter.put(before)
        else:
            encounter.put(_taken_back(edit, entry, before, after))
    for id in encounter.by_id.keys() & edit.past.concerned(entry.id):
        if id in edit.encounter.by_id:  # One that comes back has the turn that it left with.
            progress = recounted(edit, id, since, without)
            encounter.put(encounter.by_id[id]._replace(progress=progress))
    edit.encounter = encounter


def _merged(old: rows.Row, new: rows.Row, now: rows.Row) -> rows.Row:
    """`now`, with the `old` value in each field that changed from `old` to `new`."""
    merged = {}
    for field in old | now:
        was, then, value = (row.get(field, _ABSENT) for row in (old, new, now))
        if isinstance(value, dict):
            value = _merged(was, then, value)
        elif was != then:
            value = was
        if value is not _ABSENT:
            merged[field] = value
    return merged


def _taken_back(edit: Edit, entry: Entry, before: Fighter, after: Fighter) -> Fighter:
    now, rules = edit.encounter.by_id[after.id], edit.encounter.rules
    row = _merged(*map(rows.fighter_row, (before, after, now)))
    if entry.kind in (HIT, HEAL) and now.hp != after.hp:  # Later hits stay.
        row["hp"] = (now.hp or 0) + (before.hp or 0) - (after.hp or 0)
    if entry.kind not in (MOVE, PLACE, SHIFT) or now.anchors == after.anchors:
        return rows.read_fighter(now.id, row, rules)
    squares = (before if _squares(before) != _squares(after) else now).anchors
    row["anchors"] = [
        (x, y, cube[2] - rise)
        for (x, y, _), cube, rise in zip(squares, now.anchors, before.rises_to(after), strict=True)
    ]
    fighter = rows.read_fighter(now.id, row, rules)
    try:
        check_on_map(fighter.creature)
    except Refusal as reason:
        raise Refusal(f"#{entry.id} can't be taken out on its own. {reason}") from reason
    edit.remarks.append(f"{fighter.name} is now at {position(fighter.creature)}.")
    return fighter


def _squares(fighter: Fighter | None) -> list[tuple[int, int]]:
    return [cube[:2] for cube in fighter.anchors] if fighter and fighter.creature.placed else []
