from contextlib import ExitStack, closing

import pytest

from depthdie.sim import Setup, Simulator
from tests.faults.rig import Rig
from tests.faults.soak import SEED, SOAK
from tests.faults.terminal import Terminal


@pytest.fixture
def figures(request, capsys):
    """In the long run, prints what a test measured: docs/faults.md has these."""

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
def boot(micropython):
    """Starts one simulated die, and gives a terminal on its port."""
    with ExitStack() as stack:

        def start(board="pico", state=None, **setup):
            setup = Setup(seed=str(SEED), **setup)
            sim = stack.enter_context(Simulator(1, board, state, frozen=True, setup=setup))
            return stack.enter_context(closing(Terminal(sim.dice[0])))

        yield start
