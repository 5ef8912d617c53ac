"""add, set, remove, load, export and show."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TypedDict, Unpack

from depthdie.api._base import (
    Answer,
    FileName,
    Misuse,
    OpenEncounter,
    about_all,
    about_one,
    verb,
    whole,
)
from depthdie.encounter import report
from depthdie.errors import Refusal
from depthdie.notation import counted

_MOST_WARNINGS = 10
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


class RosterVerbs(OpenEncounter):
    @verb
    def add(self, name: str, *, count: int | None = None, **traits: Unpack[Traits]) -> Answer:
        """Add a creature.

        Unless told otherwise it is one of the foes, medium, with Con 10, at depth 0 with no square.
        """
        from depthdie.encounter import roster, sheet

        fields = sheet.read_sheet({"name": str(name), **_as_typed(traits)})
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
        from depthdie.encounter import roster, sheet

        fields = sheet.read_sheet(_as_typed(traits) | ({} if name is None else {"name": str(name)}))
        if not fields:
            raise Misuse("Say what to set, such as `con` 12 or `at` C4-3.")
        with self.store.change() as edit:
            fighter = roster.correct(edit, whom, fields)
        return about_one(edit, fighter, f"{fighter.name} is like that already.")

    @verb
    def remove(self, *names: str) -> Answer:
        """Remove creatures, and free their dice."""
        from depthdie.encounter import roster

        with self.store.change() as edit:
            roster.remove(edit, names)
        return about_all(edit, "Nobody was named.")

    @verb
    def load(self, file: FileName, *, add: bool = False) -> Answer:
        """Start a fight with the creatures of a TOML or CSV file.

        A name that stays keeps its die. It is all or nothing, and `undo` takes it back.
        """
        from depthdie import files, saving
        from depthdie.encounter import roster

        source = os.path.expanduser(file)
        if saving.is_part_of(Path(source), self.store.path):
            raise Refusal(f"{source} is the encounter's own file. Load a TOML or CSV file.")
        taken = [fighter.name for fighter in self.store.read().fighters] if add else []
        loaded = files.read(source, taken)
        with self.store.change() as edit:
            roster.load(edit, loaded.fighters, saving.shown(os.path.basename(source)), add)
        return Answer(
            lambda: report.encounter_json(edit.encounter) | {"notices": loaded.notices},
            edit.logged,
            lambda: report.warnings(edit.encounter)[:_MOST_WARNINGS],
            loaded.notices,
        )

    @verb
    def export(self, file: FileName | None = None) -> Answer:
        """Write the creatures as a file that `load` reads back.

        It is CSV for .csv, tab-separated for .tsv and .txt, and otherwise TOML. With no file, the
        TOML is the answer.
        """
        from depthdie import files, saving

        fighters = self.store.read().fighters
        kind = files.kind_of(Path(file or ""))
        text = files.file_text(fighters, kind)
        data = {"file": None, "format": kind, "count": len(fighters)}
        if file is None:
            return Answer(data | {"text": text}, text.splitlines())
        file = os.fspath(file)
        saving.save_text(os.path.expanduser(file), text, self.store.path)
        wrote = f"Wrote {counted(len(fighters), 'creature')} to {saving.shown(file)}"
        return Answer(data | {"file": file}, [f"{wrote}, as {kind.upper()}."])

    @verb
    def show(self) -> Answer:
        """Show the whole encounter."""
        encounter, notices = self.store.read(), self.store.notices()
        places = [f"{one.name} is at {report.position(one)}." for one in encounter.creatures]
        return Answer(
            lambda: report.encounter_json(encounter),
            [f"Round {encounter.table.round}.", *places],
            lambda: [*report.warnings(encounter), *(entry.text for entry in notices)],
        )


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
    if len(typed.keys() & {"at", "depth", "body"}) > 1:
        raise Misuse("Give only one of `at`, `depth` and `body`. C4-3 is C4 at depth -3.")
    return typed
