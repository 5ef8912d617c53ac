"""Selecting the creature whose turn it is, when a player's OK can come between the GM's keys.

A key that the GM chose for the creature selected before must not act on the new one.
"""

from math import inf
from time import monotonic

from depthdie.errors import Refusal

_REACTION_SECONDS = 0.6  # A key that comes sooner was chosen for the screen as it was before.
_GLANCE_SECONDS = 2.0  # A GM who is busy, or about to end the turn, may not look for this long.


class TurnFollower:
    """It only decides. Its caller changes the selection."""

    def __init__(self) -> None:
        self._is_behind = False  # The turn has passed, and the selection has yet to follow.
        self._gm_chose_another = False
        self._passed_by_player = False
        self._gm_acted_at = -inf
        self._refuse_keys_until = self._refuse_next_until = self._refuse_burst_until = -inf
        self._refusal = ""

    def turn_passed(self, by_player: bool = False) -> None:
        self._is_behind, self._gm_chose_another, self._passed_by_player = True, False, by_player

    def gm_selected(self, is_active: bool) -> None:
        self._gm_chose_another, self._gm_acted_at, self._refuse_keys_until = True, monotonic(), -inf
        self._is_behind &= not is_active

    def catch_up(self, is_selected: bool) -> bool:
        """Returns whether to select the active creature now. Call it when the GM is not busy."""
        if not self._is_behind or self._gm_chose_another:
            return False
        now, self._is_behind = monotonic(), False
        if self._passed_by_player:
            self._refuse_next_until = now + _GLANCE_SECONDS
            was_busy = now - self._gm_acted_at < _GLANCE_SECONDS
            if not is_selected:
                self._refuse_keys_until = now + (_GLANCE_SECONDS if was_busy else _REACTION_SECONDS)
        return True

    def gm_has_seen_selection(self) -> bool:
        """Ask it for each key that acts on the selected creature."""
        now = monotonic()
        if now >= self._refuse_keys_until:
            self._gm_acted_at, self._refuse_next_until = now, -inf
        return now >= self._refuse_keys_until

    def check_key(self, selected: str) -> None:
        """Refuses a key that acts on the selected creature, if it was meant for another."""
        if not self.gm_has_seen_selection():
            self._refusal = f"The turn has just passed to {selected}, so those keys did nothing."
            self._refuse_burst_until = inf
            self.check_burst()

    def check_burst(self) -> None:
        """Refuses any key that comes straight after a refused one, since it depends on that one."""
        now = monotonic()
        if now < self._refuse_burst_until:
            self._refuse_burst_until, self._refuse_keys_until = now + _REACTION_SECONDS, -inf
            self._refuse_next_until = now + _GLANCE_SECONDS
            raise Refusal(self._refusal)

    def is_next_stale(self) -> bool:
        """Whether the GM's `n` may be meant for a turn that has ended. It is true only once."""
        is_stale = self._is_behind or monotonic() < self._refuse_next_until
        self._gm_acted_at = self._refuse_keys_until = self._refuse_next_until = -inf
        return is_stale
