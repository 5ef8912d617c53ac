"""Moves made on the host. Each returns the fighter as it ends up."""

from depthdie.encounter.model import Encounter, Fighter
from depthdie.encounter.report import position
from depthdie.encounter.sheet import check_on_map, no_squares
from depthdie.encounter.store import MOVE, Edit
from depthdie.encounter.turns import end_if_idle
from depthdie.errors import Refusal
from depthdie.notation import depth_name, listed, some
from depthdie.search.budget import Budget
from depthdie.search.chain import follow
from depthdie.search.provoking import provoked
from shared_rules.buoyancy import Float, float_up
from shared_rules.creature import Creature
from shared_rules.depth import DEPTH_LIMIT
from shared_rules.rule_sets import ENDLESS_BLUE
from shared_rules.space import Cube

FLOAT_STRIKE = "an attack of opportunity"
_MOST_NAMED = 12
_STRIKES_CUT_SHORT = " The search for strikes was cut short: too many foes can reach its way."


def swim(edit: Edit, name: str, rise: int, segment: int | None = None) -> Fighter:
    """Moves up, or down if `rise` is negative. It stops at the depth limit."""
    fighter = _mover(edit, name)
    if segment is None:
        first, last, who = 0, len(fighter.anchors) - 1, fighter.name
    else:
        check_segment(fighter, segment)
        first = last = segment - 1
        who = fighter.label(segment)
    depths = [cube[2] for cube in fighter.anchors[first : last + 1]]
    allowed = max(-DEPTH_LIMIT - min(depths), min(DEPTH_LIMIT - max(depths), rise))
    moved = edit.encounter.put(fighter.swum(fighter.creature.risen(allowed, first, last)))
    words = swim_words(who, swim_verb(edit.encounter), depths[0], depths[0] + allowed)
    _log_move(edit, words, moved)
    if allowed != rise:
        limit = depth_name(DEPTH_LIMIT if rise > 0 else -DEPTH_LIMIT)
        edit.remarks.append(f"{who} stops at {limit}, the limit of depth.")
    return moved


def move(edit: Edit, name: str, to: Cube) -> Fighter:
    fighter = _mover(edit, name)
    was = fighter.creature
    if was.body and not was.placed:
        raise no_squares(was)
    now = was.moved(follow(was.body, to) if was.body else to)
    check_on_map(now)
    moved = edit.encounter.put(fighter.swum(now))
    words = f"{fighter.name} moved from {position(was)} to {position(now)}"
    _log_move(edit, words, moved)
    return moved


def drift_up(edit: Edit, name: str, cubes: int) -> tuple[Fighter, Float]:
    """Floats by buoyancy."""
    fighter = _mover(edit, name)
    was = fighter.creature
    outcome = float_up(was, cubes, edit.encounter.creatures)
    moved = edit.encounter.put(fighter.swum(was.risen(outcome.rise)))
    words = swim_words(fighter.name, "floated", was.depth, was.depth + outcome.rise)
    if outcome.blocked_by:
        words += f", stopping under {listed([foe.name for foe in outcome.blocked_by])}"
    _log_move(edit, words, moved, outcome)
    return moved, outcome


def _log_move(edit: Edit, words: str, moved: Fighter, floated: Float | None = None) -> None:
    maker = ", from its seat" if edit.by_seat else ""
    edit.log(MOVE, f"{words}{maker}.{travel_words(edit.encounter, moved, floated)}")


def _mover(edit: Edit, name: str) -> Fighter:
    return end_if_idle(edit, edit.encounter.named(name))


def provokes(
    encounter: Encounter, fighter: Fighter, budget: Budget | None = None
) -> list[Creature]:
    """Who may strike at it, for all of its swimming in this turn. The search is always limited."""
    budget = (budget or Budget()).part(1, 2)  # A verb asks twice: for its words and its JSON.
    return provoked(fighter.creature, fighter.travel, encounter.creatures, budget)


def check_segment(fighter: Fighter, segment: int) -> None:
    length = len(fighter.anchors)
    if not fighter.creature.body and segment != 1:
        raise Refusal(
            f"{fighter.name} is no serpent, so it has no segments. Leave the segment out."
        )
    if not 1 <= segment <= length:
        raise Refusal(f"{fighter.name} has no segment {segment}. Use 1 (the head) to {length}.")


def swim_verb(encounter: Encounter) -> str:
    """The word for a change of depth. Under the other games' rules, a creature may be flying."""
    return "swam" if encounter.table.rules == ENDLESS_BLUE.name else "moved"


def swim_words(who: str, verb: str, start: int, end: int) -> str:
    way = "up" if end > start else "down"
    return f"{who} {verb} {way} {abs(end - start)}, from {depth_name(start)} to {depth_name(end)}"


def travel_words(encounter: Encounter, fighter: Fighter, floated: Float | None = None) -> str:
    """How far it has moved this turn, and who may strike. The words have a leading space."""
    feet = f" {fighter.feet_moved} ft this turn"
    if floated:
        return f"{strike_words(floated)}{feet}."
    budget = Budget()
    if (foes := provokes(encounter, fighter, budget)) or budget.ran_out:
        names = some([foe.name for foe in foes], _MOST_NAMED)
        strikes = f"; {names} may strike{_if_able(foes)}" if foes else ""
        return f"{feet}{strikes}.{_STRIKES_CUT_SHORT * budget.ran_out}"
    foes = [one for one in encounter.creatures if one.team != fighter.team and one.fights]
    is_known = all(one.placed for one in (fighter.creature, *foes))
    return f"{feet}; no strikes." if is_known else f"{feet}."


def strike_words(outcome: Float) -> str:
    names = [foe.name for foe in outcome.provokes]
    verb = "gets" if len(names) == 1 else "each get"
    return f" {listed(names)} {verb} {FLOAT_STRIKE}{_if_able(outcome.provokes)}." if names else ""


def _if_able(foes: list[Creature]) -> str:
    if not foes[0].rules.strikes_need_a_reaction:
        return ""
    return f", if {'it has' if len(foes) == 1 else 'they have'} the reaction"
