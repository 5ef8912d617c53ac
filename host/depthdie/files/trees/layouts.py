"""Where each tool keeps a creature's fields."""

from collections.abc import Callable
from typing import Any

from depthdie.encounter.fields import con_of_modifier
from depthdie.files.trees import foundry
from depthdie.files.trees.paths import (
    Layout,
    items_at,
    number_at,
    proficiency,
    text_at,
    text_of,
    value_at,
)
from depthdie.files.trees.prose import prose

_PATHBUILDER_SIZES = {"0": "tiny", "1": "small", "2": "medium", "3": "large", "4": "huge"}


def _prose_at(keys: str) -> Callable[[Any], str]:
    """The text under all of these keys."""
    return lambda node: prose({key: node.get(key) for key in keys.split("|")})


def _melee_at(paths: str, kind: str) -> Callable[[Any], str]:
    """The text of the attacks that are called melee under the key `kind`."""
    return lambda node: prose(
        {"melee": [one for one in items_at(node, paths) if "melee" in text_at(one, kind).lower()]}
    )


def _statblock_score(index: int) -> Callable[[Any], Any]:
    """Some people type modifiers, and then none of the six is as high as a usual score."""

    def score(block: Any) -> Any:
        stats = value_at(block, "stats|pf1e_stats")
        numbers = [number_at(stats, str(each)) for each in range(6)]
        are_modifiers = any(numbers) and max(numbers) < 8 and min(numbers) < 1
        return con_of_modifier(numbers[index]) if are_modifiers else value_at(stats, str(index))

    return score


def _etools_speed(monster: Any) -> Any:
    """Each can be a number, or a number with a condition. Some are given only as words."""
    speed = value_at(monster, "speed")
    ways = {way: value_at(speed, f"{way}.number|{way}") for way in ("walk", "swim", "fly")}
    words = [
        one for one in items_at(speed, "abilities") if text_of(one).startswith(("swim", "fly"))
    ]
    return [ways, words] if any(ways.values()) or words else speed


def _5etools_init(monster: Any) -> int:
    """What is added to Dex."""
    times = number_at(monster, "initiative.proficiency")
    return times * proficiency(text_at(monster, "cr.cr|cr"))


def _5etools_init_bonus(monster: Any) -> Any:
    bonus = value_at(monster, "initiative.initiative|initiative")
    return None if isinstance(bonus, dict) else bonus


def _pathbuilder_hp(hero: Any) -> int | None:
    once = number_at(hero, "attributes.ancestryhp") + number_at(hero, "attributes.bonushp")
    each = number_at(hero, "attributes.classhp") + number_at(hero, "attributes.bonushpPerLevel")
    level, con = number_at(hero, "level"), number_at(hero, "abilities.con")
    return once + level * (each + (con - 10) // 2) if level and con and each else None


def _pathbuilder_perception(hero: Any) -> int:
    """A rank is stored as its bonus, and one who is trained adds the level."""
    rank = number_at(hero, "proficiencies.perception")
    items = sum(number_at([one], "0") for one in items_at(hero, "mods.Perception"))
    wisdom = (number_at(hero, "abilities.wis") - 10) // 2
    return wisdom + rank + number_at(hero, "level") * bool(rank) + items


def _pathbuilder_speed(hero: Any) -> int | None:
    parts = ("attributes.speed", "attributes.speedBonus")
    return sum(number_at(hero, p) for p in parts) if all(text_at(hero, p) for p in parts) else None


# It has only what differs from another creature. `copies` makes it whole.
COPY = Layout(("_copy.name",), {})
LAYOUTS = (
    COPY,
    foundry.PF2E,
    foundry.DND5E,
    Layout(  # Improved Initiative.
        ("Abilities.Con|HP.Value",),
        {
            "team": lambda node: "party" if value_at(node, "Player") == "player" else None,
            "type": "Type",
            "con": "Abilities.Con",
            "attacks": _prose_at("Actions|BonusActions|Reactions|LegendaryActions|MythicActions"),
            "hp": "HP.Value",
            "ac": "AC.Value",
            "speed": "Speed",
            "dex": "Abilities.Dex",
            "init_extra": "InitiativeModifier",
        },
        name="Name",
    ),
    Layout(  # The 5e SRD, as 5e-bits, Open5e and the much copied srd_5e_monsters.json have it.
        ("constitution|hit_points|CON",),
        {
            "size": "size.name|size|Size",
            "type": "meta",
            "con": "constitution|CON|ability_scores.constitution|ability_score_constitution",
            "attacks": _prose_at(
                "actions|bonus_actions|reactions|legendary_actions|Actions|Legendary Actions|"
                "actions_json|bonus_actions_json|reactions_json|legendary_actions_json"
            ),
            "hp": "hit_points|Hit Points",
            "ac": "armor_class.0.value|armor_class|Armor Class",
            "speed": "speed|Speed|speed_json|walk",
            "swim": "swim",
            "fly": "fly",
            "init_bonus": "initiative_bonus|initiative",
            "dex": "dexterity|DEX|ability_scores.dexterity|ability_score_dexterity",
        },
        name="name|Name",
    ),
    Layout(  # Obsidian's Fantasy Statblocks, for 5e and both Pathfinders.
        ("stats.2|pf1e_stats|abilityMods.2|statblock",),
        {
            "size": "size",
            "type": "type|traits.0.size",
            "con": _statblock_score(2),
            "con_mod": "abilityMods.2",
            "space": "space",
            "reach": "reach",
            "attacks": _prose_at("actions|actions+|bonus_actions|reactions|legendary_actions"),
            "strikes": _melee_at("attacks", "name"),
            "hp": "hp|HP",
            "ac": "ac|AC",
            "speed": "speed",
            "init_bonus": "modifier|INI|initiative",
            "dex": _statblock_score(1),
        },
    ),
    Layout(  # Fight Club 5.
        ("<monster>",),
        {
            "size": "size",
            "con": "con",
            "attacks": _prose_at("action|bonus|reaction|legendary"),
            "hp": "hp",
            "ac": "ac",
            "speed": "speed",
            "init_bonus": "init",
            "dex": "dex",
        },
    ),
    Layout(  # pf2etools.
        ("abilityMods.con|defenses.hp", "level|perception"),
        {
            "type": "traits",
            "size": "size",
            "con_mod": "abilityMods.con",
            "strikes": _melee_at("attacks", "range"),
            "hp": "defenses.hp.0.hp|hp.0.hp",
            "ac": "defenses.ac.std|ac.std|ac.default",
            "speed": _etools_speed,
            "init_bonus": "perception.std|perception.default",
        },
    ),
    Layout(  # 5etools.
        ("hp.average|hp.special|passive|cr", "source", "con|size"),
        {
            "size": "size",
            "con": "con",
            "attacks": _prose_at("action|bonus|reaction|legendary|mythic"),
            "hp": "hp.average|hp.special|hp",
            "ac": "ac.0.ac|ac.0.special|ac",
            "speed": _etools_speed,
            "init_bonus": _5etools_init_bonus,
            "dex": "dex",
            "init_extra": _5etools_init,
        },
    ),
    Layout(  # Pathbuilder 2e.
        ("attributes.classhp", "abilities.con"),
        {
            "team": lambda _: "party",
            "size": lambda hero: (
                value_at(hero, "sizeName") or _PATHBUILDER_SIZES.get(text_at(hero, "size"))
            ),
            "con": "abilities.con",
            "hp": _pathbuilder_hp,
            "ac": "acTotal.acTotal",
            "speed": _pathbuilder_speed,
            "init_bonus": _pathbuilder_perception,
            "notes": _prose_at("ancestry|heritage|class|level|languages|specials"),
        },
    ),
)
