"""Who enters a lasting area on a leg: the one that moves, and those that its emanations reach."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from depthdie.encounter import path, riders
from depthdie.encounter.areas import AreaNow, areas_now, emanation, is_in
from depthdie.encounter.model import Encounter, Fighter
from depthdie.encounter.path import CORRECTION, TELEPORT, Entering, Leg
from depthdie.encounter.steps import places_on
from depthdie.notation import roll_call
from depthdie.search.budget import Budget, steps_for
from depthdie.search.nearby import hull
from shared_rules.areas import WALL, Area
from shared_rules.creature import Creature
from shared_rules.space import FEET_PER_CUBE, gaps, grown


def with_areas(
    encounter: Encounter, fighter: Fighter, leg: Leg, before: Leg | None, budget: Budget
) -> Leg:
    """The leg with what is entered on it. `fighter` is at its end."""
    if not encounter.table.areas or leg.why == CORRECTION:
        return leg
    both = path.joined(before, leg) if before and path.are_halves(before, leg) else None
    return leg._replace(
        enters=tuple(_entered(encounter, fighter, leg, budget)),
        joined_enters=tuple(_entered(encounter, fighter, both, budget)) if both else (),
        cut_short=budget.ran_out,
    )


def _entered(
    encounter: Encounter, fighter: Fighter, leg: Leg, budget: Budget
) -> Iterator[Entering]:
    places, top = list(places_on(leg, fighter.creature)), fighter
    while carrier := riders.carrier_of(encounter, top):
        top = carrier
    together = {top.id, *(one.id for one in riders.carried(encounter, top))}
    way = hull(places)
    for area in areas_now(encounter):
        if area.source == fighter.id:
            others = [f for f in encounter.fighters if f.id not in together]
            yield from ((one.id, area.name) for one in _swept(others, places, area.feet, budget))
        elif area.source not in together and not fighter.is_out:
            is_near = not (isinstance(area.shape, Area) and any(gaps(area.shape.bounds, way)))
            if is_near and budget.spend(len(places) * steps_for(fighter.creature)):
                slips = leg.why != TELEPORT and _slips_through(area, places)
                if slips or _comes_in(is_in(area.shape, place) for place in places):
                    yield fighter.id, area.name


def _swept(
    others: Sequence[Fighter], places: list[Creature], feet: int, budget: Budget
) -> Iterator[Fighter]:
    """Those that an emanation moves onto, as its source goes by those places."""
    source, reach = places[0], grown(hull(places), feet // FEET_PER_CUBE)
    near = [one for one in others if not (source.placed and any(gaps(reach, one.creature.box)))]
    shapes = [emanation(place, feet) for place in places] if near else []
    for one in (one for one in near if not one.is_out):
        creature = one.creature
        if not (source.body or creature.body) and is_in(shapes[0], creature):
            continue  # A straight way that leaves a block behind never comes back to it.
        if budget.spend(len(shapes) * steps_for(source, creature)) and _comes_in(
            is_in(shape, creature) for shape in shapes
        ):
            yield one


def _comes_in(is_inside: Iterable[bool]) -> bool:
    return any(now and not was for was, now in pairwise(is_inside))


def _slips_through(area: AreaNow, places: Sequence[Creature]) -> bool:
    """A slanting wall has no gaps, though its cubes touch only at their edges."""
    if area.shape.shape != WALL or not places[0].placed:
        return False
    for was, now in pairwise(places):
        (a, b, _), (x, y, z) = was.at, now.at
        corners = (was.moved((a, y, z)), was.moved((x, b, z)))
        if not is_in(area.shape, was) and all(is_in(area.shape, one) for one in corners):
            return True
    return False


def entering_words(
    encounter: Encounter, entered: Iterable[Entering], is_planned: bool = False
) -> list[str]:
    """A sentence for each area that is still in force."""
    names = defaultdict(list)
    for id, area in dict.fromkeys(entered):
        if id in encounter.by_id:
            names[area].append(encounter.by_id[id].name)
    sure, unsure = ("would enter", "may enter") if is_planned else ("entered", "may have entered")
    return [
        f"{roll_call(names[area.name])} {sure if area.is_sure else unsure} {area.name}."
        for area in (areas_now(encounter) if names else ())
        if area.name in names
    ]


def entered_by(encounter: Encounter, fighter: Fighter) -> list[str]:
    """The areas that it has entered in a turn that is still running, its own or their source's."""
    sources = (encounter.by_id.get(area.blast.source or 0) for area in encounter.table.areas)
    paths = (one.progress.path for one in (fighter, *sources) if one)
    names = (name for each in paths for id, name in path.entered(each) if id == fighter.id)
    return list(dict.fromkeys(names))
