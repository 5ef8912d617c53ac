"""Turns a record's cells into a creature's fields, for every format.

A strict cell that can't be read refuses the file. Any other is left out with a notice.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, NamedTuple

from depthdie.encounter.fields import FIELDS, MAX_NOTES_LENGTH, FieldError, Sheet, read_field
from depthdie.encounter.sheet import build
from depthdie.errors import Refusal
from depthdie.files import spellings
from depthdie.files.columns import Columns
from depthdie.files.notices import Notices
from depthdie.files.records import BadFile, Cell, RecordTable
from depthdie.notation import parse_whole, quoted, tidy

Spelling = Callable[[str], str | None]

_LONGEST_SEARCH = 50_000
# How data tools write an empty cell, and how a spreadsheet writes a formula that failed.
_MISSING = {"null", "na", "nan", "n/a"}
_FAILED = {"#n/a", "#ref!", "#div/0!", "#value!", "#name?", "#num!", "#null!"}
# A spreadsheet writes FALSE in the language of its menus.
_NO = {"false", "no", "n", "0", "0.0", "0,0", "off", "-", "falsch", "faux", "falso", "nein", "non"}
_YES = {"true", "yes", "y", "1", "1.0", "x", "on"}
# For each role, the only cells that leave a creature visible.
_SHOWING = {
    "hidden": {*_NO, "\u2610", "visible", "shown"},
    "visible": {*_YES, "\u2713", "\u2714", "\u2611", "\u2705"},
}
_IN_STAT_BLOCK = {"type", "space", "space_reach", "abilities", "dex", "attacks"}

# How else a field's own cell may spell it.
_SPELLINGS: dict[str, Spelling] = {
    "size": spellings.size,
    "con": spellings.con,
    "depth": spellings.depth,
    "reach": spellings.reach,
    "hp": spellings.hp,
    "max_hp": spellings.hp,
    "speed": spellings.speed,
    "init_bonus": spellings.bonus,
    "ac": spellings.armour_class,
}


class Source(NamedTuple):
    """Where a field is taken from when it has no cell of its own."""

    role: str
    field: str
    spelling: Spelling
    is_search: bool = False  # If so, text without the value gets no notice.
    size: str | None = None  # It holds only for a creature of this size.


# For each field, the first that has a value counts.
SOURCES = (
    Source("type", "size", spellings.size_in_type, is_search=True),
    Source("space", "span", spellings.span),
    Source("space_reach", "span", spellings.span),
    Source("elevation", "depth", spellings.cubes_of_feet),
    Source("con_mod", "con", spellings.con_modifier),
    Source("abilities", "con", spellings.con_in_abilities, is_search=True),
    Source("space_reach", "reach", spellings.reach_after_space),
    Source("attacks", "reach", spellings.reach_in_attacks, is_search=True),
    Source("strikes", "reach", spellings.reach_in_attacks, is_search=True),
    # A Strike of Pathfinder 2e names its reach only if that is not the usual one.
    Source("strikes", "reach", lambda _: "0", size="tiny"),
    Source("strikes", "reach", lambda _: "5"),
    Source("notes", "reach", spellings.reach_in_notes, is_search=True),
    Source("own", "reach", spellings.reach_in_notes, is_search=True),
    Source("usual_reach", "reach", spellings.reach),
    Source("size", "reach", spellings.long_reach, is_search=True),
    Source("max_hp", "hp", spellings.hp),
    Source("usual_hp", "hp", spellings.hp),
    Source("hit_dice", "hp", spellings.hp_in_dice, is_search=True),
    Source("hp", "max_hp", spellings.maximum_after_hp, is_search=True),
    Source("usual_hp", "max_hp", spellings.maximum_after_hp, is_search=True),
    Source("walk", "speed", spellings.speed),
)
# Size, segments and span come first, because some sizes are invalid without the other two.
_ORDER = [one for one in dict.fromkeys(("size", "segments", "span", *FIELDS)) if one != "hidden"]


class RecordReader:
    """Reads the chosen records of one table."""

    def __init__(self, table: RecordTable, picking: bool) -> None:
        self._has_blocks = table.has_blocks
        self._is_bestiary = picking or table.has_blocks
        self.notices = Notices(self._is_bestiary or table.may_lose_values, table.has_blocks)
        self.columns = Columns(table, self._is_bestiary, self.notices)

    def sheet(self, cells: list[Cell], where: str) -> Sheet:
        if not any(cell.role == "name" for cell in cells):
            raise BadFile(
                f"{where}, field name", "This creature has no name. Give it one, or delete it."
            )
        cells = _with_notes_joined(_with_hp_as_maximum(list(filter(self._has_value, cells))))
        cells = self._with_speeds_joined(cells)
        self.notices.is_stat_block |= any(cell.role in _IN_STAT_BLOCK for cell in cells)
        sheet: dict[str, Any] = {}
        with errors_at_field(cells, where):
            for cell in filter(lambda cell: cell.strict, cells):
                sheet[cell.role] = self._read_cell(cell)
        if self._is_hidden(cells):
            sheet["hidden"] = True
        roles = {cell.role for cell in cells}
        for field in _ORDER:
            for cell in cells if field in roles else ():
                if cell.role == field and not cell.strict:
                    with self._ignoring_errors(cell):
                        self._put(sheet, field, self._read_cell(cell), cell)
            for source in SOURCES:
                is_wanted = source.field == field and field not in sheet and source.role in roles
                if is_wanted and source.size in (None, sheet.get("size")):
                    self._derive(source, cells, sheet)
        if self._is_bestiary and not sheet.keys() & {"init", "init_bonus"}:
            self._take_bonus_from_dex(cells, sheet)
        self.notices.finish_creature(sheet)
        return sheet

    def _is_hidden(self, cells: list[Cell]) -> bool:
        """A doubt hides it, because a creature that the players have seen can't be unseen."""
        hiding = []
        for cell in cells:
            if cell.role in _SHOWING:
                self.notices.used.add(cell.column)
                hiding += [cell] * (_plain(cell) not in _SHOWING[cell.role])
        for cell in hiding:
            if cell.role == "hidden" and _plain(cell) not in _YES:
                self.notices.convert("hidden", cell, "hidden")
        return bool(hiding)

    def _has_value(self, cell: Cell) -> bool:
        word = tidy(cell.text[:20]).lower()
        if cell.role in ("name", *_SHOWING):
            return True
        if word in _FAILED:
            self.notices.is_stat_block = True
            return False
        if cell.role in ("team", "notes") or (cell.role == "con" and word in ("na", "n/a", "-")):
            return True
        if word in _MISSING:
            self.notices.is_stat_block = True
            return False
        return cell.strict or word != "-"

    def _with_speeds_joined(self, cells: list[Cell]) -> list[Cell]:
        """Merges Swim and Fly cells into the speed, unless they hold ticks or skill bonuses."""
        ways = [c for c in cells if c.role in ("swim", "fly") and spellings.is_speed(_plain(c))]
        if not ways:
            return cells
        self.notices.used.update(cell.column for cell in ways)
        speeds = [cell for cell in cells if cell.role == "speed"]
        text = ", ".join([*(c.text for c in speeds), *(f"{c.role} {c.text}" for c in ways)])
        joined = [*speeds, *ways][0]._replace(role="speed", text=text)
        return [joined, *(cell for cell in cells if cell.role != "speed")]

    def _read_cell(self, cell: Cell) -> Any:
        field, text = cell.role, _plain(cell)
        is_modifier = field == "con" and (self.columns.has_modifiers or text.startswith("+"))
        plain = spellings.con_modifier(text) if is_modifier else None
        if field == "notes" and self._has_blocks and len(cell.text) > MAX_NOTES_LENGTH:
            self.notices.add(f"Cut the notes of {cell.where} at {MAX_NOTES_LENGTH:,} characters.")
            return read_field(field, cell.text[:MAX_NOTES_LENGTH])
        try:
            if plain is None:
                return read_field(field, cell.text)
        except FieldError:
            plain = _SPELLINGS[field](text) if field in _SPELLINGS else None
            if spellings.is_scientific(cell.text):
                plain = text
            if plain is None and field == "speed":
                raise Refusal(f"{quoted(cell.text)} gives no speed in feet.") from None
            if plain is None:
                raise
        try:
            value = read_field(field, plain)
        except FieldError as error:
            reading = f"{quoted(cell.text)} gives {plain}. " if plain != cell.text else ""
            raise FieldError(field, f"{reading}{error}") from error
        self.notices.convert(field, cell, plain)
        return value

    def _derive(self, source: Source, cells: list[Cell], sheet: dict[str, Any]) -> None:
        found = []
        for cell in cells:
            if cell.role == source.role:
                with self._ignoring_errors(cell):
                    if plain := source.spelling(_plain(cell, source.is_search)):
                        found.append((read_field(source.field, plain), plain, cell))
                    elif not source.is_search:
                        raise Refusal(f"{quoted(cell.text)} gives no {source.field}.")
        if not found:
            return
        value, plain, cell = max(found) if source.field == "reach" else found[0]
        self.notices.used.update(one.column for *_, one in found)
        with self._ignoring_errors(cell):
            if source.field == "span" and _has_span(sheet, value):
                return  # The span then goes on following the size.
            self._put(sheet, source.field, value, cell)
            self.notices.convert(source.field, cell, plain)

    def _take_bonus_from_dex(self, cells: list[Cell], sheet: dict[str, Any]) -> None:
        dex = next((c for c in cells if c.role == "dex"), None)
        cons = {cell.role for cell in cells} & {"con", "con_mod"}
        may_be_modifier = self.columns.may_have_modifiers or cons == {"con_mod"}
        score = spellings.score(_plain(dex)) if dex else None
        if dex is None or not score or (may_be_modifier and score < 10):
            return
        bonus = (score - 10) // 2
        for cell in cells:
            if cell.role == "init_extra":
                with self._ignoring_errors(cell):
                    bonus += parse_whole(cell.text)
        if extra := bonus - (score - 10) // 2:
            dex = dex._replace(text=f"{dex.text}, and {extra:+d}")
        with self._ignoring_errors(dex):
            self._put(sheet, "init_bonus", read_field("init_bonus", str(bonus)), dex)
            self.notices.convert("init_bonus", dex, f"{bonus:+d}")

    def _put(self, sheet: dict[str, Any], field: str, value: Any, cell: Cell) -> None:
        if sheet.get(field, value) != value:
            raise Refusal(f"The {field} is given twice, and the first counts.")
        build({**sheet, field: value})  # Refuses a value that conflicts with the others.
        sheet[field] = value
        self.notices.used.add(cell.column)

    @contextmanager
    def _ignoring_errors(self, cell: Cell) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            self.notices.ignore(cell, str(refusal))


@contextmanager
def errors_at_field(cells: list[Cell], where: str) -> Iterator[None]:
    """Turns a field's error into the file's, at that field's place."""
    try:
        yield
    except FieldError as error:
        place = next((cell.where for cell in cells if cell.role == error.field), where)
        raise BadFile(f"{place}, field {error.field}", str(error)) from error


def _with_hp_as_maximum(cells: list[Cell]) -> list[Cell]:
    """Beside `Current HP`, a plain `HP` is the maximum."""
    plain = [cell for cell in cells if cell.role == "hp" and "cur" not in cell.column.lower()]
    if len(plain) == sum(cell.role == "hp" for cell in cells):
        return cells
    return [cell._replace(role="max_hp") if cell in plain else cell for cell in cells]


def _with_notes_joined(cells: list[Cell]) -> list[Cell]:
    notes = [cell for cell in cells if cell.role == "notes"]
    joined = [first._replace(text="\n".join(cell.text for cell in notes)) for first in notes[:1]]
    return [cell for cell in cells if cell.role != "notes"] + joined


def _plain(cell: Cell, whole: bool = False) -> str:
    return spellings.plain(cell.text, _LONGEST_SEARCH) if whole else spellings.plain(cell.text)


def _has_span(sheet: Sheet, span: tuple[int, ...]) -> bool:
    """Whether its size gives it that span already."""
    with suppress(FieldError):
        low, high = build({"name": "", "size": sheet.get("size", "medium")}).creature.box
        return span == tuple(b - a + 1 for a, b in zip(low, high, strict=True))
    return False
