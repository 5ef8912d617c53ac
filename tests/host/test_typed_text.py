import codecs
from pathlib import Path

import pytest

from depthdie.errors import Refusal
from depthdie.typed_text import read_typed_text

TEXT = 'name = "Zoë’s café"\n\ndepth = –3\n'


def read(tmp_path, data, limit=1000):
    path = tmp_path / "typed.txt"
    path.write_bytes(data)
    return read_typed_text(path, limit)


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r", "\r\r\n"])
@pytest.mark.parametrize(
    ("mark", "encoding"),
    [
        (b"", "utf-8"),
        (b"", "cp1252"),
        (b"", "utf-16-le"),
        (b"", "utf-16-be"),
        (codecs.BOM_UTF8, "utf-8"),
        (codecs.BOM_UTF8 * 2, "utf-8"),
        (codecs.BOM_UTF16_LE, "utf-16-le"),
        (codecs.BOM_UTF16_BE, "utf-16-be"),
        (codecs.BOM_UTF32_LE, "utf-32-le"),
        (codecs.BOM_UTF32_BE, "utf-32-be"),
    ],
)
def test_every_way_of_saving_reads_the_same(tmp_path, mark, encoding, newline):
    assert read(tmp_path, mark + TEXT.replace("\n", newline).encode(encoding)) == TEXT


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize(
    "text", ["name,con\nCrab™,12\n", "name\nÉéé\n", "# coding: cp1252\nWeiß\n", "name\nZoë"]
)
def test_a_short_file_with_an_odd_name_is_not_taken_for_another_encoding(tmp_path, text, encoding):
    assert read(tmp_path, text.encode(encoding)) == text


def test_an_empty_file_is_empty_text(tmp_path):
    assert read(tmp_path, b"") == ""


def test_a_dos_end_of_file_mark_is_dropped(tmp_path):
    assert read(tmp_path, b"a\r\n\x1a") == "a\n"


def test_the_limit_is_exact(tmp_path):
    assert len(read(tmp_path, b"a" * 1000)) == 1000
    with pytest.raises(Refusal, match=r"typed\.txt is larger than the limit of 1 KB"):
        read(tmp_path, b"a" * 1001)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"SQLite format 3\x00\x10\x00\x01\x01", "not a text file"),
        (b"PK\x03\x04\x14\x00\x06\x00 a spreadsheet", "not a text file"),
        (bytes(64), "not a text file"),
        (b"{\\rtf1\\ansi chip = 1}", "rich text"),
        (TEXT.encode("utf-16")[:-1], "damaged"),
        (b"neither \x81\x8d", "damaged"),
    ],
)
def test_what_is_not_text_is_refused_with_the_cure(tmp_path, data, cause):
    with pytest.raises(Refusal, match=rf"typed\.txt is {cause}.*plain text in UTF-8"):
        read(tmp_path, data)


def test_a_missing_file_and_a_folder_are_told_apart(tmp_path):
    with pytest.raises(Refusal, match=r"There is no file .*absent\.txt"):
        read_typed_text(tmp_path / "absent.txt", 10)
    with pytest.raises(Refusal, match="is a folder"):
        read_typed_text(tmp_path, 10)


def test_an_unreadable_file_gives_the_systems_reason(tmp_path, monkeypatch):
    def denied(*_):  # File modes don't stop root, who often runs the tests.
        raise PermissionError(13, "Permission denied")

    monkeypatch.setattr(Path, "open", denied)
    with pytest.raises(Refusal, match="can't be read: Permission denied"):
        read_typed_text(tmp_path / "locked.txt", 10)
