"""Declaring a typed verb: its arguments, its help, and the method of `Fight` that it calls."""

import inspect
import os
import re
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import click

from depthdie.api.base import Answer, Misuse, OpenEncounter
from depthdie.encounter.model import Encounter
from depthdie.errors import Refusal
from depthdie.notation import parse_whole
from depthdie.verbs.shell import Shell, encounter_path

Completer = Callable[[click.Context, click.Parameter, str], list[str]]
_NEGATIVE_NUMBER = re.compile(r"^(?=-\.?\d)")
_MASK = "\0"  # No argument can hold it, and it hides a leading minus from click's parser.


class Verb(click.Command):
    """A command that takes `-3` as a value, never as an option."""

    def __init__(self, name: str, examples: Sequence[str], **settings: Any) -> None:
        """Its help ends with `examples`, each the words after `depthdie`."""
        lines = "".join(f"\n  depthdie {example}" for example in examples)
        super().__init__(name, epilog=f"\b\nFor example:{lines}", **settings)
        self.examples = examples

    def make_parser(self, ctx: click.Context) -> Any:
        parser: Any = super().make_parser(ctx)
        parse = parser.parse_args

        def parse_masked(args: list[str]) -> tuple[Any, ...]:
            values, extra, order = parse([_NEGATIVE_NUMBER.sub(_MASK, arg) for arg in args])
            return {key: _unmasked(value) for key, value in values.items()}, _unmasked(extra), order

        parser.parse_args = parse_masked
        return parser


def _unmasked(value: Any) -> Any:
    if type(value) in (list, tuple):
        return type(value)(map(_unmasked, value))
    return value.removeprefix(_MASK) if isinstance(value, str) else value


class Whole(click.ParamType[int]):
    name = "integer"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> int:
        try:
            return parse_whole(str(value))
        except Refusal as refusal:
            self.fail(str(refusal), param, ctx)


class Keyword(click.Choice[str]):
    def __init__(self, words: tuple[str, ...]) -> None:
        super().__init__(words, case_sensitive=False)


def declare(
    part: type[OpenEncounter],
    examples: Sequence[str],
    *params: click.Parameter,
    run: Callable[..., Answer | None] | None = None,
    help: str = "{}",
) -> Verb:
    """Makes the verb that the examples start with. It calls the method of that name in `part`.

    `run` is called in its place, with the `Shell` first. In `help`, {} is the method's docstring.
    """
    name = examples[0].split()[0]
    method = getattr(part, name, None)

    def call(as_json: bool, **given: Any) -> None:
        shell: Shell = click.get_current_context().obj
        shell.as_json = as_json
        names = given.pop("names", ())
        given = {key: value for key, value in given.items() if value is not None}
        try:
            if run:
                answer = run(shell, *names, **given)
            else:
                answer = getattr(shell.open(part), name)(*names, **given)
        except Misuse as misuse:
            raise click.UsageError(re.sub(r"`(\w+)`", r"--\1", str(misuse))) from misuse
        if answer:
            shell.tell(answer)

    help = help.format(inspect.getdoc(method))
    return Verb(name, examples, params=[*params, AS_JSON], callback=call, help=help)


def argument(name: str, **more: Any) -> click.Argument:
    return click.Argument([name], **more)


def name_argument(name: str = "name", **more: Any) -> click.Argument:
    """An argument that names a creature, which the shell can complete."""
    return argument(name, shell_complete=complete_name, **more)


def option(names: str, metavar: str | None, help: str, **more: Any) -> click.Option:
    return click.Option(names.split(), metavar=metavar, help=help, **more)


def flag(names: str, help: str) -> click.Option:
    return click.Option(names.split(), is_flag=True, help=help)


def completer(choices: Callable[[Encounter, click.Context], Iterable[str]]) -> Completer:
    """Completes an argument from the `choices` that the encounter has."""

    def complete(ctx: click.Context, _: click.Parameter, typed: str) -> list[str]:
        path = encounter_path(ctx)
        try:
            if not path.exists():
                return []
            with OpenEncounter(path) as fight:
                words = dict.fromkeys(choices(fight.store.read(), ctx))
        except (Refusal, OSError):
            return []
        found = [word for word in words if word.casefold().startswith(typed.casefold())]
        if os.getenv("_DEPTHDIE_COMPLETE", "").startswith("bash"):  # zsh and fish do their own.
            return [re.sub(r"([^\w@%+=,./-])", r"\\\1", word) for word in found]
        return found

    return complete


complete_name = completer(lambda encounter, _: (one.name for one in encounter.fighters))
FILE = click.Path(readable=False)  # The shell completes it, and the verb checks it.
FORCE = flag("--force", "Replace the file, even if it holds work of your own.")
AS_JSON = flag("--json as_json", "Print one JSON object.")
NAMES = name_argument("names", nargs=-1, required=True, metavar="NAME...")
LASTING = (  # For a condition or an area.
    option("--rounds", "N", "It ends as this turn starts again, N rounds later.", type=Whole()),
    option("--of", "NAME", "Count that creature's turns instead.", shell_complete=complete_name),
    flag("--end", "It ends with that turn, not as it starts."),
    option("--secret/--no-secret", None, "No player is told of it.", default=None),
)
PORTS = option(
    "--port ports",
    "P",
    "A serial port; may be repeated. Without it, every port with a supported board.",
    multiple=True,
)
