"""The loop of a bridge: it joins the relay to the radio and to USB."""

import time

from die import hardware
from die.painter import PanelPainter
from die.radio.relay import Relay
from die.radio.wifi import BRIDGE_BUFFER_BYTES, Wifi
from die.start import show_fault
from die.views import PageView

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def run_bridge(board: str, config: "dict[str, Any]", painter: PanelPainter) -> None:
    """Runs until Ctrl-C, and starts again after a fault."""
    while True:
        painter.set_light(0, False, False)
        painter.show(PageView("Bridge", [("Channel", str(config["channel"]))]))
        painter.finish()
        try:
            _relay(board, config)
        except Exception as error:
            show_fault(painter, error, None, False)


def _relay(board: str, config: "dict[str, Any]") -> None:
    """A die has its receiver on while it waits, so each poll is answered before USB is served."""
    wifi, usb = Wifi(config["channel"], BRIDGE_BUFFER_BYTES), hardware.Usb()
    key = bytes.fromhex(config["key"])
    relay = Relay(hardware.hardware_id(), board, key, config["channel"])
    line = b""  # What is left of the line being sent.
    then = time.ticks_ms()
    while True:
        now = time.ticks_ms()
        relay.tick(time.ticks_diff(now, then))
        then = now
        if frame := wifi.receive():
            if reply := relay.hear_frame(frame):
                wifi.send(reply)
            continue
        has_input = usb.wait(0)
        if has_input:
            relay.hear_host(usb.read())
        if line or relay.to_host:
            line = line or relay.to_host.pop(0)
            line = line[usb.write(line) :]
        elif not has_input:
            time.sleep_ms(1)  # A wait on USB would last 10 ms.
