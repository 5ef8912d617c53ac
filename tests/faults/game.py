"""One long fight of twenty dice, in which every number is held against the ledger.

Five dice share a port, two are on one serpent, and one is a spare. After each acknowledgement and
each act, every depth, climb, check, distance and path must be the ledger's, and so must the round,
the turn and the pairings. The tests fail unless each situation that they list has come up.
"""

from itertools import cycle

from shared_rules.wire.messages import ACTIVE
from tests.faults.cables import STEP_MS, CabledGame
from tests.faults.gm import RandomGm
from tests.faults.ledger import Ledger
from tests.faults.seat import WITH_SQUARES

DICE = 20
_EXTRA_MOVES = 8000
_PAUSE_STEP_MS = 5000
# The whole table stops for that many seconds, with an order running or with none.
_PAUSES = ((185, True), (31, False), (185, False))
# After an OK that gives up a turn: the seconds for which its cable is out, and what else happens.
_DISTURBANCES = ((0, "round"), (0.5, "cut"), (11, "")) * 2 + ((35, ""),) + ((0, ""),) * 7


class RandomGame(CabledGame):
    def __init__(self, path, seed):
        super().__init__(path, seed, Ledger(), DICE)
        self._gm = RandomGm(self._gms_store, self.ledger, self._chance, self._dice)
        self.tally.clear()  # Setting up counts for nothing.
        self._notices = set()
        self._disturbances = cycle(_DISTURBANCES)
        self._audited = {}
        self._start_host()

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

    def finish(self):
        """The dice, the host and the ledger must end in agreement."""
        self._gm.start_order()
        self._audit()
        super().finish()
        fight = self.ledger.fight
        tokens = dict(fight.dice.values())
        for player in (cable.player for cable in self._cables):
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
        self._notices = set(self._store.notices(200))
        super()._step(elapsed_ms)
