"""A Raspberry Pi Pico running real MicroPython, emulated. Times are emulated milliseconds.

Times run on across reboots. The CPU runs at 125 MHz, and each instruction's cycles are counted. It
is awake unless it waits in WFE or WFI. A flash stall counts as awake. The chip is in `board.mjs`,
which `emulator.mjs` runs under Node.js.
"""

import base64
import json
import os
import posixpath
import struct
import subprocess
import sys
import threading
import tty
from bisect import bisect_left
from pathlib import Path
from typing import NamedTuple

from littlefs import UserContext

from depthdie.sim.image import mount
from tests.pico.prepare import BOOT_ROM, RP2040JS

NANOS_PER_MS = 1_000_000
BLOCK_BYTES = 4096
PAGE_BYTES = 256
UNIQUE_ID = bytes.fromhex("e660d1ce00000001")


class Transfer(NamedTuple):
    """One I2C write to the panel, from the start of its address to the end of its last byte."""

    start: float
    end: float
    data: bytes


class Packet(NamedTuple):
    """Bytes that the board wrote to USB."""

    at: float
    data: bytes


class Counts(NamedTuple):
    """Totals since the emulator started. Subtract two readings for the time between them."""

    ms: float
    awake_ms: float
    wakes: int
    allocations: int | None  # Calls to the heap allocator; None for an image with no symbols.
    erases: int
    programs: int
    boots: int

    def __sub__(self, earlier):
        pairs = zip(self, earlier, strict=True)
        return Counts(*(None if now is None else now - then for now, then in pairs))

    @property
    def awake_share(self):
        return self.awake_ms / self.ms


class EmulatedPico:
    """The board, with buttons on GP10-12, a panel at I2C address 0x3C and USB serial at `port`.

    Its clock runs freely, never faster than the wall's. While `stepped` is true it moves only in
    `run_for`, as fast as it can, and the same calls from a `restore` on give the same run, if
    input comes from `send` and `play`. Step it for benchmarks and exact checks. Let it run freely
    for mpremote, pyserial and `depthdie`, and give them generous timeouts: a busy CPU runs about
    five times slower than the wall clock.

    `port` is a pseudo-terminal that stays open through resets and cuts. Output that nobody reads
    from it is dropped once its buffer is full, but stays in `usb_packets`. The buttons' pins rest
    high, and any other pin reads 0 until it is set. Any other I2C address gives EIO.
    """

    def __init__(self, image, *, stepped=False, unique_id=UNIQUE_ID):
        self._image = image
        self._transfers, self._packets = [], []
        self._lock = threading.Lock()
        # Keeping the slave open preserves the pty, and its raw mode, between its users.
        master, self._slave = os.openpty()
        tty.setraw(self._slave)
        os.set_blocking(master, False)
        self.port = os.ttyname(self._slave)
        settings = {
            "rp2040js": (RP2040JS / "node_modules/rp2040js/dist/esm/index.js").as_uri(),
            "bootRom": str(BOOT_ROM),
            "pty": master,
            "allocatorAddresses": image.allocator_addresses,
            "uniqueId": list(unique_id),
        }
        self._process = subprocess.Popen(
            ["node", Path(__file__).with_name("emulator.mjs"), json.dumps(settings)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            pass_fds=[master],
            text=True,
        )
        os.close(master)
        self.restore(image.flash)
        self.stepped = stepped

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def close(self):
        self._process.kill()
        self._process.communicate()
        os.close(self._slave)

    @property
    def stepped(self):
        return self._stepped

    @stepped.setter
    def stepped(self, stepped):
        self._ask("stepped", stepped)
        self._stepped = stepped

    @property
    def now(self):
        return self._ask("status")["now"] / NANOS_PER_MS

    @property
    def booted_at(self):
        return self._ask("status")["bootedAt"] / NANOS_PER_MS

    @property
    def counts(self):
        return self._counts_in(self._ask("status"))

    def _counts_in(self, status):
        counts = status["counts"]
        if not self._image.allocator_addresses:
            counts["allocations"] = None
        return Counts(status["now"] / NANOS_PER_MS, counts.pop("awake") / NANOS_PER_MS, **counts)

    @property
    def largest_allocation(self):
        """The most bytes asked of the heap at once since the boot. It needs our symbols."""
        return self._ask("largestAllocation")["result"]

    def run_for(self, ms):
        """Return when this much time has passed on the board, with what was counted in it."""
        before = self.counts
        return self._counts_in(self._ask("run", round(ms * NANOS_PER_MS))) - before

    def set_level(self, pin, level):
        self._ask("level", {"pin": pin, "level": bool(level)})

    def play(self, edges):
        """Schedule (ms from now, pin, level) changes, and return the time that they count from."""
        timed = [(round(ms * NANOS_PER_MS), pin, bool(level)) for ms, pin, level in edges]
        return self._ask("edges", timed)["now"] / NANOS_PER_MS

    def press(self, pin, hold_ms=60, rest_ms=60):
        """Press and release a button that shorts to ground. Returns the time of the first edge."""
        pressed_at = self.play([(0, pin, 0), (hold_ms, pin, 1)])
        self.run_for(hold_ms + rest_ms)
        return pressed_at

    def i2c_transfers(self, since=0):
        self._ask("status")
        return self._transfers[bisect_left(self._transfers, (since,)) :]

    def usb_packets(self, since=0):
        """What the board wrote, whether or not anyone read it from `port`."""
        self._ask("status")
        return self._packets[bisect_left(self._packets, (since,)) :]

    def usb_output(self, since=0):
        return b"".join(packet.data for packet in self.usb_packets(since))

    def send(self, data):
        """Send bytes over USB at this very moment, which a write to `port` can't promise."""
        self._ask("send", list(data))

    def mpremote(self, *arguments):
        """Run the real mpremote on `port`, and return what it printed."""
        assert not self.stepped, "mpremote needs the clock to run: set stepped = False"
        command = [sys.executable, "-m", "mpremote", "connect", self.port, *arguments]
        done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True)
        assert done.returncode == 0, f"mpremote failed:\n{done.stdout}{done.stderr}"
        return done.stdout

    def cut(self):
        """Lose power at once, leaving any flash operation half done, and start to boot again."""
        self._ask("cut")

    def cut_at_flash_operation(self, number, *, torn=False):
        """Cut just before the number-th erase or program from now, or halfway if `torn`."""
        assert number >= 1, "the next operation is number 1"
        self._ask("planCut", {"countdown": number, "torn": torn})

    def snapshot(self):
        """The whole flash: MicroPython and its files."""
        return base64.b64decode(self._ask("snapshot")["result"])

    def restore(self, snapshot):
        """Start to boot from a snapshot. Edges and cuts that were still to come are dropped."""
        self._ask("load", base64.b64encode(snapshot).decode())

    def files(self):
        """{path: bytes} of the board's littlefs, read without disturbing its program."""
        volume = _mount(self.snapshot())
        found = {}
        for folder, _, names in volume.walk("/"):
            for name in names:
                path = f"{folder}/{name}".lstrip("/")
                with volume.open(path, "rb") as file:
                    found[path] = file.read()
        return found

    def put_files(self, files):
        """Write {path: bytes} straight into the board's littlefs, and start to boot."""
        flash = self.snapshot()
        volume = _mount(flash)
        for path, content in files.items():
            volume.makedirs(posixpath.dirname(path), exist_ok=True)
            with volume.open(path, "wb") as file:
                file.write(content)
        blocks = volume.context.buffer
        self.restore(flash[: -len(blocks)] + blocks)

    def _ask(self, command, argument=None):
        with self._lock:
            print(json.dumps([command, argument]), file=self._process.stdin, flush=True)
            line = self._process.stdout.readline()
            if not line:
                raise RuntimeError("The emulator stopped: its reason is on stderr.")
            status = json.loads(line)
            for start, end, data in status["i2c"]:
                transfer = Transfer(start / NANOS_PER_MS, end / NANOS_PER_MS, bytes(data))
                self._transfers.append(transfer)
            for at, data in status["usb"]:
                self._packets.append(Packet(at / NANOS_PER_MS, bytes(data)))
            return status


def _mount(flash):
    """littlefs ends where flash does, and its superblock says how many blocks it has."""
    for offset in range(0, len(flash), BLOCK_BYTES):
        magic, block_count = struct.unpack_from("<8x8s12xI", flash, offset)
        if magic == b"littlefs":
            context = UserContext(block_count * BLOCK_BYTES)
            context.buffer[:] = flash[-block_count * BLOCK_BYTES :]
            return mount(context, block_count, PAGE_BYTES, formats=False)
    raise LookupError("The flash has no littlefs yet: let the board boot first.")
