"""The `play` verb."""

from collections.abc import Sequence
from contextlib import ExitStack, closing
from typing import TYPE_CHECKING

import click

from depthdie.api import Fight
from depthdie.cli.common import board_option
from depthdie.cli.output import Console
from depthdie.cli.serve import PAGE_OPTIONS, USUAL_PORT
from depthdie.cli.sync import follow
from depthdie.encounter.model import PARTY
from depthdie.verbs.common import PORTS, declare, flag, option
from depthdie.verbs.shell import encounter_path

if TYPE_CHECKING:
    from depthdie.sim import SimDie

_DEMO_BOARD = "m5sticks3"


def _play(
    console: Console,
    ports: Sequence[str],
    demo: bool,
    no_browser: bool,
    gm_lan: bool,
    lan: bool,
    gm_port: int = 0,
    http_port: int | None = None,
    team: str = PARTY,
    board: str | None = None,
) -> None:
    from depthdie.gm.players import PlayersOptions
    from depthdie.gm.server import playing

    if (demo and ports) or (board and not demo):
        raise click.UsageError("--board goes with --demo, and --port with real dice.")
    usual_port = 0 if demo else USUAL_PORT  # No link outlasts the demo anyway.
    players = PlayersOptions(lan, usual_port if http_port is None else http_port, team)
    with ExitStack() as stack:
        dice: Sequence[SimDie] = ()
        if demo:
            from depthdie.cli.demo import reef_with_dice

            encounter, sim = stack.enter_context(reef_with_dice(board or _DEMO_BOARD))
            dice, ports = sim.dice, [die.port for die in sim.dice]
        else:
            encounter = encounter_path()
        fight = stack.enter_context(Fight(encounter))
        link = stack.enter_context(closing(fight.link(ports, "play")))
        links = stack.enter_context(
            playing(fight.store.path, link, players, gm_lan, gm_port, dice, not no_browser)
        )
        follow(console, link, "Leave this window open while you play.", links)


play_command = declare(
    Fight,
    ["play", "play --demo", "play --lan --gm-lan"],
    flag("--demo", "Try it in a throwaway campaign, with simulated dice."),
    board_option("--board", f"With --demo: the board to simulate. Default: {_DEMO_BOARD}."),
    flag("--no-browser", "Only print the links."),
    flag("--gm-lan", "Let a tablet on this network open your page, if it has the link."),
    option(
        "--gm-port", "N", "Your page's port. Default: a free one.", type=click.IntRange(0, 65535)
    ),
    *PAGE_OPTIONS,
    PORTS,
    run=_play,
    help="Run the fight from a page in your browser.\n\nIt also does all that `serve` does. "
    "It is plain HTTP: use --lan and --gm-lan only on a network that you trust.",
)
