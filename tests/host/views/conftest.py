import pytest

from tests.support.gm import Gm


@pytest.fixture
def gm(tmp_path, monkeypatch):
    for name in ("NO_COLOR", "FORCE_COLOR", "TTY_COMPATIBLE"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("COLUMNS", "80")
    return Gm(tmp_path / "e.db")
