"""blast and aim."""

import shlex
from typing import Any

import click

from depthdie.cli.common import (
    Keyword,
    Whole,
    complete_name,
    json_option,
    notice,
    open_store,
    print_json,
    verb,
)
from depthdie.cli.telling import tell
from depthdie.encounter import blasts, explain
from depthdie.encounter.model import Encounter
from depthdie.errors import Refusal, did_you_mean
from depthdie.notation import counted, depth_name, listed, parse_half_depth, parse_point, point_name
from shared_rules.areas import AIMED_SHAPES, SHAPES, Area, DepthBlast, footprint, place
from shared_rules.creature import Creature
from shared_rules.space import Point

Answer = tuple[dict[str, Any], list[str]]  # As JSON, and as lines for people.
_ANYWHERE, _AHEAD = (0, 0, 0), (2, 0, 0)  # To have the rules check a blast that has no place.


@verb(
    "blast",
    "blast sphere 20 --at C4-3/D5-2",
    "blast cone 30 --at Ila --toward Shark",
    "blast cylinder 10 --at E5+2 --height 40",
    "blast sphere 20 --depth -2.5",
    "blast --clear",
)
@click.argument("shape", type=Keyword(SHAPES), required=False)
@click.argument("feet", type=Whole(), required=False)
@click.option("--at", metavar="POINT", shell_complete=complete_name, help="Where it starts.")
@click.option(
    "--toward", metavar="POINT", shell_complete=complete_name, help="A cone's or line's aim."
)
@click.option("--height", type=Whole(), metavar="FEET", help="A cylinder's height, down from --at.")
@click.option("--depth", metavar="D", help="Its depth alone, if you type no squares. Halves too.")
@click.option("--clear", is_flag=True, help="Take the last blast off the dice.")
@json_option
def blast_command(
    shape: str | None,
    feet: int | None,
    at: str | None,
    toward: str | None,
    height: int | None,
    depth: str | None,
    clear: bool,
    as_json: bool,
) -> None:
    """Say who an area catches, and show it on their dice.

    A POINT is a cube, a creature, or two touching cubes joined by / for the point midway.
    """
    if clear:
        if shape or at or toward or depth:
            raise click.UsageError("--clear stands alone: a new blast replaces the last anyway.")
        with open_store().change() as edit:
            blasts.clear_blast(edit)
        nothing = {"caught": [], "off_table": [], "cubes": 0}
        tell(edit, "No blast is in force.", nothing if as_json else None)
        return
    if shape is None or feet is None:
        raise click.UsageError(
            "Give a shape and its size in feet, such as: blast sphere 20 --at C4"
        )
    if (at is None) == (depth is None) or (toward and depth):
        raise click.UsageError("Give either --at POINT, or --depth D alone.")
    with open_store().change() as edit:
        encounter = edit.encounter
        blast: Area | DepthBlast
        if at is None:
            place(shape, feet, _ANYWHERE, _AHEAD if shape in AIMED_SHAPES else None, height)
            blast = DepthBlast(shape, feet, parse_half_depth(depth or ""), height or 0)
        else:
            aim = None if toward is None else _point(encounter, toward)
            blast = place(shape, feet, _point(encounter, at), aim, height)
        blasts.place_blast(edit, blast)
    answer, lines = (
        _caught(blast, encounter) if isinstance(blast, Area) else _by_depth(blast, encounter)
    )
    if as_json:
        print_json(answer)
    else:
        click.echo("\n".join(lines))


def _point(encounter: Encounter, typed: str) -> Point | Creature:
    fighter = encounter.find(typed)
    try:
        point = parse_point(typed)
    except Refusal as refusal:
        if fighter:
            return fighter.creature
        hint = did_you_mean(typed, (one.name for one in encounter.fighters))
        raise Refusal(f"{refusal}{hint or ' A creature can be named too.'}") from refusal
    if fighter:
        notice(f"{typed} is taken as the creature. For the cube, write {typed}/{typed}.")
    return fighter.creature if fighter else point


def _names(creatures: list[Creature]) -> list[str]:
    return [creature.name for creature in creatures]


def _caught(area: Area, encounter: Encounter) -> Answer:
    from shared_rules.volume import count_cubes

    caught, off_table = blasts.caught_by(area, encounter)
    unknown, cubes = explain.left_out(encounter.creatures), count_cubes(area)
    lines = [f"A {blasts.blast_words(area)} fills {counted(cubes, 'cube')}."]
    for team in dict.fromkeys(creature.team for creature in caught):
        lines.append(f"Caught, of {team}: {listed(_names([c for c in caught if c.team == team]))}.")
    lines += [] if caught else ["Nobody is caught."]
    lines += [f"Inside it, but off the table: {listed(_names(off_table))}."] if off_table else []
    lines += [explain.left_out_words(unknown)] if unknown else []
    answer = {"caught": _names(caught), "off_table": _names(off_table), "cubes": cubes}
    return answer | {"left_out": unknown}, lines


def _by_depth(blast: DepthBlast, encounter: Encounter) -> Answer:
    """With no square to go by, `caught` are those at a depth that the blast reaches."""
    span = max(blast.feet, blast.height_feet) // 5 + 1
    middle = blast.half_depth // 2
    layers = {
        z: footprint(blast.shape, blast.feet, blast.half_depth, z, blast.height_feet)
        for z in range(middle - span, middle + span + 1)
    }
    lines = [f"A {blasts.blast_words(blast)} covers, at the depth of each creature:"]
    prints, reached = [], []
    width = max((len(fighter.name) for fighter in encounter.fighters), default=0)
    for one in encounter.creatures:
        squares = max(layers.get(z, 0) for z in range(one.low[2], one.high[2] + 1))
        prints.append({"name": one.name, "depth": one.depth, "squares": squares})
        reached += [one] if squares else []
        words = counted(squares, "square") if squares else "clear"
        off_table = " (off the table)" if one.off_table else ""
        lines.append(f"  {one.name:<{width}} {depth_name(one.depth):>4}  {words}{off_table}")
    answer = {
        "caught": _names([one for one in reached if not one.off_table]),
        "off_table": _names([one for one in reached if one.off_table]),
        "cubes": sum(layers.values()),
        "footprints": prints,
    }
    return answer, lines


@verb("aim", "aim sphere 20 --by Ila --range 100", "aim cone 30 --by Ila")
@click.argument("shape", type=Keyword(("sphere", "cone")))
@click.argument("feet", type=Whole())
@click.option(
    "--by", required=True, metavar="NAME", shell_complete=complete_name, help="The caster."
)
@click.option(
    "--range", "range_feet", type=Whole(), metavar="FEET", help="How far a sphere is cast."
)
@json_option
def aim_command(shape: str, feet: int, by: str, range_feet: int | None, as_json: bool) -> None:
    """Find the best places for an area: most foes, and no allies."""
    from shared_rules.aim import best_aims

    encounter = open_store().read()
    caster = encounter.named(by).creature
    options, lines = [], []
    for aim in best_aims(shape, feet, caster, encounter.creatures, range_feet):
        at = _typed(encounter, aim.at)
        toward = aim.toward and _typed(encounter, aim.toward)
        options.append(
            {"at": at, "toward": toward, "foes": _names(aim.foes), "allies": _names(aim.allies)}
        )
        words = ["blast", shape, str(feet), "--at", at, *(["--toward", toward] if toward else [])]
        lines.append(f"{counted(len(aim.foes), 'foe')}: {listed(_names(aim.foes))}")
        lines.append(f"  depthdie {shlex.join(words)}")
    unknown = explain.left_out(encounter.creatures)
    if as_json:
        print_json({"options": options, "left_out": unknown})
        return
    nothing = f"No {feet}-ft {shape} placed within the map catches a foe without an ally."
    lines = lines or [nothing]
    click.echo("\n".join(lines + ([explain.left_out_words(unknown)] if unknown else [])))


def _typed(encounter: Encounter, point: Point | Creature) -> str:
    """What `blast` reads back as this very point, even if a creature is named like a cube."""
    if isinstance(point, Creature):
        return point.name
    name = point_name(point)
    return f"{name}/{name}" if encounter.find(name) and "/" not in name else name
