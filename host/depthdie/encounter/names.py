"""Finding an area, a spell, a condition or a fight by what the GM types, and naming several."""

from collections.abc import Iterable, Sequence
from typing import Protocol, TypeVar

from depthdie.errors import Refusal, did_you_mean
from depthdie.notation import name_key, quoted, roll_call, some


class _Named(Protocol):
    @property
    def name(self) -> str: ...


Named = TypeVar("Named", bound=_Named)


def found(things: Sequence[Named], name: str) -> Named | None:
    """By its whole name."""
    return next((one for one in things if name_key(one.name) == name_key(name)), None)


def fitting(things: Sequence[Named], typed: str) -> list[Named]:
    """The one with that whole name; else those in which a word starts so."""
    if whole := found(things, typed):
        return [whole]
    return [
        one for one in things if typed.strip() and f" {name_key(typed)}" in f" {name_key(one.name)}"
    ]


def chosen(things: Sequence[Named], typed: str, what: str, way_out: str) -> Named:
    """The only one that is `fitting`."""
    fit = fitting(things, typed)
    if not fit:
        hint = did_you_mean(typed[:70], (one.name for one in things))
        raise Refusal(f"There is no {what} named {quoted(typed)}.{hint} {way_out}")
    if len(fit) > 1:
        names = some([one.name for one in fit], 5, "or")
        raise Refusal(f"{quoted(typed)} could be {names}. Type more of the name.")
    return fit[0]


def who(things: Iterable[_Named]) -> str:
    return roll_call(one.name for one in things)


def replaced(things: Sequence[Named], new: Named) -> tuple[Named, ...]:
    """With `new` in the place of its namesake, or else at the end."""
    old = found(things, new.name)
    return tuple(new if one is old else one for one in things) if old else (*things, new)
