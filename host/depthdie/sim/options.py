"""The ways in which a simulated die can differ from a working, freshly flashed one."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

PanelState = Literal["fitted", "absent", "stuck"]
# "stuck" fails every send until the chip is reset, and "no-send" after that too.
WifiState = Literal["working", "no-start", "stuck", "no-send"]
DEFAULT_CHANNEL = 6


@dataclass(frozen=True, kw_only=True)
class Setup:
    # What is on the flash.
    firmware: bool = True  # False installs none: a new die is then a blank board.
    source: bool = False  # Installs the firmware's source, not shrunk or compiled.
    files: Mapping[str, bytes | str] = field(default_factory=dict)  # Written after the firmware.
    flash_blocks: int | None = None  # Of 4 KiB, for a new flash. The default is the chip's.
    flash_full: bool = False  # A file called `filler` takes every free block.
    erase_ms: int = 45  # Typical for the Pico's flash chip; 400 is its worst.
    cut_at: int | None = None  # As `SimDie.cut_at`, counted from the first power-on.
    cut_halfway: bool = False

    # The board.
    version: tuple[int, int, int] = (1, 29, 0)  # What MicroPython claims to be.
    unique_id: bytes | None = None
    # Two dice with the same seed draw the same id.
    seed: str | None = None  # For all random numbers. The default is the state folder and number.
    ticks_start_ms: int = 0  # The clock at each boot. It wraps at 2**30.
    stuck: tuple[str, ...] = ()  # Buttons that are down from the start, until released.
    battery: int | None = 100  # In percent, on a board that can measure it. None: no cell.
    usb_power: bool | None = None  # By default, only a wired board with a power chip has it.
    computing: bool = False  # The firmware's computing takes time. It needs MicroPython.

    # The radio. In a simulator with `radio`, a die polls unless this says otherwise.
    radio: Literal["poll", "always", "bridge", "off"] | None = None
    key: bytes = b"a simulated key."
    channel: int = DEFAULT_CHANNEL
    wifi: WifiState = "working"

    # The panel. "stuck" holds an I2C line low, so that every transfer times out.
    panel: PanelState = "fitted"
    panel_address: int = 0x3C
    controller: str | None = None  # Fitted in place of the one that the board's file names.
