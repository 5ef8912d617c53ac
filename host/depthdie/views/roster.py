"""The list of creatures, which explains their tags, and the key to the views' marks."""

from collections.abc import Iterable, Sequence

from rich.cells import cell_len
from rich.style import Style
from rich.text import Text

from depthdie.encounter.model import Fighter
from depthdie.link.owner import DieStatus
from depthdie.notation import cube_name, depth_name
from depthdie.views import look
from depthdie.views.canvas import Hit, Line, View
from depthdie.views.layout import Frame
from depthdie.views.scene import Overlay, Piece, Scene, chip_style
from depthdie.views.tracks import coordinates, window

Word = tuple[str, Style]
_HEADINGS = ("", "Name", "Team", "At", "Climb", "Die", "State")
_TAG, _NAME, _TEAM, _AT, _CLIMB, _DIE, _STATE = range(len(_HEADINGS))
# Short of room, these columns are cut to these widths, one after another. 0 drops a column.
_CUTS = (
    (_NAME, 24),
    (_TEAM, 10),
    (_DIE, 18),
    (_NAME, 14),
    (_TEAM, 0),
    (_NAME, 9),
    (_DIE, 4),
    (_STATE, 8),
    (_NAME, 6),
    (_CLIMB, 0),
    (_DIE, 0),
    (_STATE, 4),
    (_NAME, 0),
)


def roster_view(
    scene: Scene,
    frame: Frame | None = None,
    overlay: Overlay | None = None,
    dice: Iterable[DieStatus] | None = None,
) -> View:
    """`dice` is None when nothing is reading them. The origin's second part counts creatures."""
    frame = frame or Frame(height=len(scene.pieces) + 1)
    overlay = overlay or Overlay()
    statuses = None if dice is None else {die.id: die for die in dice}
    caught = scene.caught(overlay.blast)
    rows = [_row(scene, piece, piece.id in caught, statuses) for piece in scene.pieces]
    widths = _widths(rows, frame.width)
    gap = 2 if sum(widths) + 2 * len(widths) <= frame.width else 1
    ids = [piece.id for piece in scene.pieces]
    focus = ids.index(overlay.selected) if frame.follow and overlay.selected in ids else None
    top = frame.origin[1] if frame.origin else None
    every = window([*range(len(rows))], lambda _: 1, frame.height - 1, top, focus) if rows else []
    shown = coordinates(every)
    arrows = "↑" * (shown[0] > 0) + "↓" * (shown[-1] < len(rows) - 1) if shown else ""
    lines = [_line([[(title, look.FAINT)] for title in (arrows, *_HEADINGS[1:])], widths, gap)]
    for index in shown:
        row = rows[index]
        if ids[index] == overlay.selected:
            row[_TAG] = [(row[_TAG][0][0], look.CHOSEN)]
            row[_NAME] = [(row[_NAME][0][0], look.POINTED_AT)]
        lines.append(_line(row, widths, gap))
        lines[-1].hits = [(0, frame.width, Hit(fighter=ids[index]))]
    hidden = frozenset(ids) - {ids[index] for index in shown}
    origin = (0, shown[0] if shown else 0)
    return View(lines[: max(0, frame.height)], max(0, frame.width), origin, hidden)


def legend(scene: Scene, overlay: Overlay | None = None) -> list[Text]:
    """A short entry for each team and each mark that is in use."""
    overlay = overlay or Overlay()
    teams = list(scene.teams.items())[: len(look.TEAM_LOOKS)]
    entries = [
        (mark, chip_style(colour), look.cropped(look.shown(team), 16))
        for team, (mark, colour) in teams
    ]
    serpent = next((piece for piece in scene.placed if len(piece.parts()) > 1), None)
    if serpent:
        entries.append((serpent.parts()[1][0], serpent.style, "second cube from the head"))
    marks = (
        (look.FLANKED, look.ALARM, "flanked", scene.flanked),
        (look.PULL, look.CAUTION, "pull check", any(p.fighter.pull_check for p in scene.pieces)),
        (look.BLAST, look.IN_BLAST, "blast", overlay.blast),
        (look.CAUGHT, look.ALARM, "caught", scene.caught(overlay.blast)),
        (look.SPOT, look.ON_SPOT, "could flank from here", overlay.spots),
    )
    entries += [(mark, style, words) for mark, style, words, in_use in marks if in_use]
    return [Text.assemble((mark, style), " ", words) for mark, style, words in entries]


def _row(
    scene: Scene, piece: Piece, caught: bool, statuses: dict[str, DieStatus] | None
) -> list[list[Word]]:
    fighter, creature = piece.fighter, piece.creature
    con = "-" if fighter.con is None else fighter.con
    climb_style = look.CAUTION if fighter.pull_check else look.STRONG
    states = (
        ("PULL", look.CAUTION, fighter.pull_check),
        ("OFF TABLE", look.ALARM, creature.off_table),
        ("caught", look.BAD, caught),
        ("flanked", look.BAD, piece.id in scene.flanked),
        ("surrounded", look.BAD, piece.id in scene.surrounded),
        ("flanking", look.GOOD, piece.id in scene.flanking),
    )
    return [
        [(piece.label, piece.style)],
        [(look.shown(fighter.name), look.STRONG)],
        [(look.shown(fighter.team), look.PLAIN)],
        [(cube_name(creature.at) if creature.placed else depth_name(creature.depth), look.STRONG)],
        [(f"{fighter.climb}/{con}", climb_style if fighter.top or fighter.climb else look.FAINT)],
        _die_words(fighter, statuses),
        [(word, style) for word, style, applies in states if applies],
    ]


def _die_words(fighter: Fighter, statuses: dict[str, DieStatus] | None) -> list[Word]:
    """How its dice are comes first, so that it outlasts a cut."""
    if not fighter.dice:
        return []
    which = fighter.dice[0].device if len(fighter.dice) == 1 else f"{len(fighter.dice)} dice"
    name = (look.shown(which), look.FAINT)
    if statuses is None:
        return [name]
    dice = [statuses.get(pairing.device) for pairing in fighter.dice]
    if not all(die and die.online for die in dice):
        return [("LOST", look.BAD), name]
    if any(die and die.faults for die in dice):
        return [("FAULT", look.BAD), name]
    for pairing, die in zip(fighter.dice, dice, strict=True):
        if die and die.depth != fighter.anchors[pairing.segment - 1][2]:
            return [(f"→{depth_name(die.depth)}", look.STRONG), name]
    return [("ok", look.GOOD), name]


def _widths(rows: Sequence[list[list[Word]]], room: int) -> list[int]:
    widths = []
    for column, title in enumerate(_HEADINGS):
        widest = max((cell_len(" ".join(w for w, _ in row[column])) for row in rows), default=0)
        widths.append(widest and max(widest, len(title)))
    for column, least in _CUTS:
        excess = sum(width + 1 for width in widths if width) - 1 - room
        if excess > 0 and widths[column] > least:
            widths[column] = least and max(least, widths[column] - excess)
    return widths


def _line(row: list[list[Word]], widths: list[int], gap: int) -> Line:
    line = Line()
    left = 0
    for words, width in zip(row, widths, strict=True):
        start = left
        for word, style in words:
            room = left + width - start
            if room < min(cell_len(word), 3):
                break
            line.add(" " * (start - line.width), look.PLAIN)
            line.add(look.cropped(word, room), style)
            start = line.width + 1
        left += width and width + gap
    return line
