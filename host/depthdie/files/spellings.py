"""Values as stat blocks spell them, read clause by clause.

Each function takes text in lower case, from `plain`, and gives the plain value or None.
"""

import re
from collections.abc import Iterable, Iterator
from decimal import Decimal
from itertools import dropwhile, islice, pairwise

from depthdie.encounter.fields import con_of_modifier
from depthdie.files.clauses import DICE, FEET, METRES, SQUARES, Clause, clauses, with_remarks
from depthdie.notation import tidy
from shared_rules.creature import SIZES
from shared_rules.space import FEET_PER_CUBE

_LONGEST_VALUE = 300
_MARKUP = re.compile(r"</?[a-zA-Z][^<>]*+>|&nbsp;|\*\*+")
_SCIENTIFIC = re.compile(r"[-+]?[0-9](?:[.,][0-9]+)?e[-+]?[0-9]{1,2}")
_SHORT_SIZES = {
    **{size[0]: size for size in SIZES[:9]},
    **{"sm": "small", "lg": "large", "lrg": "large", "hg": "huge", "grg": "gargantuan"},
    **{size[:length]: size for size in SIZES[:9] for length in (3, 4)},
    **{size: size for size in SIZES},
}
_LONG_REACH = {"large": "5", "huge": "10", "gargantuan": "15", "colossal": "20"}
_FEET_IN = {"": 1, FEET: 1, SQUARES: FEET_PER_CUBE, METRES: 10 / 3}  # The games take 1.5 m as 5 ft.
_NOT_A_REACH = {"range", "thrown", "dc"}
_SWIM_OR_FLY = {"swim", "swimming", "fly", "flying", "flight"}
_WALK = {"walk", "walking"}
_BELOW, _ABOVE = {"below", "down", "deep"}, {"above", "up", "high"}
_MOST_ATTACKS = 50
_NEAR_REACH = re.compile(r"(?=(\b\d[\d.,]{0,5}\W?\w{0,6}\W{1,2}reach|reach.{0,20}))")
# A fifth edition attack: any kind that it names, then what it says before its damage.
_ATTACK = re.compile(
    r"(?:(?P<kind>(?:melee|ranged)\b[a-z /]{0,30}?)attack(?: roll)? ?(?::|[.,]? ?(?=[-+] ?\d))"
    r"|to hit\b|attack roll ?:)"
    r"(?P<rest>(?:.{0,12}to hit)?(?:(?!melee|ranged \w* ?attack|to hit|hit ?:).){0,200})"
)


def plain(text: str, longest: int = _LONGEST_VALUE) -> str:
    """In lower case, without a web page's tags or Markdown's stars, and with 12 for 1.2E+01."""
    text = tidy(_MARKUP.sub(" ", text[:longest])).casefold()
    if _SCIENTIFIC.fullmatch(text):
        return "+" * text.startswith("+") + f"{Decimal(text.replace(',', '.')).normalize():f}"
    return text


def is_scientific(text: str) -> bool:
    return bool(_SCIENTIFIC.fullmatch(tidy(text).lower()))


def size(text: str) -> str | None:
    """`lg`, `Large (long)`, `Medium or Small`."""
    return _SHORT_SIZES.get("".join(clauses(text)[0].before[:1]))


def size_in_type(text: str) -> str | None:
    """`Large beast, unaligned` or `N Large animal`, but not `swarm of Tiny beasts`."""
    words = ["", *(word for one in clauses(text) for word in (*one.before, *one.after))]
    return next((b for a, b in pairwise(words) if b in SIZES and a != "of"), None)


def long_reach(text: str) -> str | None:
    """The reach of a size such as `Large (long)`, which is less than a tall creature's."""
    is_long = any("long" in one.words for one in with_remarks(clauses(text)))
    return _LONG_REACH.get(size(text) or "") if is_long else None


def score(text: str) -> int | None:
    """An ability score from `14`, `14 (+2)`, `+2 (14)` or `14/+2`."""
    found = list(with_remarks(clauses(text)))
    scores = [one.whole for one in found if not one.sign and one.whole != 0]
    is_plain = len(found) <= 2 and len(scores) == 1 and not any(one.words for one in found)
    return scores[0] if is_plain else None


def con(text: str) -> str | None:
    """A score; one from a modifier such as `-1`; or `none` from a dash."""
    if re.fullmatch(r"(?:-+|n/?a|nil|none|\u00f8)\*? ?(?:\(.*\))?", text):
        return "none"
    return _text(score(text)) or (con_modifier(text) if text.startswith(("+", "-")) else None)


def con_modifier(text: str) -> str | None:
    first, *others = clauses(text.strip("()"))
    if first.whole is None or first.words or first.remarks or others:
        return None
    return str(con_of_modifier(first.whole))


def con_in_abilities(text: str) -> str | None:
    """`Str 14, Dex 12, Con 17`."""
    for one in clauses(text):
        if one.before[-1:] == ["con"] and one.whole is not None:
            return str(con_of_modifier(one.whole) if one.sign else one.whole)
        if one.before[:2] == ["con", "-"]:
            return "none"
    return None


def reach(text: str) -> str | None:
    """The longest of `10 feet`, of `5-10`, or of `5 ft. (10 ft. with bite)`."""
    return _longest_reach(
        clauses(re.sub(r"^(\d\d?)-(?=\d)", r"\1 to ", text.removeprefix("reach ")))
    )


def reach_after_space(text: str) -> str | None:
    """`10 ft./5 ft.`"""
    rest = list(dropwhile(lambda one: one.mark != "/", clauses(text.partition("(long)")[0])))
    return _longest_reach(rest) if rest else None


def _longest_reach(found: list[Clause]) -> str | None:
    """Leaves out a missile's range, a bonus, a DC and a count of limbs."""
    lengths: list[float] = []
    is_range = False
    for one in with_remarks(found):
        is_range = bool(one.words & _NOT_A_REACH) or (is_range and one.mark == "/")
        is_count = not one.unit and any(word.endswith("s") for word in one.after[:1])
        if one.unit == METRES or (one.mark == "/" and one.whole and len(lengths) > 1):
            return None  # The second is a date.
        if (feet := _feet(one)) is not None and not (is_range or is_count or one.sign):
            lengths.append(feet)
        elif not lengths:
            return None
    return None if found[0].before else f"{max(lengths):g}"


def reach_in_notes(text: str) -> str | None:
    """The longest reach of what is plainly a melee attack."""
    return _longest(_attacks_reaches(text))


def reach_in_attacks(text: str) -> str | None:
    """Also `reach 10 ft.` or `15-ft. reach` anywhere, since the text is about attacks."""
    attacks = list(_attacks_reaches(text))
    mentions = (
        one[1] for one in islice(_NEAR_REACH.finditer(_ATTACK.sub(",", text)), _MOST_ATTACKS)
    )
    # Beside plain attacks, `a reach of 10 feet` is what it gains in some other form.
    stated = (clauses(one)[0] for one in mentions if not (attacks and one.startswith("reach of")))
    return _longest([*attacks, *map(_stated_reach, stated)])


def _attacks_reaches(text: str) -> Iterator[float | None]:
    return map(_reach_of, islice(_ATTACK.finditer(text), _MOST_ATTACKS))


def _reach_of(attack: re.Match[str]) -> float | None:
    """`reach 10 ft.` Where it is called melee, a bare `10 ft.` is one too."""
    is_melee, is_ranged = (word in (attack["kind"] or "") for word in ("melee", "ranged"))
    if is_ranged and not is_melee:
        return None
    fillers = {"to", "hit"} if is_ranged else {"to", "hit", "range"}
    for place, one in enumerate(clauses(attack["rest"])):
        if (feet := _stated_reach(one)) is not None:
            return feet
        is_length = one.unit in (FEET, METRES) and one.mark != "/"
        if is_melee and is_length and place < 3 and fillers.issuperset(one.before):
            return _feet(one)
    return None


def _stated_reach(clause: Clause) -> float | None:
    beside = [word for word in clause.before if word not in ("of", "-")][-1:] + clause.after[:1]
    is_length = clause.unit or (clause.whole in range(0, 100, FEET_PER_CUBE) and not clause.sign)
    return _feet(clause) if "reach" in beside and is_length else None


def _longest(lengths: Iterable[float | None]) -> str | None:
    return _text(max((round(feet) for feet in lengths if feet is not None), default=None))


def span(text: str) -> str | None:
    """A space of `10 ft.` is 2x2x2. `10 ft. by 20 ft.` takes the shorter side as height."""
    if re.match(r"1/2$|2/1/2002|2002-0[12]-0[12]|2-jan", text):  # A spreadsheet's date for 2-1/2.
        return "1x1x1"
    first, *rest = clauses(text)
    sides = [first, *(one for one in rest[:1] if one.before in (["by"], ["x"], ["\u00d7"]))]
    lengths = [feet for one in sides if one.unit != METRES and (feet := _feet(one)) is not None]
    may_be_squares = not first.unit and first.number in (2, 3, 4)
    if len(lengths) < len(sides) or first.before or first.sign or may_be_squares:
        return None
    if any(feet > FEET_PER_CUBE and feet % FEET_PER_CUBE for feet in lengths):
        return None
    cubes = [max(1, int(feet) // FEET_PER_CUBE) for feet in lengths]
    return f"{cubes[0]}x{cubes[-1]}x{min(cubes)}"


def cubes_of_feet(text: str) -> str | None:
    """`-15` or `15 ft. below`, to the nearest cube."""
    one, *others = clauses(text)
    if one.number is None or others or one.unit not in ("", FEET) or one.words - _BELOW - _ABOVE:
        return None
    cubes = int(one.number / FEET_PER_CUBE + 0.5)
    return str(-cubes if one.sign == "-" or one.words & _BELOW else cubes)


def depth(text: str) -> str | None:
    """A depth is in cubes, unless it says feet."""
    return cubes_of_feet(text) if clauses(text)[0].unit == FEET else None


def says_which_way(text: str) -> bool:
    """Whether a depth has a sign, or a word such as `below`."""
    first = clauses(text)[0]
    return bool(first.sign or first.words & (_BELOW | _ABOVE))


def hp(text: str) -> str | None:
    """`45 (6d10+12)`, `6d10+12 (45 hp)`, and the first of `12/30`."""
    first, *rest = clauses(text)
    is_whole = not rest or rest[0].mark in (",", ";", ".") or rest[0].unit == DICE
    return hp_in_dice(text) or (_points(first) if is_whole or maximum_after_hp(text) else None)


def maximum_after_hp(text: str) -> str | None:
    """The second of `12/30` or `12 of 30`."""
    _, *rest = clauses(text)
    is_pair = len(rest) == 1 and (rest[0].mark == "/" or rest[0].before == ["of"])
    return _points(rest[0]) if is_pair else None


def hp_in_dice(text: str) -> str | None:
    found = clauses(text)
    totals = (_points(remark) for one in found for remark in one.remarks)
    has_dice = any(one.unit == DICE for one in found) and not found[0].remarks[1:]
    return next(filter(None, totals), None) if has_dice else None


def _points(clause: Clause) -> str | None:
    return None if clause.words - {"hp", "hit", "points", "each", "of"} else _text(clause.whole)


def armour_class(text: str) -> str | None:
    """The first number of `15 (natural armor)` or `AC 17, touch 12`, but not of `11 + level`."""
    first, *rest = clauses(text)
    is_sum = {"+", "plus"} & {*first.after[:1]} or (rest and rest[0].sign and not rest[0].mark)
    has_other_words = set(first.before) - {"ac", "armor", "armour", "class"}
    return None if is_sum or has_other_words else _text(first.whole)


def speed(text: str) -> str | None:
    """The faster of the swimming and flying speeds; with neither, the walking speed."""
    found = [one for one in clauses(text) if one.has_value]
    speeds = [(words, _feet(one)) for words, one in zip(_ways(found), found, strict=True)]
    if not found or any(one.unit == METRES for one in found):
        return None
    fastest = max((feet or 0 for words, feet in speeds if words & _SWIM_OR_FLY), default=0)
    # Of several speeds, one after an unknown word is not taken: that word may mean "fly".
    is_first = len(found) == 1 or not set(found[0].before) - {"speed", "base", "land"}
    walks = (feet for words, feet in speeds if is_first or words & _WALK)
    feet = fastest or next(walks, None)
    return None if feet is None else f"{feet:g}"


def _ways(speeds: list[Clause]) -> list[set[str]]:
    """The words of each speed. In `60 fly 30 walk`, each follows its number."""
    ways = _SWIM_OR_FLY | _WALK
    if any(ways & {*one.before} and ways & {*one.after} for one in speeds) and not speeds[0].before:
        return [*({*one.before} for one in speeds[1:]), {*speeds[-1].after}]
    return [
        one.words | {r.before[0] for r in one.remarks if len(r.before) == 1 and not r.has_value}
        for one in speeds
    ]


def is_speed(text: str) -> bool:
    """`40` or `40 ft.`, and not a tick's `1` or a skill's `+10`."""
    first = clauses(text)[0]
    return bool(first.number and not first.number % FEET_PER_CUBE and not first.sign)


def bonus(text: str) -> str | None:
    """`+7 (17)`, `+2; Senses darkvision`."""
    first = clauses(text)[0]
    is_bonus = first.sign or first.remarks or ";" in text
    return _text(first.whole) if is_bonus and not first.before else None


def count(text: str) -> str | None:
    """`3` or `x3`."""
    first, *others = clauses(text)
    return None if others or first.words - {"x", "\u00d7"} or first.remarks else _text(first.whole)


def _feet(clause: Clause) -> float | None:
    return None if clause.number is None else clause.number * _FEET_IN[clause.unit]


def _text(number: int | None) -> str | None:
    return None if number is None else str(number)
