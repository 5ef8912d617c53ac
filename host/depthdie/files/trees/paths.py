"""Looking up values in a tree, by paths such as `hp.average|stats.2`."""

import re
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

FOUNDRY_SYSTEM = "_stats.systemId|flags.exportSource.system"
DEEPEST_VALUE = 12  # Lists and objects inside a creature.

Place = str | Callable[[Any], Any]  # Paths, or a function of the creature.


class Layout(NamedTuple):
    """How to recognise and read one tool's creature."""

    required: tuple[str, ...]  # A node is this tool's creature if it has all of these values.
    fields: Mapping[str, Place]  # By role.
    name: str = "name"
    system: str = ""  # Foundry's name for it. Its other systems use the same paths differently.

    def fits(self, node: Any) -> bool:
        for paths in self.required:
            if value_at(node, paths) is None:
                return False
        return not self.system or value_at(node, FOUNDRY_SYSTEM) in (None, self.system)


def value_at(node: Any, paths: str) -> Any:
    """The value at the first of the paths that has one. A number is a place in a list."""
    for path in _split(paths):
        value = node
        for key in path:
            if type(value) is dict:
                # Before version 10, Foundry called it `data`.
                value = value.get("data" if key == "system" and key not in value else key)
            elif type(value) is list and key.isdecimal() and len(key) < 5 and int(key) < len(value):
                value = value[int(key)]
            else:
                break
        else:
            if value not in (None, "", [], {}):
                return value
    return None


@lru_cache(maxsize=1024)
def _split(paths: str) -> list[list[str]]:
    return [path.split(".") for path in paths.split("|")]


def items_at(node: Any, paths: str) -> list[Any]:
    found = value_at(node, paths)
    return list(found.values()) if type(found) is dict else found if type(found) is list else []


def number_at(node: Any, paths: str) -> int:
    """0 if there is none."""
    found = re.fullmatch(r"[-+]?[0-9]{1,9}", text_at(node, paths))
    return int(found[0]) if found else 0


def text_at(node: Any, paths: str) -> str:
    return text_of(value_at(node, paths))


def text_of(value: Any, depth: int = 0) -> str:
    """As a stat block would print it: `walk 10, swim 40` for an object."""
    if type(value) is str:
        return value.strip()
    if value is None or value is False or depth > DEEPEST_VALUE:
        return ""
    if isinstance(value, list):
        return ", ".join(filter(None, (text_of(one, depth + 1) for one in value)))
    if isinstance(value, dict):
        texts = ((key, text_of(one, depth + 1)) for key, one in value.items())
        return ", ".join(f"{key} {text}" for key, text in texts if text)
    return str(value).removesuffix(".0")


def proficiency(rating: str) -> int:
    """The fifth edition's bonus for a challenge rating such as `9` or `1/4`."""
    return max(2, (int(rating) + 7) // 4) if rating.isdecimal() and len(rating) < 3 else 2
