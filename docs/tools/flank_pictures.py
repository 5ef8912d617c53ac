"""Draws the flanking pictures of docs/rules.md. Each line and label is the rules' own verdict.

python docs/tools/flank_pictures.py [FOLDER]
"""

import sys
from collections.abc import Iterator
from pathlib import Path

from shared_rules.creature import Creature
from shared_rules.flanking import Verdict, judge
from shared_rules.rule_sets import ENDLESS_BLUE
from shared_rules.space import Cube

CELL = 38
COLUMNS, ROWS = 6, 5
MARGIN = 14
PANEL_WIDTH = COLUMNS * CELL + MARGIN
TOP = 34
PAPER, INK, GRID = "#ffffff", "#1c2733", "#d5dde5"
VICTIM, ATTACKER, AXIS = "#f3cf9a", "#bcdcf5", "#6b4fbb"
YES, NO = "#137a3f", "#c0362c"
PLAN, SIDE = 1, 2  # The axis that runs down (plan) or up (side) the page.

Panel = tuple[str, int, Creature, list[tuple[Creature, Creature]]]


def hero(name: str, x: int, y: int, z: int = 0, size: str = "medium") -> Creature:
    return Creature(name, "party", size, (x, y, z), rules=ENDLESS_BLUE)


def serpent(*squares: tuple[int, int], team: str = "foes") -> Creature:
    return Creature(
        "S", team, "large", body=[(x, y, 0) for x, y in squares], both_ends=True, rules=ENDLESS_BLUE
    )


def pictures() -> dict[str, list[Panel]]:
    orc = Creature("V", "foes", at=(2, 2, 0), rules=ENDLESS_BLUE)
    hovering = orc.risen(2)
    ogre = Creature("V", "foes", "large", (2, 1, 0), rules=ENDLESS_BLUE)
    straight = serpent((1, 2), (2, 2), (3, 2), (4, 2))
    ceph = {1: hero("1", 2, 1), 2: hero("2", 5, 1), 3: hero("3", 2, 3), 4: hero("4", 5, 3)}
    bent = serpent((0, 3), (1, 3), (2, 2), (3, 1), (4, 2), (4, 3), (5, 3))
    coil = serpent((1, 2), (1, 1), (2, 0), (3, 1), (3, 2), team="party")
    floor = hero("A", 1, 2, 1)
    return {
        "flank-blocks": [
            (
                "One cube, from the side",
                SIDE,
                hovering,
                [(floor, hero("B", 3, 2, 3)), (floor, hero("C", 3, 2, 1))],
            ),
            (
                "A Large block, from above",
                PLAN,
                ogre,
                [(hero("A", 1, 1), hero("B", 4, 2)), (hero("A", 1, 1), hero("C", 3, 3))],
            ),
            (
                "A Large attacker picks its cube",
                PLAN,
                orc,
                [(hero("A", 1, 3), hero("B", 3, 1, size="large"))],
            ),
        ],
        "flank-serpents": [
            (
                "The article's four Ceph",
                PLAN,
                straight,
                [(ceph[a], ceph[b]) for a in (1, 2) for b in (3, 4)],
            ),
            (
                "A bend off the axis",
                PLAN,
                bent,
                [(hero("A", 2, 1), hero("B", 4, 1)), (hero("C", 1, 2), hero("D", 1, 4))],
            ),
            ("A serpent that wraps round", PLAN, orc, [(coil, coil), (hero("A", 2, 3), coil)]),
        ],
    }


def centre(cube: Cube, view: int) -> tuple[float, float]:
    row = cube[PLAN] if view == PLAN else ROWS - 1 - cube[SIDE]
    return (cube[0] + 0.5) * CELL, (row + 0.5) * CELL


def text(x: float, y: float, words: str, style: str = "", colour: str = INK) -> str:
    return f'<text x="{x:g}" y="{y:g}" fill="{colour}" {style}>{words}</text>'


def stroke(cubes: list[Cube], view: int, colour: str, width: int, dashes: str = "none") -> str:
    points = " ".join("{:g},{:g}".format(*centre(cube, view)) for cube in cubes)
    return (
        f'<polyline points="{points}" fill="none" stroke="{colour}" stroke-width="{width}" '
        f'stroke-dasharray="{dashes}" stroke-linecap="round" stroke-linejoin="round"/>'
    )


def figure(creature: Creature, view: int, colour: str) -> Iterator[str]:
    if creature.body:
        yield stroke(creature.cubes(), view, colour, 14)
    for x, y in sorted({centre(cube, view) for cube in creature.cubes()}):
        yield (
            f'<rect x="{x - CELL / 2 + 1:g}" y="{y - CELL / 2 + 1:g}" width="{CELL - 2}" '
            f'height="{CELL - 2}" rx="5" fill="{colour}"/>'
        )


def caption(verdict: Verdict) -> str:
    first, second = verdict.first.name, verdict.second.name
    who = f"{first} alone" if verdict.first is verdict.second else f"{first} + {second}"
    return f"{who}: {'flank' if verdict.flanks else 'no'} ({verdict.reason})"


def draw_panel(panel: Panel) -> Iterator[str]:
    title, view, victim, pairs = panel
    attackers = {one.name: one for pair in pairs for one in pair}.values()
    yield text(0, -12, title, 'font-weight="bold"')
    grid = [f"M{column * CELL} 0V{ROWS * CELL}" for column in range(COLUMNS + 1)]
    grid += [f"M0 {row * CELL}H{COLUMNS * CELL}" for row in range(ROWS + 1)]
    yield f'<path d="{"".join(grid)}" stroke="{GRID}"/>'
    yield from figure(victim, view, VICTIM)
    for attacker in attackers:
        yield from figure(attacker, view, ATTACKER)
    if victim.body:
        yield stroke([victim.body[0], victim.body[-1]], view, AXIS, 3, "1 6")
    for row, pair in enumerate(pairs):
        verdict = judge(victim, *pair)
        colour = YES if verdict.flanks else NO
        if verdict.first_cube and verdict.second_cube:
            line = [verdict.first_cube, verdict.second_cube]
            yield stroke(line, view, colour, 3, "none" if verdict.flanks else "6 7")
        yield text(0, ROWS * CELL + 20 + 18 * row, caption(verdict), colour=colour)
    x, y = centre(victim.at, view)
    yield text(x - 16, y - 5, victim.name, 'font-weight="bold"')
    for attacker in attackers:
        x, y = centre(attacker.at, view)
        yield f'<circle cx="{x:g}" cy="{y:g}" r="9" fill="{PAPER}"/>'
        yield text(x, y + 4, attacker.name, 'font-weight="bold" text-anchor="middle"')


def draw(panels: list[Panel]) -> str:
    width = MARGIN + PANEL_WIDTH * len(panels)
    height = TOP + ROWS * CELL + MARGIN + 18 * max(len(panel[3]) for panel in panels)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" font-family="sans-serif" font-size="12">',
        f'<rect width="{width}" height="{height}" fill="{PAPER}"/>',
    ]
    for number, panel in enumerate(panels):
        parts.append(f'<g transform="translate({MARGIN + number * PANEL_WIDTH} {TOP})">')
        parts += [*draw_panel(panel), "</g>"]
    return "\n".join([*parts, "</svg>", ""])


if __name__ == "__main__":
    folder = Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).parent.parent / "img"
    for name, panels in pictures().items():
        (folder / f"{name}.svg").write_text(draw(panels), encoding="utf-8")
