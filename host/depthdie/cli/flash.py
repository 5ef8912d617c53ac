"""flash."""

import contextlib
import dataclasses
import sys
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from depthdie.cli.common import complete_board, own_verb
from depthdie.cli.output import notice, print_json, warn
from depthdie.errors import Refusal
from depthdie.verbs.shell import encounter_path

if TYPE_CHECKING:
    from depthdie.boards import Board
    from depthdie.install.board_files import Progress
    from depthdie.install.installer import Installed
    from depthdie.install.system import System


@own_verb(
    "flash --board pico",
    "flash --board pico --uf2 RPI_PICO.uf2",
    "flash --board my-wiring.toml --all",
)
@click.option(
    "--board",
    "board_name",
    metavar="NAME",
    help="A board's name, or your own file.",
    shell_complete=complete_board,
)
@click.option("--port", "ports", metavar="P", multiple=True, help="Its port; may be repeated.")
@click.option("--all", "every", is_flag=True, help="Every attached board.")
@click.option(
    "--uf2",
    type=click.Path(readable=False),
    metavar="FILE",
    help="First copy this MicroPython to a blank board.",
)
@click.option("--yes", "-y", is_flag=True, help="Replace somebody else's main.py without asking.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
def flash_command(
    board_name: str | None,
    ports: tuple[str, ...],
    every: bool,
    uf2: str | None,
    yes: bool,
    as_json: bool,
) -> None:
    """Install the firmware on a board, or update it.

    The board needs MicroPython 1.25 or later. A die keeps its depth and its pairing. If the
    install is cut off, run it again.
    """
    from depthdie.boards import board_names, load_board
    from depthdie.install import system, targets

    if board_name is None:
        raise click.UsageError(
            f"Say how the die is wired, with --board: {', '.join(board_names())}, or your own file."
        )
    if ports and every:
        raise click.UsageError("Give --port or --all, not both.")
    board, computer = load_board(board_name), system.this_system()
    chosen = computer.distinct(ports)
    _check_not_in_play(computer, chosen)
    if uf2:
        file = Path(uf2).expanduser()
        chosen = targets.ports_after_uf2(computer, board, file, chosen, every, notice)
    chosen = chosen or targets.attached_ports(computer, board, every, notice)
    done, failed = [], {}
    for port in chosen:
        try:
            done.append(_install(port, board, yes))
        except KeyboardInterrupt:
            raise Refusal("Stopped. Run this again: it goes on from where it stopped.") from None
        except Refusal as refusal:
            failed[port] = str(refusal)
        else:
            if not as_json:
                _tell(done[-1], board.name)
    if as_json and done:
        failures = [{"port": port, "error": error} for port, error in failed.items()]
        dice = [dataclasses.asdict(die) for die in done]
        print_json({"board": board.name, "devices": dice, "failed": failures})
    if failed:
        count = [f"{len(failed)} of {len(chosen)} boards failed."] if len(chosen) > 1 else []
        raise Refusal("\n".join([*count, *failed.values()]))


def _check_not_in_play(computer: "System", ports: Sequence[str]) -> None:
    """Without named ports, `table` would open each board as soon as it saw it."""
    from depthdie.link.owner import current_owner

    if owner := current_owner(encounter_path()):
        held = {computer.device(die.port) for die in owner.dice if die.online}
        if not ports or held.intersection(map(computer.device, ports)):
            raise Refusal(f"{owner} has the ports. Stop it, then run this again.")


def _install(port: str, board: "Board", yes: bool) -> "Installed":
    from depthdie.install.installer import install

    notice(f"{port}: installing as {board.name}...")
    with _progress() as progress:
        return install(port, board, partial(_consent, port, yes), progress)


def _has_terminal() -> bool:
    return sys.stdin is not None and sys.stdin.isatty()


def _consent(port: str, yes: bool, backups: Mapping[str, str]) -> None:
    facts = f"{port} has somebody else's {' and '.join(backups)}."
    keep = f"keep {'it' if len(backups) == 1 else 'them'} as {' and '.join(backups.values())}"
    if yes:
        return
    if not _has_terminal():
        raise Refusal(f"{facts} Nothing was changed. To {keep} and go on, give --yes.")
    if not click.confirm(f"{facts} Go on, and {keep}?", err=True):
        raise Refusal(f"{port} was left as it was.")


@contextlib.contextmanager
def _progress() -> Iterator["Progress"]:
    """A bar in a terminal, and a line for each quarter in a log."""
    with contextlib.ExitStack() as stack:
        bar, copied = None, 0

        def show(done: int, total: int) -> None:
            nonlocal bar, copied
            label = f"  Copying {-(-total // 1024)} KB"
            if sys.stderr.isatty():
                if bar is None:
                    bar = click.progressbar(length=total, label=label, width=30, file=sys.stderr)
                    stack.enter_context(bar)
                bar.update(done - copied)
            elif total and 4 * done // total > 4 * copied // total:
                notice(f"{label}: {100 * done // total}%")
            copied = done
            if done == total:
                stack.close()
                notice("  Checking the files, and restarting...")

        yield show


def _tell(die: "Installed", board: str) -> None:
    from depthdie.link.faults import fault_words
    from depthdie.notation import depth_name

    for name, backup in die.backups.items():
        click.echo(f"Its {name} is kept on the board as {backup}.")
    if not die.compiled:
        click.echo(
            "mpy-cross can't compile for this board, so it has the source: it starts slower."
        )
    has = "now has" if die.written or die.removed else "already had"
    click.echo(f"Die {die.id} on {die.port} {has} firmware {die.firmware}.")
    click.echo(f"It is running on MicroPython {die.micropython}, at depth {depth_name(die.depth)}.")
    if die.was not in (None, board):
        warn(f"It was flashed as {die.was} before, and is now wired as {board}.")
    for fault in die.faults:
        warn(f"But {fault_words(fault)}. `depthdie doctor` has the cure.")
