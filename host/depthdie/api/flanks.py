"""The verb `flanks`."""

from depthdie.api.base import Answer, Data, Misuse, OpenEncounter, verb
from depthdie.encounter import explain
from depthdie.search.budget import Budget
from depthdie.search.survey import all_flanks
from shared_rules.creature import Creature
from shared_rules.flanking import Verdict

_MOST_IF_CUT_SHORT = 1000
_FLANKS_CUT_SHORT = (
    "The list was cut short: too many are in reach of each other, so there may be more flanks. "
    "Ask about one victim, or about one pair with --why."
)


class Flanks(OpenEncounter):
    @verb
    def flanks(
        self,
        victim: str | None = None,
        *,
        why: tuple[str, str] | None = None,
        spots: str | None = None,
    ) -> Answer:
        """Say who flanks whom."""
        if why and spots:
            raise Misuse("Ask `why` or `spots`, not both at once.")
        encounter = self.store.read()
        creatures = encounter.creatures
        target = None if victim is None else encounter.named(victim).creature
        unknown, budget = explain.left_out(creatures), Budget()
        if why or spots is not None:
            from depthdie.api import flank_questions  # Plain `flanks` starts sooner without it.

        def complete(data: Data) -> Data:
            return data | {"left_out": unknown} | explain.cut_short(budget)

        if why:
            first, second = (encounter.named(name).creature for name in why)
            verdicts, lines = flank_questions.ask_why(first, second, target, creatures, budget)
            return Answer(complete(_flanks_json(verdicts) | {"why": " ".join(lines)}), lines)
        found: Data = {}
        verdicts = all_flanks(creatures, budget, [target] if target else None)
        if budget.ran_out:
            del verdicts[_MOST_IF_CUT_SHORT:]
        if spots is None:
            lines = [explain.flank_words(one) + "." for one in verdicts]
            lines += [_FLANKS_CUT_SHORT] * budget.ran_out
            lines = lines or [_nobody(target, creatures)]
        else:
            mover = encounter.named(spots).creature
            found, lines = flank_questions.ask_spots(mover, target, creatures, budget)
        lines += explain.left_out_lines(unknown)
        return Answer(lambda: complete(_flanks_json(verdicts) | found), lines)


def _flanks_json(verdicts: list[Verdict]) -> Data:
    flanks = [
        {"victim": one.victim.name, "pair": [one.first.name, one.second.name], "reason": one.reason}
        for one in verdicts
        if one.flanks
    ]
    return {"flanks": flanks}


def _nobody(victim: Creature | None, creatures: list[Creature]) -> str:
    """The words for an answer with no flanks."""
    if victim and not victim.placed:
        return f"There is no telling who flanks {victim.name}."
    if not explain.left_out(creatures):
        return f"Nobody flanks {victim.name}." if victim else "Nobody is flanked."
    if victim:
        return f"None of those with a square flanks {victim.name}."
    if any(one.placed and one.fights for one in creatures):
        return "There is no flank among those with a square."
    return "There is no telling who flanks whom."
