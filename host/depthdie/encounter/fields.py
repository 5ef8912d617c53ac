"""Reading a creature's fields as users type them, on the command line and in files alike."""

import re
import unicodedata
from collections.abc import Callable, Mapping
from typing import Any

from depthdie import notation
from depthdie.errors import Refusal, did_you_mean
from depthdie.notation import listed, quoted
from shared_rules import RuleError
from shared_rules.creature import SIZES, Creature
from shared_rules.depth import CON_LIMIT
from shared_rules.rule_sets import ENDLESS_BLUE
from shared_rules.space import MAX_CHAIN, MAX_FEET, Cube

MAX_NAME_LENGTH = 64
MAX_HP = 99_999
Sheet = Mapping[str, Any]  # Fields by name, as `read_field` gives them.


class FieldError(Refusal):
    def __init__(self, field: str, message: str) -> None:
        super().__init__(message)
        self.field = field


def read_field(field: str, text: str) -> Any:
    try:
        return FIELDS[field](text)
    except (Refusal, RuleError) as error:
        raise FieldError(field, str(error)) from error


def read_sheet(typed: Mapping[str, str]) -> Sheet:
    return {field: read_field(field, text) for field, text in typed.items()}


def keyword(text: str, known: tuple[str, ...], what: str) -> str:
    word = notation.tidy(text).casefold()
    if word not in known:
        hint = did_you_mean(word[:70], known)
        raise Refusal(f"There is no {what} {quoted(text)}.{hint} Use {listed(list(known), 'or')}.")
    return word


def _words(what: str) -> Callable[[str], str]:
    def read(text: str) -> str:
        text = text.strip()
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


def _or_none(read: Callable[[str], Any]) -> Callable[[str], Any]:
    return lambda text: None if notation.tidy(text).lower() in ("none", "-") else read(text)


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


def _hp(text: str) -> int:
    """Allows a comma or a no-break space after the thousands, but no point: that is ambiguous."""
    ungrouped = re.sub(r"(?<=\d)[,\u00a0\u202f](?=\d{3}$)", "", text)
    return _within(-MAX_HP, MAX_HP, "hit points")(ungrouped)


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


read_depth_or_none: Callable[[str], int | None] = _or_none(_depth)
FIELDS: dict[str, Callable[[str], Any]] = {
    "name": _words("name"),
    "team": _words("team"),
    "size": lambda text: keyword(text, SIZES, "size"),
    "con": _or_none(_con),
    "at": _or_none(notation.parse_place),
    "depth": _depth,
    "body": _or_none(_body),
    "span": _or_none(_span),
    "weapons": lambda text: keyword(text, ("head", "both"), "choice of weapons") == "both",
    "reach": _or_none(_reach),
    "polearm": yes_or_no,
    "threatens": yes_or_no,
    "flankable": yes_or_no,
    "torn": yes_or_no,  # Export writes it for a serpent whose cubes do not join up.
    "segments": _or_none(_within(1, MAX_CHAIN, "a number of segments")),
    "segment_depths": _depths,  # Export writes it for a serpent with no squares that is not level.
    "init": _or_none(_within(-999, 999, "an initiative")),
    "init_bonus": _within(-99, 99, "an initiative bonus"),
    "hp": _or_none(_hp),
    "speed": _or_none(lambda text: _within(0, MAX_FEET, "a speed in feet")(_bare_feet(text))),
    "hidden": yes_or_no,
    "down": yes_or_no,
    "terrain": yes_or_no,
}
