"""An area that is being aimed: where it lies, whom it would catch, and the command to place it."""

from collections.abc import Mapping
from contextlib import suppress
from itertools import count
from math import floor
from typing import NamedTuple

from depthdie.api.base import Data
from depthdie.encounter import areas, blasts
from depthdie.encounter.blasts import Shape
from depthdie.encounter.effects import Spell
from depthdie.encounter.model import Encounter, Fighter
from depthdie.encounter.names import found
from depthdie.encounter.players import known_to
from depthdie.encounter.preview import PreviewEdit
from depthdie.errors import Refusal
from depthdie.gm.commands import command
from depthdie.gm.pictures import text_of, windows
from depthdie.gm.words import Line, styled
from depthdie.notation import counted, parse_whole, roll_call
from depthdie.search.aim import best_aims
from depthdie.search.budget import Budget
from depthdie.search.distance import distance
from depthdie.views.scene import Scene
from depthdie.views.svg.board import Layout
from depthdie.views.svg.overlay import aim_overlay
from shared_rules import RuleError
from shared_rules.areas import AIMED_SHAPES, WALL, Area, DepthBlast, check_size
from shared_rules.creature import Creature
from shared_rules.space import FEET_PER_CUBE, Point

_AT_A_CORNER = ("sphere", "cylinder")
_MOST_TRIED, _MOST_NAMED = 40, 12
_MOST_STEPS = 100_000  # A GM waits for it.


class Aim(NamedTuple):
    encounter: Encounter
    spell: Spell
    caster: Fighter | None
    start: Point | None  # Where the drag began: a wall starts there, and a cone with no caster.

    @property
    def has_squares(self) -> bool:
        if self.caster and self.spell.shape in (*AIMED_SHAPES, "emanation"):
            return self.caster.creature.placed
        return any(one.creature.placed for one in self.encounter.by_id.values())

    def shape_at(self, point: Point) -> Shape:
        shape, feet = self.spell.shape, self.spell.feet
        given = Shape(shape, feet, height=self.spell.height, width=self.spell.width)
        caster = self.caster.name if self.caster else None
        if shape == "emanation" and self.caster and (self.has_squares or not self.spell.once):
            return given._replace(at=caster)
        if not self.has_squares:
            return given._replace(depth=point[2] / 2)
        if back := to_the_middle(shape, feet):
            point = max(2, point[0] - back), max(2, point[1] - back), point[2] - back
        words = blasts.point_words(self.encounter, point)
        if shape not in (*AIMED_SHAPES, WALL):
            return given._replace(at=words)
        if caster and shape != WALL:
            return given._replace(at=caster, toward=words)
        if self.start is None or self.start == point:
            raise Refusal(f"Drag on the map, from where the {shape} starts.")
        start = (*self.start[:2], point[2]) if shape == WALL else self.start
        return given._replace(at=blasts.point_words(self.encounter, start), toward=words)

    def blast_of(self, given: Shape) -> Area | DepthBlast:
        if given.shape == "emanation" and self.caster and given.at:
            return areas.emanation(self.caster.creature, given.feet)
        return blasts.read_shape(PreviewEdit(self.encounter), given)

    def caught_by(self, blast: Area | DepthBlast) -> list[Fighter]:
        spared = self.caster if self.spell.shape in (*AIMED_SHAPES, "emanation") else None
        others = (one for one in self.encounter.fighters if one is not spared)
        return [one for one in others if areas.is_in(blast, one.creature)]

    def is_ally(self, fighter: Fighter) -> bool:
        return fighter.team == self.caster.team if self.caster else fighter.of_party


def to_the_middle(shape: str, feet: int) -> int:
    """In half cubes. A cube is placed by its lowest corner, but dragged by its middle."""
    return 2 * ((feet // FEET_PER_CUBE - 1) // 2) if shape == "cube" else 0


def preview(scene: Scene, layout: Layout, query: Mapping[str, str]) -> Data:
    """Its point is `x`, `y` and `z`, in half cubes. With none, it takes the best place."""
    aim = _aim_of(scene.encounter, query)
    remarks: list[str] = []
    if (point := _point(query, "")) is None:
        point, remarks = _best_point(aim, _number(query, "range"))
    elif aim.spell.shape in _AT_A_CORNER:
        point = _corner(point)
    reply = {"point": point, "at_corners": aim.spell.shape in _AT_A_CORNER}
    try:
        given = aim.shape_at(point)
        blast = aim.blast_of(given)
    except (Refusal, RuleError) as refusal:  # The GM can still drag it from there.
        return reply | {"lines": styled([str(refusal)], "danger")}
    caught = aim.caught_by(blast)
    return reply | {
        "overlay": text_of(aim_overlay(windows(scene, layout), layout, blast)),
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


def _corner(point: Point) -> Point:
    x, y, z = point
    return x | 1, y | 1, z | 1


def _best_point(aim: Aim, range_feet: int | None) -> tuple[Point, list[str]]:
    """The search knows spheres and cones. Any other shape is tried at each of the nearest foes."""
    encounter, caster, (_, shape, feet, *_) = aim.encounter, aim.caster, aim.spell
    known = known_to(caster, encounter) if caster else encounter.creatures
    if caster and caster.creature.placed and shape in ("sphere", "cone"):
        budget = Budget(_MOST_STEPS)
        for best in best_aims(shape, feet, caster.creature, known, budget, range_feet):
            if isinstance(point := best.toward or best.at, tuple):
                return point, [
                    "The search was cut short. There may be a better place."
                ] * budget.ran_out
    foes = [f.creature for f in encounter.fighters if f.creature.fights and not aim.is_ally(f)]
    foes = [one for one in foes if one in known and one.placed == aim.has_squares]
    if caster:
        gaps = {one: distance(caster.creature, one) for one in foes}
        in_range = (one for one in foes if range_feet is None or gaps[one].feet <= range_feet)
        foes = sorted(in_range, key=gaps.__getitem__)
    points = [point for one in foes[:_MOST_TRIED] for point in _points_for(aim, one)]
    if not points or shape in ("emanation", WALL):
        return _points_for(aim, caster.creature)[0] if caster else (2, 2, 0), []
    return max(points, key=lambda point: _score(aim, point, known)), ["It was tried at each foe."]


def _points_for(aim: Aim, creature: Creature) -> list[Point]:
    x, y, z = (2 * part for part in creature.at)
    if aim.spell.shape not in _AT_A_CORNER:
        return [(max(2, x), max(2, y), z)]
    # A cylinder hangs down from its point, so that is tried higher up too.
    ups = {0, 2 * floor((aim.spell.height or 0) / FEET_PER_CUBE / 2)}
    return [_corner((max(2, x), max(2, y), z + up)) for up in sorted(ups)]


def _score(aim: Aim, point: Point, known: list[Creature]) -> tuple[bool, int]:
    """One that spares every ally comes first."""
    with suppress(Refusal, RuleError):
        caught = [
            f for f in aim.caught_by(aim.blast_of(aim.shape_at(point))) if f.creature in known
        ]
        allies = sum(map(aim.is_ally, caught))
        return not allies, sum(
            one.creature.fights and not aim.is_ally(one) for one in caught
        ) - allies
    return False, -len(known)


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
    place = {"at": at, "toward": given.toward, "depth": given.depth}
    if spell.name and found(aim.encounter.table.spells, spell.name) == spell:
        return command("blast", name=spell.name, **place)
    more = spell._asdict() | {
        "name": spell.name or None,
        "secret": spell.secret if spell.name else None,
    }
    return command("blast", **more, **place)
