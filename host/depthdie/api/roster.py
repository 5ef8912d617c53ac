"""add, set and remove."""

from collections.abc import Mapping, Sequence
from typing import TypedDict, Unpack

from depthdie.api.base import Answer, Misuse, OpenEncounter, about_all, about_one, verb, whole
from depthdie.encounter import report, roster, sheet

_MAY_BE_NONE = ("con", "at", "body", "span", "reach")


class Traits(TypedDict, total=False):
    team: str
    size: str
    con: int | None
    at: str | None
    depth: int
    body: str | Sequence[str] | None
    span: str | Sequence[int] | None
    weapons: str
    reach: int | None
    polearm: bool
    threatens: bool
    flankable: bool


class Roster(OpenEncounter):
    @verb
    def add(self, name: str, *, count: int | None = None, **traits: Unpack[Traits]) -> Answer:
        """Add a creature.

        Unless told otherwise it is one of the foes, medium, with Con 10, at depth 0 with no square.
        """
        fields = sheet.read_sheet({"name": name, **_as_typed(traits)})
        with self.store.change() as edit:
            added = roster.add(edit, fields, whole(count))
        return about_one(
            edit, added[0], "", lambda: {"creatures": list(map(report.fighter_json, added))}
        )

    @verb
    def set(self, whom: str, *, name: str | None = None, **traits: Unpack[Traits]) -> Answer:
        """Correct a creature. This is never an ascent.

        `none` takes a square, a body, a span or a reach away again.
        """
        fields = sheet.read_sheet(_as_typed(traits) | ({} if name is None else {"name": name}))
        if not fields:
            raise Misuse("Say what to set, such as `con` 12 or `at` C4-3.")
        with self.store.change() as edit:
            fighter = roster.correct(edit, whom, fields)
        return about_one(edit, fighter, f"{fighter.name} is like that already.")

    @verb
    def remove(self, *names: str) -> Answer:
        """Remove creatures, and free their dice."""
        with self.store.change() as edit:
            roster.remove(edit, names)
        return about_all(edit, "Nobody was named.")


def _as_typed(traits: Mapping[str, object]) -> dict[str, str]:
    """A caller's values as text, so that they pass the same checks as a file's."""
    if unknown := traits.keys() - Traits.__annotations__:
        raise TypeError(f"There is no trait {min(unknown)!r}.")
    typed = {}
    for field, value in traits.items():
        if isinstance(value, list | tuple):
            typed[field] = ",".join(map(str, value))
        elif value is not None or field in _MAY_BE_NONE:
            typed[field] = str(value)
    if sum(traits.get(field) is not None for field in ("at", "depth", "body")) > 1:
        raise Misuse("Give only one of `at`, `depth` and `body`. C4-3 is C4 at depth -3.")
    return typed
