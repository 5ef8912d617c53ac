"""`depthdie sim`."""

import contextlib
import signal
import sys
from typing import TYPE_CHECKING

import click

from depthdie.cli.common import board_option, own_verb
from depthdie.cli.output import claim_terminal, notice, print_json
from depthdie.errors import Refusal
from depthdie.verbs.common import Whole, flag, option

if TYPE_CHECKING:
    from depthdie.sim import Simulator

_SETTLE_MS = 3000


@own_verb(
    [
        "sim --count 3",
        "sim --count 8 --radio",
        "sim --board esp32c3-0.42 --state dice --frozen --json",
    ],
    option("--count", "N", "How many dice. Default: 1.", type=Whole(), default=1),
    board_option("--board", "A board or its file. Default: pico, or with --radio xiao-c3."),
    flag("--radio", "Wireless dice, behind one bridge."),
    option("--state", "DIR", "Keep the dice's flash here, from run to run."),
    flag("--frozen", "Stop the dice's clocks between commands."),
    flag("--sockets", "Give socket:// ports, not pseudo-terminals."),
    flag("--json as_json", "Print the dice as JSON, and read commands."),
)
def sim_command(
    count: int,
    board: str | None,
    radio: bool,
    state: str | None,
    frozen: bool,
    sockets: bool,
    as_json: bool,
) -> None:
    """Run simulated dice, each on a serial port of its own, or all behind a bridge.

    In a terminal it draws their screens and takes key presses. With --json, or in a pipe, it reads
    these commands until stdin closes, and answers each with a line of JSON. N counts from 1.

    \b
      N up, N down, N ok, N hold-ok   press a button
      N wait MS                       move the die's clock on
      N unplug, N plug                the cable's data, or out of range and back
      N cut                           lose power at once, then boot
      N screen FILE.png               save the die's pixels
      N battery PERCENT               set its cell's level
      air loss PERCENT                lose that share of radio frames
      bridge cut                      restart the bridge
    """
    from depthdie.sim import Simulator

    for name in ("SIGTERM", "SIGHUP"):  # Handle these as Ctrl-C is handled.
        if hasattr(signal, name) and signal.getsignal(getattr(signal, name)) == signal.SIG_DFL:
            signal.signal(getattr(signal, name), signal.default_int_handler)
    with Simulator(count, board, state, frozen, sockets=sockets, radio=radio) as sim:
        try:
            if not as_json and claim_terminal():
                from depthdie.sim.view import SimView

                SimView(sim).run()
            else:
                _list_dice(sim, as_json)
                _answer_commands(sim)
        except KeyboardInterrupt:
            pass
        finally:
            # A move that is still settling gets saved. Wireless dice share one clock.
            for die in sim.dice[:1] if radio else sim.dice:
                with contextlib.suppress(Refusal):
                    die.wait(_SETTLE_MS)


def _list_dice(sim: "Simulator", as_json: bool) -> None:
    for die in sim.dice:
        if die.tracebacks:
            notice(f"Die {die.number} started with an error:\n{die.tracebacks[-1]}")
    if as_json:
        devices = [{"id": die.id, "port": die.port} for die in sim.dice]
        bridge = {"bridge": {"port": sim.bridge.port}} if sim.bridge else {}
        print_json({"devices": devices, "runtime": sim.runtime, **bridge})
    else:
        for die in sim.dice:
            click.echo(f"Die {die.number} is {die.id}, on {die.port}")


def _answer_commands(sim: "Simulator") -> None:
    from depthdie.sim.script import answer

    for raw in sys.stdin.buffer if sys.stdin else ():
        if line := raw.decode("utf-8-sig", errors="surrogateescape").strip():
            print_json(answer(sim, line))
