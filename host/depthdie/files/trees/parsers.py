"""JSON, XML and YAML as lists and dicts, each by its library, within limits of size and nesting."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from depthdie.files import MAX_TEXT_BYTES
from depthdie.files.records import BadFile
from depthdie.files.trees.paths import DEEPEST_VALUE, text_at

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

MOST_NODES = 3_000_000  # Of JSON's commas and brackets, or XML's tags and attributes.
MOST_YAML_NODES = 1_000_000
MOST_YAML_TEXT = 2 * MAX_TEXT_BYTES  # With each alias written out.
DEEPEST_YAML = 50

TOO_COMPLEX = (
    "This is far larger, or more deeply nested, than a bestiary. Check that it is the right file."
)
_FRONT_MATTER = re.compile(r"\s*+---\n(.*?\n)---", re.DOTALL)
_IS_A_CREATURE = re.compile(r"^statblock: *[\"']?true", re.I | re.M)
_ENTRY_START = re.compile(r"""^(?=["']?\w[\w+-]*+["']?:)""", re.M)
_VALUE_KEY = re.compile(r"""^["']?(name|size|hp|stats|hidden)["']?:""", re.M)
_ONE_PARSE = 20  # Starting the parser costs about as much as this many nodes.


class _NotYaml(BadFile):
    pass


def of_json(text: str) -> Any:
    if sum(map(text.count, "[{,")) > MOST_NODES:
        raise BadFile("", TOO_COMPLEX)
    try:
        return json.loads(text, strict=False)
    except json.JSONDecodeError as error:
        raise BadFile(
            f"line {error.lineno}",
            f"This is not valid JSON ({error.msg.lower()}). Export it again from its tool.",
        ) from error
    except (RecursionError, ValueError):  # The second is for a number of thousands of digits.
        raise BadFile("", TOO_COMPLEX) from None


def of_xml(text: str) -> list["Element"]:
    """Its monsters. `fields_of` opens one, so that those that are not picked cost nothing."""
    from xml.etree import ElementTree

    if "<!ENTITY" in text:  # They can be nested until they fill the memory.
        raise BadFile("", "This XML declares entities, which no bestiary needs. Take them out.")
    if sum(map(text.count, "<=")) > MOST_NODES:
        raise BadFile("", TOO_COMPLEX)
    try:
        return list(ElementTree.fromstring(text.lstrip()).iter("monster"))
    except ElementTree.ParseError as error:
        cause = str(error).partition(":")[0]
        raise BadFile(
            f"line {error.position[0]}",
            f"This is not valid XML ({cause}). Correct it, or export it again from its tool.",
        ) from error


def fields_of(element: "Element", depth: int = 0) -> dict[str, Any]:
    """A tag that is repeated gives a list. The key `<monster>` says what the element is."""
    fields: dict[str, list[Any]] = {}
    for child in element if depth < DEEPEST_VALUE else ():
        value = fields_of(child, depth + 1) if len(child) else child.text
        fields.setdefault(child.tag, []).append(value)
    return {f"<{element.tag}>": True} | {k: v if v[1:] else v[0] for k, v in fields.items()}


def of_yaml(text: str) -> list[Any]:
    return _Yaml().documents(text)


def of_note(text: str, title: str) -> list[dict[str, Any]]:
    """The creatures of an Obsidian note: in ```statblock, or in front matter that says so."""
    from depthdie.files.text.markup import statblock_fences

    yaml, front = _Yaml(), _FRONT_MATTER.match(text)
    is_creature = front and _IS_A_CREATURE.search(front[1])
    own = (
        {"name": title} | yaml.block(front[1], "the front matter") if front and is_creature else {}
    )
    creatures = []
    for number, fence in enumerate(statblock_fences(text), 1):
        block = yaml.block(fence, f"stat block {number}")
        original = text_at(block, "monster|creature|extends.0|extends")
        block = {"name": original or title, "statblock": True} | block
        if own and text_at(own, "name") in (original, block["name"]):
            block, own = own | block, {}
        elif original:
            block["_copy"] = {"name": original}
        creatures.append(block)
    return [own] * bool(own) + creatures


class _Yaml:
    """Reads one file's YAML. Its loader builds only strings, lists and dicts, whatever the tags."""

    def __init__(self) -> None:
        self._nodes = 0

    def documents(self, text: str) -> list[Any]:
        import yaml

        text = yaml.reader.Reader.NON_PRINTABLE.sub(" ", text)  # A PDF leaves some behind.
        self._nodes += _ONE_PARSE
        try:
            self._nodes = _counted(yaml.parse(text, yaml.CBaseLoader), self._nodes)
            return list(yaml.load_all(text, yaml.CBaseLoader))
        except yaml.MarkedYAMLError as error:
            raise _NotYaml(
                f"line {error.problem_mark.line + 1}" if error.problem_mark else "",
                f"This is not valid YAML ({error.problem}). Indent with spaces, and put quotes "
                "around a value that has a colon, a bracket or a star.",
            ) from error

    def block(self, text: str, where: str) -> dict[str, Any]:
        """A typed block often has a stray colon. Then only that entry is taken as plain text."""
        keys = _VALUE_KEY.findall(text)
        if twice := [key for key in dict.fromkeys(keys) if keys.count(key) > 1]:
            raise BadFile(where, f"It gives {twice[0]} twice. Keep one, and one creature a block.")
        with suppress(_NotYaml):
            return _merged(self.documents(text))
        entries: list[Any] = []
        for entry in _ENTRY_START.split(text):
            try:
                entries += self.documents(entry)
            except _NotYaml:
                key, _, value = entry.partition(":")
                entries.append({key.strip("\"' \n"): value})
        return _merged(entries)


def _merged(documents: list[Any]) -> dict[str, Any]:
    return {key: one[key] for one in documents if type(one) is dict for key in one}


def _counted(events: Iterator[Any], nodes: int) -> int:
    """Adds to `nodes`. It runs before the loader, which deep nesting would crash."""
    import yaml

    length = 0
    opened: list[tuple[str | None, int, int]] = []
    sizes: dict[str | None, tuple[int, int]] = {}  # Of each anchor: its nodes and its text.
    for event in events:
        if isinstance(event, yaml.ScalarEvent):
            sizes[event.anchor] = (1, len(event.value))
            nodes, length = nodes + 1, length + len(event.value)
        elif isinstance(event, yaml.CollectionStartEvent):
            opened.append((event.anchor, nodes, length))
            sizes[event.anchor] = (MOST_YAML_NODES, 0)  # An alias inside itself has no end.
            nodes += 1
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, nodes_before, length_before = opened.pop()
            sizes[anchor] = (nodes - nodes_before, length - length_before)
        elif isinstance(event, yaml.AliasEvent):
            more_nodes, more_text = sizes.get(event.anchor, (0, 0))
            nodes, length = nodes + more_nodes, length + more_text
        if nodes > MOST_YAML_NODES or length > MOST_YAML_TEXT or len(opened) > DEEPEST_YAML:
            raise BadFile("", TOO_COMPLEX)
    return nodes
