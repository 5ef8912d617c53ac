"""What the encounter should hold, worked out from what the players and the GM did.

It shares no code with the product. It takes one fact from the run: when the host first
acknowledged each move, since that decides whether the die or the GM came last.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass, replace

from tests.faults.fight import IDLE_SECONDS, ExpectedFight, clamped

_PAUSES = {31: "31 s", IDLE_SECONDS: "3 minutes"}


@dataclass
class Action:
    """Something that settled on a die, as its player saw it."""

    name: tuple[int, int]  # Its run and seq.
    kind: str
    token: str
    at: float
    start: int
    depth: int
    shift: int  # The table's, as the die last heard it.
    turn: int  # The same.
    climb_shown: int
    saved: bool = False
    outlived_a_cut: bool = False
    before_next: bool = False  # Under way as a turn ended, so the host may have seen it then.
    crowded: bool = False  # It has been in a full outbox, which may fold it into a later move.


class Ledger:
    def __init__(self):
        self.now = 0.0
        self.fight = ExpectedFight()
        self.owed = defaultdict(list)  # By die: the actions that the host has yet to acknowledge.
        self.in_motion = {}  # By die whose move has not settled: whether a turn has ended since.
        self.tally = Counter()
        self.turns_begun = set()  # Each with the name of the one whose it was.
        self.tokens = {}  # All that were ever given out, each with its creature's name.
        self.revoked = set()
        self.ended_by_a_load = set()
        self._acknowledged = set()
        self._abandoned = {}
        self._before_last = None  # The fight as it was before the last change, if that is known.
        self._before_own = None  # The same for the GM's last.
        self._since_own = []  # What has been done to it since, each as a function.

    def can_undo(self, own):
        return bool(self._before_own if own else self._before_last)

    def undo(self, own):
        fight = self._before_own if own else self._before_last
        for step in self._since_own if own else ():
            step(fight)
        if own and self._since_own:
            self.tally["own undos past a player's change"] += 1
            # The host logs no OK that changed nothing, so it can't make that one again.
            fight.change(fight.cubes, lambda cube: cube.in_doubt())
        fight.pass_if_vacant()
        self._take(fight)
        self._before_last = self._before_own = None

    def gm_changed(self, fight):
        self._before_last = self._before_own = self.fight
        self._since_own = []
        fight.pass_if_vacant()
        self._take(fight)

    def pass_time(self, now):
        """The host ends an idle turn once it has heard the die out, which may be much later."""
        self.now = now
        if seats := self.fight.idle_seats(now):
            self.fight = self.fight.copy()
            self.fight.change(seats, lambda cube: cube.rested(for_sure=False))
            self._before_last = self._before_own = None

    def settled(self, die, action, outbox_is_full):
        self.tally["moves"] += action.kind == "swim"
        self.owed[die].append(action)
        action.before_next = self.in_motion.pop(die, False)
        for each in self.owed[die] if outbox_is_full else ():
            each.crowded = True

    def saved(self, die):
        for action in self.owed[die]:
            action.saved = True

    def power_cut(self, die):
        """Only what settled in the very instant of the cut may go."""
        self.owed[die] = [replace(d, outlived_a_cut=True) for d in self.owed[die] if d.saved]

    def token_given_up(self, die, token):
        assert token in self.revoked, f"die {die} lost a pairing that the GM never took from it"
        self._abandoned[die] = self.owed.pop(die, [])  # One may be on its way still.

    def acknowledged(self, die, name, con):
        """Applies the actions up to that one. Returns them, and their seat if they count.

        A die sends its Con as it is by then, so the ledger takes `con` as it was stored.
        """
        if (die, name) in self._acknowledged:
            self.tally["repeats acknowledged"] += 1
            return [], None
        self._acknowledged.add((die, name))
        owed = self.owed[die]
        if name not in (action.name for action in owed):
            owed = self._abandoned[die]
        count = [action.name for action in owed].index(name) + 1
        actions, owed[:count] = owed[:count], []
        skipped = [action for action in actions[:-1] if action.kind != "con"]
        assert all(action.crowded for action in skipped), f"a move of die {die} was skipped"
        self._before_last = None
        seat = self.fight.seat_with(actions[0].token)
        if seat:
            self._apply(seat, actions, con)
        elif actions[0].token in self.ended_by_a_load:
            self.tally["moves from before a load"] += sum(d.kind == "swim" for d in actions)
            self.tally["OKs from before a load"] += sum(d.kind in ("ok", "pass") for d in actions)
        else:
            self.tally["moves of a revoked die"] += count
        return actions, seat

    def _take(self, fight):
        if fight.turn != self.fight.turn:
            self.in_motion = dict.fromkeys(self.in_motion, True)
            for actions in self.owed.values():
                for action in actions:
                    action.before_next = True
        tokens = {token: seat[0] for seat, (_, token) in fight.dice.items()}
        self.revoked |= {token for _, token in self.fight.dice.values()} - tokens.keys()
        self.tokens |= tokens
        self.turns_begun.add((fight.turn, fight.active))
        self.fight = fight

    def _do(self, step, can_be_undone=False):
        self._before_last = self.fight if can_be_undone else None
        self._since_own.append(step)
        fight = self.fight.copy()
        step(fight)
        self._take(fight)

    def _overrule(self, seat, cube):
        """Where a die's own count replaces the host's, the rules don't say what an undo leaves."""
        self._before_own = None
        self._do(lambda fight: fight.cubes.update({seat: cube}))

    def _here(self, action, depth):
        return clamped(depth - (self.fight.shift - action.shift))

    def _apply(self, seat, actions, con):
        """A full outbox folds moves together, and a die sends only the last Con that was set."""
        moves, last, cube = (
            [d for d in actions if d.kind != "con"],
            actions[-1],
            self.fight.cubes[seat],
        )
        if last.kind == "con":
            self._set_con(seat[0], con)
        elif len(moves) > 1:
            self.tally["moves folded by a full outbox"] += len(moves)
            self._overrule(seat, cube.placed(self._here(last, last.depth)).in_doubt())
        elif last.kind == "swim":
            self._swim(seat, last)
        elif last.kind == "place":
            self._overrule(seat, cube.placed(self._here(last, last.depth)))
        else:
            self._end_turn(seat, last)

    def _set_con(self, name, con):
        self._before_own = None
        self._do(lambda fight: fight.cons.update({name: con}))

    def _swim(self, seat, action):
        cube, turn, now = self.fight.cubes[seat], self.fight.turn, self.now
        start, depth = self._here(action, action.start), self._here(action, action.depth)
        self.tally["moves under a missed shift"] += action.shift != self.fight.shift
        if start != cube.depth:
            self.tally["moves that overruled the GM"] += 1
            self._overrule(seat, cube.placed(start).in_doubt())
        elif depth > start > cube.lowest and cube.moved_at:
            for seconds, words in _PAUSES.items():
                self.tally[f"climbs across a pause of {words}"] += now - cube.moved_at >= seconds

        def step(fight):
            moved = fight.cubes[seat].swum(depth - start, now)
            if action.before_next and fight.turn == turn:  # Else the turn's end has been undone.
                moved = replace(moved, lowest=moved.depth, climb_exact=False)
            fight.cubes[seat] = moved

        self._do(step, can_be_undone=start == cube.depth != depth)

    def _end_turn(self, seat, action):
        fight, missed = self.fight, self.fight.turn - action.turn
        if action.kind == "timeout":
            self.tally["timeouts in an order" if fight.place else "timeouts"] += 1
            if not fight.place:
                self._rest(seat, action, action.at - IDLE_SECONDS)
        elif action.kind == "ok" and fight.active == seat[0] and missed <= len(fight.numbers):
            self.tally["OKs with the turn not shown"] += 1
        elif missed or not fight.place:
            if action.kind == "pass":
                self.tally["OKs for a turn that had passed"] += 1
                self.tally["OKs heard in that creature's next turn"] += fight.active == seat[0]
                self.tally["OKs over 10 s late"] += self.now - action.at > 10
            self._rest(seat, action, action.at if missed else self.now)
        elif action.kind == "pass" and fight.active == seat[0]:
            self._pass_turn(action)
        else:
            self.tally["OKs out of turn"] += 1

    def _pass_turn(self, action):
        self.tally["turns passed by an OK"] += 1
        self.tally["passes across a power cut"] += action.outlived_a_cut
        self.tally["passes with a check due"] += any(map(self.fight.is_due, self.fight.cubes))
        after = self.fight.copy()
        after.pass_turn()

        def step(fight):  # Whatever is undone from before it, the turn stays with the same one.
            fight.end_turns()
            for key in ("active", "place", "round", "turn"):
                setattr(fight, key, getattr(after, key))

        self._do(step, can_be_undone=True)

    def _rest(self, seat, action, since):
        """Ends a creature's climb, but none that another has added to `since`.

        Where another moved it before then, the die may not have heard, and the climb may stand.
        """
        cubes = {each: self.fight.cubes[each] for each in self.fight.seats_of(seat[0])}
        others = {each: c.moved_at for each, c in cubes.items() if each != seat or c.moved_by_gm}
        ending = [each for each in cubes if others.get(each, 0) <= since]
        sure = not any(others.values()) and self._here(action, action.depth) == cubes[seat].depth
        self._do(lambda fight: fight.change(ending, lambda cube: cube.rested(sure)))
