"""A player with a die: presses its buttons, watches its screen, and tells the ledger."""

from die.outbox import CAPACITY
from tests.faults.bare_die import BareDie
from tests.faults.ledger import LIMIT, Deed

_RISES = (1, 1, 2, 2, 3, 4, 6, 9, 13)


class Player(BareDie):
    def __init__(self, die_id, chance, ledger):
        super().__init__(die_id, chance)
        self._ledger = ledger
        self._next_at = 0.0
        self._take_back = 0
        self._look()

    def play(self, now):
        if now < self._next_at:
            return
        chance, gauge, luck = self._chance, self.die.gauge, self._chance.random()
        self._next_at = now + chance.choice((0.5, 1.25, 1.25, 1.25, 1.5, 1.5, 2))
        if luck < 0.002:
            self._next_at += 185  # The turn times out.
        elif gauge.moving or luck > 0.1:
            self._swim()
        elif luck < 0.006:
            gauge.set_con(chance.randint(4, 12))
        elif luck < 0.01 and gauge.depth > -50:
            gauge.place(0)
            self._shown = 0
        else:
            self.die.press("ok")
        self._note()

    def tick(self, elapsed_ms):
        self.die.tick(elapsed_ms)
        self._note()

    def cut_power(self):
        self._ledger.tally["power cuts"] += 1
        self._ledger.power_cut(self.id)
        self.reboot()
        self._look()

    def hear(self, pieces):
        """Returns what the die says."""
        for piece in pieces:
            token, moving = self.token, self.die.gauge.moving
            self.die.receive(piece)
            if token and token != self.token:
                self._ledger.token_given_up(self.id, token)
            elif token and moving:
                assert self.die.gauge.depth == self._shown, "the host spoilt a move in progress"
            if token != self.token or not moving:
                self._look()
        flash, sent = self.flash, self.work()
        if self.flash is not flash:
            self._ledger.saved(self.id)
        return sent

    def _swim(self):
        chance = self._chance
        home = -92 if self._shown < -60 else 0
        rise = chance.choice(_RISES) * (1 if self._shown + chance.gauss(0, 8) < home else -1)
        # Many an ascent is undone by the next move, which is the easiest check to lose.
        rise, self._take_back = self._take_back or rise, 0
        if rise > 8 and chance.random() < 0.5:
            self._take_back = -rise
        for _ in range(abs(rise)):
            self.die.press("up" if rise > 0 else "down")
        self._shown = max(-LIMIT, min(LIMIT, self._shown + rise))
        self._climb_shown = self.die.view().climb

    def _look(self):
        self._shown = self.die.gauge.depth
        self._rested = self.die.gauge.rested
        self._seq = self.die.state.outbox.seq

    def _note(self):
        """Each deed's depths are the player's own count. The die gives only its name and kind."""
        outbox, pairing = self.die.state.outbox, self.die.state.pairing
        fresh = outbox.seq - self._seq
        if fresh and pairing:
            for move in outbox.moves[-fresh:]:
                start, self._rested = self._rested, self._shown
                climb = self._climb_shown if move.kind == "swim" else 0
                name = (move.run, move.seq)
                deed = Deed(name, move.kind, self.token, start, self._shown, pairing.shift, climb)
                self._ledger.settled(self.id, deed, len(outbox.moves) == CAPACITY)
        elif fresh:
            self._rested = self._shown
        self._seq = outbox.seq
        assert self.die.gauge.moving or self._rested == self._shown, "a move never settled"
