"""The flash: littlefs on a file, the firmware on it, and power cuts."""

import subprocess
import sys

import pytest

from depthdie.boards import load_board
from depthdie.bundle import die_files
from depthdie.errors import Refusal
from depthdie.sim import Setup, Simulator
from depthdie.sim.guest.nor import Flash

from .transcript import kinds, printed

pytestmark = pytest.mark.usefixtures("micropython")
CHANCE = "import random\nprint(machine.unique_id(), os.urandom(4), random.getrandbits(30))\n"
REWRITE = """
time.sleep(1)
with open("new", "wb") as file:
    file.write(b"n" * 2000)
os.rename("new", "data")
print("saved")
"""


class Bench:
    """As much of a running die as the flash chip needs."""

    cut_in = 0
    config = {"erase_us": 0}  # noqa: RUF012

    def report(self, *details):
        pass

    stall = report


def test_a_program_only_clears_bits_and_an_erase_sets_them(tmp_path):
    (tmp_path / "flash").write_bytes(b"\xff" * 8192)
    with (tmp_path / "flash").open("r+b", buffering=0) as image:
        flash, cells = Flash(Bench(), image), bytearray(2)
        flash.writeblocks(1, b"\x0f\x3c", 256)
        flash.writeblocks(1, b"\xf1\xff", 256)
        flash.readblocks(1, cells, 256)
        assert cells == b"\x01\x3c"
        flash.erase(1)
        flash.readblocks(1, cells, 256)
        assert cells == b"\xff\xff"


@pytest.mark.parametrize("runtime", ["micropython", "cpython"])
@pytest.mark.parametrize(("board", "inline_bytes"), [("pico", 512), ("esp32c3-0.42", 128)])
def test_a_file_past_the_chips_inline_limit_costs_an_erase(boot, board, inline_bytes, runtime):
    def erases(size):
        source = f"with open('a', 'wb') as f: f.write(bytes({size}))"
        return boot(source, board=board, runtime=runtime).flash_erases

    assert (erases(inline_bytes), erases(inline_bytes + 1)) == (0, 1)


@pytest.mark.parametrize("halfway", [False, True])
def test_a_cut_at_each_flash_operation_leaves_the_old_file_or_the_new(boot, halfway):
    whole = boot(REWRITE, files={"data": "old"})
    whole.wait(1500)
    assert whole.files()["data"] == b"n" * 2000
    for operation in range(1, whole.flash_programs + whole.flash_erases + 1):
        die = boot(REWRITE, files={"data": "old"})
        die.cut_at(operation, halfway=halfway)
        die.wait(1100)
        assert kinds(die).index("cut") == operation  # After the boot, and the earlier operations.
        assert (die.power_cuts, die.boots, printed(die)) == (1, 2, [])
        assert die.files()["data"] in (b"old", b"n" * 2000)


def test_a_cut_half_way_leaves_half_a_program_on_the_flash(boot):
    def written(halfway):
        die = boot(REWRITE, cut_at=3, cut_halfway=halfway)
        die.wait(1100)
        return b"n" * 512 in die.flash_path.read_bytes(), b"n" * 513 in die.flash_path.read_bytes()

    assert (written(False), written(True)) == ((False, False), (True, False))


@pytest.mark.parametrize("runtime", ["micropython", "cpython"])
def test_a_full_flash_refuses_a_write(boot, runtime):
    source = """
        print(os.statvfs("/")[2:4])
        try:
            with open("a", "wb") as file:
                file.write(bytes(2000))
        except OSError as error:
            print(error.errno)
    """
    die = boot(source, flash_blocks=16, flash_full=True, runtime=runtime)
    assert printed(die) == ["(16, 0)", "28"]


def test_chance_follows_the_folder_and_the_boot(boot):
    def two_boots(**setup):
        die = boot(CHANCE + "time.sleep(999)", **setup)
        die.cut()
        return [line.split(" b") for line in printed(die)]

    first, second = two_boots(seed="a")
    assert first[0] == second[0]
    assert first[1] != second[1]
    assert two_boots(seed="a") == [first, second]
    assert two_boots()[0][0] != two_boots()[0][0]
    assert two_boots(unique_id=b"twin")[0][0] == "b'twin'"


def test_ids_stay_the_same_for_a_folder_even_if_it_is_emptied(tmp_path):
    def ids(folder):
        with Simulator(2, state=folder, frozen=True) as sim:
            return [die.id for die in sim.dice]

    first = ids(tmp_path / "dés 🎲")
    assert len(set(first)) == 2
    assert ids(tmp_path / "dés 🎲") == first
    for file in (tmp_path / "dés 🎲").iterdir():
        file.unlink()
    assert ids(tmp_path / "other" / ".." / "dés 🎲") == first


def test_old_and_compiled_firmware_is_replaced_and_the_dies_own_files_are_kept(tmp_path):
    own = {"die-id": b"abc123", "lib/mine.py": b"x = 1"}
    old = {"lib/die/loop.mpy": b"M\x06", "lib/shared_rules/gone.py": b"", **own}
    with Simulator(state=tmp_path, frozen=True, setup=Setup(firmware=False, files=old)):
        pass
    with Simulator(state=tmp_path, frozen=True, setup=Setup(source=True)) as sim:
        files = sim.dice[0].files()
        assert sim.dice[0].id == "abc123"
    assert files.items() >= {**die_files(load_board("pico").die_config()), **own}.items()
    assert not files.keys() & {"lib/die/loop.mpy", "lib/shared_rules/gone.py"}


def test_a_compiled_module_imports(boot, tmp_path):
    (tmp_path / "seven.py").write_text("VALUE = 7")
    subprocess.run([sys.executable, "-m", "mpy_cross", tmp_path / "seven.py"], check=True)
    files = {"lib/seven.mpy": (tmp_path / "seven.mpy").read_bytes()}
    assert printed(boot("import seven\nprint(seven.VALUE)", files=files)) == ["7"]


def test_a_folder_serves_one_simulator_at_a_time(boot, tmp_path):
    boot(state=tmp_path)
    with pytest.raises(Refusal, match="Another simulator"):
        Simulator(state=tmp_path)


def test_a_file_that_is_no_flash_is_refused_and_left_alone(tmp_path):
    (tmp_path / "die-1.flash").write_text("notes")
    with pytest.raises(Refusal, match="not a die's flash"):
        Simulator(state=tmp_path)
    with pytest.raises(Refusal, match="not a folder"):
        Simulator(state=tmp_path / "die-1.flash")
    assert (tmp_path / "die-1.flash").read_text() == "notes"
