"""Finds where each stat block starts and ends, and what it is called.

Every block has an armour class with hit points beside it. Its name is found by looking back from
there, so a wrapped line that starts with a size is never taken for a creature.
"""

import re
from collections.abc import Iterator
from itertools import islice, pairwise
from typing import NamedTuple

from depthdie.encounter.fields import MAX_NAME_LENGTH
from depthdie.files.records import MAX_RECORDS, too_many_creatures
from depthdie.notation import tidy
from shared_rules.creature import SIZES

FIFTH, PATHFINDER_1, PATHFINDER_2 = "5e", "pf1", "pf2"  # 3.5 is laid out much as 5e is.
ARMOUR = r"(?:A(?:(?i:rmou?r(?:\sclass)?)|C)|a(?<![^\n]a)c)[ :.]*+\n?(?=\d)"
POINTS = (
    r"(?<![a-zA-Z])(?:H(?i:it\spoint ?s|p)|(?<![,;]\s)hp)[ :.]*+\n?(?:\(\w+\) )?(?=\d)"
    r"|(?m:^Hit Points):? (?=[a-z])"
)
SPEED = (
    r"(?:(?m:^(?i:speed|spd))|Speed|SPEED)[ :.]*+\n?(?=\d|(?i:swim|fly|walk|climb|burrow|hover))"
)

_MOST_ARMOURS = 2 * MAX_RECORDS
_LONGEST_BLOCK = 50_000
_LONGEST_HEAD = 2500  # From the name to the armour class.
_LONGEST_DEFENCES = 400  # From there to the hit points.
_UNSEEN_OR_BULLET = re.compile("[\u00ad\u200b\ufeff]|(?<=\n)[-*\u2022] (?=[A-Z])")
_DASH_OR_WIDE = re.compile("[\u2010-\u2014\u2212\uff01-\uff5e]")
_ARMOUR = re.compile(ARMOUR)
_POINTS = re.compile(rf"{POINTS}|(?m:^Hit Dice)")
_SPEED_OR_SCORES = re.compile(rf"{SPEED}|STR\W*DEX")
_SPEED_LINE = re.compile(r"\nSpeed:? \d")
_HAZARD = re.compile(r"\n.*(?:Hazard|HAZARD) \d+\n")
_AFTER_ARMOUR = re.compile(r"[^.\n]{0,60}?\b(?:Initiative|Fort|touch|HP|Hit Points)\b")
_LEVEL = re.compile(r"(?:Creature|CREATURE|NPC) ?-?\d+|(?:creature|Level) -?\d+(?=\n)")
_TOUCH = re.compile(r"touch(?: ac)?:?\s\d")
_SAVES = re.compile(r"fort(?:itude)?:? ?[-+]")
_RATING = re.compile(r"\(?CR:? ?[-\d]")
_INITIATIVE = re.compile(r"\bInit:? ?[-+\d]")
_SIZE = f"(?:{'|'.join(SIZES)})"
_ALIGNMENT = (
    r"(?:(?:[lnc][gne]?|lawful|neutral|chaotic|good|evil|or|any|always|usually|alignment"
    r"|\(.*\)),? ){1,6}"
)
SIZE_LINE = re.compile(rf"^(?:size(?:/type)?:? ?)?(?:{_ALIGNMENT})?{_SIZE}\b", re.I | re.M)
_SIZE_AFTER_NAME = re.compile(rf"(?<=\S) ?(?<!or )(?<!of )(?=[A-Z])(?i:{_SIZE}) [^.\n]*\Z")
# Lines that can stand between a block and its name.
_NOT_A_NAME = re.compile(
    r"(?:XP|Source|Challenge|Hit Points|HP|hp|Init\w*)\b|(?:Type|Alignment|Size|CR|Level):"
    r"|(?i:legacy|stat ?block|stats|statistics|monster)$|.*(?:Learn More|\bp[g.]* ?\d+)$|[\W\d_]*$"
)
_CLASS_LINE = re.compile(r".* [a-z]+ \d+(?: \(.*\))?\n")  # Such as "Female drow cleric 3".
_HEADING = re.compile(r"^(#+) ?(.*)", re.MULTILINE)
_ATTACK = re.compile(r"Melee\s[\w\s]{0,20}Attack(?:\sRoll)?:")
# After a sentence: a line of a few words in capitals, such as "Variant: Elder Weeds".
_TITLE = re.compile(
    r"(?<=[.)])\n(?:#+ )?[A-Z][A-Za-z'\u2019:,-]++(?: (?:[A-Z][A-Za-z'\u2019:,-]*+|of|the|and))*+\n"
)
_ENTRY = re.compile(r"[A-Z][^.\n]{0,60}\.\sMelee")
# A name goes on from a line that ends so, or onto one that starts so.
_WRAPS = re.compile(r"(?: (?:of|the|of the|and)|[a-z]-|\([^()\n]*+)\n|\n(?:\([A-Z]|(?:of|the) )")
_SECTION = re.compile(r"(?i)action|trait|abilit|feature|spell|[do]e?f+en[cs]e|statistic|tactic")


class Block(NamedTuple):
    name: str  # Empty if it has none.
    game: str
    head: str  # Between the name and the armour class, with a hyphen for any dash.
    body: str  # The rest, likewise.
    text: str  # Both, as they were written.


def blocks(pasted: str) -> Iterator[Block]:
    written = "\n".join(filter(None, map(" ".join, map(str.split, pasted.split("\n")))))
    written = _UNSEEN_OR_BULLET.sub("", written)
    text = _DASH_OR_WIDE.sub(lambda one: tidy(one[0]), written)  # It keeps its length.
    armours = _armours(text)
    heads = [_head(text, max(a, b - _LONGEST_HEAD), b) for a, b in pairwise([0, *armours])]
    ends = [start for start, _, _ in heads[1:]] + [len(text)]
    for (start, name_end, game), armour, end in zip(heads, armours, ends, strict=False):
        title = written[start:name_end]
        level = len(title) - len(title.lstrip("#"))
        title = title.replace("-\n", "-").replace("\n", " ")
        name = re.sub(r"^#*\s*(?i:name:|title:)?| \(?CR \d.*", "", title).strip(" \n-|:,(")
        end = min(_end(text, armour, end, level), armour + _LONGEST_BLOCK)
        # A second speed is that of a block whose head was not made out. Its attacks follow it.
        speeds = [] if game == PATHFINDER_1 else _SPEED_LINE.finditer(text, name_end, end)
        cut = next((one.start() for one in islice(speeds, 1, 2) if one.start() > armour), end)
        cut = _sidebar(text, armour, cut)
        yield Block(name, game, text[name_end:armour], text[armour:cut], written[name_end:cut])
        if cut < end:
            yield Block("", game, "", text[cut + 1 : end], "")


def _armours(text: str) -> list[int]:
    """Where each block's armour class is. That of a web or a tentacle has no speed after it."""
    labels = list(islice(_ARMOUR.finditer(text), _MOST_ARMOURS + 1))
    if len(labels) > _MOST_ARMOURS:
        raise too_many_creatures("", picking=True)
    found = [one.start() for one in labels if _is_a_label(text, one)]
    pairs, used = [], 0
    for at, end in pairwise([*found, len(text)]):
        hp = _POINTS.search(text, at, min(end, at + _LONGEST_DEFENCES))
        hp = hp or _POINTS.search(text, max(used, at - _LONGEST_DEFENCES), at)
        if hp:
            pairs.append((at, hp.start()))
            used = max(at, hp.end())
    return [
        at
        for (at, hp), (end, _) in pairwise([*pairs, (len(text), 0)])
        if (_starts_line(text, at) and _starts_line(text, hp))
        or (hp > at and _SPEED_OR_SCORES.search(text, at, end))
    ]


def _is_a_label(text: str, armour: re.Match[str]) -> bool:
    before = text[max(0, armour.start() - 1) : armour.start()]
    is_listed = before != "(" and not before.isupper() and _AFTER_ARMOUR.match(text, armour.end())
    return _starts_line(text, armour.start()) or bool(is_listed)


def _starts_line(text: str, at: int) -> bool:
    return at == 0 or text[at - 1] == "\n"


def _head(text: str, start: int, armour: int) -> tuple[int, int, str]:
    """Where the name starts and ends, and the game."""
    defences = text[armour : armour + 150].lower()
    has_touch = _TOUCH.search(defences)
    has_saves = _SAVES.search(defences)
    if (has_touch or has_saves) and (initiative := _last(_INITIATIVE, text, start, armour)):
        near = max(start, initiative - _LONGEST_DEFENCES)
        if (mark := _last(_RATING, text, near, initiative)) is None:
            mark = _last(SIZE_LINE, text, near, initiative) or initiative
            above = text.rfind("\n", 0, mark - 1) + 1
            mark = above if above and _CLASS_LINE.fullmatch(text, above, mark) else mark
        return *_name_before(text, start, mark), PATHFINDER_1
    if has_saves and not has_touch:
        level = _last(_LEVEL, text, start, armour)
        name = (armour, armour) if level is None else _name_before(text, start, level)
        return *name, PATHFINDER_2
    near = max(start, armour - _LONGEST_DEFENCES)
    size = _last(SIZE_LINE, text, near, armour)
    if size is None or _is_prose(text[size:armour]):
        run_in = _SIZE_AFTER_NAME.search(text, near, armour - _starts_line(text, armour))
        size = run_in.start() if run_in and "," in run_in[0] else armour
    return *_name_before(text, start, size), FIFTH


def _is_prose(head: str) -> bool:
    return head.count("\n") > 2 and not re.search("Hit Dice|Hit Points|Initiative", head)


def _last(pattern: re.Pattern[str], text: str, start: int, end: int) -> int | None:
    return max((found.start() for found in pattern.finditer(text, start, end)), default=None)


def _name_before(text: str, start: int, mark: int) -> tuple[int, int]:
    """What is before the mark on its line, or else the line above. Empty if that is a sentence."""
    end = mark
    while end > start:
        line_start = text.rfind("\n", max(0, start - 1), end) + 1 or start
        line = text[line_start:end].lstrip("# ")
        if not _NOT_A_NAME.match(line):
            is_name = len(line) <= MAX_NAME_LENGTH + 1 and not re.search(r"[a-z]{3}[.:,;]$", line)
            if not (is_name and _starts_line(text, line_start)):
                break
            return _with_line_above(text, start, line_start, end), end
        end = line_start - 1
    return mark, mark


def _with_line_above(text: str, start: int, name: int, end: int) -> int:
    """Where a name starts, if it plainly wraps. Any other line above may be a chapter's title."""
    above = text.rfind("\n", 0, max(0, name - 1)) + 1
    both = text[above:end]
    is_title = both[:1].isupper() and "." not in both and len(both) <= MAX_NAME_LENGTH
    return above if start <= above < name and is_title and _WRAPS.search(both.rstrip()) else name


def _sidebar(text: str, armour: int, end: int) -> int:
    """Where a title comes between attacks, and is no part of a block. A page's own title is told
    from it by the attack that follows at once.
    """
    attacks = [one.start() for one in _ATTACK.finditer(text, armour, end)]
    for title in _TITLE.finditer(text, attacks[0], attacks[-1]) if attacks else ():
        is_variant = "variant" in title[0].lower()
        if is_variant or not (_SECTION.search(title[0]) or _ENTRY.match(text, title.end())):
            return title.start()
    return end


def _end(text: str, armour: int, end: int, level: int) -> int:
    """In Markdown, a heading as great as the name's ends the block, unless it is `Actions`."""
    end = hazard.start() if (hazard := _HAZARD.search(text, armour, end)) else end
    for heading in _HEADING.finditer(text, armour, end):
        if len(heading[1]) <= level and not _SECTION.search(heading[2]):
            return heading.start()
    return end
