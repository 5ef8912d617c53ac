"""Keys and clicks act in the order in which they came, though one may start work on a thread."""

from collections import deque
from collections.abc import Callable

from depthdie.table.jobs import Action


class InputQueue:
    def __init__(self, act: Callable[[Action], None]) -> None:
        self.awaited: object = None  # The work that input waits for.
        self._act = act
        self._held: deque[Action] = deque()

    def put(self, action: Action) -> None:
        self._held.append(action)
        self.release(None)

    def release(self, work: object) -> None:
        """Runs the waiting input, if `work` is what it was waiting for."""
        if self.awaited is work:
            self.awaited = None
            while self._held and self.awaited is None:
                self._act(self._held.popleft())

    def give_up(self) -> None:
        """Stops waiting, and drops the input that was typed ahead, which depends on the work."""
        self._held.clear()
        self.awaited = None
