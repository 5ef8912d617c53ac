"""Tells a file's format, and opens it. Each format's reader is imported when it is needed."""

import re
from pathlib import Path

from depthdie.errors import Refusal
from depthdie.files import MAX_BYTES, MAX_TABLE_BYTES, WORKBOOKS
from depthdie.files.records import RecordTable, errors_in_file
from depthdie.typed_text import check_size, decoded, read_bytes

_TOML_LINE = re.compile(r"^ {0,9}(\[\[|(format|creature) ?=)", re.IGNORECASE | re.MULTILINE)
_JSON_START = re.compile(r'\s*+(\{\s*+["}]|\[\s*+[{\]])')
# Other formats in which GMs keep stat blocks: each one's extensions, and its first bytes.
_UNSUPPORTED = {
    "a PDF": (".pdf", rb"%PDF"),
    "a web page": (".html .htm", rb"(?i)\s*<(!doctype html|html)"),
    "XML": (".xml .por .fods", rb"(\xef\xbb\xbf)?\s*<[?a-zA-Z]"),
    "YAML": (".yaml .yml", None),
    "Markdown": (".md", None),
    "a word processor's document": (".doc .docx .odt .pages", None),
    "an Apple Numbers workbook": (".numbers", None),
    "a link to Google Sheets": (".gsheet", None),
    "a database": (".db .sqlite .ldb", rb"SQLite format"),
    "a picture": (".png .jpg .jpeg .webp", rb"\x89PNG|\xff\xd8\xff"),
    "a zip archive, or a workbook with the wrong extension": (".zip", rb"PK\x03\x04"),
}
_SUPPORTED = (
    "It reads TOML, CSV, .xlsx and .ods, and some tools' JSON. Save the creatures as a CSV."
)


def open_tables(source: str, path: Path, picking: bool) -> tuple[list[RecordTable], list[str]]:
    """The file's tables, and notices about the file as a whole."""
    suffix = path.suffix.lower()
    data = read_bytes(path, MAX_BYTES if suffix == ".toml" else MAX_TABLE_BYTES)
    if suffix in WORKBOOKS:
        from depthdie.files import workbook

        return workbook.read(data, source, picking)
    try:
        with errors_in_file(source):
            return [_text_table(data, path, picking)._replace(source=source)], []
    except Refusal as refusal:
        # Checked only after a failure, because a CSV or TOML file loads under any extension.
        named = [name for name, (ends, _) in _UNSUPPORTED.items() if suffix in ends.split()]
        named += [
            name for name, (_, start) in _UNSUPPORTED.items() if start and re.match(start, data)
        ]
        if named:
            raise Refusal(
                f"{source} is {named[0]}, which depthdie does not read. {_SUPPORTED}"
            ) from refusal
        raise


def _text_table(data: bytes, path: Path, picking: bool) -> RecordTable:
    text, suffix = _without_code_fence(decoded(data, path, picking)), path.suffix.lower()
    if _JSON_START.match(text) or (suffix == ".json" and re.match(r"\s*+([{/]|\[(?!\[))", text)):
        from depthdie.files import json_file

        return json_file.read(text, picking)
    is_table = suffix in (".csv", ".tsv") or text.startswith("name\t")
    if suffix == ".toml" or (not is_table and _TOML_LINE.search(text)):
        from depthdie.files import toml_file

        check_size(data, path, MAX_BYTES)
        return toml_file.read(text, picking)
    from depthdie.files import csv_file

    return csv_file.read(text, picking)


def _without_code_fence(text: str) -> str:
    """Removes the ``` lines from text that was copied from Markdown, keeping line numbers."""
    fence = re.match(r"(\s*+)```\w* *\n", text)
    if fence and text.rstrip().endswith("\n```"):
        return fence[1] + "\n" + text.rstrip()[fence.end() : -3]
    return text
