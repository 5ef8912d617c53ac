"""A long game on a fake clock: the real hub and store, the real die logic, and bad cables."""

import random
from contextlib import closing

from depthdie.encounter import history, moves, pairing, roster, turns
from depthdie.encounter.sheet import read_sheet
from depthdie.encounter.store import Store
from depthdie.errors import Refusal
from depthdie.link.hub import Hub
from shared_rules.wire.line import decode
from tests.faults.ledger import Ledger
from tests.faults.noise import Wire
from tests.faults.player import Player

STEP_MS = 250
DICE = 20
_BEHIND_THE_BRIDGE = 5
_SERPENT = "Serpent"
_HARM_PER_BYTE = (0, 0, 1 / 3000, 1 / 1000, 1 / 150)


class Cable:
    def __init__(self, player, port, chance, tally):
        self.player, self.port = player, port
        self.to_die, self.to_host = Wire(chance, tally), Wire(chance, tally)
        self.out_until = 0.0

    def pull(self, until):
        self.out_until = max(self.out_until, until)
        self.to_die.pull()
        self.to_host.pull()


class Game:
    def __init__(self, path, seed):
        self.now = 0.0
        self._path = path
        self._chance = chance = random.Random(seed)
        self._gm = self._open()
        self._names = [f"C{number}" for number in range(DICE - 3)]
        self.ledger = Ledger(self._add_creatures())
        self.tally = self.ledger.tally
        players = [Player(f"d{number:05}", chance, self.ledger) for number in range(DICE)]
        self._cables = [
            Cable(player, "bridge" if n < _BEHIND_THE_BRIDGE else f"port{n}", chance, self.tally)
            for n, player in enumerate(players)
        ]
        self._serpents_dice = {player.id for player in players[-2:]}
        for player, seat in zip(players[1:], self.ledger.cubes, strict=True):  # One is a spare.
            self._pair(player.id, seat)
        self._host_down_until = 0.0
        self._start_host()

    def close(self):
        self._gm.close()
        self._store.close()

    def play(self, count):
        for _ in range(4):
            self._step()
        for cable in self._cables[6:9]:  # Long enough to fill an outbox, even in a short game.
            cable.pull(self.now + 100)
        while self.tally["moves"] < count:
            self._mishaps()
            self._gm_acts()
            for cable in self._cables:
                cable.player.play(self.now)
            self._step()

    def finish(self):
        """With sound cables and no more play, all must come to agree."""
        for cable in self._cables:
            cable.out_until = cable.to_die.harm_per_byte = cable.to_host.harm_per_byte = 0
        for _ in range(60_000 // STEP_MS):
            self._step()
        assert self._hub.in_step
        encounter = self._gm.read()
        for player in (cable.player for cable in self._cables):
            owed = [deed for deed in self.ledger.owed[player.id] if deed.kind != "con"]
            assert not owed, f"a move of die {player.id} never arrived"
            held = encounter.holder_of(player.id)
            assert player.token == (held and held[1].token)
            if held:
                seat, gauge = self.ledger.seats[player.token], player.die.gauge
                assert gauge.depth == self.ledger.cubes[seat].depth, f"{seat}: wrong depth shown"
                assert gauge.con == held[0].con
        self._audit()
        texts = [entry.text for entry in self._gm.entries(-1)]
        self.tally["unexplained depths"] = sum("can't explain" in text for text in texts)

    def _open(self):
        store = Store(self._path)
        store.db.execute("PRAGMA synchronous = OFF")  # No power is cut here; it only saves time.
        return store

    def _add_creatures(self):
        depths = {(name, 1): self._chance.randint(-9, 9) for name in self._names}
        depths[self._names[-1], 1] = -92  # It meets the limit of depth.
        with self._gm.change() as edit:
            for number, ((name, _), depth) in enumerate(depths.items()):
                place = {"at": f"B{number + 1}{depth:+}"} if number < 3 else {"depth": str(depth)}
                sheet = {"name": name, "team": "ab"[number % 2], "con": str(4 + number % 9)}
                roster.add(edit, read_sheet(sheet | place))
            roster.add(edit, read_sheet({"name": _SERPENT, "con": "7", "body": "C1,C2,C3,C4"}))
        return depths | {(_SERPENT, 1): 0, (_SERPENT, 3): 0}

    def _start_host(self):
        self._store = self._open()
        self._hub = Hub(self._store, self._send)
        for port in sorted({cable.port for cable in self._cables}):
            self._hub.attach(port)

    def _send(self, port, data):
        if b" ack " in data:
            self._take_ack(decode(data))
        for cable in self._cables:
            if cable.port == port and self.now >= cable.out_until:
                cable.to_die.write(data)

    def _take_ack(self, ack):
        assert not self._store.db.in_transaction, "a move was acknowledged before it was stored"
        said = " ".join(event.text for event in self._hub.events)
        self._hub.events.clear()
        for (name, _), deed in self.ledger.acknowledged(ack.die, (ack["run"], ack["seq"])):
            fighter = self._store.read().named(name)
            if deed.kind == "swim" and deed.depth > deed.start and deed.climb_shown > fighter.con:
                self.tally["pull checks"] += 1
                told = fighter.pull_check or "called for a pull check" in said
                assert told, f"{name}: a pull check was missed"
        self._audit()

    def _audit(self):
        fighters = {one.name: one for one in self._store.read().by_id.values()}
        for (name, segment), cube in self.ledger.cubes.items():
            fighter = fighters[name]
            assert fighter.anchors[segment - 1][2] == cube.depth, f"{name}: wrong depth stored"
            assert fighter.top >= cube.top, f"{name}: a pull check was missed"
            if cube.top_exact and name != _SERPENT:
                assert fighter.top == cube.top, f"{name}: a climb was counted twice"

    def _step(self):
        self.now += STEP_MS / 1000
        for cable in self._cables:
            cable.player.tick(STEP_MS)
            if self._chance.random() < 0.0007:
                cable.player.cut_power()
                cable.pull(self.now)
        for _ in range(2):
            for cable in self._cables:
                self._serve(cable)
            if self.now >= self._host_down_until:
                self._hub.tick(self.now)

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
            self.tally["ports swapped"] += 1
            one.port, other.port = other.port, one.port
            for cable in (one, other):
                cable.pull(self.now)
                if cable.port != "bridge" and chance.random() < 0.5:  # The system noticed.
                    self._hub.detach(cable.port)
                    self._hub.attach(cable.port)
        elif luck < 0.075:
            self.tally["host restarts"] += 1
            with closing(self._store):
                self._host_down_until = self.now + chance.choice((0, 0, 2, 10))
                self._start_host()
        elif luck < 0.2:
            wire = chance.choice((one.to_die, one.to_host))
            wire.harm_per_byte = chance.choice(_HARM_PER_BYTE)

    def _gm_acts(self):
        chance, ledger, luck = self._chance, self.ledger, self._chance.random()
        seat = chance.choice(list(ledger.cubes))
        if luck < 0.08:
            rise = chance.choice((-6, -3, -1, 1, 3, 6))
            segment = seat[1] if seat[0] == _SERPENT else None
            if self._change("GM's moves", moves.swim, seat[0], rise, segment):
                ledger.swim(seat, rise)
        elif luck < 0.09:
            cubes = chance.randint(1, 4) * (1 if ledger.shift < 0 else -1)
            if self._change("shifts", turns.shift, cubes):
                ledger.shift_table(cubes)
        elif luck < 0.12:
            self._change("nexts", turns.end_turn)
            ledger.next_turn({c.player.id for c in self._cables if c.player.die.gauge.moving})
        elif luck < 0.135 and seat[0] != _SERPENT:
            self._pair_anew(seat)
        if chance.random() < 0.04 and ledger.before_last_change:
            self.tally["undos"] += 1
            with self._gm.change() as edit:
                history.undo(edit)
            ledger.undo()
            self._audit()

    def _change(self, what, action, *arguments):
        try:
            with self._gm.change() as edit:
                action(edit, *arguments)
        except Refusal:  # A shift past the limit.
            return False
        if edit.logged:
            self.tally[what] += 1
            self.ledger.mark_change()
        return bool(edit.logged)

    def _pair_anew(self, seat):
        encounter = self._gm.read()
        dice = [c.player.id for c in self._cables if c.player.id not in self._serpents_dice]
        spare = [die for die in dice if not encounter.holder_of(die)]
        bare = [(name, 1) for name in self._names if not encounter.named(name).dice]
        if bare or self._chance.random() < 0.7:
            self._pair(self._chance.choice(spare if bare else dice), bare[0] if bare else seat)
        elif self._change("pairings", pairing.unpair, [seat[0]]):
            self.ledger.pair(None, seat, _tokens(encounter) - _tokens(self._gm.read()))

    def _pair(self, die, seat):
        before = _tokens(self._gm.read())
        if self._change("pairings", pairing.pair, seat[0], die, seat[1]):
            after = _tokens(self._gm.read())
            self.ledger.pair((after - before).pop(), seat, before - after)


def _tokens(encounter):
    return {one.token for fighter in encounter.fighters for one in fighter.dice}
