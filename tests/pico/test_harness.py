"""The harness itself, proven with small MicroPython programs and the real mpremote."""

import random
import subprocess
import sys
import time

import pytest
import serial

from tests.pico.board import UNIQUE_ID
from tests.pico.system import BUILD

BOOT_MS = 100


def start(pico, program):
    """Install a main.py and boot into it, with the clock stepped."""
    pico.mpremote("exec", f"with open('main.py', 'w') as file: file.write({program!r})")
    pico.stepped = True
    pico.cut()
    pico.run_for(BOOT_MS)


def test_mpremote_runs_code_on_a_32_bit_rp2_build(pico):
    program = "import machine, sys; print(sys.platform, sys.maxsize, machine.unique_id().hex())"
    assert pico.mpremote("exec", program).split() == ["rp2", str(2**31 - 1), UNIQUE_ID.hex()]


def test_a_copied_file_survives_a_power_cut_but_not_a_restore(pico, tmp_path):
    blank = pico.snapshot()
    content = random.Random(1).randbytes(5000)
    (tmp_path / "sent").write_bytes(content)
    pico.mpremote("mkdir", "lib", "+", "cp", tmp_path / "sent", ":lib/kept")

    pico.cut()

    pico.mpremote("cp", ":lib/kept", tmp_path / "back")
    assert (tmp_path / "back").read_bytes() == content
    assert pico.files() == {"lib/kept": content}
    pico.restore(blank)
    assert pico.mpremote("exec", "import os; print(os.listdir())").strip() == "[]"


def test_what_is_printed_before_usb_is_up_arrives_unasked(pico):
    start(pico, "import time; print('early'); time.sleep(60)")
    assert pico.usb_output(since=pico.booted_at) == b"early\r\n"


RESET_ON_REQUEST = """
import machine
while input() != "reset":
    print("cause", machine.reset_cause())
machine.reset()
"""


def test_machine_reset_boots_again_behind_the_same_open_port(pico):
    start(pico, RESET_ON_REQUEST)
    pico.stepped = False
    with serial.Serial(pico.port, timeout=30) as port:
        port.write(b"why\r")
        assert port.read_until(b"cause 1").endswith(b"cause 1")  # PWRON_RESET
        boots = pico.counts.boots
        pico.send(b"reset\r")
        pico.run_for(BOOT_MS)
        assert pico.counts.boots == boots + 1
        port.write(b"why\r")
        assert port.read_until(b"cause 3").endswith(b"cause 3")  # WDT_RESET


WATCH_A_BUTTON = """
from machine import Pin
from time import sleep_ms, ticks_us
button = Pin(11, Pin.IN, Pin.PULL_UP)
button.irq(lambda pin: print(pin.value(), ticks_us()), Pin.IRQ_FALLING | Pin.IRQ_RISING)
while True:
    sleep_ms(1000)
"""


def test_buttons_rest_high_and_follow_their_level(pico):
    pico.set_level(11, 0)
    program = "from machine import Pin; print([Pin(n, Pin.IN).value() for n in (10, 11, 12)])"
    assert pico.mpremote("exec", program).strip() == "[1, 0, 1]"


def test_each_scripted_edge_raises_an_interrupt_on_time(pico):
    start(pico, WATCH_A_BUTTON)
    began = pico.play([(5, 11, 0), (7, 11, 1), (8, 11, 1), (30, 11, 0)])
    pico.run_for(50)

    seen = [line.split() for line in pico.usb_output(since=began).splitlines()]
    assert [level for level, _ in seen] == [b"0", b"1", b"0"]
    seen_at = [pico.booted_at + int(micros) / 1000 - began for _, micros in seen]
    assert seen_at == pytest.approx([5, 7, 30], abs=0.1)
    assert 5 < pico.usb_packets(since=began)[0].at - began < 6.2  # At most a USB frame late.


@pytest.mark.parametrize("hertz", [100_000, 400_000])
def test_i2c_bytes_take_nine_clocks_each_and_only_the_panel_answers(pico, hertz):
    printed = pico.mpremote(
        "exec",
        f"""
from machine import I2C, Pin
bus = I2C(0, sda=Pin(4), scl=Pin(5), freq={hertz})
try:
    bus.writeto(0x3D, b"nobody")
except OSError as error:
    print(error)
bus.writeto(0x3C, b"\\x80\\xaf")
bus.writevto(0x3C, (b"\\x40", bytes(range(256))))
""",
    )
    assert "EIO" in printed
    command, pixels = pico.i2c_transfers()
    assert (command.data, pixels.data) == (b"\x80\xaf", b"\x40" + bytes(range(256)))
    assert pixels.end - pixels.start == pytest.approx(258 * 9 * 1000 / hertz, rel=0.01)


REWRITE_ON_REQUEST = """
import sys, time
while True:
    letter = sys.stdin.read(1)
    began = time.ticks_ms()
    with open("state", "w") as file:
        file.write(letter * 600)
    print(time.ticks_diff(time.ticks_ms(), began))
"""


def test_flash_writes_are_counted_and_stall_the_program(pico):
    start(pico, REWRITE_ON_REQUEST)
    pico.send(b"a")
    spent = pico.run_for(200)

    stall_ms = 45 * spent.erases + 0.4 * spent.programs
    assert spent.erases >= 1
    assert spent.programs >= 3
    assert stall_ms - 1 <= int(pico.usb_output().split()[-1]) <= stall_ms + 10


@pytest.mark.parametrize("torn", [False, True])
def test_a_cut_can_be_placed_at_each_flash_operation(pico, torn):
    start(pico, REWRITE_ON_REQUEST)
    pico.send(b"a")
    pico.run_for(200)
    before = pico.snapshot()

    def rewrite(cut_at):
        pico.restore(before)
        pico.run_for(BOOT_MS)
        pico.cut_at_flash_operation(cut_at, torn=torn)
        pico.send(b"b")
        return pico.run_for(200), pico.files()["state"]

    uncut, state = rewrite(cut_at=1000)
    assert (uncut.boots, state) == (0, b"b" * 600)
    last = uncut.erases + uncut.programs
    for number in range(1, last + 1):
        spent, state = rewrite(cut_at=number)
        assert (spent.boots, spent.erases + spent.programs) == (1, number - 1)
        # The last operation is the commit, which fits in the half of a page that a tear keeps.
        assert state == (b"b" if torn and number == last else b"a") * 600


IDLE_THEN_BUSY = """
from machine import Pin
from time import sleep_ms
button = Pin(10, Pin.IN, Pin.PULL_UP)
while button.value():
    sleep_ms(5)
while True:
    bytearray(8)
"""


def test_sleep_is_told_from_work(pico):
    start(pico, IDLE_THEN_BUSY)
    idle = pico.run_for(1000)
    pico.press(10, hold_ms=10, rest_ms=0)
    busy = pico.run_for(20)

    assert 0 < idle.awake_share < 0.05
    assert 190 <= idle.wakes <= 2000
    assert busy.awake_share == pytest.approx(1)


def test_allocations_are_counted(pico, pico_image):
    if not pico_image.allocator_addresses:
        pytest.skip("a .uf2 has no symbols")
    start(pico, IDLE_THEN_BUSY)
    assert pico.run_for(1000).allocations == 0
    assert pico.counts.allocations > 0
    pico.press(10, hold_ms=10, rest_ms=0)
    assert pico.run_for(10).allocations > 10


def test_a_stepped_run_repeats_exactly_however_it_is_divided(pico):
    start(pico, "import random, time\nwhile True: print(random.getrandbits(30), time.ticks_us())")
    snapshot = pico.snapshot()

    def output(steps):
        pico.restore(snapshot)
        began = pico.now
        for ms in steps:
            pico.run_for(ms)
        assert pico.now - began == pytest.approx(60, abs=0.001)
        return pico.usb_output(since=began).splitlines()[:50]

    first = output([60])
    assert len(first) == 50
    assert output([7, 33, 20]) == first


def test_the_free_clock_never_outruns_the_wall(pico):
    began = time.monotonic()
    pico.run_for(500)
    assert time.monotonic() - began >= 0.48  # Less one slice, which may have been due already.


def test_the_emulator_ends_when_its_owner_is_killed(pico_image):
    owner = (
        "import os; from tests.pico import board, prepare\n"
        "pico = board.EmulatedPico(prepare.prepare()); os.kill(os.getpid(), 9)"
    )
    # The emulator shares its owner's stderr, so this returns only when both have ended.
    done = subprocess.run(
        [sys.executable, "-c", owner], cwd=BUILD.parents[1], stderr=subprocess.PIPE, timeout=60
    )
    assert (done.returncode, done.stderr) == (-9, b"")
