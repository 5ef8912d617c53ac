"""Conditions and areas as an encounter file has them.

    prone; stunned (1 round); hexed (10 rounds, of Ila, end, secret)
    Cloud (sphere 20, at E5/F6+1, 2 rounds)

A name with a comma, a semicolon, a bracket or a quote in it is put in quotes.
"""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

from depthdie.errors import Refusal
from depthdie.notation import parse_whole, quoted
from shared_rules.areas import SHAPES, WALL

_LONGEST = 50_000
_QUOTED = r'(?:"[^"]*+")++'
_ITEM = rf'(?:{_QUOTED}|\((?:{_QUOTED}|[^()"])*+\)|[^;,\n])++'
_WITH_OPTIONS = rf'({_QUOTED}|[^("]*+)\s*+\((.*)\)\.?'
_OF_ANY = r"(?P<rounds>\d+) ?(?:rounds?|rds?)|of (?P<of>.+)|(?P<end>end)|(?P<secret>secret)"
_OF_AREAS = (
    rf"(?P<shape>{'|'.join((*SHAPES, WALL))}) (?P<feet>\d+)(?: ?ft)?|at (?P<at>.+)|"
    r"toward (?P<toward>.+)|depth (?P<depth>.+)|height (?P<height>\d+)|width (?P<width>\d+)"
)
_READERS: dict[str, Callable[[str], Any]] = {
    **dict.fromkeys(("rounds", "feet", "height", "width"), parse_whole),
    **dict.fromkeys(("end", "secret"), bool),
    "shape": str.lower,
}


class Effect(NamedTuple):
    name: str
    options: Mapping[str, Any]  # Named as those of `mark` and `blast` are.


def read_effects(text: str, are_areas: bool = False) -> list[Effect]:
    """What is no option in a condition's brackets is part of its name, as in `hexed (Str)`."""
    if len(text) > _LONGEST:
        raise Refusal(f"This has over {_LONGEST:,} characters. Leave some out.")
    effects, known = [], f"{_OF_ANY}|{_OF_AREAS}" if are_areas else _OF_ANY
    for item in (one for one in _items(text) if one.casefold() != "none"):
        found = re.fullmatch(_WITH_OPTIONS, item, re.DOTALL)
        options, rest = _options(found[2], known) if found else ({}, [])
        if are_areas and (rest or "shape" not in options):
            raise Refusal(f"{quoted(item)} is no area. Write one such as: Fog (sphere 20, at C4)")
        name = _unquoted(found[1] if found and options else item)
        name += f" ({', '.join(rest)})" if options and rest else ""
        unread = " ".join(rest) if found else re.sub(_QUOTED, "", item).partition("(")[2]
        if "secret" in unread.casefold():  # In doubt, the players are not told.
            options["secret"] = True
        effects.append(Effect(name, options))
    return effects


def _items(text: str) -> list[str]:
    return list(filter(None, map(str.strip, re.findall(_ITEM, text))))


def _options(text: str, known: str) -> tuple[dict[str, Any], list[str]]:
    """The options, and the items that are none."""
    options: dict[str, Any] = {}
    rest = []
    for item in _items(text):
        if found := re.fullmatch(known, item, re.IGNORECASE):
            given = found.groupdict().items()
            options |= {key: _READERS.get(key, _unquoted)(value) for key, value in given if value}
        else:
            rest.append(item)
    return options, rest


def _unquoted(text: str) -> str:
    text = text.strip()
    return text[1:-1].replace('""', '"') if re.fullmatch(_QUOTED, text) else text


def effects_text(effects: Iterable[Effect]) -> str:
    items = []
    for name, options in effects:
        words = ", ".join(_option_text(key, options) for key in options if key != "feet")
        items.append(_in_quotes(name) + f" ({words})" * bool(words))
    return "; ".join(items)


def _option_text(key: str, options: Mapping[str, Any]) -> str:
    value = options[key]
    if key == "shape":
        return f"{value} {options['feet']}"
    if key == "rounds":
        return f"{value} round{'s' * (value != 1)}"
    return key if value is True else f"{key} {_in_quotes(str(value))}"


def _in_quotes(name: str) -> str:
    return '"' + name.replace('"', '""') + '"' if re.search('[,;()"]', name) else name
