"""A table on a fake clock: the real hub and store, the real die logic, and bad cables."""

import random
from contextlib import closing

from depthdie.encounter.store import Store
from depthdie.link import moves
from depthdie.link.hub import Hub
from die.outbox import CAPACITY
from tests.faults.noise import Wire
from tests.faults.player import RandomPlayer

START = 1000.0  # To the host, a time of 0 is no time at all.
STEP_MS = 250
_BEHIND_THE_BRIDGE = 5
HARM_PER_BYTE = (0, 0, 1 / 3000, 1 / 1000, 1 / 150)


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


class CabledGame:
    """The caller must patch `time.time` to return `now`, and the hub to call `hear_move`."""

    def __init__(self, path, seed, ledger, dice):
        self.now = ledger.now = START
        self.ledger, self.tally = ledger, ledger.tally
        self._path = path
        self._chance = chance = random.Random(seed)
        players = [RandomPlayer(f"d{number:05}", chance, ledger) for number in range(dice)]
        self._cables = [self._connect(player, n) for n, player in enumerate(players)]
        self._dice = [player.id for player in players]
        self._gms_store = self._open()
        self._host_down_until = self._asleep_until = 0.0
        self._heard = None

    def close(self):
        self._gms_store.close()
        self._store.close()

    def hear_move(self, edit, move, seen):
        self._heard = move, seen, edit.past.newest_id()
        moves.hear_move(edit, move, seen)

    def lacking(self, wanted):
        return [what for what in wanted if not self.tally[what]]

    def finish(self):
        """Mends the cables and stops play. Every move must then arrive."""
        for cable in self._cables:
            cable.mend()
        for _ in range(30_000 // STEP_MS):
            self._step()
        assert self._hub.in_step
        for die, owed in self.ledger.owed.items():
            assert all(one.kind == "con" for one in owed), f"a move of die {die} never arrived"

    def _connect(self, player, number):
        port = "bridge" if number < _BEHIND_THE_BRIDGE else f"port{number}"
        return NoisyCable(player, port, self._chance, self.tally)

    def _fill_an_outbox(self, cable):
        cable.pull(self.now + 1)
        for _ in range(CAPACITY + 8):
            cable.player.swim()
            cable.player.tick(1000)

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
        """Holds a move against the ledger. `newest` was the log's last entry before it."""
        raise NotImplementedError

    def _tick_the_hub(self):
        self._hub.tick(self.now)

    def _step(self, elapsed_ms=STEP_MS):
        self.now += elapsed_ms / 1000
        self.ledger.now = self.now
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
