"""The file that holds the GM's radio key."""

import os

import pytest

from depthdie.errors import Refusal
from depthdie.install import key_file

KEY = (
    "0011-2233-4455-6677-8899-aabb-ccdd-eeff-"
    + key_file.RadioKey(bytes(range(0, 256, 17)), 1).table
)
SAMPLE = f'version = 1\nkey = "{KEY}"\nchannel = 11\n'


@pytest.fixture
def write(key_path):
    key_path.parent.mkdir(parents=True)
    return lambda text, encoding="utf-8": key_path.write_bytes(text.encode(encoding))


def test_it_is_made_once_and_only_its_owner_can_read_it(key_path):
    said = []
    assert key_file.read() is None
    key = key_file.obtain(None, said.append)
    assert key == key_file.obtain(None, said.append) == key_file.read()
    assert (key_path.stat().st_mode & 0o777, os.listdir(key_path.parent)) == (
        0o600,
        [key_path.name],
    )
    assert (len(said), str(key_path) in said[0], repr(key)) == (1, True, "RadioKey(channel=6)")
    key_path.unlink()
    assert key_file.obtain(None, said.append) != key


def test_by_default_it_is_in_the_users_own_folder(monkeypatch, tmp_path):
    monkeypatch.delenv("DEPTHDIE_KEY_FILE")
    monkeypatch.setattr(key_file.platformdirs, "user_config_path", lambda n, **_: tmp_path / n)
    assert key_file.path() == tmp_path / "depthdie" / "radio-key.toml"


def test_a_new_channel_is_remembered_and_a_copy_is_made_private(write, key_path):
    write(SAMPLE)
    key_path.chmod(0o644)
    said = []
    before = key_file.obtain(11, said.append)
    assert (said, key_path.stat().st_mode & 0o777) == ([], 0o600)
    key_file.obtain(1, said.append)
    assert key_file.read() == key_file.RadioKey(before.secret, 1)
    assert "Flash the bridge and every wireless die again" in said[0]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (SAMPLE.replace("\n", "\r\n"), "utf-16"),
        (SAMPLE.upper(), "utf-8-sig"),
        (SAMPLE.replace('"', "").replace("-", " "), "utf-8"),
        (SAMPLE.replace(' "', " “").replace('"', "”").replace("-", "–"), "cp1252"),
    ],
)
def test_it_may_be_retyped(write, text, encoding):
    write(text, encoding)
    assert key_file.read() == key_file.RadioKey(bytes(range(0, 256, 17)), 11)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "needs the line `version = 1`"),
        (KEY, "not three lines"),
        (SAMPLE.replace("version = 1", "version = 2"), "from a newer depthdie"),
        (SAMPLE.replace("= 11", "= 14"), "`channel` from 1 to 11"),
        (SAMPLE.replace("-6677", ""), "nine groups of four"),
        (SAMPLE.replace("6677", "6767"), "has a wrong character"),
        (SAMPLE + "\x01", "not a text file"),
    ],
    ids=range(7),
)
def test_a_damaged_or_newer_file_is_refused_unquoted_and_kept(gm, write, key_path, text, cause):
    write(text)
    message = gm.refused("flash --board xiao-c3 --channel 3")
    assert (cause in message, str(key_path) in message, "aabb-" in message) == (True, True, False)
    assert key_path.read_text() == text


def test_a_key_that_another_flash_has_just_made_is_not_replaced(write, key_path, monkeypatch):
    write(SAMPLE)
    monkeypatch.setattr(key_file, "read", lambda: None)
    with pytest.raises(Refusal, match=r"can't be saved as .*run this again"):
        key_file.obtain(None, print)
    assert key_path.read_text() == SAMPLE
