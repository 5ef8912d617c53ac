"""What the ledger expects a fight to be at one moment, by docs/rules.md."""

from dataclasses import dataclass, field, replace

LIMIT = 99
IDLE_SECONDS = 180


@dataclass(frozen=True)
class Cube:
    """A creature, or one cube of a serpent that has a die."""

    depth: int
    lowest: int  # Where it rested lowest in this turn.
    top: int = 0  # Its highest climb that the GM has yet to deal with.
    # After a clash between GM and die, the climb here is only the least that it can be.
    climb_exact: bool = True
    top_exact: bool = True
    moved_at: float = 0  # When the host heard of its last move in this turn.
    moved_by_gm: bool = False

    def swum(self, rise, now, by_gm=False):
        if not rise:
            return self
        depth = self.depth + rise
        lowest = min(self.lowest, depth)
        top = max(self.top, depth - lowest if rise > 0 else 0)
        exact = self.top_exact and self.climb_exact
        return Cube(depth, lowest, top, self.climb_exact, exact, now, by_gm)

    def placed(self, depth):
        return replace(self, depth=depth, lowest=depth, climb_exact=True)

    def rested(self, for_sure=True):
        return replace(self, lowest=self.depth, climb_exact=for_sure, moved_at=0)

    def in_doubt(self):
        return replace(self, climb_exact=False, top_exact=False)


@dataclass
class ExpectedFight:
    """A seat is a creature's name and a segment."""

    cubes: dict = field(default_factory=dict)  # By seat.
    cons: dict = field(default_factory=dict)  # By name.
    dice: dict = field(default_factory=dict)  # By seat: a die and its token.
    set_aside: dict = field(default_factory=dict)  # The same, for those who have left.
    ties: dict = field(default_factory=dict)  # By name: the lower wins a tie of numbers.
    numbers: dict = field(default_factory=dict)
    down: frozenset = frozenset()
    shift: int = 0
    round: int = 1
    turn: int = 0
    active: str | None = None
    place: tuple | None = None  # In the order, as the turn began. None while no order runs.

    def copy(self):
        return replace(self, **{k: dict(v) for k, v in vars(self).items() if isinstance(v, dict)})

    def seats_of(self, *names):
        return [seat for seat in self.cubes if seat[0] in names]

    def seat_with(self, token):
        return next((seat for seat, (_, own) in self.dice.items() if own == token), None)

    def is_due(self, seat):
        return self.cubes[seat].top > self.cons[seat[0]]

    def change(self, seats, how):
        for seat in [seat for seat in seats if seat in self.cubes]:
            self.cubes[seat] = how(self.cubes[seat])

    def dismiss(self, seats):
        self.change(seats, lambda cube: replace(cube, top=0, top_exact=True))

    def end_turns(self):
        for seat, cube in self.cubes.items():
            top = cube.top if self.is_due(seat) else 0
            self.cubes[seat] = Cube(cube.depth, cube.depth, top, top_exact=cube.top_exact)

    def pass_turn(self, new_round=False):
        able = sorted((-n, self.ties[name], name) for name, n in self.numbers.items())
        able = [place for place in able if place[-1] not in self.down]
        later = [place for place in able if not self.place or place > self.place]
        new_round = new_round or not later
        self.place = (able if new_round else later)[0]
        self.active, self.round, self.turn = self.place[-1], self.round + new_round, self.turn + 1
        self.end_turns()

    def pass_if_vacant(self):
        if self.place and self.active not in self.numbers:
            self.pass_turn()

    def stop_order(self):
        self.numbers, self.active, self.place = {}, None, None

    def leave(self, *names):
        for seat in self.seats_of(*names):
            del self.cubes[seat]
            if seat in self.dice:
                self.set_aside[seat] = self.dice.pop(seat)
        for name in names:
            del self.ties[name]
            self.numbers.pop(name, None)
        self.down -= set(names)

    def idle_seats(self, now):
        if self.place:
            return []
        recent = {n for (n, _), cube in self.cubes.items() if cube.moved_at > now - IDLE_SECONDS}
        return [
            seat for seat, cube in self.cubes.items() if cube.moved_at and seat[0] not in recent
        ]


def clamped(depth):
    return max(-LIMIT, min(LIMIT, depth))
