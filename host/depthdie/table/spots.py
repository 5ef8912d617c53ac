"""The cubes from which the selected creature could flank."""

from functools import partial

from depthdie.table.jobs import Worker
from depthdie.views import Scene
from depthdie.views.spots import Found, find_spots


class Spots:
    """The search can be slow, so it runs on a thread after the rest of the screen is drawn."""

    def __init__(self, worker: Worker) -> None:
        self.worker = worker
        self.wanted = True
        self._asked: tuple[Scene, int] | None = None
        self._started: tuple[Scene, int] | None = None
        self._answered: tuple[Scene, int] | None = None
        self._found: Found = {}

    @property
    def pending(self) -> bool:
        return self._asked != self._answered

    def of(self, scene: Scene, id: int | None) -> Found:
        if id is None or not self.wanted or scene.too_crowded:
            return {}
        self._asked = (scene, id)
        # During the search the creature's old spots stay, or they would flicker at every step.
        return self._found if self._answered and self._answered[1] == id else {}

    def search(self) -> None:
        """Starts the search that `of` last asked for. Call it after drawing, which it slows."""
        if self._asked and self._asked != self._started:
            scene, id = self._started = self._asked
            mover, creatures = scene.by_id[id].creature, scene.encounter.creatures
            self.worker.run(partial(find_spots, mover, creatures), partial(self._keep, self._asked))

    def _keep(self, asked: tuple[Scene, int], found: Found) -> None:
        self._answered, self._found = asked, found
