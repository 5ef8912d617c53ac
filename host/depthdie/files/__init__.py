"""Encounter files, GMs' bestiaries, and the examples that ship in the package.

`formats` opens a file with the reader of `grids`, `trees` or `text`, as tables of records. `picks`
chooses records, `columns` and `values` read their cells, and `loading` makes the fighters. All of
them are imported only when a file is read.
"""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import BinaryIO, NamedTuple

from depthdie.encounter.fields import Sheet
from depthdie.encounter.game import Choices
from depthdie.encounter.model import Fighter
from depthdie.encounter.sheet import typed_fields
from depthdie.errors import Refusal, did_you_mean
from depthdie.notation import listed, quoted
from depthdie.typed_text import check_size, read_bytes

EXAMPLE = "example:"
PASTED = "the pasted text"
MAX_BYTES = 5 * 2**20  # Of TOML.
MAX_TEXT_BYTES = 20 * 2**20  # Of printed stat blocks, Markdown or YAML.
MAX_TABLE_BYTES = 50 * 2**20  # Of any other format.
WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")

_EXAMPLES = Path(__file__).resolve().parents[1] / "examples"
_KINDS = {".toml": "toml", ".csv": "csv", ".tsv": "tsv", ".txt": "tsv"}


class File(NamedTuple):
    source: str  # What messages call it.
    suffix: str  # In lower case. It may tell the format.
    title: str  # Its name without that.
    data: bytes


class Loaded(NamedTuple):
    fighters: list[Fighter]
    notices: list[str]  # What was ignored, converted or left to a default, or may be a mistake.
    ties: dict[str, Sheet]  # By name: the fields that `encounter.ties` applies.


def example_names() -> list[str]:
    return sorted(_example_files())


def read(source: str | BinaryIO) -> File:
    """A path, `example:NAME`, or a stream. A stream with no file's name is pasted text."""
    if isinstance(source, str):
        path = _find(source)
        suffix = path.suffix.lower()
        limit = MAX_BYTES if suffix == ".toml" else MAX_TABLE_BYTES
        return File(source, suffix, path.stem, read_bytes(path, limit))
    name = getattr(source, "name", None)
    name = name if isinstance(name, str) and name != "<stdin>" else ""
    data = source.read(MAX_TABLE_BYTES + 1)
    file = File(name or PASTED, Path(name).suffix.lower(), Path(name).stem, data)
    check_size(file.data, file.source, MAX_TABLE_BYTES)
    return file


def creatures_and_rules(
    files: Sequence[File], taken: Iterable[str], pick: Sequence[str], sheets: Sequence[str] = ()
) -> tuple[Loaded, Choices]:
    """The creatures of the files, and any rules that they name.

    None may have a name that is `taken`. `pick` chooses some, each as `NAME` or `NAME:COUNT`.
    """
    from depthdie.files import loading

    return loading.load(files, taken, pick, sheets)


def contents(files: Sequence[File], sheets: Sequence[str] = ()) -> tuple[list[str], list[str]]:
    """The text that picks each creature of the files, and the names of all their sheets."""
    from depthdie.files import loading

    return loading.contents(files, sheets)


def kind_of(path: Path) -> str:
    """What to export: `toml`, `csv` or `tsv`, by the extension."""
    if path.suffix.lower() in (*WORKBOOKS, ".numbers"):
        raise Refusal(
            f"{path} names a workbook, and depthdie writes text. Use a .csv file, which "
            "every spreadsheet can open and save."
        )
    return _KINDS.get(path.suffix.lower(), "toml")


def file_text(
    fighters: Sequence[Fighter], kind: str, rules: Choices, ties: Sequence[dict[str, str]] = ()
) -> str:
    """The text of an export of this `kind`. `ties` has more fields for each fighter."""
    from depthdie.files import writing

    creatures = list(map(typed_fields, fighters))
    for fields, own in zip(creatures, ties, strict=False):
        fields.update(own)
    if kind == "toml":
        return writing.toml(creatures, rules)
    return writing.csv(creatures, rules, "\t" if kind == "tsv" else ",")


def _example_files() -> dict[str, Path]:
    return {path.stem: path for path in _EXAMPLES.iterdir() if path.suffix in _KINDS}


def _find(source: str) -> Path:
    if not source.lower().startswith(EXAMPLE):
        return Path(source)
    name = source[len(EXAMPLE) :].strip().lower()
    if path := _example_files().get(name):
        return path
    names = example_names()
    raise Refusal(
        f"There is no example {quoted(name)}.{did_you_mean(name[:70], names)} "
        f"Use {listed([EXAMPLE + name for name in names], 'or')}."
    )
