"""The `demo` verb."""

import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from depthdie.api import Fight
from depthdie.cli import main
from depthdie.cli.common import board_option, own_verb
from depthdie.cli.output import claim_terminal
from depthdie.cli.serve import SERVE_OPTIONS, server_if_asked
from depthdie.encounter.log import DONE
from depthdie.errors import Refusal
from depthdie.verbs.common import flag

if TYPE_CHECKING:
    from depthdie.sim import SimDie, Simulator

_WITH_DICE = ("Ila", "Bram", "Shark")
_SPARE_DICE = 1  # To try pairing and swapping.
_SETTLED_MS = 1500
INITIATIVE = "Ila 19 Shark 16 Coral 14 Bram 12 Manta 11 Serpent 9 Tove 8"
INITIATIVE += " Fish1 5 Fish2 5 Fish3 5 Fish4 5"


@own_verb(
    ["demo", "demo --serve", "demo --script"],
    *SERVE_OPTIONS,
    flag("--script", "Play the scripted fight, even in a terminal."),
    board_option(
        "--board",
        "The board to simulate. One with a radio is wireless. Default: xiao-c3.",
        default="xiao-c3",
    ),
)
def demo_command(script: bool, board: str, **serving: Any) -> None:
    """Try it all on simulated dice, in a throwaway encounter.

    Without a terminal, it plays a short scripted fight and exits.
    """
    script = script or not claim_terminal()
    serve = server_if_asked(usual_port=0, **serving)  # No link outlasts the demo anyway.
    if serve and script:
        raise Refusal("`demo --serve` goes with the live view, so it needs a terminal.")
    with reef_with_dice(board, script) as (encounter, sim):
        if script:
            link = "behind a radio bridge" if sim.bridge else "each on a serial port"
            click.echo(f"Four dice run the real firmware on {sim.runtime}, {link}.")
            _Script(encounter, dict(zip(_WITH_DICE, sim.dice, strict=False))).play()
        else:
            from depthdie.table.app import run_table

            run_table(encounter, [die.port for die in sim.dice], sim.dice, serve)


@contextmanager
def reef_with_dice(board: str, script: bool = False) -> Iterator[tuple[Path, "Simulator"]]:
    """A throwaway campaign. For a `script`, the dice's clocks and the turn order wait for it."""
    from depthdie.boards import load_board
    from depthdie.sim import Simulator

    kind, count = load_board(board), len(_WITH_DICE) + _SPARE_DICE
    with (
        tempfile.TemporaryDirectory(prefix="depthdie-demo-") as folder,
        Simulator(count, kind, frozen=script, radio=kind.has_radio) as sim,
    ):
        encounter = Path(folder) / "demo.db"
        with Fight(encounter) as fight:
            fight.load("example:reef")
            for name, die in zip(_WITH_DICE, sim.dice, strict=False):
                fight.pair(name, device=die.id or "")
            if not script:
                fight.init(*INITIATIVE.split())
            with fight.store.change() as edit:
                edit.make_final(DONE)  # Keep the demo's set-up out of the undo history.
        yield encounter, sim


class _Script:
    """Presses simulated buttons and types real commands. It prints only what they give."""

    def __init__(self, encounter: Path, dice: dict[str, "SimDie"]) -> None:
        self._encounter = encounter
        self._dice = dice

    def play(self) -> None:
        self._type(f"init {INITIATIVE}")
        self._sync()
        self._type("show")
        self._look_at("Ila")

        self._scene("A flank. Ila dives two cubes, to face Bram across the Shark.")
        self._swim("Ila", "down", 2)
        self._type("flanks Shark --why Ila Bram")
        self._type("hit Shark 9")
        self._pass_turn("Ila")
        self._look_at("Shark")

        self._scene("A strike. The Shark swims out from between them, and the GM passes the turn.")
        self._type("move Shark F6-3")
        self._type("next")

        self._scene("A blast. Coral looks for the best fireball, and then risks a worse one.")
        self._type("aim sphere 20 --by Coral")
        self._type("blast sphere 20 --at G4-3/H5-2")
        self._sync()
        self._look_at("Bram")
        self._type("hit Shark Serpent Fish3 Fish4 14")
        self._type("hit Bram 7")
        self._type("next")
        self._sync()

        self._scene("A pull check. Bram, with Con 14, dives four cubes and then bolts up fifteen.")
        self._swim("Bram", "down", 4)
        self._swim("Bram", "up", 15)
        self._look_at("Bram")
        self._pass_turn("Bram")
        self._type("dismiss Bram")
        self._type("next --round")
        self._sync()

        shark = self._dice["Shark"]
        away = "Out of the bridge's range" if shark.wireless else "With its cable out"
        self._scene(f"An overflow. {away}, the Shark dives past -9 and loses power.")
        shark.unplug()
        shark.press("down", 7)
        shark.wait(_SETTLED_MS)
        shark.cut()
        self._look_at("Shark")
        click.echo("The die comes back." if shark.wireless else "The cable goes back in.")
        shark.plug()
        self._sync()
        self._type("show")
        click.echo("\nRun `depthdie demo` in a terminal to press the buttons yourself.")

    def _scene(self, words: str) -> None:
        click.echo(f"\n=== {words}")

    def _swim(self, name: str, button: str, times: int) -> None:
        click.echo(f"\n{name}'s player presses {button} {times} times.")
        self._dice[name].press(button, times)
        self._dice[name].wait(_SETTLED_MS)
        self._sync()

    def _pass_turn(self, name: str) -> None:
        click.echo(f"\n{name}'s player presses OK.")
        self._dice[name].press("ok")
        self._sync()

    def _sync(self) -> None:
        self._type("sync --once", *(f"--port={die.port}" for die in self._dice.values()))

    def _type(self, line: str, *more: str) -> None:
        click.echo(f"\n$ depthdie {line}")
        main.main(
            ["--encounter", str(self._encounter), *line.split(), *more], standalone_mode=False
        )

    def _look_at(self, name: str) -> None:
        die = self._dice[name]
        die.wait(0)
        screen = die.screen()
        draws_braille = "utf" in (sys.stdout.encoding or "").lower()
        click.echo(f"\n{name}'s die:\n{screen.braille() if draws_braille else screen.text_art()}")
