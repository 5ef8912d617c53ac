"""A serpent's body: what makes it whole, how it swims, and which cubes each of its dice moves."""

from shared_rules import RuleError
from shared_rules.space import MAX_CHAIN, Box, Cube, cubes_in, grown, nearest, on_grid, steps

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence


def check_body(body: "Sequence[Cube]") -> None:
    """Refuse a body that is empty, too long, has a gap, or uses a cube twice."""
    if not 1 <= len(body) <= MAX_CHAIN:
        raise RuleError("A body has 1 to %d cubes, and this one has %d." % (MAX_CHAIN, len(body)))
    whole = _whole_length(body)
    if whole == len(body):
        return
    if body[whole] in body[:whole]:
        raise RuleError(
            "Segments %d and %d of the body are in the same cube. Use each cube once."
            % (body.index(body[whole]) + 1, whole + 1)
        )
    raise RuleError(
        "The body has a gap between segments %d and %d. Each cube must touch the one before it."
        % (whole, whole + 1)
    )


def is_torn(body: "Sequence[Cube]") -> bool:
    """Whether the body has a gap or a repeat, as it may while its dice are turned one by one."""
    return _whole_length(body) < len(body)


def follow(body: "Sequence[Cube]", target: Cube) -> tuple[Cube, ...]:
    """The body after its head has swum to `target` by the straightest way.

    A serpent may slip past its own coils, but not come to rest on them. Where it would, the head
    swerves round them by a way of no more steps. If that fails too, the move is refused.
    """
    return Swimmer(body).body_after(target)


class Swimmer:
    """`follow` for one body and many targets."""

    def __init__(self, body: "Sequence[Cube]") -> None:
        self._body = tuple(body)
        self._whole = _whole_length(body)
        self._indexes = {cube: index for index, cube in reversed(list(enumerate(body)))}
        self._runs: dict[tuple[int, int, int], list[int]] = {}
        self._steps_aside: dict[tuple[Box, Cube, int], Cube] = {}

    def body_after(self, target: Cube) -> tuple[Cube, ...]:
        body, count = self._body, steps(self._body[0], target)
        (x, y, z), (a, b, c), run = body[0], target, self._run
        straight = list(zip(run(x, a, count), run(y, b, count), run(z, c, count)))
        kept = body[: len(body) - len(straight)]
        if len(kept) <= self._whole:
            way = straight if set(straight).isdisjoint(kept) else self._swerved(straight)
            if way is straight or set(way).isdisjoint(kept):
                return tuple(reversed(way)) + kept
        if self._whole < len(body):  # A tear is a warning, and never stops a move.
            return tuple(reversed(straight)) + kept
        raise RuleError(
            "The serpent would come to rest across its own body. Move its head to one side first."
        )

    def tail_after(self, target: Cube) -> Cube:
        """The last cube of `body_after`, at a fraction of its cost."""
        body, count = self._body, steps(self._body[0], target)
        if count < len(body):
            return body[-1 - count]
        return _on_the_way(body[0], target, count + 1 - len(body), count)

    def _run(self, start: int, end: int, count: int) -> list[int]:
        """On one axis, the last steps of the straightest way: as many as the body will fill."""
        key = start, end, count
        if key not in self._runs:
            numbers = range(max(1, count + 1 - len(self._body)), count + 1)
            self._runs[key] = [start + _share(end - start, step, count) for step in numbers]
        return self._runs[key]

    def _swerved(self, straight: list[Cube]) -> list[Cube]:
        """The way, with steps to one side where the straight one meets the body."""
        way, length, index_of = list(straight), len(self._body), self._indexes.get
        head, is_aside = self._body[0], False
        for step, cube in enumerate(straight):
            kept = length - 1 - step  # The old cubes that are still filled at this step.
            is_aside = index_of(cube, length) < kept or (is_aside and steps(cube, head) > 1)
            if is_aside:
                way[step] = cube = self._step_aside(head, cube, straight[-1], len(way) - step, kept)
            head = cube
        return way

    def _step_aside(self, head: Cube, straight: Cube, target: Cube, left: int, kept: int) -> Cube:
        """The next cube of a shortest way: free if possible, then level, then nearest the line.

        The target is `left` steps away.
        """
        low, high = grown((target, target), left - 1)
        around = grown((head, head), 1)
        box = nearest(around, low), nearest(around, high)  # Those that are one step nearer.
        key = box, straight, kept
        if key not in self._steps_aside:
            choices = [
                (
                    not on_grid(cube),
                    self._indexes.get(cube, kept) < kept,
                    abs(cube[2] - straight[2]),
                    abs(cube[0] - straight[0]) + abs(cube[1] - straight[1]),
                    cube,
                )
                for cube in cubes_in(box)
            ]
            self._steps_aside[key] = min(choices)[-1]
        return self._steps_aside[key]


def straight_way(start: Cube, end: Cube) -> list[Cube]:
    """The cubes entered one after another on the straightest way, of which the last is `end`."""
    count = steps(start, end)
    return [_on_the_way(start, end, step, count) for step in range(1, count + 1)]


def carried(length: int, die_segments: "Iterable[int]", segment: int) -> tuple[int, int]:
    """The first and last index into the body (from 0) of the cubes that one die moves.

    `segment` and `die_segments` are numbered as dice show them: the head is 1. A cube with no die
    goes with the nearest die on its head's side, else with the first die.
    """
    if not 1 <= segment <= length:
        raise RuleError("There is no segment %d. Use 1 (the head) to %d." % (segment, length))
    first, last = 0, length - 1
    for other in die_segments:
        if other < segment:
            first = segment - 1
        elif other > segment:
            last = min(last, other - 2)
    return first, last


def _whole_length(body: "Sequence[Cube]") -> int:
    """How many cubes, from the head, come before the first gap or repeat."""
    seen: set[Cube] = set()
    for index, cube in enumerate(body):
        if cube in seen or (index and steps(cube, body[index - 1]) > 1):
            return index
        seen.add(cube)
    return len(body)


def _on_the_way(start: Cube, end: Cube, step: int, count: int) -> Cube:
    x, y, z = start
    return (
        x + _share(end[0] - x, step, count),
        y + _share(end[1] - y, step, count),
        z + _share(end[2] - z, step, count),
    )


def _share(offset: int, step: int, count: int) -> int:
    """`offset * step / count`, rounded alike in both directions so that mirrored moves match."""
    return (2 * offset * step + count - (offset < 0)) // (2 * count)
