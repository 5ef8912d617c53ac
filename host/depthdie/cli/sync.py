"""The `sync` verb."""

import signal
from collections.abc import Iterable
from contextlib import closing, suppress

from depthdie.api import Answer
from depthdie.api.dice import Dice
from depthdie.cli.output import Console, notice
from depthdie.link.hub import Event
from depthdie.link.live import LiveLink
from depthdie.verbs.common import PORTS, declare, flag


def _sync(console: Console, ports: tuple[str, ...], once: bool) -> Answer | None:
    fight = console.open(Dice)
    if once:
        return fight.sync(ports=ports)
    with closing(fight.link(ports, "sync")) as link:
        follow(console, link, "Keeping the dice in step.")
    return fight.dice_report(link.report.dice) if console.as_json else None


def follow(console: Console, link: LiveLink, doing: str, first: Answer | None = None) -> None:
    """Tells what the dice do, until it is stopped."""

    def tell(_: object, events: Iterable[Event]) -> None:
        for event in events:
            console.say(event.text, event.is_warning)

    with suppress(KeyboardInterrupt):
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        if first:
            console.tell(first)
        notice(f"{doing} Ctrl-C stops.")
        link.listen(tell)
        link.wait()


sync_command = declare(
    Dice,
    ["sync", "sync --once --port /dev/ttyACM0"],
    PORTS,
    flag("--once", "Exchange what is outstanding, both ways, and exit."),
    run=_sync,
    help="Keep the dice and the encounter in step, without a view.",
)
