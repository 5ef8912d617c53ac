"""From files to fighters: each chosen record, as many times as its count says."""

import gc
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import NamedTuple

from depthdie.encounter.fields import TIE_FIELDS, Sheet
from depthdie.encounter.game import BOUNDS, Choices, under
from depthdie.encounter.model import MAX_CREATURES, PARTY, Fighter, Table
from depthdie.encounter.numbering import numbered
from depthdie.encounter.sheet import build
from depthdie.encounter.spread import free_places
from depthdie.encounter.teams import team_notices
from depthdie.errors import Refusal
from depthdie.files import File, Loaded, picks, spellings
from depthdie.files.formats import Opener
from depthdie.files.notices import Notices
from depthdie.files.records import BadFile, Cell, RecordTable, errors_in_file
from depthdie.files.values import RecordReader, errors_at_field
from depthdie.notation import name_key, parse_whole, quoted


class _Group(NamedTuple):
    """One record that has been read. Its count may make several fighters of it."""

    choice: picks.Choice
    cells: list[Cell]
    sheet: Sheet
    notices: Notices


def load(
    files: Sequence[File], taken: Iterable[str], pick: Sequence[str], sheets: Sequence[str]
) -> tuple[Loaded, Choices]:
    """Gives the creatures, and the rules that the files name."""
    opener = Opener(bool(pick), sheets)
    with _without_collector():
        tables, notices = opener.tables(files), opener.notices
        choices = picks.choose(tables, pick)
    groups: dict[int, _Group] = {}  # By the place of its choice.
    tables_read = []
    for table in tables:
        if chosen := {i: one for i, one in enumerate(choices) if one.table is table}:
            with errors_in_file(table.source):
                tables_read.append((table, _read_table(table, chosen, bool(pick), groups)))
    in_order = [groups[i] for i in range(len(choices))]
    copies = _spread(_copies(in_order, taken, bool(pick)), in_order)
    fighters = [one for each in copies for one in each]
    ties = {
        one.name: group.sheet
        for each, group in zip(copies, in_order, strict=True)
        for one in each * any(field in group.sheet for field in TIE_FIELDS)
    }
    for table, found in tables_read:
        prefix = f"{table.source}: " if len(tables_read) > 1 else ""
        notices += [prefix + line for line in (*table.notices(found.used), *found.lines())]
    # A party's file brings the rules of its last fight, which must not overrule this one's.
    of_foes = {g.choice.table.source for g in groups.values() if not _is_of_party(g.sheet)}
    rules, disagreements = _rules(sorted(tables, key=lambda table: table.source in of_foes))
    return Loaded(fighters, notices + disagreements + team_notices((), fighters), ties), rules


def contents(files: Sequence[File], sheets: Sequence[str]) -> tuple[list[str], list[str]]:
    opener = Opener(True, sheets)
    with _without_collector():
        return picks.offered(opener.tables(files)), opener.sheet_names


@contextmanager
def _without_collector() -> Iterator[None]:
    """Its passes over a bestiary, of which none is garbage yet, would double the time."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


def _is_of_party(sheet: Sheet) -> bool:
    return name_key(sheet.get("team", "")) == PARTY


def _rules(tables: Sequence[RecordTable]) -> tuple[Choices, list[str]]:
    """The game of the last file that names one, and the bounds of the last that has any."""
    games, bounds = {}, {}
    for table in tables:
        choices = table.rules or {}
        if named := {key: choices[key] for key in choices if key not in BOUNDS}:
            games[table.source] = named
        if any(choices.get(key) is not None for key in BOUNDS):
            bounds = {key: choices.get(key) for key in BOUNDS}
    source, last = [("", {}), *games.items()][-1]
    notices = [
        f"Took the rules from {source}. {other} names others."
        for other, named in games.items()
        if under(Table(), named) != under(Table(), last)
    ]
    return last | bounds, notices


def _read_table(
    table: RecordTable, chosen: dict[int, picks.Choice], picking: bool, groups: dict[int, _Group]
) -> Notices:
    reader = RecordReader(table, picking)
    for i, one in chosen.items():
        cells = reader.columns.settled(one.record.cells())
        groups[i] = _Group(one, cells, reader.sheet(cells, one.record.where), reader.notices)
    return reader.notices


def _copies(groups: list[_Group], taken: Iterable[str], picking: bool) -> list[list[Fighter]]:
    """The fighters of each group."""
    # Where each name is given: in which file, and at what place.
    places = dict.fromkeys(map(name_key, taken), ("", "in the encounter"))
    namesakes = Counter(name_key(group.sheet["name"]) for group in groups)
    room = MAX_CREATURES - len(places) - len(groups)
    fighters = []
    for group in groups:
        (table, record, count), name = group.choice, group.sheet["name"]
        with errors_in_file(table.source), errors_at_field(group.cells, record.where):
            is_repeat = picking and namesakes[name_key(name)] > 1
            is_repeat = is_repeat or (count is not None and name_key(name) in places)
            count = count or _count_in(group, room)
            room -= count - 1
            if count > 1 and room < 0:
                raise Refusal(
                    f"An encounter holds at most {MAX_CREATURES:,} creatures. Pick fewer."
                )
            is_numbered = count > 1 or (count and is_repeat)
            names = numbered([*places, *namesakes], name, count) if is_numbered else [name] * count
            for one in names:
                if name_key(one) in places:
                    raise _name_taken(group, *places[name_key(one)])
                places[name_key(one)] = (table.source, f"at {record.where}")
            fighters.append([build({**group.sheet, "name": one}) for one in names])
    return fighters


def _spread(copies: list[list[Fighter]], groups: list[_Group]) -> list[list[Fighter]]:
    """The first of a count has its square, and the others take the nearest that are free."""
    others = [each[0].creature for each in copies if each]
    for each, group in zip(copies, groups, strict=True):
        if len(each) > 1 and each[0].creature.placed:
            places = free_places(each[0].creature, others)
            with suppress(Refusal):  # With no room, they share the square.
                each[1:] = [build({"at": next(places)}, one) for one in each[1:]]
                group.notices.add("Put the rest of each count in the nearest free cubes.")
            others += [one.creature for one in each[1:]]
    return [
        [one._replace(may_renumber=one.name != group.sheet["name"]) for one in each]
        for each, group in zip(copies, groups, strict=True)
    ]


def _count_in(group: _Group, room: int) -> int:
    """The record's count. One that is missing or unusable is 1, and never refuses the file."""
    cell = next((cell for cell in group.cells if cell.role == "count"), None)
    if cell is None:
        return 1
    group.notices.used.add(cell.column)
    try:
        count = parse_whole(spellings.count(spellings.plain(cell.text)) or cell.text)
        if not 0 <= count <= max(room, 0) + 1:
            raise Refusal(f"{count:,} can't be added to an encounter of at most {MAX_CREATURES:,}.")
        if count > 1:
            numbered((), group.sheet["name"], count)  # A name may be too long for a number.
    except Refusal as refusal:
        group.notices.ignore(cell, str(refusal))
        return 1
    if count == 0:
        group.notices.leave_out(group.sheet["name"])
    return count


def _name_taken(group: _Group, source: str, first: str) -> BadFile:
    if source not in ("", group.choice.table.source):
        first += f" of {source}"
    where = next(cell.where for cell in group.cells if cell.role == "name")
    way = "take only some with --pick" if source else "pick it with a count, as in NAME:1"
    return BadFile(
        f"{where}, field name",
        f"{quoted(group.sheet['name'])} is already {first}. Give each a name of its own, or {way}.",
    )
