"""All that happens once, between power on and the loop. Afterwards it is unloaded."""

import gc
import json
import time

from machine import Pin

from die.hardware import ButtonPins, I2CBus
from die.modules import compactly, unload
from die.painter import PanelPainter
from die.panel import Panel
from die.state import DieState
from die.storage import Storage
from die.views import DepthView
from shared_rules.depth import overflowed
from shared_rules.wire.messages import NO_RADIO

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from die.loop import Parts
    from die.panel import Bus
    from die.power import Power
    from die.radio.port import RadioPort

_POWER_UP_MS = 250  # The FeatherWing holds its controller in reset for about this long.


def boot() -> "Parts":
    """Returns what a die's loop runs on. On a bridge it runs the bridge, and never returns."""
    with open("/board.json") as file:
        board = json.load(file)
    painter = PanelPainter(_open_panel(board["panel"]))
    unload("die.font")  # The painter has made its glyphs, and the text art takes 10 KB of heap.
    _await_panel_power()
    if "radio" in board and board["radio"]["mode"] == "bridge":
        from die.radio.bridge import run_bridge

        run_bridge(board["name"], board["radio"], painter)
    storage = Storage()
    _show_depth(painter, DieState(storage.load(), 0))
    pins = ButtonPins(board["buttons"])
    # Loading the other modules takes half of the boot, so the depth is shown first.
    if "radio" in board:  # Wi-Fi leaves it a small heap.
        return compactly(_load_the_rest, board, pins, painter, storage)
    gc.collect()  # Compiling among the first picture's garbage would fragment the heap.
    return _load_the_rest(board, pins, painter, storage)


def _open_panel(wiring: "dict[str, Any]") -> Panel:
    bus: "Bus"
    if wiring["bus"] == "spi":
        from die.spi_bus import SPIBus

        bus = SPIBus(wiring)
    else:
        bus = I2CBus(wiring)
    if "reset" in wiring:
        reset = Pin(wiring["reset"], Pin.OUT, value=0)
        time.sleep_ms(1)
        reset.value(1)
        time.sleep_ms(1)
    return Panel(bus, wiring["controller"], wiring["width"], wiring["height"])


def _await_panel_power() -> None:
    since_power_up: "Any" = time.ticks_ms()  # Ticks count from 0 at power-up.
    if since_power_up < _POWER_UP_MS:
        time.sleep_ms(_POWER_UP_MS - since_power_up)


def _show_depth(painter: PanelPainter, state: DieState) -> None:
    view = DepthView(state.gauge.depth)
    if overflowed(view.depth, state.rules.limit):
        view.past_limit, view.off_table = state.rules.limit, True
    painter.set_light(state.brightness, False, False)
    painter.show(view, state.flipped)
    painter.finish()


def _load_the_rest(
    board: "dict[str, Any]", pins: ButtonPins, painter: PanelPainter, storage: Storage
) -> "Parts":
    radio, power = _open_radio(board), _open_power(board)
    from die.loop import Parts

    faults = [NO_RADIO] if "radio" in board and not radio else []
    return Parts(board["name"], pins, painter, storage, radio, power, faults)


def _open_radio(board: "dict[str, Any]") -> "RadioPort | None":
    if "radio" not in board:
        return None
    from die.radio.wifi import DIE_BUFFER_BYTES, Wifi

    # Before the other imports: a heap that grows takes the memory that Wi-Fi needs.
    try:
        wifi = Wifi(board["radio"]["channel"], DIE_BUFFER_BYTES)
    except Exception:
        return None  # It can still count, and sync by cable.
    from die.radio.port import RadioPort

    return RadioPort(wifi, board["radio"])


def _open_power(board: "dict[str, Any]") -> "Power | None":
    if "radio" not in board and "battery" not in board:
        return None
    from die.power import Power

    return Power(board)
