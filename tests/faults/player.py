"""A player with a die: presses its buttons, watches its screen, and tells the ledger."""

from die.outbox import CAPACITY
from shared_rules.wire.messages import ACTIVE
from tests.faults.bare_die import BareDie
from tests.faults.creature import IDLE_SECONDS, clamped
from tests.faults.outboxes import Action

_RISES = (1, 1, 2, 2, 3, 4, 6, 9, 13)
_DOUBLE_PRESS_SECONDS = 1  # An OK that comes sooner after one that passed may do nothing.


class RandomPlayer(BareDie):
    def __init__(self, die_id, chance, ledger):
        super().__init__(die_id, chance)
        self._ledger = ledger
        self._next_at = self._swam_at = self._passed_at = 0.0
        self._way_back = 0
        self._turn_shown = None  # The number of the turn, while the screen says that it is mine.
        self._look()

    def play(self, now):
        """Says whether the player has just given up the turn."""
        ledger = self._ledger
        if ledger.tokens.get(self.token, "") == ledger.fight.active and self._turn_shown is None:
            # The turn has been called out. Most wait for the screen to say so.
            self._next_at = now + (0.5 if self._chance.random() < 0.9 else 0)
        if now < self._next_at:
            return False
        chance, gauge, luck = self._chance, self.die.gauge, self._chance.random()
        self._next_at = now + chance.choice((0.5, 1.25, 1.25, 1.25, 1.5, 1.5, 2))
        if self._turn_shown is not None and luck > 0.4:
            if luck > 0.88:
                self.cut_power()  # The screen no longer says whose turn it is.
            return self._press_ok()
        if luck < 0.002:
            self._next_at += chance.choice((31, 185))
        elif luck > 0.92:
            self._take_back()
        elif gauge.moving or luck > 0.1:
            self.swim()
        elif luck < 0.006:
            gauge.set_con(chance.randint(4, 12))
        elif luck < 0.01 and gauge.depth > -50:
            gauge.place(0)
            self._shown = self._climb = 0
        else:
            return self._press_ok()
        self._note()
        return False

    def swim(self, rise=None):
        rise = rise or self._next_rise()
        if not self.die.gauge.moving:
            self._began_alone = not self.die.link.connected
        for _ in range(abs(rise)):
            self.die.press("up" if rise > 0 else "down")
            self._note()  # An earlier OK ends the turn now, if no host has spoken since.
        self._shown = clamped(self._shown + rise)
        assert self.die.view().climb == max(0, self._climb + self._shown - self._rested)
        self._swam_at = self._ledger.now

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
                self._ledger.token_given_up(self.id)
            elif token and moving:
                assert self.die.gauge.depth == self._shown, "the host spoilt a move in progress"
            if token != self.token or not moving:
                self._look()
        flash, sent = self.flash, self.work()
        if self.flash is not flash:
            self._ledger.saved(self.id)
        return sent

    def _take_back(self):
        self.die.press("hold-ok")
        self._note()
        outbox = self.die.state.outbox
        self.die.press("up")
        self.die.press("ok")
        self._passed_at = self._ledger.now  # For a moment, a further OK does nothing.
        if self.die.menu.page:  # It says that there is no move, or a new die asks for its Con.
            self.die.press("hold-ok")
            return
        if self.die.gauge.depth == self._shown:
            return
        self._shown, self._climb = self.die.gauge.depth, self.die.view().climb
        last = [(move.run, move.seq) for move in outbox.moves[-1:]]
        if self.token and last != [(outbox.run, outbox.seq)]:
            self._ledger.taken_back_unsent(self.id)
            self._seq, self._rested = outbox.seq, self._shown

    def _press_ok(self):
        ledger, was_mine = self._ledger, self._turn_shown is not None
        ledger.tally["OKs out of turn"] += bool(self.die.link.fight.order and not was_mine)
        self.die.press("ok")
        passed = was_mine and self.die.view().order != ACTIVE
        if was_mine and not passed:
            assert ledger.now - self._passed_at < _DOUBLE_PRESS_SECONDS, "an OK was ignored"
        kinds = self._note("pass" if passed else "ok")
        if passed:
            assert kinds[-1:] == ["pass"], "the turn was given up, and no move says so"
            self._turn_shown, self._passed_at = None, ledger.now
            if self._chance.random() < 0.3:
                ledger.tally["OKs pressed twice"] += 1
                self._press_ok()
        return passed

    def _next_rise(self):
        chance = self._chance
        home = -92 if self._shown < -60 else 0
        rise = chance.choice(_RISES) * (1 if self._shown + chance.gauss(0, 8) < home else -1)
        # Many an ascent is undone by the next move, which is the easiest check to lose.
        rise, self._way_back = self._way_back or rise, 0
        if rise > 8 and chance.random() < 0.5:
            self._way_back = -rise
        return rise

    def _look(self):
        ledger, state = self._ledger, self.die.state
        self._shown, self._rested = self.die.gauge.depth, self.die.gauge.rested
        self._seq = state.outbox.seq
        self._climb, self._began_alone = self.die.gauge.climb, False
        self._turn_shown = None
        if self.die.link.fight.order == ACTIVE:
            self._turn_shown, whose = ledger.turns[state.ticket]
            assert whose == ledger.tokens[self.token], "a wrong turn was shown"

    def _note(self, pressed="ok"):
        """Returns the kinds of what has settled.

        Each action's depths are the player's own count, as is whether an OK gave up the turn.
        """
        ledger, outbox, pairing = self._ledger, self.die.state.outbox, self.die.state.pairing
        fresh = outbox.seq - self._seq
        moves = outbox.moves[-fresh:] if fresh and pairing else []
        for move in moves:
            kinds = ("swim", "place", "con", "back", "timeout", pressed)
            assert move.kind in kinds, "a wrong kind of OK"
            if move.kind == "timeout":
                assert ledger.now - self._swam_at >= IDLE_SECONDS, "a turn timed out early"
            start, depth = self._rested, self._rested if move.kind == "con" else self._shown
            if move.kind == "swim":
                self._climb = max(0, self._climb + depth - start)
            elif move.kind in ("timeout", pressed):
                self._climb = 0
            action = Action(
                *((move.run, move.seq), move.kind, self.token, ledger.now, start, depth),
                *(pairing.shift, move.turn, self._climb, self._turn_shown),
                began_alone=move.kind == "swim" and self._began_alone,
            )
            self._rested = depth
            ledger.settled(self.id, action, len(outbox.moves) == CAPACITY)
        if fresh and not pairing:
            self._look()
        self._seq = outbox.seq
        assert self.die.gauge.moving or self._rested == self._shown, "a move never settled"
        return [move.kind for move in moves]
