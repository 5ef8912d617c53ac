"""Values as stat blocks spell them. Each function gives the plain value, or None if it can't."""

import re

from depthdie.encounter.fields import con_of_modifier
from shared_rules.creature import SIZES
from shared_rules.space import FEET_PER_CUBE

# Text comes in lower case, from `notation.tidy`.
_FT = "(?:ft|feet|foot|['\u2019\u2032])"
_NOT_FEET = re.compile(r"(?<![a-z])(?:m|km|met(?:er|re)s?|yd|yards?)\b|\de[-+]?\d")  # Or 3e+01.
_LENGTH = re.compile(r"(?<![\w+.,])(\d{1,4}(?:[.,]\d+)?)(?!d?\d)( ?(?:sq|cube))?")
_REACH = rf"reach\W{{0,4}}(?:of )?(\d{{1,4}}(?:[.,]5)?) ?-?({_FT}|m\b)"
# Numbers in a reach cell that are not a reach: a missile's range, a DC, or a count of limbs.
_NO_REACH = (
    rf"(?:range|thrown)\W*[\d/ ]+|\d[\d/]* ?{_FT}\.? (?:range|thrown)|dc ?\d+"
    r"|(?<=[ (])\d+ (?!squares|cubes|met|y)[a-z]+s\b"
)
_SHORT_SIZES = {
    **{size[0]: size for size in SIZES[:9]},
    **{"sm": "small", "lg": "large", "lrg": "large", "hg": "huge", "grg": "gargantuan"},
    **{size[:length]: size for size in SIZES[:9] for length in (3, 4)},
}
_HP_OF_MAXIMUM = re.compile(r"(-?\d[\d,]*) ?(?:/|of) ?(\d[\d,]*)(?: ?hp)?")
_LONG_REACH = {"large": 5, "huge": 10, "gargantuan": 15, "colossal": 20}


def size(text: str) -> str | None:
    """`lg`, `Large (long)`, `Medium or Small`."""
    word = _first(r"^([a-z]+)\b", text) or ""
    return word if word in SIZES else _SHORT_SIZES.get(word)


def size_in_type(text: str) -> str | None:
    """`Large beast, unaligned`."""
    return _first(rf"^\W*({'|'.join(SIZES)})\b", text)


def long_reach(text: str) -> str | None:
    """The reach of a size such as `Large (long)`, which is less than a tall creature's."""
    feet = _LONG_REACH.get(size(text) or "") if re.search(r"\blong\b", text) else None
    return str(feet) if feet else None


def con(text: str) -> str | None:
    """A score from `14 (+2)`, `+2 (14)` or a modifier such as `-1`; `none` from a dash."""
    if re.fullmatch(r"-+\*?|n/a|nil|\u00f8|(?:-+|none) ?\(.*\)", text):
        return "none"
    score = _first(r"^(\d+)(?:\*| ?\(? ?[-+] ?\d+ ?\)?| ?\(0\)| ?/ ?[-+]\d+)$", text)
    score = score or _first(r"^[-+] ?\d+ ?\((\d+)\)$", text)
    return score or (con_modifier(text) if text.startswith(("+", "-")) else None)


def con_modifier(text: str) -> str | None:
    modifier = _first(r"^\(?([-+]? ?\d{1,2})(?:[.,]0{1,2})?\)?$", text)
    return modifier and str(con_of_modifier(int(modifier.replace(" ", ""))))


def con_in_abilities(text: str) -> str | None:
    """`Str 14, Dex 12, Con 17`."""
    found = _first(r"\bcon:? ?([-+]?\d+|-)", text)
    return found and (con(found) or found)


def lengths(text: str) -> list[int | float]:
    """Every length in the text, in feet. Empty unless it starts with one and has no metres."""
    if not _LENGTH.match(text) or _NOT_FEET.search(text):
        return []
    found = ((n.replace(",", "."), squares) for n, squares in _LENGTH.findall(text))
    return [
        (float(n) if "." in n else int(n)) * (FEET_PER_CUBE if squares else 1)
        for n, squares in found
    ]


def reach(text: str) -> str | None:
    """The longest of `10 feet`, or of `5 ft. (10 ft. with bite)`."""
    text = re.sub(_NO_REACH, "", text.removeprefix("reach "))
    found = lengths(text)
    return str(max(found)) if found and not re.search(r"\d[.,]\d{3}|\d/\d+/", text) else None


def reach_after_space(text: str) -> str | None:
    """`10 ft./5 ft.`, where the space may be `2-1/2 ft.`"""
    after = _first(r"^(?:\d[- ])?(?:1/2)?[^/]*/ ?(.*)", text) or ""
    return reach(after.partition("(long)")[0])


def reach_in_attacks(text: str) -> str | None:
    """`reach 10 ft.`, `15-ft. reach`, and a melee attack's `range 5 ft.`"""
    before = rf"(?<!\d)(\d{{1,4}}) ?-?({_FT})\.? reach"
    as_range = rf"melee \w+ attack: \S+ to hit, range (\d{{1,4}}) ?({_FT})"
    return _longest([one for way in (_REACH, before, as_range) for one in re.findall(way, text)])


def reach_in_notes(text: str) -> str | None:
    """Under any other heading, only what is plainly an attack counts."""
    return _longest(re.findall(rf"(?:to hit|attack roll:).{{0,20}}?{_REACH}", text))


def _longest(found: list[tuple[str, str]]) -> str | None:
    """The longest of (number, unit) pairs, in feet. The games count 1.5 m as 5 ft."""
    feet = [float(n.replace(",", ".")) * (10 / 3 if unit == "m" else 1) for n, unit in found]
    return str(round(max(feet))) if feet else None


def span(text: str) -> str | None:
    """A space of `10 ft.` is 2x2x2. `10 ft. by 20 ft.` takes the shorter side as height."""
    # A spreadsheet turns 2-1/2 into a date.
    if re.match(r"(?:2[- ])?1/2(?!\d)|2?\u00bd|2/1/2002|2002-0[12]-0[12]|2-jan", text):
        return "1x1x1"
    found = lengths(re.sub(r"\(.*?\)|/.*", "", text).replace("x", " x "))[:2]
    if not found or any(feet > FEET_PER_CUBE and feet % FEET_PER_CUBE for feet in found):
        return None
    if found[0] in (2, 3, 4) and not re.search(_FT, text):
        return None  # It may be in squares.
    cubes = [max(1, int(feet) // FEET_PER_CUBE) for feet in found]
    return f"{cubes[0]}x{cubes[-1]}x{min(cubes)}"


def cubes_of_feet(text: str) -> str | None:
    """`-15` or `15 ft. below`, to the nearest cube."""
    found = re.fullmatch(
        rf"([-+]?) ?(\d{{1,4}}(?:[.,]\d\d?)?) ?{_FT}?\.? ?(?:(below|down|deep)|above|up|high)?",
        text,
    )
    if not found:
        return None
    cubes = int(float(found[2].replace(",", ".")) / FEET_PER_CUBE + 0.5)
    return str(cubes * (-1 if found[1] == "-" or found[3] else 1))


def depth(text: str) -> str | None:
    """A depth is in cubes, unless it says feet."""
    return cubes_of_feet(text) if re.search(_FT, text) else None


def hp(text: str) -> str | None:
    """`45 (6d10+12)`, `6d10+12 (45 hp)`, and the first of `12/30`."""
    if found := _HP_OF_MAXIMUM.fullmatch(text):
        return found[1]
    return hp_in_dice(text) or _first(r"^(?:hp )?(\d[\d,]*) ?(?:\(|hp$|each\b|; )", text)


def armour_class(text: str) -> str | None:
    """The first number of `15 (natural armor)`, or of `AC 17, touch 12, flat-footed 15`."""
    return _first(r"^(?:ac |armou?r class )?(\d+)(?: ?[(,;/]| [a-z])", text + ",")


def maximum_after_hp(text: str) -> str | None:
    found = _HP_OF_MAXIMUM.fullmatch(text)
    return found[2] if found else None


def hp_in_dice(text: str) -> str | None:
    return _first(r"^(?=[^(]*d\d)[^(]*+\((\d[\d,]*)(?: ?hp)?\)", text)


def speed(text: str) -> str | None:
    """The faster of the swimming and flying speeds; with neither, the walking speed."""
    if _NOT_FEET.search(text):
        return None
    text = re.sub(r"\((swim|fly)\)|\([^()]*\)", r"\1", text)  # Drops other remarks in brackets.
    text = re.sub(r"(?<=\d),(?=000)", "", text)  # `1,000`
    text = re.sub(r"(\d{1,4}) ?sq\w*", lambda squares: str(int(squares[1]) * FEET_PER_CUBE), text)
    fastest = max(_swim_and_fly_speeds(text), default=0)
    return str(fastest) if fastest else _walking_speed(text)


def _swim_and_fly_speeds(text: str) -> list[int]:
    # `60 fly 30 walk` gets a comma, or it would be read as `fly 30`.
    text = re.sub(rf"^(\d+ ?{_FT}?\.? (?:swim|fly)) (?=\d+ ?{_FT}?\.? walk)", r"\1, ", text)
    word_first = r"(?:swim|fly)(?:ming|ing)?(?: speed)?(?: of)?[-\"':= ]{0,4}(\d{1,4})"
    number_first = rf"(?<!\d)(\d{{1,4}}) ?{_FT}?\.? (?:swim|fly)\w*(?= *(?:[,;]|$))"
    return [int(feet) for way in (word_first, number_first) for feet in re.findall(way, text)]


def _walking_speed(text: str) -> str | None:
    # Of several speeds, one after an unknown word is not taken: that word may mean "fly".
    before = r"(?:speed|base|land|\W)*" if len(re.findall(r"\d+", text)) > 1 else r"\D*"
    first = _first(rf"^{before}(\d+)(?![-:.,]?\d|d\d)", text)
    return first or _first(r"walk(?:ing)?\W{0,4}(\d+)", text)


def is_speed(text: str) -> bool:
    """`40` or `40 ft.`, and not a tick's `1` or a skill's `+10`."""
    return bool(re.match(r"(?:[1-9]\d*0|\d*5)(?!\d)", text))


def score(text: str) -> int:
    """An ability score from `14` or `14 (+2)`, or else 0."""
    return int(_first(r"^(\d\d?)(?:\.0| ?\(.*)?$", text) or 0)


def bonus(text: str) -> str | None:
    """`+7 (17)`, `+2 (Dex)`."""
    return _first(r"^([-+] ?\d+) ?[(;]", text)


def count(text: str) -> str | None:
    """`x3`."""
    return _first("^[x\u00d7]? ?(\\d+) ?[x\u00d7]?$", text)


def _first(pattern: str, text: str) -> str | None:
    found = re.search(pattern, text)
    return found[1] if found else None
