"""Answers on stdout, and remarks on stderr."""

import io
import json
import os
import sys
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Any, BinaryIO

import click

from depthdie.api import Answer
from depthdie.verbs.shell import Shell

if TYPE_CHECKING:
    from rich.text import Text


class Console(Shell):
    def tell(self, answer: Answer) -> None:
        for remark in answer.remarks:
            notice(remark)
        if self.as_json:
            print_json(answer.data)
        elif answer.lines:
            click.echo("\n".join(answer.lines))
        for warning in answer.warnings:
            self.say(warning, is_warning=True)

    def say(self, text: str, is_warning: bool = False) -> None:
        if self.as_json:
            notice(text)
        elif is_warning:
            warn(text)
        else:
            click.echo(text)

    def draw(self, page: "Callable[[int], Iterable[Text]]") -> None:
        import rich.console
        from rich.text import Text

        from depthdie.views import theme

        console = rich.console.Console(file=sys.stdout)
        text = Text("\n").join(page(console.width))
        if not console.encoding.startswith("utf"):
            text.plain = text.plain.translate(theme.ASCII)
        if console.color_system is None or console.no_color:
            click.echo("\n".join(line.rstrip() for line in text.plain.split("\n")))
        else:
            console.print(text, soft_wrap=True)

    def write(self, text: str) -> None:
        """As bytes, since TOML is UTF-8 whatever the console's encoding."""
        click.echo(text.encode() if hasattr(sys.stdout, "buffer") else text, nl=False)

    def pasted(self) -> BinaryIO:
        if not sys.stdin.isatty():
            return sys.stdin.buffer
        keys = "Ctrl+Z and Enter" if os.name == "nt" else "Ctrl+D"
        notice(f"Paste the stat blocks. Then press Enter, and {keys}.")
        return io.BytesIO("\n".join(_typed_lines()).encode(errors="replace"))

    def pair_by_ok(
        self, names: Sequence[str], segment: int, keep_depth: bool, ports: Sequence[str]
    ) -> None:
        from depthdie.api.dice import Dice

        pair = self.open(Dice).pair
        self.tell(pair(*names, segment=segment, keep_depth=keep_depth, ports=ports, say=self.say))


def print_json(answer: dict[str, Any]) -> None:
    click.echo(json.dumps(answer))


def notice(text: str) -> None:
    """A remark beside the answer. It goes to stderr, so that `--json` stays one object."""
    click.echo(text, err=True)


def warn(text: str) -> None:
    click.secho(f"! {text}", fg="yellow", bold=True, color=False if os.getenv("NO_COLOR") else None)


def claim_terminal() -> bool:
    """Prepares the terminal for a full-screen view. False if there is no terminal."""
    if not (sys.stdin and sys.stdin.isatty() and sys.stdout.isatty()):
        return False
    # Textual draws on `__stderr__`, which may be a file. Errors still go to `sys.stderr`.
    sys.__stderr__ = sys.__stdout__  # type: ignore[misc]
    return True


def _typed_lines() -> list[str]:
    """A terminal cuts a long line, unless readline has it: and that needs it as stdout too."""
    lines, stdout = [], os.dup(1)
    os.dup2(0, 1)
    try:
        with suppress(ImportError):
            import readline  # noqa: F401
        with suppress(EOFError):
            while True:
                lines.append(input())
    finally:
        os.dup2(stdout, 1)
        os.close(stdout)
    return lines
