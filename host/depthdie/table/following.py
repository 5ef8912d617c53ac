"""Keeping up with the turn order, though a player's OK can cross with the GM's keys."""

from math import inf
from time import monotonic

from depthdie.errors import Refusal

_REACTION_SECONDS = 0.6  # A key that comes sooner was chosen for the screen as it was before.
_GLANCE_SECONDS = 2.0  # A GM who is busy, or about to end the turn, may not look for this long.


class Following:
    """It only decides. The desk does the selecting."""

    def __init__(self) -> None:
        self._behind = False  # The turn has passed, and the view has yet to go there.
        self._stays = False  # The GM has chosen somebody else since.
        self._by_player = False
        self._worked_at = -inf
        self._keys_wait = self._next_waits = -inf  # Until when they are in doubt.
        self._refusal, self._run_ends = "", -inf

    def turn_passed(self, by_player: bool = False) -> None:
        """The view is to go to the active creature."""
        self._behind, self._stays, self._by_player = True, False, by_player

    def chose(self, is_active: bool) -> None:
        """The GM has selected a creature."""
        self._stays, self._worked_at, self._keys_wait = True, monotonic(), -inf
        self._behind &= not is_active

    def catch_up(self, is_selected: bool) -> bool:
        """Says whether to select the active creature now. Call it when the GM is not busy."""
        if not self._behind or self._stays:
            return False
        now, self._behind = monotonic(), False
        if self._by_player:
            self._next_waits = now + _GLANCE_SECONDS
            was_busy = now - self._worked_at < _GLANCE_SECONDS
            if not is_selected:
                self._keys_wait = now + (_GLANCE_SECONDS if was_busy else _REACTION_SECONDS)
        return True

    def is_sure(self) -> bool:
        """For a key that acts on the selected creature: whether the GM can know which that is."""
        now = monotonic()
        if now >= self._keys_wait:
            self._worked_at, self._next_waits = now, -inf
        return now >= self._keys_wait

    def check_key(self, selected: str) -> None:
        if not self.is_sure():
            self._refusal = f"The turn has just passed to {selected}, so those keys did nothing."
            self._run_ends = inf
            self.check_run()

    def check_run(self) -> None:
        """For every key. Those that follow a refused one closely counted on it."""
        now = monotonic()
        if now < self._run_ends:
            self._run_ends, self._keys_wait = now + _REACTION_SECONDS, -inf
            self._next_waits = now + _GLANCE_SECONDS
            raise Refusal(self._refusal)

    def crosses_next(self) -> bool:
        """Whether the GM's `n` may be meant for a turn that has ended. It says so only once."""
        crosses = self._behind or monotonic() < self._next_waits
        self._worked_at = self._keys_wait = self._next_waits = -inf
        return crosses
