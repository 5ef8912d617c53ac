import pytest

from depthdie.desk import alerts, turn_follower
from depthdie.table import state


@pytest.fixture(autouse=True)
def unhurried(monkeypatch):
    """However slow the machine, no move settles between two keys of a test."""
    monkeypatch.setattr(state, "SETTLE_SECONDS", 600)


class Clock:
    now = 0.0

    def wait(self, seconds):
        self.now += seconds


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    """The time that the GM has had to look. It passes only when a test says so."""
    clock = Clock()
    for module in (turn_follower, alerts):
        monkeypatch.setattr(module, "monotonic", lambda: clock.now)
    return clock


@pytest.fixture
def fight(reef):
    """It is Ila's turn, and then those of the Shark, Bram and the Manta."""
    reef("init Ila 20 Shark 15 Bram 10 Manta 5")
    reef("remove Coral Tove Serpent Fish1 Fish2 Fish3 Fish4")
    return reef


@pytest.fixture
def reef(gm):
    gm("load example:reef")
    return gm
