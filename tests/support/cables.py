"""pyserial ports with what a pseudo-terminal lacks: they can vanish, and they have DTR and RTS."""

import select
import time

import serial

_RealPort = serial.Serial


def pulled_when(monkeypatch, is_out):
    """Ports opened from now on fail as USB ones do, once `is_out(bytes_written)` is true."""

    class Port(_RealPort):
        written = 0

        def _check(self):
            if is_out(self.written):
                raise serial.SerialException("device disconnected")

        @property
        def in_waiting(self):
            self._check()
            return super().in_waiting

        def read(self, size=1):
            deadline = time.monotonic() + self.timeout
            self._check()
            while time.monotonic() < deadline and not select.select([self.fd], [], [], 0.005)[0]:
                self._check()
            return super().read(size) if self.in_waiting else b""

        def write(self, data):
            self._check()
            size = next((n for n in range(len(data)) if is_out(self.written + n)), len(data))
            self.written += super().write(data[:size])
            self._check()
            return size

    monkeypatch.setattr(serial, "Serial", Port)


class Tap:
    """Records what the host writes, and each state of (DTR, RTS), on every port that it opens."""

    def __init__(self, monkeypatch):
        self.written = b""
        self.lines = []
        self.timeouts = set()
        tap = self

        class Port(_RealPort):
            def open(self):
                tap.lines.append((True, True))  # The system raises both.
                super().open()

            def close(self):
                if self.is_open:  # As Windows does it: DTR first.
                    tap.lines += [(False, tap.lines[-1][1]), (False, False)]
                super().close()

            def _update_dtr_state(self):
                tap.lines.append((self.dtr, tap.lines[-1][1]))

            def _update_rts_state(self):
                tap.lines.append((tap.lines[-1][0], self.rts))

            def read(self, size=1):
                tap.timeouts.add(self.timeout)
                return super().read(size)

            def write(self, data):
                tap.written += data
                tap.timeouts.add(self.write_timeout)
                return super().write(data)

        monkeypatch.setattr(serial, "Serial", Port)


def type_at(die, data):
    """As a terminal program would, which then closes the port."""
    with _RealPort(die.port, timeout=0) as port:
        port.write(data)
        die.wait(0)
        # One read may return only a part, but an empty read means that nothing is on its way.
        return b"".join(iter(lambda: port.read(4096), b""))
