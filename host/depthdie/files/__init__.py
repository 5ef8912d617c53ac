"""Encounter files: TOML and CSV as GMs save them, and the examples that ship in the package."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from depthdie.encounter.model import Fighter
from depthdie.encounter.sheet import typed_fields
from depthdie.encounter.teams import team_notices
from depthdie.errors import Refusal, did_you_mean
from depthdie.files import csv_file, toml_file
from depthdie.files.records import BadFile, Loaded, to_fighters
from depthdie.notation import listed, quoted
from depthdie.typed_text import read_typed_text

__all__ = ["EXAMPLE", "Loaded", "example_names", "file_text", "kind_of", "load_example", "read"]

EXAMPLE = "example:"
MAX_BYTES = 5 * 2**20

_EXAMPLES = Path(__file__).resolve().parents[1] / "examples"
_KINDS = {".toml": "toml", ".csv": "csv", ".tsv": "tsv", ".txt": "tsv"}
_TOML_LINE = re.compile(r"^ {0,9}(\[\[|(format|creature) ?=)", re.IGNORECASE | re.MULTILINE)
_WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods", ".numbers")


def example_names() -> list[str]:
    return sorted(_example_files())


def load_example(name: str) -> Loaded:
    """Give its `fighters` to `encounter.roster.load`."""
    return read(EXAMPLE + name)


def read(source: str, taken: Iterable[str] = ()) -> Loaded:
    """The creatures of a file, or of `example:NAME`. None may have a name that is `taken`."""
    path = _find(source)
    kind = kind_of(path)
    text = _unfenced(read_typed_text(path, MAX_BYTES))
    if path.suffix.lower() not in (".toml", ".csv", ".tsv"):
        kind = "toml" if _TOML_LINE.search(text) and not text.startswith("name\t") else "csv"
    try:
        records, notices = (toml_file if kind == "toml" else csv_file).read(text)
        fighters, unread = to_fighters(records, taken)
        return Loaded(fighters, notices + unread + team_notices((), fighters))
    except BadFile as fault:
        raise Refusal(f"{source}{fault.where and ', '}{fault.where}: {fault}") from fault


def kind_of(path: Path) -> str:
    """`toml`, `csv` or `tsv`, by the extension."""
    if path.suffix.lower() in _WORKBOOKS:
        raise Refusal(
            f"{path} names a workbook, and depthdie reads and writes text. Use a .csv file, which "
            "every spreadsheet can open and save."
        )
    return _KINDS.get(path.suffix.lower(), "toml")


def file_text(fighters: Sequence[Fighter], kind: str) -> str:
    creatures = [typed_fields(fighter) for fighter in fighters]
    if kind == "toml":
        return toml_file.write(creatures)
    return csv_file.write(creatures, "\t" if kind == "tsv" else ",")


def _unfenced(text: str) -> str:
    """Text that was copied from a Markdown page. Its lines keep their numbers."""
    fence = re.match(r"(\s*)```\w* *\n", text)
    if fence and text.rstrip().endswith("\n```"):
        return fence[1] + "\n" + text.rstrip()[fence.end() : -3]
    return text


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
