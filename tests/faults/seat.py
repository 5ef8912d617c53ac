"""A player at a seat, who does one thing at random to the encounter and to the ledger."""

from depthdie.api.player import NotNow, Player
from depthdie.encounter import turns
from depthdie.notation import cube_name

WITH_SQUARES = {"C0x", "C1x", "C2x", "C3x"}
RISES = (-6, -3, -1, 1, 3, 6)


class RandomSeat:
    def __init__(self, store, ledger, chance):
        self._store, self._ledger, self._chance = store, ledger, chance
        fight = ledger.fight
        self._name = chance.choice([fight.active or min(fight.creatures), *sorted(fight.creatures)])
        self._player, self._fighter = Player(store), store.read().named(self._name)

    def act(self):
        ledger, name = self._ledger, self._name
        if ledger.fight.is_idle(name, ledger.now):
            with self._store.change() as edit:
                turns.end_if_idle(edit, self._fighter)
            ledger.end_idle_turn(name)
        move = self._move if name in WITH_SQUARES else self._tap
        luck = self._chance.random()
        if luck < 0.7:
            has_moved = self._tap() if luck < 0.4 else move()
            if has_moved and self._chance.random() < 0.3:
                assert self._take_back(), "a fresh move could not be taken back"
        elif luck < 0.85:
            self._take_back()
        else:
            self._end_turn()

    def _tap(self):
        """Two quick taps, which are one move."""
        ledger, name, id = self._ledger, self._name, self._fighter.id
        first, second = self._chance.choice(RISES), self._chance.choice((-1, 1))
        rises = ledger.fight.allowed(name, max(ledger.fight.allowed(name, first), key=abs) + second)
        if entry := self._player.swim(id, second, self._player.swim(id, first)):
            ledger.tally["moves from a seat"] += 1
            with ledger.change(entry, "Seat") as fight:
                fight.move(name, "Seat", ledger.now, (0, rises))
        return entry

    def _move(self):
        ledger, state = self._ledger, self._ledger.fight.now(self._name)
        column = self._chance.choice([x for x in range(1, 9) if x != state.column])
        rises = ledger.fight.allowed(self._name, self._chance.choice((0, 0, 2, -2)))
        to = (
            cube_name((column, self._fighter.creature.at[1], 0)) + f"{state.depths[0] + rises[0]:+}"
        )
        self._player.move(self._fighter.id, [to])
        with ledger.change(self._store.newest_id(), "Seat") as fight:
            fight.move(self._name, "Seat", ledger.now, (column - state.column, rises))
        return True

    def _take_back(self):
        creature = self._ledger.fight.creatures[self._name]
        try:
            self._player.take_back(self._fighter.id)
        except NotNow:
            self._ledger.tally["take-backs refused"] += 1
            return False
        last = creature.last("move")
        assert last.by != "GM", "a seat took back the GM's move"
        later = {deed.kind for deed in creature.since(last)}
        assert not later & {"end", "place", "both"}, "a seat took back a move that was built on"
        self._ledger.tally["take-backs from a seat"] += 1
        self._ledger.undo(last.entry, self._store.newest_id())
        return True

    def _end_turn(self):
        ledger, name = self._ledger, self._name
        try:
            self._player.end_turn(self._fighter.id)
        except NotNow:
            assert ledger.fight.place and ledger.fight.active != name
            return
        if ledger.fight.place:
            ledger.tally["turns passed from a seat"] += 1
            with ledger.change(self._store.newest_id(), "Seat") as fight:
                fight.pass_turn()
        elif ledger.fight.now(name).has_moved:
            with ledger.change(0, by=None) as fight:
                fight.end_turn(name)
