"""Where each pane goes, from 80x24 up."""

from depthdie.table.panes import PLAN, ROSTER, SIDE
from depthdie.table.screen_buffer import CellRect

DICE, NOTES = "Dice", "Notes"
_ROOMY = (110, 34)  # From this size of body, panes have titles, and there are notes.
_SIDE_ROWS = 20  # Its ruler, and every layer from +9 to -9.
_ROSTER_COLUMNS = (35, 49, 76)  # Its smallest, usual and full widths.


def is_roomy(body: CellRect) -> bool:
    return body.width >= _ROOMY[0] and body.height >= _ROOMY[1]


def room_for_dice(body: CellRect, enlarged: bool) -> tuple[int, int]:
    """The largest width and height that the simulated dice may take."""
    if enlarged:
        return body.width, body.height - 2
    if is_roomy(body):
        return body.width - _ROSTER_COLUMNS[1] - 2, body.height - _SIDE_ROWS - 2
    return body.width - _ROSTER_COLUMNS[0] - 1, body.height // 2


def arrange(
    body: CellRect, creatures: int, has_plan: bool, dice: tuple[int, int]
) -> dict[str, CellRect]:
    """`dice` is the size of the simulated dice, or (0, 0)."""
    roomy = is_roomy(body)
    if not roomy and not dice[0]:
        return _side_at_full_height(body, creatures, has_plan)
    if dice[0]:
        lower = dice[1] if not roomy else max(dice[1], min(12, body.height - _SIDE_ROWS - 2))
    else:
        lower = min(max(creatures + 2, 12), max(body.height - _SIDE_ROWS - 2, 0), body.height // 2)
    maps, below = body.rows(body.height - lower)
    gap = 2 if roomy else 1
    boxes = {SIDE: maps}
    if has_plan:
        boxes[PLAN], boxes[SIDE] = maps.columns(maps.width * (58 if roomy else 51) // 100, gap)
    if not dice[0]:
        width = min(_ROSTER_COLUMNS[2], below.width * 58 // 100)
        boxes[ROSTER], boxes[NOTES] = below.columns(width, gap)
    elif below.width - dice[0] - gap < _ROSTER_COLUMNS[0]:
        return {ROSTER: maps, DICE: below} if maps.height < 8 else boxes | {DICE: below}
    else:
        roster, boxes[DICE] = below.columns(below.width - dice[0] - gap, gap)
        boxes[ROSTER], notes = roster.rows(creatures + 2 if roomy else roster.height)
        if notes.height > 1:
            boxes[NOTES] = notes
    return boxes


def _side_at_full_height(body: CellRect, creatures: int, has_plan: bool) -> dict[str, CellRect]:
    if not has_plan:
        roster, side = body.columns(min(_ROSTER_COLUMNS[1], body.width * 47 // 100))
        return {ROSTER: roster, SIDE: side}
    left, side = body.columns(body.width * 53 // 100)
    plan, roster = left.rows(left.height - min(creatures + 1, left.height * 45 // 100))
    return {PLAN: plan, ROSTER: roster, SIDE: side}
