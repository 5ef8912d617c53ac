"""A GM who acts at random. Each act changes both the encounter and the ledger."""

from itertools import count

from depthdie.encounter import depths, from_file, history, moves, order, pairing, roster, turns
from depthdie.encounter.fields import read_sheet
from depthdie.encounter.move_record import Move
from depthdie.encounter.overruled import count_both
from depthdie.encounter.sheet import build
from depthdie.errors import Refusal
from tests.faults.creature import Creature, clamped
from tests.faults.seat import RISES, WITH_SQUARES, RandomSeat

SERPENT = "Serpent"
_NAMES = [*(f"C{number}x" for number in range(17)), SERPENT]  # The x keeps them out of a group.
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
        for die, post in zip(dice[1:], ledger.fight.posts, strict=True):  # One is a spare.
            self._do(self._pair, die, post)
        self._do(self._next)
        self._set_up = store.newest_id()  # No undo reaches past it, to the serpent's dice.

    def act(self):
        chance, fight, now = self._chance, self._ledger.fight, self._ledger.now
        if fight.turn != self._turn:
            self._turn, self._turn_began = fight.turn, now
        if fight.place and now - self._turn_began > _PATIENCE_SECONDS:
            self._do(self._next)
        elif chance.random() < 0.3:
            self._deck = self._deck or self._shuffled_deck()
            self._do(*self._deck.pop())
        if chance.random() < 0.06:
            self._undo(own=chance.random() < 0.5)
        if chance.random() < 0.25:
            RandomSeat(self._store, self._ledger, chance).act()

    def _undo(self, own):
        ledger, last = self._ledger, self._ledger.last_change(own)
        if last <= self._set_up:
            return
        try:
            with self._store.change() as edit:
                undone = history.undo(edit, own=own)
        except Refusal:
            assert last != ledger.last_change(False), "the last change could not be undone"
            return
        assert undone.id == last, "the wrong change was undone"
        ledger.tally["undos"] += 1
        ledger.tally["undos of a turn's end"] += undone.kind == "next"
        ledger.tally["own undos past a player's change"] += last != ledger.last_change(False)
        ledger.undo(last, self._store.newest_id())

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
        acts |= {self._move: 4, self._count_both: 2}
        deck = [(act,) for act, times in acts.items() for _ in range(times)] * 3
        deck += [(self._clear,), (self._load, None), (self._load, "a")]
        return self._chance.sample(deck, len(deck))

    def _do(self, act, *arguments):
        ledger = self._ledger
        if act in (self._swim, self._move, self._count_both) and (name := self._mover(act)):
            arguments = (name,)
            if act != self._count_both and ledger.fight.is_idle(name, ledger.now):
                with self._store.change() as edit:
                    turns.end_if_idle(edit, edit.encounter.named(name))
                ledger.end_idle_turn(name)
        entry = self._store.newest_id() + 1
        with ledger.change(entry) as fight, self._store.change() as edit:
            what = act(edit, fight, *arguments)
        if self._store.newest_id() < entry:
            del ledger.changes[entry]
        elif what:
            ledger.tally[what] += 1

    def _mover(self, act):
        names = self._ledger.fight.creatures.keys()
        if act == self._count_both:
            ids = [alert.fighter for alert in self._store.alerts() if alert.kind == "overruled"]
            fighters = [self._store.read().by_id.get(id) for id in ids if ids.count(id) == 1]
            names = {one.name for one in fighters if one and one.name != SERPENT}
        elif act == self._move:
            names &= WITH_SQUARES
        return names and self._chance.choice(sorted(names))

    def _swim(self, edit, fight, name):
        rise, forced = self._chance.choice(RISES), self._chance.random() < 0.2
        segment = self._chance.choice((None, 1, 3)) if name == SERPENT else None
        why = "forced" if forced else "own"
        moves.apply(edit, Move(edit.encounter.named(name).id, rise, why=why, segment=segment))
        rises = fight.allowed(name, rise, segment and [segment - 1])
        fight.move(name, "GM", self._ledger.now, (0, rises), is_free=forced)
        return "GM's moves"

    def _move(self, edit, fight, name=None):
        """Along its row, and half of the time on from there to another depth."""
        if not name:
            return None
        state, fighter = fight.now(name), edit.encounter.named(name)
        column = self._chance.choice([x for x in range(1, 9) if x != state.column])
        way, legs = [(column, fighter.creature.at[1], None)], [(column - state.column, (0,))]
        if self._chance.random() < 0.5 and any(
            rises := fight.allowed(name, self._chance.choice(RISES))
        ):
            way.append((*way[0][:2], state.depths[0] + rises[0]))
            legs.append((0, rises))
        moves.apply(edit, Move(fighter.id, way=tuple(way)))
        fight.move(name, "GM", self._ledger.now, *legs)
        return "moves by squares"

    def _count_both(self, edit, fight, name=None):
        if not name:
            return None
        id = edit.encounter.named(name).id
        cause = next(
            a.cause for a in edit.past.alerts() if (a.kind, a.fighter) == ("overruled", id)
        )
        creature = fight.creatures[name]
        later = creature.since(next(deed for deed in creature.deeds if deed.entry == cause))
        if any(abs(deed.after.depths[0]) > 60 for deed in creature.deeds[-len(later) - 1 :]):
            return None  # The ledger does not model a stop at the limit here.
        count_both(edit, [name])
        creature.counted_after_all[cause] = fight.entry
        creature.do_again(cause)
        fight.do(name, "both", lambda state: state)
        return "overruled moves counted after all"

    def _shift(self, edit, fight):
        by = self._chance.randint(1, 4) * (1 if fight.shift < 0 else -1)
        if all(
            clamped(z - by) == z - by for name in fight.creatures for z in fight.now(name).depths
        ):
            depths.shift(edit, by)
            fight.shift += by
            for name in fight.creatures:
                fight.do(name, "shift", lambda state: state.carried([-by] * len(state.depths)))
        return "shifts"

    def _next(self, edit, fight, odds_of_a_new_round=0.1):
        new_round = self._chance.random() < odds_of_a_new_round
        turns.call_next(edit, new_round)
        fight.pass_turn(new_round, by_gm=True)
        return "nexts"

    def _dismiss(self, edit, fight):
        if due := list(filter(fight.is_due, fight.creatures))[:3]:
            turns.dismiss(edit, due)
        for name in due:
            fight.dismiss(name)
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
        fight.begin(min(fight.place_of(name) for name in fight.numbers if fight.has_turn(name)))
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
            fight.down.pop(name) if healing else fight.down.update({name: True})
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
        fight.leave(*(name for name in fight.ties if not (keep and name in _PARTY)))
        fight.stop_order()
        fight.pass_turn(by_gm=True)
        fight.round = 1
        absent = self._chance.sample(_NAMES, left_out)
        names = [name for name in _NAMES if name not in absent and name not in fight.ties]
        from_file.load(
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
            sheet["body"] = "C31,C32,C33,C34"
            fight.creatures[name] = Creature(3, (0,) * 4)
        else:
            depth = -92 if number == 16 else depth  # It meets the limit of depth.
            square = f"B{3 * number + 1}{depth:+}"
            sheet |= {"at": square} if name in WITH_SQUARES else {"depth": str(depth)}
            fight.creatures[name] = Creature(2, (depth,))
        fight.cons[name], fight.ties[name] = 4 + number % 9, (-(number % 3), next(self._arrivals))
        return read_sheet(sheet)

    def _give_dice_back(self, edit, fight):
        for post in [post for post in fight.set_aside if post in fight.posts]:
            die, old_token = fight.set_aside.pop(post)
            self._note_token(edit, fight, die, post)
            assert fight.dice[post][1] != old_token, f"die {die} kept the last fight's token"
            renewed = self._ledger.renewed
            renewed[fight.dice[post][1]] = renewed.get(old_token, old_token)
            self._ledger.tally["dice given back"] += 1

    def _pair_anew(self, edit, fight):
        posts = [post for post in fight.posts if post[0] != SERPENT]
        held = {die for die, _ in fight.dice.values()}
        post = self._chance.choice(posts)
        if bare := [post for post in posts if post not in fight.dice]:
            spare = [die for die in self._dice if die not in held]
            return self._pair(edit, fight, self._chance.choice(spare), bare[0])
        if self._chance.random() < 0.7:
            return self._pair(edit, fight, self._chance.choice(self._dice), post)
        pairing.unpair(edit, [post[0]])
        del fight.dice[post]
        return "pairings"

    def _pair(self, edit, fight, die, post):
        pairing.pair(edit, post[0], die, post[1])
        fight.dice = {each: held for each, held in fight.dice.items() if held[0] != die}
        fight.set_aside = {each: held for each, held in fight.set_aside.items() if held[0] != die}
        self._note_token(edit, fight, die, post)
        return "pairings"

    def _note_token(self, edit, fight, die, post):
        """Tokens are random, so the ledger has to be told them."""
        held = edit.encounter.holder_of(die)
        assert held, f"{post}: no die"
        fight.dice[post] = (die, held[1].token)
