"""Measures a die on a cable: runs probe.py on it, asks for presses, and restarts the die."""

import contextlib
import json
import time
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from importlib import resources
from typing import Any

from depthdie.boards import BUTTONS
from depthdie.errors import Refusal
from depthdie.install import micropython
from depthdie.install.conversation import Conversation
from depthdie.install.repl import LinkLost, NoPrompt, RawRepl
from depthdie.install.settings import OFF
from depthdie.link.port_lock import DieStatus
from depthdie.link.session import status_of
from shared_rules.wire.messages import STUCK

TAPS = 5
BUTTON_SECONDS = 20
RADIO_SECONDS = 60
SELF_RESTART_SECONDS = 75  # Longer than the three buttons, or the radio, can take.
# The times above are on the die's clock. This is on the computer's, and allows for a slow boot.
SILENCE_SECONDS = 20.0
_EXTRA_TAPS_MS = 1000  # A wait after the last tap, to see a switch that counts too many.
_COUNTDOWN_MS = 15_000
_HEAP_IN_USE = "(__import__('gc').collect(),__import__('gc').mem_alloc())[1]"


@dataclass
class Measurements:
    """All that was measured before the end, or before `interruption`."""

    interpreter: micropython.Interpreter | None = None
    radio_mode: str = OFF
    has_ok: bool = True
    compiled: bool = False
    heap: tuple[int, int] | None = None  # Free and total bytes, as if the probe took none.
    presses: dict[str, list[str]] = field(default_factory=dict)  # By the button that was asked for.
    awaited_button: str | None = None  # The one whose time is still running.
    events: defaultdict[str, list[Any]] = field(default_factory=lambda: defaultdict(list))
    elapsed_ms: int = 0
    interruption: str | None = None
    restarted: DieStatus | None = None


def measure(port: str, say: Callable[[str], None]) -> Measurements:
    """`say` tells the user what to do. A failure or Ctrl-C ends it early, and raises nothing."""
    found = Measurements()
    with contextlib.ExitStack() as stack:
        try:
            repl = stack.enter_context(contextlib.closing(RawRepl(port)))
            stack.callback(_restart, repl, found)
            say("Checking the die. It saves nothing meanwhile, so it keeps its depth and pairing.")
            say(f"Each button has {BUTTON_SECONDS} seconds. Ctrl-C ends the check early.")
            _ProbeRun(repl, found, say).run()
        except KeyboardInterrupt:
            found.interruption = "The check was stopped with Ctrl-C."
        except (LinkLost, NoPrompt):
            found.interruption = "The die stopped answering: its cable came out, or it restarted."
        except Refusal as refusal:
            found.interruption = str(refusal)
    return found


def _restart(repl: RawRepl, found: Measurements) -> None:
    with contextlib.suppress(Refusal, OSError, KeyboardInterrupt):
        repl.enter()
        repl.restart()
        if hello := Conversation(repl.serial).greet_after_restart(SILENCE_SECONDS):
            found.restarted = status_of(repl.port, hello)


class _ProbeRun:
    def __init__(self, repl: RawRepl, found: Measurements, say: Callable[[str], None]) -> None:
        self._repl = repl
        self._found = found
        self._say = say

    def run(self) -> None:
        self._start()
        for button in BUTTONS:
            if STUCK + button not in self._found.events["fault"]:
                self._ask_for(button)
        if self._found.radio_mode != OFF:
            self._wait_for_radio()

    def _start(self) -> None:
        repl, found = self._repl, self._found
        repl.enter()
        found.interpreter = micropython.Interpreter(*repl.value(micropython.QUESTION))
        without_probe = repl.value(_HEAP_IN_USE)
        repl.run(resources.files(__package__).joinpath("probe.py").read_text())
        found.radio_mode, found.has_ok, found.compiled = repl.value("installed()")
        with_probe = repl.value(_HEAP_IN_USE)
        repl.start(f"Probe({found.radio_mode != OFF},{SELF_RESTART_SECONDS * 1000}).run()")
        self._read_events()
        free, used = found.events["heap"][0]
        found.heap = (free + with_probe - without_probe, free + used - without_probe)

    def _ask_for(self, button: str) -> None:
        found = self._found
        name = button.upper() if found.has_ok or button != "ok" else "UP and DOWN together"
        self._say(f"Tap {name} {TAPS} times.")
        found.awaited_button = button
        presses = found.events["press"] = found.presses[button] = []
        end_ms = latest_end_ms = found.elapsed_ms + BUTTON_SECONDS * 1000
        while found.elapsed_ms < end_ms:
            count = len(presses)
            self._read_events()
            if len(presses) > count and len(presses) >= TAPS:
                end_ms = min(latest_end_ms, found.elapsed_ms + _EXTRA_TAPS_MS)
        found.awaited_button = None
        found.events["press"] = []  # Later presses belong to no button.
        self._say(f"  Counted {len(presses)}.")

    def _wait_for_radio(self) -> None:
        found = self._found
        while (left_ms := RADIO_SECONDS * 1000 - found.elapsed_ms) > 0:
            self._say(f"Measuring the radio. Leave the die still: {left_ms // 1000} seconds to go.")
            end_ms = found.elapsed_ms + min(left_ms, _COUNTDOWN_MS)
            while found.elapsed_ms < end_ms:
                self._read_events()

    def _read_events(self) -> None:
        """Waits for the probe's next line. Other lines, such as an ESP32's log, are skipped."""
        found, deadline = self._found, time.monotonic() + SILENCE_SECONDS
        while (seconds := deadline - time.monotonic()) > 0:
            try:
                found.elapsed_ms, events = json.loads(self._repl.read_line(seconds))
            except (ValueError, TypeError):
                continue
            for kind, value in events:
                if kind == "error":
                    raise Refusal(
                        f"The check can't run on this die's firmware: {value}. Install the "
                        "firmware again with `depthdie flash`."
                    )
                found.events[kind].append(value)
            return
        raise LinkLost
