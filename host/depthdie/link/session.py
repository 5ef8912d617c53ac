"""The host's side of the conversation with one die.

There is no handshake to get stuck in. Each `hello` says what the die holds; the session compares
that with the encounter and sends what is missing. A lost line shows in the next `hello`.
"""

from depthdie.encounter.database import explained
from depthdie.encounter.model import Encounter, Fighter, Pairing
from depthdie.encounter.pairing import give_up, is_ours, is_same_pairing
from depthdie.encounter.store import Store
from depthdie.encounter.turns import end_if_idle, is_idle
from depthdie.link.die_scene import SceneLines
from depthdie.link.die_state import state_fields
from depthdie.link.faults import faults_of, speaks_our_protocol
from depthdie.link.port_lock import DieStatus
from depthdie.link.presses import Presses
from depthdie.link.records import DieRecord, read_record, write_record
from depthdie.link.sightings import matches_the_log, note_sighting, unexplained_words
from depthdie.notation import depth_name
from shared_rules.wire.line import Message, check_of, encode
from shared_rules.wire.messages import BATTERY_FLAT

_RESENDS_BEFORE_A_CLEAN_START = 4
_FEW_SCENE_LINES = 3  # One creature's move takes two lines.


def status_of(port: str, hello: Message) -> DieStatus:
    return DieStatus(
        hello.die,
        port,
        hello["depth"],
        oks=hello["oks"] or 0,
        faults=tuple(faults_of(hello)),
        firmware=hello["firmware"] or "",
        board=hello["board"] or "",
        hardware=hello["hardware"] or "",
        battery=hello["battery"],
        signal=hello["signal"],
        asleep=bool(hello["asleep"]) and BATTERY_FLAT not in faults_of(hello),
    )


def other_encounter_words(die: str) -> str:
    return f"Die {die} is from another encounter. It moves nobody here until paired."


def is_being_taken(store: Store, encounter: Encounter, die: str) -> bool:
    """Whether the GM has paired it here, and it has yet to take that pairing."""
    held = encounter.holder_of(die)
    with explained(store.path):
        return bool(held and not is_same_pairing(read_record(store, die).token, held[1].token))


def _has_news(hello: Message) -> bool:
    """Whether it has a move that is unsent or in progress."""
    return bool(hello["unsent"]) or hello["start"] is not None


class Session:
    def __init__(self, port: str, hello: Message, now: float) -> None:
        self.id = hello.die
        self.port = port
        self.hello = hello
        self.first_token: str | None = hello["token"]
        self.presses = Presses(hello)
        self.pressed_since_hello = False  # It has sent an `at` or a `move`.
        self.heard_at = now
        self.unanswered = 0  # Pings sent since `heard_at`.
        self.awaited = 0  # The ping whose answer will show what the last lines did.
        self.awaited_bytes = 0  # Of those lines.
        self.in_step = False
        self._scene = SceneLines(self.id)
        self._sent: dict[int, bytes] = {}
        self._sent_closing = b""
        self._resends = 0
        # What was last compared or stored, so that the same work is not done twice.
        self._checked: object = None
        self._token_stored: object = None
        self._depth_stored: object = None
        self._offered: object = None  # The token and the depth of the last `pair`.

    @property
    def answered(self) -> int:
        return self.hello["n"] or 0

    @property
    def _at_rest(self) -> bool:
        return not (_has_news(self.hello) or self.pressed_since_hello)

    def hear(self, hello: Message, now: float) -> None:
        self.hello, self.heard_at = hello, now
        self.unanswered, self.pressed_since_hello = 0, False
        self.presses.see(hello)

    def is_no_news(self, message: Message) -> bool:
        """Whether it is a `hello` from a die at rest, and says just what the last one said."""
        is_same = message.fields == {**self.hello.fields, "n": message["n"]}
        return message.kind == "hello" and is_same and self._at_rest

    def status(self, online: bool = True) -> DieStatus:
        return status_of(self.port, self.hello)._replace(depth=self.presses.depth, online=online)

    def lines_due(
        self, store: Store, encounter: Encounter, port_is_busy: bool
    ) -> tuple[list[bytes], list[str]]:
        """What to send to the die, and what to tell the GM. A long scene waits for a free port."""
        self.presses.notice_changes(encounter)
        if not speaks_our_protocol(self.hello):
            self.in_step = True
            return [], []
        if self.answered < self.awaited:
            self.in_step = False
            return [], []
        if self.in_step and self._at_rest and self._end_idle_turn(store, encounter):
            encounter = store.read()
        # An idle die says the same every second, which needs no second comparison.
        checked = (encounter, {**self.hello.fields, "n": 0})
        if self.in_step and checked == self._checked:
            return [], []
        self._checked, self.in_step = checked, False
        hello, token = self.hello, self.hello["token"]
        held = encounter.holder_of(self.id)
        ours = bool(token) and is_ours(encounter, token)
        is_wanted = ours or is_being_taken(store, encounter, self.id)
        has_news = bool(token) and is_wanted and not self._at_rest
        lines: list[bytes] = []
        words = self._store_sighting(store) if ours and self._at_rest else []
        if held and token == held[1].token:
            self._store_token(store, token, freed=False)
            self._scene.update(encounter, *held)
            scene = self._scene_lines(port_is_busy)
            lines = self._state_lines(encounter, *held) + (scene or [])
            has_news = has_news or scene is None
        elif has_news:
            pass  # Its last moves are reported before it is let go.
        elif held and token and not is_wanted:
            return [], self._give_up(store)
        elif held:
            with explained(store.path):
                lines = [self._pair_line(read_record(store, self.id), encounter, *held)]
        elif ours:
            self._store_token(store, token, freed=True)
            lines = [encode(self.id, "free", {"token": token})]
        elif token and not hello["away"]:
            lines = [encode(self.id, "free", {"token": token, "away": True})]
            words = [other_encounter_words(self.id)]
        self.in_step = not lines and not has_news
        return lines, words

    def _end_idle_turn(self, store: Store, encounter: Encounter) -> bool:
        """Ends the turn of a creature that has not moved for long. Returns whether it did."""
        held = encounter.holder_of(self.id)
        if not (held and is_idle(encounter, held[0])):
            return False
        with store.change() as edit:
            if held := edit.encounter.holder_of(self.id):
                end_if_idle(edit, held[0])
        return True

    def _give_up(self, store: Store) -> list[str]:
        """Unpairs a die that another encounter has paired. Taking it back would lose its moves."""
        with store.change() as edit:
            give_up(edit, self.id)
        return edit.logged

    def _store_sighting(self, store: Store) -> list[str]:
        """Returns a notice if the log can't explain the die's depth, since a move may be lost."""
        depth = self.hello["depth"]
        if self._depth_stored == (depth, store.replacements):
            return []
        with store.change() as edit:
            held = edit.encounter.holder_of(self.id)
            offered = (self.hello["token"], depth) == self._offered
            if held and not (offered or matches_the_log(edit, self.id, depth)):
                fighter, (_, segment, _, _) = held
                edit.notice(
                    f"{unexplained_words(fighter.label(segment), depth)} It is set back to "
                    f"{depth_name(fighter.anchors[segment - 1][2])}."
                )
            note_sighting(edit, self.id, depth)
        self._depth_stored = (depth, store.replacements)
        return edit.logged

    def _store_token(self, store: Store, token: str, freed: bool) -> None:
        if self._token_stored != (token, freed, store.replacements):
            with store.change() as edit:
                record = read_record(edit, self.id)
                if (record.token, record.freed) != (token, freed):
                    write_record(edit, self.id, record.holding(token, freed))
            self._token_stored = (token, freed, store.replacements)

    def _pair_line(
        self, record: DieRecord, encounter: Encounter, fighter: Fighter, pairing: Pairing
    ) -> bytes:
        hello = self.hello
        keep = pairing.keep_depth and pairing.token not in record.earlier  # It is kept only once.
        if record.token == pairing.token:
            # The die lost this token. If it was pressed since, it keeps its own depth.
            keep = not record.freed and not hello["token"] and bool(hello["seq"] or hello["depth"])
        fields = state_fields(encounter, fighter, pairing)
        self._offered = (pairing.token, fields["depth"])
        return encode(self.id, "pair", fields | {"keep": keep})

    def _state_lines(self, encounter: Encounter, fighter: Fighter, pairing: Pairing) -> list[bytes]:
        hello = self.hello
        fields = state_fields(encounter, fighter, pairing)
        if hello["away"] or not (_has_news(hello) or hello["rev"] == fields["rev"]):
            return [encode(self.id, "state", fields | {"run": hello["run"], "seq": hello["seq"]})]
        return []

    def _scene_lines(self, port_is_busy: bool) -> list[bytes] | None:
        """The lines that the die lacks, or None if they are many and the port is busy."""
        scene, resends = self._scene, self._resends
        holds = self.hello["scene"] or 0
        lines = []
        if holds == check_of(scene.closing):
            resends = 0
        elif self._sent_closing and holds == check_of(self._sent_closing):
            gone = self._sent.keys() - scene.lines.keys()
            lines = [encode(self.id, "near", {"slot": slot}) for slot in gone]
            lines += [line for slot, line in scene.lines.items() if self._sent.get(slot) != line]
            lines.append(scene.closing)
        else:
            # The die keeps the lines that did arrive, so a noisy cable only slows this down.
            if resends % _RESENDS_BEFORE_A_CLEAN_START == 0:
                lines.append(encode(self.id, "forget", {}))
            resends += 1
            lines += [*scene.lines.values(), scene.closing]
        if port_is_busy and len(lines) > _FEW_SCENE_LINES:
            return None
        self._sent, self._sent_closing, self._resends = scene.lines, scene.closing, resends
        return lines
