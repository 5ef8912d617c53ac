"""The verbs `add`, `set`, `remove`, `hit` and `heal`."""

from collections.abc import Mapping, Sequence

from depthdie.api.base import (
    Answer,
    Misuse,
    OpenEncounter,
    answer_on_encounter,
    verb,
    whole,
)
from depthdie.encounter import falls, health, report, roster, teams
from depthdie.encounter.fields import FIELDS, read_sheet
from depthdie.errors import Refusal
from depthdie.notation import parse_whole


class Roster(OpenEncounter):
    @verb
    def add(
        self, name: str, *, count: int | None = None, spread: bool = False, **traits: object
    ) -> Answer:
        """Add a creature.

        Unless told otherwise it is one of the foes, medium, with Con 10, at depth 0 with no square.
        """
        fields = read_sheet({"name": name, **_as_typed(traits)})
        with self.store.change() as edit:
            before = edit.encounter.fighters
            added = roster.add(edit, fields, whole(count), bool(spread))
        encounter = edit.encounter
        notices = teams.team_notices(before, encounter.fighters)
        return Answer(
            lambda: {"creatures": report.fighters_json(encounter, added), "notices": notices},
            edit.logged,
            lambda: report.warnings(encounter, added[0]) + report.order_warnings(encounter, added),
            notices,
        )

    @verb
    def set(self, whom: str, *, name: str | None = None, **traits: object) -> Answer:
        """Correct a creature. This never counts as a climb or a move.

        `none` takes a square, a body, a span, a reach or a number away again.
        """
        fields = read_sheet(_as_typed(traits) | ({} if name is None else {"name": name}))
        if not fields:
            raise Misuse("Say what to set, such as `con` 12 or `at` C4-3.")
        with self.store.change() as edit:
            before = edit.encounter.fighters
            fighter = roster.correct(edit, whom, fields)
        answer = Answer(
            lambda: report.fighter_json(edit.encounter, fighter),
            edit.logged or [f"{fighter.name} is like that already."],
            lambda: [*edit.remarks, *report.warnings(edit.encounter, fighter)],
        )
        answer.remarks += teams.team_notices(before, edit.encounter.fighters)
        if fields.get("down") is False and fighter.creature.down:
            answer.lines.append(
                f"It is still {fighter.health}, with {fighter.hp} hp. `depthdie heal` it."
            )
        if "init" in fields:
            answer.warnings += report.order_warnings(edit.encounter, [fighter])
        return answer

    @verb
    def remove(self, *names: str, team: str | None = None) -> Answer:
        """Remove creatures, and free their dice. The start of a name is not enough here."""
        with self.store.change() as edit:
            members = [] if team is None else teams.members(edit.encounter, team)
            roster.remove(edit, [*names, *(one.name for one in members)])
        return answer_on_encounter(edit, "Nobody was named.")

    @verb
    def hit(self, *names_and_points: str | int, half: str | Sequence[str] = ()) -> Answer:
        """Take N hit points from each, the temporary ones first."""
        return self._change_hp(names_and_points, half, -1)

    @verb
    def heal(self, *names_and_points: str | int, half: str | Sequence[str] = ()) -> Answer:
        """Give N hit points to each, up to its maximum."""
        return self._change_hp(names_and_points, half, 1)

    def _change_hp(
        self, words: Sequence[str | int], half: str | Sequence[str], sign: int
    ) -> Answer:
        half = [half] if isinstance(half, str) else half
        if len(words) < (1 if half else 2):
            raise Misuse("Give the names, and then the hit points, such as: Shark Eel 12")
        *names, points = map(str, words)
        if (number := parse_whole(points)) < 0:
            raise Refusal(
                f"{number} is below 0. Use `depthdie hit` to take points, `heal` to give."
            )
        with self.store.change() as edit:
            named = edit.encounter.named
            halved = {named(one).id: False for one in names} | {named(one).id: True for one in half}
            health.change_hp(edit, sign * number, halved)
        hit = [edit.encounter.by_id[id] for id in halved]
        warnings = falls.fall_warnings(edit.encounter, hit)
        return answer_on_encounter(edit, "The hit points stay as they are.", warnings)


def _as_typed(traits: Mapping[str, object]) -> dict[str, str]:
    """A caller's values as text, so that they pass the same checks as a file's."""
    if unknown := traits.keys() - {name for name in FIELDS if FIELDS[name].value is not None}:
        raise TypeError(f"There is no trait {min(unknown)!r}.")
    typed = {}
    for field, value in traits.items():
        if isinstance(value, list | tuple):
            typed[field] = ",".join(map(str, value))
        elif value is not None or FIELDS[field].may_be_none:
            typed[field] = str(value)
    if sum(traits.get(field) is not None for field in ("at", "depth", "body")) > 1:
        raise Misuse("Give only one of `at`, `depth` and `body`. C4-3 is C4 at depth -3.")
    return typed
