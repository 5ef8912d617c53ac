"""A creature's fields, in one table, and how each is read as users type it.

A field's flag, its column in a file, and its keys in a stored row and in JSON follow from it.
"""

import re
import unicodedata
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from depthdie import notation
from depthdie.encounter.effect_text import read_effects
from depthdie.encounter.model import Fighter
from depthdie.errors import Refusal, did_you_mean
from depthdie.notation import listed, quoted
from shared_rules import RuleError
from shared_rules.creature import SIZES, Creature
from shared_rules.depth import CON_LIMIT
from shared_rules.rule_sets import ENDLESS_BLUE
from shared_rules.space import MAX_CHAIN, MAX_FEET, Cube

MAX_NAME_LENGTH = 64
MAX_HP = 99_999
MAX_NOTES_LENGTH = 20_000
Sheet = Mapping[str, Any]  # Fields by name, as `read_field` gives them.


class FieldError(Refusal):
    def __init__(self, field: str, message: str) -> None:
        super().__init__(message)
        self.field = field


def read_field(field: str, text: str) -> Any:
    try:
        return None if FIELDS[field].may_be_none and _is_none(text) else FIELDS[field].read(text)
    except (Refusal, RuleError) as error:
        raise FieldError(field, str(error)) from error


def read_sheet(typed: Mapping[str, str]) -> Sheet:
    now, slash, most = typed.get("hp", "").partition("/")
    typed = {"max_hp": most, **typed, "hp": now} if slash else typed
    return {field: read_field(field, text) for field, text in typed.items()}


def keyword(text: str, known: tuple[str, ...], what: str) -> str:
    word = notation.tidy(text).casefold()
    if word not in known:
        hint = did_you_mean(word[:70], known)
        raise Refusal(f"There is no {what} {quoted(text)}.{hint} Use {listed(list(known), 'or')}.")
    return word


def words_for(what: str) -> Callable[[str], str]:
    def read(text: str) -> str:
        text = notation.without_overrides(text).strip()
        if not 1 <= len(text) <= MAX_NAME_LENGTH:
            raise Refusal(
                f"A {what} has 1 to {MAX_NAME_LENGTH} characters, and this one has {len(text)}."
            )
        if any(
            unicodedata.category(c) in ("Cc", "Cs", "Zl", "Zp") or c in "\ufffe\uffff" for c in text
        ):
            raise Refusal(
                f"The {what} {quoted(text)} has a line break or a character that can't be shown. "
                "Type it again."
            )
        return text

    return read


def _notes(text: str) -> str:
    """Line breaks stay. Any other control character, which could steer a terminal, is a space."""
    if len(text) > MAX_NOTES_LENGTH:
        raise Refusal(f"Notes have at most {MAX_NOTES_LENGTH:,} characters, not {len(text):,}.")
    lines = notation.without_overrides(text).strip().splitlines()
    return re.sub("[\0-\t\v-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]", " ", "\n".join(lines))


def _is_none(text: str) -> bool:
    return notation.tidy(text).lower() in ("none", "-")


def con_of_modifier(modifier: int) -> int:
    """The even score with that modifier, or 1 for -5. Below -5 there is none, so it gives 0."""
    return min(10 + 2 * modifier + (modifier == -5), CON_LIMIT) if modifier >= -5 else 0


def _con(text: str) -> int:
    try:
        con = notation.parse_whole(text)
    except Refusal:
        con = 0
    else:
        con = con_of_modifier(con) if notation.tidy(text).startswith("+") else con
    if not 1 <= con <= CON_LIMIT:
        raise Refusal(
            f"{quoted(text)} is not a Con score. Use 1 to {CON_LIMIT}, or none for a creature "
            "that has no Con."
        )
    return con


def _span(text: str) -> Cube:
    span = notation.parse_span(text)
    Creature("", "", span=span, rules=ENDLESS_BLUE)  # This raises for a span that is not possible.
    return span


def _within(low: int, high: int, what: str) -> Callable[[str], int]:
    def read(text: str) -> int:
        number = notation.parse_whole(text)
        if not low <= number <= high:
            raise Refusal(f"{number} is not possible as {what}. Use {low:,} to {high:,}.")
        return number

    return read


def _points(least: int, what: str) -> Callable[[str], int]:
    """Allows a comma or a no-break space after the thousands, but no point: that is ambiguous."""
    read = _within(least, MAX_HP, what)
    return lambda text: read(re.sub(r"(?<=\d)[,\u00a0\u202f](?=\d{3}$)", "", text))


def _initiative(text: str) -> float:
    """Some tables break ties with decimals, as in 15.14."""
    found = re.fullmatch(r"([-+]?[0-9]{1,3})[.,]([0-9]+)", notation.tidy(text))
    if found and len(found[2]) > 2:
        raise Refusal(f"{quoted(text)} has more than two decimals. Write one such as 15 or 15.14.")
    if found and int(found[2]):
        return float(f"{found[1]}.{found[2]}")
    return _within(-999, 999, "an initiative")(text)


def _bare_feet(text: str) -> str:
    return re.sub("(?i)ft$", "", text.strip().rstrip(".'"))


def _depth(text: str) -> int:
    return notation.check_depth(notation.parse_whole(text))


def _depths(text: str) -> list[int]:
    words = notation.tidy(text).replace(",", " ").replace(";", " ").split(None, MAX_CHAIN)
    if not 1 <= len(words) <= MAX_CHAIN:
        raise Refusal(f"A serpent has 1 to {MAX_CHAIN} depths, head first, such as -2 -3 -3.")
    return list(map(_depth, words))


def _reach(text: str) -> int:
    feet = notation.parse_whole(_bare_feet(text))
    Creature("", "", reach=feet, rules=ENDLESS_BLUE)
    return feet


def _body(text: str) -> tuple[Cube, ...]:
    too_long = len(text.replace(",", " ").replace(";", " ").split(None, MAX_CHAIN)) > MAX_CHAIN
    body = () if too_long else notation.parse_cubes(text)
    if not body:
        raise Refusal(f"A body has 1 to {MAX_CHAIN} cubes, head first, such as D5,E5,F5-1.")
    return body


def yes_or_no(text: str) -> bool:
    word = text.strip().casefold()
    if word in ("true", "yes", "y", "1", "1.0", "x", "on"):
        return True
    if word in ("false", "no", "n", "0", "0.0", "off"):
        return False
    raise Refusal(f"{quoted(text)} is neither true nor false. Write true or false.")


def read_depth_or_none(text: str) -> int | None:
    return None if _is_none(text) else _depth(text)


def _weapons(text: str) -> bool:
    return keyword(text, ("head", "both"), "choice of weapons") == "both"


def _speed(text: str) -> int:
    return _within(0, MAX_FEET, "a speed in feet")(_bare_feet(text))


PLACE = "place"  # These fields only make sense together, so `sheet` deals with them.
CREATURE = "creature"  # An argument of `Creature`.
FIGHTER = "fighter"  # An attribute of `Fighter`, which gives its type and its default.
TIE = "tie"  # It can name other creatures, so `ties` applies it once all are in the fight.
SWITCH = ""  # In place of a value: the flag has a --no- form.


class Field(NamedTuple):
    name: str
    holder: str
    read: Callable[[str], Any]
    value: str | None = None  # What its flag takes. None if it has no flag.
    help: str = ""
    default: Any = None  # Of a `CREATURE` field.
    stored_as: str = ""  # Its attribute and its key in a row, if that is not its name.
    in_json: bool = False  # Whether JSON has it as it is stored.

    @property
    def key(self) -> str:
        return self.stored_as or self.name

    @property
    def may_be_none(self) -> bool:
        return (self.value or "").endswith("|none")

    @property
    def usual(self) -> Any:
        """Its value when none is given."""
        return Fighter._field_defaults[self.key] if self.holder == FIGHTER else self.default

    def of(self, fighter: Fighter) -> Any:
        return getattr(fighter if self.holder == FIGHTER else fighter.creature, self.key)


# fmt: off
_TABLE = (
    Field("name", CREATURE, words_for("name"), in_json=True),
    Field("team", CREATURE, words_for("team"), "T", "Creatures of different teams are foes.",
          "foes", in_json=True),
    Field("size", CREATURE, lambda text: keyword(text, SIZES, "size"), "S",
          "fine to colossal, immense or tremendous.", "medium", in_json=True),
    Field("con", FIGHTER, _con, "N|none", "Constitution: a greater climb is a pull check.",
          in_json=True),
    Field("at", PLACE, notation.parse_place, "CUBE|none",
          "Its cube; a large creature's lowest corner."),
    Field("depth", PLACE, _depth, "N", "Its depth alone, if you type no squares."),
    Field("body", PLACE, _body, "CUBE,CUBE,...|none", "A serpent's cubes, head first."),
    Field("span", FIGHTER, _span, "XxYxZ|none", "Its box in cubes, if not its size's own."),
    Field("weapons", CREATURE, _weapons, "head|both", "Which ends of a serpent threaten.",
          False, stored_as="both_ends"),
    Field("reach", CREATURE, _reach, "FT|none", "Its reach in feet, if not its size's own."),
    Field("polearm", CREATURE, yes_or_no, SWITCH, "A reach weapon.", False),
    Field("threatens", FIGHTER, yes_or_no, SWITCH, "No, if it is unarmed."),
    Field("flankable", CREATURE, yes_or_no, SWITCH, "No, if it can't be flanked.", True),
    Field("torn", PLACE, yes_or_no),  # Export writes it for a serpent whose cubes do not join up.
    Field("segments", PLACE, _within(1, MAX_CHAIN, "a number of segments"), "N|none",
          "A serpent of N cubes, if you type no squares."),
    Field("segment_depths", PLACE, _depths),  # Export writes it for such a serpent, if not level.
    Field("init", FIGHTER, _initiative, "N|none", "Its number in the turn order.", in_json=True),
    Field("init_bonus", FIGHTER, _within(-99, 99, "an initiative bonus"), "N",
          "What `init --roll` adds to the d20.", in_json=True),
    Field("hp", FIGHTER, _points(-MAX_HP, "hit points"), "N|none",
          "Hit points. 12/30 gives the maximum too.", in_json=True),
    Field("max_hp", FIGHTER, _points(1, "a maximum of hit points"), "N|none",
          "Where healing stops, if not at its first hit points.", in_json=True),
    Field("temp_hp", FIGHTER, _points(0, "temporary hit points"), "N",
          "Temporary hit points, which are lost first.", in_json=True),
    Field("speed", FIGHTER, _speed, "FT|none", "Going further in a turn is a warning.",
          in_json=True),
    Field("hidden", FIGHTER, yes_or_no, SWITCH, "Players and their dice don't see it.",
          in_json=True),
    Field("down", FIGHTER, yes_or_no, SWITCH, "It is out: no turn, and no flanks.",
          stored_as="set_down"),
    Field("terrain", CREATURE, yes_or_no, SWITCH, "It only takes up its cubes.", False,
          in_json=True),
    Field("ac", FIGHTER, _within(-99, 999, "an armour class"), "N|none",
          "Its armour class, which no player is sent.", in_json=True),
    Field("carried_by", TIE, words_for("name")),
    Field("conditions", TIE, read_effects),
    Field("areas", TIE, lambda text: read_effects(text, are_areas=True)),
    Field("notes", FIGHTER, _notes, "TEXT", "Your own notes, which no player is sent.",
          in_json=True),
)
# fmt: on
FIELDS = {field.name: field for field in _TABLE}
CREATURE_FIELDS = [field for field in _TABLE if field.holder == CREATURE]
TIE_FIELDS = [field.name for field in _TABLE if field.holder == TIE]
FIGHTER_FIELDS = [field for field in _TABLE if field.holder == FIGHTER]
