"""All that a die keeps through a power cut."""

import struct

from die.gauge import Gauge
from die.outbox import Move, Outbox
from shared_rules.rule_sets import ENDLESS_BLUE, NAMES, RuleSet
from shared_rules.wire.messages import COUNT, MOVE_KINDS, TURN_ENDS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

BRIGHTNESS_LEVELS = 4
# A save is packed, because an ESP32's littlefs erases a whole block for a file of over 128 bytes.
# It has the settings; and if the die is paired, the pairing, its token and name, and the moves.
SETTINGS_LAYOUT = "<bHHBIBBBB"
PAIRING_LAYOUT = "<BIiBBB"
MOVE_LAYOUT = "<IIBbbHHII"
NEW, FREED, FLIPPED, PULL = 1, 2, 4, 8  # Bits of the settings.


class SavedPairing:
    """Whose die this is, and the table's shift as the die last heard it."""

    def __init__(
        self, token: str, name: str, segment: int, turn: int, shift: int, away: bool = False
    ) -> None:
        self.token = token
        self.name = name
        self.segment = segment  # From 1 in a chain; else 0.
        self.turn = turn  # Its creature's own. The die counts on from the host's number.
        self.shift = shift
        self.away = away  # The host that it last heard is running another encounter.


class DieState:
    def __init__(self, saved: "dict[str, Any] | None", entropy: int) -> None:
        saved = saved or {}
        self.gauge = Gauge(self._record)
        # The stored run is added in, so that a board with poor entropy still never repeats one.
        run = (saved.get("run", 0) + 1 + entropy) & COUNT[1]
        self.outbox = Outbox(run, [Move(*row) for row in saved.get("unsent", ())])
        self.pairing = SavedPairing(*saved["pairing"]) if saved.get("pairing") else None
        self.gauge.has_moved = bool(self.pairing)  # It may have moved before the power cut.
        self.new: bool = saved.get("new", not saved)  # Never paired, and its Con never set.
        self.freed: bool = saved.get("freed", False)  # A host took its pairing away.
        self.flipped: bool = saved.get("flipped", False)
        self.brightness: int = saved.get("brightness", BRIGHTNESS_LEVELS - 1)
        self.rules = RuleSet(*saved["rules"]) if "rules" in saved else ENDLESS_BLUE
        self.revision = 0  # Of the host's last `state` message; 0 after a change on the die.
        self.ticket = 0  # The host's number for the turn that the die last showed as its own.
        self.unsaved = False
        if saved:
            self.gauge.adopt(saved["depth"], saved["climb"], saved["peak"], saved["con"])

    @property
    def asks_for_con(self) -> bool:
        """Not while there is a move to take back: the same presses would change Con."""
        return self.new and self.rules.pull and not self.gauge.earlier

    def snapshot(self) -> bytes:
        """`die.unpack` reads it back."""
        gauge, pairing, rules = self.gauge, self.pairing, self.rules
        data = struct.pack(
            SETTINGS_LAYOUT,
            gauge.rested,
            gauge.climb,
            gauge.peak,
            gauge.con or 0,
            self.outbox.run,
            self.brightness,
            NEW * self.new | FREED * self.freed | FLIPPED * self.flipped | PULL * rules.pull,
            NAMES.index(rules.name),
            rules.limit or 0,
        )
        if not pairing:
            return data
        token, name = pairing.token.encode(), pairing.name.encode()
        numbers = (pairing.segment, pairing.turn, pairing.shift, pairing.away)
        data += struct.pack(PAIRING_LAYOUT, *numbers + (len(token), len(name))) + token + name
        for move in self.outbox.moves:
            data += struct.pack(
                MOVE_LAYOUT,
                move.run,
                move.seq,
                MOVE_KINDS.index(move.kind),
                move.start,
                move.depth,
                move.climb,
                move.top,
                move.turn,
                move.ticket,
            )
        return data

    def _record(self, kind: str, start: int) -> None:
        gauge, pairing = self.gauge, self.pairing
        self.unsaved = True
        self.revision = 0
        if not pairing:
            self.outbox.seq += 1  # This shows a host that the die has been played with.
            gauge.has_moved = False  # With no host to tell, the end of a dive needs no save.
            return
        self.outbox.add(kind, start, gauge.rested, gauge.climb, pairing.turn, self.ticket)
        if kind in TURN_ENDS:
            pairing.turn = (pairing.turn + 1) & COUNT[1]
