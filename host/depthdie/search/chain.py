"""A serpent's body: what makes it whole, how it swims, and which cubes each of its dice moves."""

from collections.abc import Iterable, Sequence

from shared_rules import RuleError
from shared_rules.space import MAX_CHAIN, Box, Cube, cubes_in, grown, nearest, on_grid, steps


def check_body(body: Sequence[Cube]) -> None:
    """Refuse a body that is empty, too long, has a gap, or uses a cube twice."""
    if not 1 <= len(body) <= MAX_CHAIN:
        raise RuleError(f"A body has 1 to {MAX_CHAIN} cubes, and this one has {len(body)}.")
    whole = _whole_length(body)
    if whole == len(body):
        return
    if body[whole] in body[:whole]:
        raise RuleError(
            f"Segments {body.index(body[whole]) + 1} and {whole + 1} of the body "
            "are in the same cube. Use each cube once."
        )
    raise RuleError(
        f"The body has a gap between segments {whole} and {whole + 1}. "
        "Each cube must touch the one before it."
    )


def is_torn(body: Sequence[Cube]) -> bool:
    """Whether the body has a gap or a repeat, as it may while its dice are turned one by one."""
    return _whole_length(body) < len(body)


def follow(body: Sequence[Cube], target: Cube) -> tuple[Cube, ...]:
    """The body after its head has swum to `target` by the straightest way.

    A serpent may slip past its own coils, but not come to rest on them. Where it would, the head
    swerves round them by a way of no more steps. If that fails too, the move is refused.
    """
    count = steps(body[0], target)
    last_steps = range(max(1, count + 1 - len(body)), count + 1)
    straight = [_on_the_way(body[0], target, step, count) for step in last_steps]
    kept, whole = tuple(body[: len(body) - len(straight)]), _whole_length(body)
    if len(kept) <= whole:
        way = straight if set(straight).isdisjoint(kept) else _swerved(body, straight)
        if set(way).isdisjoint(kept):
            return (*reversed(way), *kept)
    if whole < len(body):  # A tear is a warning, and never stops a move.
        return (*reversed(straight), *kept)
    raise RuleError(
        "The serpent would come to rest across its own body. Move its head to one side first."
    )


def tail_after(body: Sequence[Cube], target: Cube) -> Cube:
    """The last cube of `follow`, at a fraction of its cost."""
    count = steps(body[0], target)
    if count < len(body):
        return body[-1 - count]
    return _on_the_way(body[0], target, count + 1 - len(body), count)


def straight_way(start: Cube, end: Cube) -> list[Cube]:
    """The cubes entered one after another on the straightest way, of which the last is `end`."""
    count = steps(start, end)
    return [_on_the_way(start, end, step, count) for step in range(1, count + 1)]


def carried(length: int, die_segments: Iterable[int], segment: int) -> tuple[int, int]:
    """The first and last index into the body (from 0) of the cubes that one die moves.

    `segment` and `die_segments` are numbered as dice show them: the head is 1. A cube with no die
    goes with the nearest die on its head's side, else with the first die.
    """
    if not 1 <= segment <= length:
        raise RuleError(f"There is no segment {segment}. Use 1 (the head) to {length}.")
    first, last = 0, length - 1
    for other in die_segments:
        if other < segment:
            first = segment - 1
        elif other > segment:
            last = min(last, other - 2)
    return first, last


def _swerved(body: Sequence[Cube], straight: list[Cube]) -> list[Cube]:
    """The way, with steps to one side where the straight one meets the body."""
    way, head, is_aside = [], body[0], False
    for step, cube in enumerate(straight, 1):
        filled = body[: len(body) - step]
        is_aside = cube in filled or (is_aside and steps(cube, head) > 1)
        still_in_time = grown((straight[-1], straight[-1]), len(straight) - step)
        head = _step_aside(head, cube, still_in_time, set(filled)) if is_aside else cube
        way.append(head)
    return way


def _step_aside(head: Cube, straight: Cube, within: Box, filled: set[Cube]) -> Cube:
    """A cube beside the head: free if possible, then level, then nearest the straight way."""

    def cost(cube: Cube) -> tuple[int, ...]:
        x, y, z = (abs(cube[axis] - straight[axis]) for axis in range(3))
        return not on_grid(cube), cube in filled, z, x + y

    around = grown((head, head), 1)
    return min(cubes_in((nearest(around, within[0]), nearest(around, within[1]))), key=cost)


def _whole_length(body: Sequence[Cube]) -> int:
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
