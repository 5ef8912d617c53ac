"""The neighbourhood that the host last sent, and what the rules make of it at the die's depth.

In a crowd the search for flanks takes longer than a player should wait. So each depth's answer is
kept until the scene changes, and spare time goes to the two depths that are one press away.
"""

from shared_rules.areas import Area, DepthBlast, catches
from shared_rules.creature import Creature
from shared_rules.depth import DEPTH_LIMIT, clamp
from shared_rules.flanking import flanks_by, flanks_upon
from shared_rules.rule_sets import RuleSet
from shared_rules.wire.line import Message
from shared_rules.wire.messages import MAX_CHAIN_CUBES, MAX_NEIGHBOURS
from shared_rules.wire.scene import label_at, read_blast, read_creature, scene_sum

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    Search = Callable[[Creature, list[Creature]], Iterator[object]]

# After more changes than this the current scene is dropped: two would not fit in the heap.
_MAX_CHANGES = 4
_DEPTHS = 2 * DEPTH_LIMIT + 1
_UNKNOWN, _NO, _YES = 0, 1, 2


class LocalScene:
    def __init__(self, rules: RuleSet) -> None:
        self.rules = rules
        self._depth = 0
        # The answers found so far, indexed by depth. A negative one counts from the end.
        self._flanked_at = bytearray(_DEPTHS)
        self._flanking_at = bytearray(_DEPTHS)
        # The segment that those answers are for; None if they are out of date.
        self._segment: int | None = None
        self.clear()

    def clear(self) -> None:
        self.forget_lines()
        self._drop_current()

    def _drop_current(self) -> None:
        self.check = 0  # The checksum of the current `scene` line.
        self.cut_short = False
        self.blast: Area | DepthBlast | None = None
        self.me: Creature | None = None  # At the die's depth.
        self.others: list[Creature] = []
        self.flanked = self.flanking = self.in_blast = False
        self.area = ""  # The label of a lasting area that it is in.
        self._layers = ""  # Those of the areas. Text takes less heap than any list.
        self.work: "Iterator[bool] | None" = None  # For the die's depth.
        self.look_ahead: "Iterator[bool] | None" = None  # For the depths above and below.
        self.me_as_sent: Creature | None = None
        self._spared = False  # The blast is this creature's own, and does not catch it.
        self._carried = (0, 0)  # Of a chain: the first and the last cube that this die moves.
        self._changes = 0  # Lines staged since the last commit.

    @property
    def placed(self) -> bool:
        """Whether the die knows its own square."""
        return bool(self.me_as_sent and self.me_as_sent.placed)

    def forget_lines(self) -> None:
        # By slot. Two lists take far less heap than a dict of pairs.
        self._staged: list[Creature | None] = [None] * (MAX_NEIGHBOURS + 1)
        self._checks = [0] * (MAX_NEIGHBOURS + 1)

    def stage(self, near: Message) -> None:
        """Keeps the creature of a `near` line, for the next `commit`."""
        staged, slot = self._staged, near["slot"]
        self._changes += 1
        if self._changes > _MAX_CHANGES:
            self._drop_current()
        before = staged[slot]
        staged[slot], self._checks[slot] = None, 0
        if near["at"]:
            creature = read_creature(near, self.rules)
            if before and before.name == creature.name:
                creature.name = before.name  # One copy serves the old scene and the new.
            held = sum(len(other.body) for other in staged if other and other.body)
            if held + len(creature.body or ()) <= 2 * MAX_CHAIN_CUBES:  # The old set and the new.
                staged[slot], self._checks[slot] = creature, near.check

    def commit(self, scene: Message) -> bool:
        """Makes the staged creatures current, if their checksum is right. Returns whether it is."""
        staged = self._staged
        if not staged[0] or scene_sum(self._checks) != scene["sum"]:
            return False
        layers = scene["areas"] or ""
        label_at(0, layers)  # Junk raises here, and not at a press.
        self.blast = read_blast(scene["blast"], self.rules) if scene["blast"] else None
        self._layers = layers
        self.check, self._changes = scene.check, 0
        self.cut_short = bool(scene["cut"])
        self._spared = bool(scene["spared"])
        self._carried = (scene["first"] or 0, scene["last"] or 0)
        self.me_as_sent = staged[0]
        self.others = [other for other in staged[1:] if other]
        self.work = self.look_ahead = self._segment = None
        return True

    def restart_work(self, depth: int, segment: int) -> None:
        """Call after any change of depth or scene. `think` then does the work, a step at a time."""
        if segment != self._segment:
            self._flanked_at[:] = self._flanking_at[:] = bytes(_DEPTHS)
        onward = 1 if depth > self._depth else -1
        self._depth, self._segment = depth, segment
        if sent := self.me_as_sent:
            self.work = self._update_marks(sent, depth)
            self.look_ahead = self._search_at(sent, (clamp(depth + onward), clamp(depth - onward)))

    def think(self) -> bool:
        """Does one step of `work`, or else of `look_ahead`. Returns whether to redraw."""
        for redraw in self.work or self.look_ahead or ():
            return redraw
        if self.work:
            self.work = None
        else:
            self.look_ahead = None
        return False

    def finish(self) -> None:
        while self.work:
            self.think()

    def _moved_to(self, sent: Creature, depth: int) -> Creature:
        """The die's creature, when the die shows this depth."""
        body = sent.body
        if not body:
            return sent.risen(depth - sent.depth)
        last = min(self._carried[1], len(body) - 1)
        rise = depth - body[max(0, min(self._segment or 0, len(body)) - 1)][2]
        return sent.risen(rise, min(self._carried[0], last), last)

    def _update_marks(self, sent: Creature, depth: int) -> "Iterator[bool]":
        """A flank's old mark stays until its search ends, or it would blink."""
        me = self.me = self._moved_to(sent, depth)
        blast = None if self._spared or me.off_table else self.blast
        self.in_blast = blast is not None and catches(blast, me)
        self.area = label_at(depth, self._layers)
        yield from self._search(flanks_upon, me, self._flanked_at, depth)
        self.flanked = self._flanked_at[depth] == _YES
        if self._flanking_at[depth] == _UNKNOWN:
            yield True
        yield from self._search(flanks_by, me, self._flanking_at, depth)
        self.flanking = self._flanking_at[depth] == _YES
        yield True

    def _search_at(self, sent: Creature, depths: tuple[int, int]) -> "Iterator[bool]":
        for depth in depths:
            if self._flanking_at[depth] == _UNKNOWN:
                me = self._moved_to(sent, depth)
                yield from self._search(flanks_upon, me, self._flanked_at, depth)
                yield from self._search(flanks_by, me, self._flanking_at, depth)

    def _search(
        self, search: "Search", me: Creature, answers: bytearray, depth: int
    ) -> "Iterator[bool]":
        """Fills in one of the answers, if it is unknown. It stops at the first flank."""
        if answers[depth] != _UNKNOWN:
            return
        yield False
        for flank in search(me, self.others):
            if flank:
                answers[depth] = _YES
                return
            yield False
        answers[depth] = _NO
