"""Which game's rules an encounter is under: reading their names, changing them, and saying them."""

import re
from collections.abc import Callable, Mapping
from typing import Any

from depthdie.encounter.fields import keyword, yes_or_no
from depthdie.encounter.model import Table
from depthdie.errors import Refusal
from depthdie.notation import parse_whole
from shared_rules.depth import DEPTH_LIMIT
from shared_rules.rule_sets import NAMES, as_published

Choices = Mapping[str, Any]  # Any of `rules`, `limit` and `pull`, as `READERS` give them.

_TITLES = {
    "endless-blue": "Endless Blue",
    "d20": "D20",
    "pf2e": "Pathfinder 2e",
    "5e": "5e",
}
_SPELLINGS = {  # With letters and digits alone.
    "endless-blue": "(endless)?blue",
    "d20": "(dn?d)?35e?|(pf|pathfinder)1e?",
    "pf2e": "(pf|pathfinder)2e?",
    "5e": "(dn?d)?5e",
}


def read_name(typed: str) -> str:
    bare = "".join(filter(str.isalnum, typed.casefold()))
    spelt = (name for name, spelling in _SPELLINGS.items() if re.fullmatch(spelling, bare))
    return next(spelt, None) or keyword(typed, NAMES, "rule set")


def read_limit(typed: str) -> int | None:
    if typed.strip().casefold() == "none":
        return None
    limit = parse_whole(typed.strip().removeprefix("\N{PLUS-MINUS SIGN}"))
    if not 1 <= limit <= DEPTH_LIMIT:
        raise Refusal(f"A limit of {limit} is not possible. Use 1 to {DEPTH_LIMIT}, or none.")
    return limit


READERS: dict[str, Callable[[str], Any]] = {
    "rules": read_name,
    "limit": read_limit,
    "pull": yes_or_no,
}


def under(table: Table, choices: Choices) -> Table:
    """The table with those choices. A rule set brings its own limit and pull, unless given."""
    if "rules" in choices:
        published = as_published(choices["rules"])
        choices = {"limit": published.limit, "pull": published.pull, **choices}
    return table._replace(**choices)


def choices_of(table: Table) -> Choices:
    """The fewest choices that give this table's rules to a new encounter."""
    published = as_published(table.rules)
    own = {
        key: getattr(table, key)
        for key in ("limit", "pull")
        if getattr(table, key) != getattr(published, key)
    }
    return {"rules": table.rules, **own} if own or table.rules != Table().rules else {}


def short_words(table: Table) -> str:
    """The title, with any limit or pull that is not that game's own."""
    own, words = choices_of(table), [_TITLES[table.rules]]
    if "limit" in own:
        words.append(f"\N{PLUS-MINUS SIGN}{table.limit}" if table.limit else "no limit")
    if "pull" in own:
        words.append("pull" if table.pull else "no pull")
    return ", ".join(words)


def rules_words(table: Table) -> str:
    limit = (
        f"off the table past \N{PLUS-MINUS SIGN}{table.limit}"
        if table.limit
        else "no limit of depth"
    )
    pull = "a pull check above Con" if table.pull else "no pull"
    return f"{_TITLES[table.rules]}: {limit}, and {pull}."
