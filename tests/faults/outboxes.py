"""What the players have pressed and the host has yet to acknowledge. Each ledger builds on it."""

from collections import Counter, defaultdict
from dataclasses import dataclass, replace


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
    turn: int  # Its creature's own, as the die counts them.
    climb: int  # Afterwards.
    turn_shown: object  # The table's, if the screen said that it was this creature's.
    began_alone: bool  # With no plug on the screen.
    saved: bool = False
    outlived_a_cut: bool = False
    crowded: bool = False  # It has been in a full outbox, which may fold it into a later move.

    @property
    def top(self):
        return self.climb if self.depth > self.start and self.kind != "back" else 0


class Outboxes:
    def __init__(self):
        self.now = 0.0
        self.owed = defaultdict(list)  # By die: the actions that the host has yet to acknowledge.
        self.tally = Counter()
        self.turns = {}  # By the host's number: the turn, and whose it was.
        self.tokens = {}  # All that were ever given out, each with its creature's name.
        self._acknowledged = set()

    def settled(self, die, action, outbox_is_full):
        self.tally["moves"] += action.kind == "swim"
        self.owed[die].append(action)
        for each in self.owed[die] if outbox_is_full else ():
            each.crowded = True

    def taken_back_unsent(self, die):
        self.tally["take-backs of an unsent move"] += 1
        last = [action for action in self.owed[die] if action.kind != "con"][-1]
        assert last.kind == "swim"
        self.owed[die].remove(last)

    def saved(self, die):
        for action in self.owed[die]:
            action.saved = True

    def power_cut(self, die):
        """Only what settled in the very instant of the cut may go."""
        self.owed[die] = [replace(d, outlived_a_cut=True) for d in self.owed[die] if d.saved]

    def token_given_up(self, die):
        owed = [action for action in self.owed.pop(die, []) if action.kind != "con"]
        assert not owed, f"a move of die {die} never arrived"

    def arrived(self, move, seen):
        """The action that an acknowledged move stands for, or None if it is a repeat."""
        die, name = move.die, (move["run"], move["seq"])
        if (die, name) in self._acknowledged:
            self.tally["repeats acknowledged"] += 1
            return None
        self._acknowledged.add((die, name))
        owed = self.owed[die]
        count = [action.name for action in owed].index(name) + 1
        actions, owed[:count] = owed[:count], []
        action, folded = actions[-1], [one for one in actions[:-1] if one.kind != "con"]
        assert all(one.crowded for one in folded), f"a move of die {die} was skipped"
        assert not (seen.in_touch and action.began_alone), "a die with no host was in touch"
        if move["kind"] == "merged":  # After a power cut, it can start before an applied move.
            self.tally["moves folded by a full outbox"] += len(folded)
            assert move["top"] >= max(one.top for one in actions), "a pull check was missed"
            assert all(one.kind not in ("pass", "back") for one in actions)
            action = replace(action, kind="merged", start=move["start"])
        else:
            assert not folded, f"a move of die {die} was skipped"
        return action
