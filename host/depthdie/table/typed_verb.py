"""Running one typed verb for the view, in this process."""

import json
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import BinaryIO

import click
from rich.text import Text

from depthdie.api import Answer
from depthdie.encounter.preview import Preview
from depthdie.errors import Refusal
from depthdie.table.screen_buffer import plain
from depthdie.table.verbs import GROUP, HELP
from depthdie.verbs.shell import Part, Shell
from shared_rules import VERSION, RuleError

_WITH_NOTICES = ("add", "set", "load")


class TypedVerb(Shell):
    """With a `preview`, a question is answered from that, so no later key changes its answer."""

    def __init__(self, words: list[str], path: Path, width: int, preview: Preview | None) -> None:
        self.words = words
        self.lines: list[Text] = []
        self.notices: list[str] = []  # To be shown as alerts.
        self.refusal: str | None = None
        self.pairing: tuple[Sequence[str], int, bool] | None = None  # Set by `pair NAME`.
        self._path, self._width, self._preview = path, width, preview

    def run(self) -> "TypedVerb":
        """Any thread may call this. Whatever goes wrong is kept in `refusal`."""
        try:
            self._invoke()
        except click.ClickException as error:
            self.refusal = error.format_message()
        except (Refusal, RuleError) as refusal:
            self.refusal = str(refusal)
        except BaseException as error:
            self.refusal = (
                f"`{self.words[0]}` crashed, which is a fault in depthdie: {error!r}. "
                "Press l to see whether it changed anything."
            )
        return self

    def open(self, part: type[Part]) -> Part:
        return part(self._preview) if self._preview else super().open(part)

    def tell(self, answer: Answer) -> None:
        lines = [json.dumps(answer.data)] if self.as_json else answer.lines
        remarks = answer.remarks
        if self.words[0] in _WITH_NOTICES:
            self.notices, remarks = remarks, []
        self.write("\n".join([*remarks, *lines, *(f"! {w}" for w in answer.warnings)]))

    def draw(self, page: Callable[[int], Iterable[Text]]) -> None:
        self.lines += page(self._width)

    def write(self, text: str) -> None:
        self.lines += [Text(plain(line)) for line in click.unstyle(text).splitlines()]

    def pasted(self) -> BinaryIO:
        raise Refusal(
            "This view has the keyboard. Run `depthdie load -` in another terminal, and the "
            "creatures will show here."
        )

    def pair_by_ok(
        self, names: Sequence[str], segment: int, keep_depth: bool, ports: Sequence[str]
    ) -> None:
        self.pairing = (names, segment, keep_depth)

    def _invoke(self) -> None:
        words = [f"--encounter={self._path}", *self.words]
        if self.words[0] == "--version":
            return self.write(f"depthdie {VERSION}")
        try:
            # click would print help to stdout. So --help is made unknown, and handled below.
            with GROUP.make_context("depthdie", words, obj=self, help_option_names=[]) as ctx:
                GROUP.invoke(ctx)
        except click.NoSuchOption as error:
            if error.option_name not in HELP or not error.ctx:
                raise
            self.write(error.ctx.get_help())
