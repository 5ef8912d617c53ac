"""The die's end of the protocol: lines in, lines out. Its only timer is for a silent host."""

from die.fight import FightStatus
from die.scene import LocalScene
from die.state import DieState, SavedPairing
from shared_rules import VERSION
from shared_rules.rule_sets import ENDLESS_BLUE, NAMES, RuleSet
from shared_rules.wire.line import LineReader, Message, decode_from_host, encode, is_id
from shared_rules.wire.messages import EVERY_DIE, PROTOCOL

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

HOST_QUIET_MS = 3000  # Hosts ping every second.
_MAX_WAITING_LINES = 6
_MAX_NAME_LENGTH = 21
_MAX_BOARD_LENGTH = 24  # A board's name is its file's, of any length. A hello must fit in a line.


class HostLink:
    def __init__(
        self, die_id: str, board: str, hardware: str, state: DieState, scene: LocalScene
    ) -> None:
        self.id = die_id
        self.connected = False
        self.outgoing: list[bytes] = []
        self.owes_hello = False
        self.changed = False  # The host changed something that players can see.
        self.renamed = False  # The host gave it a new id, which is not saved yet.
        self.test_picture = False
        self.fight = FightStatus()
        self.ok_count = 0
        self.ok_in_doubt = False  # OK was pressed out of turn, and no host has spoken since.
        self._board = board[:_MAX_BOARD_LENGTH]
        self._hardware = hardware
        self._state = state
        self._scene = scene
        self._reader = LineReader()
        self._quiet_ms = 0
        self._alone_until = 0  # The `seq` of the last move that was begun with no host.
        self._ping_number: int | None = None
        self._handlers = {
            "ping": self._ping,
            "pair": self._pair,
            "state": self._take_state,
            "ack": self._ack,
            "free": self._free,
            "near": scene.stage,
            "scene": self._take_scene,
            "forget": self._forget,
            "rename": self._rename,
            "picture": self._picture,
        }

    def receive(self, data: bytes) -> None:
        for line in self._reader.feed(data):
            message = decode_from_host(line)
            if message and message.die in (self.id, EVERY_DIE) and message.kind in self._handlers:
                if not self.connected:
                    self._alone_until = self._state.outbox.seq + self._state.gauge.moving
                self.connected, self.ok_in_doubt = True, False
                self._quiet_ms = 0
                try:
                    self._handlers[message.kind](message)
                except ValueError:
                    pass  # Fields that make no creature or blast: the line is junk.

    def tick(self, elapsed_ms: int) -> bool:
        """Lets time pass. Returns whether the host has just been lost."""
        if not self.connected:
            return False
        self._quiet_ms += elapsed_ms
        if self._quiet_ms < HOST_QUIET_MS:
            return False
        self.connected = self.owes_hello = False
        self.outgoing.clear()
        return True

    def send_depth(self) -> None:
        if self.connected:
            self._send("at", self._position())

    def say_hello(self, faults: list[str], more: "dict[str, Any] | None" = None) -> None:
        """Sends the oldest move that the host has not acknowledged, and then the status."""
        self.owes_hello = False
        state = self._state
        outbox, pairing = state.outbox, state.pairing
        self._send_oldest_move()
        fields = {
            "proto": PROTOCOL,
            "n": self._ping_number,
            "run": outbox.run,
            "token": pairing and pairing.token,
            "away": pairing and pairing.away,
            "unsent": len(outbox.moves) or None,
            "rev": state.revision or None,
            "scene": self._scene.check or None,
            "oks": self.ok_count or None,
            "faults": ",".join(faults) or None,
            "firmware": VERSION,
            "board": self._board,
            "hardware": self._hardware,
        }
        fields.update(self._position())
        fields.update(more or {})
        self._send("hello", fields)

    def set_rules(self, rules: RuleSet) -> None:
        """A change drops the scene, which was read under the old rules. A host sends it again."""
        if rules.settings != self._state.rules.settings:
            self._state.rules = self._scene.rules = rules
            self._state.unsaved = True
            self._scene.clear()

    def _position(self) -> "dict[str, Any]":
        gauge = self._state.gauge
        start = gauge.rested if gauge.moving else None
        return {"seq": self._state.outbox.seq, "depth": gauge.depth, "start": start}

    def _has_news(self) -> bool:
        """Whether the host has yet to hear of a move. Until then, the die takes no new state."""
        state = self._state
        return bool(state.pairing and (state.outbox.moves or state.gauge.moving))

    def _send_oldest_move(self) -> None:
        pairing, outbox = self._state.pairing, self._state.outbox
        if pairing and outbox.moves:
            move = outbox.moves[0]
            self._send(
                "move",
                {
                    "proto": PROTOCOL,
                    "token": pairing.token,
                    "run": move.run,
                    "seq": move.seq,
                    "kind": move.kind,
                    "start": move.start,
                    "depth": move.depth,
                    "climb": move.climb,
                    "top": move.top,
                    "con": self._state.gauge.con,
                    "turn": move.turn,
                    "now": pairing.turn,
                    "ticket": move.ticket or None,
                    "shift": pairing.shift,
                    "alone": move.run != outbox.run or move.seq <= self._alone_until,
                },
            )

    def _send(self, kind: str, fields: "dict[str, Any]") -> None:
        # If the host has stopped reading, the line is dropped. It will ask again.
        if len(self.outgoing) < _MAX_WAITING_LINES:
            self.outgoing.append(encode(self.id, kind, fields))

    def _own_pairing(self, message: Message) -> SavedPairing | None:
        """Returns the pairing if the message has its token, and updates its `away`."""
        pairing = self._state.pairing
        if not pairing or pairing.token != message["token"]:
            return None
        away = bool(message["away"])
        if pairing.away != away:
            pairing.away = away
            self.changed = self._state.unsaved = True
        return pairing

    def _ping(self, ping: Message) -> None:
        self._ping_number = ping["n"]
        self.owes_hello = True
        if ping["settle"]:
            self._state.gauge.settle()

    def _pair(self, pair: Message) -> None:
        if self._own_pairing(pair) or self._has_news() or not is_id(pair["token"]):
            return
        gauge = self._state.gauge
        shown = gauge.depth
        self._leave_fight()
        self._adopt(pair)
        if pair["keep"] and shown != gauge.depth:
            gauge.place(shown)

    def _take_state(self, message: Message) -> None:
        pairing, outbox = self._own_pairing(message), self._state.outbox
        is_fresh = (message["run"], message["seq"]) == (outbox.run, outbox.seq)
        if pairing and is_fresh and not self._has_news():
            pairing.turn = message["turn"]  # A new number alone is not worth a save.
            self._adopt(message)

    def _adopt(self, message: Message) -> None:
        state, gauge, fight = self._state, self._state.gauge, self.fight
        before, legs = state.snapshot(), fight.legs
        name = (message["name"] or "")[:_MAX_NAME_LENGTH]
        state.pairing = SavedPairing(
            message["token"], name, message["segment"] or 0, message["turn"], message["shift"]
        )
        gauge.adopt(message["depth"], message["climb"], message["peak"], message["con"])
        gauge.allow_take_back(message["back"] or 0)
        state.freed = state.new = False
        state.revision, state.ticket = message["rev"], message["ticket"] or 0
        fight.adopt(message)
        gauge.has_moved = fight.legs > 0
        if fight.legs != legs:
            gauge.restart_timer()
        name = message["rules"]
        is_known = name in NAMES
        self.set_rules(
            RuleSet(name, message["limit"], bool(message["pull"])) if is_known else ENDLESS_BLUE
        )
        self.changed = True
        if state.snapshot() != before:
            state.unsaved = True

    def _ack(self, ack: Message) -> None:
        if self._state.outbox.acknowledge(ack["run"], ack["seq"]):
            self.owes_hello = True

    def _free(self, free: Message) -> None:
        if not self._own_pairing(free) or (self._has_news() and not free["away"]):
            return
        self._leave_fight()
        self.changed = True
        if not free["away"]:
            state = self._state
            state.pairing = None
            state.freed = state.unsaved = True

    def _leave_fight(self) -> None:
        self._scene.clear()
        self.fight.clear()
        self._state.gauge.earlier.clear()

    def _take_scene(self, scene: Message) -> None:
        if self._own_pairing(scene) and self._scene.commit(scene):
            self.changed = True

    def _forget(self, _: Message) -> None:
        self._scene.forget_lines()

    def _rename(self, rename: Message) -> None:
        to = rename["to"]
        if rename["run"] == self._state.outbox.run and is_id(to) and to != EVERY_DIE:
            self.id = to
            self.renamed = True

    def _picture(self, picture: Message) -> None:
        self.test_picture = bool(picture["on"])
        self.changed = True
