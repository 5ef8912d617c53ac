"""The key to the views' marks."""

from rich.text import Text

from depthdie.notation import depth_name
from depthdie.views import look
from depthdie.views.scene import Overlay, Scene, chip_style
from depthdie.views.states import blast_state


def legend(scene: Scene, overlay: Overlay | None = None) -> list[Text]:
    """A short entry for each team and each mark that is in use."""
    overlay, table = overlay or Overlay(), scene.encounter.table
    teams = list(scene.teams.items())[: len(look.TEAM_LOOKS)]
    entries = [
        (mark, chip_style(colour), look.cropped(look.shown(team), 16))
        for team, (mark, colour) in teams
    ]
    serpents = (piece for piece in scene.pieces if piece.fighter.creature.body)
    if serpent := next((piece for piece in serpents if len(piece.parts()) > 1), None):
        entries.append((serpent.parts()[1][0], serpent.style, "second cube from the head"))
    marked = (piece for piece in scene.pieces if piece.signs or piece.mark == look.TERRAIN.mark)
    styles = {sign: piece.style for piece in marked for sign in piece.signs + piece.mark}
    styles |= {look.TURN: look.ACTIVE} if look.TURN in styles else {}
    signs = (
        (look.TURN, "its turn"),
        (look.DOWN, "down"),
        (look.HIDDEN, "hidden"),
        (look.TERRAIN.mark, "terrain"),
    )
    entries += [(sign, styles[sign], words) for sign, words in signs if sign in styles]
    blasted = blast_state(overlay.blast)
    marks = (
        (look.FLANKED, look.ALARM, "flanked", scene.flanked),
        (look.PULL, look.CAUTION, "pull check", scene.pull_checks),
        (look.BLAST, look.IN_BLAST, "blast", overlay.blast),
        (blasted.short, blasted.style, blasted.words, scene.caught(overlay.blast)),
        (look.SPOT, look.ON_SPOT, "could flank from here", overlay.spots),
    )
    entries += [(mark, style, words) for mark, style, words, in_use in marks if in_use]
    bounds = (
        (look.SURFACE_LINE, look.SURFACE, "surface", table.surface),
        (look.FLOOR_LINE, look.FLOOR, "floor", table.floor),
    )
    entries += [
        (mark, style, f"{words} at {depth_name(at)}")
        for mark, style, words, at in bounds
        if at is not None
    ]
    return [Text.assemble((mark, style), " ", words) for mark, style, words in entries]
