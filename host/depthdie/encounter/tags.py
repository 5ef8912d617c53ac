"""The two or three characters that stand for a creature: `Il` for Ila, `F3` for Fish3."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import chain, product
from string import ascii_lowercase, ascii_uppercase

from depthdie.encounter.model import Fighter
from depthdie.notation import name_key

_MOST_CELLS = 3
_ZERO_WIDTH = re.compile("[\u115f-\u11ff\ud7b0-\ud7ff]")  # Parts of a Hangul syllable.


def assign_tags(fighters: Sequence[Fighter]) -> dict[int, str]:
    """Each fighter's tag, by id. One keeps the tag that it has, unless that is another's name.

    The visible choose as if the hidden were not there, and so can take a hidden one's tag.
    """
    owners = {name_key(fighter.name): fighter.id for fighter in fighters}
    spare = ("".join(p) for p in product(ascii_uppercase, ascii_lowercase, ascii_lowercase))
    tags: dict[int, str] = {}

    def claims(fighter: Fighter, tag: str) -> bool:
        return owners.setdefault(name_key(tag), fighter.id) == fighter.id

    for hidden in (False, True):
        choosing = [one for one in fighters if one.hidden == hidden]
        tags |= {one.id: one.tag for one in choosing if one.tag and claims(one, one.tag)}
        for one in (one for one in choosing if one.id not in tags):
            choices = filter(_fits, chain(_choices(one.name), spare))
            tags[one.id] = next(tag for tag in choices if claims(one, tag))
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
