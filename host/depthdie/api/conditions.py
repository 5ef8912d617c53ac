"""The verbs `mark` and `unmark`."""

from collections.abc import Sequence

from depthdie.api.base import Answer, Misuse, OpenEncounter, answer_on_encounter, verb, whole
from depthdie.encounter import conditions, falls, groups, timers
from depthdie.encounter.model import Encounter, Fighter
from depthdie.errors import Refusal


class Conditions(OpenEncounter):
    @verb
    def mark(
        self,
        *names_and_text: str,
        rounds: int | None = None,
        of: str | None = None,
        end: bool = False,
        secret: bool | None = None,
    ) -> Answer:
        """Give creatures a condition: any short text.

        With rounds, it ends as the turn that is running starts again, that many rounds later.
        """
        with self.store.change() as edit:
            encounter = edit.encounter
            fighters, text = _split(encounter, names_and_text)
            owner = None if of is None else encounter.named(of)
            timer = timers.started(encounter, whole(rounds), owner, bool(end))
            conditions.mark(edit, fighters, text, secret, timer)
        warnings = falls.fall_warnings(encounter, [encounter.by_id[one.id] for one in fighters])
        return answer_on_encounter(edit, "They are marked so already.", warnings)

    @verb
    def unmark(self, *names_and_text: str) -> Answer:
        """Take a condition off. Its first letters are enough."""
        with self.store.change() as edit:
            conditions.unmark(edit, *_split(edit.encounter, names_and_text))
        return answer_on_encounter(edit)


def _split(encounter: Encounter, words: Sequence[object]) -> tuple[list[Fighter], str]:
    """A number at the end is part of the text, as in `frightened 2`. Eel stands for all Eels."""
    *names, text = map(str, words or [""])
    if text.isdecimal() and len(names) > 1:
        text = f"{names.pop()} {text}"
    if not names:
        raise Misuse("Give the names, and then the condition, such as: Shark Eel prone")
    try:
        named = {one.id: one for name in names for one in groups.named(encounter, name)}
    except Refusal as refusal:
        hint = " Put a condition of several words in quotes." * (len(names) > 1)
        raise Refusal(f"{refusal}{hint}") from refusal
    return list(named.values()), text
