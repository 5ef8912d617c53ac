"""The depth and the climb: presses and time in, settled moves out."""

from shared_rules.depth import DEFAULT_CON, IDLE_SECONDS, clamp, climb_after, pull_due
from shared_rules.wire.messages import CLIMB, END_TURN, PLACE, SET_CON, SWIM, TIME_OUT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

SETTLE_MS = 1000
TURN_MS = 1000 * IDLE_SECONDS


class Gauge:
    def __init__(self, on_move: "Callable[[str, int], None]") -> None:
        """`on_move` gets the kind and the starting depth of each change that is to be saved."""
        self.depth = 0  # The number on the screen.
        self.rested = 0  # Where the last move settled.
        self.climb = 0
        self.peak = 0  # The highest climb at which a move of this turn settled.
        self.con: int | None = DEFAULT_CON
        self.moving = False
        self.has_moved = False  # In this turn. If so, the host must be told when the turn ends.
        self._quiet_ms = 0
        self._on_move = on_move

    @property
    def climb_now(self) -> int:
        return min(climb_after(self.climb, self.depth - self.rested), CLIMB[1])

    @property
    def pull(self) -> bool:
        rising = self.depth > self.rested  # A dive calls for no check, however high it ends.
        return pull_due(max(self.peak, self.climb_now if rising else 0), self.con)

    def step(self, rise: int) -> None:
        self.depth = clamp(self.depth + rise)
        self.moving = True
        self._quiet_ms = 0

    def moved_on_the_host(self) -> None:
        self.has_moved = True
        self._quiet_ms = 0

    def tick(self, elapsed_ms: int, timed: bool) -> bool:
        """Returns whether anything changed. Idle time ends the turn only if it is `timed`."""
        if not (self.moving or (timed and (self.climb or self.peak or self.has_moved))):
            self._quiet_ms = 0
            return False
        self._quiet_ms += elapsed_ms
        if timed and self._quiet_ms >= TURN_MS:
            self.end_turn(TIME_OUT)
        elif self.moving and self._quiet_ms >= SETTLE_MS:
            self.settle()
        else:
            return False
        return True

    def settle(self, kind: str = SWIM) -> None:
        self.moving = False
        if self.depth != self.rested:
            start, self.climb, self.rested = self.rested, self.climb_now, self.depth
            if self.depth > start:
                self.peak = max(self.peak, self.climb)
            self._on_move(kind, start)

    def end_turn(self, kind: str = END_TURN, always_report: bool = False) -> None:
        self.settle()
        if self.climb or self.peak or self.has_moved or always_report:
            self.climb = self.peak = self._quiet_ms = 0
            self.has_moved = False
            self._on_move(kind, self.depth)

    def place(self, depth: int) -> None:
        """Puts the die at a depth without an ascent."""
        self.settle()
        start = self.rested
        self.depth = self.rested = depth
        self.climb = 0
        self._on_move(PLACE, start)

    def set_con(self, con: int | None) -> None:
        if con != self.con:
            self.con = con
            self._on_move(SET_CON, self.rested)

    def adopt(self, depth: int, climb: int, peak: int, con: int | None) -> None:
        """Sets the values that the host sent, or that were saved."""
        if climb != self.climb:
            self._quiet_ms = 0  # A move made on the host restarts the turn's time too.
        self.depth = self.rested = depth
        self.climb, self.peak, self.con = climb, peak, con
        self.moving = False
