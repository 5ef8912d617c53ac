"""Makes whole a creature that is given as changes to another: 5etools' `_copy`."""

import re
from functools import cached_property
from typing import Any

from depthdie.errors import Refusal
from depthdie.files.trees.paths import DEEPEST_VALUE, text_at, text_of, value_at
from depthdie.notation import name_key, quoted

_LONGEST_CHAIN = 10
_MOST_WORK = 30_000_000  # Characters, in one load. A chain of changes can multiply them.
_LONGEST_TEXT = 50_000
_SIZES = "FDTSMLHGC"
_PROSE_KEYS = ("trait", "action", "bonus", "reaction", "legendary", "mythic", "spellcasting")
_NOT_APPLIED = "changes_not_applied_to_these_notes"
_VALUE_PATH = re.compile(r"(defenses\.)?(hp|ac|size|speed|con|dex|abilityMods|perception)\b")

Node = dict[str, Any]


class _Unknown(Exception):
    """A kind of change that is not made here."""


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
                self._work += 100 + len(text_of(value_at(merged, one)))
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
    mode = text_at(change, "mode") or text_of(change)
    path = [part for part in f"{key}.{text_at(change, 'prop')}".split(".") if part not in ("_", "")]
    path = ["size"] if mode == "maxSize" else path[:DEEPEST_VALUE]
    try:
        new = _changed(value_at(node, ".".join(path)), mode, change)
    except _Unknown:
        node[_NOT_APPLIED] = list(dict.fromkeys([*_texts(node.get(_NOT_APPLIED)), mode]))
        if not _VALUE_PATH.match(".".join(path)):
            return
        new = None  # So the load says that it is missing, and does not give the original's.
    node.update(_with_value(node, path, new) if path else {})


def _changed(old: Any, mode: str, change: Any) -> Any:
    scalar = value_at(change, "scalar")
    if mode in ("remove", "setProp", "setProps"):
        return value_at(change, "value|props")
    if mode.endswith("Arr"):
        items = _listed(value_at(change, "items"))
        gone = _texts(value_at(change, "names|replace"))
        gone = gone or _texts(items) * (mode in ("removeArr", "appendIfNotExistsArr"))
        index = value_at(change, "replace.index")
        kept = [one for i, one in enumerate(_listed(old)) if _name(one) not in gone and i != index]
        return kept if mode == "removeArr" else items + kept if "prepend" in mode else kept + items
    if mode == "replaceTxt":
        # Taken as plain text, since a pattern from a file could run for ever.
        flags = "(?i)" * ("i" in text_at(change, "flags"))
        pattern = re.compile(flags + re.escape(text_at(change, "replace") or "\0"))
        return _replaced(old, pattern, text_at(change, "with")[:200], 0)
    if mode in ("scalarMultProp", "scalarAddProp") and _is_small(old) and _is_small(scalar):
        return int(old * scalar if "Mult" in mode else old + scalar)
    if mode == "maxSize":
        return min(text_of(old)[:1], text_at(change, "max"), key=_SIZES.find)
    raise _Unknown


def _is_small(number: Any) -> bool:
    return type(number) in (int, float) and abs(number) < 10**6


def _texts(entries: Any) -> list[str]:
    return list(map(_name, _listed(entries)))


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
