"""What the encounter should hold, worked out from what the players and the GM did.

It shares no code with the product. From the run it takes only what hangs on timing: when the host
first acknowledged each move, what the host had seen of it by then, and when its clock ended a turn.
"""

from contextlib import contextmanager
from dataclasses import replace

from tests.faults.creature import IDLE_SECONDS, Leg, clamped
from tests.faults.fight import ExpectedFight
from tests.faults.outboxes import Outboxes

_PAUSES = {31: "31 s", IDLE_SECONDS: "3 minutes"}
_ENDS = ("ok", "pass", "timeout")


class Ledger(Outboxes):
    def __init__(self):
        super().__init__()
        self.fight = ExpectedFight()
        self.renewed = {}  # By token: the first of that pairing, before any load.
        self.changes = {}  # By entry, those that can be undone: who made it, and before and after.

    @contextmanager
    def change(self, entry, by="GM"):
        """Yields the fight to change. `entry` is the id that the change has in the log."""
        before, self.fight = self.fight, replace(self.fight.copy(), entry=entry)
        yield self.fight
        self.fight.pass_if_vacant()
        self.tokens |= {token: post[0] for post, (_, token) in self.fight.dice.items()}
        if by:
            self.changes[entry] = by, before, self.fight

    def last_change(self, own):
        mine = (
            entry for entry, (by, *_) in reversed(self.changes.items()) if by == "GM" or not own
        )
        return next(mine, None)

    def undo(self, undone, entry):
        _, before, after = self.changes.pop(undone)
        with self.change(entry, by=None) as fight:
            fight.reverse(before, after)
            fight.entry = entry

    def end_idle_turn(self, name):
        assert self.fight.is_idle(name, self.now), f"{name}: time ended a turn too soon"
        self.tally["turns ended by the host's clock"] += 1
        with self.change(0, by=None) as fight:
            fight.end_turn(name, is_counted=False)

    def acknowledged(self, move, seen, entry):
        """Applies the actions up to that move. Returns what the GM must be told of them."""
        if not (action := self.arrived(move, seen)):
            return None
        if post := self.fight.post_with(action.token):
            return _Hearing(self, post, action, move, seen, entry).apply()
        return self._from_another_fight(move, action, seen, entry)

    def _from_another_fight(self, move, action, seen, entry):
        def first(token):
            return self.renewed.get(token, token)

        dice = self.fight.dice
        post = next((p for p in dice if first(dice[p][1]) == first(action.token)), None)
        split = action.depth
        if post and seen.in_touch and action.kind == "swim":
            split = action.start if seen.shown_at_load is None else seen.shown_at_load
        self.tally["moves from before a load" if post else "moves of a revoked die"] += 1
        if split != action.depth:
            self.tally["presses after a load"] += 1
            state = self.fight.now(post[0])
            start = state.depths[post[1] - 1]
            depth, shift = clamped(start + action.depth - split), self.fight.shift
            rest = replace(action, start=start, depth=depth, shift=shift, turn=state.turn, climb=0)
            _Hearing(self, post, rest, move, seen, entry).apply()
        return "was not applied" if split != action.start else None


class _Hearing:
    """One action of a die, as "Whose turn a move belongs to" and "Two hands" settle it."""

    def __init__(self, ledger, post, action, move, seen, entry):
        self.ledger, self.fight, self.tally = ledger, ledger.fight, ledger.tally
        self.action, self.move, self.seen, self.entry = action, move, seen, entry
        self.name, self.index, self.die = post[0], post[1] - 1, move.die
        self.cubes, self.creature = self.fight.cubes_of(post), self.fight.creatures[self.name]
        missed = self.fight.shift - action.shift
        self.start, self.depth = clamped(action.start - missed), clamped(action.depth - missed)
        self.tally["moves under a missed shift"] += bool(missed)

    @property
    def stored(self):
        return self.creature.now.depths[self.index]

    def apply(self):
        kind = self.action.kind
        if kind == "con":  # A die sends its Con as it is by then.
            if self.move["con"] != self.fight.cons[self.name]:
                with self.ledger.change(self.entry("set"), self.die) as fight:
                    fight.cons[self.name] = self.move["con"]
        elif kind in _ENDS:
            self._end_turn()
        elif kind == "place":
            self._place()
        elif kind != "back" or self._take_back():
            return self._swim()
        return None

    def _rises(self, rise, depths):
        return tuple(clamped(z + rise) - z if i in self.cubes else 0 for i, z in enumerate(depths))

    def _place(self):
        rises, cubes = self._rises(self.depth - self.stored, self.creature.now.depths), self.cubes

        if entry := self.entry("place"):
            with self.ledger.change(entry, self.die) as fight:
                fight.do(self.name, "place", lambda state: state.put(rises, cubes))
        else:
            assert self.creature.now.put(rises, cubes) == self.creature.now

    def _take_back(self):
        """Returns whether the creature is still to be moved."""
        if self.depth == self.stored:
            return False
        moves = [deed for deed in reversed(self.creature.deeds) if deed.kind == "move"]
        moves = moves[: 1 + next((i for i, d in enumerate(moves) if d.by == self.die), len(moves))]
        rises = [deed.detail and deed.by != "GM" and deed.detail[self.index] for deed in moves]
        last = moves[rises.index(rise)] if (rise := self.start - self.depth) in rises else None
        if not (entry := self.entry("undo")):
            assert not last or self._cannot_be_taken_out(last), "a take-back left the move"
            return True
        assert last, "the wrong move was taken back"
        self.tally["take-backs on a die"] += 1
        self.ledger.undo(last.entry, entry)
        return False

    def _cannot_be_taken_out(self, deed):
        is_at_the_limit = max(map(abs, self.creature.now.depths)) > 80
        # A serpent's other die may have overruled a seat's move.
        others = {die for die, _ in self.fight.dice.values()} - {self.die}
        return is_at_the_limit or any(
            one.kind in ("place", "both") or (deed.by != self.die and one.by in others)
            for one in self.creature.since(deed)
        )

    def _ended_turn(self):
        """The deed that ended the action's turn, if it belongs to one that has ended."""
        is_over = self.seen.began_before_the_end or self.move["now"] != self.action.turn
        if self.action.turn < self.creature.now.turn and is_over:
            ends = (d for d in reversed(self.creature.deeds) if d.kind == "end")
            return next((deed for deed in ends if deed.detail == self.action.turn), None)
        return None

    def _swim(self):
        action, creature, now = self.action, self.creature, self.ledger.now
        end, state = self._ended_turn(), creature.now
        if end:
            self.tally["moves of a turn that had ended"] += 1
            state = creature.deeds[creature.deeds.index(end) - 1].after
            for deed in creature.since(end):
                state = deed.do.on_time(state) if getattr(deed.do, "end", 0) is end else state
        is_several, rise, gap = (
            action.kind == "merged",
            self.depth - self.start,
            self.stored - self.start,
        )
        climb, top = action.climb, self.move["top"] if is_several else action.top
        if action.turn < state.turn and not is_several:
            climb = top = max(0, rise)
        hosts_climb, overruled = state.climbs[self.index], 0
        if gap and self.stored == self.depth:
            self.tally["moves that another had entered"] += 1
            rise, counts = 0, climb > hosts_climb or (is_several and top > 0)
            if not counts:
                with self.ledger.change(0, by=None) as fight:
                    fight.do(self.name, "same", lambda s: replace(s, moved_at=s.moved_at and now))
                return None
        elif self.seen.in_touch and not is_several:
            self.tally["moves added to another's"] += bool(gap)
            rise, counts = clamped(self.stored + rise) - self.stored, action.kind == "back"
        elif gap and not (
            is_several and (creature.last("move") or creature.deeds[0]).by == self.die
        ):
            self.tally["moves that overruled another"] += 1
            overruled, counts = gap, True
        else:
            rise = self.depth - self.stored
            is_higher = climb > max(0, hosts_climb + self.depth - self.start)
            counts = is_several or action.kind == "back" or is_higher
        for seconds, words in _PAUSES.items():
            is_one_climb = rise > 0 < hosts_climb and 0 < state.moved_at <= now - seconds
            self.tally[f"climbs across a pause of {words}"] += is_one_climb
        back = self._rises(-overruled, creature.now.depths)
        rises = self._rises(rise, creature.now.carried(back).depths)
        leg, die, cubes = Leg(0, rises, self.die, action.kind == "back"), self.die, self.cubes

        both, move = creature.counted_after_all, self.entry("move")

        def on_time(was):
            if move in both and action.kind == "back":  # It is only put back, which is no climb.
                return replace(was.carried(rises), legs=(*was.legs, leg), moved_at=now)
            if move in both:
                return was.went(leg, now)
            state = was.overruled(die, cubes, overruled).carried(back) if overruled else was
            state = state.went(leg, now)
            return state.counted(cubes, climb, max(was.peak, top)) if counts else state

        peak = on_time(state).peak
        due = peak if peak > max(state.peak, self.fight.cons[self.name]) else 0

        def do(was):
            if end not in creature.deeds:
                return on_time(was)
            return replace(
                (was if move in both else was.carried(back)).carried(rises), due=max(was.due, due)
            )

        do.on_time, do.end = on_time, end
        if entry := self.entry("move"):
            with self.ledger.change(entry, die) as fight:
                fight.do(self.name, "move", do, die, any(rises) and rises)
        else:
            assert not any(rises + back), "a move was not applied"
        return (
            "overruled"
            if overruled
            else "pull check"
            if action.top > self.fight.cons[self.name] and rise
            else None
        )

    def _end_turn(self):
        action, fight, state, tally = self.action, self.fight, self.creature.now, self.tally
        if action.kind == "pass" and (fight.turn, fight.active) == (action.turn_shown, self.name):
            tally["turns passed by an OK"] += 1
            tally["passes across a power cut"] += action.outlived_a_cut
            tally["passes with a check due"] += fight.is_due(self.name)
            with self.ledger.change(self.entry("next"), self.die) as fight:
                fight.pass_turn()
            return
        if action.kind == "timeout":
            tally["timeouts in an order" if fight.place else "timeouts"] += 1
            is_own = not state.legs or state.legs[-1].by == self.die
            ends = not fight.place and (is_own or fight.is_idle(self.name, self.ledger.now))
        else:
            tally["OKs for a turn that had passed"] += action.kind == "pass"
            tally["OKs heard in that creature's next turn"] += fight.active == self.name
            tally["OKs over 10 s late"] += self.ledger.now - action.at > 10
            ends = not (fight.place and self.seen.in_touch)
        if ends and self.depth == self.stored and action.turn >= state.turn and state.has_moved:
            tally["turns ended out of touch"] += bool(fight.place)
            with self.ledger.change(0, by=None) as fight:
                fight.end_turn(self.name)
