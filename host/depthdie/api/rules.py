"""rules."""

from typing import TypedDict, Unpack

from depthdie.api.base import Answer, OpenEncounter, verb
from depthdie.encounter import report, turns
from depthdie.encounter.fields import read_depth_or_none
from shared_rules.depth import TABLE_LIMIT


class Bounds(TypedDict, total=False):
    floor: int | None
    surface: int | None


class Rules(OpenEncounter):
    @verb
    def rules(self, **bounds: Unpack[Bounds]) -> Answer:
        """Show or set the encounter's rules.

        A move below the floor or above the surface is a warning. Both follow a `shift`.
        """
        if unknown := bounds.keys() - Bounds.__annotations__:
            raise TypeError(f"There is no rule {min(unknown)!r}.")
        depths = {bound: read_depth_or_none(str(depth)) for bound, depth in bounds.items()}
        if depths:
            with self.store.change() as edit:
                turns.set_bounds(edit, **depths)
        encounter = edit.encounter if depths else self.store.read()
        table = encounter.table
        words = f"Endless Blue: off the table past \N{PLUS-MINUS SIGN}{TABLE_LIMIT}"
        return Answer(
            report.rules_json(table) | {"limit": TABLE_LIMIT, "pull": True},
            [f"{words}, and a pull check above Con.", turns.bounds_words(table)],
            lambda: report.bound_warnings(encounter.fighters, table),
        )
