"""sync."""

import signal
from collections.abc import Iterable
from contextlib import closing, suppress

from depthdie.api import Answer
from depthdie.api.dice import Dice
from depthdie.cli.output import Console, notice
from depthdie.link.hub import Event
from depthdie.verbs.common import PORTS, declare, flag


def _sync(console: Console, ports: tuple[str, ...], once: bool) -> Answer | None:
    fight = console.open(Dice)
    if once:
        return fight.sync(ports=ports)

    def tell(_: object, events: Iterable[Event]) -> None:
        for event in events:
            console.say(event.text, event.is_warning)

    with closing(fight.link(ports, "sync")) as link, suppress(KeyboardInterrupt):
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        notice("Keeping the dice in step. Ctrl-C stops.")
        link.listen(tell)
        link.wait()
    return fight.dice_report(link.report.dice) if console.as_json else None


sync_command = declare(
    Dice,
    ["sync", "sync --once --port /dev/ttyACM0"],
    PORTS,
    flag("--once", "Exchange what is outstanding, both ways, and exit."),
    run=_sync,
    help="Keep the dice and the encounter in step, without a view.",
)
