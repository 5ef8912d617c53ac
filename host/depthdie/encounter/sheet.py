"""From a creature's fields to a fighter, and back.

It also exports the public names that have moved to `fields`.
"""

from itertools import pairwise
from typing import Any

from depthdie import notation
from depthdie.encounter.ascent import Ascent
from depthdie.encounter.fields import FIELDS as FIELDS
from depthdie.encounter.fields import MAX_NAME_LENGTH as MAX_NAME_LENGTH
from depthdie.encounter.fields import FieldError as FieldError
from depthdie.encounter.fields import Sheet as Sheet
from depthdie.encounter.fields import keyword as keyword
from depthdie.encounter.fields import read_field as read_field
from depthdie.encounter.fields import read_sheet as read_sheet
from depthdie.encounter.model import Fighter
from depthdie.errors import Refusal
from depthdie.search.chain import check_body, is_torn
from shared_rules import RuleError
from shared_rules.creature import Creature
from shared_rules.depth import DEFAULT_CON
from shared_rules.rule_sets import ENDLESS_BLUE
from shared_rules.space import MAX_CHAIN, MAX_COLUMN, MAX_ROW, Cube

_KEPT_AS_READ = ("con", "init", "init_bonus", "hp", "speed", "hidden")


def build(sheet: Sheet, base: Fighter | None = None) -> Fighter:
    """A new fighter, with id 0; or `base` with the sheet's fields corrected."""
    old = (
        base.creature if base else Creature(sheet["name"], "foes", placed=False, rules=ENDLESS_BLUE)
    )
    at, body, placed = _position(sheet, old)
    span = sheet.get("span", None if body and not old.body else old.span)
    if body and span:
        raise FieldError("span", "A serpent has a body, not a span. Give only one of them.")
    known = base or Fighter(0, old, DEFAULT_CON, *Ascent.none(1))
    known = known._replace(**{field: sheet[field] for field in _KEPT_AS_READ if field in sheet})
    set_down = sheet.get("down", known.set_down)
    try:
        creature = Creature(
            sheet.get("name", old.name),
            sheet.get("team", old.team),
            sheet.get("size", old.size),
            at,
            placed=placed,
            span=span,
            body=body,
            reach=sheet.get("reach", old.reach),
            polearm=sheet.get("polearm", old.polearm),
            both_ends=sheet.get("weapons", old.both_ends),
            threatens=sheet.get("threatens", old.threatens),
            flankable=sheet.get("flankable", old.flankable),
            down=set_down or (known.hp is not None and known.hp <= 0),
            terrain=sheet.get("terrain", old.terrain),
            rules=old.rules,
        )
    except RuleError as error:
        raise FieldError("span", str(error)) from error
    try:
        check_on_map(creature)
    except Refusal as error:
        raise FieldError("body" if body else "at", str(error)) from error
    length = len(body or (at,))
    dice = tuple(pairing for pairing in known.dice if pairing.segment <= length)
    fighter = known._replace(creature=creature, dice=dice, set_down=set_down)
    if creature.name != old.name:
        fighter = fighter._replace(tag="")
    if fighter.anchors != known.anchors:  # A correction is no movement.
        fighter = fighter._replace(travel=())
    if [cube[2] for cube in fighter.anchors] == [cube[2] for cube in known.anchors]:
        return fighter
    return fighter.having(known.ascent.corrected(length))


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
    creature = fighter.creature
    fields: dict[str, Any] = {
        "name": creature.name,
        "team": creature.team,
        "size": creature.size,
        "con": "none" if fighter.con is None else fighter.con,
    }
    depths = [cube[2] for cube in fighter.anchors]
    squareless = creature.body and not creature.placed
    if creature.body and creature.placed:
        fields["body"] = [notation.cube_name(cube) for cube in creature.body]
    elif creature.placed:
        fields["at"] = notation.cube_name(creature.at)
    else:
        fields["depth"] = creature.depth
    optional = {
        "span": creature.span and list(creature.span),
        "weapons": "both" if creature.both_ends else None,
        "reach": creature.reach,
        "polearm": creature.polearm or None,
        "threatens": None if creature.threatens else False,
        "flankable": None if creature.flankable else False,
        "torn": True if "body" in fields and is_torn(fighter.anchors) else None,
        "segments": len(depths) if squareless else None,
        "segment_depths": depths if squareless and len(set(depths)) > 1 else None,
        "init": fighter.init,
        "init_bonus": fighter.init_bonus or None,
        "hp": fighter.hp,
        "speed": fighter.speed,
        "hidden": fighter.hidden or None,
        "down": fighter.set_down or None,
        "terrain": creature.terrain or None,
    }
    return fields | {field: value for field, value in optional.items() if value is not None}
