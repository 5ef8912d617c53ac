"""Conditions and areas as an encounter file has them.

    prone; stunned (1 round); hexed (10 rounds, of Ila, end, secret)
    Cloud (sphere 20, at E5/F6+1, 2 rounds)

A name with a comma, a semicolon, a bracket or a quote in it is put in quotes.
"""

import re
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from depthdie.errors import Refusal
from depthdie.notation import parse_whole, quoted
from shared_rules.areas import SHAPES, WALL

_LONGEST = 50_000
_QUOTED = r'(?:"[^"]*+")++'
_ITEM = rf'(?:{_QUOTED}|\((?:{_QUOTED}|[^()"])*+\)|[^;,\n])++'
_WITH_OPTIONS = rf'({_QUOTED}|[^("]*+)\s*+\((.*)\)'
_OF_ANY = r"(?P<rounds>\d+) ?(?:rounds?|rds?)|of (?P<of>.+)|(?P<end>end)|(?P<secret>secret)"
_OF_AREAS = (
    rf"(?P<shape>{'|'.join((*SHAPES, WALL))}) (?P<feet>\d+)(?: ?ft)?|at (?P<at>.+)|"
    r"toward (?P<toward>.+)|depth (?P<depth>.+)|height (?P<height>\d+)|width (?P<width>\d+)"
)
_NUMBERS = ("rounds", "feet", "height", "width")


class Effect(NamedTuple):
    name: str
    options: Mapping[str, Any]  # Named as those of `mark` and `blast` are.


def read_effects(text: str, are_areas: bool = False) -> list[Effect]:
    """Brackets that hold no options are part of a condition's name, as in `hexed (Str)`."""
    if len(text) > _LONGEST:
        raise Refusal(f"This has over {_LONGEST:,} characters. Leave some out.")
    effects, known = [], f"{_OF_ANY}|{_OF_AREAS}" if are_areas else _OF_ANY
    for item in _items(text):
        found = re.fullmatch(_WITH_OPTIONS, item, re.DOTALL)
        options = _options(found[2], known) if found else {}
        if are_areas and "shape" not in options:
            raise Refusal(f"{quoted(item)} is no area. Write one such as: Fog (sphere 20, at C4)")
        effects.append(Effect(_unquoted(found[1] if found and options else item), options))
    return effects


def _items(text: str) -> list[str]:
    return list(filter(None, map(str.strip, re.findall(_ITEM, text))))


def _options(text: str, known: str) -> dict[str, Any]:
    """Empty unless all of them are known."""
    options: dict[str, Any] = {}
    for item in _items(text):
        if not (found := re.fullmatch(known, item, re.IGNORECASE)):
            return {}
        for key, value in found.groupdict().items():
            if value:
                options[key] = parse_whole(value) if key in _NUMBERS else _unquoted(value)
    return options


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
