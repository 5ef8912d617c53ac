"""The state in JSON and in words."""

from typing import Any

from depthdie.encounter.model import Encounter, Fighter
from depthdie.notation import cube_name, depth_name, listed
from shared_rules.chain import is_torn
from shared_rules.creature import Creature
from shared_rules.depth import TABLE_LIMIT, overflowed


def fighter_json(fighter: Fighter) -> dict[str, Any]:
    creature = fighter.creature
    devices = {str(pairing.segment): pairing.device for pairing in fighter.dice}
    return {
        "name": creature.name,
        "team": creature.team,
        "depth": creature.depth,
        "cubes": list(map(list, creature.cubes())),
        "off_table": creature.off_table,
        "climb": fighter.climb,
        "pull_check": fighter.pull_check,
        "device": devices.get("1"),
        "size": creature.size,
        "con": fighter.con,
        "devices": devices,
    }


def encounter_json(encounter: Encounter) -> dict[str, Any]:
    return {
        "round": encounter.table.round,
        "creatures": [fighter_json(fighter) for fighter in encounter.fighters],
    }


def position(creature: Creature) -> str:
    return cube_name(creature.at) if creature.placed else f"depth {depth_name(creature.depth)}"


def pull_warning(fighter: Fighter) -> str:
    return f"PULL CHECK: {fighter.name} rose {fighter.top} cubes, more than Con {fighter.con}."


def off_table_warning(fighter: Fighter) -> str:
    return (
        f"OFF THE TABLE: {fighter.name} is at {depth_name(fighter.creature.depth)}, past "
        f"\N{PLUS-MINUS SIGN}{TABLE_LIMIT}, and out of the fight."
    )


def warnings(encounter: Encounter, about: Fighter | None = None) -> list[str]:
    """What the GM should know of the whole encounter, or of one creature, most urgent first."""
    from shared_rules.crowding import crowds

    fighters = [about] if about else encounter.fighters
    found = [pull_warning(fighter) for fighter in fighters if fighter.pull_check]
    for fighter in fighters:
        creature = fighter.creature
        if creature.off_table:
            found.append(off_table_warning(fighter))
        elif any(overflowed(cube[2]) for cube in fighter.anchors):
            found.append(
                f"{fighter.name} is partly past \N{PLUS-MINUS SIGN}{TABLE_LIMIT}, but still in "
                "the fight."
            )
        if creature.body and is_torn(creature.body):
            found.append(f"{fighter.name} is torn: its cubes no longer join up one by one.")
    for cube, crowd in crowds(encounter.creatures):
        if about is None or about.creature in crowd:
            names = [creature.name for creature in crowd]
            who = listed(names if len(names) <= 5 else [*names[:3], f"{len(names) - 3} more"])
            verb = "are too many for" if crowd[0].shares_cubes else "share"
            found.append(f"{who} {verb} the cube {cube_name(cube)}.")
    return found
