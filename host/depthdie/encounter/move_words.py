"""A move as a sentence, for the log."""

from collections.abc import Sequence

from depthdie.encounter import falls, strikes
from depthdie.encounter.model import Encounter, Fighter
from depthdie.encounter.move_record import Move
from depthdie.encounter.path import CORRECTION, FALL, FLOAT, FORCED, SEAT, TELEPORT
from depthdie.encounter.report import height, position
from depthdie.notation import depth_name, listed, some
from shared_rules.buoyancy import Float
from shared_rules.creature import Creature
from shared_rules.rule_sets import ENDLESS_BLUE
from shared_rules.space import FEET_PER_CUBE

_MOST_NAMED = 6


def move_words(
    encounter: Encounter,
    moved: Sequence[Fighter],
    move: Move,
    places: Sequence[Creature],
    floated: Float | None,
) -> str:
    """`places` are those of the first that `moved`, which carries the rest."""
    fighter, *carried = moved
    who = move.label(fighter)
    source = ", on the die" if move.by_die else ", from its seat" * (move.by == SEAT)
    source = f", with {some([one.name for one in carried], _MOST_NAMED)}" * bool(carried) + source
    swam = "swam" if encounter.table.rules == ENDLESS_BLUE.name and not move.way else "moved"
    verb = {FLOAT: "floated", FORCED: "was forced", TELEPORT: "teleported"}.get(move.why, swam)
    index = (move.segment or 1) - 1
    start, end = ((one.body or (one.at,))[index][2] for one in (places[0], places[-1]))
    if move.why == CORRECTION:
        return f"{who} was put at {depth_name(end)}{source}."
    if move.why == FALL:
        feet = (start - end) * FEET_PER_CUBE
        hurt = f"{falls.damage(fighter, feet)} damage{' each' * bool(carried)}"
        return f"{who} fell {feet} ft to {position(places[-1])}{source}: {hurt}."
    if move.die_count and start == end and not move.is_several:
        return same_move_words(who)
    if move.way:
        by = some([position(one) for one in places[1:-1]], _MOST_NAMED)
        way = f"from {position(places[0])}{by and ' by '}{by} to {position(places[-1])}"
    else:
        way = f"{'up' if end > start else 'down'} {abs(end - start)}"
        way += f", from {depth_name(start)} to {depth_name(end)}"
    if in_feet := height(end, encounter.rules):
        way += f" ({in_feet})"
    if floated and floated.blocked_by:
        way += f", stopping under {listed([foe.name for foe in floated.blocked_by])}"
    when = ", in several moves" * move.is_several + ", before its turn ended" * bool(move.ended)
    said = f"{who} {verb} {way}{source}{when}."
    if floated:
        return f"{said}{strikes.float_words(floated.provokes)} {fighter.feet_moved} ft this turn."
    return said + strikes.travel_words(encounter, fighter)


def same_move_words(who: str) -> str:
    return f"{who}'s die shows the depth that was entered already. The move counts once."
