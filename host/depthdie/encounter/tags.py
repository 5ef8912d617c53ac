"""The two or three characters that stand for a creature: `Il` for Ila, `F3` for Fish3."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import chain, product
from string import ascii_lowercase, ascii_uppercase

from depthdie.encounter.model import Fighter, name_key

_MOST_CELLS = 3
_ZERO_WIDTH = re.compile("[\u115f-\u11ff\ud7b0-\ud7ff]")  # Parts of a Hangul syllable.


def assign_tags(fighters: Sequence[Fighter]) -> dict[int, str]:
    """Each fighter's tag, by id. One keeps the tag that it has, unless that is another's name."""
    owners = {name_key(fighter.name): fighter.id for fighter in fighters}
    tags = {}
    for fighter in fighters:
        if fighter.tag and owners.setdefault(name_key(fighter.tag), fighter.id) == fighter.id:
            tags[fighter.id] = fighter.tag
    spare = ("".join(p) for p in product(ascii_uppercase, ascii_lowercase, ascii_lowercase))
    for fighter in fighters:
        if fighter.id not in tags:
            choices = (tag for tag in chain(_choices(fighter.name), spare) if _fits(tag))
            tags[fighter.id] = next(
                tag for tag in choices if owners.setdefault(name_key(tag), fighter.id) == fighter.id
            )
    return tags


def _fits(tag: str) -> bool:
    return sum(map(_cells, tag)) <= _MOST_CELLS


def _cells(character: str) -> int:
    return 2 if unicodedata.east_asian_width(character) in "WF" else 1


def _choices(name: str) -> Iterator[str]:
    name = unicodedata.normalize("NFKC", name)
    words = "".join(c if _fits_a_grid(c) else " " for c in name).split() or ["X"]
    first, rest = words[0][0].upper(), "".join(words)[1:].lower()
    number = re.search(r"[0-9]+$", rest)
    if number and not first.isdigit():
        yield first + number[0]
        yield first + rest[0] + number[0]
        yield number[0].zfill(2)
    if _cells(first[0]) > 1 or not rest:
        yield first
    if len(words) > 1:
        yield first + words[-1][0].upper()
    yield from (first + other for other in rest + ascii_lowercase)


def _fits_a_grid(character: str) -> bool:
    """Whether a map can show it. Right-to-left letters would reorder the squares beside them."""
    right_to_left = unicodedata.bidirectional(character) in ("R", "AL", "AN")
    return character.isalnum() and not right_to_left and not _ZERO_WIDTH.match(character)
