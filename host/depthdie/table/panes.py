"""The plan, the side view and the roster: which are shown, and how far each is scrolled."""

from depthdie.link.port_lock import DieStatus
from depthdie.views import Frame, Overlay, Scene, View, plan_view, roster_view, side_view
from shared_rules.depth import DEPTH_LIMIT
from shared_rules.space import MAX_COLUMN

PLAN, SIDE, ROSTER = "Plan", "Side", "Roster"
_ROSTER_STEP = 3


class Panes:
    def __init__(self) -> None:
        self.alone: str | None = None
        self.across = 0  # The axis that runs from left to right in the side view.
        self._origins: dict[str, tuple[int, int]] = {}
        self._scrolled: set[str] = set()  # By hand. They follow again when the GM selects or moves.
        self._views: dict[str, tuple[object, View]] = {}

    def follow(self) -> None:
        self._scrolled.clear()

    def show_next(self, scene: Scene) -> None:
        order = [None, PLAN, SIDE, ROSTER]
        self.alone = order[(order.index(self.alone) + 1) % len(order)]
        if self.alone == PLAN and not scene.placed:
            self.alone = SIDE

    def turn_side(self) -> None:
        self.across = 1 - self.across
        self._origins.pop(SIDE, None)

    def view(
        self,
        pane: str,
        size: tuple[int, int],
        scene: Scene,
        overlay: Overlay,
        dice: list[DieStatus] | None,
    ) -> View:
        origin = self._origins.get(pane)
        frame = Frame(*size, origin, follow=pane not in self._scrolled, fill=pane == PLAN)
        detail = dice if pane == ROSTER else self.across
        known, view = self._views.get(pane, (None, None))
        if view is None or known != (scene, frame, overlay, detail):
            if pane == PLAN:
                view = plan_view(scene, frame, overlay)
            elif pane == SIDE:
                view = side_view(scene, frame, overlay, self.across)
            else:
                view = roster_view(scene, frame, overlay, dice)
            self._origins[pane] = view.origin
            frame = frame._replace(origin=view.origin)
            self._views[pane] = ((scene, frame, overlay, detail), view)
        return view

    def scroll(self, pane: str, scene: Scene, across: int, down: int) -> None:
        """A map goes from one occupied column or row to the next, since empty ones are folded."""
        if pane not in self._origins:
            return
        left, top = self._origins[pane]
        if pane == ROSTER:
            top = max(0, top + _ROSTER_STEP * down)
        elif pane == PLAN:
            left, top = _next(scene, 0, left, across), _next(scene, 1, top, down)
        else:
            left, top = _next(scene, self.across, left, across), _next(scene, 2, top, -down)
        self._origins[pane] = (left, top)
        self._scrolled.add(pane)


def _next(scene: Scene, axis: int, start: int, way: int) -> int:
    limit = scene.encounter.table.limit or 0
    stops = {-DEPTH_LIMIT, -limit, 0, limit, DEPTH_LIMIT} if axis == 2 else {1}
    for piece in scene.pieces:
        stops.update(range(piece.creature.low[axis], piece.creature.high[axis] + 1))
    stops.add(2 * MAX_COLUMN if axis != 2 else 0)
    ahead = [stop for stop in stops if (stop - start) * way > 0]
    return min(ahead, key=lambda stop: abs(stop - start), default=start)
