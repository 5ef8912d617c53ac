"""Reads printed stat blocks: 5e of 2014 and 2024, Pathfinder 1e and 2e, and 3.5."""

import re
from functools import partial
from itertools import pairwise, takewhile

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
from depthdie.files.text.scores import scores_in
from depthdie.notation import quoted, some, tidy

# A value ends at the next label, or at a line that starts with a capital.
_LABELS = r"Initiative|HP|Hit Points|Speed|MOD|Mod|STR|Str|Fort|Melee|Ranged|Reach|Immunities|Weakn"
_VALUE = (
    r"(?s)(?:%s)(.{1,200}?)"
    rf"(?=\n(?!Fly|Swim|Climb|Burrow)[A-Z#]|\n(?:hp|speed|melee|ranged)|\s(?:{_LABELS})|\Z)"
)
_STRIKE = re.compile(
    r"(?s)(?:\nmelee|\bM(?i:elee))\b.{0,250}?(?=(?i:damage|effect)|Melee|Ranged|\Z)"
)
_RUN_TOGETHER = re.compile(r"(?<=[a-zA-Z])(?=[A-Z][a-z])")  # Traits copy as CEMediumGnoll.
_NEAR = 600  # How far after the armour class the hit points can be.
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
    cause = "its name, its armour class or its hit points could not be found"
    notices = [f"Left out {some(places, 3)}: {cause}."] * bool(nameless)
    return RecordTable(records, lambda _: notices, has_blocks=True) if records else None


def _cells(block: Block, where: str) -> list[Cell]:
    body = re.sub(r"\bf (?=ly\b|t\.)", "f", block.body)  # A PDF's joined letters copy so.
    scores = scores_in(block.head + body)
    dice = _value("Hit Dice:?", block.head + body[:_NEAR])
    if dice.count("hp)") > 1:
        raise BadFile(where, "It has several creatures side by side. Copy one column at a time.")
    values = {
        "name": block.name,
        "type": _size_line(block.head),
        "ac": _value(ARMOUR, body),
        "hp": _value(POINTS, body[:_NEAR]) or _value(POINTS, block.head) or dice,
        "speed": _value(SPEED, block.head + body),
        "con": scores.get("con"),
        "notes": re.sub(r"(?m)^#+ ", "", block.text),
    }
    if block.game == PATHFINDER_2:
        values["init_bonus"] = _value(r"(?i:perception):? ?(?=[-+] ?\d)", block.head)
        values["strikes"] = _strikes(body)
    else:
        initiative = r"(?<![a-z] )\bInit(?:iative)?:?\s?(?=[-+] ?\d|\d+ ?[;(])"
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
