"""Undo and redo. Each entry of the log holds its fighters' rows from before and after it."""

from collections.abc import Iterator

from depthdie.encounter import rows
from depthdie.encounter.ascent import Ascent
from depthdie.encounter.model import Fighter
from depthdie.encounter.report import position
from depthdie.encounter.sheet import check_on_map
from depthdie.encounter.store import (
    DONE,
    MOVE,
    NEXT,
    NOTED,
    REDOABLE,
    SHIFT,
    TURN_END,
    UNDONE,
    Edit,
    Entry,
)
from depthdie.errors import Refusal


def undo(edit: Edit, id: int | None = None) -> Entry:
    """Takes back the last change, or an earlier move while keeping what came after it."""
    last = next(edit.entries("status = ? ORDER BY id DESC LIMIT 1", DONE), None)
    entry = last if id is None else _undoable(edit, id, last)
    if entry is None:
        raise Refusal("There is nothing to undo. `depthdie log` lists the changes.")
    edit.set_status(entry.id, UNDONE)
    _put_back(edit, entry, keep_later=True)
    edit.log("undo", f"Undid #{entry.id}: {entry.text}", REDOABLE, entry.id)
    return entry


def redo(edit: Edit) -> Entry:
    undoing = next(edit.entries("status = ? ORDER BY id DESC LIMIT 1", REDOABLE), None)
    if undoing is None:
        raise Refusal("There is nothing to redo: only an undo with no change after it can be.")
    entry = next(edit.entries("id = ?", undoing.target))
    _put_back(edit, undoing, keep_later=False)
    edit.set_status(undoing.id, NOTED)
    edit.set_status(entry.id, DONE)
    edit.log("redo", f"Redid #{entry.id}: {entry.text}", NOTED, entry.id)
    return entry


def _undoable(edit: Edit, id: int, last: Entry | None) -> Entry:
    entry = next(edit.entries("id = ?", id), None) if 0 < id < 2**63 else None
    if entry is None:
        raise Refusal(f"There is no #{id} in the log. `depthdie log` lists the changes.")
    if entry.status == UNDONE:
        raise Refusal(f"#{id} is undone already. `depthdie redo` puts back the last undo.")
    if entry == last:
        return entry
    if entry.kind != MOVE:
        raise Refusal(
            f"#{id} is not a move, and only a move can be taken out of the middle of the log. "
            "Plain `depthdie undo` goes back one change at a time."
        )
    [(fighter, (start, end))] = entry.changed().fighters.items()
    for later, before, after in _touching(edit, fighter, since=id):
        # Rises add up, and so one can be taken out. Squares and corrections replace each other.
        if (
            not after
            or not before
            or (before.anchors != after.anchors and later.kind not in (MOVE, SHIFT))
            or (_squares(before) != _squares(after) and _squares(start) != _squares(end))
        ):
            raise Refusal(
                f"#{later.id} has since overridden that move: {later.text} "
                "Correct the creature with `depthdie set` instead."
            )
    return entry


def _put_back(edit: Edit, entry: Entry, keep_later: bool) -> None:
    changes = entry.changed()
    if changes.tables:
        edit.encounter.table = changes.tables[0]
    for id, (before, after) in changes.fighters.items():
        if before is None:
            del edit.encounter.by_id[id]
        elif after and keep_later:
            edit.encounter.put(_taken_back(edit, entry, before, after))
        else:
            edit.encounter.put(before)


def _taken_back(edit: Edit, entry: Entry, before: Fighter, after: Fighter) -> Fighter:
    now = edit.encounter.by_id[after.id]
    old, new, current = map(rows.fighter_row, (before, after, now))
    row = {field: current[field] if old[field] == new[field] else old[field] for field in current}
    fighter = rows.read_fighter(now.id, row)
    if (now.anchors, now.ascent) == (after.anchors, after.ascent):
        return fighter
    # Later moves stay, or a die has ended the turn since: work the climb out again without it.
    if entry.kind in (MOVE, SHIFT) and now.anchors != after.anchors:
        squares = (fighter if _squares(before) != _squares(after) else now).anchors
        row["anchors"] = [
            (x, y, cube[2] - rise)
            for (x, y, _), cube, rise in zip(
                squares, now.anchors, before.rises_to(after), strict=True
            )
        ]
        fighter = rows.read_fighter(now.id, row)
        try:
            check_on_map(fighter.creature)
        except Refusal as reason:
            raise Refusal(f"#{entry.id} can't be taken out on its own. {reason}") from reason
        edit.remarks.append(f"{fighter.name} is now at {position(fighter.creature)}.")
    return fighter.having(_recounted(edit, fighter))


def _squares(fighter: Fighter | None) -> list[tuple[int, int]]:
    return [cube[:2] for cube in fighter.anchors] if fighter and fighter.creature.placed else []


def _recounted(edit: Edit, fighter: Fighter) -> Ascent:
    """From the entries of this turn that are still in force."""
    start = next(edit.entries("status = ? AND kind = ? ORDER BY id DESC LIMIT 1", DONE, NEXT), None)
    length = len(fighter.anchors)
    ascent = Ascent.none(length)
    for entry, before, after in _touching(edit, fighter.id, since=start.id if start else 0):
        if not before or not after or not len(before.anchors) == len(after.anchors) == length:
            ascent = Ascent.none(length, after.top if after else 0)
        elif entry.kind != SHIFT:
            rises = before.rises_to(after)
            ascent = ascent.replayed(before.ascent, after.ascent, rises, entry.kind == MOVE)
    return ascent


def _touching(
    edit: Edit, fighter: int, since: int
) -> Iterator[tuple[Entry, Fighter | None, Fighter | None]]:
    where = "id > ? AND (status = ? OR kind = ?) AND instr(changes, ?) ORDER BY id"
    for entry in edit.entries(where, since, DONE, TURN_END, f'"{fighter}":['):
        if pair := entry.changed().fighters.get(fighter):
            yield entry, pair[0], pair[1]
