"""All that a die keeps through a power cut."""

from die.gauge import Gauge
from die.outbox import Move, Outbox
from shared_rules.rule_sets import ENDLESS_BLUE, RuleSet
from shared_rules.wire.messages import COUNT, PLACE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

BRIGHTNESS_LEVELS = 4


class SavedPairing:
    """Whose die this is, and the host's turn and table shift as the die last saw them."""

    def __init__(
        self, token: str, name: str, segment: int, turn: int, shift: int, away: bool = False
    ) -> None:
        self.token = token
        self.name = name
        self.segment = segment  # From 1 in a chain; else 0.
        self.turn = turn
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
        self.unsaved = False
        if saved:
            self.gauge.adopt(saved["depth"], saved["climb"], saved["peak"], saved["con"])

    def snapshot(self) -> "dict[str, Any]":
        gauge, pairing = self.gauge, self.pairing
        snapshot: "dict[str, Any]" = {
            "depth": gauge.rested,
            "climb": gauge.climb,
            "peak": gauge.peak,
            "con": gauge.con,
            "run": self.outbox.run,
            "brightness": self.brightness,
        }
        if pairing:
            snapshot["pairing"] = [
                pairing.token,
                pairing.name,
                pairing.segment,
                pairing.turn,
                pairing.shift,
                pairing.away,
            ]
        # Defaults are left out, so that a usual save fits one page of flash.
        for key, value in (
            ("unsent", [move.as_row() for move in self.outbox.moves]),
            ("new", self.new),
            ("freed", self.freed),
            ("flipped", self.flipped),
            ("rules", self.rules is not ENDLESS_BLUE and list(self.rules.settings)),
        ):
            if value:
                snapshot[key] = value
        return snapshot

    def _record(self, kind: str, start: int) -> None:
        self.unsaved = True
        self.revision = 0
        if self.pairing:
            self.outbox.add(kind, start, self.gauge.rested, self.gauge.climb)
            if start != self.gauge.rested and kind != PLACE:
                self.gauge.has_moved = True
        else:
            self.outbox.seq += 1  # This shows a host that the die has been played with.
