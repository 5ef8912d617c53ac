"""Moves made on the host. Each returns the fighter as it ends up."""

from depthdie.encounter.model import Fighter
from depthdie.encounter.report import position
from depthdie.encounter.sheet import check_on_map
from depthdie.encounter.store import MOVE, Edit
from depthdie.errors import Refusal
from depthdie.notation import depth_name, listed
from shared_rules.buoyancy import Float, float_up
from shared_rules.chain import follow
from shared_rules.depth import DEPTH_LIMIT
from shared_rules.space import Cube


def swim(edit: Edit, name: str, rise: int, segment: int | None = None) -> Fighter:
    """Up, or down if `rise` is negative. It stops at the depth limit."""
    fighter = edit.encounter.named(name)
    if segment is None:
        first, last, who = 0, len(fighter.anchors) - 1, fighter.name
    else:
        check_segment(fighter, segment)
        first = last = segment - 1
        who = fighter.label(segment)
    depths = [cube[2] for cube in fighter.anchors[first : last + 1]]
    allowed = max(-DEPTH_LIMIT - min(depths), min(DEPTH_LIMIT - max(depths), rise))
    moved = edit.encounter.put(fighter.swum(fighter.creature.risen(allowed, first, last)))
    edit.log(MOVE, swim_words(who, "swam", depths[0], depths[0] + allowed) + ".")
    if allowed != rise:
        limit = depth_name(DEPTH_LIMIT if rise > 0 else -DEPTH_LIMIT)
        edit.remarks.append(f"{who} stops at {limit}, the limit of depth.")
    return moved


def move(edit: Edit, name: str, to: Cube) -> Fighter:
    fighter = edit.encounter.named(name)
    was = fighter.creature
    now = was.moved(follow(was.body, to) if was.body else to)
    check_on_map(now)
    moved = edit.encounter.put(fighter.swum(now))
    edit.log(MOVE, f"{fighter.name} moved from {position(was)} to {position(now)}.")
    return moved


def drift_up(edit: Edit, name: str, cubes: int) -> tuple[Fighter, Float]:
    """Floats by buoyancy."""
    fighter = edit.encounter.named(name)
    was = fighter.creature
    outcome = float_up(was, cubes, edit.encounter.creatures)
    moved = edit.encounter.put(fighter.swum(was.risen(outcome.rise)))
    words = swim_words(fighter.name, "floated", was.depth, was.depth + outcome.rise)
    if outcome.blocked_by:
        words += f", stopping under {listed([foe.name for foe in outcome.blocked_by])}"
    edit.log(MOVE, f"{words}.{strike_words(outcome)}")
    return moved, outcome


def check_segment(fighter: Fighter, segment: int) -> None:
    length = len(fighter.anchors)
    if not fighter.creature.body and segment != 1:
        raise Refusal(
            f"{fighter.name} is no serpent, so it has no segments. Leave the segment out."
        )
    if not 1 <= segment <= length:
        raise Refusal(f"{fighter.name} has no segment {segment}. Use 1 (the head) to {length}.")


def swim_words(who: str, verb: str, start: int, end: int) -> str:
    way = "up" if end > start else "down"
    return f"{who} {verb} {way} {abs(end - start)}, from {depth_name(start)} to {depth_name(end)}"


def strike_words(outcome: Float) -> str:
    names = [foe.name for foe in outcome.provokes]
    verb = "gets" if len(names) == 1 else "each get"
    return f" {listed(names)} {verb} an attack of opportunity." if names else ""
