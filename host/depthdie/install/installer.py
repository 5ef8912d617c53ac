"""Installing the firmware on one board, from breaking in to its hello."""

import contextlib
from dataclasses import dataclass

from depthdie.boards import Board
from depthdie.bundle import die_files
from depthdie.errors import Refusal
from depthdie.install import micropython
from depthdie.install.board_files import BoardFiles, Consent, Progress
from depthdie.install.compiler import compiled
from depthdie.install.conversation import Conversation
from depthdie.install.repl import LinkLost, NoPrompt, Repl
from depthdie.link.faults import faults_of
from shared_rules.wire.line import Message

HELLO_SECONDS = 60.0  # A board that imports source takes a while; one that fails says so at once.


@dataclass(frozen=True)
class Installed:
    port: str
    id: str
    depth: int
    firmware: str
    micropython: str
    compiled: bool
    was: str | None  # The board that it was flashed as before.
    written: list[str]
    removed: list[str]
    backups: dict[str, str]
    faults: list[str]


def install(port: str, board: Board, consent: Consent, progress: Progress) -> Installed:
    with contextlib.closing(Repl(port)) as repl:
        try:
            repl.break_in()
        except NoPrompt as silence:
            raise Refusal(
                f"{silence} If it has MicroPython, unplug it, plug it in and run this again; a "
                f"boot.py that never ends also does this. If not: {micropython.how_to_get(board)}"
            ) from None
        try:
            interpreter = micropython.Interpreter(*repl.value(micropython.QUESTION))
            micropython.check(interpreter, board, port)
            sources = die_files(board.die_config())
            files = compiled(sources, interpreter.mpy_format) or sources
            on_board = BoardFiles(repl)
            was = on_board.board_name()
            plan, backups = on_board.update(files, consent, progress)
        except BaseException:
            with contextlib.suppress(LinkLost):
                repl.restart()  # Whatever ran before runs again.
            raise
        repl.restart()
        hello = _await_hello(repl)
    return Installed(
        port=port,
        id=hello.die,
        depth=hello["depth"],
        firmware=hello["firmware"],
        micropython=interpreter.release,
        compiled=files is not sources,
        was=was,
        written=plan.changed,
        removed=plan.stale,
        backups=backups,
        faults=faults_of(hello),
    )


def _await_hello(repl: Repl) -> Message:
    how = "went away as it restarted"
    with contextlib.suppress(OSError):
        conversation = Conversation(repl.serial)
        if hello := conversation.greet_after_restart(HELLO_SECONDS):
            return hello
        how = f"stopped with {conversation.error}" if conversation.error else "did not say hello"
    raise Refusal(
        f"The firmware is on {repl.port} and has been checked, but it {how}. Unplug the board, "
        "plug it in and run `depthdie doctor`."
    )
