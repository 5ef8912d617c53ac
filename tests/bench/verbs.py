"""Whole commands, from the start of the process to its end."""

import sys

from depthdie.encounter import from_file, moves, turns
from depthdie.encounter.model import Fighter
from depthdie.encounter.move_record import Move
from depthdie.encounter.store import Store
from tests.bench.measure import DEPTHDIE, Figure, command, median_ms, verb
from tests.bench.rules import crowd


def encounter_of(path, count, logged_moves=0):
    fighters = [Fighter(0, creature) for creature in crowd(count)]
    with Store(path) as store, store.change() as edit:
        from_file.load(edit, fighters, "the benchmark")
        for number in range(logged_moves):
            moves.apply(edit, Move(1 + number // 2 % count, 1 if number % 2 else -1))
            if number % 10 == 9:
                turns.call_next(edit)
    return path


def picking(folder, encounter):
    attacks = "Snap. Melee Weapon Attack: +4 to hit, reach 10 ft., one target. " * 36
    own = ",".join(f"Skill {number}" for number in range(40))
    path = folder / "bestiary.csv"
    path.write_text(
        f"Name,Size,Con,Actions,{own}\n"
        + "".join(f'Fish {n},Large,14 (+2),"{attacks}"{",12" * 40}\n' for n in range(20_000))
    )
    reading = f"import csv; list(csv.reader(open({str(path)!r}, newline='')))"
    pick, read = median_ms(
        command(
            DEPTHDIE, "--encounter", encounter, "load", path, "--add", "--pick", "Fish 19999:2"
        ),
        command(sys.executable, "-c", reading),
        rounds=5,
    )
    yield Figure(
        "`load --pick` from a CSV of 20,000 rows and 49 MB, against `csv.reader`",
        pick,
        read,
        "ms",
        2.5,
    )


def figures(folder):
    twenty = encounter_of(folder / "twenty.db", 20)
    bare = command(sys.executable, "-c", "import click, sqlite3")
    show, flanks, imports = median_ms(
        verb(twenty, "show --json"), verb(twenty, "flanks --json"), bare
    )
    yield Figure(
        "`show --json`, 20 creatures, against importing click and sqlite3", show, imports, "ms", 2
    )
    yield Figure("`flanks --json`, the same", flanks, imports, "ms", 2)

    thirty = encounter_of(folder / "thirty.db", 30)
    aim, show = median_ms(
        verb(thirty, "aim sphere 20 --by Fish0 --json"), verb(thirty, "show --json")
    )
    yield Figure("`aim`, 20-ft sphere, 30 creatures, against `show --json`", aim, show, "ms", 3)

    old, young = (
        encounter_of(folder / "old.db", 20, 100_000),
        encounter_of(folder / "young.db", 20, 100),
    )
    after_many, after_few = median_ms(verb(old, "show"), verb(young, "show"))
    yield Figure("`show` after 100,000 logged moves, against 100", after_many, after_few, "ms", 1.2)

    yield from picking(folder, encounter_of(folder / "picks.db", 20))

    (folder / "big.csv").write_text("name\n" + "Fish\n" * 1_100_000)
    (folder / "many.toml").write_text(
        "".join(f'[[creature]]\nname="{n}"\n' for n in range(190_000))
    )
    past_limits = (
        "add Orc --count 999999999",
        "add Orc --span 999999999x1x1",
        "add Orc --at ZZZ999999999",
        "add Orc --body " + ",".join(["A1"] * 30_000),
        "add " + "x" * 100_000,
        "blast sphere 999999995 --at C4",
        f"load {folder / 'big.csv'}",
        f"load {folder / 'many.toml'}",
    )
    slowest = max(median_ms(*(verb(twenty, line, status=1) for line in past_limits), rounds=3))
    yield Figure(
        "The slowest refusal of input past a limit, against a second", slowest, 1000, "ms", 1
    )
