"""The moves that a die has overruled: who made them, and making them count after all."""

from depthdie.encounter import history, moves
from depthdie.encounter.edit import Edit
from depthdie.encounter.facts import Moved, Placed
from depthdie.encounter.log import OVERRULED
from depthdie.encounter.model import Fighter, Pairing
from depthdie.encounter.moves import Move
from depthdie.encounter.path import CORRECTION, FLOAT, GM, OWN, SEAT
from depthdie.errors import Refusal


def who_and_why(edit: Edit, fighter: Fighter, pairing: Pairing, rise: int) -> tuple[str, str]:
    """Who made that rise of the die's cube, and why. If no moves add up to it, it was set."""
    for entry, facts in edit.past.about(fighter.id, most=history.RECENT):
        for fact in facts if entry.in_force else ():
            if isinstance(fact, Placed):
                return "the GM", CORRECTION
            if isinstance(fact, Moved) and fact.by in (GM, SEAT):
                rise -= sum(leg.offsets[pairing.segment - 1][2] for leg in fact.legs)
                if not rise:
                    return "its seat" if fact.by == SEAT else "the GM", fact.legs[0].why
    return "the GM", CORRECTION


def count_both(edit: Edit, names: tuple[str, ...]) -> None:
    """Makes again the moves that dice have overruled: those of these creatures, or all."""
    asked = {edit.encounter.named(name).id for name in names} or edit.encounter.by_id.keys()
    alerts = [one for one in edit.past.alerts() if one.kind == OVERRULED and one.fighter in asked]
    again = []
    for fact in (fact for alert in reversed(alerts) for fact in edit.past.facts(alert.cause)):
        if isinstance(fact, Moved) and (count := fact.die_count):
            whole = count.last - count.first + 1 == fact.cubes
            segments = [None] if whole else range(count.first + 1, count.last + 2)
            why = OWN if count.why == FLOAT else count.why
            again += [Move(fact.fighter, count.overruled, why=why, segment=n) for n in segments]
    if not again:
        whose = f" of {edit.encounter.named(names[0]).name}" if len(names) == 1 else ""
        raise Refusal(f"No move{whose} has been overruled by a die since the last `next`.")
    _, entry = moves.apply(edit, *again)
    for alert in alerts:
        edit.clear_alerts(entry or alert.cause, entry=int(alert.subject))
