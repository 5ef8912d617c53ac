"""Helpers for the verbs that only the command line has."""

from collections.abc import Callable, Sequence
from typing import Any

import click
from click.shell_completion import CompletionItem

from depthdie.verbs.common import Verb, option


def own_verb(
    examples: Sequence[str], *params: click.Parameter
) -> Callable[[Callable[..., None]], click.Command]:
    """Declares the verb that its examples start with."""
    return click.command(examples[0].split()[0], cls=Verb, examples=examples, params=[*params])


def board_option(names: str, help: str, **more: Any) -> click.Option:
    return option(names, "NAME", help, shell_complete=_complete_board, **more)


def _complete_board(
    _: click.Context, __: click.Parameter, typed: str
) -> list[CompletionItem] | list[str]:
    from depthdie.boards import board_names

    names = [name for name in board_names() if name.startswith(typed.lower())]
    return names or [CompletionItem(typed, type="file")]
