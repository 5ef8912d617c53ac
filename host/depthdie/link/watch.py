"""Listing the dice for `devices` and `pair`. If another program has the ports, it is asked."""

import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Self

from depthdie.encounter.store import Store
from depthdie.link.hub import WARNING, Event
from depthdie.link.port_lock import DieStatus, PortsTaken, current_owner
from depthdie.link.runner import LinkRunner

_POLL_SECONDS = 0.03
_READY_SECONDS = 5.0


class DiceWatch:
    def __init__(
        self,
        encounter: Path,
        ports: Sequence[str],
        verb: str,
        warn: Callable[[str], object],
        listen_only: bool = False,
    ) -> None:
        self._encounter = encounter
        self._open_link = partial(LinkRunner, encounter, ports, verb, listen_only)
        self._warn = warn
        self._link: LinkRunner | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._link:
            self._link.close()

    def online_dice(self, patient: bool = False) -> list[DieStatus]:
        """The dice that answer now, after a short wait. `patient` waits until they are in step."""
        deadline = time.monotonic() + _READY_SECONDS
        newest = 0
        if patient and self._link is None:
            with Store(self._encounter) as store:
                newest = store.newest_id()  # The owner may not have noticed the last verb yet.
        while self._link is None:
            if not patient and current_owner(self._encounter):
                time.sleep(_POLL_SECONDS)
            if owner := current_owner(self._encounter):
                in_step = owner.ready and owner.as_of >= newest
                if in_step or not patient or time.monotonic() > deadline:
                    return [die for die in owner.dice if die.online]
                time.sleep(_POLL_SECONDS)
            else:
                try:
                    self._link = self._open_link()
                except PortsTaken:
                    continue  # Another verb was quicker.
        self._report(self._link.exchange() if patient else self._link.step())
        return [die for die in self._link.dice if die.online]

    def _report(self, events: list[Event]) -> None:
        for event in events:
            if event.kind == WARNING:
                self._warn(event.text)


class OkWatcher:
    """Tells on which die OK has been pressed since it first saw that die."""

    def __init__(self, dice: Sequence[DieStatus]) -> None:
        self._counts = {die.id: die.oks for die in dice}

    def pressed(self, dice: Sequence[DieStatus]) -> str | None:
        for die in dice:
            before, self._counts[die.id] = self._counts.get(die.id, die.oks), die.oks
            if die.oks > before:
                return die.id
        return None
