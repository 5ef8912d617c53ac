"""Serial ports: finding them, opening them without a reset, and never waiting on one."""

import errno
import os
import queue
import sys
import threading
import time
from collections.abc import Callable, Iterable
from contextlib import suppress

import serial

from depthdie.errors import Refusal
from depthdie.link.processes import holders

_BAUD = 115_200  # USB ignores it. It is not 1200, which sends some boards to their bootloader.
_READ_SECONDS = 1.0
_IDLE_READ_SECONDS = 1.5  # Longer than the time between pings, so an idle read seldom times out.
_WRITE_SECONDS = 2.0
_LINE_WAITS = (0.0005, 0.001, 0.002, 0.008, 0.016, 0.032)  # Seconds. A prompt has no line end.
_UNHURRIED_WAITS = (0.032, 0.064)
_MAX_WAITING_WRITES = 64
_WINDOWS_DEVICE = "\\\\.\\"  # pyserial adds it where it is needed.


class PortError(Refusal):
    """`cause` is "missing", "permission", "busy" or "other"."""

    def __init__(self, cause: str, message: str) -> None:
        super().__init__(message)
        self.cause = cause


def board_ports(usb_ids: set[tuple[int, int]]) -> list[str]:
    from serial.tools import list_ports

    return sorted(port.device for port in list_ports.comports() if (port.vid, port.pid) in usb_ids)


def device_of(port: str, platform: str = sys.platform) -> str:
    """One name for a port, whether it is given as com3 or through /dev/serial/by-id."""
    if platform == "win32":  # To look a COM port up as a file is to open and close it.
        return port.removeprefix(_WINDOWS_DEVICE).upper()
    return os.path.realpath(port) if os.path.exists(port) else port


def distinct_ports(ports: Iterable[str], platform: str = sys.platform) -> list[str]:
    """Each port once, and with no prefix: on Windows, mpremote takes a name for a pattern."""
    return list({device_of(p, platform): p.removeprefix(_WINDOWS_DEVICE) for p in ports}.values())


def open_serial(name: str, timeout: float = _READ_SECONDS) -> serial.Serial:
    """DTR and RTS both stay high, as pyserial sets them: RTS alone resets an ESP32."""
    try:
        return serial.serial_for_url(
            name, _BAUD, timeout=timeout, write_timeout=_WRITE_SECONDS, exclusive=True
        )
    except (OSError, ValueError) as error:
        raise _explained(name, error) from error


def close_serial(port: serial.Serial) -> None:
    """RTS goes low before DTR. Windows would do it the other way round, and reset an ESP32."""
    with suppress(Exception):  # A pseudo-terminal has no such lines, nor has a pulled cable.
        port.rts = False
        port.dtr = False
    with suppress(OSError):
        port.close()


def _explained(name: str, error: Exception) -> PortError:
    number, text = getattr(error, "errno", None), str(error)
    # On Windows pyserial gives only text, and a port in use reads as a PermissionError.
    if number in (errno.EBUSY, errno.EAGAIN) or "PermissionError(13" in text:
        who = "".join(f", `{one.command}` (process {one.pid})" for one in holders(device_of(name)))
        return PortError("busy", f"{name} is in use by another program{who}. Close that one.")
    if number in (errno.EACCES, errno.EPERM):
        return PortError("permission", f"You may not open {name}. `depthdie doctor` has the cure.")
    if number in (errno.ENOENT, errno.ENODEV, errno.ENXIO) or "FileNotFoundError" in text:
        return PortError("missing", f"There is no port {name}. Check its name and the cable.")
    return PortError("other", f"{name} can't be opened as a serial port ({text}). Check its name.")


class Port:
    """An open port with a thread for each direction, which works on Windows too.

    `deliver` gets the port and its bytes, and then None once the port has gone.
    """

    def __init__(self, name: str, deliver: Callable[["Port", bytes | None], None]) -> None:
        self.name = name
        self._serial = open_serial(name, _IDLE_READ_SECONDS)
        self._deliver = deliver
        self._unhurried = False
        self._writes: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        self._closing = False
        self._threads = [
            threading.Thread(target=work, daemon=True) for work in (self._read, self._write)
        ]
        for thread in self._threads:
            thread.start()

    def send(self, data: bytes, unhurried: bool = False) -> None:
        """With `unhurried`, the answer is delivered a little later, for less CPU time."""
        self._unhurried = unhurried
        # A die that has stopped reading misses some lines. The protocol sends them again.
        if self._writes.qsize() < _MAX_WAITING_WRITES:
            self._writes.put(data)

    def close(self) -> None:
        self._closing = True
        self._writes.put(None)
        for cancel in ("cancel_read", "cancel_write"):
            with suppress(AttributeError, OSError):  # A socket has neither.
                getattr(self._serial, cancel)()
        if not hasattr(self._serial, "cancel_read"):
            close_serial(self._serial)
        for thread in self._threads:
            thread.join(_WRITE_SECONDS)
        close_serial(self._serial)

    def _read(self) -> None:
        try:
            while not self._closing:
                if first := self._serial.read(1):
                    self._deliver(self, self._rest_of_line(first))
        except (OSError, TypeError, ValueError, AttributeError):  # pyserial's ways to say "closed".
            self._deliver(self, None)

    def _rest_of_line(self, data: bytes) -> bytes:
        """A die sends byte by byte. The waits grow, so that a long line takes few wake-ups."""
        waits, self._unhurried = _UNHURRIED_WAITS if self._unhurried else _LINE_WAITS, False
        for seconds in waits:
            time.sleep(seconds)
            data += self._read_waiting()
            if data.endswith(b"\n"):
                break
        return data

    def _read_waiting(self) -> bytes:
        if not self.name.startswith("socket://"):
            return self._serial.read(self._serial.in_waiting)
        # A socket's `in_waiting` is at most 1, and byte by byte is too slow for a bridge.
        self._serial.timeout = 0
        data = self._serial.read(4096)
        self._serial.timeout = _IDLE_READ_SECONDS
        return data

    def _write(self) -> None:
        while (data := self._writes.get()) and not self._closing:
            try:
                self._serial.write(data)
            except serial.SerialTimeoutException:
                pass
            except (OSError, TypeError, ValueError, AttributeError):
                self._deliver(self, None)
                return
