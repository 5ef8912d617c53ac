"""Undo and redo. Each entry of the log holds its fighters' rows from before and after it."""

from collections.abc import Iterator

from depthdie.encounter import order, rows
from depthdie.encounter.ascent import Ascent
from depthdie.encounter.model import Fighter
from depthdie.encounter.report import position
from depthdie.encounter.sheet import check_on_map
from depthdie.encounter.store import (
    BY_PLAYER,
    DONE,
    MOVE,
    NEXT,
    NOTED,
    PLACE,
    REDOABLE,
    SHIFT,
    TURN_END,
    UNDONE,
    Edit,
    Entry,
)
from depthdie.errors import Refusal
from depthdie.notation import depth_name

BEFORE_THE_END = "'s move was made before the turn ended."  # It is in no later climb.
_RECOUNTED_FIELDS = {"climbs", "peaks", "top", "travel", "moved_at"}


def undo(edit: Edit, id: int | None = None, own: bool = False) -> Entry:
    """Takes back the last change, the GM's `own` last, or an earlier one. Later ones stay."""
    if id is None:
        where = f"status = ? AND NOT ({BY_PLAYER} AND ?) ORDER BY id DESC LIMIT 1"
        last = next(edit.entries(where, DONE, own), None)
        if last is None:
            whose = " of your own" if own else ""
            raise Refusal(f"There is nothing{whose} to undo. `depthdie log` lists the changes.")
        id = last.id
    entry = _undoable(edit, id)
    edit.set_status(entry.id, UNDONE)
    late_movers = _mark_late_moves(edit, entry, UNDONE)
    _put_back(edit, entry, keep_later=True)
    for fighter in late_movers & edit.encounter.by_id.keys():
        edit.encounter.put(_recounted(edit, edit.encounter.by_id[fighter]))
    passed = order.pass_if_vacant(edit.encounter)
    edit.log("undo", f"Undid #{entry.id}: {entry.text}{passed}", REDOABLE, entry.id)
    return entry


def redo(edit: Edit) -> Entry:
    undoing = next(edit.entries("status = ? ORDER BY id DESC LIMIT 1", REDOABLE), None)
    if undoing is None:
        raise Refusal("There is nothing to redo: only an undo with no change after it can be.")
    entry = next(edit.entries("id = ?", undoing.target))
    _put_back(edit, undoing, keep_later=False)
    edit.set_status(undoing.id, NOTED)
    edit.set_status(entry.id, DONE)
    _mark_late_moves(edit, entry, NOTED)
    edit.log("redo", f"Redid #{entry.id}: {entry.text}", NOTED, entry.id)
    return entry


def _mark_late_moves(edit: Edit, entry: Entry, status: str) -> set[int]:
    """If the entry ended a turn, sets the status of the notes on moves made before that end.

    So those notes are undone and redone with it. Returns the ids of the fighters that moved.
    """
    if len({table.turn for table in entry.changed().tables}) < 2:
        return set()
    where = "id > ? AND kind = ? AND instr(text, ?)"
    found = list(edit.entries(where, entry.id, TURN_END, BEFORE_THE_END))
    for each in found:
        edit.set_status(each.id, status)
    return {id for each in found for id in each.changed().fighters}


def _undoable(edit: Edit, id: int) -> Entry:
    entry = next(edit.entries("id = ?", id), None) if 0 < id < 2**63 else None
    if entry is None:
        raise Refusal(f"There is no #{id} in the log. `depthdie log` lists the changes.")
    if entry.status == UNDONE:
        raise Refusal(f"#{id} is undone already. `depthdie redo` puts back the last undo.")
    if entry.kind == MOVE:
        _check_move_stands(edit, entry)
        return entry
    since = f"id > ? AND status = ? AND NOT {BY_PLAYER} LIMIT 1"
    if entry.status != DONE or any(edit.entries(since, id, DONE)):
        raise Refusal(
            f"#{id} is not a move, and only a move can be taken out of the middle of the log. "
            "Plain `depthdie undo` goes back one change at a time."
        )
    later_entries = list(edit.entries("id > ? AND status = ? ORDER BY id DESC", id, DONE))
    changed = _fields_changed(entry) if later_entries else set()
    for later in later_entries:
        if changed & _fields_changed(later):
            raise Refusal(
                f"#{later.id} came after #{id} and builds on it: {later.text} Undo that first."
            )
    return entry


def _fields_changed(entry: Entry) -> set[tuple[int, str]]:
    """The fields that it changed, each with a fighter's id or 0 for the table; none recounted."""
    changes = entry.changed()
    pairs = {
        id: [one and rows.fighter_row(one) for one in both] for id, both in changes.fighters.items()
    }
    pairs[0] = list(map(rows.table_row, changes.tables)) or [{}, {}]
    counted = _RECOUNTED_FIELDS | ({"anchors"} if entry.kind == SHIFT else set())
    return {
        (id, field)
        for id, (old, new) in pairs.items()
        for field in old or new or ()
        if not (old and new and (field in counted or old[field] == new[field]))
    }


def _check_move_stands(edit: Edit, entry: Entry) -> None:
    [(fighter, (start, end))] = entry.changed().fighters.items()
    for later, before, after in _entries_about(edit, fighter, since=entry.id):
        # Rises add up, so one can be taken out. A later square or correction replaces this one.
        if (
            not after
            or not before
            or (before.anchors != after.anchors and later.kind not in (MOVE, SHIFT))
            or (_squares(before) != _squares(after) and _squares(start) != _squares(end))
            or (not entry.by_die and _overruled_the_gm(later, before))
        ):
            raise Refusal(
                f"#{later.id} has since overridden that move: {later.text} "
                "Correct the creature with `depthdie set` instead."
            )


def _overruled_the_gm(entry: Entry, before: Fighter) -> bool:
    """Whether it is a die's move from a depth at which the creature no longer was."""
    starts = (f", from {depth_name(z)} to " in entry.text for _, _, z in before.anchors)
    return entry.by_die and entry.kind == MOVE and not any(starts)


def _put_back(edit: Edit, entry: Entry, keep_later: bool) -> None:
    changes = entry.changed()
    if changes.tables:
        old, new, now = map(rows.table_row, (*changes.tables, edit.encounter.table))
        edit.encounter.table = rows.read_table(_merged(old, new, now))
    for id, (before, after) in changes.fighters.items():
        if before is None:
            del edit.encounter.by_id[id]
        elif after and keep_later:
            edit.encounter.put(_taken_back(edit, entry, before, after))
        else:
            edit.encounter.put(before)


def _merged(old: rows.Row, new: rows.Row, now: rows.Row) -> rows.Row:
    """`now`, with the `old` value in each field that changed from `old` to `new`."""
    return {field: now[field] if old[field] == new[field] else old[field] for field in now}


def _taken_back(edit: Edit, entry: Entry, before: Fighter, after: Fighter) -> Fighter:
    now = edit.encounter.by_id[after.id]
    row = _merged(*map(rows.fighter_row, (before, after, now)))
    fighter = rows.read_fighter(now.id, row, edit.encounter.rules)
    if (now.anchors, now.ascent, now.moved_at) == (after.anchors, after.ascent, after.moved_at):
        return fighter
    # Later moves stay, or a die has ended the turn since: work the climb out again without it.
    if entry.kind in (MOVE, PLACE, SHIFT) and now.anchors != after.anchors:
        squares = (fighter if _squares(before) != _squares(after) else now).anchors
        row["anchors"] = [
            (x, y, cube[2] - rise)
            for (x, y, _), cube, rise in zip(
                squares, now.anchors, before.rises_to(after), strict=True
            )
        ]
        fighter = rows.read_fighter(now.id, row, edit.encounter.rules)
        try:
            check_on_map(fighter.creature)
        except Refusal as reason:
            raise Refusal(f"#{entry.id} can't be taken out on its own. {reason}") from reason
        edit.remarks.append(f"{fighter.name} is now at {position(fighter.creature)}.")
    return _recounted(edit, fighter)


def _squares(fighter: Fighter | None) -> list[tuple[int, int]]:
    return [cube[:2] for cube in fighter.anchors] if fighter and fighter.creature.placed else []


def _recounted(edit: Edit, fighter: Fighter) -> Fighter:
    """The fighter with its climb and travel worked out from the log, since the GM's last `next`."""
    where = f"status = ? AND kind = ? AND NOT {BY_PLAYER} ORDER BY id DESC LIMIT 1"
    start = next(edit.entries(where, DONE, NEXT), None)
    length = len(fighter.anchors)
    fighter = fighter.turn_ended().having(Ascent.none(length))
    for entry, before, after in _entries_about(edit, fighter.id, since=start.id if start else 0):
        if not before or not after or not len(before.anchors) == len(after.anchors) == length:
            fighter = fighter.turn_ended().having(Ascent.none(length, after.top if after else 0))
        elif entry.kind == NEXT:  # The Con of that time decides whether a check stays due.
            fighter = order.turn_passed(fighter._replace(con=before.con))._replace(con=fighter.con)
        elif entry.kind != SHIFT:
            fighter = _replayed(fighter, before, after, entry.kind == MOVE)
    return fighter


def _replayed(fighter: Fighter, before: Fighter, after: Fighter, is_move: bool) -> Fighter:
    rises = before.rises_to(after)
    fighter = fighter.having(fighter.ascent.replayed(before.ascent, after.ascent, rises, is_move))
    if is_move:
        return fighter.travelled(before, after)._replace(moved_at=after.moved_at)
    if before.moved_at and not after.moved_at:
        return fighter.turn_ended()
    return fighter if before.anchors == after.anchors else fighter._replace(travel=())


def _entries_about(
    edit: Edit, fighter: int, since: int
) -> Iterator[tuple[Entry, Fighter | None, Fighter | None]]:
    """The later entries in force that changed a fighter, each with it before and after."""
    in_force = "(status = ? OR (status = ? AND kind = ?))"
    where = f"id > ? AND {in_force} AND instr(changes, ?) ORDER BY id"
    for entry in edit.entries(where, since, DONE, NOTED, TURN_END, rows.change_key(fighter)):
        if pair := entry.change_of(fighter):
            yield entry, pair[0], pair[1]
