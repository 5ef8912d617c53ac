"""The key to the views' marks."""

from rich.text import Text

from depthdie.encounter.timers import with_rounds
from depthdie.notation import depth_name
from depthdie.views import theme
from depthdie.views.scene import Overlay, Scene, chip_style
from depthdie.views.states import blast_state


def legend(scene: Scene, overlay: Overlay | None = None) -> list[Text]:
    """A short entry for each team and each mark that is in use."""
    overlay, table = overlay or Overlay(), scene.encounter.table
    teams = list(scene.teams.items())[: len(theme.TEAM_LOOKS)]
    entries = [
        (mark, chip_style(colour), theme.cropped(team, 16)) for team, (mark, colour) in teams
    ]
    serpents = (piece for piece in scene.pieces if piece.fighter.creature.body)
    if serpent := next((piece for piece in serpents if len(piece.parts()) > 1), None):
        entries.append((serpent.parts()[1][0], serpent.style, "second cube from the head"))
    marked = (piece for piece in scene.pieces if piece.signs or piece.mark == theme.TERRAIN.mark)
    styles = {sign: piece.style for piece in marked for sign in piece.signs + piece.mark}
    styles |= {theme.TURN: theme.ACTIVE} if theme.TURN in styles else {}
    signs = (
        (theme.TURN, "its turn"),
        (theme.DOWN, "down"),
        (theme.HIDDEN, "hidden"),
        (theme.TERRAIN.mark, "terrain"),
    )
    entries += [(sign, styles[sign], words) for sign, words in signs if sign in styles]
    blasted = blast_state(overlay.blast)
    marks = (
        (theme.FLANKED, theme.ALARM, "flanked", scene.flanked),
        (theme.PULL, theme.CAUTION, "pull check", scene.pull_checks),
        (theme.BLAST, theme.IN_BLAST, "blast", overlay.blast),
        (blasted.short, blasted.style, blasted.words, scene.caught(overlay.blast)),
        (theme.PATH_START + theme.PATH, theme.ON_PATH, "path", scene.trail(overlay)),
        (theme.SPOT, theme.ON_SPOT, "could flank from here", overlay.spots),
    )
    entries += [(mark, style, words) for mark, style, words, in_use in marks if in_use]
    entries += [
        (f" {mark} ", style, theme.cropped(with_rounds(area.name, area.stored.timer), 30))
        for area, mark, _, style, _ in scene.patches
    ]
    bounds = (
        (theme.SURFACE_LINE, theme.SURFACE, "surface", table.surface),
        (theme.FLOOR_LINE, theme.FLOOR, "floor", table.floor),
    )
    entries += [
        (mark, style, f"{words} at {depth_name(at)}")
        for mark, style, words, at in bounds
        if at is not None
    ]
    return [Text.assemble((mark, style), " ", words) for mark, style, words in entries]
