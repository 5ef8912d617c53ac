"""Where everybody should be in a campaign, who carries whom, and whose each die is.

It shares no code with the product, and takes from the run only what hangs on timing and the
numbers of entries and tokens. Climbs and paths are left to `ledger`.
"""

from contextlib import contextmanager
from copy import deepcopy
from dataclasses import dataclass, field
from typing import NamedTuple

from tests.faults.creature import clamped
from tests.faults.outboxes import Outboxes

PARTY = ("Ila", "Dolphin", "Bram", "Turtle", "Cora")
_UNNOTICED_SECONDS = 10  # By then, the host has heard of a press or has called its die lost.


class Post(NamedTuple):
    name: str
    pairing: int  # The entry that paired it.
    token: str = ""  # Empty until the ledger is told of a new one.


@dataclass
class Scene:
    """One fight."""

    name: str
    depths: dict
    carriers: dict = field(default_factory=dict)
    dice: dict = field(default_factory=dict)
    shift: int = 0
    active: str | None = None  # Taken from the run, for the players.
    closed: dict = field(default_factory=dict)  # By name: the scene, and all else that it had.

    def leader(self, name):
        carrier = self.carriers.get(name)
        return self.leader(carrier) if carrier and (carrier in PARTY) == (name in PARTY) else name

    def load(self, name):
        """That one, and all that it carries."""
        riders = [one for one, carrier in self.carriers.items() if carrier == name]
        return [name, *(each for one in riders for each in self.load(one))]

    def put(self, name, depth):
        """A mount goes with its rider, and a victim breaks free."""
        if depth != self.depths[name]:
            leader = self.leader(name)
            self.carriers.pop(leader, None)
            self.depths |= dict.fromkeys(self.load(leader), depth)

    def seat(self):
        for name in self.depths.keys() - self.carriers.keys():
            self.depths |= dict.fromkeys(self.load(name), self.depths[name])


class Change(NamedTuple):
    before: Scene
    after: Scene
    is_a_rise: bool


class CampaignLedger(Outboxes):
    def __init__(self):
        super().__init__()
        self.fight = Scene("Fight 1", {})
        self.pairings = {}  # By token: the entry that paired it.
        self.overruled = {}  # By a die's entry: its creature, and the rise that it overruled.
        self.switched_at = 0.0
        self._changes = {}  # By entry.
        self._undone = []  # For `redo`: each entry, its change, and the scene before the undo.

    @contextmanager
    def change(self, entry, is_a_rise=False):
        before, self.fight = (
            self.fight,
            deepcopy(self.fight, {id(self.fight.closed): self.fight.closed}),
        )
        yield self.fight
        self.fight.seat()
        if entry:
            self._changes[entry] = Change(before, self.fight, is_a_rise)

    def open(self, entry, name, picture):
        """Returns the picture with which that fight was closed, unless it is new."""
        left = self.fight
        saved, then = left.closed.get(name, (Scene(name, dict.fromkeys(PARTY, 0)), None))
        dice = {die: post for die, post in saved.dice.items() if post.name not in PARTY}
        party = {die: post for die, post in left.dice.items() if post.name in PARTY}
        self.tally["foes' dice given back"] += bool(dice.keys() - party.keys())
        self.tally["foes' dice that the party kept"] += bool(dice.keys() & party.keys())
        self.tally["fights resumed with a rider"] += bool(saved.carriers)
        with self.change(entry) as fight:
            fight.name, fight.shift = name, saved.shift
            fight.depths, fight.carriers = dict(saved.depths), dict(saved.carriers)
            fight.dice = {die: post._replace(token="") for die, post in (dice | party).items()}
            fight.closed = left.closed | {left.name: (left, picture)}
        self.switched_at = self.now
        return then

    def undo(self, entry):
        """An entry that the ledger lacks, such as the end of a turn, has moved nobody."""
        change, now = self._changes.pop(entry, None), self.fight
        self._undone.append((entry, change, now))
        if not change:
            return
        before, after, is_a_rise = change
        if before.name != after.name:
            self.fight, self.switched_at = before, self.now
            return
        with self.change(None) as fight:
            fight.shift += before.shift - after.shift
            for name, was in before.depths.items():
                if rise := after.depths[name] - was:
                    fight.depths[name] = now.depths[name] - rise if is_a_rise else was
                if before.carriers.get(name) != after.carriers.get(name):
                    fight.carriers[name] = before.carriers.get(name)
            fight.carriers = {name: one for name, one in fight.carriers.items() if one}
            if before.dice != after.dice:
                fight.dice = dict(before.dice)

    def redo(self, entry):
        undone, change, fight = self._undone.pop()
        assert undone == entry, "the wrong change was redone"
        if fight.name != self.fight.name:
            self.switched_at = self.now
        self.fight = fight
        if change:
            self._changes[entry] = change

    def acknowledged(self, move, seen, made):
        """Applies a move, of which the log has `made` entries. Returns what the GM must be told."""
        if not (action := self.arrived(move, seen)):
            assert not made, "a move was applied twice"
            return None
        post = self.fight.dice.get(move.die)
        if post and post.token == action.token:
            return self._in_this_fight(post.name, action, seen, made)
        assert "next" not in made, "an OK passed a turn in the wrong fight"
        is_own = post and post.pairing == self.pairings[action.token]
        self.tally["moves of another fight" if is_own else "moves of a die with no creature"] += 1
        split = action.depth
        if is_own and seen.in_touch and action.kind == "swim":
            split = action.start if seen.shown_at_load is None else seen.shown_at_load
        if split != action.depth:
            assert action.at > self.switched_at - _UNNOTICED_SECONDS, "a move is in the wrong fight"
            self.tally["presses after a switch"] += 1
            self.tally["presses taken for later than a switch"] += action.at < self.switched_at
            self._rise_after_a_switch(post.name, action.depth - split, made)
        return "was not applied" if split != action.start else None

    def _rise_after_a_switch(self, name, rise, made):
        if "repeat" not in made:
            self._move(name, self.fight.depths[name] + rise, made)
            return
        self.tally["presses after a switch that another die had made"] += 1
        changes = reversed(self._changes.values())
        before, after, _ = next(
            c for c in changes if c.before.depths.get(name) != c.after.depths.get(name)
        )
        assert after.depths[name] - before.depths[name] == rise, "a move was lost"

    def _in_this_fight(self, name, action, seen, made):
        missed, stored = self.fight.shift - action.shift, self.fight.depths[name]
        start, depth = clamped(action.start - missed), clamped(action.depth - missed)
        together = self.fight.load(self.fight.leader(name))
        if action.kind not in ("swim", "merged", "back", "place"):
            return None
        if depth == stored:
            self.tally["moves that a rider or its mount had made"] += bool(together[1:])
        elif "undo" in made:
            entry = made["undo"].target
            before, after, _ = self._changes[entry]
            rise = after.depths[name] - before.depths[name]
            _, overruled = self.overruled.get(entry, (name, 0))  # That move counts again.
            is_it = action.kind == "back" and start - depth in (rise, rise + overruled)
            assert is_it, "the wrong move was taken back"
            self.tally["take-backs with a rider"] += bool(together[1:])
            self.undo(entry)
            assert self.fight.depths[name] == stored - rise, "a take-back went astray"
        elif seen.in_touch and action.kind in ("swim", "back"):
            self._move(name, stored + depth - start, made)
        else:
            self._move(name, depth, made)
            if stored != start and "move" in made:
                self.overruled[made["move"].id] = name, stored - start
                self.tally["moves that overruled a rider or its mount"] += bool(together[1:])
            if stored != start and action.kind != "merged":  # That can include applied moves.
                return "overrul"
        return None

    def _move(self, name, depth, made):
        entry = made.get("move") or made.get("place")
        with self.change(entry and entry.id, is_a_rise=True) as fight:
            leader, with_dice = fight.leader(name), {post.name for post in fight.dice.values()}
            if leader in fight.carriers:
                self.tally["victims freed by a die"] += 1
            elif leader != name:
                self.tally[
                    f"riders' moves, the mount with {'a' if leader in with_dice else 'no'} die"
                ] += 1
            elif fight.load(name)[1:]:
                self.tally["carriers' moves"] += 1
            fight.put(name, clamped(depth))
