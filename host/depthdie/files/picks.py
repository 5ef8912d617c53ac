"""Choosing creatures from a bestiary: `NAME`, `NAME:COUNT`, and `NAME#2` among namesakes."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from difflib import get_close_matches
from typing import NamedTuple

from depthdie.encounter.model import MAX_CREATURES
from depthdie.errors import Refusal
from depthdie.files.records import Record, RecordTable
from depthdie.notation import listed, name_key, parse_whole, quoted, some

_MOST_SUGGESTED = 5


class Choice(NamedTuple):
    table: RecordTable
    record: Record
    copies: int | None = None  # If the pick gives one.


def choose(tables: Sequence[RecordTable], picks: Sequence[str]) -> list[Choice]:
    """The record that each pick names, or every record if there are no picks."""
    if not picks:
        return _everybody(tables)
    by_name = _by_name(tables, _key)
    return [_choice(pick, by_name, len(tables) > 1) for pick in picks]


def offered(tables: Sequence[RecordTable]) -> list[str]:
    """The pick of each record: its name, and among namesakes its number."""
    return [
        one.record.name.strip() + f"#{number}" * (len(namesakes) > 1)
        for namesakes in _by_name(tables, name_key).values()
        for number, one in enumerate(namesakes, 1)
    ]


def _everybody(tables: Sequence[RecordTable]) -> list[Choice]:
    return [Choice(table, record) for table in tables for record in table.records]


def _by_name(tables: Sequence[RecordTable], key: Callable[[str], str]) -> dict[str, list[Choice]]:
    by_name: dict[str, list[Choice]] = {}
    for one in _everybody(tables):
        by_name.setdefault(key(one.record.name), []).append(one)
    by_name.pop("", None)
    return by_name


def _choice(pick: str, by_name: dict[str, list[Choice]], several_tables: bool) -> Choice:
    """The record for one pick. A name that itself ends in `:2` or `#2` is matched whole."""
    name, count, number = pick, None, None
    if _key(name) not in by_name and (found := re.fullmatch(r"(.+):\s*([^a-zA-Z:]*)", name)):
        name, count = found[1], _count(found[2], pick)
    if _key(name) not in by_name and (found := re.fullmatch(r"(.+)#([0-9]{1,5})\s*", name)):
        name, number = found[1], int(found[2])
    namesakes = by_name.get(_key(name))
    if not namesakes:
        raise Refusal(f"There is no creature {quoted(name)} to pick. {_suggestion(name, by_name)}")
    namesakes = [c for c in namesakes if name_key(c.record.name) == name_key(name)] or namesakes
    if number is None and _are_alike(namesakes):
        number = 1
    if number is None or not 1 <= number <= len(namesakes):
        ways = [
            f"{quoted(f'{name.strip()}#{n}')} for {one.record.where}"
            + f" of {one.table.source}" * several_tables
            for n, one in enumerate(namesakes, 1)
        ]
        raise Refusal(
            f"Say which {quoted(name)} you mean. Pick {some(ways, _MOST_SUGGESTED, 'or')}."
        )
    return namesakes[number - 1]._replace(copies=count)


def _key(name: str) -> str:
    """`Giant Shark` finds `giant-shark`."""
    return name_key(name.replace("-", " ").replace("_", " ").replace("\u2019", "'"))


def _count(text: str, pick: str) -> int:
    with suppress(Refusal):
        if 1 <= (count := parse_whole(text)) <= MAX_CREATURES:
            return count
    raise Refusal(f"{quoted(pick)} needs a count of 1 to {MAX_CREATURES:,} after its colon.")


def _are_alike(namesakes: list[Choice]) -> bool:
    """Whether all have the same values, so that any of them will do."""
    with suppress(Refusal):
        values = ([(c.role, c.text) for c in one.record.cells()] for one in namesakes)
        first = next(values) if len(namesakes) > 1 else None
        return first is None or all(other == first for other in values)
    return False


def _suggestion(name: str, by_name: dict[str, list[Choice]]) -> str:
    """Suggests near misspellings first, then names with all of its words, then looser matches."""
    key = _key(name[:70])
    if (counted := re.fullmatch(r"(.+) x?(\d+)", key)) and counted[1] in by_name:
        meant = f"{by_name[counted[1]][0].record.name}:{counted[2]}"
        return f"For a count, write {quoted(meant)}."
    alike = get_close_matches(key, by_name, _MOST_SUGGESTED)
    holding = sorted((k for k in by_name if key and all(w in k for w in key.split())), key=len)
    keys = list(dict.fromkeys([*get_close_matches(key, alike, 2, 0.8), *holding, *alike]))
    names = [quoted(by_name[k][0].record.name) for k in (keys or list(by_name))[:_MOST_SUGGESTED]]
    if keys:
        return f"Did you mean {listed(names, 'or')}?"
    return f"No name is like it. The first are {listed(names)}." if names else "There are none."
