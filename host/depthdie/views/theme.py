"""The marks and colours of the views. Nothing is shown by colour alone."""

from typing import NamedTuple

from rich.cells import cell_len, set_cell_size
from rich.style import Style

from depthdie.notation import stem_and_number


class TeamLook(NamedTuple):
    mark: str
    colour: str


# Light colours, all in the 256-colour palette, on which black text can be read.
TEAM_LOOKS = (
    TeamLook("●", "#5fd7ff"),
    TeamLook("\N{MULTIPLICATION SIGN}", "#ffaf5f"),
    TeamLook("■", "#87d787"),
    TeamLook("◆", "#d7afff"),
    TeamLook("★", "#ffff87"),
    TeamLook("♣", "#ffafd7"),
    TeamLook("♠", "#afd7d7"),
    TeamLook("§", "#d7d7af"),
)
TERRAIN = TeamLook("▒", "#af875f")  # It is on no team, and its mark fills all its cells.

GOLD, RED, GREEN = "#ffd700", "#ff6b6b", "#5fe08f"  # In the players' picture, and in their lists.

# For lasting areas, in turn: a light colour, and a dark one to go under it.
AREA_COLOURS = (
    ("#d787ff", "#3a1f4f"),
    ("#afff5f", "#2a4416"),
    ("#ff87af", "#4f1f33"),
    ("#5fffd7", "#16443c"),
    ("#ffd787", "#4a3c16"),
)

FLANKED = "!"
CAUGHT = "*"
MAY_CATCH = "?"
TURN = "►"
DOWN = "†"
HIDDEN = "◌"
PULL = "↑"
SELECTED = "<"
SPOT = "◇"
PATH = "•"
PATH_START = "○"
BLAST = "~"
BODY = "░"
MORE = "…"
FOLD = "┊"
TOP_LINE = "═"
TOP_LINE_IN_BLAST = "≈"
BOUND_LINE = "╌"
FLOOR_LINE = "▁"
SURFACE_LINE = "▔"

PLAIN = Style()
FAINT = Style(dim=True)
STRONG = Style(bold=True)
POINTED_AT = Style(bold=True, reverse=True)
ALARM = Style(color="#ffffff", bgcolor="#d70000", bold=True)
CAUTION = Style(color="#000000", bgcolor="#ffd700", bold=True)
NOTED = Style(color="#d787ff", bold=True)
GOOD = Style(color="#00af5f", bold=True)
BAD = Style(color="#ff5f5f", bold=True)
CHOSEN = Style(color="#ffffff", bgcolor="#000000", bold=True, reverse=True, underline=True)
IN_BLAST = Style(color="#ff875f", bgcolor="#5f0000")
ON_SPOT = Style(color="#ffffff", bgcolor="#008700", bold=True)
ON_PATH = Style(color="#d7af00", bold=True, dim=False)
CURSOR = CAUTION
ACTIVE = Style(color="#000000", bgcolor="#ffffff", bold=True)

# Each pair is for even and odd rows, so that a row of several lines reads as one.
MAP = (Style(color="#8a8a8a", bgcolor="#1c1c1c"), Style(color="#8a8a8a", bgcolor="#303030"))
ABOVE = (Style(color="#9e9e9e", bgcolor="#3a3a3a"), Style(color="#9e9e9e", bgcolor="#444444"))
BELOW = (Style(color="#5f87d7", bgcolor="#00005f"), Style(color="#5f87d7", bgcolor="#000087"))
TABLE_TOP = Style(color="#ffffff", bgcolor="#585858", bold=True)
BOUND = Style(color="#ff8787")
OFF_TABLE = Style(color="#af5f5f", bgcolor="#121212")
FLOOR = Style(color="#ffd787", bold=True)
SURFACE = Style(color="#87ffff", bold=True)

# For output that is not Unicode.
ASCII = str.maketrans(
    "●\N{MULTIPLICATION SIGN}■◆★♣♠§↑↓←→◇░…┊═≈╌─│┌┐·±►†◌▒▁▔•○", 'ox#%&@$}^v<>+:.:=~--|++.~>+(/_",0'
)


def cropped(text: str, cells: int) -> str:
    if cell_len(text) <= cells:
        return text
    return set_cell_size(text, cells - 1) + MORE if cells > 0 else ""


def cropped_name(name: str, cells: int) -> str:
    """A long name keeps its number, which is all that tells it from its namesakes."""
    _, number = stem_and_number(name)
    if cell_len(name) <= cells or len(number) >= cells:
        return cropped(name, cells)
    return cropped(name, cells - len(number)) + number


def padded(text: str, cells: int, fill: str = " ") -> str:
    text = cropped(text, cells)
    return text + fill * (cells - cell_len(text))
