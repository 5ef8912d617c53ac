"""The menu's screens, and the test picture. A page's title bar keeps the depth in sight."""

from die.canvas import LETTER_PITCH, NARROW, Canvas
from die.views import REACH, PageView, signed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from die.tile import Content, Region, Tile


_TITLE_HEIGHT = 10


def page_tiles(canvas: Canvas, view: PageView) -> "list[Tile]":
    width = canvas.width
    tall = canvas.height >= 48  # With room for an answer in large letters.
    pitch = 9 if tall else 10
    gap = 4 if width == NARROW else LETTER_PITCH  # The least between a row's two texts.

    def draw_row(area: "Region", now: "Content", _: object) -> None:
        left, right, style = now
        y, ink = area[1] + 1, 0 if style == "chosen" else 1
        if style == "chosen":
            canvas.box(0, y - 1, width, 9)
        elif style == "title":
            y = 0
            canvas.box(0, 8, width, 1)
        if not left:
            left, right = right, ""
        start = width - LETTER_PITCH * len(right)
        room = (start - gap if right else width) // LETTER_PITCH
        canvas.text(canvas.fitted(left, room), 1, y, ink)
        canvas.text(right, start, y, ink)

    def draw_answer(area: "Region", now: "Content", _: object) -> None:
        large, unit, note, y = now[0], "", "", area[1] + 3
        if width == NARROW and large[0].isdigit() and " " in large:  # Only five large letters fit.
            large, unit = large.split()
            note = "max" if now[1] == REACH else ""
        large_width = 2 * LETTER_PITCH * len(large)
        x = (width + 2 - large_width - LETTER_PITCH * max(len(unit), len(note))) // 2
        canvas.large_text(large, x, y)
        canvas.text(unit, x + large_width + 1, y if note else y + 7)
        canvas.text(note, x + large_width + 1, y + 7)

    depth = "" if view.depth is None else signed(view.depth)
    tiles: "list[Tile]" = [((0, 0, width, _TITLE_HEIGHT), draw_row, (view.title, depth, "title"))]
    count = (canvas.height - _TITLE_HEIGHT) // pitch
    if view.answer:
        count -= 2 if tall else 1
        y = _TITLE_HEIGHT + pitch * count
        area = (0, y, width, canvas.height - y)
        tiles.append(
            (area, draw_answer, (view.answer, view.label))
            if tall
            else (area, draw_row, (view.label, view.answer, ""))
        )

    rows = view.rows
    top = view.top if view.cursor < 0 else view.cursor - (count - 1) // 2
    top = max(0, min(top, len(rows) - count))
    for line in range(count):
        index = top + line
        left, right = rows[index] if index < len(rows) else ("", "")
        if view.cursor < 0 and line == count - 1 and index + 1 < len(rows):
            right = "+%d" % (len(rows) - index - 1)
        content = (left, right, "chosen" if index == view.cursor else "")
        y = _TITLE_HEIGHT + pitch * line
        last = line == count - 1 and not view.answer  # It clears the spare pixels below it.
        tiles.append(((0, y, width, canvas.height - y if last else pitch), draw_row, content))
    return tiles


def test_picture_tiles(canvas: Canvas) -> "list[Tile]":
    """A wrong column offset loses a side of the border; a wrong controller gives noise."""

    def draw(area: "Region", _now: object, _before: object) -> None:
        width, height = area[2], area[3]
        canvas.box(0, 0, width, height)
        canvas.box(1, 1, width - 2, height - 2, 0)
        for x in range(width):
            y = x * height // width
            canvas.box(x, y, 1, 1)
            canvas.box(x, height - 1 - y, 1, 1)
        canvas.text("TOP", width // 2 - 8, 3)

    return [((0, 0, canvas.width, canvas.height), draw, ())]
