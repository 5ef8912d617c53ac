"""A GM who carries, drops and switches fights at random, through the API, and tells the ledger."""

from depthdie.api import Fight
from depthdie.encounter.rows import fighter_row
from depthdie.errors import Refusal
from tests.faults.campaign_ledger import PARTY, Post
from tests.faults.creature import clamped

# Only the first has squares. Each fight's first foe has the same die, and its second has another.
FOES = {"Fight 1": ("Kraken", "Eel"), "Cave": ("Shark", "Crab"), "Wreck": ("Squid", "Ray")}
DICE = 6
_RISES = (-7, -3, -2, -1, 1, 2, 3, 7)


def picture(encounter):
    """All of a fight that must come back as it was left."""
    table = encounter.table._replace(turn=0, freed=(), fights=(), last_fight=0)
    fighters = (
        one._replace(dice=(), con=None, progress=one.progress._replace(turn=0, take_backs=0))
        for one in encounter.fighters
    )
    return table, list(map(fighter_row, fighters))


class CampaignGm:
    """Each act returns what to count it as."""

    def __init__(self, store, ledger, chance, dice):
        self._store, self._ledger, self._chance, self._dice = store, ledger, chance, dice
        self._verbs = Fight(store)
        self._deck = []
        for fight, foes in FOES.items():
            is_first = fight == ledger.fight.name
            if not is_first:
                self._open(fight)
            for number, name in enumerate(PARTY * is_first + foes):
                square = {"at": f"{'ACEGIKM'[number]}2"} if is_first else {}
                size = "large" if name in ("Dolphin", "Turtle", foes[0]) else "medium"
                self._verbs.add(
                    name, team="party" if name in PARTY else "foes", size=size, **square
                )
                ledger.fight.depths[name] = 0
            for die, name in [
                *zip(dice[:3], PARTY, strict=False),
                *zip(dice[-2:], foes, strict=True),
            ]:
                self._pair(die, name)
            if fight != "Wreck":
                self._verbs.init("Ila", 20, foes[0], 15, "Bram", 10)
        self._set_up = store.newest_id()

    def act(self):
        if not self._deck:
            acts = {self._swim: 4, self._carry: 7, self._drop: 1, self._switch: 2, self._both: 3}
            acts |= {self._undo: 3, self._next: 1, self._pair_anew: 1, self._shift: 1}
            self._deck = [act for act, times in acts.items() for _ in range(times)]
            self._chance.shuffle(self._deck)
        try:
            self._ledger.tally[self._deck.pop()() or "acts that changed nothing"] += 1
        except Refusal as refusal:
            assert "limit" in str(refusal) or "99" in str(refusal), refusal

    def _note_tokens(self):
        """Learns the tokens that the ledger expects to be new."""
        ledger, encounter = self._ledger, self._store.read()
        for die, post in ledger.fight.dice.items():
            if not post.token and (held := encounter.holder_of(die)):
                token = held[1].token
                is_new = all(token != action.token for action in ledger.owed[die])
                assert is_new, "an unsent move would count in the wrong fight"
                ledger.fight.dice[die] = post._replace(token=token)
                ledger.tokens[token], ledger.pairings[token] = post.name, post.pairing

    def _do(self, verb, *arguments, **options):
        """Returns the entry that can be undone, if the verb made one."""
        newest = self._store.newest_id()
        verb(*arguments, **options)
        made = self._store.entries(-1, after=newest)
        return next((entry.id for entry in made if entry.status == "done"), None)

    def _anybody(self):
        return self._chance.choice(list(self._ledger.fight.depths))

    def _swim(self):
        name, rise = self._anybody(), self._chance.choice(_RISES)
        with self._ledger.change(self._do(self._verbs.up, name, rise), is_a_rise=True) as fight:
            fight.put(name, clamped(fight.depths[name] + rise))
        return "GM's moves"

    def _carry(self):
        fight, carrier, name = self._ledger.fight, self._anybody(), self._anybody()
        if carrier in fight.load(name):
            return None
        with self._ledger.change(self._do(self._verbs.carry, carrier, name)) as fight:
            fight.carriers[name] = carrier
        return "riders" if (carrier in PARTY) == (name in PARTY) else "victims"

    def _drop(self):
        if not (carried := list(self._ledger.fight.carriers)):
            return None
        names = self._chance.sample(carried, (len(carried) + 1) // 2)
        with self._ledger.change(self._do(self._verbs.drop, *names)) as fight:
            fight.carriers = {one: by for one, by in fight.carriers.items() if one not in names}
        return "drops"

    def _switch(self):
        self._open(self._chance.choice([one for one in FOES if one != self._ledger.fight.name]))
        if self._chance.random() < 0.3:  # It was the wrong one.
            self._deck.append(self._undo)
        return "switches"

    def _open(self, name):
        ledger, left = self._ledger, picture(self._store.read())
        entry = self._do(self._verbs.open, name, new=name not in ledger.fight.closed)
        then = ledger.open(entry, name, left)
        assert then in (None, picture(self._store.read())), "a fight came back changed"
        self._note_tokens()

    def _both(self):
        ledger = self._ledger
        causes = [alert.cause for alert in self._store.alerts() if alert.kind == "overruled"]
        offers = [ledger.overruled[cause] for cause in causes]
        if not offers:
            return None
        with ledger.change(self._do(self._verbs.both)) as fight:
            for name, rise in offers:
                fight.put(name, clamped(fight.depths[name] + rise))
        return "overruled moves counted after all"

    def _undo(self):
        ledger, was = self._ledger, self._ledger.fight
        with self._store.log() as log:
            [last] = log.entries("status = 'done' ORDER BY id DESC LIMIT 1")
        if last.id <= self._set_up:
            return None
        before = picture(self._store.read())
        self._verbs.undo()
        ledger.undo(last.id)
        what = "undos"
        if ledger.fight.name != was.name:
            what, (_, then) = "undos of a switch", was.closed[ledger.fight.name]
            assert picture(self._store.read()) == then, "a fight came back changed"
        if self._chance.random() < 0.4:
            self._verbs.redo()
            ledger.redo(last.id)
            assert picture(self._store.read()) == before, "a redo left something changed"
            return what.replace("undo", "redo")
        return what

    def _next(self):
        self._verbs.next()
        return "nexts"

    def _shift(self):
        cubes = self._chance.choice(_RISES)
        with self._ledger.change(self._do(self._verbs.shift, cubes), is_a_rise=True) as fight:
            fight.shift += cubes
            fight.depths = {name: depth - cubes for name, depth in fight.depths.items()}
        return "shifts"

    def _pair_anew(self):
        self._pair(self._chance.choice(self._dice), self._anybody())
        return "pairings"

    def _pair(self, die, name):
        if entry := self._do(self._verbs.pair, name, device=die):
            with self._ledger.change(entry) as fight:
                fight.dice = {one: post for one, post in fight.dice.items() if post.name != name}
                fight.dice[die] = Post(name, entry)
            self._note_tokens()
