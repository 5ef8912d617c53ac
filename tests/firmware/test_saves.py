"""Where a die's saves are. tests/faults has what happens when they are cut off or damaged."""

import pytest

from die.state import DieState
from die.storage import Storage


def save_depths(root, *depths):
    storage = Storage(f"{root}/")
    state = DieState(storage.load(), 0)
    for depth in depths:
        state.gauge.place(depth)
        storage.save(state.snapshot())
    assert not storage.faults


def depth_loaded(root):
    return Storage(f"{root}/").load()["depth"]


@pytest.mark.parametrize("left", [("state-a", "state-b"), ("state-a",)], ids="+".join)
def test_saves_in_the_root_are_moved_even_if_a_cut_stopped_that_halfway(tmp_path, left):
    save_depths(tmp_path, -1, -2)
    for name in left:
        (tmp_path / "saves" / name).rename(tmp_path / name)

    assert depth_loaded(tmp_path) == -2
    assert [path.name for path in tmp_path.iterdir()] == ["saves"]


def test_with_no_room_for_their_folder_the_saves_stay_in_the_root(tmp_path, monkeypatch):
    def no_room(_path):
        raise OSError(28)

    with monkeypatch.context() as full_flash:
        full_flash.setattr("os.mkdir", no_room)
        save_depths(tmp_path, -1, -2, -3)
        assert depth_loaded(tmp_path) == -3
    assert depth_loaded(tmp_path) == -3


def test_somebody_elses_file_with_the_folders_name_is_left_alone(tmp_path):
    (tmp_path / "saves").write_text("mine")
    save_depths(tmp_path, -4)
    assert (depth_loaded(tmp_path), (tmp_path / "saves").read_text()) == (-4, "mine")
