"""Pictures of an encounter, as Rich text. Nothing here reads a file, a clock or the terminal.

    scene = Scene(encounter)  # Once for each state of the encounter.
    view = plan_view(scene, Frame(40, 14), Overlay(selected=fighter.id))
    view.lines  # To print.
    view.hit(x, y)  # What the mouse is on.

`side_view`, `roster_view` and `legend` go with it. A view is never larger than its frame.
"""

from depthdie.views.canvas import Hit, View
from depthdie.views.layout import Frame
from depthdie.views.legend import legend
from depthdie.views.plan import plan_view
from depthdie.views.roster import roster_view
from depthdie.views.scene import Overlay, Piece, Scene
from depthdie.views.side import side_view

__all__ = [
    "Frame",
    "Hit",
    "Overlay",
    "Piece",
    "Scene",
    "View",
    "legend",
    "plan_view",
    "roster_view",
    "side_view",
]
