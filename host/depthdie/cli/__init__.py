"""The `depthdie` command: the typed verbs, and those that need a terminal or the ports."""

import atexit
import gc
import io
import sys
from typing import Any

import click

from depthdie import verbs
from depthdie.cli.output import Console
from depthdie.encounter.database import UnusableFile
from depthdie.errors import Refusal
from depthdie.notation import without_overrides
from shared_rules import RuleError

_OWN_VERBS = ("play", "demo", "table", "sync", "serve", "flash", "sim")
VERBS = verbs.VERBS | {verb: f"{__name__}.{verb}" for verb in _OWN_VERBS}


class _Command(verbs.Verbs):
    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        # A verb makes many objects and few cycles. Looking for them takes a tenth of its time.
        gc.set_threshold(20_000)
        atexit.register(gc.freeze)
        return super().__call__(*args, **kwargs)

    def invoke(self, ctx: click.Context) -> Any:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="replace")  # A Windows pipe can't encode every name.
        ctx.obj = Console()
        try:
            return super().invoke(ctx)
        except (Refusal, RuleError) as refusal:
            way_out = " --encounter names another file." * isinstance(refusal, UnusableFile)
            raise click.ClickException(without_overrides(f"{refusal}{way_out}")) from refusal


main = _Command(VERBS)
