"""The state in JSON and in words."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise, product
from math import prod
from typing import Any

from depthdie.encounter import areas, falls, riders
from depthdie.encounter.fields import FIELDS
from depthdie.encounter.model import Encounter, Fighter, Table
from depthdie.encounter.timers import rounds_left, with_rounds
from depthdie.notation import cube_name, depth_name, listed, some
from depthdie.search.chain import is_torn
from shared_rules.creature import Creature
from shared_rules.depth import FLOOR, bound_passed, overflowed
from shared_rules.rule_sets import ENDLESS_BLUE, RuleSet
from shared_rules.space import FEET_PER_CUBE

_MOST_CUBES = 1_100_000  # In one answer: those of four of the biggest blocks.
_FEW_CUBES = 216  # A Colossal creature's.


def listed_cubes(creatures: Sequence[Creature]) -> Iterator[dict[str, Any]]:
    """The JSON of each one's cubes. If all have too many, a big block gives only two corners."""
    counts = list(map(_count_cubes, creatures))
    most = _MOST_CUBES if sum(counts) <= _MOST_CUBES else _FEW_CUBES
    for creature, count in zip(creatures, counts, strict=True):
        if count > most:
            yield {"cubes": list(map(list, creature.box)), "cut_short": True}
        else:
            yield {"cubes": list(map(list, _cubes(creature)))}


def _cubes(creature: Creature) -> Iterable[Sequence[int]]:
    """`creature.cubes()`, without holding a big block's all at once."""
    if creature.body or not creature.placed:
        return creature.cubes()
    return product(*(range(low, high + 1) for low, high in zip(*creature.box, strict=True)))


def _count_cubes(creature: Creature) -> int:
    if creature.body or not creature.placed:
        return len(creature.cubes())
    return prod(high - low + 1 for low, high in zip(*creature.box, strict=True))


def fighters_json(encounter: Encounter, fighters: Sequence[Fighter]) -> list[dict[str, Any]]:
    cubes = listed_cubes([one.creature for one in fighters])
    return [
        _fighter_json(one, own) | ties_json(encounter, one)
        for one, own in zip(fighters, cubes, strict=True)
    ]


def fighter_json(encounter: Encounter, fighter: Fighter) -> dict[str, Any]:
    return fighters_json(encounter, [fighter])[0]


def ties_json(encounter: Encounter, fighter: Fighter) -> dict[str, Any]:
    carrier = riders.carrier_of(encounter, fighter)
    conditions = [
        {"name": one.name, "rounds": rounds_left(one.timer), "secret": one.secret}
        for one in fighter.conditions
    ]
    return {"conditions": conditions, "carried_by": carrier and carrier.name}


def areas_json(encounter: Encounter) -> list[dict[str, Any]]:
    return [
        {
            "name": area.name,
            "caught": [one.name for one in areas.inside(encounter, area)],
            "rounds": rounds_left(area.stored.timer),
            "shape": area.shape.shape,
            "feet": area.feet,
            "secret": area.stored.secret,
        }
        for area in areas.areas_now(encounter)
    ]


def _fighter_json(fighter: Fighter, cubes: dict[str, Any]) -> dict[str, Any]:
    creature = fighter.creature
    devices = {str(pairing.segment): pairing.device for pairing in fighter.dice}
    return {
        **{name: field.of(fighter) for name, field in FIELDS.items() if field.in_json},
        "depth": creature.depth,
        "depths": [cube[2] for cube in fighter.anchors],
        **cubes,
        "path": list(map(list, fighter.path)) if creature.placed else [],
        "moved": fighter.feet_moved,
        "climb": fighter.climb,
        "pull_check": fighter.pull_check,
        "off_table": creature.off_table,
        "down": creature.down,
        "dying": fighter.dying,
        "reach": creature.reach_feet,
        "device": devices.get("1"),
        "devices": devices,
    }


def encounter_json(encounter: Encounter) -> dict[str, Any]:
    return {
        "fight": encounter.table.name,
        "round": encounter.table.round,
        "creatures": fighters_json(encounter, encounter.fighters),
        "areas": areas_json(encounter),
        **order_json(encounter),
        **rules_json(encounter.table),
    }


def order_json(encounter: Encounter) -> dict[str, Any]:
    order = [fighter.name for fighter in encounter.order] if encounter.running else []
    return {"active": encounter.active and encounter.active.name, "order": order}


def rules_json(table: Table) -> dict[str, Any]:
    return {"rules": table.rules, "floor": table.floor, "surface": table.surface}


def fight_title(table: Table) -> str:
    """Its name and a separator, unless it is the only fight and has not been named."""
    return "" if table.fights == Table().fights else f"{table.name} \N{MIDDLE DOT} "


def position(creature: Creature) -> str:
    return cube_name(creature.at) if creature.placed else f"depth {depth_name(creature.depth)}"


def height(depth: int, rules: RuleSet) -> str:
    """Such as `35 ft up`. It is empty at depth 0, and under Endless Blue, which counts in cubes."""
    if not depth or rules.name == ENDLESS_BLUE.name:
        return ""
    return f"{abs(depth) * FEET_PER_CUBE} ft {'up' if depth > 0 else 'down'}"


def position_and_height(creature: Creature) -> str:
    in_feet = height(creature.depth, creature.rules)
    return position(creature) + f" ({in_feet})" * bool(in_feet)


def condition_words(fighter: Fighter) -> list[str]:
    return [
        with_rounds(one.name, one.timer) + " (secret)" * one.secret for one in fighter.conditions
    ]


def turn_words(encounter: Encounter) -> str:
    active = encounter.active
    if active is None:
        return "Nobody in the order can act."
    marks = ", ".join(condition_words(active))
    return f"It is {active.name}'s turn{marks and ': '}{marks}.{dying_words(encounter)}"


def dying_words(encounter: Encounter) -> str:
    """For the active creature, if it is dying. The words have a leading space."""
    one = encounter.active
    return f" Dying: make {one.book.dying_roll}." if one and one.dying else ""


def freed_dice(encounter: Encounter, before: Iterable[Fighter]) -> str:
    """Words for the dice that those fighters had and nobody has now; empty if there are none."""
    held = {pairing.device for one in encounter.by_id.values() for pairing in one.dice}
    freed = [
        one.label(pairing.segment)
        for one in before
        for pairing in one.dice
        if pairing.device not in held
    ]
    return f"the {'die' if len(freed) == 1 else 'dice'} of {listed(freed)}" if freed else ""


def pull_warning(fighter: Fighter) -> str:
    return f"PULL CHECK: {fighter.name} rose {fighter.top} cubes, more than Con {fighter.con}."


def off_the_table(encounter: Encounter) -> list[Fighter]:
    return [f for f in encounter.fighters if f.creature.off_table and not f.creature.terrain]


def off_table_warning(fighter: Fighter) -> str:
    return (
        f"OFF THE TABLE: {fighter.name} is at {depth_name(fighter.creature.depth)}, past "
        f"\N{PLUS-MINUS SIGN}{fighter.creature.rules.limit}, and out of the fight."
    )


def warnings(encounter: Encounter, about: Fighter | None = None) -> list[str]:
    """What the GM should know of the whole encounter, or of one creature, most urgent first."""
    fighters, limit = [about] if about else encounter.fighters, encounter.table.limit
    found = [pull_warning(fighter) for fighter in fighters if fighter.pull_check]
    for fighter in fighters:
        creature = fighter.creature
        if creature.terrain:
            continue
        if creature.off_table:
            found.append(off_table_warning(fighter))
        elif any(overflowed(cube[2], limit) for cube in fighter.anchors):
            found.append(
                f"{fighter.name} is partly past \N{PLUS-MINUS SIGN}{limit}, but still in the fight."
            )
        if _is_torn(creature):
            found.append(f"{fighter.name} is torn: its cubes no longer join up one by one.")
    found += falls.fall_warnings(encounter, fighters)
    found += move_warnings(encounter, fighters)
    found += _crowd_warnings(encounter, about)
    return found if about else found + order_warnings(encounter, fighters)


def cautions(encounter: Encounter, fighter: Fighter) -> list[str]:
    """The warnings about a creature that has moved, except those with alerts of their own."""
    own = [pull_warning(fighter), off_table_warning(fighter)]
    own += falls.fall_warnings(encounter, [fighter])
    return [text for text in warnings(encounter, fighter) if text not in own]


def _crowd_warnings(encounter: Encounter, about: Fighter | None) -> list[str]:
    from depthdie.search.budget import Budget
    from depthdie.search.crowding import crowds

    budget, found = Budget(), []
    loose = [one.creature for one in encounter.fighters if not one.carrier]
    for cube, crowd in crowds(loose, budget, about and about.creature):
        names = [creature.name for creature in crowd]
        who = listed(names) if len(names) <= 5 else some(names, 3)
        verb = "are too many for" if crowd[0].shares_cubes else "share"
        found.append(f"{who} {verb} the cube {cube_name(cube)}.")
    return found + ["The list of shared cubes was cut short: too many overlap."] * budget.ran_out


def move_warnings(encounter: Encounter, fighters: Sequence[Fighter]) -> list[str]:
    """Warnings for those past the floor, the surface or their speed, or inside terrain."""
    from depthdie.search.crowding import overlapping
    from depthdie.search.nearby import Nearby

    found = bound_warnings(fighters, encounter.table)
    terrain = Nearby(f.creature for f in encounter.fighters if f.creature.terrain and not f.carrier)
    for fighter in fighters:
        name, feet = fighter.name, fighter.feet_moved
        is_loose = not (fighter.creature.terrain or fighter.carrier)
        if is_loose and (around := overlapping(fighter.creature, terrain)):
            found.append(f"{name} is inside {some([one.name for one in around], 3)}.")
        if fighter.speed is not None and feet > fighter.speed:
            found.append(f"{name} has moved {feet} ft, more than its speed of {fighter.speed} ft.")
    return found


def bound_warnings(fighters: Sequence[Fighter], table: Table) -> list[str]:
    found = []
    for creature in (one.creature for one in fighters if not one.creature.terrain):
        if bound := bound_passed(creature.low[2], creature.high[2], table.floor, table.surface):
            way, at = ("below", table.floor) if bound == FLOOR else ("above", table.surface)
            found.append(
                f"{creature.name} is {way} the {bound}, which is at {depth_name(at or 0)}."
            )
    return found


def order_warnings(encounter: Encounter, fighters: Sequence[Fighter]) -> list[str]:
    ridden = (one for one in encounter.by_id.values() if one.carrier and one.init is not None)
    mounts = {riders.leader_of(encounter, one).id for one in ridden}  # They share a turn.
    waiting = (one for one in fighters if one.init is None and one.id not in mounts)
    names = [one.name for one in waiting if one.creature.fights or one.dying]
    if not (encounter.running and names):
        return []
    has = "has" if len(names) == 1 else "have"
    return [f"{some(names, 8)} {has} no number, and so no turn. `depthdie init --roll` rolls it."]


def _is_torn(creature: Creature) -> bool:
    body = creature.body or ()
    if creature.placed:
        return is_torn(body)
    return any(abs(first[2] - second[2]) > 1 for first, second in pairwise(body))
