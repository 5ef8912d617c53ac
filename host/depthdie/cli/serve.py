"""The `serve` verb, and the `--serve` option of `table` and `demo`."""

from contextlib import closing
from functools import partial
from typing import TYPE_CHECKING, Any

import click

from depthdie.api import Fight
from depthdie.cli.output import Console
from depthdie.cli.sync import follow
from depthdie.encounter.model import PARTY
from depthdie.verbs.common import PORTS, declare, flag, option

if TYPE_CHECKING:
    from depthdie.table.app import Serve

USUAL_PORT = 8420  # Always the same, so that a link lasts through a restart.
PAGE_OPTIONS = (
    flag("--lan", "Let phones and a TV on this network in. Without it, only this computer."),
    option(
        "--http-port",
        "N",
        f"The pages' port; 0 takes a free one. Default: {USUAL_PORT}.",
        type=click.IntRange(0, 65535),
    ),
    option("--team", "T", f"The players' team. Default: {PARTY}."),
)
SERVE_OPTIONS = (flag("--serve", "Serve the players' screen and seats too."), *PAGE_OPTIONS)


def server_if_asked(serve: bool, usual_port: int = USUAL_PORT, **options: Any) -> "Serve | None":
    if not serve and any(value is not None and value is not False for value in options.values()):
        raise click.UsageError("--lan, --http-port and --team go with --serve.")
    return _server(usual_port, **options) if serve else None


def _server(
    usual_port: int, lan: bool, http_port: int | None = None, team: str | None = None
) -> "Serve":
    from depthdie.web.server import serving

    port = usual_port if http_port is None else http_port
    return partial(serving, lan=lan, port=port, team=team or PARTY)


def _serve(console: Console, ports: tuple[str, ...], **options: Any) -> None:
    fight, serve = console.open(Fight), _server(USUAL_PORT, **options)
    with closing(fight.link(ports, "serve")) as link, serve(fight, link) as links:
        follow(console, link, "Serving, and keeping the dice in step.", links)


serve_command = declare(
    Fight,
    ["serve --lan", "serve --http-port 0 --json"],
    *PAGE_OPTIONS,
    PORTS,
    run=_serve,
    help="Serve the players' screen and seats, and keep the dice in step.\n\n"
    "It is plain HTTP: use --lan only on a network that you trust.",
)
