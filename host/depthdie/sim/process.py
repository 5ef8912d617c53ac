"""Starts the process that is a die's microcontroller, and exchanges messages with it."""

import contextlib
import json
import os
import select
import signal
import struct
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any, NamedTuple

from depthdie.sim.guest import ipc

# Objects and heap blocks are twice the size on a 64-bit build.
HEAP_SCALE = 2
_OWN_HEAP_BYTES = 400_000  # For the simulator's own modules. The rest is filled at boot.
_HERE = Path(__file__).resolve().parent
_HEADER = struct.Struct(ipc.REPORT)
_ON_MICROPYTHON = """import sys
sys.path[:] = [""]
from guest.on_micropython import main
main()"""
_ON_CPYTHON = """import sys
sys.path.append(sys.argv[1])
from depthdie.sim.guest.on_cpython import main
main()"""


class ProcessReport(NamedTuple):
    kind: int
    now_us: int
    payload: bytes


class Launcher:
    """Starts dice on one interpreter. None of them outlives the simulator, however it ends."""

    def __init__(self, micropython: Path | None) -> None:
        self._micropython = micropython
        self.loads_mpy = micropython is not None
        self._reaper: subprocess.Popen[bytes] | None = None
        # A waiting die ends when its pipe closes, but one in an endless loop would not notice.
        # So the dice join the process group of a shell that kills the group when we are gone.
        if sys.platform != "win32":
            self._reaper = subprocess.Popen(
                ["/bin/sh", "-c", "read line; kill -s KILL -- -$$"],
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                process_group=0,
            )

    def start(self, config: dict[str, Any], image: Path) -> "DieProcess":
        if self._micropython:
            heap = f"heapsize={config['heap_bytes'] + _OWN_HEAP_BYTES}"
            command = [str(self._micropython), "-X", heap, "-c", _ON_MICROPYTHON]
        else:
            command = [sys.executable, "-P", "-c", _ON_CPYTHON, str(_HERE.parents[1])]
        process = DieProcess(command, self._reaper.pid if self._reaper else None)
        process.grant(config, os.fsencode(image))
        return process

    def close(self) -> None:
        if self._reaper:
            self._reaper.communicate()


class DieProcess:
    def __init__(self, command: list[str], group: int | None) -> None:
        self._errors = tempfile.TemporaryFile()  # noqa: SIM115
        self._child = subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._errors,
            cwd=_HERE,
            # Out of reach of the terminal's Ctrl-C, which is for the simulator to act on.
            process_group=group,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        assert self._child.stdin and self._child.stdout
        self._to, self._from = self._child.stdin, self._child.stdout
        self._received = bytearray()

    def grant(self, fields: dict[str, Any], data: bytes) -> None:
        text = json.dumps(fields).encode()
        with contextlib.suppress(OSError):  # If it has ended, `receive` says why.
            self._to.write(struct.pack(ipc.GRANT, len(text), len(data)) + text + data)
            self._to.flush()

    def receive(self, timeout_s: float) -> ProcessReport | None:
        """The next report, or None after `timeout_s`. Raises EOFError if the process has ended."""
        while True:
            if len(self._received) >= _HEADER.size:
                kind, now_us, size = _HEADER.unpack_from(self._received)
                if len(self._received) >= (end := _HEADER.size + size):
                    payload = bytes(self._received[_HEADER.size : end])
                    del self._received[:end]
                    return ProcessReport(kind, now_us, payload)
            # Windows can't wait on a pipe for a limited time.
            if sys.platform != "win32" and not select.select([self._from], [], [], timeout_s)[0]:
                return None
            if not (data := os.read(self._from.fileno(), 1 << 16)):
                status = self._child.wait()
                self._errors.seek(0)
                stderr = self._errors.read().decode(errors="replace").strip()
                raise EOFError(f"the interpreter ended with status {status}: {stderr}")
            self._received += data

    def interrupt(self) -> None:
        self._child.send_signal(signal.SIGINT)

    def kill(self) -> None:
        self._child.kill()
        self._child.wait()
        for file in (self._to, self._from, self._errors):
            with contextlib.suppress(OSError):
                file.close()
