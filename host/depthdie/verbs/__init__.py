"""Turns a typed verb, from a shell or the live view, into a call to the API.

Each verb's module is imported only when that verb runs.
"""

import importlib
from collections.abc import Mapping
from typing import Any

import click

from depthdie.errors import did_you_mean
from shared_rules import VERSION

_MODULES = {
    "roster": "add set remove hit heal",
    "files": "load export",
    "show": "show",
    "moves": "up down move float both carry drop fall",
    "conditions": "mark unmark",
    "campaign": "fights open",
    "flanks": "flanks",
    "distances": "range",
    "rules": "rules",
    "turns": "init next dismiss shift undo redo log",
    "areas": "blast accept areas aim mapless",
    "dice": "devices pair unpair",
    "seats": "seat",
    "doctor": "doctor",
}
# Verb -> the module that defines it, as `<verb>_command`.
VERBS = {verb: f"{__name__}.{name}" for name, verbs in _MODULES.items() for verb in verbs.split()}
_SECTIONS = {
    "Setting up": "play demo add set remove load export rules fights open",
    "Playing": "show init next up down move float carry drop fall hit heal mark unmark flanks "
    "range blast accept areas aim mapless dismiss shift undo redo log",
    "Dice": "table sync both devices pair unpair flash doctor sim",
    "The players' screen and phones": "serve seat",
}
_HELP = """Depth, flanks and blasts for tabletop combat in three dimensions.

A square is C4. A cube is C4+2 or C4-3. Lengths are in feet, depths in cubes.
To run a fight in your browser: depthdie play (add --demo for simulated dice)
"""


class Verbs(click.Group):
    """The group of all verbs. Its context's `obj` is the front end's `Shell`."""

    def __init__(self, modules: Mapping[str, str]) -> None:
        encounter = click.Option(
            ["--encounter"],
            metavar="FILE",
            envvar="DEPTHDIE_ENCOUNTER",
            show_envvar=True,
            help="The encounter to use. The default is one in your data directory.",
        )
        settings = {"help_option_names": ["-h", "--help"]}
        super().__init__("depthdie", params=[encounter], help=_HELP, context_settings=settings)
        click.version_option(VERSION, message="%(prog)s %(version)s")(self)
        self._modules = modules

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [v for verbs in _SECTIONS.values() for v in verbs.split() if v in self._modules]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        verb = cmd_name.lower()
        if verb not in self._modules:
            return None
        module = importlib.import_module(self._modules[verb])
        command: click.Command = getattr(module, f"{verb}_command")
        return command

    def resolve_command(self, ctx: click.Context, args: list[str]) -> Any:
        typed = args[0]
        if not (typed.lower() in self._modules or typed.startswith("-") or ctx.resilient_parsing):
            ctx.fail(f"There is no verb {typed!r}.{did_you_mean(typed, self._modules)}")
        return super().resolve_command(ctx, args)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for title, verbs in _SECTIONS.items():
            commands = ((verb, self.get_command(ctx, verb)) for verb in verbs.split())
            with formatter.section(title):
                formatter.write_dl([(v, c.get_short_help_str(66)) for v, c in commands if c])
