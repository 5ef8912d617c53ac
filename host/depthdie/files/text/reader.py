"""Reads printed stat blocks: 5e of 2014 and 2024, Pathfinder 1e and 2e, and 3.5."""

import re
from functools import partial
from itertools import islice, pairwise, takewhile

from depthdie.files.records import (
    BadFile,
    Cell,
    Record,
    RecordTable,
    block_cells,
    most_records,
    too_many_creatures,
)
from depthdie.files.text import blocks, markup
from depthdie.files.text.blocks import ARMOUR, PATHFINDER_1, PATHFINDER_2, POINTS, SPEED, Block
from depthdie.notation import quoted, some, tidy

# A value ends at the next label, or at a line that starts with a capital.
_LABELS = r"Initiative|HP|Hit Points|Speed|MOD|Mod|STR|Str|Fort|Melee|Ranged|Reach|Immunities|Weakn"
_VALUE = (
    r"(?s)(?:%s)(.{1,200}?)"
    rf"(?=\n(?!Fly|Swim|Climb|Burrow)[A-Z#]|\n(?:hp|speed|melee|ranged)|\s(?:{_LABELS})|\Z)"
)
_ABILITIES = ("str", "dex", "con", "int", "wis", "cha")
_STRENGTH = re.compile(r"(?<![a-z])[Ss] ?(?:TR|tr)(?:ength|ENGTH)?(?![a-z])")
_SCORE_TOKEN = re.compile(
    r"\([^()]{0,9}\)|(s ?tr|d ?ex|c ?on|i ?nt|w ?is|c ?ha)[a-z]*?(?=[^a-z]|dex|con|int|wis|cha|$)"
    r"|([-+]?\d+|-+|n/a)"
)
_STRIKE = re.compile(
    r"(?s)(?:\nmelee|\bM(?i:elee))\b.{0,250}?(?=(?i:damage|effect)|Melee|Ranged|\Z)"
)
_RUN_TOGETHER = re.compile(r"(?<=[a-zA-Z])(?=[A-Z][a-z])")  # Traits copy as CEMediumGnoll.
_BETWEEN_STRIKES = 600  # One that is further on is from a sidebar.
# Hit points, and across a wide gap on their line, what belongs to no block's first lines.
_SIDE_BY_SIDE = re.compile(
    r"H(?:P|it Points) \d+ \(\d+d[^()\n]*+\) {5,}+(?!Speed|Init|Armor|AC|CR|Chall)[a-zA-Z]"
    r"|[a-z]{3}[.,]? {5,}+H(?:P|it Points) \d+ \(\d"
)


def read(text: str, picking: bool) -> RecordTable | None:
    """None if the text has no stat block."""
    markup.check_marks(text)
    text = markup.plain(text) if markup.is_marked_up(text) else text
    records: list[Record] = []
    nameless: list[tuple[str, Block]] = []
    for block in blocks.blocks(text):
        where = f"stat block {len(records) + len(nameless) + 1}"
        if block.name:
            records.append(Record(where, block.name, partial(_cells, block, where)))
        else:
            nameless.append((where, block))
        if len(records) + len(nameless) > most_records(picking):
            raise too_many_creatures(where, picking)
    if (records or nameless) and "     " in text and _SIDE_BY_SIDE.search(text):
        raise BadFile("", "This has two columns side by side. Copy one column at a time.")
    if nameless and not records:
        where, block = nameless[0]
        return RecordTable([Record(where, "", partial(_cells, block, where))], lambda _: [])
    places = [f"{where} ({quoted(block.body[:40])})" for where, block in nameless]
    notices = [f"Left out {some(places, 3)}: no line above it gives a name."] * bool(nameless)
    return RecordTable(records, lambda _: notices, has_blocks=True) if records else None


def _cells(block: Block, where: str) -> list[Cell]:
    body = re.sub(r"\bf (?=ly\b|t\.)", "f", block.body)  # A PDF's joined letters copy so.
    scores = _scores(block.head + body)
    values = {
        "name": block.name,
        "type": _size_line(block.head),
        "ac": _value(ARMOUR, body),
        "hp": _value(POINTS + r"(?=\d)", body) or _value("Hit Dice:?", block.head),
        "speed": _value(SPEED, body) or _value(SPEED, block.head),
        "con_mod" if block.game == PATHFINDER_2 else "con": scores.get("con"),
        "notes": re.sub(r"(?m)^#+ ", "", block.text),
    }
    if block.game == PATHFINDER_2:
        values["init_bonus"] = _value(r"(?i:perception):? ?(?=[-+] ?\d)", block.head)
        values["strikes"] = _strikes(body)
    else:
        initiative = r"(?<![a-z] )\bInit(?:iative)?:?\s?(?=[-+] ?\d)"
        values["init_bonus"] = _value(initiative, block.head + body[:1000])
        values["dex"] = scores.get("dex")
        values["space_reach"] = _value("(?:Space|Face)/Reach:?", body)
    if block.game == PATHFINDER_1:
        values["space"] = _value(r"\bSpace:? (?=\d)", body)
        values["reach"] = _value(r"\bReach:?\s(?=\d)", body)
    return block_cells(values, where)


def _value(label: str, text: str) -> str:
    found = re.search(_VALUE % label, text)
    return tidy(found[1]) if found else ""


def _size_line(head: str) -> str:
    """Or all that is above Perception, where Pathfinder 2e has the size among its traits."""
    head = _RUN_TOGETHER.sub(" ", re.split("(?i)perception", head)[0])
    line = blocks.SIZE_LINE.search(head)
    return head[line.start() :] if line else head


def _strikes(body: str) -> str:
    found = list(_STRIKE.finditer(body))
    gaps = (b.start() - a.end() for a, b in pairwise(found))
    count = 1 + len(list(takewhile(lambda gap: gap < _BETWEEN_STRIKES, gaps)))
    return " | ".join(one[0] for one in found[:count])


def _scores(text: str) -> dict[str, str]:
    """The six scores. Pathfinder may list others in its tactics, above Statistics."""
    starts = [found.start() for found in islice(_STRENGTH.finditer(text), 9)]
    starts.sort(key=lambda at: not text[:at].lower().endswith(("\nstatistics\n", "-\n")))
    return next(filter(None, (_scores_at(text[at : at + 400].lower()) for at in starts)), {})


def _scores_at(text: str) -> dict[str, str]:
    """Each is after its own label, or in a row under a row of labels."""
    scores: dict[str, str] = {}
    labels: list[str] = []  # Those that wait for a score.
    in_a_row = False
    for label, number in _SCORE_TOKEN.findall(text):
        if label and (label := label.replace(" ", "")) not in (*scores, *labels):
            in_a_row |= bool(labels)
            labels.append(label)
        elif number and labels and not (in_a_row and scores and re.match(r"[-+]\d|0", number)):
            scores[labels.pop(0)] = number
        if len(scores) == len(_ABILITIES):
            return scores
    return {}
