"""The view's command line: splitting a line into words, and completing them."""

import glob
import os
import re
from contextlib import suppress
from pathlib import Path

import click
from click.shell_completion import ShellComplete

from depthdie.errors import Refusal
from depthdie.verbs import VERBS, Verbs
from depthdie.verbs.common import Verb

GROUP = Verbs(VERBS)
HELP = ("-h", "--help")
_NOT_HERE = {
    "table": "This is the table already.",
    "sync": "The table keeps the dice in step by itself, so it needs no `sync`.",
    "serve": "Quit with q, and start `depthdie table --serve`.",
    "sim": "`sim` needs a terminal of its own. Run it there, and give `table` its ports.",
    "demo": "`demo` opens a table of its own. Quit this one, or run it in another terminal.",
    "flash": "`flash` needs the ports that the table has open. Quit with q, flash, and come back.",
}
_OFFERING, _MOST_OFFERED = ("mark", "unmark"), 40
_WITH_FILES = ("load", "export", "show")
_WORD = re.compile(r"""'(.*?)'(?!\S)|(?:"[^"]*"|[^\s"])+""")
_QUOTED = re.compile(r'"((?:[^"]|"")*)"')


def split(line: str) -> list[str]:
    """As a shell would, except that a backslash, or an apostrophe in a word, is only itself."""
    if '"' in _WORD.sub("", line):
        raise Refusal('A " is not closed. Press : and ↑ to mend the line.')
    return [
        word[1] if word[1] is not None else _QUOTED.sub(_unquoted, word[0])
        for word in _WORD.finditer(line)
    ]


def _unquoted(quoted: re.Match[str]) -> str:
    return quoted[1].replace('""', '"')


def quoted_word(word: str) -> str:
    """As in a CSV, a quote inside quotes is written twice."""
    return '"' + word.replace('"', '""') + '"' if re.search(r"""^'|[\s"]""", word) else word


def read_line(line: str) -> list[str]:
    words = split(line)
    if words[:1] == ["depthdie"]:  # As `aim` prints it, and the manual.
        del words[0]
    if not words:
        return []
    verb = words[0].lower()
    if verb == "help":
        return read_line(f"{quoted_word(words[1])} --help") if words[1:] else ["--help"]
    if verb in _NOT_HERE:
        raise Refusal(_NOT_HERE[verb])
    if verb.startswith("-") and verb not in (*HELP, "--version"):
        raise Refusal("Start with a verb. For another encounter, quit and open that one.")
    if verb in _WITH_FILES and any(os.path.exists(w) and Path(w).is_char_device() for w in words):
        raise Refusal("Name a file. The view has the terminal to itself.")
    return [verb, *(os.path.expanduser(w) if w.startswith("~/") else w for w in words[1:])]


def hint(line: str, encounter: Path) -> str:
    """An example of the verb that is being typed; or for a condition, those that fit."""
    verb, *rest = line.lower().split(" ")
    with suppress(Refusal):
        if verb in _OFFERING and len(rest) > 1 and (words := completions(encounter, line)[1]):
            return f"Tab: {'  '.join(words[:_MOST_OFFERED])}"
    command = GROUP.get_command(click.Context(GROUP), verb)
    if isinstance(command, Verb):
        return f"For example: {command.examples[0]}"
    return "Any verb of the shell. Tab completes, ↑ recalls, `help` lists, Esc goes back."


def completions(encounter: Path, line: str) -> tuple[str, list[str]]:
    """The line up to its last word, and what that word could become."""
    start = line.rindex('"') if line.count('"') % 2 else line.rfind(" ") + 1
    head, typed = line[:start], line[start:].lstrip('"')
    words = split(head)
    if not words or words == ["help"]:
        return head, [
            v for v in GROUP.list_commands(click.Context(GROUP)) if v.startswith(typed.lower())
        ]
    if words[0].lower() not in VERBS:
        return head, []
    shell = ShellComplete(GROUP, {}, "depthdie", "")
    found = []
    for item in shell.get_completions([f"--encounter={encounter}", *words], typed):
        if item.type == "plain":
            found.append(item.value)
        else:
            paths = sorted(glob.glob(glob.escape(os.path.expanduser(typed)) + "*"))
            found += [path + "/" * os.path.isdir(path) for path in paths]
    return head, found
