"""What a cell means, where only its whole column can tell: a score or a modifier, a count or a row
number, a roll or a bonus, up or down. What still has two meanings is refused.
"""

import re
from functools import cached_property

from depthdie.files import spellings
from depthdie.files.notices import Notices
from depthdie.files.records import BadFile, Cell, RecordTable
from depthdie.notation import name_key, quoted

_IN_ENCOUNTER = {"at", "depth", "elevation", "body", "init_bonus"}
_HIGHEST_MODIFIER = 5  # Of those that are common. As a score, it would be a sickly creature's.
_HIGHEST_COUNT = 100
_MANY_ROWS = 6  # So many counts would not all differ.


class Columns:
    """Those of one table. Rows that are not picked count too."""

    def __init__(self, table: RecordTable, is_bestiary: bool, notices: Notices) -> None:
        self._table, self._is_bestiary, self._notices = table, is_bestiary, notices

    def settled(self, cells: list[Cell]) -> list[Cell]:
        """One record's cells, each with the role that it turns out to have."""
        is_placed = bool(_IN_ENCOUNTER & {cell.role for cell in cells})
        return [cell._replace(role=self._role(cell, is_placed)) for cell in cells]

    def _role(self, cell: Cell, is_placed: bool) -> str:
        if cell.role == "con":
            self._check_con(cell)
        elif cell.role in ("depth", "elevation"):
            self._check_depth(cell)
        elif cell.role == "init":
            return self._role_of_init(cell, is_placed)
        elif cell.role == "number":
            return self._role_of_number(cell)
        elif cell.role in ("team", "count") and cell.role not in cell.column.lower():
            self._notices.add(f"Read {cell.column} as the {cell.role}.")
        return cell.role

    def _texts(self, *roles: str) -> set[str]:
        texts = {text for role in roles for _, text in self._table.column(role)}
        return set(map(spellings.plain, texts)) - {""}

    @cached_property
    def _cons(self) -> tuple[bool, int]:
        """Whether any Con has a sign, and the highest that has none."""
        texts = self._texts("con")
        has_signs = any(re.fullmatch(r"[-+] ?\d\d?(?:[.,]0*)?", text) for text in texts)
        scores = (spellings.score(text) or (0 if text == "0" else -1) for text in texts)
        return has_signs, max(scores, default=-1)

    @property
    def has_modifiers(self) -> bool:
        """A spreadsheet drops the + of +3. So if any has a sign and none is over 9, all are."""
        has_signs, highest = self._cons
        return has_signs and highest < 10

    @property
    def may_have_modifiers(self) -> bool:
        has_signs, highest = self._cons
        return has_signs or 0 <= highest < 10

    def _check_con(self, cell: Cell) -> None:
        is_said = self._table.is_export or "score" in cell.column.lower()
        is_bare = re.fullmatch(r"\d+(?:[.,]0*)?", spellings.plain(cell.text))
        if is_said or not is_bare or self.has_modifiers or not self.may_have_modifiers:
            return
        if self._table.may_lose_signs and self._cons[1] <= _HIGHEST_MODIFIER:
            raise BadFile(
                f"{cell.where}, field con",
                f"Every Con is {_HIGHEST_MODIFIER} or less, so these may be modifiers that have "
                f"lost their +. Head {cell.column} Con mod or Con score, to say which they are.",
            )
        self._notices.add(
            "Read each Con with no sign as a score. If they are modifiers, head them Con mod."
        )

    @cached_property
    def _depths_have_signs(self) -> bool:
        return any(map(spellings.says_which_way, self._texts("depth", "elevation")))

    def _check_depth(self, cell: Cell) -> None:
        """A diver's depth of 60 ft is down, and depthdie's is up."""
        if "depth" not in cell.column.lower():
            return
        text = spellings.plain(cell.text)
        cubes = spellings.depth(text) if cell.role == "depth" else spellings.cubes_of_feet(text)
        if cubes in (None, "0") or spellings.says_which_way(text):
            return
        if not self._depths_have_signs:
            raise BadFile(
                f"{cell.where}, field depth",
                f"No depth in {cell.column} has a sign, so {quoted(cell.text)} may be below the "
                f"table or above it. Write -{text} for below, or head it Elevation if it is above.",
            )
        self._notices.add(f"In {cell.column}, 30 ft is above the table. Below it is -30 ft.")

    @cached_property
    def _bonus_columns(self) -> set[str]:
        """A table may have one column of rolls and one of bonuses."""
        inits = set(self._table.column("init"))
        return {label for label, text in inits if re.match(r"\+ ?\d", spellings.plain(text))}

    @cached_property
    def _inits_are_small(self) -> bool:
        return all(re.fullmatch(r"-\d+|\d", text) for text in self._texts("init"))

    def _role_of_init(self, cell: Cell, is_placed: bool) -> str:
        """A record with a position or a bonus of its own is no stat block, even in a bestiary."""
        has_signs = cell.column in self._bonus_columns
        if has_signs or (self._is_bestiary and not is_placed):
            why = "it has plus signs" if has_signs else "it is a bestiary"
            self._notices.add(f"Read {cell.column} as init_bonus, since {why}.")
            return "init_bonus"
        if self._inits_are_small and not is_placed:
            self._notices.add(f"Read {cell.column} as rolls. For bonuses, head it Init bonus.")
        return cell.role

    @cached_property
    def _numbers_are_counts(self) -> bool:
        """Not if they could number the rows, the pages or the miniatures."""
        texts = (spellings.plain(text) for _, text in self._table.column("number"))
        found = [spellings.count(text) for text in texts if text]
        numbers = [int(number) for number in found if number]
        names = [name_key(record.name) for record in self._table.records]
        if len(numbers) < len(found) or len(set(names)) < len(names):
            return False
        if not 0 <= min(numbers, default=-1) <= max(numbers, default=-1) <= _HIGHEST_COUNT:
            return False
        rows, is_first = len(numbers), self._table.column("number")[0][0].startswith("column A ")
        if len(set(numbers)) < rows:
            return True
        is_run = rows > 2 and min(numbers) <= 1 and max(numbers) <= rows + rows // 4
        is_rising = numbers == sorted(numbers) and (is_first or numbers == [1, 2])
        return not (is_run or is_rising or rows >= _MANY_ROWS)

    def _role_of_number(self, cell: Cell) -> str:
        self._notices.used.add(cell.column)
        if self._numbers_are_counts:
            self._notices.add(f"Read {cell.column} as the count.")
            return "count"
        self._notices.add(f"Ignored {cell.column}. If it says how many there are, call it count.")
        return cell.role
