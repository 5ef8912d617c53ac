"""The verbs `load` and `export`."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import BinaryIO

from depthdie import files, saving
from depthdie.api.base import Answer, FileName, Misuse, OpenEncounter, verb
from depthdie.encounter import depths, from_file, game, report, teams, ties
from depthdie.encounter.fields import read_field
from depthdie.encounter.sheet import build
from depthdie.errors import Refusal
from depthdie.notation import counted, some

_MOST_WARNINGS = 10
_MOST_FILES = 3


class Files(OpenEncounter):
    @verb
    def load(
        self,
        file: FileName | BinaryIO,
        *more: FileName | BinaryIO,
        add: bool = False,
        keep: str | Sequence[str] = (),
        pick: str | Sequence[str] = (),
        sheet: str | Sequence[str] = (),
        team: str | None = None,
        at: str | None = None,
        hidden: bool = False,
    ) -> Answer:
        """Start a fight with the creatures of tables, stat blocks or other tools' files.

        A creature keeps the die that its name last had. It is all or nothing, and can be undone.
        """
        keep, pick, sheet = (
            [one] if isinstance(one, str) else one or () for one in (keep, pick, sheet)
        )
        if add and keep:
            raise Misuse("`add` keeps everybody, so it needs no `keep`.")
        sources = self._sources(file, *more)
        opened = list(map(files.read, sources))
        taken = [fighter.name for fighter in self.store.read().fighters] if add else []
        loaded, rules = files.creatures_and_rules(opened, taken, pick, sheet)
        shared = {} if team is None else {"team": read_field("team", team)}
        shared |= {"hidden": True} if hidden else {}
        new = [build(shared, one) for one in loaded.fighters] if shared else loaded.fighters
        named = some([saving.shown(os.path.basename(one.source)) for one in opened], _MOST_FILES)
        with self.store.change() as edit:
            before, was = edit.encounter.by_id.copy(), edit.encounter.table
            from_file.load(edit, new, named, add, keep, None if add else rules, loaded.ties, at)
        for path in (one for one in sources if pick and isinstance(one, str)):
            saving.protect(path)  # It is a bestiary now, even if `export` wrote it.
        fighters = edit.encounter.fighters
        table = edit.encounter.table
        had_or_has_bounds = {was.floor, was.surface, table.floor, table.surface} != {None}
        stayed = [one for one in fighters if one.id in before]
        notices = list(dict.fromkeys(loaded.notices + teams.team_notices(stayed, fighters)))
        notices += edit.remarks[:_MOST_WARNINGS]
        named_table = game.under(table._replace(floor=None, surface=None), rules)
        if named_table.rule_set is not table.rule_set:
            notices.append(
                "The fight keeps its rules, since this adds to it. "
                f"The file's are {game.rules_words(named_table)}"
            )
        return Answer(
            lambda: report.encounter_json(edit.encounter) | {"notices": notices},
            edit.logged + [depths.bounds_words(table)] * (had_or_has_bounds and not add),
            lambda: report.warnings(edit.encounter)[:_MOST_WARNINGS],
            notices,
        )

    @verb
    def contents(
        self, file: FileName | BinaryIO, *more: FileName | BinaryIO, sheet: Sequence[str] = ()
    ) -> Answer:
        """List what files have, each creature as `load` takes it for a `pick`."""
        picks, sheets = files.contents(list(map(files.read, self._sources(file, *more))), sheet)
        return Answer({"picks": picks, "sheets": sheets}, picks)

    @verb
    def export(
        self, file: FileName | None = None, *, team: str | None = None, force: bool = False
    ) -> Answer:
        """Write the creatures as a file that `load` reads back.

        It is CSV for .csv, tab-separated for .tsv and .txt, and otherwise TOML. With no file, the
        TOML is the answer.
        """
        encounter = self.store.read()
        fighters = encounter.fighters if team is None else teams.members(encounter, team)
        kind = files.kind_of(Path(file or ""))
        bounds = {key: getattr(encounter.table, key) for key in game.BOUNDS if team is None}
        rules = {**game.choices_of(encounter.table), **bounds}
        text = files.file_text(fighters, kind, rules, ties.typed_ties(encounter, fighters))
        data = {"file": None, "format": kind, "count": len(fighters)}
        if file is None:
            return Answer(data | {"text": text}, text.splitlines())
        file = os.fspath(file)
        saving.save(file, text.encode(), "export", force, self.store.path)
        wrote = f"Wrote {counted(len(fighters), 'creature')} to {saving.shown(file)}"
        return Answer(data | {"file": file}, [f"{wrote}, as {kind.upper()}."])

    def _sources(self, *given: FileName | BinaryIO) -> list[str | BinaryIO]:
        """Each as a stream or a whole path. The encounter's own file is refused."""
        sources = [
            os.path.expanduser(one) if isinstance(one, str | os.PathLike) else one for one in given
        ]
        for path in sources:
            if isinstance(path, str) and saving.is_part_of(Path(path), self.store.path):
                raise Refusal(f"{path} is the encounter's own file. Load a TOML or CSV file.")
        return sources
