"""From a creature's fields to a fighter, and back."""

from collections.abc import Iterable
from itertools import pairwise
from typing import Any

from depthdie import notation
from depthdie.encounter.effects import is_helpless
from depthdie.encounter.fields import (
    CREATURE_FIELDS,
    FIELDS,
    FIGHTER_FIELDS,
    FieldError,
    Sheet,
)
from depthdie.encounter.model import Fighter
from depthdie.errors import Refusal
from depthdie.search.chain import check_body, is_torn
from shared_rules import RuleError
from shared_rules.creature import Creature
from shared_rules.rule_sets import ENDLESS_BLUE, RuleSet
from shared_rules.space import MAX_CHAIN, MAX_COLUMN, MAX_ROW, Cube

_ALWAYS_TYPED = ("name", "team", "size", "con")


def build(sheet: Sheet, base: Fighter | None = None, rules: RuleSet = ENDLESS_BLUE) -> Fighter:
    """A new fighter under `rules`, with id 0; or `base` with the sheet's fields corrected.

    One that is put in another place is no longer carried.
    """
    team = FIELDS["team"].default
    base = base or Fighter(0, Creature(sheet["name"], team, placed=False, rules=rules))
    old = base.creature
    at, body, placed = _position(sheet, old)
    traits = {field.key: sheet.get(field.name, field.of(base)) for field in CREATURE_FIELDS}
    fighter = base._replace(**{f.key: sheet[f.name] for f in FIGHTER_FIELDS if f.name in sheet})
    if body and not old.body:
        fighter = fighter._replace(span=sheet.get("span"))
    if body and fighter.span:
        raise FieldError("span", "A serpent has a body, not a span. Give only one of them.")
    if (at, body, placed) != (old.at, old.body, old.placed):
        fighter = fighter._replace(carrier=None, shared_span=None)
    traits["span"] = fighter.shared_span or fighter.span
    traits["threatens"] = fighter.threatens and not is_helpless(fighter.conditions)
    fighter = _with_hit_points_agreed(fighter, sheet)
    down = fighter.set_down or fighter.book.is_down_at(fighter.hp)
    try:
        creature = Creature(at=at, placed=placed, body=body, down=down, rules=old.rules, **traits)
    except RuleError as error:
        raise FieldError("span", str(error)) from error
    try:
        check_on_map(creature)
    except Refusal as error:
        raise FieldError("body" if body else "at", str(error)) from error
    dice = tuple(pairing for pairing in base.dice if pairing.segment <= len(body or (at,)))
    if creature.name != old.name:
        fighter = fighter._replace(tag="", may_renumber=False)
    return fighter._replace(
        creature=creature,
        dice=dice,
        look=base.look if creature.team == old.team else None,
        may_renumber=fighter.may_renumber and fighter.hidden,
    )


def _with_hit_points_agreed(fighter: Fighter, sheet: Sheet) -> Fighter:
    """Of `hp` and `max_hp`, the one that is not given follows the other."""
    hp, most = fighter.hp, fighter.max_hp
    if "hp" in sheet and hp is not None:
        hp = fighter.book.at_least_lowest(hp)
        if "max_hp" not in sheet:
            most = _first_maximum(max(most or 0, hp))
        elif most is not None and hp > most:
            raise FieldError("max_hp", f"It has {hp} hit points, so its maximum can't be {most}.")
    elif "hp" in sheet:
        most = None
    elif "max_hp" in sheet and most is not None:
        hp = most if hp is None else min(hp, most)
    return fighter._replace(hp=hp, max_hp=most)


def _first_maximum(hp: int | None) -> int | None:
    """One that starts with none left has no known maximum."""
    return hp if hp and hp > 0 else None


def check_on_map(creature: Creature) -> None:
    for cube in creature.body or (creature.at,):
        notation.check_depth(cube[2])
    (left, top, _), (right, bottom, _) = creature.box
    if creature.placed and (min(left, top) < 1 or right > MAX_COLUMN or bottom > MAX_ROW):
        raise Refusal(
            f"{creature.name} would stick out of the map, which runs from A1 to "
            f"{notation.square_name((MAX_COLUMN, MAX_ROW, 0))}. Place it further in."
        )


def _position(sheet: Sheet, old: Creature) -> tuple[Cube, tuple[Cube, ...] | None, bool]:
    if depths := _segment_depths(sheet, old):
        return (0, 0, depths[0]), tuple((0, 0, depth) for depth in depths), False
    if body := sheet.get("body"):
        _check_whole(body, sheet.get("torn", False))
        x, y, z = sheet.get("at") or body[0]
        if (x, y) != body[0][:2] or z not in (None, body[0][2]):
            raise FieldError("at", "The body's head is in another cube. Give only the body.")
        if sheet.get("depth", body[0][2]) != body[0][2]:
            raise FieldError("depth", "The body's head is at another depth. Give only the body.")
        return body[0], body, True
    depth = sheet.get("depth")
    if place := sheet.get("at"):
        x, y, z = place
        if None not in (z, depth) and z != depth:
            raise FieldError("depth", f"The cube is at depth {z}, not {depth}. Give only one.")
        moved = old.moved((x, y, z or depth or 0))
    else:
        moved = old if depth is None else old.risen(depth - old.depth)
        if "at" in sheet:
            return (0, 0, moved.depth), None, False
    is_block = moved.body is None or sheet.keys() & {"body", "segments"}
    return moved.at, None if is_block else tuple(moved.body or ()), moved.placed


def _segment_depths(sheet: Sheet, old: Creature) -> list[int]:
    """The depths of a serpent with no squares, head first. Empty for any other creature."""
    count, given = sheet.get("segments"), sheet.get("body") or sheet.get("segment_depths")
    if sheet.get("body") and "segment_depths" in sheet:
        raise FieldError("segment_depths", "The body has its own depths. Give only the body.")
    if count and given and count != len(given):
        raise FieldError("segments", f"It has {len(given)} cubes, not {count}. Give only one.")
    stays_unplaced = old.body and not old.placed and not sheet.keys() & {"body", "segments"}
    if sheet.get("body") or not (count or given or stays_unplaced):
        return []
    if sheet.get("at"):
        raise FieldError("at", str(no_squares(old)))
    depths = list(given or (cube[2] for cube in old.body or (old.at,)))
    rise = sheet.get("depth", depths[0]) - depths[0]
    return [depth + rise for depth in depths + depths[-1:] * MAX_CHAIN][: count or len(depths)]


def no_squares(serpent: Creature) -> Refusal:
    return Refusal(
        f"{serpent.name} is a serpent with no squares, and one square is not enough. Give it a "
        "body, head first, such as D5,E5,F5-1."
    )


def _joined_on_map(body: tuple[Cube, ...]) -> bool:
    """Whether it is whole when seen from above. Dice can tear a body only in depth."""
    return all(abs(a[0] - b[0]) <= 1 and abs(a[1] - b[1]) <= 1 for a, b in pairwise(body))


def _check_whole(body: tuple[Cube, ...], may_be_torn: bool) -> None:
    if may_be_torn and _joined_on_map(body):
        return
    try:
        check_body(body)
    except RuleError as error:
        raise FieldError("body", str(error)) from error


def typed_fields(fighter: Fighter) -> dict[str, Any]:
    """The fields of an encounter file that give this creature; optional ones only if needed."""
    fields = _place_fields(fighter)
    for field in (*CREATURE_FIELDS, *FIGHTER_FIELDS):
        if (value := field.of(fighter)) != field.usual or field.name in _ALWAYS_TYPED:
            fields[field.name] = typed_value(field.name, value)
    if fighter.max_hp == _first_maximum(fighter.hp):  # A GM who edits the file changes one number.
        fields.pop("max_hp", None)
    else:
        fields.setdefault("max_hp", "none")
    return {name: fields[name] for name in FIELDS if name in fields}


def typed_value(field: str, value: object) -> object:
    if field == "weapons":
        return "both" if value else "head"
    return "none" if value is None else list(value) if isinstance(value, tuple) else value


def list_text(field: str, values: Iterable[object], separator: str = ",") -> str:
    """A span, a body or depths, as they are typed."""
    return ("x" if field == "span" else separator).join(map(str, values))


def _place_fields(fighter: Fighter) -> dict[str, Any]:
    creature, depths = fighter.creature, [cube[2] for cube in fighter.anchors]
    if not creature.body:
        return {"at": notation.cube_name(creature.at)} if creature.placed else {"depth": depths[0]}
    if creature.placed:
        torn = {"torn": True} if is_torn(creature.body) else {}
        return {"body": list(map(notation.cube_name, creature.body)), **torn}
    uneven = {"segment_depths": depths} if len(set(depths)) > 1 else {}
    return {"depth": depths[0], "segments": len(depths), **uneven}
