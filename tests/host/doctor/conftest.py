import pytest

from tests.host.install.conftest import computer, new_board

__all__ = ["computer", "new_board"]


@pytest.fixture
def doctor(gm):
    """The findings by their code."""

    def doctor(*ports):
        answer = gm.json("doctor", *(word for port in ports for word in ("--port", port)))
        assert answer["ok"] == (not any(finding["problem"] for finding in answer["findings"]))
        return {finding["code"]: finding for finding in answer["findings"]}

    return doctor
