"""The host's end of a die's USB cable: a pseudo-terminal, or a loopback socket."""

import contextlib
import os
import socket
import sys

# About what a kernel and a board's USB stack hold for a program that has stopped reading.
UNREAD_BYTES = 4000


class SimPort:
    name: str  # What to give pyserial. It never changes.

    def __init__(self) -> None:
        self._unsent = b""

    def input_descriptors(self) -> list[int]:
        """The descriptors to wait on for input."""
        raise NotImplementedError

    def read(self, size: int) -> bytes:
        """What the host has written, without waiting."""
        raise NotImplementedError

    def write(self, data: bytes = b"") -> None:
        """Never waits: what the system won't take yet is sent by a later call."""
        self._unsent += data
        if self._unsent:
            self._unsent = self._unsent[self._send(self._unsent) :]

    @property
    def has_unsent_output(self) -> bool:
        return bool(self._unsent)

    def room(self) -> int:
        """How much more the die can write before it must wait for the host to read."""
        self.write()
        return max(0, UNREAD_BYTES - len(self._unsent) - self._unread())

    def close(self) -> None:
        raise NotImplementedError

    def _send(self, data: bytes) -> int:
        raise NotImplementedError

    def _unread(self) -> int:
        return 0


class SocketPort(SimPort):
    """Serves one host at a time, as a serial port does."""

    def __init__(self) -> None:
        super().__init__()
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._listener.setblocking(False)
        self._host: socket.socket | None = None
        self.name = f"socket://127.0.0.1:{self._listener.getsockname()[1]}"

    def input_descriptors(self) -> list[int]:
        return [end.fileno() for end in (self._listener, self._host) if end]

    def read(self, size: int) -> bytes:
        # Read the current host's bytes, up to its disconnection, before accepting another.
        data = self._receive(size)
        if not data:
            self._accept()
            data = self._receive(size)
        return data

    def close(self) -> None:
        self._hang_up()
        self._listener.close()

    def _accept(self) -> None:
        try:
            caller, _ = self._listener.accept()
        except OSError:
            return
        if self._host:
            caller.close()
            return
        caller.setblocking(False)
        caller.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        caller.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, UNREAD_BYTES)
        self._host = caller

    def _receive(self, size: int) -> bytes:
        try:
            if self._host and (data := self._host.recv(size)):
                return data
        except BlockingIOError:
            return b""
        except OSError:
            pass
        self._hang_up()
        return b""

    def _send(self, data: bytes) -> int:
        try:
            return self._host.send(data) if self._host else len(data)
        except BlockingIOError:
            return 0
        except OSError:
            return len(data)

    def _hang_up(self) -> None:
        if self._host:
            self._host.close()
        self._host, self._unsent = None, b""


if sys.platform != "win32":
    import fcntl
    import select
    import termios
    import tty

    class PtyPort(SimPort):
        """Keeps the host's side open too, so that it stays raw, with no echo, between hosts."""

        def __init__(self) -> None:
            super().__init__()
            self._master, self._slave = os.openpty()
            self._read_ahead = b""
            self._queued = self._in_transit = 0
            tty.setraw(self._slave)
            os.set_blocking(self._master, False)
            self.name = os.ttyname(self._slave)

        def input_descriptors(self) -> list[int]:
            return [self._master]

        def read(self, size: int) -> bytes:
            data, self._read_ahead = self._read_ahead, b""
            with contextlib.suppress(BlockingIOError):
                data += os.read(self._master, size)
            return data

        def room(self) -> int:
            if room := super().room():
                return room
            if self._is_open_elsewhere():
                return 0
            termios.tcflush(self._slave, termios.TCIFLUSH)  # Nobody will read these bytes.
            self._unsent = b""
            return UNREAD_BYTES

        def close(self) -> None:
            os.close(self._master)
            os.close(self._slave)

        def _send(self, data: bytes) -> int:
            try:
                sent = os.write(self._master, data)
            except BlockingIOError:
                return 0
            self._in_transit += sent
            return sent

        def _unread(self) -> int:
            """Counts the bytes that the host has not read, even those not yet in the queue."""
            was_empty = not select.select([self._slave], [], [], 0)[0]  # Updates the queue.
            count = fcntl.ioctl(self._slave, termios.FIONREAD, bytes(4))
            queued = int.from_bytes(count, sys.byteorder)
            arrived, self._queued = queued - self._queued, queued
            is_being_read = was_empty or arrived < 0
            self._in_transit = 0 if is_being_read else max(0, self._in_transit - arrived)
            return queued + self._in_transit

        def _is_open_elsewhere(self) -> bool:
            """Closes the slave briefly. If nobody else has it open, the master's read fails."""
            settings = termios.tcgetattr(self._slave)
            fcntl.ioctl(self._slave, termios.TIOCNXCL)  # Exclusive mode would stop us reopening it.
            os.close(self._slave)
            is_open = False
            try:
                while data := os.read(self._master, UNREAD_BYTES):
                    self._read_ahead = (self._read_ahead + data)[-16 * UNREAD_BYTES :]
            except OSError as error:
                is_open = isinstance(error, BlockingIOError)
            self._slave = os.open(self.name, os.O_RDWR | os.O_NOCTTY)
            if not is_open:
                termios.tcsetattr(self._slave, termios.TCSANOW, settings)
            return is_open


def open_port(as_socket: bool) -> SimPort:
    if sys.platform != "win32" and not as_socket:
        with contextlib.suppress(OSError):  # Some containers have no pseudo-terminals.
            return PtyPort()
    return SocketPort()
