"""The depth and the climb: presses and time in, settled moves out."""

from shared_rules.depth import DEFAULT_CON, IDLE_SECONDS, clamp, climb_after, pull_due
from shared_rules.wire.messages import (
    CLIMB,
    END_TURN,
    PASS_TURN,
    PLACE,
    SET_CON,
    SWIM,
    TAKE_BACK,
    TIME_OUT,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

SETTLE_MS = 1000
TURN_MS = 1000 * IDLE_SECONDS
_MOST_TAKE_BACKS = 8


class Gauge:
    def __init__(self, on_move: "Callable[[str, int], None]") -> None:
        """`on_move` gets the kind and the starting depth of each change that is to be saved."""
        self.depth = 0  # The number on the screen.
        self.rested = 0  # Where the last move settled.
        self.climb = 0
        self.peak = 0  # The highest climb at which a move of this turn settled.
        self.con: int | None = DEFAULT_CON
        self.moving = False
        self.has_moved = False  # In this turn, on the die or on the host.
        self.earlier: list[tuple[int, int, int]] = []  # Depth, climb and peak before each move.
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

    def restart_timer(self) -> None:
        self._quiet_ms = 0

    def tick(self, elapsed_ms: int, timed: bool) -> bool:
        """Returns whether anything changed. Idle time ends the turn only if it is `timed`."""
        in_a_turn = self.climb or self.peak or self.has_moved or self.earlier
        if not (self.moving or (timed and in_a_turn)):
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
            self.earlier.append((self.rested, self.climb, self.peak))
            if len(self.earlier) > _MOST_TAKE_BACKS:
                self.earlier.pop(0)
            start, self.climb, self.rested = self.rested, self.climb_now, self.depth
            if self.depth > start:
                self.peak = max(self.peak, self.climb)
            self.has_moved = True
            self._on_move(kind, start)

    def take_back(self) -> None:
        """Call it at rest, and only if there is an `earlier` state."""
        start = self.rested
        self.rested, self.climb, self.peak = self.earlier.pop()
        self.depth = self.rested
        self._on_move(TAKE_BACK, start)

    def allow_take_back(self, rise: int) -> None:
        """The host says which rise can be taken back, if any. It may not be the die's own last."""
        start = clamp(self.rested - rise)
        if start == self.rested:
            self.earlier.clear()
        elif not self.earlier or self.earlier[-1][0] != start:
            # The least that the climb can have been. The host's own count will put it right.
            climb = self.climb and min(climb_after(self.climb, -rise), CLIMB[1])
            self.earlier = [(start, climb, self.peak if rise < 0 else 0)]

    def end_turn(self, kind: str = END_TURN) -> None:
        self.settle()
        self.earlier.clear()
        if self.climb or self.peak or self.has_moved or kind == PASS_TURN:
            self.climb = self.peak = self._quiet_ms = 0
            self.has_moved = False
            self._on_move(kind, self.depth)

    def place(self, depth: int) -> None:
        """Puts the die at a depth without an ascent."""
        self.settle()
        start = self.rested
        self.depth = self.rested = depth
        self.climb = 0
        self.earlier.clear()
        self._on_move(PLACE, start)

    def set_con(self, con: int | None) -> None:
        if con != self.con:
            self.con = con
            self._on_move(SET_CON, self.rested)

    def adopt(self, depth: int, climb: int, peak: int, con: int | None) -> None:
        """Sets the values that the host sent, or that were saved."""
        if depth != self.rested:
            self.earlier.clear()
        self.depth = self.rested = depth
        self.climb, self.peak, self.con = climb, peak, con
        self.moving = False
