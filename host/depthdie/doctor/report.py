"""`doctor --report`: what a die measures, beside what was assumed, to paste into a bug report."""

import platform
import statistics
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from importlib import metadata
from pathlib import Path
from typing import NamedTuple

from depthdie.boards import BUTTONS
from depthdie.doctor import measuring
from depthdie.doctor.dice import describe
from depthdie.doctor.examination import Examination
from depthdie.doctor.measuring import Measurements
from depthdie.doctor.radio import WEAK_DBM
from depthdie.install import micropython
from depthdie.install.settings import ALWAYS, OFF
from depthdie.link.faults import printable
from depthdie.link.port_lock import DieStatus, Owner
from depthdie.notation import depth_name
from shared_rules import VERSION
from shared_rules.wire import messages

# The assumptions of docs/figures.md and docs/simulator.md.
_PICO_HEAP_KB, _ESP32_HEAP_KB = 225, 128
_DIGIT_MS = 30
_CHORD_MS = 60  # With two buttons, a press waits this long for the other one.
_SIGNAL_DBM = -55
_POLL_LOSS_PERCENT = 19  # One frame in ten is lost, and a poll and its reply are two frames.
_WIFI_START_MS = 50

_LABELS = {
    "computer": "Computer",
    "libraries": "Libraries",
    "bridge": "Bridge",
    "die": "Die",
    "chip": "Chip",
    "micropython": "MicroPython",
    "firmware": "Firmware",
    "heap": "Free heap",
    "up": "UP button",
    "down": "DOWN button",
    "ok": "OK button",
    "digit": "Press to digit",
    "signal": "Signal",
    "loss": "Polls lost",
    "wifi": "Wi-Fi start",
    "faults": "Faults",
    "afterwards": "Afterwards",
}


class ReportRow(NamedTuple):
    name: str
    measured: str | None
    assumed: str | None = None
    why_not: str | None = None  # Why it was not measured, or only in part.
    samples: Sequence[int] = ()

    @property
    def label(self) -> str:
        return _LABELS[self.name]


class DieReport(NamedTuple):
    rows: list[ReportRow]
    problems: list[tuple[str, str]]  # The code and the cause of each that `doctor` found.


def make_report(
    examination: Examination, owner: Owner | None, say: Callable[[str], None]
) -> DieReport:
    """Measures the one die that is on a cable. `say` tells the user what to press."""
    rows = [*_computer_rows()]
    for bridge in examination.bridges:
        facts = f"{bridge.board}, firmware {bridge.firmware}, channel {bridge.channel}"
        rows.append(ReportRow("bridge", facts))
    cabled = [die for die in examination.dice if die.link == "usb"]
    if obstacle := _obstacle(examination, cabled, owner):
        dice = "; ".join(map(_die_words, examination.dice))
        rows.append(ReportRow("die", dice or None, why_not=obstacle))
    else:
        rows += _die_rows(cabled[0], measuring.measure(cabled[0].port, say))
    return DieReport(
        [r._replace(measured=_redacted(r.measured), why_not=_redacted(r.why_not)) for r in rows],
        [(each.code, _redacted(each.cause) or "") for each in examination.findings if each.problem],
    )


def _obstacle(
    examination: Examination, cabled: Sequence[DieStatus], owner: Owner | None
) -> str | None:
    """Why no die can be measured, if none can."""
    if owner:
        reason = f"{owner} has the dice. Stop it"
    elif len(cabled) > 1:
        ports = " and ".join(die.port for die in cabled)
        reason = f"There are dice on {ports}. Name one with --port"
    elif not cabled and examination.dice:
        reason = "A wireless die is measured through its cable. Plug it in beside the bridge"
    elif not cabled:
        reason = "No die answers. Follow the advice of `depthdie doctor`"
    elif any(f.code == "newer-firmware" and f.port == cabled[0].port for f in examination.findings):
        reason = "The die's firmware is newer than this depthdie. Upgrade depthdie"
    elif messages.BATTERY_FLAT in cabled[0].faults:
        reason = "The die's battery is flat, so it would switch itself off. Charge it"
    else:
        return None
    return f"Nothing was measured. {reason}, and run this again."


def _redacted(text: str | None) -> str | None:
    """The text without the user's home folder, or their name as a folder, as in /media/NAME/."""
    home = Path.home()
    if text and home.name:
        text = text.replace(str(home), "~").replace(f"/{home.name}/", "/USER/")
    return text and printable(text)


def _computer_rows() -> Iterator[ReportRow]:
    system = f"{platform.system()} {platform.release()}"
    yield ReportRow("computer", f"depthdie {VERSION}, Python {platform.python_version()}, {system}")
    names = ("mpremote", "pyserial")
    yield ReportRow("libraries", ", ".join(f"{name} {metadata.version(name)}" for name in names))


def _die_words(die: DieStatus) -> str:
    return f"{die.id} {describe(die)}"


def _die_rows(die: DieStatus, found: Measurements) -> Iterator[ReportRow]:
    yield ReportRow("die", _die_words(die))
    yield from _interpreter_rows(found)
    if found.heap:
        yield ReportRow("firmware", "compiled" if found.compiled else "source", "compiled")
    yield from (_button_row(button, found) for button in BUTTONS)
    yield _digit_row(found)
    if found.radio_mode != OFF:
        yield from _radio_rows(found)
    faults = dict.fromkeys([*die.faults, *found.events["fault"]])
    yield ReportRow("faults", ", ".join(faults) or "none", "none")
    yield _afterwards_row(die, found.restarted)


def _interpreter_rows(found: Measurements) -> Iterator[ReportRow]:
    interpreter = found.interpreter
    if not interpreter:
        for name in ("micropython", "heap"):
            yield ReportRow(name, None, why_not=found.interruption)
        return
    wireless = found.radio_mode != OFF
    oldest = micropython.OLDEST_WIRELESS_NAME if wireless else micropython.OLDEST_NAME
    yield ReportRow("chip", interpreter.machine)
    yield ReportRow("micropython", interpreter.release, f"{oldest} or later")
    is_esp32 = "ESP32" in interpreter.machine.upper()
    assumed = f"{_ESP32_HEAP_KB} KB in all" if is_esp32 else f"{_PICO_HEAP_KB} KB in all, on a Pico"
    if found.heap:
        free_kb, total_kb = (size // 1024 for size in found.heap)
        yield ReportRow("heap", f"{free_kb} KB of {total_kb} KB", assumed, samples=found.heap)
    else:
        yield ReportRow("heap", None, assumed, found.interruption)


def _button_row(button: str, found: Measurements) -> ReportRow:
    assumed = f"{measuring.TAPS} presses"
    counts = Counter(press.removeprefix("hold-") for press in found.presses.get(button, ()))
    is_cut_short = button == found.awaited_button
    if counts:
        others = "".join(
            f", and {n} of {name.upper()}" for name, n in counts.items() if name != button
        )
        measured = f"{counts[button]} press{'es' * (counts[button] != 1)}{others}"
        return ReportRow(button, measured, assumed, found.interruption if is_cut_short else None)
    if messages.STUCK + button in found.events["fault"]:
        return ReportRow(button, None, assumed, f"{button.upper()} is stuck down.")
    if is_cut_short or button not in found.presses:
        return ReportRow(button, None, assumed, found.interruption)
    why_not = (
        f"No press came in {measuring.BUTTON_SECONDS} seconds. If you did press, check that the "
        "button joins its pin to ground."
    )
    return ReportRow(button, None, assumed, why_not)


def _digit_row(found: Measurements) -> ReportRow:
    limit_ms = _DIGIT_MS if found.has_ok else _DIGIT_MS + _CHORD_MS
    if messages.NO_PANEL in found.events["fault"]:
        why_none = "The screen does not answer."
    else:
        why_none = found.interruption or "No press of UP or DOWN changed the depth."
    return _sampled("digit", found.events["digit"], "ms", max, f"{limit_ms} ms at worst", why_none)


def _radio_rows(found: Measurements) -> list[ReportRow]:
    signals, lost = found.events["signal"], len(found.events["lost"])
    if lost:
        why_none = (
            f"No bridge answered any of {lost} polls. Plug the bridge in. If it is in, "
            "`depthdie doctor` checks its key and channel."
        )
    elif messages.NO_RADIO in found.events["fault"]:
        why_none = "Wi-Fi did not start."
    else:
        why_none = found.interruption or "The die sent no poll."
    polls, seconds = len(signals) + lost, found.elapsed_ms // 1000
    loss = f"{round(100 * lost / polls)}% of {polls}, in {seconds} s" if signals else None
    why_no_start = why_none
    if found.radio_mode == ALWAYS:
        why_no_start = "The die was flashed with --radio always, so its Wi-Fi stays on."
    rows = [
        _sampled("signal", signals, "dBm", min, f"{_SIGNAL_DBM} dBm; {WEAK_DBM} is weak", why_none),
        ReportRow("loss", loss, f"{_POLL_LOSS_PERCENT}% at worst", None if loss else why_none),
        _sampled("wifi", found.events["wifi"], "ms", max, f"{_WIFI_START_MS} ms", why_no_start),
    ]
    return [row._replace(why_not=row.why_not or found.interruption) for row in rows]


def _sampled(
    name: str,
    samples: list[int],
    unit: str,
    worst: Callable[[list[int]], int],
    assumed: str,
    why_none: str,
) -> ReportRow:
    if not samples:
        return ReportRow(name, None, assumed, why_none)
    median = statistics.median_low(samples)
    measured = f"{median} {unit}; worst of {len(samples)}: {worst(samples)}"
    return ReportRow(name, measured, assumed, samples=samples)


def _afterwards_row(before: DieStatus, after: DieStatus | None) -> ReportRow:
    assumed = f"running, at depth {depth_name(before.depth)}"
    if after:
        return ReportRow("afterwards", f"running, at depth {depth_name(after.depth)}", assumed)
    why_not = (
        "The die was not seen to restart. Its saved depth and pairing are as they were. If it "
        f"is not back at that depth in {measuring.SELF_RESTART_SECONDS} seconds, switch it off "
        "and on."
    )
    return ReportRow("afterwards", None, assumed, why_not)
