"""The six abilities of a printed block: in a row, in a column, or each after its label."""

import re
from itertools import islice

from depthdie.encounter.fields import con_of_modifier

_ABILITIES = 6
_LONGEST = 400
_STRENGTH = re.compile(r"(?<![a-z])[Ss] ?(?:TR|tr)(?:ength|ENGTH)?(?![a-z])")
_TOKEN = re.compile(
    r"(?P<label>s ?tr|d ?ex|c ?on|i ?nt|w ?is|c ?ha)[a-z]*?(?=[^a-z]|dex|con|int|wis|cha|$)"
    r"|(?P<modifier>[-+] ?\d+)(?: ?\((?P<its_score>\d+)\))?"
    r"|\([^()]{0,9}\)|mod|save|score|ability"
    r"|(?P<score>\d+|-+|n/a)|(?P<word>[a-z]{2,})"
)


def scores_in(text: str) -> dict[str, str]:
    """By `str`, `dex` and so on. Pathfinder may list others in its tactics, above Statistics."""
    starts = [found.start() for found in islice(_STRENGTH.finditer(text), 9)]
    starts.sort(key=lambda at: not text[:at].lower().endswith(("\nstatistics\n", "-\n")))
    return next(filter(None, (_scores(text[at : at + _LONGEST].lower()) for at in starts)), {})


def _scores(text: str) -> dict[str, str]:
    after: dict[str, list[str]] = {}  # The numbers after each label.
    numbers: list[str] = []
    for token in _TOKEN.finditer(text):
        if (token["label"] or token["word"]) and numbers and len(after) == _ABILITIES:
            break
        if token["label"]:
            numbers = after.setdefault(token["label"].replace(" ", ""), [])
        elif number := token["its_score"] or token["modifier"] or token["score"]:
            numbers.append(number.replace(" ", ""))
    if all(after.values()):
        values = [each[0] for each in after.values()]
    else:  # In a row, any modifiers stand between the scores.
        every = [number for each in after.values() for number in each]
        values = [number for number in every if not _is_modifier(number)]
        values = values if len(values) >= _ABILITIES else [] if values[1:] else every
    if min(len(after), len(values)) < _ABILITIES:
        return {}
    values = values[:_ABILITIES]
    if sum(map(_is_modifier, values)) > _ABILITIES / 2:
        values = [str(con_of_modifier(int(v)) or 1) if v[-1].isdigit() else v for v in values]
    return dict(zip(after, values, strict=False))


def _is_modifier(number: str) -> bool:
    return bool(re.fullmatch(r"[-+]\d+|0", number))
