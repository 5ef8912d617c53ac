import pytest

from depthdie.web import live_fight
from tests.support.web import served


@pytest.fixture(autouse=True)
def unhurried(monkeypatch):
    """However slow the machine, no move settles between two taps of a test."""
    monkeypatch.setattr(live_fight, "SETTLE_SECONDS", 600)


@pytest.fixture
def site(gm):
    gm("load example:reef")
    with served(gm) as site:
        yield site


@pytest.fixture
def ila(site):
    return site.seats["Ila"]
