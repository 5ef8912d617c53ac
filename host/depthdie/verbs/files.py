"""The options of `load` and `export`."""

import os
import re
from typing import TYPE_CHECKING, Any

import click

from depthdie import files
from depthdie.api import Answer
from depthdie.api.files import Files
from depthdie.notation import listed
from depthdie.verbs.common import FILE, FORCE, argument, declare, flag, option
from depthdie.verbs.shell import Shell

if TYPE_CHECKING:
    from click.shell_completion import CompletionItem

_EXAMPLES = [files.EXAMPLE + name for name in files.example_names()]


def _complete_source(
    _: click.Context, __: click.Parameter, typed: str
) -> "list[CompletionItem] | list[str]":
    from click.shell_completion import CompletionItem

    if typed.lower().startswith(files.EXAMPLE):
        return [name for name in _EXAMPLES if name.startswith(typed.lower())]
    return [CompletionItem(typed, type="file")]


def _load(shell: Shell, *words: str, sheet: tuple[str, ...], **options: Any) -> Answer:
    # In `--sheet Party Foes`, click takes Foes for a file.
    sources = [word for word in words if not sheet or _is_source(word)] or words
    sheets = [*sheet, *(word for word in words if word not in sources)]
    opened = (shell.pasted() if one == "-" else one for one in sources)
    return shell.open(Files).load(*opened, sheet=sheets, **options)


def _is_source(word: str) -> bool:
    has_extension = re.search(r"\.[a-zA-Z]{2,4}$", word)
    return bool(word in ("-", *_EXAMPLES) or has_extension or os.path.isfile(word))


def _export(shell: Shell, file: str, force: bool, team: str | None = None) -> Answer | None:
    answer = shell.open(Files).export(None if file == "-" else file, team=team, force=force)
    if file != "-" or shell.as_json:
        return answer
    shell.write(answer.data["text"])
    return None


load_command = declare(
    Files,
    [
        "load example:reef",
        "load ambush.toml --keep party",
        "load party.csv kraken.json",
        "load - --add",
        "load tonight.xlsx --sheet Party Reef",
        'load bestiary.xlsx --pick "Giant Shark:2" --add',
    ],
    argument("names", nargs=-1, required=True, metavar="FILE...", shell_complete=_complete_source),
    option("--pick", "NAME[:COUNT]", "Take only these creatures; may be repeated.", multiple=True),
    option("--sheet", "NAME...", "Take these sheets of a workbook.", multiple=True),
    flag("--add", "Add them to the fight, and replace nobody."),
    option("--keep", "TEAM", "Replace everyone but that team; may be repeated.", multiple=True),
    option("--team", "T", "Put them all on that team."),
    option("--at", "CUBE", "Put them in the free cubes nearest to this one."),
    flag("--hidden", "Hide them all from the players."),
    run=_load,
    help="{}\n\nFILE can also be - for what you paste or pipe, or one of the examples: "
    f"{listed(_EXAMPLES, 'or')}.",
)
export_command = declare(
    Files,
    ["export", "export ambush.toml", "export party.csv --team party"],
    argument("file", type=FILE, metavar="[FILE]", default="-"),
    option("--team", "T", "Only that team."),
    FORCE,
    run=_export,
)
