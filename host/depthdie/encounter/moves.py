"""The one function that applies a move, whoever made it."""

import time
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from depthdie.encounter import entering, falls, groups, path, report, riders, strikes, turns
from depthdie.encounter.conditions import as_shown
from depthdie.encounter.edit import Edit
from depthdie.encounter.facts import MOST_LEGS, DieCount, Late, Moved, Placed
from depthdie.encounter.log import MOVE, MOVED, PLACE
from depthdie.encounter.model import Encounter, Fighter
from depthdie.encounter.move_record import Move, Outcome
from depthdie.encounter.move_words import move_words
from depthdie.encounter.path import (
    CORRECTION,
    FALL,
    FLOAT,
    FORCED,
    GM,
    NO_STOP,
    OWN,
    SECRET_STOP,
    STOP,
    TELEPORT,
    Entering,
    Leg,
)
from depthdie.encounter.sheet import check_on_map, no_squares
from depthdie.encounter.shown_turn import is_shown_its_turn
from depthdie.errors import Refusal
from depthdie.notation import depth_name
from depthdie.search.budget import Budget
from depthdie.search.chain import follow
from shared_rules import RuleError
from shared_rules.buoyancy import Float, float_up
from shared_rules.creature import Creature
from shared_rules.depth import DEPTH_LIMIT, clamp, pull_due
from shared_rules.threat import threatens


def apply(edit: Edit, *moves: Move) -> tuple[list[Outcome], int]:
    """Makes the moves as one entry of the log. Returns their outcomes, and that entry's id."""
    for move in moves:
        if move.fighter not in edit.encounter.by_id:
            raise Refusal("That creature has just been removed.")
        if not move.by_die:  # A die keeps its own time.
            turns.end_if_idle(edit, edit.encounter.by_id[move.fighter])
    edit.by = moves[0].by
    try:
        outcomes = [make(edit, move) for move in moves]
    except RuleError as error:
        raise Refusal(str(error)) from error
    kind = PLACE if moves[0].why == CORRECTION and not moves[0].die_count else MOVE
    entry = edit.log(kind, " ".join(outcome.words for outcome in outcomes))
    for outcome in outcomes if entry else ():
        _alert_the_gm(edit, entry, outcome)
    return outcomes, entry


def check_segment(fighter: Fighter, segment: int) -> None:
    length = len(fighter.anchors)
    if not fighter.creature.body and segment != 1:
        raise Refusal(
            f"{fighter.name} is no serpent, so it has no segments. Leave the segment out."
        )
    if not 1 <= segment <= length:
        raise Refusal(f"{fighter.name} has no segment {segment}. Use 1 (the head) to {length}.")


def make(edit: Edit, asked: Move) -> Outcome:
    """One move of an entry that the caller logs. A mount makes the move of its rider."""
    encounter = edit.encounter
    named = encounter.by_id[asked.fighter]
    leader = named if asked.why == FALL else riders.leader_of(encounter, named)
    carried, holder = riders.carried(encounter, leader), riders.carrier_of(encounter, leader)
    if asked.die_count and asked.rise == _cancelled_rise(asked):
        holder = None  # Only its count changes.
    move, budget = asked if leader is named else _for_the_mount(named, leader, asked), Budget()
    loose = riders.freed(leader) if holder else leader
    places, floated = _places(edit, loose, carried, move)
    if holder and not move.die_count and len({(one.at, one.placed) for one in places}) == 1:
        return Outcome(named, "", floated, (leader,), ())  # It stays, and so is still held.
    moved = [_move_one(edit, loose, move, places, budget)]
    for rider in carried:
        along = _along(rider, leader, named, asked)
        start = risen(rider.creature, -_cancelled_rise(along), range(1))
        own = [start, *(riders.aboard(start, place) for place in places[1:])]
        moved.append(_move_one(edit, rider, along, own, budget))
    entered = tuple((_entered(moved) - _entered([leader, *carried])).elements())
    taken_along = [now for was, now in zip(carried, moved[1:], strict=True) if now is not was]
    words = [move_words(encounter, [moved[0], *taken_along], move, places, floated)]
    words += [f"{holder.name} no longer carries {leader.name}."] if holder else []
    words += entering.entering_words(encounter, entered)
    fighter = next(one for one in moved if one.id == named.id)
    return Outcome(fighter, " ".join(words), floated, tuple(moved), entered)


def _for_the_mount(rider: Fighter, mount: Fighter, asked: Move) -> Move:
    _cubes(rider, asked)  # This refuses a segment that the rider lacks.
    count = _count_for(mount, rider, asked)
    rise = asked.rise if count else asked.rise - _cancelled_rise(asked)
    return asked._replace(fighter=mount.id, rise=rise, segment=None, die_count=count, ended=None)


def _along(rider: Fighter, leader: Fighter, named: Fighter, asked: Move) -> Move:
    """A victim's move counts as the GM's, so that its player can't take the carrier's back."""
    why = FORCED if asked.why in (OWN, FLOAT) else asked.why
    if rider.id == asked.fighter:
        return asked._replace(why=why)
    by = asked.by if rider.team == leader.team else GM
    return Move(rider.id, why=why, by=by, die_count=_count_for(rider, named, asked))


def _count_for(other: Fighter, named: Fighter, asked: Move) -> DieCount | None:
    """A die's count, for one that moves with its creature. Their climbs stay as far apart."""
    count = asked.die_count
    if not count or count.first or asked.ended or other.creature.body:
        return None
    lead = other.climb - named.progress.climb_of(0)
    climb, top = max(0, count.climb + lead), count.top and max(0, count.top + lead)
    return DieCount(0, 0, climb, top, count.cancelled_rise)


def _cancelled_rise(move: Move) -> int:
    return move.die_count.cancelled_rise if move.die_count else 0


def _entered(fighters: Sequence[Fighter]) -> Counter[Entering]:
    return Counter(each for one in fighters for each in path.entered(one.progress.path))


def _places(
    edit: Edit, fighter: Fighter, carried: Sequence[Fighter], move: Move
) -> tuple[list[Creature], Float | None]:
    """Where it starts, and where each leg ends."""
    encounter, cubes, start = edit.encounter, _cubes(fighter, move), fighter.creature
    if move.way:
        return _by_way(start, move), None
    if move.why == FALL:
        return [start, start.risen(-falls.cubes_to_fall(encounter, fighter))], None
    if move.die_count:
        start = risen(start, -move.die_count.cancelled_rise, cubes)
    floated = None
    if move.why == FLOAT:
        floated = float_up(start, move.rise, [one.creature for one in _all_but(encounter, carried)])
    return [start, risen(start, _allowed_rise(edit, fighter, move, floated), cubes)], floated


def _all_but(encounter: Encounter, left_out: Sequence[Fighter]) -> list[Fighter]:
    ids = {one.id for one in left_out}
    return [one for one in encounter.fighters if one.id not in ids]


def _move_one(
    edit: Edit, fighter: Fighter, move: Move, places: list[Creature], budget: Budget
) -> Fighter:
    encounter, there = edit.encounter, fighter._replace(creature=places[-1])
    legs = _legs(encounter, fighter, move, places, budget)
    if move.why == CORRECTION and not move.die_count:
        encounter.put(there)
        return edit.record(Placed(fighter.id, tuple(_cubes(fighter, move))))
    if legs or move.die_count or places[-1].placed != places[0].placed:
        return _record(edit, encounter.put(there), move, legs)
    return fighter


def _record(edit: Edit, fighter: Fighter, move: Move, legs: tuple[Leg, ...]) -> Fighter:
    fact = Moved(fighter.id, len(fighter.anchors), legs, move.by, time.time(), move.die_count)
    if not move.ended:
        return edit.record(fact)
    then = fact.applied_to(move.ended.progress)
    is_due = then.peak > move.ended.progress.peak and pull_due(then.peak, fighter.con)
    edit.record(fact._replace(late=Late(move.ended.end, then.peak * is_due)))
    return fighter._replace(progress=then)


def _cubes(fighter: Fighter, move: Move) -> range:
    """The indexes of the anchors that rise."""
    for pairing in fighter.dice:
        if pairing.device == move.by:
            return fighter.anchors_of(pairing)
    if move.segment is None:
        return range(len(fighter.anchors))
    check_segment(fighter, move.segment)
    return range(move.segment - 1, move.segment)


def _allowed_rise(edit: Edit, fighter: Fighter, move: Move, floated: Float | None) -> int:
    """A float stops under a foe, and any move at the limit. A die has seen to both already."""
    if move.by_die:
        return move.rise
    if floated:
        return floated.rise
    depths = [fighter.anchors[index][2] for index in _cubes(fighter, move)]
    rise = max(-DEPTH_LIMIT - min(depths), min(DEPTH_LIMIT - max(depths), move.rise))
    if rise != move.rise:
        limit = depth_name(DEPTH_LIMIT if move.rise > 0 else -DEPTH_LIMIT)
        edit.remarks.append(f"{move.label(fighter)} stops at {limit}, the limit of depth.")
    return rise


def risen(creature: Creature, rise: int, cubes: range) -> Creature:
    """Each cube stops at the limit of depth."""
    creature = creature.risen(rise, cubes[0], cubes[-1])
    for index, (_, _, z) in enumerate(creature.body or (creature.at,)):
        if z != clamp(z):
            creature = creature.risen(clamp(z) - z, index, index)
    return creature


def _by_way(start: Creature, move: Move) -> list[Creature]:
    if start.body and not start.placed:
        if move.why != CORRECTION:
            raise no_squares(start)
        x, y, _ = move.way[0]
        laid = start.moved(tuple((x + n, y, z + move.rise) for n, (*_, z) in enumerate(start.body)))
        check_on_map(laid)
        return [start, laid]
    if len(move.way) > MOST_LEGS:
        raise Refusal(f"A move goes by at most {MOST_LEGS} cubes. Leave out those on a line.")
    places = [start]
    for number, (x, y, z) in enumerate(move.way, 1):
        was = places[-1]
        z = (was.depth if z is None else z) + move.rise * (number == len(move.way))
        check_on_map(was.moved(((x, y, z),) if was.body else (x, y, z)))
        if not was.body or move.why in (FORCED, TELEPORT):  # Then a serpent keeps its shape.
            places.append(was.moved((x, y, z)))
        else:
            places.append(was.moved(follow(was.body, (x, y, z))))
        check_on_map(places[-1])
    return places


def _legs(
    encounter: Encounter, fighter: Fighter, move: Move, places: list[Creature], budget: Budget
) -> tuple[Leg, ...]:
    is_reaction = move.by == GM and not _is_in_turn(encounter, fighter)
    others = _all_but(encounter, riders.carried(encounter, fighter)) if move.why == OWN else []
    others, own = list(map(as_shown, others)), as_shown(fighter).creature
    earlier = (move.ended or fighter).progress.path
    legs: list[Leg] = []
    for was, now in pairwise(places):
        across = was.placed  # Getting a first square counts only in depth.
        pairs = zip(was.body or (was.at,), now.body or (now.at,), strict=True)
        offsets = tuple(
            ((x - a) * across, (y - b) * across, z - c) for (a, b, c), (x, y, z) in pairs
        )
        if not any(map(any, offsets)):
            continue
        leg = Leg(offsets, move.why, move.by, STOP, STOP, is_reaction, fighter.hidden)
        if move.why == OWN and was is places[0]:
            leg = leg._replace(stop_before=_stop(others, own, was))
        if move.why == OWN and now is places[-1]:
            leg = leg._replace(stop_after=_stop(others, own, now))
        before = earlier[-1] if earlier and not legs else None
        there = fighter._replace(creature=now)
        leg = strikes.with_foes(encounter, there, leg, before, budget)
        legs.append(entering.with_areas(encounter, there, leg, before, budget))
    return tuple(legs)


def _is_in_turn(encounter: Encounter, fighter: Fighter) -> bool:
    """A group moves in one turn, and a mount in its rider's. A player may start when shown it."""
    if not encounter.running or is_shown_its_turn(encounter, fighter):
        return True
    own = {fighter.id, *(one.id for one in riders.partners(encounter, fighter))}
    return any(one.id in own for one in groups.acting(encounter))


def _stop(others: Sequence[Fighter], own: Creature, place: Creature) -> int:
    """A creature is taken to have stopped where it threatens a foe or is threatened.

    A secret condition does not count, or the path that players see would give it away.
    """
    creature = (
        place
        if own.threatens == place.threatens or not place.placed
        else own.moved(place.body or place.at)
    )
    stops = (
        SECRET_STOP if one.hidden else STOP
        for one in others
        if threatens(one.creature, creature) or threatens(creature, one.creature)
    )
    return max(stops, default=NO_STOP)


def _alert_the_gm(edit: Edit, entry: int, outcome: Outcome) -> None:
    """It replaces the alert of the creature's last move, since it tells of the whole path."""
    encounter, fighter = edit.encounter, outcome.moved[0]
    words = report.cautions(encounter, fighter)
    if outcome.floated and outcome.floated.provokes:
        words.insert(0, outcome.words)
    else:
        words[:0] = entering.entering_words(encounter, _entered(outcome.moved))
        if strikes.strikes(encounter, fighter).foes:
            words.insert(0, f"{fighter.name}:{strikes.travel_words(encounter, fighter)}")
    edit.clear_alerts(entry, [MOVED], fighter=fighter.id)
    if words:
        edit.alert(MOVED, entry, " ".join(words), fighter.id)
