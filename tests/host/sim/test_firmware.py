"""A simulated die runs what `flash` installs."""

import platformdirs
import pytest

from depthdie.boards import load_board
from depthdie.bundle import die_files
from depthdie.install import compiler
from depthdie.sim import Setup, Simulator, firmware
from tests.support.cables import type_at
from tests.support.reading import depth_shown
from tests.support.table import swim

pytestmark = pytest.mark.usefixtures("micropython")
SOURCES = die_files(load_board("pico").die_config())
PROGRAM = {
    "board.json": b"{}",
    "lib/die/__init__.py": b"",
    "lib/die/start.py": b"def run(): pass",
    "main.py": b"from die.start import run",
}


@pytest.mark.parametrize("board", ["pico", "xiao-c3"])
def test_a_die_runs_compiled_modules_and_flash_finds_nothing_to_change(gm, board):
    with Simulator(board=board, frozen=True) as sim:
        die = sim.dice[0]
        (report,) = gm.json("flash --radio off --board", board, "--port", die.port)["devices"]
        assert (report["compiled"], report["written"], report["removed"]) == (True, [], [])
        type_at(die, b"\x03")
        assert b"start.mpy" in type_at(die, b"import die.start; print(die.start.__file__)\r")


@pytest.mark.parametrize(
    ("runtime", "setup"),
    [
        ("cpython", Setup()),
        ("micropython", Setup(source=True)),
        ("micropython", Setup(files={"lib/die/start.py": SOURCES["lib/die/start.py"]})),
    ],
    ids=["no mpy", "asked for", "a module replaced"],
)
def test_the_source_runs_where_it_is_needed(runtime, setup):
    with Simulator(frozen=True, runtime=runtime, setup=setup) as sim:
        die = sim.dice[0]
        swim(die, -1)
        assert die.files().items() >= SOURCES.items()
        assert depth_shown(die) == -1


def test_a_die_that_had_the_source_keeps_its_depth_and_none_of_the_source(tmp_path):
    with Simulator(state=tmp_path, frozen=True, setup=Setup(source=True)) as sim:
        swim(sim.dice[0], -3)
    with Simulator(state=tmp_path, frozen=True) as sim:
        assert [path for path in sim.dice[0].files() if path.endswith(".py")] == ["main.py"]
        assert depth_shown(sim.dice[0]) == -3


@pytest.fixture
def builds(tmp_path, monkeypatch):
    """The programs that have been compiled, starting with an empty cache."""
    builds, compiled = [], compiler.compiled
    monkeypatch.setattr(platformdirs, "user_cache_path", lambda *_, **__: tmp_path)
    monkeypatch.setattr(compiler, "compiled", lambda *given: builds.append(1) or compiled(*given))
    return builds


def test_a_build_is_used_again_until_the_source_or_the_compiler_changes(builds, monkeypatch):
    first = firmware.compiled_once(PROGRAM, 6)
    other_board = {"board.json": b"[]"}
    assert firmware.compiled_once(PROGRAM | other_board, 6) == first | other_board
    assert len(builds) == 1
    assert firmware.compiled_once(PROGRAM | {"lib/die/start.py": b"run = print"}, 6) != first
    monkeypatch.setattr(firmware, "_compiler_version", lambda: "newer")
    assert firmware.compiled_once(PROGRAM, 6) == first
    assert len(builds) == 3


def test_a_damaged_build_is_made_again(builds, tmp_path):
    first = firmware.compiled_once(PROGRAM, 6)
    (archive,) = (tmp_path / "firmware").iterdir()
    archive.write_bytes(archive.read_bytes().replace(b"import run", b"import nur"))
    assert firmware.compiled_once(PROGRAM, 6) == first
    assert len(builds) == 2


def test_a_cache_that_cannot_be_written_does_no_harm(builds, tmp_path):
    (tmp_path / "firmware").write_text("not a folder")
    assert firmware.compiled_once(PROGRAM, 6) == compiler.compiled(PROGRAM, 6)


def test_old_builds_are_deleted(builds, tmp_path, monkeypatch):
    monkeypatch.setattr(firmware, "_BUILDS_KEPT", 2)
    for number in range(4):
        firmware.compiled_once(PROGRAM | {"main.py": b"print(%d)" % number}, 6)
    assert len(list((tmp_path / "firmware").iterdir())) == 2
