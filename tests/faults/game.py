"""A long game on a fake clock: the real hub and store, the real die logic, and bad cables."""

import random
from contextlib import closing
from itertools import cycle

from depthdie.encounter.store import Store
from depthdie.link import moves
from depthdie.link.hub import Hub
from die.outbox import CAPACITY
from shared_rules.wire.messages import ACTIVE
from tests.faults.gm import RandomGm
from tests.faults.ledger import Ledger
from tests.faults.noise import Wire
from tests.faults.player import RandomPlayer
from tests.faults.seat import WITH_SQUARES

START = 1000.0  # To the host, a time of 0 is no time at all.
STEP_MS = 250
DICE = 20
_BEHIND_THE_BRIDGE = 5
HARM_PER_BYTE = (0, 0, 1 / 3000, 1 / 1000, 1 / 150)
_EXTRA_MOVES = 8000
_PAUSE_STEP_MS = 5000
# The whole table stops for that many seconds, with an order running or with none.
_PAUSES = ((185, True), (31, False), (185, False))
# After an OK that gives up a turn: the seconds for which its cable is out, and what else happens.
_DISTURBANCES = ((0, "round"), (0.5, "cut"), (11, "")) * 2 + ((35, ""),) + ((0, ""),) * 7


class NoisyCable:
    def __init__(self, player, port, chance, tally):
        self.player, self.port = player, port
        self.to_die, self.to_host = Wire(chance, tally), Wire(chance, tally)
        self.out_until = 0.0

    def pull(self, until):
        self.out_until = max(self.out_until, until)
        self.to_die.pull()
        self.to_host.pull()

    def mend(self):
        self.out_until = self.to_die.harm_per_byte = self.to_host.harm_per_byte = 0


class RandomGame:
    """The caller must patch `time.time` to return `now`, and the hub to call `hear_move`."""

    def __init__(self, path, seed):
        self.now = START
        self._path = path
        self._chance = chance = random.Random(seed)
        self.ledger = Ledger()
        self.ledger.now = START
        self.tally = self.ledger.tally
        players = [RandomPlayer(f"d{number:05}", chance, self.ledger) for number in range(DICE)]
        self._cables = [self._connect(player, n) for n, player in enumerate(players)]
        self._gms_store = self._open()
        self._gm = RandomGm(self._gms_store, self.ledger, chance, [player.id for player in players])
        self.tally.clear()  # Setting up counts for nothing.
        self._notices = set()
        self._disturbances = cycle(_DISTURBANCES)
        self._host_down_until = self._asleep_until = 0.0
        self._heard = None
        self._audited = {}
        self._start_host()

    def close(self):
        self._gms_store.close()
        self._store.close()

    def play(self, count, moves_between_pauses, wanted=()):
        """Plays that many moves, and more while one of the things `wanted` has not come up."""
        for _ in range(4):
            self._step()
        self._fill_an_outbox(self._cables[6])
        pauses, pause_at = cycle(_PAUSES), moves_between_pauses
        while self.tally["moves"] < count + _EXTRA_MOVES * bool(self.lacking(wanted)):
            if self.tally["moves"] >= pause_at:
                pause_at += moves_between_pauses
                self._pause(*next(pauses))
            self._round_of_play()

    def hear_move(self, edit, move, seen):
        self._heard = move, seen, edit.past.newest_id()
        moves.hear_move(edit, move, seen)

    def lacking(self, wanted):
        return [what for what in wanted if not self.tally[what]]

    def finish(self):
        """Mends the cables and stops play. The dice, the host and the ledger must then agree."""
        self._gm.start_order()
        self._audit()
        for cable in self._cables:
            cable.mend()
        for _ in range(30_000 // STEP_MS):
            self._step()
        assert self._hub.in_step
        fight = self.ledger.fight
        tokens = dict(fight.dice.values())
        for player in (cable.player for cable in self._cables):
            owed = [action for action in self.ledger.owed[player.id] if action.kind != "con"]
            assert not owed, f"a move of die {player.id} never arrived"
            assert player.token == tokens.get(player.id)
            if post := fight.post_with(player.token):
                view, state = player.die.view(), fight.now(post[0])
                assert view.depth == state.depths[post[1] - 1], f"{post}: wrong depth shown"
                assert view.climb == state.climbs[post[1] - 1], f"{post}: wrong climb shown"
                assert (view.order == ACTIVE) == (post[0] == fight.active), "wrong turn shown"
                assert player.die.gauge.con == fight.cons[post[0]]
        self._audit()
        texts = [entry.text for entry in self._gms_store.entries(-1)]
        self.tally["unexplained depths"] = sum("can't explain" in text for text in texts)

    def _connect(self, player, number):
        port = "bridge" if number < _BEHIND_THE_BRIDGE else f"port{number}"
        return NoisyCable(player, port, self._chance, self.tally)

    def _round_of_play(self):
        self._mishaps()
        if self.now >= self._asleep_until:
            self._gm.act()
        self._audit()
        for cable in self._cables:
            if cable.player.play(self.now):
                self._disturb_an_ok(cable)
        self._step()

    def _pause(self, seconds, in_order):
        self._gm.start_order() if in_order else self._gm.stop_order()
        self._audit()
        self._all_rise()
        for cable in self._chance.sample(self._cables, 4):  # These forget that an order runs.
            cable.pull(self.now + seconds + 1)
            cable.player.cut_power()
        for _ in range(-(-seconds * 1000 // _PAUSE_STEP_MS)):
            self._step(_PAUSE_STEP_MS)
        self._all_rise()

    def _all_rise(self):
        for cable in self._cables:
            cable.player.swim(self._chance.randint(3, 7))
        for _ in range(8):
            self._step()

    def _fill_an_outbox(self, cable):
        cable.pull(self.now + 1)
        for _ in range(CAPACITY + 8):
            cable.player.swim()
            cable.player.tick(1000)

    def _disturb_an_ok(self, cable):
        seconds, then = next(self._disturbances)
        if seconds:
            cable.pull(self.now + seconds)
        if then == "cut":
            self._serve(cable)  # It has time to save.
            cable.player.cut_power()
        elif then == "round":
            self._gm.go_round()
            self._audit()
        self.tally["OKs with the cable out"] += self.now < cable.out_until

    def _open(self):
        store = Store(self._path)
        store.db.execute("PRAGMA synchronous = OFF")  # No power is cut here; it only saves time.
        return store

    def _start_host(self):
        self._store = self._open()
        self._hub = Hub(self._store, self._send)
        for port in sorted({cable.port for cable in self._cables}):
            self._hub.attach(port)

    def _send(self, port, data):
        if b" ack " in data:
            self._take_ack(*self._heard)
        self._carry(port, data)

    def _carry(self, port, data):
        for cable in self._cables:
            if cable.port == port and self.now >= cable.out_until:
                cable.to_die.write(data)

    def _take_ack(self, move, seen, newest):
        assert not self._store.db.in_transaction, "a move was acknowledged before it was stored"
        made = {entry.kind: entry.id for entry in self._store.entries(-1, after=newest)}
        news = self.ledger.acknowledged(move, seen, made.get)
        said = " ".join(event.text for event in self._hub.events)
        self._hub.events.clear()
        if news == "pull check":
            self.tally["pull checks"] += 1
            is_due = self._store.read().holder_of(move.die)[0].pull_check
            assert is_due or "called for a pull check" in said, "a pull check was missed"
        elif news:
            assert news in said, f"the GM was not told: {news}"
        notices = set(self._store.notices(200))
        gone = [one for one in self._notices - notices if one.cause == one.subject]
        assert not gone or len(self._store.alerts()) == 200, "a player's press took a notice away"
        self._notices = notices
        self._audit()

    def _audit(self):
        encounter, fight = self._store.read(), self.ledger.fight
        table, active = encounter.table, encounter.active
        turn = self.ledger.turns.setdefault(table.turn, (fight.turn, fight.active))
        assert (table.round, active and active.name) == (fight.round, fight.active), "wrong turn"
        assert turn[0] == fight.turn, "wrong turn stored"
        fighters = {one.name: one for one in encounter.by_id.values()}
        dice = {
            (name, pairing.segment): (pairing.device, pairing.token)
            for name, one in fighters.items()
            for pairing in one.dice
        }
        assert (fighters.keys(), dice) == (fight.ties.keys(), fight.dice), "wrong dice paired"
        for name, fighter in fighters.items():
            state, last = fight.now(name), self._audited.get(name, (None, None))
            if last[0] is not fighter or last[1] is not state:
                self._audit_creature(fighter, state)
                self._audited[name] = fighter, state

    def _audit_creature(self, fighter, state):
        name, progress = fighter.name, fighter.progress
        assert tuple(z for _, _, z in fighter.anchors) == state.depths, f"{name}: wrong depth"
        climbs = [progress.climb_of(index) for index in range(len(state.depths))]
        assert climbs == state.climbs, f"{name}: wrong climb"
        assert fighter.top == state.top, f"{name}: a pull check was missed, or is false"
        assert progress.turn == state.turn, f"{name}: wrong turn counted"
        assert fighter.feet_moved == state.feet, f"{name}: wrong feet"
        if name in WITH_SQUARES:
            assert [(x, z) for x, _, z in fighter.path] == state.path, f"{name}: wrong path"

    def _tick_the_hub(self):
        newest = self._store.newest_id()
        self._hub.tick(self.now)
        with self._store.log() as log:
            ends = log.entries("id > ? AND kind = 'turn-end'", newest)
            ids = [fact.fighter for entry in ends for fact in log.facts(entry.id)]
        for id in ids:
            self.ledger.end_idle_turn(self._store.read().by_id[id].name)

    def _step(self, elapsed_ms=STEP_MS):
        self.now += elapsed_ms / 1000
        self.ledger.now = self.now
        self._notices = set(self._store.notices(200))
        for cable in self._cables:
            cable.player.tick(elapsed_ms)
        for _ in range(2):
            for cable in self._cables:
                self._serve(cable)
            if self.now >= self._host_down_until:
                self._tick_the_hub()

    def _serve(self, cable):
        sent = cable.player.hear(cable.to_die.read())
        if self.now >= max(cable.out_until, self._host_down_until):
            if sent:
                cable.to_host.write(sent)
            for piece in cable.to_host.read():
                self._hub.receive(cable.port, piece, self.now)

    def _mishaps(self):
        chance, luck = self._chance, self._chance.random()
        one, other = chance.sample(self._cables, 2)
        if luck < 0.05:
            self.tally["cables pulled"] += 1
            one.pull(self.now + chance.choice((0.3, 1, 1, 3, 3, 5, 10, 20, 40, 130)))
        elif luck < 0.07:
            self._change_ports(one, other)
        elif luck < 0.08:
            self.tally["host restarts"] += 1
            with closing(self._store):
                self._host_down_until = self.now + chance.choice((0, 0, 2, 10))
                self._start_host()
        elif luck < 0.083:
            self._fill_an_outbox(one)
        elif luck < 0.087:  # It keeps all that it knew, and its GM can do nothing.
            self.tally["host asleep"] += 1
            self._host_down_until = self._asleep_until = self.now + chance.choice((2, 5, 20))
        elif luck < 0.1:
            one.player.cut_power()
            one.pull(self.now)
        elif luck < 0.2:
            self._change_noise(one)

    def _change_ports(self, one, other):
        self.tally["ports swapped"] += 1
        one.port, other.port = other.port, one.port
        for cable in (one, other):
            cable.pull(self.now)
            if cable.port != "bridge" and self._chance.random() < 0.5:  # The system noticed.
                self._hub.detach(cable.port)
                self._hub.attach(cable.port)

    def _change_noise(self, cable):
        wire = self._chance.choice((cable.to_die, cable.to_host))
        wire.harm_per_byte = self._chance.choice(HARM_PER_BYTE)
