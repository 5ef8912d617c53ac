"""The verb `rules`."""

from typing import Any, TypedDict, Unpack

from depthdie.api.base import Answer, OpenEncounter, verb
from depthdie.encounter import depths, game, health, report, turns
from depthdie.encounter.fields import read_depth_or_none
from depthdie.encounter.log import RULES


class Bounds(TypedDict, total=False):
    limit: int | None
    floor: int | None
    surface: int | None


class Rules(OpenEncounter):
    @verb
    def rules(
        self, name: str | None = None, *, pull: bool | None = None, **bounds: Unpack[Bounds]
    ) -> Answer:
        """Show or set the encounter's rules.

        The sets are endless-blue, d20 (or 3.5, or pf1), pf2e and 5e. Each brings its own limit and
        pull. A move below the floor or above the surface is a warning. Both follow a `shift`.
        """
        if unknown := bounds.keys() - Bounds.__annotations__:
            raise TypeError(f"There is no rule {min(unknown)!r}.")
        choices: dict[str, Any] = {} if name is None else {"rules": game.read_name(str(name))}
        choices |= {} if pull is None else {"pull": bool(pull)}
        if "limit" in bounds:
            choices["limit"] = game.read_limit(str(bounds.pop("limit")))
        layers = {bound: read_depth_or_none(str(depth)) for bound, depth in bounds.items()}
        health_words = ""
        if choices or layers:
            with self.store.change() as edit:
                table = game.under(edit.encounter.table, choices | layers)
                edit.encounter.table = table
                health_words = health.follow_rules(edit)
                words = [game.rules_words(table) + health_words] if choices else []
                words += [depths.bounds_words(table)] if layers else []
                edit.log(RULES, " ".join(words) + turns.pass_if_vacant(edit))
        encounter = edit.encounter if choices or layers else self.store.read()
        table = encounter.table
        affected = encounter.fighters if choices else ()
        return Answer(
            report.rules_json(table) | {"limit": table.limit, "pull": table.pull},
            [game.rules_words(table) + health_words, depths.bounds_words(table)],
            lambda: [
                *(report.pull_warning(fighter) for fighter in affected if fighter.pull_check),
                *map(report.off_table_warning, report.off_the_table(encounter) if choices else ()),
                *report.bound_warnings(encounter.fighters, table),
            ],
        )
