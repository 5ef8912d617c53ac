"""A flank as two arrows, one from each flanker, and the mark of a creature that is flanked."""

import cmath
from collections.abc import Iterable, Mapping, Sequence, Set
from xml.etree.ElementTree import Element

from depthdie.views.svg.shapes import GREEN, PAPER, RED, Position, add, draw_faces, path
from shared_rules.creature import Creature
from shared_rules.flanking import Verdict

_MOST_ARROWS = 16
_BENDS = (0, 0.2, -0.2, 0.35, -0.35, 0.5, -0.5, 0.7, -0.7, 1, -1)  # As fractions of its length.
_MUTUAL_BENDS = (0.3, 0.5, 0.7)  # Two that flank each other bend to opposite sides.
_SAMPLES = 24
_HEAD = 20


def draw_flanked(svg: Element, at: Position, radius: float) -> None:
    """Two teeth that bite into the token from either side."""
    (x, y), size = at, 0.42 * radius
    teeth = (
        [
            (x + way * (radius - 2), y),
            *((x + way * (radius + size), y + dy) for dy in (size, -size)),
        ]
        for way in (1, -1)
    )
    draw_faces(svg, teeth, class_="flanked", fill=RED, stroke=PAPER, stroke_width=2)


def pairs_in(flanks: Iterable[Verdict], drawn: Set[Creature]) -> list[tuple[Creature, Creature]]:
    """Each flanker with its victim, once."""
    whole = (one for one in flanks if drawn >= {one.victim, one.first, one.second})
    pairs = dict.fromkeys((by, one.victim) for one in whole for by in (one.first, one.second))
    return list(pairs)[:_MOST_ARROWS]


def draw_arrows(
    svg: Element,
    pairs: Sequence[tuple[Creature, Creature]],
    subject: Creature | None,
    tokens: Mapping[Creature, Position],
    radius: float,
) -> list[Position]:
    """They join tokens, not cubes, so one from above shows too. Returns points along them."""
    group, points = add(svg, "g", class_="flanks"), []
    for flanker, victim in pairs:
        others = [complex(*at) for one, at in tokens.items() if one not in (flanker, victim)]
        start, end = complex(*tokens[flanker]), complex(*tokens[victim])
        bends = _MUTUAL_BENDS if (victim, flanker) in pairs else _BENDS
        way = _way_round(start, end, others, radius, bends)
        points += _draw_arrow(group, way, RED if victim is subject else GREEN)
    return points


def _way_round(
    start: complex, end: complex, others: list[complex], radius: float, bends: Iterable[float]
) -> list[complex]:
    """The straightest curve from edge to edge that passes the fewest other tokens."""

    def curve(bend: float) -> list[complex]:
        pull = (start + end) / 2 + 1j * bend * (end - start)
        parts = (step / _SAMPLES for step in range(_SAMPLES + 1))
        way = [(1 - t) ** 2 * start + 2 * t * (1 - t) * pull + t * t * end for t in parts]
        return [at for at in way if min(abs(at - start), abs(at - end)) >= radius] or [start, end]

    def crossings(way: list[complex]) -> int:
        return sum(abs(at - one) < 1.25 * radius for at in way for one in others)

    return min(map(curve, bends), key=crossings)


def _draw_arrow(svg: Element, way: list[complex], colour: str) -> list[Position]:
    tip = way[-1]
    back = cmath.rect(_HEAD, cmath.phase(way[max(0, len(way) - 3)] - tip))
    shaft = [at for at in way if abs(at - tip) > 0.7 * _HEAD] + [tip + 0.7 * back]
    head = (tip, tip + back * (1 + 0.65j), tip + back * (1 - 0.65j))
    line, arrow = [(at.real, at.imag) for at in shaft], add(svg, "g", stroke=PAPER, fill="none")
    add(arrow, "polyline", points=path(line), stroke_width=12)
    draw_faces(arrow, [[(at.real, at.imag) for at in head]], fill=colour, stroke_width=2)
    add(arrow, "polyline", points=path(line), stroke=colour, stroke_width=7)
    return line
