"""What the host last said of the fight around this die. A power cut forgets it."""

from shared_rules.wire.line import Message
from shared_rules.wire.messages import ACTIVE, WAITING

# Longer than an OK can be held, and than a double press: the OK began with the turn in sight.
SEEN_AFTER_MS = 700


class Fight:
    def __init__(self) -> None:
        self.round = 0
        self.clear()

    def clear(self) -> None:
        self.order = 0  # WAITING, UP_NEXT or ACTIVE; 0 while no turn order runs.
        self.floor: int | None = None
        self.surface: int | None = None
        self.square = 0  # It changes when the GM moves the creature sideways.
        self._turn = 0
        self._shown_ms = 0

    def adopt(self, message: Message) -> None:
        order = message["order"] or 0
        if (order, message["turn"]) != (self.order, self._turn):
            self._shown_ms = 0
        self.order, self._turn, self.round = order, message["turn"], message["round"]
        self.floor, self.surface = message["floor"], message["surface"]
        self.square = message["square"] or 0

    def tick(self, elapsed_ms: int, on_screen: bool) -> None:
        """Call while it is this creature's turn."""
        self._shown_ms = min(SEEN_AFTER_MS, self._shown_ms + elapsed_ms) if on_screen else 0

    def give_up_turn(self) -> bool:
        """Stops showing the turn, if the player has had time to see it. Says whether it did."""
        if self.order != ACTIVE or self._shown_ms < SEEN_AFTER_MS:
            return False
        self.order = WAITING
        return True
