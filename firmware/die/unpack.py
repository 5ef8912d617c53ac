"""Reads a save of any format, and checks it. It is in the heap only while a save is read."""

import json
import struct

from die.outbox import CAPACITY
from die.state import (
    BRIGHTNESS_LEVELS,
    FLIPPED,
    FREED,
    MOVE_LAYOUT,
    NEW,
    PAIRING_LAYOUT,
    PULL,
    SETTINGS_LAYOUT,
)
from die.storage import FORMAT, HEADER_LAYOUT
from shared_rules.depth import DEPTH_LIMIT
from shared_rules.rule_sets import ENDLESS_BLUE, NAMES
from shared_rules.wire.line import is_id
from shared_rules.wire.messages import (
    CLIMB,
    CON,
    COUNT,
    DEPTH,
    MOVE_KINDS,
    SEGMENT,
    SIGNED,
    TURN_ENDS,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_MAX_BRACKETS = 200  # Far more than a save has. Thousands would fill the heap, at every boot.
_MAX_NAME_BYTES = 255
_MOVE = (COUNT, COUNT, str, DEPTH, DEPTH, CLIMB, CLIMB, COUNT, COUNT)


class NewerSave(Exception):
    pass


def read_save(data: bytes) -> "dict[str, Any]":
    """What `DieState` starts from. A bad save, which could crash it at every boot, raises."""
    saved = _from_format_1(data) if data[:1] in b"{[" else _unpacked(data)
    if not _is_valid(saved):
        raise ValueError("an impossible value")
    return saved


def _unpacked(data: bytes) -> "dict[str, Any]":
    if data[0] > FORMAT:
        raise NewerSave
    (_, serial), data = _take(HEADER_LAYOUT, data)
    (depth, climb, peak, con, run, brightness, bits, game, limit), data = _take(
        SETTINGS_LAYOUT, data
    )
    saved = {
        "serial": serial,
        "depth": depth,
        "climb": climb,
        "peak": peak,
        "con": con or None,
        "run": run,
        "brightness": brightness,
        "new": bool(bits & NEW),
        "freed": bool(bits & FREED),
        "flipped": bool(bits & FLIPPED),
        "unsent": [],
    }
    rules = (NAMES[game], limit or None, bool(bits & PULL))
    if rules != ENDLESS_BLUE.settings:
        saved["rules"] = list(rules)
    if data:
        (segment, turn, shift, away, token_bytes, name_bytes), data = _take(PAIRING_LAYOUT, data)
        (token, name), data = _take("%ds%ds" % (token_bytes, name_bytes), data)
        saved["pairing"] = [token.decode(), name.decode(), segment, turn, shift, bool(away)]
    while data:
        move, data = _take(MOVE_LAYOUT, data)
        move[2] = MOVE_KINDS[move[2]]
        saved["unsent"].append(move)
    return saved


def _take(layout: str, data: bytes) -> "tuple[list[Any], bytes]":
    """The values at the start of the data, and the rest of it."""
    size = struct.calcsize(layout)
    if len(data) < size:
        raise ValueError("cut short")
    return list(struct.unpack(layout, data[:size])), data[size:]


def _from_format_1(text: bytes) -> "dict[str, Any]":
    """It is JSON. Its moves have no turns, and its pairing has the table's turn."""
    if text.count(b"[") + text.count(b"{") > _MAX_BRACKETS:
        raise ValueError("too deep")
    saved: "dict[str, Any]" = json.loads(text)
    if saved["format"] > 1:
        raise NewerSave
    if pairing := saved.get("pairing"):
        ticket = pairing[3]
        for move in saved.get("unsent", ()):
            move += [pairing[3], ticket]
            pairing[3] += move[2] in TURN_ENDS
    return saved


def _is_valid(saved: "dict[str, Any]") -> bool:
    pairing, unsent = saved.get("pairing"), saved.get("unsent", [])
    return (
        _fits(saved.get("serial"), COUNT)
        and _fits(saved.get("depth"), DEPTH)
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
        and (pairing is None or len(pairing[1].encode()) <= _MAX_NAME_BYTES)
        and isinstance(unsent, list)
        and len(unsent) <= CAPACITY
        and all(_is_row(row, _MOVE) and row[2] in MOVE_KINDS for row in unsent)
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
