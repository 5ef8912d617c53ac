"""A creature's tree as text that a GM can read at the table."""

import json
import re
from contextlib import suppress
from typing import Any

from depthdie.files.text import markup
from depthdie.files.trees.paths import DEEPEST_VALUE, text_at, text_of, value_at

_SHORT = 60  # Values up to this length share a line.
_MOST_ENTRIES = 500  # Of one list. More would not fit in the notes.
_TEXT = "desc|Content|text"  # With one of these, an entry's other keys only repeat it.
_UNLABELLED = re.compile(r"(?i).*entries|entry|items|value|number|std|special|ac|hp|average")
# What a tool keeps for itself.
_BOOKKEEPING = re.compile(
    r"[_<].*|(has|is)[A-Z].*|(?i:.*(tags|url|sources?|id)|(token|image|img|sound|srd|document).*)"
    r"|(savingThrowForced|conditionInflict|damageTags|basicRules|reprinted|alt|attached|page).*"
    r"|(?i:name|slug|index|key|route|layout|(force)?columns|statblock|version|path|types)|.*_at"
)
# 5etools and pf2etools write {@hit 6} for +6, and {@spell fly|PHB|flying} for a link.
_TAG = re.compile(r"\{@(\w+) ?([^{}]*+)\}")
_PF2E_VALUE = re.compile(r"<(d?\d[^<>]*+|(?<=versatile <)\w)>")  # As in `reach <15 feet>`.
_TAG_WORDS = {
    "h": "Hit: ",
    "dc": "DC {}",
    "recharge": "(Recharge {})",
    "actSave": "{} saving throw:",
    "actSaveFail": "Failure:",
    "actSaveSuccess": "Success:",
    "actSaveSuccessOrFail": "Failure or success:",
    "actTrigger": "Trigger:",
    "actResponse": "Response:",
}


def prose(creature: dict[Any, Any]) -> str:
    """Its short values on one line, then a line for each trait or action."""
    short, lines = [], []
    for key, value in creature.items():
        label = str(key).removesuffix("_json").replace("_", " ")
        value = parsed(value)
        if _BOOKKEEPING.fullmatch(str(key)) or not (text := _entry(value, 0)):
            continue
        is_list = type(value) is list and any(value_at(one, "name|Name") for one in value)
        if len(text) <= _SHORT and not is_list:
            short.append(f"{label} {text}")
        else:
            each = [_entry(one, 0) for one in value[:_MOST_ENTRIES]] if is_list else [text]
            lines += [f"{label.capitalize()}:", *each]
    text = "\n".join(["; ".join(short), *lines])
    for _ in range(3):  # A tag may hold another.
        text = _TAG.sub(_words_of_tag, text)
    text = _PF2E_VALUE.sub(r"\1", text)
    return "\n".join(filter(None, map(str.strip, markup.plain(text).split("\n"))))


def parsed(value: Any) -> Any:
    """Open5e and Improved Initiative keep some of their JSON inside strings."""
    if type(value) is str and value.startswith(('{"', "[{", "[]", "null")):
        with suppress(ValueError, RecursionError):
            return json.loads(value)
    return value


def _entry(value: Any, depth: int) -> str:
    if depth > DEEPEST_VALUE or type(value) not in (list, dict):
        return text_of(value, depth)
    if type(value) is list:
        parts = [text for one in value[:_MOST_ENTRIES] if (text := _entry(one, depth + 1))]
        return (" " if any(part.endswith((".", ":")) for part in parts) else ", ").join(parts)
    name, text = text_at(value, "name|Name"), text_at(value, _TEXT)
    rest = text or ", ".join(
        part if _UNLABELLED.fullmatch(str(key)) else f"{key} {part}"
        for key, one in value.items()
        if key != "type" or not value.keys() & {"entries", "entry", "items", "headerEntries"}
        if not _BOOKKEEPING.fullmatch(str(key)) and (part := _entry(one, depth + 1))
    )
    return f"{name}. {rest}" if name and rest else name or rest


def _words_of_tag(tag: re.Match[str]) -> str:
    kind, (text, *more) = tag[1], tag[2].split("|")
    if kind in ("atk", "atkr"):
        ways = [way for way in ("Melee", "Ranged") if way[0].lower() in text]
        return f"{' or '.join(ways)} Attack:"
    if kind == "hit":
        return text if text.startswith(("+", "-")) else f"+{text}"
    if kind == "recharge":
        text = f"{text}-6" if text not in ("", "6") else "6"
    return _TAG_WORDS.get(kind, "{}").format(more[1] if len(more) > 1 and more[1] else text)
