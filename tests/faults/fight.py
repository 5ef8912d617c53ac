"""What the ledger expects a fight to be at one moment, by docs/rules.md."""

from dataclasses import dataclass, field, replace

from tests.faults.creature import IDLE_SECONDS, Deed, Leg, clamped


@dataclass
class ExpectedFight:
    """A post is a creature's name and a segment. Copies share their creatures."""

    creatures: dict = field(default_factory=dict)  # By name.
    cons: dict = field(default_factory=dict)
    dice: dict = field(default_factory=dict)  # By post: a die and its token.
    set_aside: dict = field(default_factory=dict)  # The same, for those who have left.
    ties: dict = field(default_factory=dict)  # By name: the lower wins a tie of numbers.
    numbers: dict = field(default_factory=dict)
    down: dict = field(default_factory=dict)
    shift: int = 0
    round: int = 1
    turn: object = 0  # A new object for each turn.
    active: str | None = None
    place: tuple | None = None  # In the order, as the turn began. None while no order runs.
    entry: int = 0  # The one that is being made.

    def copy(self):
        return replace(self, **{k: dict(v) for k, v in vars(self).items() if isinstance(v, dict)})

    def reverse(self, before, after):
        """Puts back what changed from `before` to `after`, and keeps any later change."""
        for key, now in vars(self).items():
            old, new = getattr(before, key), getattr(after, key)
            if isinstance(now, dict):
                changed = {k for k in old.keys() | new.keys() if old.get(k) != new.get(k)}
                kept = {k: value for k, value in now.items() if k not in changed}
                setattr(self, key, kept | {k: value for k, value in old.items() if k in changed})
            elif old != new:
                setattr(self, key, old)
        for creature in self.creatures.values():
            creature.undo(after.entry)

    @property
    def posts(self):
        return [
            (name, n) for name, one in self.creatures.items() for n in (1, 3)[: len(one.now.depths)]
        ]

    def post_with(self, token):
        return next((post for post, (_, own) in self.dice.items() if own == token), None)

    def cubes_of(self, post):
        """A serpent has four cubes and two dice."""
        return (post[1] - 1, post[1]) if len(self.now(post[0]).depths) > 1 else (0,)

    def now(self, name):
        return self.creatures[name].now

    def is_due(self, name):
        return self.now(name).top > self.cons[name]

    def has_turn(self, name):
        return name in self.numbers and name not in self.down

    def is_idle(self, name, now):
        return not self.place and 0 < self.now(name).moved_at <= now - IDLE_SECONDS

    def do(self, name, kind, how, by="", detail=None):
        self.creatures[name].add(Deed(self.entry, kind, how, by, detail))

    def allowed(self, name, rise, cubes=None):
        """The rise of each cube, when those rise together and stop at the limit."""
        depths = self.now(name).depths
        cubes = cubes or range(len(depths))
        rise = min((clamped(depths[i] + rise) - depths[i] for i in cubes), key=abs)
        return tuple(rise * (i in cubes) for i in range(len(depths)))

    def move(self, name, by, now, *ways, is_free=False):
        """The GM's or a seat's. Each way is the squares across, and the rise of each cube."""
        is_reaction = bool(by == "GM" and self.place and self.active != name)
        legs = [Leg(*way, by, is_free, is_reaction, way is not ways[-1]) for way in ways]

        def go(state):
            for leg in legs:
                state = state.went(leg, now)
            return state

        if any(leg.across or any(leg.rises) for leg in legs):
            self.do(name, "move", go, by, not legs[0].across and legs[0].rises)

    def end_turn(self, name, is_counted=True):
        if self.now(name).has_moved or any(post[0] == name for post in self.dice):
            con, turn = self.cons[name], self.now(name).turn if is_counted else None
            self.do(name, "end", lambda state: state.ended(con, is_counted), detail=turn)

    def dismiss(self, name, this_turn=True):
        if self.now(name).due or (this_turn and self.now(name).top):
            self.do(name, "dismiss", lambda s: replace(s, due=0, peak=s.peak * (not this_turn)))

    def pass_turn(self, new_round=False, by_gm=False):
        able = sorted(self.place_of(name) for name in self.numbers if self.has_turn(name))
        later = [place for place in able if self.place and place > self.place]
        new_round = new_round or bool(self.place and not later)
        passed_over = [place[-1] for place in later] * new_round
        for name in self.creatures:
            ends = not self.place or name in (self.active, *passed_over)
            if by_gm:
                self.dismiss(name, ends or not self.has_turn(name))
            if any(leg.is_reaction for leg in self.now(name).legs):
                self.do(name, "reaction", lambda state: state.after_reaction())
            if ends or (new_round and not self.has_turn(name)):
                self.end_turn(name)
        if self.place:
            self.begin(able[0] if new_round else later[0])
        self.round, self.turn = self.round + new_round, object()

    def place_of(self, name):
        return -self.numbers[name], self.ties[name], name

    def begin(self, place):
        self.place, self.active = place, place[-1]

    def pass_if_vacant(self):
        if self.place and self.active not in self.numbers:
            self.pass_turn()

    def stop_order(self):
        self.numbers, self.active, self.place = {}, None, None

    def leave(self, *names):
        for post in [post for post in self.dice if post[0] in names]:
            self.set_aside[post] = self.dice.pop(post)
        for name in names:
            for each in (self.creatures, self.ties, self.numbers, self.down):
                each.pop(name, None)
