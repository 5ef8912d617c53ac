"""Checks a save before a die runs on it. It is in the heap only while a save is read."""

from die.outbox import CAPACITY
from die.state import BRIGHTNESS_LEVELS
from shared_rules.depth import DEPTH_LIMIT
from shared_rules.rule_sets import NAMES
from shared_rules.wire.line import is_id
from shared_rules.wire.messages import CLIMB, CON, COUNT, DEPTH, SEGMENT, SIGNED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def is_valid(saved: "dict[str, Any]") -> bool:
    """Whether a die can run on this save. A bad one could crash it at every boot."""
    pairing, unsent = saved.get("pairing"), saved.get("unsent", [])
    return (
        _fits(saved.get("depth"), DEPTH)
        and _fits(saved.get("climb"), CLIMB)
        and _fits(saved.get("peak"), CLIMB)
        and (saved.get("con", 0) is None or _fits(saved.get("con"), CON))
        and _fits(saved.get("run", 0), COUNT)
        and _fits(saved.get("brightness", 0), (0, BRIGHTNESS_LEVELS - 1))
        and _fits(saved.get("new", False), bool)
        and _fits(saved.get("freed", False), bool)
        and _fits(saved.get("flipped", False), bool)
        and ("rules" not in saved or _is_rule_set(saved["rules"]))
        and (pairing is None or _is_row(pairing, (is_id, str, SEGMENT, COUNT, SIGNED, bool)))
        and isinstance(unsent, list)
        and len(unsent) <= CAPACITY
        and all(_is_row(row, (COUNT, COUNT, is_id, DEPTH, DEPTH, CLIMB, CLIMB)) for row in unsent)
    )


def _is_rule_set(row: "Any") -> bool:
    has_no_limit = _is_row(row, (str, type(None), bool))
    return (has_no_limit or _is_row(row, (str, (1, DEPTH_LIMIT), bool))) and row[0] in NAMES


def _is_row(row: object, kinds: "tuple[Any, ...]") -> bool:
    return (
        isinstance(row, list)
        and len(row) == len(kinds)
        and all(_fits(value, kind) for value, kind in zip(row, kinds))
    )


def _fits(value: object, kind: "Any") -> bool:
    """`kind` is a range of whole numbers, a type, or `is_id`."""
    if isinstance(kind, tuple):
        return type(value) is int and bool(kind[0] <= value <= kind[1])
    if kind is is_id:
        return isinstance(value, str) and is_id(value)
    return type(value) is kind
