"""The menu's screens, and the test picture. A page's title bar keeps the depth in sight."""

from die.canvas import LETTER_PITCH, Canvas
from die.views import PageView, signed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from die.tile import Area, Content, Tile


_TITLE_HEIGHT = 10


def page_tiles(canvas: Canvas, view: PageView) -> "list[Tile]":
    width = canvas.width
    roomy = canvas.height >= 64
    columns = width // LETTER_PITCH
    pitch = 9 if roomy else 10

    def draw_row(area: "Area", now: "Content", _: object) -> None:
        left, right, style = now
        y, ink = area[1] + 1, 0 if style == "chosen" else 1
        if style == "chosen":
            canvas.box(0, y - 1, width, 9)
        elif style == "title":
            y = 0
            canvas.box(0, 8, width, 1)
        room = columns - len(right) - (1 if right else 0)
        canvas.text(left[:room], 1, y, ink)
        canvas.text(right, width - LETTER_PITCH * len(right) if left else 1, y, ink)

    def draw_answer(area: "Area", now: "Content", _: object) -> None:
        text = now[0][: columns // 2]
        canvas.large_text(text, (width + 2 - 2 * LETTER_PITCH * len(text)) // 2, area[1] + 3)

    depth = "" if view.depth is None else signed(view.depth)
    tiles: "list[Tile]" = [((0, 0, width, _TITLE_HEIGHT), draw_row, (view.title, depth, "title"))]
    count = (canvas.height - _TITLE_HEIGHT) // pitch
    if view.answer:
        count -= 2 if roomy else 1
        y = _TITLE_HEIGHT + pitch * count
        area = (0, y, width, canvas.height - y)
        tiles.append(
            (area, draw_answer, (view.answer,))
            if roomy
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
        tiles.append(((0, _TITLE_HEIGHT + pitch * line, width, pitch), draw_row, content))
    return tiles


def test_picture_tiles(canvas: Canvas) -> "list[Tile]":
    """A wrong column offset loses a side of the border; a wrong controller gives noise."""

    def draw(area: "Area", _now: object, _before: object) -> None:
        width, height = area[2], area[3]
        canvas.box(0, 0, width, height)
        canvas.box(1, 1, width - 2, height - 2, 0)
        for x in range(width):
            y = x * height // width
            canvas.box(x, y, 1, 1)
            canvas.box(x, height - 1 - y, 1, 1)
        canvas.text("TOP", width // 2 - 8, 3)

    return [((0, 0, canvas.width, canvas.height), draw, ())]
