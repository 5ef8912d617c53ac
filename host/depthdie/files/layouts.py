"""Where each tool's JSON has a creature's fields."""

import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple

from depthdie.notation import tidy

FOUNDRY_SYSTEM = "_stats.systemId flags.exportSource.system"


class Layout(NamedTuple):
    """How to recognise and read one tool's creature.

    A value is given as dotted paths with spaces between them (see `value_at`), or as a function.
    """

    system: str  # Foundry's name for it. Its other systems have the same paths for other things.
    required: tuple[str, ...]  # A node is this tool's creature if it has all of these values.
    name: str
    fields: Mapping[str, str | Callable[[Any], Any]]  # By role.

    def fits(self, node: Any) -> bool:
        has_required = all(value_at(node, place) is not None for place in self.required)
        return has_required and value_at(node, FOUNDRY_SYSTEM) in (None, self.system)


def value_at(node: Any, paths: str) -> Any:
    """The value at the first of the paths that has one. In a path, + stands for a space."""
    for path in paths.split():
        value = node
        for key in path.replace("+", " ").split("."):
            if not isinstance(value, dict):
                value = None
                break
            # Before version 10, Foundry called it `data`.
            value = value.get("data" if key == "system" and key not in value else key)
        if value not in (None, "", [], {}):
            return value
    return None


def text_of(value: Any, depth: int = 0) -> str:
    """As a stat block would print it: `walk 10, swim 40` for an object."""
    if value is None or value is False or depth > 5:
        return ""
    if isinstance(value, list):
        return ", ".join(filter(None, (text_of(one, depth + 1) for one in value)))
    if isinstance(value, dict):
        texts = ((key, text_of(one, depth + 1)) for key, one in value.items())
        return ", ".join(f"{key} {text}" for key, text in texts if text not in ("", "0"))
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value).strip()


def _items_at(node: Any, paths: str) -> list[Any]:
    found = value_at(node, paths)
    return list(found.values()) if isinstance(found, dict) else found if type(found) is list else []


def _values_at(paths: str) -> Callable[[Any], list[Any]]:
    return lambda node: [value_at(node, path) for path in paths.split()]


def _party_if(path: str, value: str) -> Callable[[Any], str | None]:
    return lambda node: "party" if value_at(node, path) == value else None


def _foundry_hp(actor: Any) -> Any:
    """The current hit points, or the maximum for a monster that was exported dead."""
    now, most = (value_at(actor, f"system.attributes.hp.{key}") for key in ("value", "max"))
    is_dying = now == 0 and most and value_at(actor, "type") == "character"
    return now if now or is_dying else most or None


def _dnd5e_reaches(actor: Any) -> Iterator[str]:
    # A monster's attacks are often not equipped.
    is_player = value_at(actor, "type") == "character"
    for item in _items_at(actor, "items"):
        is_stowed = is_player and value_at(item, "system.equipped") is False
        if value_at(item, "type") in ("weapon", "feat") and not is_stowed:
            yield from (f"reach {reach}" for reach in _dnd5e_item_reaches(item))


def _dnd5e_item_reaches(item: Any) -> list[str]:
    distance, long, reach = (
        value_at(item, f"system.range.{key}") for key in ("value", "long", "reach")
    )
    properties = text_of(value_at(item, "system.properties"))
    kind = text_of(value_at(item, "system.type.value"))  # Such as martialM, simpleR or natural.
    is_thrown = "thr" in properties
    may_be_melee = not kind.endswith("R") and (
        kind.endswith("M") or is_thrown or reach or not distance
    )
    attacks = [
        one
        for one in _items_at(item, "system.activities")
        if value_at(one, "type") == "attack"
        and value_at(one, "attack.type.value") in ("melee", None if may_be_melee else "melee")
    ]
    if not attacks and value_at(item, "system.actionType") not in ("mwak", "msak"):
        return []
    if reach is None and not long and not is_thrown:
        reach = distance  # Where older versions keep it.
    own = [value_at(one, "range.value") for one in attacks if value_at(one, "range.override")]
    # In older monsters, only the description may have it.
    text = re.sub(r"<[^<>]*>", "", text_of(value_at(item, "system.description.value")))
    printed = re.findall(r"to hit[, ]+(?:reach )?(\d+ ft)", text)
    unit = "m" if value_at(item, "system.range.units") == "m" else "ft"
    stated = [f"{text_of(one)} {unit}" for one in (reach, *own) if one is not None]
    # An attack that states no reach still counts as one, for `usual_reach`.
    return stated + printed or ["10 ft" if "rch" in properties else "not stated"]


def _dnd5e_speeds(actor: Any) -> str:
    """A character's are those of its race, unless its sheet has its own."""
    race = next(
        (item for item in _items_at(actor, "items") if value_at(item, "type") == "race"), None
    )
    both = {
        "own": value_at(actor, "system.attributes.movement"),
        "race": value_at(race, "system.movement"),
    }
    unit = "m" if value_at(both, "own.units race.units") == "m" else "ft"
    speeds = {way: value_at(both, f"own.{way} race.{way}") for way in ("walk", "swim", "fly")}
    return ", ".join(f"{way} {text_of(speed)} {unit}" for way, speed in speeds.items() if speed)


def _dnd5e_init(actor: Any) -> str:
    """What is added to Dex. The proficiency bonus follows from the challenge rating."""
    bonus, rating = (
        text_of(value_at(actor, "system.attributes.init.bonus")),
        value_at(actor, "system.details.cr"),
    )
    times = re.fullmatch(r"@prof(?: ?\* ?([0-9]))?", bonus)
    if times and type(rating) in (int, float) and 0 <= rating <= 99:
        return str(max(2, (int(rating) + 7) // 4) * int(times[1] or 1))
    return bonus


def _dnd5e_ac(actor: Any) -> Any:
    """One that Foundry works out from the armour is not in its export."""
    is_given = value_at(actor, "system.attributes.ac.calc") in ("flat", "natural")
    return value_at(actor, f"system.attributes.ac.{'flat' if is_given else 'value'}")


def _srd_ac(monster: Any) -> Any:
    """Of several, the first is its usual one."""
    ac = value_at(monster, "armor_class Armor+Class")
    return value_at(ac[0], "value") if isinstance(ac, list) else ac


def _pf2e_reaches(actor: Any) -> Iterator[str]:
    usual = "0" if value_at(actor, "system.traits.size.value") == "tiny" else "5"
    for item in _items_at(actor, "items"):
        traits = tidy(text_of(value_at(item, "system.traits.value"))).lower()
        is_ranged = value_at(item, "system.range") or re.search(r"\brange-", traits)
        is_ranged = is_ranged or value_at(item, "system.weaponType.value") == "ranged"
        if value_at(item, "type") == "melee" and not is_ranged:
            for feet in re.findall(r"reach-(\d+)", traits) or [
                "10" if "reach" in traits else usual
            ]:
                yield f"reach {feet} ft"


def _pf2e_speeds(actor: Any) -> list[Any]:
    others = _items_at(actor, "system.attributes.speed.otherSpeeds")
    walk = value_at(actor, "system.attributes.speed.value")
    return [walk, *({text_of(value_at(one, "type")): value_at(one, "value")} for one in others)]


def _pf2e_perception(actor: Any) -> Any:
    bonus = value_at(actor, "system.perception.mod system.attributes.perception.value")
    change = {"elite": 2, "weak": -2}.get(
        text_of(value_at(actor, "system.attributes.adjustment")), 0
    )
    return bonus + change if type(bonus) is int else bonus


def _pf2e_size(actor: Any) -> Any:
    """A character's is that of its ancestry."""
    ancestry = [item for item in _items_at(actor, "items") if value_at(item, "type") == "ancestry"]
    return value_at(actor, "system.traits.size.value") or value_at(
        next(iter(ancestry), None), "system.size"
    )


LAYOUTS = (
    Layout(
        "pf2e",
        (
            "system.abilities.con system.details.keyability",
            "system.traits.size.value system.details.keyability",
        ),
        "name",
        {
            "team": _party_if("type", "character"),
            "size": _pf2e_size,
            "con_mod": "system.abilities.con.mod",
            "attacks": lambda actor: list(_pf2e_reaches(actor)),
            "hp": _foundry_hp,
            "max_hp": lambda actor: value_at(actor, "system.attributes.hp.max") or None,
            "temp_hp": "system.attributes.hp.temp",
            "ac": "system.attributes.ac.value",
            "speed": _pf2e_speeds,
            "init_bonus": _pf2e_perception,
        },
    ),
    Layout(
        "dnd5e",
        ("system.abilities.con.value system.attributes.movement",),
        "name",
        {
            "team": _party_if("type", "character"),
            "size": "system.traits.size",
            "con": "system.abilities.con.value",
            "attacks": lambda actor: list(_dnd5e_reaches(actor)),
            "usual_reach": lambda actor: "5 ft" if any(_dnd5e_reaches(actor)) else None,
            "hp": _foundry_hp,
            "max_hp": lambda actor: value_at(actor, "system.attributes.hp.max") or None,
            "temp_hp": "system.attributes.hp.temp",
            "ac": _dnd5e_ac,
            "speed": _dnd5e_speeds,
            "dex": "system.abilities.dex.value",
            "init_extra": _dnd5e_init,
        },
    ),
    Layout(  # Improved Initiative.
        "",
        ("Abilities.Con HP.Value",),
        "Name",
        {
            "team": _party_if("Player", "player"),
            "type": "Type",
            "con": "Abilities.Con",
            "attacks": _values_at("Actions BonusActions Reactions LegendaryActions MythicActions"),
            "hp": "HP.Value",
            "ac": "AC.Value",
            "speed": "Speed",
            "dex": "Abilities.Dex",
            "init_extra": "InitiativeModifier",
        },
    ),
    Layout(  # The 5e SRD, as 5e-bits, Open5e and the much copied srd_5e_monsters.json have it.
        "",
        ("constitution hit_points CON",),
        "name Name",
        {
            "size": "size.name size Size",
            "type": "meta",
            "con": "constitution CON ability_scores.constitution ability_score_constitution",
            "attacks": _values_at(
                "actions bonus_actions reactions legendary_actions Actions Legendary+Actions "
                "actions_json bonus_actions_json reactions_json legendary_actions_json"
            ),
            "hp": "hit_points Hit+Points",
            "ac": _srd_ac,
            "speed": "speed Speed speed_json walk",
            "swim": "swim",
            "fly": "fly",
            "init_bonus": "initiative_bonus initiative",
            "dex": "dexterity DEX ability_scores.dexterity ability_score_dexterity",
        },
    ),
)
