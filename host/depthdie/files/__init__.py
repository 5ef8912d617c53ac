"""Encounter files, GMs' bestiaries, and the examples that ship in the package.

`formats` opens a file as tables of records, `picks` chooses records, `values` reads each one's
cells, and `loading` makes the fighters. All of them are imported only when a file is read.
"""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from depthdie.encounter.fields import Sheet
from depthdie.encounter.game import Choices
from depthdie.encounter.model import Fighter
from depthdie.encounter.sheet import typed_fields
from depthdie.errors import Refusal, did_you_mean
from depthdie.notation import listed, quoted

EXAMPLE = "example:"
MAX_BYTES = 5 * 2**20  # Of TOML.
MAX_TABLE_BYTES = 50 * 2**20  # Of any other format.
WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")

_EXAMPLES = Path(__file__).resolve().parents[1] / "examples"
_KINDS = {".toml": "toml", ".csv": "csv", ".tsv": "tsv", ".txt": "tsv"}


class Loaded(NamedTuple):
    fighters: list[Fighter]
    notices: list[str]  # What was ignored, converted or left to a default, or may be a mistake.
    ties: dict[str, Sheet]  # By name: the fields that `encounter.ties` applies.


def example_names() -> list[str]:
    return sorted(_example_files())


def read_with_rules(
    sources: Sequence[str], taken: Iterable[str], pick: Sequence[str]
) -> tuple[Loaded, Choices]:
    """The creatures of files, or of `example:NAME`, and any rules that the files name.

    None may have a name that is `taken`. `pick` chooses some, each as `NAME` or `NAME:COUNT`.
    """
    from depthdie.files import loading

    return loading.load([(one, _find(one)) for one in sources], taken, pick)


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
    creatures = list(map(typed_fields, fighters))
    for fields, own in zip(creatures, ties, strict=False):
        fields.update(own)
    if kind == "toml":
        from depthdie.files import toml_file

        return toml_file.write(creatures, rules)
    from depthdie.files import csv_text

    return csv_text.write(creatures, rules, "\t" if kind == "tsv" else ",")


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
