"""Chooses the ports to install on, and puts MicroPython on blank boards first."""

import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from depthdie.boards import Board, usb_ids
from depthdie.chips import CHIPS
from depthdie.errors import Refusal
from depthdie.install import micropython, uf2
from depthdie.install.conversation import Conversation
from depthdie.install.system import System
from depthdie.link.ports import PortError, close_serial, open_serial

APPEAR_SECONDS = 30.0
BRIDGE_SECONDS = 1.0  # A bridge answers at once.
_POLL_SECONDS = 0.2


def attached_ports(
    system: System, board: Board, every: bool, for_bridge: bool, say: Callable[[str], None]
) -> list[str]:
    bridges = [] if for_bridge else _bridges(system, board)
    for port in bridges:
        say(f"{port} is left out: it is the bridge. --bridge updates it.")
    ports = [port for port in system.ports_with(usb_ids() | set(board.usb)) if port not in bridges]
    blank = _blank_board_advice(system, board)
    if bridges and not ports and not blank:
        raise Refusal("Only the bridge is attached. A die is flashed by cable: plug it in.")
    if not ports:
        raise Refusal(
            blank
            or "No board is attached: `depthdie doctor` finds out why. A new one needs MicroPython "
            f"first. {micropython.how_to_get(board)}"
        )
    if every:
        if blank:
            say(blank)
        alike = _same_usb_id(system, board, ports, say)
        if not alike:
            raise Refusal(f"No attached board has the USB id of a {board.name}. Check --board.")
        return alike
    if blank:
        raise Refusal(f"{blank} To install on {' or '.join(ports)} instead, name it with --port.")
    if len(ports) > 1:
        or_all = "" if for_bridge else ", or give --all if every one is wired as this board"
        raise Refusal(
            f"{len(ports)} boards are attached: {', '.join(ports)}. Choose with --port{or_all}."
        )
    return ports


def _bridges(system: System, board: Board) -> list[str]:
    """A bridge has a die's USB id, so each board that could be one is asked."""
    ids = {usb_id for chip in CHIPS.values() if chip.has_radio for usb_id in chip.usb}
    ports = system.ports_with(ids.union(board.usb) if board.has_radio else ids)
    return [port for port in ports if _is_bridge(port)]


def _is_bridge(name: str) -> bool:
    with suppress(PortError, OSError):  # The install says what is wrong with such a port.
        port = open_serial(name)
        try:
            conversation = Conversation(port)
            conversation.greet(BRIDGE_SECONDS)
            return conversation.bridge is not None
        finally:
            close_serial(port)
    return False


def _same_usb_id(
    system: System, board: Board, ports: Sequence[str], say: Callable[[str], None]
) -> list[str]:
    """The ports with this board's USB id, so that --all gives a Feather no Pico's wiring."""
    alike = system.ports_with(set(board.usb))
    for port in ports:
        if port not in alike:
            say(f"{port} is left out: it is no {board.name}, by its USB id. --port overrules that.")
    return [port for port in ports if port in alike]


def _blank_board_advice(system: System, board: Board) -> str:
    """What to do about a board that is in its bootloader; empty if there is none."""
    drives = uf2.bootloader_drives(system)
    if not drives or board.chip == "esp32c3":
        return ""
    # The chip is known now, so only its builds are worth naming.
    is_rp2350 = drives[0].chip == "RP2350"
    builds = [build for build in board.builds if ("PICO2" in build) == is_rp2350]
    return (
        f"The {drives[0].chip} board at {drives[0].path} is in its bootloader, waiting for "
        f"MicroPython. Get {micropython.which_file(board, builds)}, and run this again with "
        "--uf2 FILE."
    )


def ports_after_uf2(
    system: System,
    board: Board,
    file: Path,
    named: Sequence[str],
    every: bool,
    say: Callable[[str], None],
) -> list[str]:
    """Copies MicroPython to the boards that are in their bootloader, and waits for their ports."""
    if board.chip == "esp32c3":
        raise Refusal(f"An ESP32-C3 takes no UF2 file. {micropython.how_to_get(board)}")
    image = uf2.read_image(file)
    drives = uf2.bootloader_drives(system)
    if not drives:
        raise Refusal(
            "No drive called RPI-RP2 or RP2350 is mounted. Hold the board's BOOTSEL button while "
            "you plug it in, open the drive that appears, and run this again. If the board has "
            "MicroPython already, leave out --uf2."
        )
    if len(drives) > 1 and not every:
        where = ", ".join(str(drive.path) for drive in drives)
        raise Refusal(f"{len(drives)} boards are waiting: {where}. Unplug some, or give --all.")
    for drive in drives:
        uf2.check_fits(image, drive)
    ids = usb_ids() | set(board.usb)
    before = system.ports_with(ids)
    for drive in drives:
        say(f"Copying {file.name} to {drive.path}...")
        uf2.copy_image(image, drive)
    deadline = time.monotonic() + APPEAR_SECONDS
    while True:
        new = list(named) or [port for port in system.ports_with(ids) if port not in before]
        is_late = time.monotonic() > deadline
        # A new port may not open at once: udev sets its group, and ModemManager may hold it.
        if new and (is_late or (len(new) >= len(drives) and all(map(_opens, new)))):
            return new + _same_usb_id(system, board, before, say) if every else new
        if is_late:
            raise Refusal(
                f"{file.name} was copied, but no port appeared in {APPEAR_SECONDS:.0f} seconds. "
                "Unplug the board, plug it in and run this again without --uf2."
            )
        time.sleep(_POLL_SECONDS)


def await_port(port: str) -> None:
    """Waits until the port opens: it goes away for a moment when its board restarts."""
    deadline = time.monotonic() + APPEAR_SECONDS
    while not _opens(port):
        if time.monotonic() > deadline:
            raise Refusal(
                f"MicroPython was written, but {port} did not come back in {APPEAR_SECONDS:.0f} "
                "seconds. Unplug the board, plug it in and run this again without --bin."
            )
        time.sleep(_POLL_SECONDS)


def _opens(port: str) -> bool:
    try:
        close_serial(open_serial(port))
    except PortError:
        return False
    return True
