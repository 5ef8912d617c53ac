"""The firmware on an emulated Pico, as a player and a host meet it."""

from contextlib import contextmanager

from depthdie.boards import load_board
from depthdie.bundle import die_files
from depthdie.encounter.store import Store
from depthdie.install.compiler import compiled
from depthdie.link.hub import Hub
from depthdie.sim.buttons import Edge
from depthdie.sim.controllers import SSD1306
from depthdie.sim.die import HOLD_OK_MS, TAP_MS
from shared_rules.wire.line import decode, encode
from shared_rules.wire.messages import EVERY_DIE
from tests.pico.board import EmulatedPico

BOARD = load_board("pico")
FORMAT_MS = 300  # Long enough for a new board to format its flash and bring up USB.
REST_MS = 100
SETTLED_MS = 1200  # After a press: the move has settled, and is saved.
# Presses that use each page, on a die with a square. They leave the screen flipped.
MENU_TOUR = [
    "hold-ok ok up hold-ok",  # Float
    "hold-ok down ok down ok",  # Flanks
    "hold-ok down down ok down ok up ok up up ok ok hold-ok",  # Blast
    "hold-ok down down down ok down ok up ok",  # Ruler
    "hold-ok up up ok up ok down ok up hold-ok",  # Mapless
    "hold-ok up up up up up ok ok",  # About
    "hold-ok up up up up up up ok up hold-ok",  # Rules
    "hold-ok up up up ok up ok",  # Con
    "hold-ok up up up up ok down ok",  # Brightness
    "down hold-ok up ok",  # Take back
    "hold-ok down down down down down ok",  # Flip screen
]
MPY_FORMAT = 6
_HOST_STEP_MS = 20
_PATIENCE_MS = 20_000


def source_files():
    return die_files(BOARD.die_config())


def compiled_files(extra_sources=None):
    """As `depthdie flash` leaves them on a board."""
    return compiled(source_files() | (extra_sources or {}), MPY_FORMAT)


@contextmanager
def installed(image, files, kind=None):
    """A die that has booted from these files. It must have no fault to report at the end."""
    with EmulatedPico(image, stepped=True) as pico:
        pico.run_for(FORMAT_MS)
        pico.put_files(files)
        die = (kind or PicoDie)(pico)
        die.await_boot()
        yield die
        die.check_no_fault()


def tap(button, at_ms=0):
    name, down_ms = ("ok", HOLD_OK_MS) if button == "hold-ok" else (button, TAP_MS)
    return [Edge(at_ms, name, True), Edge(at_ms + down_ms, name, False)]


class PicoDie:
    """`host` is the real one's state machine, run on the board's clock while it is connected."""

    def __init__(self, pico):
        self.pico = pico
        self.host = None
        self.lines_from_host = []
        self._store = None
        self._packets_heard = 0
        self._said = b""
        self._panel = SSD1306()
        self._transfers_shown = 0

    def cut(self):
        """Loses power, and boots again. A restart forgets faults, so they are asked for first."""
        self.check_no_fault()
        self.pico.cut()
        self.frames()
        self._panel = SSD1306()
        self.await_boot()

    def await_boot(self):
        self.wait(FORMAT_MS)
        self.hello()

    def check_no_fault(self):
        faults = self.hello()["faults"]
        assert not faults, f"The die reports {faults}."

    def connect(self, encounter):
        self._store = Store(encounter)
        self.host = Hub(self._store, self._send_for_host)
        self.host.attach(self.pico.port)
        self.sync()

    def disconnect(self):
        self._store.close()
        self.host = None

    def sync(self):
        """Runs until the host and the die agree, as `depthdie sync --once` does."""
        self.host.hurry = True
        for _ in range(_PATIENCE_MS // REST_MS):
            self.wait(REST_MS)
            if self.host.has_die(self.pico.port) and self.host.in_step:
                self.host.hurry = False
                return
        raise TimeoutError(f"The die is not in step. It shows\n{self.screen().braille()}")

    def _send_for_host(self, _port, data):
        self.lines_from_host += data.splitlines(keepends=True)
        self.send(data)

    def send(self, data):
        self.pico.send(data)

    def wait(self, ms):
        for done in range(0, round(ms), _HOST_STEP_MS):
            said = self._exchange(min(_HOST_STEP_MS, ms - done))
            self._said += said
            if self.host:
                seconds = self.pico.now / 1000
                self.host.receive(self.pico.port, said, seconds)
                self.host.tick(seconds)

    def _exchange(self, ms):
        """Runs for a while, and returns the bytes that have come for the host."""
        self.pico.run_for(ms)
        packets = self.pico.usb_packets()[self._packets_heard :]
        self._packets_heard += len(packets)
        return b"".join(data for _, data in packets)

    def play(self, edges):
        """Schedules button edges, and returns the time that they count from."""
        return self.pico.play([(ms, BOARD.buttons[name], not down) for ms, name, down in edges])

    def press(self, button, times=1):
        for _ in range(times):
            edges = tap(button)
            self.play(edges)
            self.wait(edges[-1].at_ms + REST_MS)

    def await_flash_write(self):
        """Runs until a save has begun its first program or erase. Returns whether it erases."""
        for _ in range(_PATIENCE_MS):
            before = self.pico.counts
            self.wait(1)
            spent = self.pico.counts - before
            if spent.erases or spent.programs:
                return bool(spent.erases)
        raise TimeoutError("The die saves nothing.")

    def tour_the_menu(self):
        for button in " ".join(MENU_TOUR).split():
            self.press(button)

    def hello(self):
        """The die's answer to a ping. It tells of any exception that the firmware has caught."""
        self.wait(1)
        self._said = b""
        for _ in range(_PATIENCE_MS // REST_MS):
            # Asked each time round, because a test's own prints can spoil an answer.
            self.send(encode(EVERY_DIE, "ping", {}))
            self.wait(REST_MS)
            for line in self._said.splitlines():
                message = decode(line)
                if message and message.kind == "hello":
                    return message
        raise TimeoutError(f"The die does not answer. It wrote {self.pico.usb_output()[-500:]}")

    def screen(self):
        self.frames()
        return self._panel.screen()

    def frames(self):
        """(time, screen) after each I2C transfer since the screen was last looked at."""
        frames = []
        for transfer in self.pico.i2c_transfers()[self._transfers_shown :]:
            self._panel.i2c_write(transfer.data)
            frames.append((transfer.end, self._panel.screen()))
        self._transfers_shown += len(frames)
        assert not self._panel.faults
        return frames
