"""A GM who acts at random. Each act changes both the encounter and the ledger."""

from dataclasses import replace
from itertools import count

from depthdie.encounter import history, moves, order, pairing, roster, turns
from depthdie.encounter.sheet import build, read_sheet
from depthdie.errors import Refusal
from tests.faults.fight import Cube, clamped

SERPENT = "Serpent"
_NAMES = [*(f"C{number}" for number in range(17)), SERPENT]
_PARTY = _NAMES[::2]
_PATIENCE_SECONDS = 4


class RandomGm:
    """Each act changes the encounter through `edit`, and the ledger's `fight` to match.

    It returns what to count it as.
    """

    def __init__(self, store, ledger, chance, dice):
        self._store, self._ledger, self._chance = store, ledger, chance
        self._dice = dice[:-2]  # The last two stay with the serpent.
        self._arrivals = count()
        self._deck = []
        self._turn = self._turn_began = None
        self._do(self._load_all)
        for die, seat in zip(dice[1:], ledger.fight.cubes, strict=True):  # One is a spare.
            self._do(self._pair, die, seat)
        self._do(self._next)  # No undo reaches past it, to the serpent's dice.

    def act(self):
        chance, fight, now = self._chance, self._ledger.fight, self._ledger.now
        if fight.turn != self._turn:
            self._turn, self._turn_began = fight.turn, now
        if fight.place and now - self._turn_began > _PATIENCE_SECONDS:
            self._do(self._next)
        elif chance.random() < 0.25:
            self._deck = self._deck or self._shuffled_deck()
            self._do(*self._deck.pop())
        own = chance.random() < 0.5
        if chance.random() < 0.06 and self._ledger.can_undo(own):
            try:
                with self._store.change() as edit:
                    undone = history.undo(edit, own=own)
            except Refusal:
                assert own, "the last change could not be undone"
                return
            self._ledger.tally["undos"] += 1
            self._ledger.tally["undos of a turn's end"] += undone.kind == "next"
            self._ledger.undo(own)

    def start_order(self):
        if not self._ledger.fight.place:
            self._do(self._start)

    def stop_order(self):
        self._do(self._clear)

    def go_round(self):
        """Passes turns until the active creature's next, before the host can hear of anything."""
        fight = self._ledger.fight
        for _ in fight.numbers if fight.place else ():
            self._do(self._next, 0)
            if self._ledger.fight.active == fight.active:
                break

    def _shuffled_deck(self):
        """A shuffled list of acts, so that even a short game has some of each."""
        acts = {self._swim: 10, self._next: 2, self._pair_anew: 2, self._start: 3, self._down: 2}
        acts |= {self._reinforce: 2, self._remove: 1, self._shift: 1, self._dismiss: 1}
        deck = [(act,) for act, times in acts.items() for _ in range(times)] * 3
        deck += [(self._clear,), (self._load, None), (self._load, "a")]
        return self._chance.sample(deck, len(deck))

    def _do(self, act, *arguments):
        fight = self._ledger.fight.copy()
        try:
            with self._store.change() as edit:
                what = act(edit, fight, *arguments)
        except Refusal:
            assert act == self._shift  # Past the limit.
            return
        if edit.logged and what:
            self._ledger.tally[what] += 1
            self._ledger.gm_changed(fight)

    def _swim(self, edit, fight):
        seat = self._chance.choice(list(fight.cubes))
        rise, cube = self._chance.choice((-6, -3, -1, 1, 3, 6)), fight.cubes[seat]
        moves.swim(edit, seat[0], rise, seat[1] if seat[0] == SERPENT else None)
        rise = clamped(cube.depth + rise) - cube.depth
        fight.cubes[seat] = cube.swum(rise, self._ledger.now, by_gm=True)
        return rise and "GM's moves"

    def _shift(self, edit, fight):
        by = self._chance.randint(1, 4) * (1 if fight.shift < 0 else -1)
        turns.shift(edit, by)
        fight.shift += by
        fight.change(fight.cubes, lambda c: replace(c, depth=c.depth - by, lowest=c.lowest - by))
        return "shifts"

    def _next(self, edit, fight, odds_of_a_new_round=0.1):
        new_round = self._chance.random() < odds_of_a_new_round
        turns.end_turn(edit, new_round)
        fight.dismiss(fight.cubes)
        if fight.place:
            fight.pass_turn(new_round)
        else:
            fight.end_turns()
            fight.round, fight.turn = fight.round + new_round, fight.turn + 1
        return "nexts"

    def _dismiss(self, edit, fight):
        due = [seat[0] for seat in fight.cubes if fight.is_due(seat)][:3]
        if due:
            turns.dismiss(edit, due)
            fight.dismiss(fight.seats_of(*due))
        return "dismissals"

    def _start(self, edit, fight):
        """Or, with an order running, gives the active creature a new number."""
        names = [fight.active] if fight.place else self._chance.sample(list(fight.ties), 8)
        numbers = {name: self._chance.randint(1, 6) for name in names}  # With many ties.
        order.set_numbers(edit, numbers)
        fight.numbers |= numbers
        if fight.place:
            return "new numbers"
        fight.pass_turn()
        return "orders started"

    def _clear(self, edit, fight):
        order.set_numbers(edit, {}, clear=True)
        fight.stop_order()
        return "orders cleared"

    def _down(self, edit, fight):
        """Or heals one, so that some are always up."""
        healing = len(fight.down) > 1
        name = min(fight.down) if healing else fight.active
        if name:
            roster.correct(edit, name, read_sheet({"down": "no" if healing else "yes"}))
            fight.down = fight.down - {name} if healing else fight.down | {name}
        return "healed" if healing else "active creatures downed"

    def _remove(self, edit, fight):
        if fight.place and len(fight.numbers) > 5:
            roster.remove(edit, [fight.active])
            fight.leave(fight.active)
        return "active creatures removed"

    def _reinforce(self, edit, fight):
        absent = [name for name in _NAMES if name not in fight.ties]
        if absent and fight.place:
            name, number = self._chance.choice(absent), self._chance.randint(1, 6)
            roster.add(edit, self._enlist(fight, name) | read_sheet({"init": str(number)}))
            fight.numbers[name] = number
            self._give_dice_back(edit, fight)
        return "reinforcements"

    def _load_all(self, edit, fight):
        return self._load(edit, fight, None, left_out=0)

    def _load(self, edit, fight, keep, left_out=2):
        self._ledger.ended_by_a_load |= {token for _, token in fight.dice.values()}
        fight.leave(*(name for name in fight.ties if not (keep and name in _PARTY)))
        fight.set_aside |= fight.dice
        fight.dice = {}
        fight.dismiss(fight.cubes)
        fight.end_turns()
        fight.stop_order()
        fight.round, fight.turn = 1, fight.turn + 1
        absent = self._chance.sample(_NAMES, left_out)
        names = [name for name in _NAMES if name not in absent and name not in fight.ties]
        roster.load(
            edit,
            [build(self._enlist(fight, name)) for name in names],
            "a file",
            keep=[keep] if keep else [],
        )
        self._give_dice_back(edit, fight)
        return "loads that keep the party" if keep else "loads"

    def _enlist(self, fight, name):
        """Returns its sheet."""
        number, depth = _NAMES.index(name), self._chance.randint(-9, 9)
        sheet = {"name": name, "team": "a" if name in _PARTY else "b"}
        sheet |= {"con": str(4 + number % 9), "init_bonus": str(number % 3)}
        if name == SERPENT:
            sheet["body"] = "C1,C2,C3,C4"
            fight.cubes |= {(name, 1): Cube(0, 0), (name, 3): Cube(0, 0)}
        else:
            depth = -92 if number == 16 else depth  # It meets the limit of depth.
            sheet |= {"at": f"B{number + 1}{depth:+}"} if number < 3 else {"depth": str(depth)}
            fight.cubes[name, 1] = Cube(depth, depth)
        fight.cons[name], fight.ties[name] = 4 + number % 9, (-(number % 3), next(self._arrivals))
        return read_sheet(sheet)

    def _give_dice_back(self, edit, fight):
        for seat in [seat for seat in fight.set_aside if seat in fight.cubes]:
            die, old_token = fight.set_aside.pop(seat)
            self._seat(edit, fight, die, seat)
            assert fight.dice[seat][1] != old_token, f"die {die} kept the last fight's token"
            self._ledger.tally["dice given back"] += 1

    def _pair_anew(self, edit, fight):
        seats = [seat for seat in fight.cubes if seat[0] != SERPENT]
        held = {die for die, _ in fight.dice.values()}
        seat = self._chance.choice(seats)
        if bare := [seat for seat in seats if seat not in fight.dice]:
            spare = [die for die in self._dice if die not in held]
            return self._pair(edit, fight, self._chance.choice(spare), bare[0])
        if self._chance.random() < 0.7:
            return self._pair(edit, fight, self._chance.choice(self._dice), seat)
        pairing.unpair(edit, [seat[0]])
        del fight.dice[seat]
        return "pairings"

    def _pair(self, edit, fight, die, seat):
        pairing.pair(edit, seat[0], die, seat[1])
        fight.dice = {each: held for each, held in fight.dice.items() if held[0] != die}
        fight.set_aside = {each: held for each, held in fight.set_aside.items() if held[0] != die}
        self._seat(edit, fight, die, seat)
        return "pairings"

    def _seat(self, edit, fight, die, seat):
        """Tokens are random, so the ledger has to be told them."""
        held = edit.encounter.holder_of(die)
        assert held, f"{seat}: no die"
        fight.dice[seat] = (die, held[1].token)
