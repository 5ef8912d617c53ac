"""The host's end of a die's USB cable: a pseudo-terminal, or a loopback socket."""

import contextlib
import os
import socket
import sys

# About what a kernel and a board's USB stack hold for a program that has stopped reading.
UNREAD_BYTES = 4000


class Port:
    name: str  # What to give pyserial. It never changes.

    def __init__(self) -> None:
        self._unsent = b""

    def watched(self) -> list[int]:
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
    def is_behind(self) -> bool:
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


class SocketPort(Port):
    """Serves one host at a time, as a serial port does."""

    def __init__(self) -> None:
        super().__init__()
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._listener.setblocking(False)
        self._host: socket.socket | None = None
        self.name = f"socket://127.0.0.1:{self._listener.getsockname()[1]}"

    def watched(self) -> list[int]:
        return [end.fileno() for end in (self._listener, self._host) if end]

    def read(self, size: int) -> bytes:
        # The last host's final bytes, and its leaving, come before the next one is let in.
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

    class PtyPort(Port):
        """Keeps the host's side open too, so that it stays raw and silent between hosts."""

        def __init__(self) -> None:
            super().__init__()
            self._ours, self._theirs = os.openpty()
            self._early = b""
            self._queued = self._on_the_way = 0
            tty.setraw(self._theirs)
            os.set_blocking(self._ours, False)
            self.name = os.ttyname(self._theirs)

        def watched(self) -> list[int]:
            return [self._ours]

        def read(self, size: int) -> bytes:
            data, self._early = self._early, b""
            with contextlib.suppress(BlockingIOError):
                data += os.read(self._ours, size)
            return data

        def room(self) -> int:
            if room := super().room():
                return room
            if self._is_open_elsewhere():
                return 0
            termios.tcflush(self._theirs, termios.TCIFLUSH)  # A closed port holds nobody up.
            self._unsent = b""
            return UNREAD_BYTES

        def close(self) -> None:
            os.close(self._ours)
            os.close(self._theirs)

        def _send(self, data: bytes) -> int:
            try:
                sent = os.write(self._ours, data)
            except BlockingIOError:
                return 0
            self._on_the_way += sent
            return sent

        def _unread(self) -> int:
            """On a busy machine the kernel is slow to queue what was written, so count that too."""
            was_empty = not select.select([self._theirs], [], [], 0)[0]  # This makes it catch up.
            count = fcntl.ioctl(self._theirs, termios.FIONREAD, bytes(4))
            queued = int.from_bytes(count, sys.byteorder)
            arrived, self._queued = queued - self._queued, queued
            is_being_read = was_empty or arrived < 0
            self._on_the_way = 0 if is_being_read else max(0, self._on_the_way - arrived)
            return queued + self._on_the_way

        def _is_open_elsewhere(self) -> bool:
            """Lets go for a moment: with no other holder, our side then reads as hung up."""
            settings = termios.tcgetattr(self._theirs)
            fcntl.ioctl(self._theirs, termios.TIOCNXCL)  # Or we might not get it back.
            os.close(self._theirs)
            is_open = False
            try:
                while data := os.read(self._ours, UNREAD_BYTES):
                    self._early = (self._early + data)[-16 * UNREAD_BYTES :]
            except OSError as error:
                is_open = isinstance(error, BlockingIOError)
            self._theirs = os.open(self.name, os.O_RDWR | os.O_NOCTTY)
            if not is_open:
                termios.tcsetattr(self._theirs, termios.TCSANOW, settings)
            return is_open


def open_port(as_socket: bool) -> Port:
    if sys.platform != "win32" and not as_socket:
        with contextlib.suppress(OSError):  # Some containers have no pseudo-terminals.
            return PtyPort()
    return SocketPort()
