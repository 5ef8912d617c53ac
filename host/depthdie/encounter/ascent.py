"""How far a creature has climbed in this turn. Every change to that is made here."""

from collections.abc import Container, Sequence
from typing import NamedTuple

from shared_rules.depth import climb_after


class Ascent(NamedTuple):
    """`climbs` and `peaks` have an entry for each cube that can have a die."""

    climbs: tuple[int, ...]  # The height above the turn's lowest rest.
    peaks: tuple[int, ...]  # The highest settled climb of the turn, which a die warns of.
    top: int = 0  # The highest peak since `next` or `dismiss`. OK on a die does not clear it.

    @classmethod
    def none(cls, length: int, top: int = 0) -> "Ascent":
        return cls((0,) * length, (0,) * length, top)

    def swum(self, rises: Sequence[int]) -> "Ascent":
        """After a settled move in which each cube rose that far."""
        ascent = self
        for index, rise in enumerate(rises):
            if rise:
                ascent = ascent.settled(index, climb_after(self.climbs[index], rise), rise > 0)
        return ascent

    def settled(self, index: int, climb: int, rose: bool) -> "Ascent":
        """After one cube has come to rest with that climb. A dive calls for no check."""
        peak = climb if rose else 0
        peaks = _put(self.peaks, index, max(self.peaks[index], peak))
        return Ascent(_put(self.climbs, index, climb), peaks, max(self.top, peak))

    def as_counted(self, cubes: range, climb: int, top: int, rose: bool) -> "Ascent":
        """After a die has reported its own count of the climb for the cubes that it moves."""
        ascent = self._replace(top=max(self.top, top))
        for index in cubes:
            ascent = ascent.settled(index, climb, rose)
        return ascent

    def placed(self, cubes: range) -> "Ascent":
        """After those cubes were put at a depth, from which their climb starts again."""
        return self._replace(climbs=_cleared(self.climbs, cubes))

    def corrected(self, length: int) -> "Ascent":
        """After `set` has put all its cubes at a depth. It now has `length` cubes."""
        if length != len(self.climbs):
            return Ascent.none(length, self.top)
        return self.placed(range(length))

    def rested(self, cubes: range) -> "Ascent":
        """After a die has ended the turn of those cubes. A check that was due stays due."""
        return Ascent(_cleared(self.climbs, cubes), _cleared(self.peaks, cubes), self.top)

    def dismissed(self) -> "Ascent":
        return Ascent(self.climbs, (0,) * len(self.peaks))

    def replayed(
        self, before: "Ascent", after: "Ascent", rises: Sequence[int], is_move: bool
    ) -> "Ascent":
        """After the logged change from `before` to `after` is applied to this ascent instead."""
        ascent = self
        for index, rise in enumerate(rises):
            was, now = before.climbs[index], after.climbs[index]
            if is_move and rise:
                # If the logged climb is not what the host would count, a die gave it: keep it.
                is_hosts = now == climb_after(was, rise)
                climb = climb_after(self.climbs[index], rise) if is_hosts else now
                ascent = ascent.settled(index, climb, rise > 0)
                continue
            if now != was or rise:
                ascent = ascent._replace(climbs=_put(ascent.climbs, index, now))
            if after.peaks[index] != before.peaks[index]:
                ascent = ascent._replace(peaks=_put(ascent.peaks, index, after.peaks[index]))
        if after.top < before.top:  # It was dismissed, or the turn passed.
            return ascent._replace(top=after.top)
        if after.top > (before.swum(rises) if is_move else before).top:  # A die reported it.
            return ascent._replace(top=max(ascent.top, after.top))
        return ascent


def _put(values: tuple[int, ...], index: int, value: int) -> tuple[int, ...]:
    return (*values[:index], value, *values[index + 1 :])


def _cleared(values: tuple[int, ...], cubes: Container[int]) -> tuple[int, ...]:
    return tuple(0 if index in cubes else value for index, value in enumerate(values))
