import pytest

from depthdie.encounter.sheet import typed_fields
from tests.host.files.reading import read_file
from tests.support.gm import Gm

PLAIN = {"team": "foes", "size": "medium", "con": 10, "depth": 0}


@pytest.fixture
def gm(tmp_path):
    return Gm(tmp_path / "e.db")


@pytest.fixture
def saved(tmp_path):
    def save(content, name="fight.csv"):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return save


@pytest.fixture
def read(saved):
    """The creatures' fields but their names and what is usual, and the notices."""

    def read(content, *pick, name="fight"):
        loaded = read_file(saved(content, name), pick=pick)
        return [
            {k: v for k, v in typed_fields(one).items() if k != "name" and PLAIN.get(k) != v}
            for one in loaded.fighters
        ], loaded.notices

    return read
