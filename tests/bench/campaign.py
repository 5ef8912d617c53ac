"""What areas cost a move and a turn, and what it costs to open another fight."""

import random
from itertools import cycle

from depthdie.api import Fight
from tests.bench.measure import Figure, median_ms, verb
from tests.bench.verbs import encounter_of


def with_areas(path, count, feet=20):
    """Of every shape in turn, all over the fight. The first creature has an emanation."""
    chance = random.Random(count)
    shapes = cycle(("emanation", "sphere", "wall", "cone", "cylinder", "line", "cube"))
    with Fight(path) as fight:
        first, *others = (one.name for one in fight.store.read().fighters)
        for number, shape in zip(range(count), shapes, strict=False):
            fight.blast(
                shape,
                feet,
                at=chance.choice(others) if number else first,
                toward="ZZ999" if shape in ("wall", "cone", "line") else None,
                height=feet if shape in ("wall", "cylinder") else None,
                name=f"Area {number}",
                rounds=100,
            )
    return path


def _in_order(path, count):
    with Fight(encounter_of(path, count)) as fight:
        fight.init(roll=True, each=True)
    return path


def _in_turn(*jobs):
    jobs = cycle(jobs)
    return lambda: next(jobs)()


def figures(folder):
    both = with_areas(_in_order(folder / "areas.db", 200), 10), _in_order(folder / "none.db", 200)
    # Fish0 has an emanation, and Fish1 has none. Each goes 30 ft through the crowd, and back.
    lines = {
        "A move": ("move Fish1 D4", "move Fish1 J4"),
        "A move with an emanation": ("move Fish0 D8", "move Fish0 J8"),
        "`next`": ("next",),
    }
    for what, typed in lines.items():
        jobs = (_in_turn(*(verb(path, line) for line in typed)) for path in both)
        yield Figure(f"{what} among 200 with 10 areas, against none", *median_ms(*jobs), "ms", 1.5)
    with Fight(both[0]) as first, Fight(both[1]) as second:
        for what, typed in lines.items():
            jobs = (_in_turn(*(_called(f, line) for line in typed)) for f in (first, second))
            most = 2 if "emanation" in what else 1.5  # It tests each of the crowd at each step.
            yield Figure(f"{what}, the same, in the API", *median_ms(*jobs), "ms", most)

    for count in (20, 200):
        path = _in_order(folder / f"campaign{count}.db", count)
        with Fight(path) as fight:
            fight.export(folder / f"{count}.csv")
            fight.open("Second", new=True)
            fight.load(folder / f"{count}.csv")
        opening = _in_turn(verb(path, "open Fight"), verb(path, "open Second"))
        times = median_ms(opening, verb(path, "show"))
        yield Figure(f"`open`, {count} creatures in each fight, against `show`", *times, "ms", 2)


def _called(fight, line):
    name, *words = line.split()

    def call():
        answer = getattr(fight, name)(*words)
        return answer.lines, answer.warnings

    return call
