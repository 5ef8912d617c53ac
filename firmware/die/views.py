"""What the screen is to show, apart from how it is drawn."""

LINK_NONE = 0  # No host, and nothing that depends on one.
LINK_UP = 1
LINK_STALE = 2  # The neighbourhood or the turn is from a host that has gone quiet.
REACH = "Reach"  # The label of an answer that is an upper limit.


class DepthView:
    """The main screen."""

    title = ""
    segment = 0
    link = LINK_NONE
    cut_short = False
    new = False  # Its Con is yet to be set.
    order = 0  # WAITING, UP_NEXT, ACTIVE or DYING, in a turn order.
    bound = ""  # FLOOR or SURFACE, if it is past one.
    climb = 0
    pull = False
    past_limit: int | None = None  # The limit, if this depth is past it.
    off_table = False
    flanked = False
    flanking = False
    blast = False
    blast_uncertain = False  # The blast reaches this depth, but its square is unknown.
    area = ""  # The label of a lasting area that it is in.
    fault = ""
    battery: int | None = None  # In percent, on a board that can measure it.
    battery_low = False
    on_usb = False  # Only a power chip can tell.

    def __init__(self, depth: int) -> None:
        self.depth = depth


class PageView:
    """A menu page: a list with a cursor, and perhaps an answer below it."""

    takes_presses = False  # A bridge's screen, and a fault's, take none.

    def __init__(
        self,
        title: str,
        rows: list[tuple[str, str]],
        cursor: int = -1,
        answer: str = "",
        top: int = 0,
        label: str = "=",
    ) -> None:
        self.title = title
        self.rows = rows  # Each is (left text, right text).
        self.cursor = cursor  # The row to highlight and keep in sight; -1 for none.
        self.answer = answer
        self.label = label  # Before the answer, on a panel that has one line for it.
        self.top = top  # With no cursor, the first row to show.
        self.depth: int | None = None


class TestPictureView:
    """A border and a cross. They look wrong if the board file names the wrong controller."""


def signed(depth: int) -> str:
    return "%+d" % depth if depth else "0"
