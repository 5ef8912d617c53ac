"""Foundry VTT's actors, whose values are spread over their items."""

import re
from collections.abc import Iterator
from typing import Any

from depthdie.files.trees.paths import (
    Layout,
    Place,
    items_at,
    proficiency,
    text_at,
    text_of,
    value_at,
)
from depthdie.files.trees.prose import prose
from depthdie.notation import tidy

_FEATURES = ("weapon", "feat", "melee", "action")


def _notes(actor: Any) -> str:
    """What its attacks and features say. Spells and gear would fill the notes."""
    items = [one for one in items_at(actor, "items") if value_at(one, "type") in _FEATURES]
    text = "system.description.value|system.damageRolls"
    return prose({"items": [{"name": text_at(i, "name"), "desc": text_at(i, text)} for i in items]})


def _hp(actor: Any) -> Any:
    """The current hit points, or the maximum for a monster that was exported dead."""
    now, most = (value_at(actor, f"system.attributes.hp.{key}") for key in ("value", "max"))
    is_dying = now == 0 and most and value_at(actor, "type") == "character"
    return now if now or is_dying else most or None


def _dnd5e_reaches(actor: Any) -> Iterator[str]:
    # A monster's attacks are often not equipped.
    is_player = value_at(actor, "type") == "character"
    for item in items_at(actor, "items"):
        is_stowed = is_player and value_at(item, "system.equipped") is False
        if value_at(item, "type") in ("weapon", "feat") and not is_stowed:
            yield from (f"reach {reach}" for reach in _dnd5e_item_reaches(item))


def _dnd5e_item_reaches(item: Any) -> list[str]:
    distance, long, reach = (
        value_at(item, f"system.range.{key}") for key in ("value", "long", "reach")
    )
    properties = text_at(item, "system.properties")
    kind = text_at(item, "system.type.value")  # Such as martialM, simpleR or natural.
    is_thrown = "thr" in properties
    may_be_melee = not kind.endswith("R") and (
        kind.endswith("M") or is_thrown or reach or not distance
    )
    attacks = [
        one
        for one in items_at(item, "system.activities")
        if value_at(one, "type") == "attack"
        and value_at(one, "attack.type.value") in ("melee", None if may_be_melee else "melee")
    ]
    if not attacks and value_at(item, "system.actionType") not in ("mwak", "msak"):
        return []
    if reach is None and not long and not is_thrown:
        reach = distance  # Where older versions keep it.
    own = [value_at(one, "range.value") for one in attacks if value_at(one, "range.override")]
    # In older monsters, only the description may have it.
    text = re.sub(r"<[^<>]*>", "", text_at(item, "system.description.value"))
    printed = re.findall(r"to hit[, ]+(?:reach )?(\d+ ft)", text)
    unit = "m" if value_at(item, "system.range.units") == "m" else "ft"
    stated = [f"{text_of(one)} {unit}" for one in (reach, *own) if one is not None]
    # An attack that states no reach still counts as one, for `usual_reach`.
    return stated + printed or ["10 ft" if "rch" in properties else "not stated"]


def _dnd5e_speeds(actor: Any) -> str:
    """A character's are those of its race, unless its sheet has its own."""
    race = next(
        (item for item in items_at(actor, "items") if value_at(item, "type") == "race"), None
    )
    both = {
        "own": value_at(actor, "system.attributes.movement"),
        "race": value_at(race, "system.movement"),
    }
    unit = "m" if value_at(both, "own.units|race.units") == "m" else "ft"
    speeds = {way: value_at(both, f"own.{way}|race.{way}") for way in ("walk", "swim", "fly")}
    return ", ".join(f"{way} {text_of(speed)} {unit}" for way, speed in speeds.items() if speed)


def _dnd5e_init(actor: Any) -> str:
    """What is added to Dex."""
    bonus = text_at(actor, "system.attributes.init.bonus")
    times = re.fullmatch(r"@prof(?: ?\* ?([0-9]))?", bonus)
    rating = text_at(actor, "system.details.cr")
    return str(proficiency(rating) * int(times[1] or 1)) if times and rating else bonus


def _dnd5e_ac(actor: Any) -> Any:
    """One that Foundry works out from the armour is not in its export."""
    is_given = value_at(actor, "system.attributes.ac.calc") in ("flat", "natural")
    return value_at(actor, f"system.attributes.ac.{'flat' if is_given else 'value'}")


def _pf2e_reaches(actor: Any) -> Iterator[str]:
    usual = "0" if value_at(actor, "system.traits.size.value") == "tiny" else "5"
    for item in items_at(actor, "items"):
        traits = tidy(text_at(item, "system.traits.value")).lower()
        is_ranged = value_at(item, "system.range") or re.search(r"\brange-", traits)
        is_ranged = is_ranged or value_at(item, "system.weaponType.value") == "ranged"
        if value_at(item, "type") == "melee" and not is_ranged:
            for feet in re.findall(r"reach-(\d+)", traits) or [
                "10" if "reach" in traits else usual
            ]:
                yield f"reach {feet} ft"


def _pf2e_speeds(actor: Any) -> list[Any]:
    others = items_at(actor, "system.attributes.speed.otherSpeeds")
    walk = value_at(actor, "system.attributes.speed.value")
    return [walk, *({text_at(one, "type"): value_at(one, "value")} for one in others)]


def _pf2e_perception(actor: Any) -> Any:
    bonus = value_at(actor, "system.perception.mod|system.attributes.perception.value")
    change = {"elite": 2, "weak": -2}.get(text_at(actor, "system.attributes.adjustment"), 0)
    return bonus + change if type(bonus) is int else bonus


def _pf2e_size(actor: Any) -> Any:
    """A character's is that of its ancestry."""
    ancestry = [item for item in items_at(actor, "items") if value_at(item, "type") == "ancestry"]
    return value_at(actor, "system.traits.size.value") or value_at(
        next(iter(ancestry), None), "system.size"
    )


_SHARED: dict[str, Place] = {
    "team": lambda actor: "party" if value_at(actor, "type") == "character" else None,
    "hp": _hp,
    "max_hp": lambda actor: value_at(actor, "system.attributes.hp.max") or None,
    "temp_hp": "system.attributes.hp.temp",
    "notes": _notes,
}
PF2E = Layout(
    (
        "system.abilities.con|system.details.keyability",
        "system.traits.size.value|system.details.keyability",
    ),
    {
        **_SHARED,
        "size": _pf2e_size,
        "con_mod": "system.abilities.con.mod",
        "attacks": lambda actor: list(_pf2e_reaches(actor)),
        "ac": "system.attributes.ac.value",
        "speed": _pf2e_speeds,
        "init_bonus": _pf2e_perception,
    },
    system="pf2e",
)
DND5E = Layout(
    ("system.abilities.con.value|system.attributes.movement",),
    {
        **_SHARED,
        "size": "system.traits.size",
        "con": "system.abilities.con.value",
        "attacks": lambda actor: list(_dnd5e_reaches(actor)),
        "usual_reach": lambda actor: "5 ft" if any(_dnd5e_reaches(actor)) else None,
        "ac": _dnd5e_ac,
        "speed": _dnd5e_speeds,
        "dex": "system.abilities.dex.value",
        "init_extra": _dnd5e_init,
    },
    system="dnd5e",
)
