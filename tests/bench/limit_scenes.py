"""Legal encounters at the limits: `python -m tests.bench.limit_scenes NAME FILE [RULES]`.

In each, F0 is of the party, and F1 is a foe.
"""

import random
import sys
from pathlib import Path

from depthdie.api import Fight
from depthdie.encounter import from_file
from depthdie.encounter.fields import MAX_NAME_LENGTH
from depthdie.encounter.model import MAX_CREATURES
from depthdie.encounter.sheet import build
from depthdie.encounter.store import Store
from shared_rules.space import MAX_CHAIN, MAX_COLUMN, MAX_FEET, MAX_ROW, MAX_SPAN

GIANT = {"size": "colossal", "span": (MAX_SPAN,) * 3}


def _cube(chance, side, depth):
    return 300 + chance.randrange(side), 400 + chance.randrange(side), chance.randint(-depth, depth)


def _anywhere(chance, margin=0, depth=9):
    x, y = (chance.randint(1 + margin, last - margin) for last in (MAX_COLUMN, MAX_ROW))
    return x, y, chance.randint(-depth, depth)


def _serpent(chance, head):
    """It winds, but keeps going one way."""
    body, axis, way = [head], chance.randrange(2), chance.choice((-1, 1))
    drift = chance.choice(((-1, 0, 1), (0, 1, 1), (-1, -1, 0)))
    while len(body) < MAX_CHAIN:
        cube = list(body[-1])
        cube[axis] += way
        cube[1 - axis] += chance.choice(drift)
        cube[2] = max(-9, min(9, cube[2] + chance.randint(-1, 1)))
        body.append(tuple(cube))
    return {"size": "colossal", "body": tuple(body), "weapons": True}


def _many(fields, count=MAX_CREATURES, teams=2):
    """With `teams=1`, all but F0 are foes."""

    def sheets(chance):
        for number in range(count):
            team = "party" if number == 0 or (teams == 2 and number % 2 == 0) else "foes"
            sheet = {"name": f"F{number}", "team": team, "hp": 50}
            yield sheet | fields(chance) if number > 2 else fields(chance) | sheet

    return sheets


def _word(chance, kinds=None):
    """The longest name, in letters that take 12 bytes each in JSON; one of `kinds`, if given."""
    letters = random.Random(chance.randrange(kinds)) if kinds else chance
    return "".join(chr(0x20000 + letters.randrange(4)) for _ in range(MAX_NAME_LENGTH))


def _four_serpents(slope):
    """Side by side, armed at both ends, with the teams taking turns."""

    def sheets(_):
        for number in range(4):
            body = tuple(
                (10 + step, 10 + 2 * number + slope * step, 0) for step in range(MAX_CHAIN)
            )
            sheet = {"name": f"F{number}", "team": ("party", "foes")[number % 2], "body": body}
            yield sheet | {"size": "colossal", "weapons": True}

    return sheets


def _varied_giant(chance):
    span = tuple(chance.randint(8, MAX_SPAN) for _ in range(3))
    return {"size": "colossal", "span": span, "at": _cube(chance, 120, 9)}


SCENES = {
    "spread": _many(lambda c: {"at": _anywhere(c)}),
    "spread foes": _many(lambda c: {"at": _anywhere(c)}, teams=1),
    "loose": _many(lambda c: {"at": _cube(c, 120, 9)}),
    "packed": _many(lambda c: {"at": _cube(c, 30, 1)}),
    "packed foes": _many(lambda c: {"at": _cube(c, 30, 1)}, teams=1),
    "stacked": _many(lambda c: {"at": (9, 9, 0)}),
    "300 fine": _many(lambda c: {"at": (9, 9, 0), "size": "fine"}, 300),
    "fine": _many(lambda c: {"at": _cube(c, 2, 0), "size": "fine"}),
    "long names": _many(
        lambda c: {"at": _cube(c, 3, 1), "size": "fine", "team": _word(c, 3), "name": _word(c)}
    ),
    "long reach": _many(lambda c: {"at": _cube(c, 120, 9), "reach": MAX_FEET}),
    "polearms": _many(lambda c: {**_varied_giant(c), "reach": 300, "polearm": True}),
    "colossal": _many(lambda c: {"at": _cube(c, 150, 6), "size": "colossal"}),
    "giants": _many(lambda c: {"at": _anywhere(c, MAX_SPAN), **GIANT}),
    "giant foes": _many(_varied_giant, teams=1),
    "heaped giants": _many(_varied_giant),
    "fine giants": _many(lambda c: {**_varied_giant(c), "size": "fine"}),
    "four serpents": _four_serpents(slope=0),
    "four diagonal serpents": _four_serpents(slope=1),
    "four giants": _many(lambda c: {"at": _cube(c, 100, 0), **GIANT}, 4),
    "terrain": _many(lambda c: {**_serpent(c, _cube(c, 20, 3)), "terrain": c.random() < 0.5}),
    "mixed": _many(
        lambda c: _serpent(c, _cube(c, 100, 3)) if c.random() < 0.5 else _varied_giant(c)
    ),
    "serpents": _many(lambda c: _serpent(c, _anywhere(c, MAX_CHAIN))),
    "serpent foes": _many(lambda c: _serpent(c, _cube(c, 150, 9)), teams=1),
    "tangled serpents": _many(lambda c: _serpent(c, _cube(c, 20, 3))),
    "serpents with polearms": _many(
        lambda c: {**_serpent(c, _cube(c, 120, 9)), "reach": MAX_FEET, "polearm": True}
    ),
}


def make(name, path, rules="endless-blue"):
    fighters = [build(sheet) for sheet in SCENES[name](random.Random(15))]
    with Store(path) as store, store.change() as edit:
        from_file.load(edit, fighters, name)
    with Fight(path) as fight:
        fight.rules(rules)
    return path


if __name__ == "__main__":
    make(sys.argv[1], Path(sys.argv[2]), *sys.argv[3:])
