"""A die that runs from a cell: the cell's level, and when and how the die switches itself off."""

import esp32
import machine

from shared_rules.battery import FLAT_PERCENT, LOW_PERCENT, percent_at
from shared_rules.wire.messages import BATTERY_FLAT, BATTERY_LOW

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_READ_EVERY_MS = 1000
_SAMPLES = 16
_NO_CELL_MV = 2500  # Below this, a cell's own protection would have cut it off.
_LEAST_RISE_PERCENT = 5  # A smaller rise is noise, not charging.
_NOTICE_MS = 4000  # From deciding to switch off: time to tell the player and the host.


class Power:
    def __init__(self, board: "dict[str, Any]") -> None:
        self.percent: int | None = None
        self.switching_off = False  # True during the notice that comes first.
        self.woken = machine.reset_cause() == machine.DEEPSLEEP_RESET
        self._wake_pins = [board["buttons"][name] for name in board.get("wake", ())]
        self._adc: "Any" = None
        if "battery" in board:
            pin, self._divider = machine.Pin(board["battery"]["pin"]), board["battery"]["divider"]
            self._adc = machine.ADC(pin, atten=machine.ADC.ATTN_11DB)
        self._last_mv = 0
        self._read_in_ms = 0
        self._notice_ms = _NOTICE_MS

    @property
    def faults(self) -> list[str]:
        if self.percent is None or self.percent > LOW_PERCENT:
            return []
        return [BATTERY_FLAT if self.percent <= FLAT_PERCENT else BATTERY_LOW]

    @property
    def is_time_to_switch_off(self) -> bool:
        return self.switching_off and self._notice_ms <= 0

    def tick(self, elapsed_ms: int) -> None:
        self._read_in_ms = max(0, self._read_in_ms - elapsed_ms)
        self._notice_ms = self._notice_ms - elapsed_ms if self.switching_off else _NOTICE_MS

    def update(self, is_idle: bool, on_cable: bool) -> bool:
        """Returns whether `percent` or `switching_off` has changed."""
        percent, switching_off = self.percent, self.switching_off
        if self._adc and not self._read_in_ms:
            self._read_in_ms = _READ_EVERY_MS
            self._measure()
        is_flat = self.percent is not None and self.percent <= FLAT_PERCENT
        self.switching_off = not on_cable and (is_flat or (is_idle and bool(self._wake_pins)))
        return percent != self.percent or switching_off != self.switching_off

    def switch_off(self) -> None:
        """Enters deep sleep, which a press ends. A button that is stuck down is left out."""
        pins = map(machine.Pin, self._wake_pins)
        esp32.wake_on_gpio([pin for pin in pins if pin.value()], esp32.WAKEUP_ALL_LOW)
        machine.deepsleep()

    def _measure(self) -> None:
        microvolts = sum(self._adc.read_uv() for _ in range(_SAMPLES)) // _SAMPLES
        millivolts = microvolts * self._divider // 1000
        # The higher of two readings: a burst of sending pulls the voltage down for a moment.
        steady_mv, self._last_mv = max(millivolts, self._last_mv), millivolts
        percent = percent_at(steady_mv)
        if steady_mv < _NO_CELL_MV:
            self.percent = None
        elif self.percent is None or not 0 < percent - self.percent < _LEAST_RISE_PERCENT:
            self.percent = percent
