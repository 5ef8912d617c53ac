"""Makes whole a creature that is given as changes to another: 5etools' `_copy`."""

import re
from functools import cached_property
from typing import Any

from depthdie.errors import Refusal
from depthdie.files.trees.paths import DEEPEST_VALUE, number_at, text_at, text_of, value_at
from depthdie.notation import name_key, quoted

_LONGEST_CHAIN = 10
_MOST_WORK = 30_000_000  # Characters, in one load. A chain of changes can multiply them.
_LONGEST_TEXT = 50_000
_SIZES = "FDTSMLHGC"
_PROSE_KEYS = ("trait", "action", "bonus", "reaction", "legendary", "mythic", "spellcasting")
_NOT_APPLIED = "changes_not_applied_to_these_notes"

Node = dict[str, Any]


class Originals:
    """The creatures and templates of all the files of one load."""

    def __init__(self) -> None:
        self.creatures: list[tuple[str, Node]] = []  # Each after its name.
        self.templates: list[Any] = []
        self._work = 0

    @cached_property
    def _by_name(self) -> dict[str, list[Node]]:
        by_name: dict[str, list[Node]] = {}
        for name, node in self.creatures:
            by_name.setdefault(name_key(name), []).append(node)
        return by_name

    def whole(self, node: Node, chain: tuple[Node, ...] = ()) -> Node:
        """The original, then any templates, then the copy's own values and changes."""
        copy = node.get("_copy")
        if type(copy) is not dict:
            return node
        if len(chain) == _LONGEST_CHAIN:
            raise Refusal(f"It is a copy of a copy more than {_LONGEST_CHAIN} times over.")
        chain = (*chain, node)
        merged = dict(self.whole(self._original(copy, chain), chain))
        wanted = _listed(value_at(copy, "_templates|_trait"))[:_LONGEST_CHAIN]
        templates = [value_at(self._template(one), "apply") for one in wanted]
        for values in (*(value_at(one, "_root") for one in templates), node):
            merged.update(values if type(values) is dict else {})
        del merged["_copy"]
        mods = [value_at(one, "_mod") for one in (copy, *templates)]
        changes = [
            (key, change)
            for mod in mods
            if type(mod) is dict
            for key, each in mod.items()
            for change in _listed(each)
        ]
        for key, change in changes:
            for one in _PROSE_KEYS if key == "*" else [key]:
                self._work += 100 + len(text_of(merged.get(one)))
                if self._work > _MOST_WORK:
                    raise Refusal("Its changes to its original are far too many, or too large.")
                _apply(merged, one, change)
        return merged

    def _original(self, copy: Node, chain: tuple[Node, ...]) -> Node:
        name, source = text_at(copy, "name"), text_at(copy, "source").lower()
        for node in self._by_name.get(name_key(name), ()):
            is_alike = text_at(node, "source").lower() == source if source else "statblock" in node
            if is_alike and not any(node is one for one in chain):
                return node
        file = f"bestiary-{source}.json" if source else "the note that has its stat block"
        if source and chain[0].keys() & {"level", "defenses", "abilityMods"}:
            file = f"creatures-{source}.json"
        raise Refusal(_needs(f"It is a copy of {quoted(name)}", quoted(file) if source else file))

    def _template(self, wanted: Any, depth: int = 0) -> Any:
        for one in self.templates:
            if _identity(one) == _identity(wanted):
                base = value_at(one, "_copy") if depth < _LONGEST_CHAIN else None
                return self._template(base, depth + 1) | one if base else one
        name = quoted(text_at(wanted, "name"))
        raise Refusal(_needs(f"It has the template {name}", "template.json"))


def _needs(what: str, file: str) -> str:
    return f"{what}, from another file. Load {file} with this one, and choose with --pick."


def _identity(node: Any) -> str:
    return f"{text_at(node, 'name')}|{text_at(node, 'source')}".lower()


def _listed(value: Any) -> list[Any]:
    return value if type(value) is list else [] if value is None else [value]


def _apply(node: Node, key: str, change: Any) -> None:
    """Replaces a value, and never changes one in place: it may be the original's too."""
    mode, old = text_at(change, "mode") or text_of(change), _listed(node.get(key))
    items, prop = _listed(value_at(change, "items")), text_at(change, "prop")
    if mode == "remove":
        node[key] = None
    elif mode.endswith("Arr"):
        gone = list(map(_name, _listed(value_at(change, "names|replace"))))
        gone = gone or list(map(_name, items)) * (mode in ("removeArr", "appendIfNotExistsArr"))
        index = value_at(change, "replace.index")
        kept = [one for i, one in enumerate(old) if _name(one) not in gone and i != index]
        node[key] = (
            kept if mode == "removeArr" else items + kept if "prep" in mode else kept + items
        )
    elif mode == "replaceTxt":
        # Taken as plain text, since a pattern from a file could run for ever.
        flags = "(?i)" * ("i" in text_at(change, "flags"))
        pattern = re.compile(flags + re.escape(text_at(change, "replace") or "\0"))
        node[key] = _replaced(node.get(key), pattern, text_at(change, "with")[:200], 0)
    elif mode == "setProp":
        path = [part for part in (key, *prop.split(".")[:DEEPEST_VALUE]) if part not in ("_", "")]
        node.update(_with_value(node, path, change.get("value")) if path else {})
    elif mode in ("scalarMultProp", "scalarAddProp") and prop != "*":
        number, scalar = number_at(node, f"{key}.{prop}"), value_at(change, "scalar")
        if number and type(scalar) in (int, float) and abs(scalar) < 1000:
            result = number * scalar if "Mult" in mode else number + scalar
            node.update(_with_value(node, [key, prop], int(result)))
    elif mode == "maxSize":
        sizes = [text_at(node, "size")[:1], text_at(change, "max")]
        node["size"] = min(sizes, key=_SIZES.find)
    else:
        node[_NOT_APPLIED] = list(
            dict.fromkeys([*map(text_of, _listed(node.get(_NOT_APPLIED))), mode])
        )


def _name(entry: Any) -> str:
    return text_at(entry, "name") or text_of(entry)


def _with_value(node: Any, path: list[str], value: Any) -> Any:
    if not path:
        return value
    node = node if type(node) is dict else {}
    return node | {path[0]: _with_value(node.get(path[0]), path[1:], value)}


def _replaced(value: Any, pattern: re.Pattern[str], new: str, depth: int) -> Any:
    if type(value) is str:
        return pattern.sub(lambda _: new, value[:_LONGEST_TEXT])
    if type(value) is list and depth < DEEPEST_VALUE:
        return [_replaced(one, pattern, new, depth + 1) for one in value]
    if type(value) is dict and depth < DEEPEST_VALUE:
        texts = {k: _replaced(v, pattern, new, depth + 1) for k, v in value.items() if k != "name"}
        return value | texts
    return value
