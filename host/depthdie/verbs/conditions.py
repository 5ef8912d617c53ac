"""The options of `mark` and `unmark`."""

from collections.abc import Iterator
from contextlib import suppress

import click

from depthdie.api.conditions import Conditions
from depthdie.encounter import groups
from depthdie.encounter.books import BOOKS
from depthdie.encounter.model import Encounter
from depthdie.errors import Refusal
from depthdie.verbs.common import LASTING, argument, completer, declare


def _to_mark(encounter: Encounter, ctx: click.Context) -> Iterator[str]:
    """After a name: the conditions in use, and the game's usual ones. Then more names."""
    if ctx.params["names"]:
        yield from (each.name for one in encounter.fighters for each in one.conditions)
        yield from sorted(BOOKS[encounter.table.rules].conditions.split())
    yield from (one.name for one in encounter.fighters)


def _to_unmark(encounter: Encounter, ctx: click.Context) -> Iterator[str]:
    for name in ctx.params["names"] or ():
        with suppress(Refusal):
            yield from (c.name for one in groups.named(encounter, name) for c in one.conditions)
    yield from (one.name for one in encounter.fighters if one.conditions)


_WORDS = {"nargs": -1, "required": True, "metavar": "NAME... TEXT"}
mark_command = declare(
    Conditions,
    [
        "mark Shark stunned --rounds 1",
        "mark Ila Bram blessed --rounds 10",
        'mark Eel "held, save ends" --of Ila --end',
    ],
    argument("names", shell_complete=completer(_to_mark), **_WORDS),
    *LASTING,
)
unmark_command = declare(
    Conditions,
    ["unmark Shark stunned"],
    argument("names", shell_complete=completer(_to_unmark), **_WORDS),
)
