"""Conditions, blasts and areas, as an encounter holds them."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from depthdie.notation import name_key

Rank = tuple[float, int, int]  # Sorts the turn order.
_HELPLESS = {"stunned", "paralyzed", "petrified", "unconscious", "incapacitated"}
_SPELLINGS = {"paralysed": "paralyzed", "concentration": "concentrating"}


class Timer(NamedTuple):
    """When a condition or an area ends. `timers` counts it down."""

    rounds: int  # How often that turn is yet to start. At 0 it is running, and this ends with it.
    of: int | None = None  # The fighter whose turn counts. With no turn order, the rounds do.
    rank: Rank | None = None  # Where that turn was, in case the fighter leaves the order.
    at_end: bool = False


class Condition(NamedTuple):
    name: str
    secret: bool = False
    timer: Timer | None = None

    @property
    def kind(self) -> str:
        """The same for `frightened 1` and `frightened 2`, but not for `held by Eel1` and `Eel2`."""
        return re.sub(r"^(\w+) \d+$", r"\1", name_key(self.name))

    @property
    def word(self) -> str:
        """What the rules go by: `stunned` for "Stunned 2"."""
        first = re.search(r"[^\W\d]+", self.name.casefold())
        return _SPELLINGS.get(first[0], first[0]) if first else ""


def is_helpless(conditions: Iterable[Condition]) -> bool:
    return any(condition.word in _HELPLESS for condition in conditions)


class PlacedBlast(NamedTuple):
    text: str  # As `shared_rules.wire.scene.blast_text` writes it.
    source: int | None  # The fighter whom it spares.
    shift: int  # The table's shift when it was placed.


class LastingArea(NamedTuple):
    name: str
    blast: PlacedBlast  # Only an emanation has a source, which it moves with.
    secret: bool = False
    timer: Timer | None = None


class Spell(NamedTuple):
    """What is remembered of an area that was placed by name."""

    name: str
    shape: str
    feet: int
    height: int | None = None
    width: int | None = None
    rounds: int | None = None
    once: bool = False  # It does not last.
    secret: bool = False
