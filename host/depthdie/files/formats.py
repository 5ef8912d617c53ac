"""Tells a file's format, and opens it. Each format's reader is imported when it is needed."""

import re
from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

from depthdie.errors import Refusal
from depthdie.files import MAX_BYTES, MAX_TEXT_BYTES, WORKBOOKS, File
from depthdie.files.records import BadFile, RecordTable, errors_in_file
from depthdie.notation import name_key, quoted, some
from depthdie.typed_text import check_size, decoded

if TYPE_CHECKING:
    from depthdie.files.grids.workbook import Workbook
    from depthdie.files.trees.copies import Originals

_TOML_LINE = re.compile(
    r"^ {0,9}(\[\[? ?creatures? ?[\].]|\[\[.*\n+\w+ ?=|(format|creatures?) ?=)", re.I | re.M
)
_JSON_START = re.compile(r'\s*+(\{\s*+("|\}\s*+$)|\[\s*+[{\]])')
_XML_START = re.compile(r"\s*+(<!--.{0,999}?-->\s*+)?<(\?xml|compendium|monster>)", re.DOTALL)
# Keys from the start, with hit points among them. A second --- would make them front matter.
_YAML_START = re.compile(
    r"""\s*+(---\n(?![\s\S]*\n---)|#.*\n){0,9}+(- )?["']?[a-z_]+["']?:\s"""
    r"""(?=[\s\S]*\n *"?(?i:hp)"?:)"""
)
_MARKUP_START = re.compile(r"\s*+(<[?!]|<[a-zA-Z][\s\S]*(</|/>)|\{\{)")
_OBSIDIAN = re.compile(r"(?:```|~~~) ?statblock|\nstatblock: *[\"']?[Tt]rue")
_YAML_IN_A_NOTE = re.compile(r"(?s)\A\s*---\n.*?\n---|(```|~~~) ?statblock.*?(?:\1|\Z)")
_PRINTED = re.compile(r"(?m)^[^\w\n]*+Armou?r Class\W++\d")
# Other formats in which GMs keep stat blocks: each one's extensions, and its first bytes.
_UNSUPPORTED = {
    "a PDF": (".pdf", rb"%PDF"),
    "a Hero Lab portfolio": (".por", None),
    "a word processor's document": (".doc .docx .odt .pages", None),
    "an Apple Numbers workbook": (".numbers", None),
    "a link to Google Sheets": (".gsheet", None),
    "a database": (".db .sqlite .ldb", rb"SQLite format"),
    "a picture": (".png .jpg .jpeg .webp", rb"\x89PNG|\xff\xd8\xff"),
    "a zip archive, or a workbook with the wrong extension": (".zip", rb"PK\x03\x04"),
}
_NO_SHEETS = "Only a workbook has sheets."
_NO_BLOCK = (
    "There is no stat block here: one has a name, then Armor Class (or AC) and Hit Points (or HP)."
)


class Opener:
    """Opens the files of one load as tables."""

    def __init__(self, picking: bool, sheets: Sequence[str]) -> None:
        self.notices: list[str] = []  # About whole files.
        self.sheet_names: list[str] = []
        self._picking, self._sheets = picking, sheets

    def tables(self, files: Sequence[File]) -> list[RecordTable]:
        books = {file.source: _workbook(file) for file in files if file.suffix in WORKBOOKS}
        names = self.sheet_names = [name for book in books.values() for name in book.names]
        for wanted in self._sheets:
            if name_key(wanted) not in map(name_key, names):
                way = f"Use {some(list(map(quoted, names)), 20, 'or')}." if names else _NO_SHEETS
                raise Refusal(f"There is no sheet {quoted(wanted)}. {way}")
        tables = []
        for file in files:
            if book := books.get(file.source):
                tables += book.tables(self._picking, self._sheets, self.notices)
            else:
                tables.append(self._open(file))
        return tables

    def _open(self, file: File) -> RecordTable:
        try:
            with errors_in_file(file.source):
                return self._table(file)._replace(source=file.source)
        except Refusal as refusal:
            # Checked only after a failure, because a CSV or TOML file loads under any extension.
            if kind := _unsupported_kind(file):
                raise Refusal(
                    f"{file.source} is {kind}, which depthdie does not read. Copy a stat "
                    "block's text into `depthdie load -`, or save the creatures as a CSV."
                ) from refusal
            raise

    def _table(self, file: File) -> RecordTable:
        suffix = file.suffix
        text = _without_code_fence(decoded(file.data, file.source, self._picking))
        if _JSON_START.match(text) or (
            suffix == ".json" and re.match(r"\s*+([{/]|\[(?!\[))", text)
        ):
            return self._tree("JSON", text)
        if _XML_START.match(text) and "<html" not in text[:1000]:
            return self._tree("XML", text)
        is_table = suffix in (".csv", ".tsv") or text.startswith("name\t")
        if suffix == ".toml" or (not is_table and _TOML_LINE.search(text, 0, MAX_BYTES)):
            from depthdie.files.grids import toml_file

            check_size(file.data, file.source, MAX_BYTES)
            return toml_file.read(text, self._picking)
        from depthdie.files.grids.csv_file import CsvFile

        # A table comes first, since its notes may hold whole stat blocks.
        table = None if _MARKUP_START.match(text) else CsvFile(text)
        if table and table.is_plain(is_table or len(file.data) > MAX_TEXT_BYTES):
            return table.read(self._picking)
        check_size(file.data, file.source, MAX_TEXT_BYTES)
        if "statblock" in text and _OBSIDIAN.search(text):
            return self._note(text, file)
        if _YAML_START.match(text):
            return self._tree("YAML", text)
        if blocks := self._blocks(text):
            return blocks
        if suffix in (".yaml", ".yml") and not (table and table.has_header):
            return self._tree("YAML", text)
        if table and (is_table or table.has_header or table.starts_with_a_heading):
            return table.read(self._picking)
        raise BadFile("", _NO_BLOCK + " A table needs a column headed name." * bool(table))

    def _note(self, text: str, file: File) -> RecordTable:
        """A printed block beside the YAML mostly repeats it, so it is only pointed out."""
        table = self._tree("a note", text, file.title)
        if "r Class" in text and _PRINTED.search(_YAML_IN_A_NOTE.sub("", text)):
            self.notices.append(
                f"Ignored the printed stat blocks of {file.source}. Paste any that you need alone."
            )
        return table

    def _blocks(self, text: str) -> RecordTable | None:
        from depthdie.files.text import reader

        return reader.read(text, self._picking)

    def _tree(self, kind: str, text: str, title: str = "") -> RecordTable:
        from depthdie.files.trees import parsers, reader

        document: Any
        match kind:
            case "JSON":
                document = parsers.of_json(text)
            case "XML":
                document = parsers.of_xml(text)
            case "YAML":
                document = parsers.of_yaml(text)
            case _:
                document = parsers.of_note(text, title)
        return reader.read(document, kind, self._picking, self._originals)

    @cached_property
    def _originals(self) -> "Originals":
        from depthdie.files.trees.copies import Originals

        return Originals()


def _workbook(file: File) -> "Workbook":
    from depthdie.files.grids.workbook import Workbook

    return Workbook(file.data, file.source)


def _unsupported_kind(file: File) -> str | None:
    by_name = (kind for kind, (ends, _) in _UNSUPPORTED.items() if file.suffix in ends.split())
    by_start = (k for k, (_, start) in _UNSUPPORTED.items() if start and re.match(start, file.data))
    return next(by_name, None) or next(by_start, None)


def _without_code_fence(text: str) -> str:
    """Removes the ``` lines from text that was copied from Markdown, keeping line numbers."""
    fence = re.match(r"(\s*+)```(?!statblock)\w* *\n", text)
    if fence and text.rstrip().endswith("\n```"):
        return fence[1] + "\n" + text.rstrip()[fence.end() : -3]
    return text
