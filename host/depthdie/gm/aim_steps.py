"""A step of an aim: its overlay, whom it would catch, and the command that places it."""

from collections.abc import Mapping
from itertools import count

from depthdie.api.base import Data
from depthdie.encounter import blasts
from depthdie.encounter.blasts import Shape
from depthdie.encounter.effects import Spell
from depthdie.encounter.model import Encounter, Fighter
from depthdie.encounter.names import found
from depthdie.errors import Refusal
from depthdie.gm.aim import Aim
from depthdie.gm.best_place import best_point
from depthdie.gm.commands import command
from depthdie.gm.words import Line, styled
from depthdie.notation import counted, parse_whole, roll_call
from depthdie.views.scene import Scene
from depthdie.views.svg.board import Layout
from depthdie.views.svg.overlay import aim_overlay
from depthdie.views.svg.shapes import svg_text
from shared_rules import RuleError
from shared_rules.areas import WALL, Area, DepthBlast, check_size
from shared_rules.space import Point

_MOST_NAMED = 12


def preview(scene: Scene, layout: Layout, query: Mapping[str, str]) -> Data:
    """Its point is `x`, `y` and `z`, in half cubes. With none, it takes the best place."""
    aim = _aim_of(scene.encounter, query)
    remarks: list[str] = []
    if (point := _point(query, "")) is None:
        point, remarks = best_point(aim, _number(query, "range"))
    point = aim.snapped(point)
    reply = {"point": point, "at_corners": aim.is_at_corners}
    try:
        given = aim.shape_at(point)
        blast = aim.blast_of(given)
    except (Refusal, RuleError) as refusal:  # The GM can still drag it from there.
        return reply | {"lines": styled([str(refusal)], "danger")}
    caught = aim.caught_by(blast)
    return reply | {
        "overlay": svg_text(aim_overlay(scene, layout, blast)),
        "lines": _lines(aim, blast, caught) + styled(remarks, "faint"),
        "marked": [one.id for one in caught],
        "place": _command(aim, given),
    }


def _aim_of(encounter: Encounter, query: Mapping[str, str]) -> Aim:
    shape, lasts = query.get("shape", ""), bool(query.get("lasts"))
    name = query.get("name", "").strip() or shape.title() * lasts
    spell = Spell(
        _unused_name(encounter, name) if lasts and not query.get("moves") else name,
        shape,
        _number(query, "feet") or 0,
        _number(query, "tall") if shape in ("cylinder", WALL) else None,
        _number(query, "wide") if shape == "line" else None,
        _number(query, "rounds") if lasts else None,
        once=not lasts,
        secret=lasts and bool(query.get("secret")),
    )
    check_size(shape, spell.feet, spell.height or 0)
    return Aim(
        encounter, spell, encounter.by_id.get(_number(query, "by") or 0), _point(query, "from_")
    )


def _unused_name(encounter: Encounter, stem: str) -> str:
    """A second casting leaves the first where it is."""
    names = (f"{stem} {number}".removesuffix(" 1") for number in count(1))
    return next(name for name in names if not found(encounter.table.areas, name))


def _number(query: Mapping[str, str], key: str) -> int | None:
    return parse_whole(query[key]) if query.get(key) else None


def _point(query: Mapping[str, str], prefix: str) -> Point | None:
    x, y, z = (_number(query, prefix + axis) for axis in "xyz")
    return None if x is None else (max(2, x), max(2, y or 0), z or 0)


def _lines(aim: Aim, blast: Area | DepthBlast, caught: list[Fighter]) -> list[Line]:
    would = "would" if isinstance(blast, Area) else "may"
    allies = roll_call((one.name for one in caught if aim.is_ally(one)), _MOST_NAMED)
    foes = [one.name for one in caught if not aim.is_ally(one)]
    catch = f"It {would} catch {counted(len(foes), 'foe')}: {roll_call(foes, _MOST_NAMED)}."
    return [
        (f"{aim.spell.name + ', a' if aim.spell.name else 'A'} {blasts.blast_words(blast)}.", ""),
        *[(f"Careful: it {would} catch {allies}!", "danger")] * bool(allies),
        (catch, "good") if foes else ("It catches no foe.", ""),
    ]


def _command(aim: Aim, given: Shape) -> Data:
    """A spell that is as remembered goes by its name, so one in force keeps its rounds."""
    spell, caster = aim.spell, aim.caster
    at = caster if caster and given.at == caster.name else given.at
    place = {"at": at, "toward": given.toward, "depth": given.depth, "by": given.by and caster}
    if spell.name and found(aim.encounter.table.spells, spell.name) == spell:
        return command("blast", name=spell.name, **place)
    unnamed = {} if spell.name else {"name": None, "secret": None}
    return command("blast", **spell._asdict() | unnamed | place)
