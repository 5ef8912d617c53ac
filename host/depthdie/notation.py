"""Numbers, squares, cubes and points as GMs type and read them."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from depthdie.errors import Refusal
from shared_rules.depth import DEPTH_LIMIT
from shared_rules.space import MAX_COLUMN, MAX_ROW, Cube, Point, steps

# The minus signs and dashes that word processors put in place of a hyphen.
_MINUSES = dict.fromkeys((0x2010, 0x2011, 0x2012, 0x2013, 0x2014, 0x2212, 0xFF0D), "-")
_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}  # From a CJK keyboard.
_OVERRIDES = re.compile("[\u202a-\u202e\u2066-\u2069]")
_WHOLE = r"([+-]?) *([0-9]{1,9})(?:[.,]0{1,2}|\.)?"
_CUBE = r"([A-Za-z]{1,3}) *([0-9]{1,9})(?: *([+-]) *([0-9]{1,9}))?"
_SPAN = r"([0-9]{1,9}) *[x*,\u00d7] *([0-9]{1,9}) *[x*,\u00d7] *([0-9]{1,9})"


def tidy(text: str) -> str:
    """Without stray spaces, with a plain hyphen for any minus sign, and narrow digits."""
    return " ".join(text.translate(_MINUSES).translate(_FULL_WIDTH).split())


def without_overrides(text: str) -> str:
    """Without the invisible marks that would turn the rest of its line right-to-left."""
    return text if text.isascii() else _OVERRIDES.sub("", text)


@lru_cache(maxsize=4096)
def name_key(name: str) -> str:
    """Equal for names that differ only in letter case, spacing or the way accents are encoded."""
    return unicodedata.normalize("NFC", " ".join(without_overrides(name).split()).casefold())


def quoted(text: str) -> str:
    """What a user typed, short and safe to print in a message."""
    return repr(text if len(text) <= 70 else text[:67] + "...")


def parse_whole(text: str) -> int:
    """Takes `12.0`, but not `1.000`, which may be a thousand."""
    match = re.fullmatch(_WHOLE, tidy(text))
    if not match:
        raise Refusal(f"{quoted(text)} is not a whole number. Write one such as 12 or -3.")
    return int(match[1] + match[2])


def check_depth(depth: int) -> int:
    if abs(depth) > DEPTH_LIMIT:
        raise Refusal(f"A depth of {depth} is past the limit. Use -{DEPTH_LIMIT} to {DEPTH_LIMIT}.")
    return depth


def parse_half_depth(text: str) -> int:
    """A depth that may lie between two layers, in half cubes."""
    match = re.fullmatch(r"([+-]?)(?=[.,]?[0-9])([0-9]{0,9})(?:[.,](5?)0*)?", tidy(text))
    if not match:
        raise Refusal(f"{quoted(text)} is not a depth. Use a whole number or a half, such as -2.5.")
    sign = -1 if match[1] == "-" else 1
    halves = 2 * int(match[2] or 0) + bool(match[3])
    check_depth(sign * ((halves + 1) // 2))
    return sign * halves


def parse_place(text: str) -> tuple[int, int, int | None]:
    """A square and its depth, which is None for a bare square."""
    match = re.fullmatch(_CUBE, tidy(text))
    if not match:
        raise Refusal(f"{quoted(text)} is not a cube. Write one such as C4, C4+2 or C4-3.")
    x = 0
    for letter in match[1].upper():
        x = 26 * x + ord(letter) - ord("A") + 1
    y = int(match[2])
    if x > MAX_COLUMN or not 1 <= y <= MAX_ROW:
        raise Refusal(
            f"{quoted(text)} is off the map. "
            f"Columns run from A to {column_name(MAX_COLUMN)}, and rows from 1 to {MAX_ROW}."
        )
    return x, y, check_depth(int(match[3] + match[4])) if match[3] else None


def parse_cube(text: str) -> Cube:
    x, y, z = parse_place(text)
    return x, y, z or 0


def parse_cubes(text: str) -> tuple[Cube, ...]:
    """Cubes separated by commas, semicolons or spaces."""
    return tuple(parse_cube(word) for word in re.split(r"[ ,;]+", tidy(text)) if word)


def parse_point(text: str) -> Point:
    """A cube's centre, or the point midway between two touching cubes, in half cubes."""
    first, slash, second = text.partition("/")
    a = parse_cube(first)
    b = parse_cube(second) if slash else a
    if steps(a, b) > 1:
        raise Refusal(
            f"{cube_name(a)} and {cube_name(b)} don't touch, so they name no point. "
            "Join two neighbours, such as C4-3/D5-2."
        )
    return a[0] + b[0], a[1] + b[1], a[2] + b[2]


def parse_span(text: str) -> Cube:
    match = re.fullmatch(_SPAN, tidy(text).lower())
    if not match:
        raise Refusal(f"{quoted(text)} is not a span. Write three lengths in cubes, such as 1x1x3.")
    return int(match[1]), int(match[2]), int(match[3])


def column_name(x: int) -> str:
    name = ""
    while x > 0:
        x, letter = divmod(x - 1, 26)
        name = chr(ord("A") + letter) + name
    return name


def square_name(cube: Cube) -> str:
    return f"{column_name(cube[0])}{cube[1]}"


def cube_name(cube: Cube) -> str:
    return square_name(cube) + (f"{cube[2]:+d}" if cube[2] else "")


def point_name(point: Point) -> str:
    x, y, z = point
    low, high = (x // 2, y // 2, z // 2), ((x + 1) // 2, (y + 1) // 2, (z + 1) // 2)
    return cube_name(low) if low == high else f"{cube_name(low)}/{cube_name(high)}"


def depth_name(depth: float) -> str:
    return f"{depth:+g}" if depth else "0"


def listed(words: list[str], last: str = "and") -> str:
    """`A`, `A and B`, or `A, B and C`."""
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def some(words: list[str], most: int, last: str = "and") -> str:
    """As `listed`, but past `most` words the rest are only counted."""
    rest = len(words) - most
    return listed([*words[:most], f"{rest:,} more"] if rest > 1 else words, last)


def stem_and_number(name: str) -> tuple[str, str]:
    """`Kobold` and `12`. The number can be empty."""
    stem = name.rstrip("0123456789")
    return stem, name[len(stem) :]


def roll_call(names: Iterable[str], most: int = 12) -> str:
    """As `some`, but a row of namesakes is named once: `Winged Kobold1, 2 and 5`."""
    words, last_stem = [], ""
    for name in names:
        stem, number = stem_and_number(name)
        words.append(number if number and stem == last_stem else name)
        last_stem = stem if number else ""
    return some(words, most)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
