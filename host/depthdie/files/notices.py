"""What a load says about one table's values: a line for each column, not for each cell."""

from depthdie.encounter.fields import Sheet
from depthdie.files.records import Cell
from depthdie.notation import quoted, some
from shared_rules.depth import DEFAULT_CON

_MOST_PLACES = 3
_LONGEST_SHOWN = 40
_DEFAULTS = {"size": "size, medium,", "con": f"con, {DEFAULT_CON},", "reach": "reach"}
_USUAL_IN_A_BLOCK = {"ac": "AC", "hp": "hit points", "speed": "speed"}
_MOST_SUMMED_UP = 20
_SUMMARY = {
    "size": "{}",
    "con": "Con {}",
    "ac": "AC {}",
    "hp": "{} hp",
    "reach": "reach {} ft",
    "speed": "speed {} ft",
    "init_bonus": "initiative {:+d}",
}


class Notices:
    def __init__(self, is_stat_block: bool, has_blocks: bool) -> None:
        # Defaults are reported only for stat blocks: elsewhere, an empty cell asks for one.
        self.is_stat_block = is_stat_block
        # Nearly all of a block's values are converted, so a summary of each takes their place.
        self._has_blocks = has_blocks
        self._summaries: list[str] = []
        self.used: set[str] = set()  # The columns that were read, or that have a notice here.
        self._lines: dict[str, None] = {}
        # By column: the first cause, and every place.
        self._unread: dict[str, tuple[str, dict[str, None]]] = {}
        self._converted: dict[str, list[str]] = {}  # By the start of the line.
        self._pending: list[tuple[str, Cell, str]] = []  # This creature's conversions.
        self._left_out: list[str] = []
        self._defaulted: dict[str, list[str]] = {
            field: [] for field in (*_DEFAULTS, *_USUAL_IN_A_BLOCK)
        }

    def add(self, line: str) -> None:
        self._lines[line] = None

    def ignore(self, cell: Cell, cause: str) -> None:
        self.used.add(cell.column)
        self._pending = [one for one in self._pending if one[1] != cell or cell.strict]
        self._unread.setdefault(cell.column, (cause, {}))[1][cell.where] = None

    def leave_out(self, name: str) -> None:
        self._left_out.append(name)

    def convert(self, field: str, cell: Cell, value: str) -> None:
        self._pending.append((field, cell, value))

    def finish_creature(self, sheet: Sheet) -> None:
        if self._has_blocks:
            self._pending = [one for one in self._pending if one[0] == "hidden"]
            parts = (
                words.format("none" if sheet[field] is None else sheet[field])
                for field, words in _SUMMARY.items()
                if field in sheet
            )
            self._summaries.append(f"Read {sheet['name']}: {', '.join(parts) or 'only its name'}.")
        for field, cell, value in self._pending:
            self.is_stat_block |= field not in ("depth", "ac", "hidden")
            start = "Converted" if cell.role == field else f"Took the {field} from"
            is_shown = len(cell.text) <= _LONGEST_SHOWN and cell.role != "attacks"
            self._converted.setdefault(f"{start} {cell.column}", []).append(
                f"{value} for {sheet['name']}" + f" ({quoted(cell.text)})" * is_shown
            )
        self._pending.clear()
        for field, names in self._defaulted.items():
            if field not in sheet:
                names.append(sheet["name"])

    def lines(self) -> list[str]:
        more = len(self._summaries) - _MOST_SUMMED_UP
        left_out = f"Left out {some(self._left_out, _MOST_PLACES)}, for a count of 0."
        return [
            *self._summaries[:_MOST_SUMMED_UP],
            *[f"Read {more:,} more."] * (more > 0),
            *self._lines,
            *([left_out] if self._left_out else []),
            *(f"{start}: {some(each, _MOST_PLACES)}." for start, each in self._converted.items()),
            *(
                f"Took the default {words} for {some(names, _MOST_PLACES)}."
                for field, words in _DEFAULTS.items()
                if (names := self._defaulted[field]) and self.is_stat_block
            ),
            *(
                f"Found no {words} for {some(names, _MOST_PLACES)}."
                for field, words in _USUAL_IN_A_BLOCK.items()
                if (names := self._defaulted[field]) and self._has_blocks
            ),
            *(
                f"Ignored {column} at {some(list(places), _MOST_PLACES)}: {cause}"
                for column, (cause, places) in self._unread.items()
            ),
        ]
