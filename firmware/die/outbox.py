"""The moves that the host has not acknowledged, oldest first."""

from shared_rules.wire.messages import FLOAT, MERGED, PASS_TURN, SET_CON, SWIM, TAKE_BACK

CAPACITY = 32
_NEVER_MERGED = (SET_CON, PASS_TURN, TAKE_BACK)


class Move:
    """`run` and `seq` identify a move: `run` is new at each boot, and `seq` counts from there."""

    def __init__(
        self,
        run: int,
        seq: int,
        kind: str,
        start: int,
        depth: int,
        climb: int,
        top: int,
        turn: int,
        ticket: int,
    ) -> None:
        self.run = run
        self.seq = seq
        self.kind = kind
        self.start = start
        self.depth = depth
        self.climb = climb
        self.top = top  # The highest climb that this move, or one merged into it, rose to.
        self.turn = turn
        self.ticket = ticket


class Outbox:
    """Only the first move is ever sent. The host may have applied it, so it is never changed."""

    def __init__(self, run: int, moves: list[Move]) -> None:
        self.run = run
        self.seq = 0
        self.moves = moves

    def add(self, kind: str, start: int, depth: int, climb: int, turn: int, ticket: int) -> None:
        moves = self.moves
        if kind == SET_CON:
            moves[1:] = [move for move in moves[1:] if move.kind != SET_CON]
        self.seq += 1
        if kind == TAKE_BACK and self._drop_last_swim():
            return
        top = climb if depth > start and kind != TAKE_BACK else 0
        moves.append(Move(self.run, self.seq, kind, start, depth, climb, top, turn, ticket))
        if len(moves) > CAPACITY:
            self._merge_oldest()

    def acknowledge(self, run: int, seq: int) -> bool:
        if not self.moves or (self.moves[0].run, self.moves[0].seq) != (run, seq):
            return False
        self.moves.pop(0)
        return True

    def _drop_last_swim(self) -> bool:
        """The host need never hear of a move that was taken back before it was sent."""
        waiting = [move for move in self.moves[1:] if move.kind != SET_CON]
        if not waiting or waiting[-1].kind not in (SWIM, FLOAT):
            return False
        self.moves.remove(waiting[-1])
        return True

    def _merge_oldest(self) -> None:
        moves, index = self.moves, 1
        # Only a save that no die made could hold so many of those that the search reaches the end.
        while index < CAPACITY - 1 and (
            moves[index].kind in _NEVER_MERGED or moves[index + 1].kind in _NEVER_MERGED
        ):
            index += 1
        earlier, later = moves.pop(index), moves[index]
        later.kind, later.start, later.top = MERGED, earlier.start, max(earlier.top, later.top)
