"""A serpent's body: what makes it whole, how it swims, and which cubes each of its dice moves."""

from shared_rules import RuleError
from shared_rules.space import MAX_CHAIN, Cube, cubes_in, grown, on_grid, steps

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence


def check_body(body: "Sequence[Cube]") -> None:
    """Refuse a body that is empty, too long, has a gap, or uses a cube twice."""
    if not 1 <= len(body) <= MAX_CHAIN:
        raise RuleError("A body has 1 to %d cubes, and this one has %d." % (MAX_CHAIN, len(body)))
    fault = _fault(body)
    if fault:
        raise RuleError(fault)


def is_torn(body: "Sequence[Cube]") -> bool:
    """Whether the body has a gap or a repeat, as it may while its dice are turned one by one."""
    return _fault(body) is not None


def follow(body: "Sequence[Cube]", target: Cube) -> tuple[Cube, ...]:
    """The body after its head has swum to `target` by the straightest way.

    A serpent may slip past its own coils, but not come to rest on them. Where it would, the head
    swerves round them by a way of no more steps. If that fails too, the move is refused.
    """
    for swerve in (False, True):
        moved = _swim(list(body), target, swerve)
        if not is_torn(moved):
            return tuple(moved)
    if is_torn(body):  # A tear is a warning, and never stops a move.
        return tuple(_swim(list(body), target, False))
    raise RuleError(
        "The serpent would come to rest across its own body. Move its head to one side first."
    )


def straight_way(start: Cube, end: Cube) -> list[Cube]:
    """The cubes entered one after another on the straightest way, of which the last is `end`."""
    (x, y, z), count = start, steps(start, end)
    return [
        (
            x + _share(end[0] - x, step, count),
            y + _share(end[1] - y, step, count),
            z + _share(end[2] - z, step, count),
        )
        for step in range(1, count + 1)
    ]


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


def _fault(body: "Sequence[Cube]") -> str | None:
    numbers: dict[Cube, int] = {}
    for index, cube in enumerate(body):
        if cube in numbers:
            return "Segments %d and %d of the body are in the same cube. Use each cube once." % (
                numbers[cube],
                index + 1,
            )
        if index and steps(cube, body[index - 1]) > 1:
            return (
                "The body has a gap between segments %d and %d. "
                "Each cube must touch the one before it." % (index, index + 1)
            )
        numbers[cube] = index + 1
    return None


def _swim(body: list[Cube], target: Cube, swerve: bool) -> list[Cube]:
    for head in straight_way(body[0], target):
        last_head = body[0]
        body.pop()
        if swerve and (head in body or steps(head, last_head) > 1):
            head = _way_round(body, last_head, head, target)
        body.insert(0, head)
    return body


def _share(offset: int, step: int, count: int) -> int:
    """`offset * step / count`, rounded alike in both directions so that mirrored moves match."""
    share = (2 * abs(offset) * step + count) // (2 * count)
    return share if offset > 0 else -share


def _way_round(body: list[Cube], head: Cube, straight: Cube, target: Cube) -> Cube:
    """The next cube that loses no step: free if possible, then level, then nearest the line."""
    left = steps(head, target) - 1
    choices = [
        (
            not on_grid(cube),
            cube in body,
            abs(cube[2] - straight[2]),
            abs(cube[0] - straight[0]) + abs(cube[1] - straight[1]),
            cube,
        )
        for cube in cubes_in(grown((head, head), 1))
        if steps(cube, target) == left
    ]
    return min(choices)[-1]
