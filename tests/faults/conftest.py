import random
from contextlib import ExitStack, closing

import pytest

from depthdie.sim import Setup, Simulator
from tests.faults.game import RandomGame
from tests.faults.radio_table import radio_table
from tests.faults.rig import Rig
from tests.faults.soak import SEED, SOAK
from tests.faults.terminal import Terminal


@pytest.fixture
def figures(request, capsys):
    """In the long run, prints what a test measured: docs/faults.md has the main ones."""

    def report(**measured):
        if SOAK:
            with capsys.disabled():
                told = ", ".join(f"{name}: {value}" for name, value in sorted(measured.items()))
                print(f"\n{request.node.name}: {told}")

    return report


@pytest.fixture
def rig(gm, monkeypatch):
    with closing(Rig(gm)) as rig:
        monkeypatch.setattr("time.time", lambda: rig.now)
        yield rig


@pytest.fixture
def game(request, tmp_path, monkeypatch):
    """Tokens and ping numbers are part of the bytes, and so decide what the noise hits."""
    monkeypatch.setattr("os.urandom", random.Random(SEED).randbytes)
    with closing(getattr(request, "param", RandomGame)(tmp_path / "fight.db", SEED)) as game:
        monkeypatch.setattr("time.time", lambda: game.now)
        monkeypatch.setattr("depthdie.link.hub.hear_move", game.hear_move)
        yield game


@pytest.fixture
def boot(micropython):
    """Starts one simulated die, and gives a terminal on its port."""
    with ExitStack() as stack:

        def start(board="pico", state=None, **setup):
            setup = Setup(seed=str(SEED), **setup)
            sim = stack.enter_context(Simulator(1, board, state, frozen=True, setup=setup))
            return stack.enter_context(closing(Terminal(sim.dice[0])))

        yield start


@pytest.fixture
def lay(gm, micropython):
    """Lays a table of wireless dice. The first is Ila's, and is in step."""
    with ExitStack() as stack:

        def lay(*setups, **options):
            setups = setups or [Setup()]
            table = stack.enter_context(radio_table(gm, len(setups), setup=setups, **options))
            gm("add Ila --con 12")
            gm(f"pair Ila --device {table.dice[0].id}")
            table.until(lambda: table.status(table.dice[0]) and table.hub.in_step, 60_000)
            table.news()
            return table, table.dice[0]

        yield lay
