"""Applying a die's move to the encounter, exactly once."""

import time
from binascii import crc32

from depthdie.encounter import order
from depthdie.encounter.history import BEFORE_THE_END
from depthdie.encounter.model import Fighter, Pairing
from depthdie.encounter.moves import swim_verb, swim_words, travel_words
from depthdie.encounter.pairing import is_same_pairing
from depthdie.encounter.report import move_warnings, pull_warning
from depthdie.encounter.store import DONE, MOVE, NEXT, NOTED, PLACE, TURN_END, Edit
from depthdie.encounter.turns import is_idle
from depthdie.link.records import read_record, write_record
from depthdie.link.sightings import is_explained, note_sighting, unexplained_words
from depthdie.notation import depth_name
from depthdie.search.chain import carried
from shared_rules.buoyancy import float_up
from shared_rules.depth import clamp, pull_due
from shared_rules.wire import messages
from shared_rules.wire.line import Message

_TURN_ENDS = (messages.END_TURN, messages.PASS_TURN, messages.TIME_OUT)


def carried_by(fighter: Fighter, pairing: Pairing) -> tuple[int, int]:
    segments = [other.segment for other in fighter.dice]
    return carried(len(fighter.anchors), segments, pairing.segment)


def square_of(fighter: Fighter, pairing: Pairing) -> int:
    """A checksum of the creature's place, without the depths that this die moves. Never 0."""
    first, last = carried_by(fighter, pairing)
    rest = [cube[: 2 if first <= i <= last else 3] for i, cube in enumerate(fighter.anchors)]
    return crc32(repr(rest).encode()) & messages.COUNT[1] or 1


def hear_move(edit: Edit, move: Message, shown_at_next: int | None = None) -> None:
    """Applies a die's move, unless it was heard before. Acknowledge it only after the commit.

    `shown_at_next` is the number that the die was seen to show when the GM last ended a turn.
    """
    edit.by_die = True
    record = read_record(edit, move.die)
    if record.has_heard(move["run"], move["seq"]):
        return
    write_record(edit, move.die, record.hearing(move["run"], move["seq"]))
    held = edit.encounter.holder_of(move.die)
    if held and held[1].token == move["token"]:
        _Applier(edit, move, *held).apply(shown_at_next)
    elif move["start"] != move["depth"] or move["kind"] == messages.MERGED:
        who, when = f"Die {move.die}", "after it lost its creature"
        if held and is_same_pairing(held[1].token, move["token"]):
            who, when = f"{held[0].label(held[1].segment)}'s die", "before it heard of this fight"
        way = f"from {depth_name(move['start'])} to {depth_name(move['depth'])}"
        way += ", in several moves," * (move["kind"] == messages.MERGED)
        edit.notice(f"{who} went {way} {when}. That move was not applied.")
    note_sighting(edit, move.die, move["depth"])


class _Applier:
    def __init__(self, edit: Edit, move: Message, fighter: Fighter, pairing: Pairing) -> None:
        self._edit = edit
        self._move = move
        self._fighter = fighter
        self._index = pairing.segment - 1
        self._carried = carried_by(fighter, pairing)
        self._square = square_of(fighter, pairing)
        self._who = fighter.label(pairing.segment)
        # A shift that the die has not heard of is applied on top.
        missed = edit.encounter.table.shift - move["shift"]
        self._start, self._depth = clamp(move["start"] - missed), clamp(move["depth"] - missed)
        self._stored = fighter.anchors[self._index][2]
        self._missed_next = move["turn"] != edit.encounter.table.turn
        self._start_is_explained = is_explained(edit, move.die, move["start"])

    def apply(self, shown_at_next: int | None) -> None:
        kind = self._move["kind"]
        # After a power cut, a merged move can include applied ones, and so start further back.
        if not self._start_is_explained and kind != messages.MERGED:
            self._edit.notice(unexplained_words(self._who, self._move["start"]))
        if kind == messages.SET_CON:
            con = self._move["con"]
            self._edit.encounter.put(self._fighter._replace(con=con))
            self._edit.log("set", f"{self._fighter.name}'s die set Con to {con or 'none'}.")
        elif kind in _TURN_ENDS:
            self._end_turn(kind)
        else:  # A kind from a newer die still says where that die is.
            self._change_depth(kind)
            if self._missed_next and kind == messages.SWIM and self._move["depth"] == shown_at_next:
                words = self._who + BEFORE_THE_END
                self._end_climb(self._edit.encounter.by_id[self._fighter.id], False, words)

    def _end_turn(self, kind: str) -> None:
        encounter, square = self._edit.encounter, self._move["square"]
        words = f"{self._who}'s turn ended on the die."
        if encounter.running and not self._missed_next:  # Only the order can end this turn.
            if kind == messages.PASS_TURN and encounter.table.active == self._fighter.id:
                self._edit.log(NEXT, f"{words} {order.pass_turn(encounter)}")
        elif kind == messages.END_TURN and self._may_be_in_its_turn():
            pass  # It passes no turn, so the climb goes on.
        elif kind == messages.TIME_OUT and (square is None or encounter.running):
            pass  # A die that sends no `square` is of 0.1.0, and waits for only 30 seconds.
        elif self._depth == self._stored and square in (None, 0, self._square):
            # If it has been moved since, that move belongs to a later turn.
            pressed_in_this_turn = kind != messages.TIME_OUT and not self._missed_next
            if pressed_in_this_turn or is_idle(encounter, self._fighter):
                self._end_climb(self._fighter, True, words)
            elif not self._gm_moved_it_last():  # The die can answer only for its own moves.
                self._end_climb(self._fighter, False, words)

    def _may_be_in_its_turn(self) -> bool:
        """Its turn is running, and is the only one of its own that the die has missed."""
        encounter = self._edit.encounter
        missed = encounter.table.turn - self._move["turn"]
        return encounter.table.active == self._fighter.id and missed <= len(encounter.order)

    def _gm_moved_it_last(self) -> bool:
        """Whether the GM made its last move in this turn. Its other dice's moves don't count."""
        where = (
            "kind = ? AND status = ? AND instr(changes, ?) AND (NOT by_die OR instr(text, ?) = 1) "
            "ORDER BY id DESC LIMIT 1"
        )
        values = (MOVE, DONE, f'"{self._fighter.id}":[', f"{self._who} ")
        last = self._edit.entries(where, *values) if self._fighter.moved_at else ()
        return any(not entry.by_die for entry in last)

    def _end_climb(self, fighter: Fighter, whole: bool, words: str) -> None:
        ended = fighter.turn_ended() if whole else fighter.turn_ended(*self._carried)
        if ended.climb:  # Its other cubes have a climb, so the idle time goes on counting.
            ended = ended._replace(moved_at=fighter.moved_at)
        if ended != fighter:
            self._edit.encounter.put(ended)
            self._edit.log(TURN_END, words, NOTED)

    def _change_depth(self, kind: str) -> None:
        edit, fighter, move = self._edit, self._fighter, self._move
        first, last = self._carried
        rise = self._depth - self._stored
        creature = fighter.creature.risen(rise, first, last)
        for index, (_, _, z) in enumerate(creature.body or ()):
            if z != clamp(z):  # Cubes that are carried along stop at the limit too.
                creature = creature.risen(clamp(z) - z, index, index)
        if kind == messages.PLACE:
            placed = fighter.having(fighter.ascent.placed(range(first, last + 1)))
            edit.encounter.put(placed._replace(creature=creature, travel=()))
            edit.log(PLACE, f"{self._who} was put at {depth_name(self._depth)} by its die.")
            self._say_if_overruled()
            return
        moved = fighter.swum(creature)
        if self._start != self._stored or kind == messages.MERGED or self._was_not_idle(moved):
            moved = self._with_the_dies_climb(moved)._replace(moved_at=time.time())
        edit.encounter.put(moved)
        verb = "floated" if kind == messages.FLOAT else swim_verb(edit.encounter)
        if kind == messages.MERGED:
            verb += ", in several moves,"
        words = swim_words(self._who, verb, self._start, self._depth)
        floated = None
        if kind == messages.FLOAT:
            floated = float_up(fighter.creature, max(0, rise), edit.stored.creatures)
        edit.log(MOVE, f"{words}, on the die.{travel_words(edit.encounter, moved, floated)}")
        self._say_if_overruled()
        edit.remarks += move_warnings(edit.encounter, [moved])
        if moved.pull_check and moved.top != fighter.top:
            edit.remarks.append(pull_warning(moved))
        elif moved.feels_the_pull and pull_due(move["top"], fighter.con) and not moved.pull_check:
            # A correction, an undo or another cube's OK can restart the climb, just as `next` does.
            heard, counted = (
                ("that the turn had ended", "Since `next`")
                if self._missed_next
                else ("that the climb had started afresh", "In the encounter")
            )
            edit.notice(
                f"{self._who}'s die called for a pull check, with a climb of {move['top']}, before "
                f"it heard {heard}. {counted}, the climb is {moved.climb}."
            )

    def _was_not_idle(self, moved: Fighter) -> bool:
        """Whether the host ended its turn as idle while the die, out of touch, climbed on."""
        has_climbed_on = self._move["climb"] > moved.climbs[self._index]
        if self._edit.encounter.running or self._missed_next or not has_climbed_on:
            return False
        where = "kind = ? AND instr(changes, ?) ORDER BY id DESC LIMIT 1"
        ends = self._edit.entries(where, TURN_END, f'"{moved.id}":[')
        return any(not end.by_die for end in ends)

    def _say_if_overruled(self) -> None:
        if self._start_is_explained and self._stored not in (self._start, self._depth):
            where = "NOT by_die AND instr(changes, ?) ORDER BY id DESC LIMIT 1"
            last = self._edit.entries(where, f'"{self._fighter.id}":[')
            whom = "its seat" if any(entry.by_seat for entry in last) else "the GM"
            self._edit.notice(
                f"{self._who}'s die overruled {whom}: it shows {depth_name(self._depth)}, where "
                f"the encounter had {depth_name(self._stored)}."
            )

    def _with_the_dies_climb(self, moved: Fighter) -> Fighter:
        """Takes the climb from the die, for when the host has counted other moves than it has."""
        move, fighter = self._move, self._fighter
        climb, top = move["climb"], move["top"]
        if self._missed_next and move["kind"] != messages.MERGED:
            climb = top = min(climb, max(0, self._depth - self._start))
        cubes = range(self._carried[0], self._carried[1] + 1)
        return moved.having(fighter.ascent.as_counted(cubes, climb, top, self._depth > self._start))
