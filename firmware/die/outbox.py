"""The moves that the host has not acknowledged, oldest first."""

from shared_rules.wire.messages import MERGED, SET_CON

CAPACITY = 32


class Move:
    """`run` and `seq` identify a move: `run` is new at each boot, and `seq` counts from there."""

    def __init__(
        self, run: int, seq: int, kind: str, start: int, depth: int, climb: int, top: int
    ) -> None:
        self.run = run
        self.seq = seq
        self.kind = kind
        self.start = start
        self.depth = depth
        self.climb = climb
        self.top = top  # The highest climb that this move, or one merged into it, rose to.

    def as_row(self) -> "list[int | str]":
        return [self.run, self.seq, self.kind, self.start, self.depth, self.climb, self.top]


class Outbox:
    def __init__(self, run: int, moves: list[Move]) -> None:
        self.run = run
        self.seq = 0
        self.moves = moves

    def add(self, kind: str, start: int, depth: int, climb: int) -> None:
        moves = self.moves
        if kind == SET_CON:
            moves[1:] = [move for move in moves[1:] if move.kind != SET_CON]
        self.seq += 1
        top = climb if depth > start else 0
        moves.append(Move(self.run, self.seq, kind, start, depth, climb, top))
        if len(moves) > CAPACITY:
            self._merge_oldest()

    def acknowledge(self, run: int, seq: int) -> bool:
        if not self.moves or (self.moves[0].run, self.moves[0].seq) != (run, seq):
            return False
        self.moves.pop(0)
        return True

    def _merge_oldest(self) -> None:
        # The first move is left alone: the host may have applied it already.
        index = 1
        while SET_CON in (self.moves[index].kind, self.moves[index + 1].kind):
            index += 1
        earlier, later = self.moves.pop(index), self.moves[index]
        later.kind, later.start, later.top = MERGED, earlier.start, max(earlier.top, later.top)
