"""Which columns or rows a view shows: all of them, those near creatures, or a scrolled window."""

from collections.abc import Callable, Iterable, Mapping, Set
from typing import NamedTuple

AxisEntry = int | None  # A coordinate, or None where empty ones are folded away.


class Axis(NamedTuple):
    span: range
    used: frozenset[int]  # These are never folded away.
    focus: int | None = None
    margins: tuple[int, ...] = (2, 1, 0)  # Empty ones to keep beside each used one, best first.
    core: range | None = None  # The part of the span in which margins are kept, if not all.
    pinned: tuple[AxisEntry, ...] = ()  # Shown after the others, wherever those are scrolled to.
    landmarks: frozenset[int] = frozenset()  # Empty ones, shown if there is room to spare.

    def entries(self, margin: int | None) -> list[AxisEntry]:
        """The entries to show. With a margin of None, nothing is folded."""
        if margin is None:
            return list(self.span)
        kept = self.used | self.landmarks
        near = {at + step for at in kept for step in range(-margin, margin + 1)}
        entries: list[AxisEntry] = []
        previous = None
        for at in sorted(kept | {at for at in near if at in (self.core or self.span)}):
            if previous is not None and at > previous + 1:
                entries.append(previous + 1 if at == previous + 2 else None)
            entries.append(at)
            previous = at
        return entries


def coordinates(entries: Iterable[AxisEntry]) -> list[int]:
    return [entry for entry in entries if entry is not None]


def window(
    entries: list[AxisEntry],
    size: Callable[[AxisEntry], int],
    room: int,
    start: int | None,
    focus: int | None,
    who: Mapping[AxisEntry, Set[int]] = {},
    near: Set[int] = frozenset(),
) -> list[AxisEntry]:
    """The entries that fit from `start` on, scrolled no further than it takes to show `focus`.

    `who` has the ids of those on each entry. The window also moves to show those who are `near`,
    and to show more of the others, as long as that hides nobody who was in sight.
    """

    sizes = list(map(size, entries))

    def earliest(last: int, room: int) -> int:
        while last > 0 and (room := room - sizes[last]) >= sizes[last - 1]:
            last -= 1
        return last

    def index_of(wanted: int) -> int:
        found = (i for i, at in enumerate(entries) if at is not None and at >= wanted)
        return next(found, len(entries) - 1)

    def shown_from(first: int) -> list[AxisEntry]:
        first += entries[first] is None  # A fold at the edge would only take room.
        last, left = first, room - sizes[first]
        while last + 1 < len(entries) and (left := left - sizes[last + 1]) >= 0:
            last += 1
        return entries[first : last + (entries[last] is not None)]

    first = 0 if start is None else index_of(start)
    lowest, highest = 0, earliest(len(entries) - 1, room)
    if focus is not None:
        target = index_of(focus)
        lowest, highest = earliest(target, room), min(highest, target)
        if start is None:
            first = earliest(target, (room + sizes[target]) // 2)
    first = min(max(first, lowest), highest)
    shown = shown_from(first)
    if lowest >= highest or set(who) <= set(shown):  # It can't move, or everybody is in sight.
        return shown
    firsts = sorted(range(lowest, highest + 1), key=lambda other: abs(other - first))
    seen = {i: set().union(*(who.get(at, ()) for at in shown_from(i))) for i in firsts}
    first = max(firsts, key=lambda i: len(seen[i] & near))
    kept = seen[first] & near if start is None else seen[first]
    return shown_from(max((i for i in firsts if seen[i] >= kept), key=lambda i: len(seen[i])))
