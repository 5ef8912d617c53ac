"""Which columns or rows a view shows: all of them, those near creatures, or a scrolled window."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

Track = int | None  # A coordinate, or None where empty ones are folded away.


class Axis(NamedTuple):
    span: range
    used: frozenset[int]  # These are never folded away.
    focus: int | None = None
    margins: tuple[int, ...] = (2, 1, 0)  # Of empty ones to keep around the used, best first.
    core: range | None = None  # The part of the span in which margins are kept, if not all.
    pinned: tuple[Track, ...] = ()  # Shown after the others, wherever those are scrolled to.

    def tracks(self, margin: int | None) -> list[Track]:
        """With no margin, nothing is folded."""
        if margin is None:
            return list(self.span)
        near = {used + step for used in self.used for step in range(-margin, margin + 1)}
        tracks: list[Track] = []
        previous = None
        for at in sorted(self.used | {at for at in near if at in (self.core or self.span)}):
            if previous is not None and at > previous + 1:
                tracks.append(previous + 1 if at == previous + 2 else None)
            tracks.append(at)
            previous = at
        return tracks


def coordinates(tracks: Iterable[Track]) -> list[int]:
    return [track for track in tracks if track is not None]


def window(
    tracks: list[Track],
    size: Callable[[Track], int],
    room: int,
    start: int | None,
    focus: int | None,
) -> list[Track]:
    """As many as fit from `start`, moved no further than it takes to show `focus`."""

    def earliest(last: int, room: int) -> int:
        while last > 0 and (room := room - size(tracks[last])) >= size(tracks[last - 1]):
            last -= 1
        return last

    def index_of(wanted: int) -> int:
        found = (i for i, at in enumerate(tracks) if at is not None and at >= wanted)
        return next(found, len(tracks) - 1)

    first = 0 if start is None else index_of(start)
    if focus is not None:
        target = index_of(focus)
        if start is None:
            first = earliest(target, (room + size(tracks[target])) // 2)
        first = max(min(first, target), earliest(target, room))
    first = min(first, earliest(len(tracks) - 1, room))
    shown: list[Track] = []
    for track in tracks[first:]:
        room -= size(track)
        if room < 0 and shown:
            break
        shown.append(track)
    return shown
