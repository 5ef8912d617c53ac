"""What a heading means, however it is spelt."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from depthdie.files.records import FORMAT_FIELD, LENIENT_FIELDS, STRICT_FIELDS

FEET = {"ft", "feet", "foot"}
CUBES = {"cube", "cubes", "square", "squares", "sq"}
UNITS = FEET | CUBES | {"m", "metres", "meters", "yd", "yards"}
OWN_UNITS = {"reach": FEET, "depth": CUBES, "span": CUBES, "speed": FEET}
SYNONYMS = {"constitution": "con", "position": "at", "square": "at", "cube": "at"}

_LONGEST = 40  # A longer heading is nothing like any field.
_FILLERS = {"in", "score", "optional", "required", "y", "n", "yes", "no", "true", "false"}
_BONUS = "(bonus|mod|modifier)"
_HP = "(hp|hitpoints)"
_CREATURE = "(creature|monster|character|combatant|npc)"

# The headings of each role, without their filler words and spaces, and with `ft` and `sq` for any
# spelling of those units. A role that is no field is explained in `values.SOURCES`.
_HEADINGS = {
    **{field: field.replace("_", "") for field in LENIENT_FIELDS},
    "name": f"{_CREATURE}(name)?",
    "count": "count|qty|quantity|amount|copies|howmany|(number|num)appearing",
    "number": "number|num|nr",  # A count, or a row's number.
    "visible": "(is)?(visible|shown|revealed)(toplayers)?",
    "team": "side|faction|allegiance",
    "size": f"{_CREATURE}size|sizecategory",
    "depth": "(elevation|elev|altitude)sq",
    "reach": "(melee|natural|max)reach(ft)?",
    "init": "init(iative)?(roll)?",
    "init_bonus": f"init(iative)?{_BONUS}",
    "hp": f"(current|cur)?{_HP}(current)?|(current|cur)?{_HP}max{_HP}",
    "max_hp": f"(max|maximum|total){_HP}|{_HP}(max|maximum|total)",
    "temp_hp": f"(temp|temporary|tmp){_HP}|{_HP}temp|thp",
    "speed": "(speed|spd|move|movement)(ft)?",
    "ac": "ac|armou?rclass",
    "notes": "(gm|dm)?notes?|comments?|remarks?",
    "conditions": "conditions?",
    "carried_by": "carriedby|rides|riding",
    "type": f"{_CREATURE}?type|meta|look|size(and)?type",
    "space": "space(ft)?",
    "space_reach": "(space|face)reach(ft)?",
    "elevation": "(elevation|elev|altitude)(ft)?|depthft",
    "con_mod": f"con(stitution)?{_BONUS}",
    "abilities": "abilit(y|ies)(scores)?|stats",
    "usual_hp": f"(avg|average){_HP}|{_HP}avg|health",
    "hit_dice": "hitdice|hd",
    "walk": "(base|walk|walking|land)speed(ft)?|walk",
    "swim": "(speed)?(swim|swimming)(speed)?(ft)?",
    "fly": "(speed)?(fly|flying)(speed)?(ft)?",
    "dex": "dex|dexterity",
    "attacks": r"(full|melee|bonus|legendary)?(attack|action|reaction|strike)s?\d?|melee",
}
_ROLE = re.compile("|".join(f"(?P<{role}>{spelt})" for role, spelt in _HEADINGS.items()))


@lru_cache(maxsize=1024)
def field_named(heading: str) -> str | None:
    """The strict field: `reach` for "Reach (ft)"."""
    first, *rest = words(heading) or [""]
    field = SYNONYMS.get(first, first)
    is_known = field in STRICT_FIELDS or field == FORMAT_FIELD
    return field if is_known and set(rest) <= _FILLERS | OWN_UNITS.get(field, set()) else None


def fields_named(headings: Sequence[str]) -> list[str | None]:
    """Each heading's strict field. With no `name`, a heading such as `Monster` stands for it."""
    fields = list(map(field_named, headings))
    if "name" not in fields and "name" in (roles := list(map(role_named, headings))):
        fields[roles.index("name")] = "name"
    return fields


@lru_cache(maxsize=1024)
def role_named(heading: str) -> str | None:
    """The role of a heading that is not a strict field: `init_bonus` for "Initiative mod"."""
    if heading.strip().rstrip(".").casefold() in ("#", "no"):
        return "number"
    kept = (word for word in words(heading) if word not in _FILLERS)
    found = _ROLE.fullmatch("".join("ft" if w in FEET else "sq" if w in CUBES else w for w in kept))
    return found.lastgroup if found else None


@lru_cache(maxsize=1024)
def words(heading: str) -> tuple[str, ...]:
    heading = heading.strip()
    if len(heading) > _LONGEST or heading.startswith("_"):
        return ()
    return tuple(re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", heading).casefold()))
