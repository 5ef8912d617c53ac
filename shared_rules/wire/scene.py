"""Creatures, blasts and areas as the fields of `near` and `scene` messages."""

from shared_rules.areas import WALL, Area, DepthBlast, check_size
from shared_rules.creature import Creature
from shared_rules.rule_sets import RuleSet
from shared_rules.space import MAX_CHAIN
from shared_rules.wire.line import Message, whole_number

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence
    from typing import Any

    from shared_rules.space import Cube

_SUM_MASK = 0xFFFFFF
_LARGEST = 9999  # No coordinate comes near it, even in half cubes.
_STEPS = "abcdefghi"  # A chain's step on the map: 3 * (dx + 1) + (dy + 1).


def scene_sum(checks: "Iterable[int]") -> int:
    """The checksum of a set of `near` lines, which shows that a die has them all."""
    return sum(checks) & _SUM_MASK


def creature_fields(creature: Creature, name: str, team: int) -> "dict[str, Any]":
    """To a die, one that is down or terrain is one that neither threatens nor can be flanked."""
    traits = (
        ("p" if creature.polearm else "")
        + ("b" if creature.both_ends else "")
        + ("" if creature.threatens and creature.fights else "h")
        + ("" if creature.flankable and creature.fights else "u")
        + ("" if creature.placed else "n")
    )
    return {
        "name": name,
        "team": team,
        "size": creature.size,
        "at": _join(creature.at),
        "span": _join(creature.span) if creature.span else None,
        "body": _body_text(creature.body) if creature.body else None,
        "reach": creature.reach,
        "traits": traits or None,
    }


def read_creature(near: Message, rules: RuleSet) -> Creature:
    """Raises ValueError for fields that make no creature."""
    traits = near["traits"] or ""
    at = _triple(_split(near["at"] or ""))
    return Creature(
        near["name"] or "?",
        near["team"],
        near["size"] or "medium",
        at,
        placed="n" not in traits,
        span=_triple(_split(near["span"])) if near["span"] else None,
        body=_read_body(at, near["body"]) if near["body"] else None,
        reach=near["reach"],
        polearm="p" in traits,
        both_ends="b" in traits,
        threatens="h" not in traits,
        flankable="u" not in traits,
        rules=rules,
    )


def blast_text(blast: "Area | DepthBlast") -> str:
    """An emanation has a third part: its serpent's body, or its block's span."""
    words = [blast.shape, _join((blast.feet, blast.across_feet))]
    if isinstance(blast, DepthBlast):
        words[1] += ",%d" % blast.half_depth
    else:
        words[1] += "," + _join(blast.origin + blast.aim + blast.side)
        if around := blast.around:
            span = tuple(high - low + 1 for low, high in zip(*around.box))
            words.append(_body_text(around.body) if around.body else _join(span))
    return ":".join(words)


def read_blast(text: str, rules: RuleSet) -> "Area | DepthBlast":
    """Raises ValueError for text that is no blast."""
    shape, numbers, *spread = text.split(":")
    feet, across_feet, *place = _split(numbers)
    check_size(shape, feet, across_feet)
    if len(place) == 1:
        return DepthBlast(shape, feet, place[0], across_feet, rules)
    origin, aim, side = _triple(place[:3]), _triple(place[3:6]), _triple(place[6:])
    if (shape in ("cone", "line") and not any(aim)) or (shape == WALL and not any(aim[:2])):
        raise ValueError("no direction")
    around = _read_around(origin, spread[0], rules) if spread else None
    return Area(shape, feet, origin, aim, across_feet, side, rules=rules, around=around)


def layers_text(runs: "Iterable[tuple[int, int, str]]") -> str:
    """The lowest and the highest depth at which a creature is in an area, and its label."""
    return ":".join("%d,%d,%s" % run for run in runs)


def label_at(depth: int, layers: str) -> str:
    """What a `layers_text` has for that depth. Raises ValueError for other text."""
    found = ""
    for run in layers.split(":") if layers else ():
        low, high, label = run.split(",")
        if max(whole_number(low) - depth, depth - whole_number(high)) <= 0:
            found = label
    return found


def _read_around(centre: "Cube", text: str, rules: RuleSet) -> Creature:
    if text[:1] in _STEPS:
        body = _read_body(_triple([part // 2 for part in centre]), text)
        return Creature("", "", body=body, rules=rules)
    span = _triple(_split(text))
    low = [(middle - length + 1) // 2 for middle, length in zip(centre, span)]
    return Creature("", "", at=_triple(low), span=span, rules=rules)


def _body_text(body: "Sequence[Cube]") -> str:
    """Each cube as a step on the map and a depth: a chain can have gaps only in depth."""
    words, before = [], body[0]
    for cube in body:
        words.append(_STEPS[3 * (cube[0] - before[0] + 1) + cube[1] - before[1] + 1] + str(cube[2]))
        before = cube
    return ",".join(words)


def _read_body(head: "Cube", text: str) -> "tuple[Cube, ...]":
    x, y = head[0], head[1]
    body = []
    for word in text.split(","):
        step = _STEPS.index(word[:1])
        x, y = x + step // 3 - 1, y + step % 3 - 1
        body.append((x, y, _split(word[1:])[0]))
    if len(body) > MAX_CHAIN:
        raise ValueError("the chain is too long")
    return tuple(body)


def _join(numbers: "tuple[int, ...]") -> str:
    return ",".join(str(number) for number in numbers)


def _split(text: str) -> list[int]:
    numbers = [whole_number(word) for word in text.split(",")]
    if max(numbers) > _LARGEST or min(numbers) < -_LARGEST:
        raise ValueError("out of range")
    return numbers


def _triple(numbers: list[int]) -> "Cube":
    x, y, z = numbers
    return (x, y, z)
