"""The blast in force, and the mapless rolls that hold for a round."""

from itertools import product
from typing import NamedTuple

from depthdie.encounter.edit import Edit
from depthdie.encounter.effects import PlacedBlast
from depthdie.encounter.facts import Caught
from depthdie.encounter.log import BLAST, CAUGHT
from depthdie.encounter.model import Encounter, Fighter
from depthdie.errors import Refusal, did_you_mean
from depthdie.notation import depth_name, parse_half_depth, parse_point, point_name, roll_call
from depthdie.search.volume import footprints
from shared_rules.areas import AIMED_SHAPES, FROM_THE_CASTER, WALL, Area, DepthBlast, catches, place
from shared_rules.creature import Creature
from shared_rules.mapless import Question
from shared_rules.rule_sets import RuleSet
from shared_rules.space import FEET_PER_CUBE, Box, Point, on_grid
from shared_rules.wire.scene import blast_text

_MOST_NAMED = 4
_ANYWHERE, _AHEAD = (0, 0, 0), (2, 0, 0)  # Stand-ins, to check a blast that has only a depth.


class Shape(NamedTuple):
    """An area as a GM gives it. Without `at`, it has only a depth."""

    shape: str
    feet: int
    at: str | None = None
    toward: str | None = None
    height: int | None = None
    width: int | None = None
    depth: float | str | None = None
    by: str | None = None  # The caster of one with only a depth.


def read_shape(edit: Edit, given: Shape) -> Area | DepthBlast:
    shape, feet, at, toward, height, width, depth, by = given
    rules = edit.encounter.rules
    if at is None:
        caster = edit.encounter.named(by).creature if by else None
        return at_depth(given, parse_half_depth(str(depth)), rules, caster)
    aim = None if toward is None else read_point(edit, toward)
    return place(shape, feet, read_point(edit, at), aim, height, width, rules=rules)


def at_depth(given: Shape, half_depth: int, rules: RuleSet, caster: Creature | None) -> DepthBlast:
    shape, feet = given.shape, given.feet
    if shape == WALL:
        raise Refusal(
            "A wall needs squares. Give the cube that it starts at, and one to run toward."
        )
    ahead = _AHEAD if shape in AIMED_SHAPES else None
    checked = place(shape, feet, _ANYWHERE, ahead, given.height, given.width, rules=rules)
    source = caster if shape in FROM_THE_CASTER else None
    return DepthBlast(shape, feet, half_depth, checked.across_feet, rules, source)


def placed(encounter: Encounter, blast: Area | DepthBlast) -> PlacedBlast:
    return PlacedBlast(blast_text(blast), id_of(encounter, blast.source), encounter.table.shift)


def id_of(encounter: Encounter, point: object) -> int | None:
    """That of the fighter, if the point is a creature."""
    return next((one.id for one in encounter.fighters if one.creature is point), None)


def place_blast(edit: Edit, blast: Area | DepthBlast, name: str = "") -> int:
    """Returns its entry in the log."""
    encounter = edit.encounter
    encounter.table = encounter.table._replace(blast=placed(encounter, blast))
    inside = set(caught_by(blast, encounter)[0])
    caught = [one for one in encounter.fighters if one.creature in inside]
    words = f"Placed {name and f'{name}, '}a {blast_words(blast)}."
    return log_catch(edit, words, name or "The blast", caught, isinstance(blast, Area))


def log_catch(edit: Edit, words: str, what: str, caught: list[Fighter], is_sure: bool) -> int:
    """Logs the placing, and offers the GM to hit those whom it caught."""
    for one in caught:
        edit.record(Caught(one.id))
    if entry := edit.log(BLAST, words):
        edit.clear_alerts(entry, [CAUGHT])
        if names := roll_call((one.name for one in caught if one.hp is not None), _MOST_NAMED):
            edit.alert(
                CAUGHT, entry, f"{what} {'caught' if is_sure else 'may have caught'} {names}."
            )
    return entry


def clear_blast(edit: Edit) -> None:
    edit.encounter.table = edit.encounter.table._replace(blast=None)
    if entry := edit.log(BLAST, "Cleared the blast."):
        edit.clear_alerts(entry, [CAUGHT])


def caught_by(
    area: Area | DepthBlast, encounter: Encounter
) -> tuple[list[Creature], list[Creature]]:
    """Two lists: those that it catches, and those inside it that are off the table."""
    inside = [one for one in encounter.creatures if not one.terrain and catches(area, one)]
    return [one for one in inside if not one.off_table], [one for one in inside if one.off_table]


def best_corner(sphere: Area, encounter: Encounter) -> Point | None:
    """For a sphere at a cube's centre: the corner of that cube that catches most of the same.

    If a creature is in that cube, its team counts first. A tie goes to fewer of the others.
    """
    if sphere.shape != "sphere" or sphere.rules.true_shapes or any(at % 2 for at in sphere.origin):
        return None
    caught = caught_by(sphere, encounter)[0]
    centre = Area("cube", FEET_PER_CUBE, sphere.origin, rules=sphere.rules)
    targets = {one.team for one in caught if catches(centre, one)} or {one.team for one in caught}

    def score(corner: Point) -> tuple[int, int]:
        smaller = Area("sphere", sphere.feet, corner, rules=sphere.rules)
        hits = [one.team in targets for one in caught if catches(smaller, one)]
        return hits.count(True), -hits.count(False)

    x, y, z = sphere.origin
    corners = [(x + dx, y + dy, z + dz) for dx, dy, dz in product((1, -1), repeat=3)]
    named = [c for c in corners if all(on_grid(cube) for cube in either_side(c))]
    return max(named, key=score, default=None)


def either_side(point: Point) -> Box:
    """The cubes that touch it."""
    x, y, z = point
    return (x // 2, y // 2, z // 2), ((x + 1) // 2, (y + 1) // 2, (z + 1) // 2)


def squares_at_depths(blast: DepthBlast, creatures: list[Creature]) -> list[int]:
    """For each creature, the blast's largest footprint on any of its layers."""
    layers = footprints(blast)
    return [
        max(layers.get(depth, 0) for depth in range(one.low[2], one.high[2] + 1))
        for one in creatures
    ]


def blast_words(blast: Area | DepthBlast, names_point: bool = True) -> str:
    """Players are told no point, since that may be where a hidden caster is."""
    words, across = f"{blast.feet}-ft {blast.shape}", "wide" if blast.shape == "line" else "high"
    if blast.across_feet:
        words += f", {blast.across_feet} ft {across},"
    if isinstance(blast, DepthBlast):
        words += f" from {blast.source.name}" if blast.source else ""
        if names_point or blast.shape not in FROM_THE_CASTER:
            return f"{words} at depth {depth_name(blast.half_depth / 2)}"
        return words.removesuffix(",")
    if blast.source:
        return f"{words} from {blast.source.name}"
    if not names_point:
        return words.removesuffix(",")
    return f"{words} {'from' if any(blast.aim) else 'at'} {point_name(blast.origin)}"


def read_point(edit: Edit, typed: str) -> Point | Creature:
    """A point or a creature. A whole name wins over a cube, and a cube over a tag or a start."""
    encounter = edit.encounter
    try:
        point = parse_point(typed)
    except Refusal as refusal:
        if encounter.starting(typed) or encounter.tagged(typed):
            return encounter.named(typed).creature
        hint = did_you_mean(typed, (one.name for one in encounter.fighters))
        raise Refusal(f"{refusal}{hint or ' A creature can be named too.'}") from refusal
    if fighter := encounter.find(typed):
        edit.remarks.append(
            f"{typed} is taken as the creature. For the cube, write {typed}/{typed}."
        )
        return fighter.creature
    if tagged := encounter.tagged(typed):
        edit.remarks.append(f"{typed} is taken as the cube. For the creature, write {tagged.name}.")
    return point


def point_words(encounter: Encounter, point: Point | Creature) -> str:
    """Text that `read_point` reads as this point, even if a creature is named like a cube."""
    if isinstance(point, Creature):
        return point.name
    name = point_name(point)
    return f"{name}/{name}" if encounter.find(name) and "/" not in name else name


def held_roll(edit: Edit, question: Question) -> tuple[int, bool]:
    """The round's roll for a question, and whether it was made just now."""
    from random import randrange

    key = (edit.encounter.table.fight, edit.encounter.table.round, question.key)
    made = edit.db.execute(
        "INSERT OR IGNORE INTO rolls VALUES (?, ?, ?, ?)", (*key, question.roll(randrange))
    )
    held = edit.db.execute(
        "SELECT roll FROM rolls WHERE fight = ? AND round = ? AND question = ?", key
    )
    return held.fetchone()[0], made.rowcount == 1
